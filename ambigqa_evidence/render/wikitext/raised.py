"""Raised and lowered text. Without its tags it could fuse with a neighbour: 10<sup>6</sup> would read as 106.

Text that cannot be misread stays as it is typed, so that answers such as `km2`, `H2O` and `19th` are found.
"""

import re
from functools import partial

from ambigqa_evidence.render.marks import GAP, INERT, LEVEL, LOWERED, RAISED, SHIFT
from ambigqa_evidence.wiki.entities import decode_entities

_MAX_NESTING = 3
_CONTEXT = 24  # characters on either side that decide how a text is written

_INNERMOST = re.compile(rf"({RAISED}|{LOWERED})([^{SHIFT}\n]{{0,80}}){LEVEL}")
_UNPAIRED = re.compile(f"{SHIFT}.")
_UNSEEN = re.compile(rf"[{GAP}{INERT}{RAISED}{LOWERED}{LEVEL}]|''+")
_AS_RAISED = str.maketrans("0123456789-−–+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁻⁺")
_AS_LOWERED = str.maketrans("0123456789-−–+", "₀₁₂₃₄₅₆₇₈₉₋₋₋₊")

_INTEGER = re.compile(r"[-−–+]?[0-9]+[-−–+]?")  # a charge has its sign last
_FUSES = re.compile(r"[-−–+.]?[^\W_]")
_ONE_TERM = re.compile(r"[-−–+]?[^\W_]+(?:\.[0-9]+)?")
_NUMBER_BEFORE = re.compile(r"\d[\d.,]*$")
# A word is longer than a symbol or a unit, and is no Roman numeral.
_WORD_BEFORE = re.compile(r"(?<![^\W_])(?!(?i:[ivxlc]+)$)(?:[^\W\d_]{3,}[a-zà-ÿа-я]|[A-Z][A-Za-z]{2,})$")
_VARIABLE_BEFORE = re.compile(r"(?<![^\W\d_])[a-zα-ω]$")
_DENOMINATOR_AFTER = re.compile(r"/([0-9]+)(?![0-9]|\.[0-9])")
_NOTE_MARK = re.compile(r"[a-gA-Z](?:, ?[a-zA-Z])*|[A-Z](?: ?[A-Z])|(?i:note|nb|fn) ?\w{0,3}")
_EXPONENTS = frozenset("abcdefgKLMNTX")  # letters that are note marks only on a larger number
_ORDINAL_ENDING = re.compile(r"(?:(?i:st|nd|rd|th)|er|re|[èe]re|[èe]?me|nde|[ºª°])s?\b")
# In English these are note marks or exponents, but elsewhere they end ordinals, as in 2e, 1a, 5-й and 3ος.
_FOREIGN_ENDING = re.compile(
    r"\.?(?:[aeo]s?|[dr]|n?de|ste|[a-z]{2,4}|[ηο]|[ηοεω][α-ω]{1,2}|-?[^\W\d_a-zA-Zα-ω]{1,3})\.?"
)
_ABBREVIATION_ENDING = re.compile(r"os?|e")  # as in no and ye


def settle_levels(text: str, *, english: bool) -> str:
    """`text` with what stands between the marks of <sup> or <sub> written so that it reads right without them."""
    write = partial(_write, english=english)
    for _ in range(_MAX_NESTING):
        text = _INNERMOST.sub(write, text)
        if SHIFT not in text:
            return text
    return _UNPAIRED.sub(INERT, text)


def _write(found: re.Match[str], *, english: bool) -> str:
    start, end = found.span()
    before = _seen(found.string[max(start - _CONTEXT, 0) : start])
    after = _seen(found.string[end : end + _CONTEXT])
    text = _seen(found[2])
    if not _FUSES.match(text):
        return f"{INERT}{found[2]}{INERT}"
    text, space = text.rstrip(), text[len(text.rstrip()) :]
    sign, tail = found[1], found.string[end : end + _CONTEXT].lstrip(INERT + "'")
    meets_digit = not space and text[-1].isdigit() and after[:1].isdigit() and not tail.startswith((RAISED, LOWERED))
    if meets_digit:  # log<sub>2</sub>64
        is_denominator = before.endswith(("⁄", "/"))
        return f"{INERT}{text if is_denominator else text.translate(_AS_RAISED if sign == RAISED else _AS_LOWERED)} "
    written = _raised(before, text, after, english) if sign == RAISED else _lowered(before, text)
    if written is None:
        return f"{INERT}{found[2]}{INERT}"
    return f"{INERT}{written}{space or (' ' if after[:1].isalnum() and not _INTEGER.fullmatch(text) else INERT)}"


def _seen(wikitext: str) -> str:
    return decode_entities(_UNSEEN.sub("", wikitext))


def _raised(before: str, text: str, after: str, english: bool) -> str | None:
    """How to write raised text, or None if it may stay as it is."""
    if number := _NUMBER_BEFORE.search(before):
        if _INTEGER.fullmatch(text):
            return f" {text}" if _is_numerator(number[0], text, after) else text.translate(_AS_RAISED)
        return _raised_after_number(before, number[0], text, english)
    if _WORD_BEFORE.search(before):
        if text.isdigit():
            return " " + text.translate(_AS_RAISED)
        return f" &#91;{text}&#93;" if english and _NOTE_MARK.fullmatch(text) else None
    is_ending = _ORDINAL_ENDING.match(text) or _ABBREVIATION_ENDING.fullmatch(text) or not english
    if _VARIABLE_BEFORE.search(before) and text[0].isalpha() and not is_ending:
        return _as_power(text)
    return None


def _is_numerator(number: str, text: str, after: str) -> bool:
    """Whether this is 3<sup>1</sup>/4, a mixed number, and not 4<sup>6</sup>/2, a power that is divided."""
    denominator = _DENOMINATOR_AFTER.match(after)
    is_proper = denominator and text.isdigit() and int(text) < int(denominator[1])
    return after.startswith("⁄") or bool(is_proper and not (number == "10" and int(text) > 1))


def _raised_after_number(before: str, number: str, text: str, english: bool) -> str | None:
    if _ORDINAL_ENDING.match(text) or (text == "e" and len(number) < 3 and number != "10"):
        return None
    is_common_base = len(number) == 1 or number == "10"
    if text == "h" or (text in ("m", "s") and ("h" in before[-9:] or not is_common_base)):  # 5h 34m 31s
        return None
    if not english and _FOREIGN_ENDING.fullmatch(text):
        return None
    if number[-1] in ".," or (_NOTE_MARK.fullmatch(text) and not (is_common_base and text in _EXPONENTS)):
        return f" &#91;{text}&#93;"
    return _as_power(text)


def _lowered(before: str, text: str) -> str | None:
    """How to write lowered text, or None if it may stay as it is."""
    if not before[-1:].isdigit() or _ORDINAL_ENDING.match(text):
        return None
    if _INTEGER.fullmatch(text):
        return text.translate(_AS_LOWERED)
    return f" {text}" if text.isalpha() else f" ({text})"


def _as_power(text: str) -> str:
    return f"^{text}" if _ONE_TERM.fullmatch(text) else f"^({text})"
