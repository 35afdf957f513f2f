"""The lines of copies that do not mark their headings, which are told by their shortness and their place."""

import re
from collections.abc import Iterator, Sequence

from ambigqa_evidence.render.processed.spellings import Line, Reading, heading, kilt

LONGEST_HEADING, LONGEST_CATEGORY = 80, 150  # characters
WORDS_IN_A_DOTTED_HEADING = 5
_ENDS_A_SENTENCE = re.compile(r"""[.!?:;,。！？：；।۔؟։።]["'”’»)\]]* *$""")
_IS_A_SENTENCE = re.compile(
    r"""^(?:He|She|It|They|We|This|These|There|His|Her|Its|In [0-9]+|["(])\b"""
    r"""|\b(?:is|are|was|were|has|have|had)\b|[:=,]"""
)


def wikiextractor(text: str, reading: Reading) -> Iterator[Line]:
    """Newer versions write a heading as "History.", and no empty lines. Some in between mark it as KILT does."""
    lines = list(kilt(text, reading))
    if "\n\n" in text.strip() or any(shape for shape, _ in lines):
        yield from lines
        return
    most_words = WORDS_IN_A_DOTTED_HEADING if reading.placeholders.language.is_english else 2
    titles = [at > 0 and _is_dotted_heading(line, most_words) for at, (_, line) in enumerate(lines)]
    is_link_section = reading.placeholders.language.is_link_section
    while titles and titles[-1] and not is_link_section(lines[len(titles) - 1][1][:-1]):  # short closing sentences
        titles.pop()
    level = 1
    for at, (_, line) in enumerate(lines):
        level = level + 1 if at < len(titles) and titles[at] else 1
        yield heading(level, line[:-1]) if 1 < level <= 6 else ("", line)


def hugging_face(text: str, reading: Reading) -> Iterator[Line]:
    """A heading is a bare line after an empty one. An item starts with a space, if its wikitext did."""
    groups = [lines for group in text.split("\n\n") if (lines := list(filter(str.strip, group.split("\n"))))]
    is_link_section = reading.placeholders.language.is_link_section
    _drop_categories(groups)
    before, level = "", 1  # the line before, and its level if it is a heading
    for number, lines in enumerate(groups):
        announced = before.rstrip().endswith((":", "：")) or (level > 1 and is_link_section(before.strip()))
        is_list = announced and not lines[0].endswith(" ") and not is_link_section(lines[0].strip())
        is_last = number == len(groups) - 1 and len(lines) == 1 and not is_link_section(lines[0].strip())
        for at, line in enumerate(lines):
            if number and not at and not is_list and not is_last and _is_bare(line, LONGEST_HEADING):
                level = 2 if is_link_section(line.strip()) or is_link_section(before.strip()) else level + 1
                yield heading(level, line)
            else:
                is_item = line.startswith(" ") or (number > 0 and len(lines) > 1 and not _ENDS_A_SENTENCE.search(line))
                level = 1
                yield "*" if is_item else "", line
            before = line


def _is_dotted_heading(line: str, most_words: int) -> bool:
    is_short = line.endswith(".") and line.count(" ") < most_words and not line[0].islower()
    return is_short and line[-2:-1] not in (" ", ".", "") and not _IS_A_SENTENCE.search(line)


def _is_bare(line: str, longest: int) -> bool:
    return len(line) <= longest and not line.startswith(" ") and not _ENDS_A_SENTENCE.search(line)


def _drop_categories(groups: list[list[str]]) -> None:
    """Their names end the text, a line each. A few end as a sentence does, such as "Apple Inc."."""
    if len(groups) < 2 or groups[-2][-1].rstrip().endswith((":", "：")):
        return
    last = groups[-1]
    if _are_names(last) and (len(last) == 1 or not last[0].endswith(" ")):
        groups.pop()


def _are_names(lines: Sequence[str]) -> bool:
    if any(line.startswith(" ") or len(line) > LONGEST_CATEGORY for line in lines):
        return False
    return 2 * sum(_is_bare(line, LONGEST_CATEGORY) for line in lines) > len(lines)
