"""Labels for the fields of infoboxes. There are thousands of kinds, so a label is worked out from the field's name."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from ambigqa_evidence.render.templates.english.data import read_table
from ambigqa_evidence.render.templates.numerals import spell_ordinal

_LONGEST_NAME = 80
_ONLY_FOLLOWING = frozenset({"at", "by", "for", "in", "of", "on", "to", "up", "id"})

_WORD_EDGE = re.compile(r"[\W_0-9]+|(?<=[a-z])(?=[A-Z][a-z])")
# A number in a name goes, or it would be found as an answer. But a year is shown, and a game's part is spelled.
_YEAR = re.compile(r"(?<![0-9])(?:1[5-9]|20)[0-9]{2}(?![0-9])")
_PART_OF_GAME = re.compile(r"(qtr|quarter|half|inning|leg)[ _]?([1-9])$", re.I)
_UNIT = re.compile(
    r"(?:(?<=[a-zA-Z0-9])[ _-]|(?<=[hw]eight))"
    r"(k?m2?|sq[ _]?(?:mi|ft)|mi2?|ft|f|in(?:ch)?|cm|mm|kg|lbs?|ha|acres?|mph|ly|°?[CF])$"
)
_UNIT_NAMES = {"sqmi": "sq mi", "sqft": "sq ft", "mi2": "sq mi", "f": "ft", "acre": "acres", "inch": "in", "lbs": "lb"}
_MEASURED_IN_INCHES = re.compile(r"height|length|width|depth|beam|diameter|precipitation|rain|snow", re.I)


class FieldName(NamedTuple):
    words: tuple[str, ...]  # in lower case, and not yet reworded
    label: str
    unit: str  # which belongs after the value
    stem: str  # the name without its unit


@lru_cache(maxsize=16_384)
def read_field_name(key: str) -> FieldName:
    """`placeofbirth` gives "Place of birth", `num_episodes` "Number of episodes", and `elevation_m` a unit too."""
    stem, unit = _split_unit(key[:_LONGEST_NAME].replace("&nbsp;", " "))
    name = _PART_OF_GAME.sub(lambda part: f" {spell_ordinal(int(part[2]))} {part[1]}", stem)
    typed = [word for run in _WORD_EDGE.sub(" ", name).split() for word in _split_run(run)]
    words = tuple(word.lower() for word in typed)
    label = " ".join([_reword(typed, words), *_YEAR.findall(key)]).strip()
    return FieldName(words, label[:1].upper() + label[1:], unit, stem)


def _split_unit(key: str) -> tuple[str, str]:
    found = _UNIT.search(key)
    if not found or (found[1] == "in" and not _MEASURED_IN_INCHES.search(key)):
        return key, ""
    unit = found[1].replace("_", "").replace(" ", "")
    if unit in "CF":
        return (key[: found.start()], f"°{unit}") if "point" in key or "temp" in key else (key, "")
    return key[: found.start()], _UNIT_NAMES.get(unit, unit)


def _split_run(run: str) -> list[str]:
    """The fewest known words that make up a run of letters, or else the run itself."""
    if run.isupper() and len(run) < 6:
        return [run]
    text, known = run.lower(), _known_words()
    best: dict[int, list[str]] = {0: []}  # by the number of letters that the words cover
    for start in range(len(text)):
        for end in range(start + 2, len(text) + 1) if start in best else ():
            word = text[start:end]
            fits = (start > 0 if word in _ONLY_FOLLOWING else len(word) > 2) and word in known
            if fits and (end not in best or len(best[start]) + 1 < len(best[end])):
                best[end] = [*best[start], word]
    return best.get(len(text), [run if run.isupper() else text])


def _reword(typed: list[str], words: tuple[str, ...]) -> str:
    wording = _wording()
    if whole := wording.get("=" + " ".join(words)):
        return whole
    written = [word if word.isupper() else wording.get(word, word) for word in typed]
    if len(words) > 1 and words[0] in ("num", "number") and words[-1].endswith("s") and words[1] not in ("of", "in"):
        written[0] = "number of"
    elif len(words) > 1 and words[-1] == "no":
        written[-1] = "number"
    return " ".join(written)


@cache
def _wording() -> dict[str, str]:
    return {key: text for row in read_table("field-wording.txt") for key, text in zip(row[::2], row[1::2], strict=True)}


@cache
def _known_words() -> frozenset[str]:
    return frozenset(word for row in read_table("field-words.txt") for word in row).union(_wording())
