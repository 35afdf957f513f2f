"""Calls that gave no text: which of them are a loss to count, and what they leave behind."""

import re
from collections.abc import Container, Iterator, Mapping

from ambigqa_evidence.render.marks import CALL, CALL_MARK, DROPPED, FOOTNOTE, GAP
from ambigqa_evidence.render.templates import looks_like_a_box
from ambigqa_evidence.render.wikitext.gaps import without_asides
from ambigqa_evidence.wiki import WikiLanguage

_BEFORE_WORD = re.compile(CALL_MARK.pattern + r"(?=[^\W_])")  # it showed something, so it parts two words
_CELL_START = re.compile(r"[|!](?![-+}])")
_TEXT = re.compile(r"[^\x00-\x20]")
_HEADING = re.compile(r"\n=+([^=\n]*)")


def lost_calls(text: str, names: Mapping[str, str], language: WikiLanguage, *, tables: bool) -> Iterator[str]:
    """The name of each marked call in `text`, apart from boxes that would have been dropped anyway.

    Such a box stands alone on its line, and either has a box's name or is in a last section of links or references.
    """
    last_heading = _HEADING.match(text, max(text.rfind("\n=="), 0))
    foot = last_heading.end() if last_heading and language.is_link_section(last_heading[1].strip()) else len(text)
    for start, end in _lines_with_calls(text):
        is_alone = not _TEXT.search(text, start, end)
        for name in filter(None, map(names.get, CALL_MARK.findall(text, start, end))):
            is_box = start > foot or (language.is_english and looks_like_a_box(name, tables))
            if not (is_alone and is_box) or name.startswith((":", "#")):  # these include another page's text
                yield name


def without_calls(text: str, unanswered: Container[str], *, tables: bool) -> str:
    """`text` with a gap for each marked call. In a table's row it is also marked as dropped, which keeps its column."""

    parts: list[str] = []
    position = 0
    for start, end in _lines_with_calls(text):
        above, line = text[position:start], text[start:end]
        if tables and line[0] == CALL and _CELL_START.match(text, text.rfind("\n", 0, max(start - 1, 0)) + 1):
            above = f"{above[:-1]}{DROPPED}\n"
        gap = GAP + DROPPED if tables and line.startswith(("|", "!")) else GAP
        parts += (above, CALL_MARK.sub(gap, _BEFORE_WORD.sub(FOOTNOTE, without_asides(line, unanswered))))
        position = end
    return "".join(parts) + text[position:]


def _lines_with_calls(text: str) -> Iterator[tuple[int, int]]:
    """The span of each. `str.find` is many times as quick as a pattern."""
    end = 0
    while (call := text.find(CALL, end)) >= 0:
        end = text.find("\n", call)
        end = len(text) if end < 0 else end
        yield text.rfind("\n", 0, call) + 1, end
