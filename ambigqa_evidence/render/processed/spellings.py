"""The lines of copies that mark their headings and lists."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ambigqa_evidence.render.blocks import Code, Table
from ambigqa_evidence.render.marks import Placeholders, without_controls
from ambigqa_evidence.text.markdown import Kind, Piece, body_start, cells_of, pieces_of
from ambigqa_evidence.wiki.finished import HEADING

Line = tuple[str, str]  # a shape of `Outline`, and a text

DEEPEST_HEADING = 6
_SECTION, _BULLET = "Section::::", "BULLET::::"
_ITEM = re.compile(r"BULLET::::(?:(?P<number>[0-9]+\.)|-)? *")
_DASH = re.compile(r"^( *)- ", re.MULTILINE)
_RULE = re.compile(r"^-{3,} *$", re.MULTILINE)
_FORMULA_OR_BRACE = re.compile(r"(\{\\(?:display|text)style\b ?|\\[{}]|[{}])")


class Reading(NamedTuple):
    placeholders: Placeholders
    tables: bool


def heading(level: int, text: str) -> Line:
    return "=" * min(level, DEEPEST_HEADING), text


def paragraphs(text: str, reading: Reading) -> Iterator[Line]:
    for line in text.split("\n"):
        bare = line.lstrip(HEADING)
        yield heading(len(line) - len(bare), bare)


def kilt(text: str, reading: Reading) -> Iterator[Line]:
    """A heading's line has the whole path to it, as in `Section::::History.:Origins.`."""
    last: list[str] = []
    for line in filter(None, map(str.strip, text.split("\n"))):
        if line.startswith(_SECTION):
            path = re.split(r"\.:|(?<=[!?]):", line.removeprefix(_SECTION).removesuffix("."))
            new = (at for at in range(len(path)) if path[: at + 1] != last[: at + 1] or at == len(path) - 1)
            yield from (heading(at + 2, path[at]) for at in new)
            last = path
        elif item := _ITEM.match(line):
            yield "#" if item["number"] else "*", line[item.end() :].replace(_BULLET, "")
        else:
            yield "", line.replace(_BULLET, "").replace(_SECTION, "")


def own_markdown(text: str, reading: Reading) -> Iterator[Line]:
    return _lines_of(list(pieces_of(text[body_start(text) :])), reading, has_lone_numbers=True)


def finewiki(text: str, reading: Reading) -> Iterator[Line]:
    """Much like our own Markdown, and as free of escapes."""
    text = _DASH.sub(r"\1* ", _RULE.sub("", text.replace("\\|", "¦")))
    text = _with_dollars(text) if "style" in text else text
    return _lines_of(list(pieces_of("\n".join(map(str.rstrip, text.split("\n"))))), reading, has_lone_numbers=False)


def _lines_of(pieces: Sequence[Piece], reading: Reading, *, has_lone_numbers: bool) -> Iterator[Line]:
    """A number that does not count a list's items, as in "3. Oktober", is text."""
    numbers: dict[int, int] = {}  # the last at each open indentation
    for at, piece in enumerate(pieces):
        if piece.starts_block:
            numbers = {}
            yield "", ""
        if piece.kind is Kind.ITEM:
            numbers = {level: number for level, number in numbers.items() if level <= piece.level}
            is_lone = piece.starts_block and (at + 1 == len(pieces) or pieces[at + 1].starts_block)
            if piece.number not in (None, numbers.get(piece.level, 0) + 1) or (
                piece.number and is_lone and not has_lone_numbers
            ):
                yield "", piece.markdown
                continue
            numbers[piece.level] = piece.number or 0
            yield "*" * (len(numbers) - 1) + ("#" if piece.number else "*"), piece.text
        elif piece.kind is Kind.CODE:
            yield reading.placeholders.block(Code(without_controls(piece.text))), ""
        elif piece.kind is Kind.TABLE_HEADER and reading.tables:
            yield reading.placeholders.block(_table(pieces, at)), ""
        elif piece.kind in (Kind.HEADING, Kind.PARAGRAPH):
            yield heading(piece.level, piece.text)


def _table(pieces: Sequence[Piece], start: int) -> Table:
    end = next((at for at in range(start + 1, len(pieces)) if pieces[at].kind is not Kind.ROW), len(pieces))
    rows = [cells_of(without_controls(piece.text)) for piece in pieces[start:end]]
    width = max(map(len, rows))
    header, *body = (
        [" ".join(cell.replace("¦", "|").split()) for cell in row] + [""] * (width - len(row)) for row in rows
    )
    return Table(header, body)


def _with_dollars(text: str) -> str:
    """The text with each formula between dollar signs, as wikitext gives it, not within `{\\displaystyle }`."""
    pieces = _FORMULA_OR_BRACE.split(text)
    opened: list[int] = []
    for at in range(1, len(pieces), 2):
        if pieces[at].startswith("{"):
            opened.append(at)
        elif pieces[at] == "}" and opened and pieces[start := opened.pop()] != "{":
            pieces[start] = pieces[at] = "$"
    return "".join(pieces)
