"""Turns the tables in a text into blocks."""

import re
from collections.abc import Sequence
from string import ascii_uppercase

from ambigqa_evidence.render.blocks import Block, Items
from ambigqa_evidence.render.grid import Row, TooLargeError, lay_out, without_traces
from ambigqa_evidence.render.marks import BLOCK, BLOCK_MARK, BOLD, BREAK, DROPPED, FOOTNOTE, GAP, INERT, Placeholders
from ambigqa_evidence.render.wikitext.inline import finish_lines
from ambigqa_evidence.render.wikitext.tables.cells import Cells, split_cells
from ambigqa_evidence.render.wikitext.tables.edges import INDENT, OPENER, find_tables

_MAX_NESTING = 6
_MAX_GROWTH = 12  # how many times longer than its source a table may get

_EDGE = re.compile(rf"\n(?:({OPENER})|{INDENT}\|\}})")
_BOLD_CELL = re.compile(r"'''(?:(?<=\|...)|(?<=\| ...))")
_NAVIGATION = re.compile(r"navbox|succession|metadata|sidebar|\b[a-z]?mbox|noprint|display ?: *none")
_FLOW = re.compile(rf"\n[*#=]|{BLOCK}")
# Where a cell's text starts a new line: <br>, an item, a heading or a paragraph.
_NEW_LINE = re.compile(rf"\n[ {GAP}]*(?:[*#:;]+|=+([^=\n]*)=*|-{{4,}}|(?=\n))")
_NO_COMMA_AFTER = (",", ";", ":", ".", "-", "–", "/", "(", "&", " and", " or", " of", " by", " the")
_ABBREVIATED = (
    " Jr.",
    " Sr.",
    " Inc.",
    " Ltd.",
    " Co.",
    " Corp.",
    " Bros.",
    *(f".{letter}." for letter in ascii_uppercase),
)


def mark_bold_cells(text: str) -> str:
    """Mark the cells that start in bold, before emphasis is removed: a first row in bold counts as a header."""
    return _BOLD_CELL.sub(BOLD + "'''", text)


def read_tables(text: str, placeholders: Placeholders) -> str:
    """`text` with marks in the place of its tables."""
    parts: list[str] = []
    position = 0
    read: dict[str, str] = {}  # legends and the like recur
    for start, end in find_tables(text):
        if (source := text[start:end]) not in read:
            read[source] = _read_nested(source, placeholders)
        parts += (text[position:start], "\n\n", read[source], f"\n\n{GAP}")
        position = end
    parts.append(text[position:])
    return "".join(parts).replace(DROPPED, "")


def _read_nested(source: str, placeholders: Placeholders) -> str:
    """Read the innermost tables first. Rows before any opener are those of a table that a template opened."""
    parts = _EDGE.split(source)
    bodies = [[parts[0]]]
    too_deep = 0
    for opens, text in zip(parts[1::2], parts[2::2], strict=True):
        if opens and len(bodies) <= _MAX_NESTING:
            bodies.append([])
        elif opens or too_deep:
            too_deep += 1 if opens else -1
            text = "\n|-" + text
        elif len(bodies) > 1:
            _close(bodies, placeholders)
        bodies[-1].append(text)
    while len(bodies) > 1:
        _close(bodies, placeholders)
    return _read_table("".join(bodies[0]), placeholders)


def _close(bodies: list[list[str]], placeholders: Placeholders) -> None:
    inner = _read_table("".join(bodies.pop()), placeholders)
    bodies[-1].append(f"\n{inner}\n")


def _read_table(body: str, placeholders: Placeholders) -> str:
    return table_marks(split_cells(body), len(body), placeholders) if "\n" in body else ""


def table_marks(table: Cells, size: int, placeholders: Placeholders) -> str:
    """The marks of a table's blocks, or its text if it is only layout. Its inner tables are marks already.

    `size` is the length of its source, which limits how far spans may grow it.
    """
    if _NAVIGATION.search(table.attributes):
        return ""
    outside = "\n".join(table.outside).strip()
    if not table.rows:
        return outside
    is_infobox = "infobox" in table.attributes
    if not is_infobox and _is_layout(table):
        return f"\n\n{GAP}".join([outside, table.caption, *(text for row in table.rows for text in row.texts)])
    # A table cannot stand in a cell of Markdown, so inner blocks follow the outer one.
    inner = BLOCK_MARK.findall("\n".join([text for row in table.rows for text in row.texts]))
    first = table.rows[0]
    if len(first.texts) > 1 and len(table.rows) > 1 and all(BOLD in text for text in first.texts if text.strip()):
        first.headings[:] = [True] * len(first.texts)
    _finish_cells(table.rows, placeholders)
    try:
        blocks = _as_items(table.rows) if is_infobox else lay_out(table.rows, _MAX_GROWTH * size)
    except TooLargeError:
        blocks = _as_items(table.rows)
    if blocks:
        blocks[:0] = filter(
            None, finish_lines([_on_one_line(table.caption, " ")], placeholders) if table.caption else ()
        )
    return outside + "".join([*map(placeholders.block, blocks), *inner])


def _is_layout(table: Cells) -> bool:
    """Whether the table only sets lists, sections or other tables side by side."""
    if "wikitable" in table.attributes or any(True in row.headings for row in table.rows):
        return False
    return any(_FLOW.search(text) for row in table.rows for text in row.texts)


def _finish_cells(rows: Sequence[Row], placeholders: Placeholders) -> None:
    """Give each cell its final text. One that is now empty keeps a mark of what it held, for `lay_out`."""
    cells = [text for row in rows for text in row.texts]
    headings = [heading for row in rows for heading in row.headings]
    bare = [cell.replace(DROPPED, "") for cell in cells] if DROPPED in "".join(cells) else cells
    lines = [
        _on_one_line(text, " " if heading else ", ") if "\n" in text or BREAK in text else text
        for text, heading in zip(bare, headings, strict=True)
    ]
    shown = [
        text or (cell and _trace(cell)) for text, cell in zip(finish_lines(lines, placeholders), cells, strict=False)
    ]
    position = 0
    for row in rows:
        row.texts[:] = shown[position : (position := position + len(row.texts))]


def _trace(cell: str) -> str:
    if DROPPED in cell:
        return DROPPED
    # A gap on a later line is left by the template that makes the next row.
    return GAP if GAP in cell.partition("\n")[0].replace(FOOTNOTE, "") else ""


def _on_one_line(text: str, separator: str) -> str:
    """A cell's lines, parted by `separator` unless one runs on from the one before."""
    text = _NEW_LINE.sub(lambda start: BREAK + (f"{start[1]}{BREAK}" if start[1] else ""), text).replace("\n", " ")
    parts: list[str] = []
    for line in text.split(BREAK):
        if bare := line.strip(f" {GAP}{INERT}"):
            runs_on = bare.startswith(("(", "and ", "or ", "of ")) or (parts and _needs_no_comma(parts[-1]))
            parts += (" " if runs_on or not parts else separator, line.rstrip(f" {GAP}{INERT}"))
    return "".join(parts)


def _needs_no_comma(line: str) -> bool:
    return line.endswith(_NO_COMMA_AFTER) and not line.endswith(_ABBREVIATED)


def _as_items(rows: Sequence[Row]) -> list[Block]:
    """A "label: value" item for each row that has a value."""
    items = []
    for row in rows:
        label, *values = without_traces(row.texts)
        value = ", ".join(filter(None, values))
        if value or (label and not values):
            items.append(("*", f"{label.removesuffix(':')}: {value}" if label and value else label or value))
    return [Items(items)] if items else []
