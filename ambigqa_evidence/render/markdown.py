"""Blocks as Markdown, without emphasis, links or escapes, and back."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, groupby
from typing import Any

from ambigqa_evidence.render.blocks import Block, Code, Heading, Items, Table
from ambigqa_evidence.text.markdown import Kind, cells_of, pieces_of

_BACKTICKS = re.compile("```+")


def write_markdown(blocks: Iterable[Block]) -> str:
    return "\n\n".join([block if isinstance(block, str) else _WRITERS[type(block)](block) for block in blocks])


def read_markdown(markdown: str) -> Iterator[Block]:
    """The blocks of an evidence file's Markdown, for the splitter to cut. Lists lose their nesting."""
    pieces = list(pieces_of(markdown))
    numbers = accumulate(piece.starts_block for piece in pieces)
    for _, block in groupby(pieces, key=lambda _: next(numbers)):
        first, *others = block
        if first.kind is Kind.HEADING:
            yield Heading(first.level, " ".join(first.text.split()))
        elif first.kind is Kind.ITEM:
            yield Items([("*", item.text) for item in (first, *others)])
        elif first.kind is Kind.TABLE_HEADER:
            yield Table(_cells(first.text), [_cells(row.text) for row in others])
        else:
            yield Code(first.text) if first.kind is Kind.CODE else first.text


def _cells(row: str) -> list[str]:
    return [cell.replace("¦", "|") for cell in cells_of(row)]


def _heading(heading: Heading) -> str:
    return f"{'#' * heading.level} {heading.text}"


def _items(block: Items) -> str:
    lines = []
    levels: list[tuple[int, int]] = []  # of each open level: its last number, and the column where its text starts
    for path, text in block.items:
        if path == "*":
            levels = [(0, 2)]
            lines.append("* " + text)
            continue
        depth = len(path) - 1
        indent = levels[depth - 1][1] if depth else 0
        number = 0 if path[-1] == "*" else 1 + (levels[depth][0] if depth < len(levels) else 0)
        marker = " " * indent + (f"{number}. " if number else "* ")
        levels[depth:] = [(number, len(marker))]
        lines.append(marker + text)
    return "\n".join(lines)


def _code(code: Code) -> str:
    fence = max(_BACKTICKS.findall(code.text), key=len, default="``") + "`"
    return f"{fence}\n{code.text}\n{fence}"


def _table(table: Table) -> str:
    return "\n".join(map(_row, (table.header, ["---"] * len(table.header), *table.rows)))


def _row(cells: Sequence[str]) -> str:
    # There are no escapes, so a bar in a cell becomes a broken bar.
    return "| " + " | ".join([cell.replace("|", "¦") for cell in cells]) + " |"


_WRITERS: dict[type, Callable[[Any], str]] = {Heading: _heading, Items: _items, Code: _code, Table: _table}
