"""Reads blocks back from an evidence file's Markdown, so that the splitter can cut it. Lists lose their nesting."""

from collections.abc import Iterator
from itertools import accumulate, groupby

from ambigqa_evidence.render.blocks import Block, Code, Heading, Items, Table
from ambigqa_evidence.text.markdown import Kind, cells_of, pieces_of


def read_markdown(markdown: str) -> Iterator[Block]:
    pieces = list(pieces_of(markdown))
    numbers = accumulate(piece.starts_block for piece in pieces)
    for _, block in groupby(pieces, key=lambda _: next(numbers)):
        first, *others = block
        if first.kind is Kind.HEADING:
            yield Heading(first.level, " ".join(first.text.split()))
        elif first.kind is Kind.ITEM:
            yield Items([("*", item.text) for item in (first, *others)])
        elif first.kind is Kind.TABLE_HEADER:
            yield Table(cells_of(first.text), [cells_of(row.text) for row in others])
        else:
            yield Code(first.text) if first.kind is Kind.CODE else first.text
