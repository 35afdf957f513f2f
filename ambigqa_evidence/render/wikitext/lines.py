"""Classifies lines as paragraphs, headings, list items or code by their start, as MediaWiki does."""

import re
from dataclasses import dataclass, field

from ambigqa_evidence.render.blocks import Code
from ambigqa_evidence.render.marks import BLOCK, BLOCK_MARK, BREAK, GAP, INERT, Placeholders, without_controls
from ambigqa_evidence.wiki.entities import decode_entities

_BLANK = f" \t{GAP}"
_LIST_SIGNS = "*#:;"
_NOT_PROSE = frozenset(("=", "-", BLOCK, *_BLANK, *_LIST_SIGNS))
_AS_BULLETS = str.maketrans(":;", "**")
_MAX_HEADING_LEVEL = 6
_PLAIN_HEADING = re.compile(r"(={1,6})([^=]+)\1")
_DEFINITION = re.compile(r":(?!//|(?<=[0-9]:)[0-9])")  # not that of an address or a time
# A space makes a line code, unless the line holds a block element or starts with a dropped one.
_INDENTED_LINES = re.compile(rf"\n (?![{_BLANK}]*(?:\n|$)| *{GAP})[^\n{BREAK}]*$(?:\n [^\n{BREAK}]*$)*", re.M)


@dataclass(slots=True)
class Outline:
    """A text's paragraphs, headings and items in order, each as a shape and a line of text.

    The shape is "" for a paragraph, a heading's `=` signs, an item's `*` and `#` signs, or a finished block's mark.
    """

    shapes: list[str] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)


def read_lines(text: str, placeholders: Placeholders) -> Outline:
    """The outline of a text that starts with a line break."""
    if placeholders.blocks:
        text = BLOCK_MARK.sub(rf"\n\1\n{INERT}", text)
    text = _INDENTED_LINES.sub(lambda lines: _preformatted(lines[0], placeholders), text)
    shapes: list[str] = []
    texts: list[str] = []
    paragraph: list[str] = []
    lines = text.split("\n")
    lines.append("")
    for line in lines:
        if not line or line == GAP:
            shape = content = ""
        elif line[0] not in _NOT_PROSE:
            paragraph.append(line)
            continue
        elif line[0] == "*" and line[1:2] not in _LIST_SIGNS:  # the commonest of the other lines
            shape, content = "*", line[1:]
        else:
            found, content = _read_line(line)
            if found is None:
                paragraph.append(content)
                continue
            shape = found
        if paragraph:
            joined = " ".join(paragraph)
            for piece in joined.split(BREAK) if BREAK in joined else (joined,):
                shapes.append("")
                texts.append(piece)
            paragraph.clear()
        if shape or (shapes and shapes[-1]):  # an empty line ends a list
            shapes.append(shape)
            texts.append(content)
    return Outline(shapes, texts)


def _read_line(line: str) -> tuple[str | None, str]:
    """A line's shape and text. The shape is None if it is part of a paragraph."""
    bare = line.lstrip(_BLANK)
    if not bare:
        return "", ""
    if bare[0] == "=":
        return _read_heading(bare.rstrip(_BLANK + BREAK + INERT))
    if bare[0] in _LIST_SIGNS:
        content = bare.lstrip(_LIST_SIGNS)
        signs = bare[: len(bare) - len(content)]
        if signs == ";" and ":" in content:
            content = _split_definition(content)
        signs = signs.lstrip(":;")
        if not signs:  # a term, a definition or an indented line stands as a paragraph of its own
            return None, BREAK + content + BREAK
        return signs if len(signs) == 1 else signs.translate(_AS_BULLETS), content
    if bare[0] == BLOCK:
        return bare, ""
    return None, BREAK + bare.lstrip("-") if bare.startswith("----") else line


def _split_definition(line: str) -> str:
    """`; term : definition` is two lines on Wikipedia. A colon in a link or in emphasis is between two marks."""
    term, *rest = _DEFINITION.split(line, maxsplit=1)
    return line if term.replace(GAP + INERT, "").count(INERT) % 2 else BREAK.join((term, *rest))


def _read_heading(line: str) -> tuple[str | None, str]:
    """The shorter side sets the level, and the other's surplus signs are text."""
    if plain := _PLAIN_HEADING.fullmatch(line):
        return plain[1], plain[2]
    length = len(line)
    level = min(length - len(line.lstrip("=")), length - len(line.rstrip("=")), (length - 1) // 2, _MAX_HEADING_LEVEL)
    return (line[:level], line[level:-level]) if level else (None, line)


def _preformatted(lines: str, placeholders: Placeholders) -> str:
    code = without_controls(placeholders.restore(decode_entities(lines.replace("\n ", "\n")))).rstrip().lstrip("\n")
    return "\n" + (placeholders.block(Code(code)) if code else "")
