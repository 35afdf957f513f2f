"""Writes the kept units as Markdown and HTML.

The HTML is written afresh from the same units, so it holds the same words, and is well formed whatever the input's.
"""

import re
from collections.abc import Sequence
from itertools import groupby

from ambigqa_evidence.condense.units import Unit
from ambigqa_evidence.render import Block, Code, Heading, Items, Table, html
from ambigqa_evidence.text.markdown import Kind, cells_of

FULL_WIDTH_STOP = re.compile("[。！？][”’」』）]?$")  # Chinese and Japanese put no space after one


def write_markdown(units: Sequence[Unit]) -> str:
    return "\n\n".join(map(_markdown, _blocks(units)))


def write_html(units: Sequence[Unit]) -> str:
    return "\n\n".join(map(_html, _blocks(units)))


def _blocks(units: Sequence[Unit]) -> list[list[Unit]]:
    return [list(block) for _, block in groupby(units, key=lambda unit: unit.block)]


def _markdown(block: Sequence[Unit]) -> str:
    if block[0].kind is not Kind.PARAGRAPH:
        return "\n".join(unit.markdown for unit in block)
    return "".join(unit.markdown + ("" if FULL_WIDTH_STOP.search(unit.markdown) else " ") for unit in block).rstrip(" ")


def _html(block: Sequence[Unit]) -> str:
    return _list_html(block) if block[0].kind is Kind.ITEM else html.write_html([_parsed(block)])


def _parsed(block: Sequence[Unit]) -> Block:
    first = block[0]
    if first.kind is Kind.HEADING:
        return Heading(first.level, first.text)
    if first.kind is Kind.CODE:
        return Code(first.text)
    if first.kind is Kind.TABLE_HEADER:
        header, *rows = (cells_of(unit.text) for unit in block)
        return Table(header, rows)
    return _markdown(block)


def _list_html(items: Sequence[Unit]) -> str:
    """An item whose number does not follow from the one before it states its number, which may be a rank."""
    paths, tags = [], []
    numbers: list[int | None] = []  # of the last item at each open level
    for item in items:
        depth, number = len(item.parents) - len(items[0].parents), item.number
        previous = numbers[depth] if depth < len(numbers) else None
        numbers[depth:] = [number]
        paths.append("".join("*" if each is None else "#" for each in numbers))
        tags.append("<li>" if number in (None, (previous or 0) + 1) else f'<li value="{number}">')
    written = html.write_html([Items([(path, item.text) for path, item in zip(paths, items, strict=True)])])
    start, *contents = written.split("<li>")
    return start + "".join(tag + content for tag, content in zip(tags, contents, strict=True))
