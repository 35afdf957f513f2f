"""The reader of our own Markdown: titles, headings, lists, code and tables.

`render/markdown.py` writes it. It has no emphasis, links or escapes, and a paragraph is one line.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

LONGEST_TITLE = 255  # MediaWiki's limit
YEAR_DIGITS = 4

_RULE = r"\|(?:[ ]*:?-+:?[ ]*\|)+"
_TITLE = re.compile(r"\s*# (.*)")
_SECTION = re.compile(r"\n#{2,6} +(.*)")
_MARKER = re.compile(r"\n[ \t]*(?:#{1,6}|\*|(?P<number>\d+)\.)(?= )")
_RARER_MARKER = re.compile(_MARKER.pattern.replace(r"\n", r"\n(?!\* )", 1))  # the commonest needs no callback
_LAYOUT_LINE = re.compile(r"\n *(?:`{3,}[^`\s]*|\|(?: *:?-{3,}:? *\|)+)(?=\n|\Z)")  # a code fence, or a table's rule
_HASHES = re.compile(r"^#+ +", re.MULTILINE)
_CELL = re.compile(r"\|([^|]*)(?=\|)")
_HEADER = re.compile(rf"\n*(\|.*\|)\n{_RULE}$", re.MULTILINE)
# A piece is the first of these that fits. The last group of each is named after its kind.
_PIECE = re.compile(
    rf"""^(?:
        (?P<fence>`{{3,}})[^`\n]*\n(?P<CODE>(?s:.*?))\n?^(?P=fence)
      | (?P<hashes>\#{{1,6}})[ ](?P<HEADING>.*)
      | (?P<indent>[ \t]*)(?:\*|(?P<number>\d{{1,9}})\.)[ ](?P<ITEM>.*)
      | (?P<TABLE_HEADER>\|.*\|)\n{_RULE}
      | (?P<ROW>\|.*\|)
      | (?P<PARAGRAPH>[^\S\n]*\S.*)
    )$""",
    re.MULTILINE | re.VERBOSE,
)


class Kind(Enum):
    HEADING = auto()
    PARAGRAPH = auto()
    ITEM = auto()
    CODE = auto()
    TABLE_HEADER = auto()
    ROW = auto()


class Piece(NamedTuple):
    """A heading, a paragraph, a list's item, a block of code, or a table's header or row."""

    kind: Kind
    markdown: str  # as written: with its indentation, marker, fences or rule
    text: str  # without them; a row keeps its bars, for `cells_of`
    starts_block: bool  # False for the further items of a list, and for rows
    level: int = 0  # a heading's level, or an item's indentation
    number: int | None = None  # of a numbered item


def pieces_of(markdown: str) -> Iterator[Piece]:
    """An article's pieces, in order."""
    last_kind, last_end = Kind.PARAGRAPH, -2
    for found in _PIECE.finditer(markdown.replace("\r\n", "\n")):
        above = last_kind if found.start() == last_end + 1 else None
        piece = _piece(found, above)
        last_kind, last_end = piece.kind, found.end()
        yield piece


def _piece(found: re.Match[str], above: Kind | None) -> Piece:
    kind = Kind[found.lastgroup or ""]
    line, text = found[0], found[kind.name]
    if kind is Kind.HEADING:
        return Piece(kind, line, text, True, len(found["hashes"]))
    if kind is Kind.ITEM and not _is_year(found["number"], above is None):
        number = int(found["number"]) if found["number"] else None
        return Piece(kind, line, text, above is not Kind.ITEM, len(found["indent"]), number)
    if kind is Kind.ROW and above in (Kind.TABLE_HEADER, Kind.ROW):
        return Piece(kind, line, text, False)
    if kind in (Kind.CODE, Kind.TABLE_HEADER):
        return Piece(kind, line, text, True)
    return Piece(Kind.PARAGRAPH, line, line, True)


def looks_marked(text: str) -> bool:
    """Whether the text could pass for a heading, an item or a row, if it started a line."""
    found = _PIECE.match(text + " ")
    return found is not None and found.lastgroup != Kind.PARAGRAPH.name


def title_of(markdown: str) -> str:
    """The heading of level 1 that an article starts with, or "" if it has none."""
    heading = _TITLE.match(markdown)
    return " ".join(heading[1].split()) if heading else ""


def name_of(markdown: str) -> str:
    """What to call an article: its title, or else the start of its first line."""
    return title_of(markdown) or without_hashes(markdown.lstrip()[:LONGEST_TITLE].partition("\n")[0]).strip()


def body_start(markdown: str) -> int:
    """The position at which the title ends; 0 if there is none."""
    heading = _TITLE.match(markdown)
    return heading.end() if heading else 0


def lead_of(markdown: str) -> str:
    """The title and the text before the first section."""
    return markdown.partition("\n\n## ")[0]


def section_at(markdown: str, position: int, since: int = 0) -> str:
    """The heading of the section that contains a position. Empty in the lead, or if it starts before `since`."""
    while (position := markdown.rfind("\n##", since, position)) >= 0:
        if heading := _SECTION.match(markdown, position):
            return heading[1].strip()
    return ""


def path_at(markdown: str, position: int) -> tuple[str, ...]:
    """The headings of the sections that contain a position, outermost first."""
    levels: dict[int, str] = {}
    for heading in _SECTION.finditer(markdown):
        if heading.start() >= position:
            break
        level = heading[0].index(" ")
        levels = {above: text for above, text in levels.items() if above < level} | {level: heading[1].strip()}
    return tuple(levels.values())


def is_row(line: str) -> bool:
    return line.startswith("| ") and line.endswith("|")


def cell_spans(row: str) -> list[tuple[int, int]]:
    """Where each cell lies between the row's bars, with its spaces."""
    return [cell.span(1) for cell in _CELL.finditer(row)]


def cells_of(row: str) -> list[str]:
    return [cell.strip() for cell in _CELL.findall(row)]


def columns_at(markdown: str, line_start: int) -> list[str]:
    """The header of the table whose row starts at this position. The header row itself has none."""
    header = _HEADER.match(markdown, max(markdown.rfind("\n\n", 0, line_start), 0), line_start)
    return cells_of(header[1]) if header else []


def without_hashes(markdown: str) -> str:
    """The text without the markers of its headings."""
    return _HASHES.sub("", markdown)


def without_layout(markdown: str) -> str:
    """The text with spaces in place of code fences and tables' rules, so offsets still hold."""
    return _LAYOUT_LINE.sub(lambda line: "\n".ljust(len(line[0])), markdown)


def without_markers(markdown: str) -> str:
    """The text with spaces in place of the heading and list markers that start its lines, so offsets still hold."""
    lines = "\n\n" + markdown
    blanked = _RARER_MARKER.sub(lambda marker: _blank(marker, lines[marker.start() - 1] == "\n"), lines)
    return blanked.replace("\n* ", "\n  ")[2:]


def without_marker(line: str, starts_a_block: bool) -> str:
    """`without_markers` for one line of a text."""
    marker = _MARKER.match("\n" + line)
    return _blank(marker, starts_a_block)[1:] + line[marker.end() - 1 :] if marker else line


def _blank(marker: re.Match[str], starts_a_block: bool) -> str:
    return marker[0] if _is_year(marker["number"], starts_a_block) else "\n".ljust(len(marker[0]))


def _is_year(number: str | None, starts_a_block: bool) -> bool:
    """Whether this is a paragraph such as "1902. The mill opens". No list starts so high."""
    return starts_a_block and len(number or "") >= YEAR_DIGITS
