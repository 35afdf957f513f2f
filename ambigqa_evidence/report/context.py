"""The words around an answer, and the article and section that they stand in."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, repeat

from ambigqa_evidence.evaluation.marks import MarkedOccurrence
from ambigqa_evidence.text import Occurrence
from ambigqa_evidence.text.markdown import cell_spans, columns_at, is_row, name_of, without_hashes

CONTEXT_CHARACTERS = 160  # on each side
LONGEST_WORD = 30  # a longer run of characters is in a script without spaces, and may be cut anywhere
ELLIPSIS = "…"


@dataclass(frozen=True, slots=True)
class Cell:
    """A cell of the table row that an answer stands in. In a cell without the answer, all the text is `before`."""

    column: str  # its header; empty if it has none
    before: str
    span: str = ""
    after: str = ""


@dataclass(frozen=True, slots=True)
class Context:
    """One occurrence of an answer: `span` is the match, between the text `before` and `after` it."""

    article: str
    section: str  # empty in the lead
    before: str
    span: str
    after: str
    support: float | None = None  # from 0 to 1
    position: int = 0  # of the article among the question's
    start: int = 0  # characters of the article's Markdown
    cells: tuple[Cell, ...] = ()  # the row, if it stands in a table
    is_marked: bool = False  # the benchmark marks this text as supporting, so no judge was asked


def context_of(markdown: str, position: int, occurrence: Occurrence) -> Context:
    """The occurrence with its line. A long line is cut between words, and a table's row gets its headers."""
    start, end = occurrence.start, occurrence.end
    line_start = markdown.rfind("\n", 0, start) + 1
    line_end = len(markdown) if (found := markdown.find("\n", end)) < 0 else found
    line = markdown[line_start:line_end]
    cells: tuple[Cell, ...] = ()
    if is_row(line):
        cells = tuple(_cells(line, start - line_start, end - line_start, columns_at(markdown, line_start)))
    if any(cell.span for cell in cells):
        before, span, after = _row_as_text(cells)
    else:
        cells = ()
        before = _end_of(without_hashes(markdown[line_start:start]).lstrip().removeprefix("* "))
        span, after = markdown[start:end], _start_of(markdown[end:line_end].rstrip())
    words, is_marked = (before, span, after), isinstance(occurrence, MarkedOccurrence)
    return Context(name_of(markdown), occurrence.section, *words, occurrence.support, position, start, cells, is_marked)


def _cells(line: str, start: int, end: int, headers: list[str]) -> Iterator[Cell]:
    for (left, right), column in zip(cell_spans(line), chain(headers, repeat("")), strict=False):
        if span := line[max(start, left) : min(end, right)].strip():
            yield Cell(column, _end_of(line[left:start].lstrip()), span, _start_of(line[end:right].rstrip()))
        elif text := line[left:right].strip():
            yield Cell(column, _start_of(text))


def _row_as_text(cells: tuple[Cell, ...]) -> tuple[str, str, str]:
    """The row as "Year: 1840; Keeper: Ada Thorne", cut where the answer starts and ends."""
    pieces = [
        piece
        for number, cell in enumerate(cells)
        for piece in (
            f"{'; ' * bool(number)}{f'{cell.column}: ' * bool(cell.column)}{cell.before}",
            cell.span,
            cell.after,
        )
    ]
    marked = [3 * number + 1 for number, cell in enumerate(cells) if cell.span]
    first, last = marked[0], marked[-1] + 1
    return "".join(pieces[:first]), "".join(pieces[first:last]), "".join(pieces[last:])


def _end_of(text: str) -> str:
    if len(text) <= CONTEXT_CHARACTERS:
        return text
    text = text[-CONTEXT_CHARACTERS:]
    return ELLIPSIS + text[text.find(" ", 0, LONGEST_WORD) + 1 :]


def _start_of(text: str) -> str:
    if len(text) <= CONTEXT_CHARACTERS:
        return text
    space = text.rfind(" ", CONTEXT_CHARACTERS - LONGEST_WORD, CONTEXT_CHARACTERS)
    return text[: CONTEXT_CHARACTERS if space < 0 else space] + ELLIPSIS
