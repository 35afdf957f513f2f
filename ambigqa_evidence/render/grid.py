"""Lays cells out on a grid in which each row reads alone: a spanning cell is repeated wherever it reaches."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

from ambigqa_evidence.render.blocks import Block, Items, Table
from ambigqa_evidence.render.marks import DROPPED, GAP

MAX_COLUMNS = 200
_MAX_REPEATED_LENGTH = 200  # longer text is prose, and is not repeated along its row


class Layout(NamedTuple):
    """What a cell's attributes say."""

    rows: int = 1
    columns: int = 1
    hidden: bool = False
    summary: bool = False
    unanswered: bool = False  # not an attribute: the cell ends in a call that gave nothing


PLAIN = Layout()


class Row(NamedTuple):
    """The cells of one row, as parallel lists."""

    texts: list[str]
    layouts: list[Layout]
    headings: list[bool]


class TooLargeError(Exception):
    """Spans would make the table many times longer than its source."""


def lay_out(rows: Sequence[Row], budget: int) -> list[Block]:
    """The table, after any titles above it. It holds at most `budget` cells and repeated characters.

    A column without text goes, unless a call in it had no answer (`DROPPED`), or it has a header and held something
    other than footnotes (`GAP`). These marks are then the cell's whole text.
    """
    widths = _widths(rows)
    width = max(widths)
    if width * len(rows) > budget:
        raise TooLargeError
    if min(widths) < width:
        _add_missing_cells(rows, [width - each for each in widths])
    traced = _resolve_spans(rows, width, budget)
    grid = list(map(without_traces, traced))
    titles: list[Block] = []
    headers: list[list[str]] = []
    for row, line in zip(rows[:-1], grid, strict=False):
        if len(row.texts) == 1 and row.layouts[0].columns >= width > 1 and not headers:
            titles.append(line[0])
        elif _continues_header(rows[len(titles) + len(headers) - 1], row, width) if headers else _is_header(row):
            headers.append(line)
        else:
            break
    body = [line for line in grid[len(titles) + len(headers) :] if any(line)]
    if not body or (_is_header(rows[-1]) and len(rows) == 1 < width):
        return []
    header = [" ".join(filter(None, dict.fromkeys(column))) for column in zip(*headers, strict=True)] or [""] * (
        width + 1
    )
    header[width] = "Summary"
    columns = zip(header, zip(*traced[len(titles) + len(headers) :], strict=True), strict=True)
    used = [any(column) if name else not {"", GAP}.issuperset(column) for name, column in columns]
    if sum(used) == 1 and not headers:  # a box around a text, or a list
        texts = [max(line) for line in body]
        return [*filter(None, titles), texts[0] if len(texts) == 1 else Items([("*", text) for text in texts])]
    return [*filter(None, titles), Table(list(compress(header, used)), [list(compress(line, used)) for line in body])]


def without_traces(texts: list[str]) -> list[str]:
    return ["" if text in (GAP, DROPPED) else text for text in texts] if GAP in texts or DROPPED in texts else texts


def _is_header(row: Row) -> bool:
    return any(row.headings) and all(row.headings[n] for n, text in enumerate(row.texts) if text not in ("", GAP))


def _is_subdivided(header: Row) -> bool:
    """Whether its cells span either two rows or several columns, so that the next row can only name those columns."""
    spans = {(layout.rows, layout.columns > 1) for layout in header.layouts}
    return spans == {(2, False), (1, True)}


def _continues_header(above: Row, row: Row, width: int) -> bool:
    """Spans tie a header's rows together. Without them, these are data set in bold, or a label with blank cells."""
    if _is_subdivided(above):
        return True
    if not _is_header(row) or (len(row.texts) == 1 and row.layouts[0].columns >= width):
        return False
    return row.texts[0] in ("", GAP) or (all(row.headings) and min(len(above.texts), len(row.texts)) < width)


def _widths(rows: Sequence[Row]) -> list[int]:
    """Each row's columns, without its last span: editors write colspan=99 for "to the end"."""
    widths = []
    reaching: list[tuple[int, int]] = []  # the last row and the columns of each cell from above
    for number, row in enumerate(rows):
        columns = len(row.layouts)
        if reaching:
            reaching = [span for span in reaching if span[0] >= number]
            columns += sum(span[1] for span in reaching)
        if row.layouts.count(PLAIN) < len(row.layouts):
            columns += sum(layout.columns - 1 for layout in row.layouts[:-1]) - row.layouts[-1].summary
            reaching += [(number + layout.rows - 1, layout.columns) for layout in row.layouts if layout.rows > 1]
        if columns > MAX_COLUMNS:
            raise TooLargeError
        widths.append(max(columns, 1))
    return widths


def _add_missing_cells(rows: Sequence[Row], missing: Sequence[int]) -> None:
    """Some templates make several cells. Where such a call gave nothing, empty cells keep the later ones in place.

    Editors also leave out a row's last cells. So this needs one such call in every row that is short.
    """
    places = []
    for row, count in zip(rows, missing, strict=True):
        if count and row.layouts and row.layouts[-1].columns == 1:
            after_calls = [place for place, layout in enumerate(row.layouts, 1) if layout.unanswered]
            if len(after_calls) != 1:
                return
            places.append((row, after_calls[0], count))
    for row, place, count in places:
        row.texts[place:place] = [DROPPED] * count
        row.layouts[place:place] = [PLAIN] * count
        row.headings[place:place] = [row.headings[place - 1]] * count


def _resolve_spans(rows: Sequence[Row], width: int, budget: int) -> list[list[str]]:
    """A line for each row: `width` cells, and then its summary."""
    grid = []
    above: dict[int, tuple[int, str]] = {}  # by column: the last row that a cell reaches, and its text
    for number, row in enumerate(rows):
        if not above and row.layouts.count(PLAIN) == len(row.layouts):
            grid.append(row.texts + [""] * (width + 1 - len(row.texts)))
            continue
        line = {column: text for column, (_, text) in above.items()}
        column = 0
        for text, layout in zip(row.texts, row.layouts, strict=True):
            while column in line:
                column += 1
            if layout.summary:
                line[width] = text
                continue
            end = min(column + layout.columns, width)
            repeated = text if end - column < width and len(text) <= _MAX_REPEATED_LENGTH else ""
            for spanned in range(column, end):
                line[spanned] = text if spanned == column else repeated
                if layout.rows > 1:
                    above[spanned] = (number + layout.rows - 1, line[spanned])
        above = {column: cell for column, cell in above.items() if cell[0] > number}
        if (budget := budget - sum(map(len, line.values()))) < 0:
            raise TooLargeError
        grid.append([line.get(column, "") for column in range(width + 1)])
    return grid
