"""A table's rows as statements that read alone, such as "Year: 1902; Miller: Ida Venn."."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ambigqa_evidence.render.blocks import Block, Items, Table
from ambigqa_evidence.render.passages.cuts import Measure
from ambigqa_evidence.render.passages.sentences import Line, one_line, whole_sentences

SENTENCE_ENDS = tuple(".!?。！？")
RUNS_ON = (",", ";", ":", "，", "；", "：", " and", " or", '."', ".”", ".)", "।", "۔", "։", "።")
ITEM_ENDS = SENTENCE_ENDS + RUNS_ON
EMPTY_CELL = "–"
LABELLED = re.compile(r"[^:]{1,60}: ")


class LabelledCell(NamedTuple):
    column: str
    text: str

    def __str__(self) -> str:
        return f"{self.column}: {self.text}" if self.column else self.text


def row_statements(table: Table, length: int | None, measure: Measure) -> Iterator[str]:
    """A statement for each row, or several if it is longer than `length`."""
    for row in table.rows:
        if cells := _cells(table.header, row):
            statement = _ended("; ".join(map(str, cells)))
            if length is None or measure.size(statement) <= length:
                yield statement
            else:
                yield from _long_row(cells, length, measure)


def with_ended_items(block: Block) -> Block:
    """A list with a full stop after each item, as a row has, to part it from the next on the passage's one line."""
    if not isinstance(block, Items):
        return block
    items = [(path, text.strip()) for path, text in block.items]
    return Items([(path, text if not text or text.endswith(ITEM_ENDS) else text + ".") for path, text in items])


def with_ended_facts(block: Block) -> Block:
    """`with_ended_items`, but only for a list of "Label: value", as an infobox is."""
    items = block.items if isinstance(block, Items) else []
    return with_ended_items(block) if 2 * sum(bool(LABELLED.match(text)) for _, text in items) > len(items) else block


def _cells(header: Sequence[str], row: Sequence[str]) -> list[LabelledCell]:
    """The cells that hold text, each once though it spans columns. Without a header, only its place names a cell."""
    if len(row) == 2 and all(row) and not any(header):  # the first column names the second
        header, row = row[:1], row[1:]
    texts = list(map(one_line, row))
    if any(header):
        pairs = zip(map(one_line, header), texts, strict=False)
        return list(dict.fromkeys(LabelledCell(column.rstrip(": "), text) for column, text in pairs if text))
    while texts and not texts[-1]:
        texts.pop()
    return [LabelledCell("", text or EMPTY_CELL) for text in texts]


def _long_row(cells: list[LabelledCell], length: int, measure: Measure) -> list[str]:
    """Each part repeats the row's first cell and its own column's name, where they leave room for some text."""
    key = ""
    if len(cells) > 1 and measure.size(str(cells[0])) <= length // 4:
        key, cells = f"{cells[0]}; ", cells[1:]
    room = max(length - measure.size(key), 1)
    lines = []
    for cell in cells:
        if measure.size(cell.column) > room // 2:
            cell = LabelledCell("", str(cell))
        parts = whole_sentences([Line(cell.text)], room - measure.size(cell.column), 0, measure)
        lines += [Line(_ended(str(LabelledCell(cell.column, part)), ";")) for part in parts]
    return [_ended(key + part.removesuffix(";")) for part in whole_sentences(lines, room, 0, measure)]


def _ended(text: str, mark: str = ".") -> str:
    return text if text.endswith(SENTENCE_ENDS) else text + mark
