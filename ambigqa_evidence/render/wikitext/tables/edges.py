"""Finds where tables start and end, also when a template opens or closes them, or nothing does."""

import re
from collections.abc import Iterator

from ambigqa_evidence.render.marks import CALL, GAP, INERT

_HTML_TAG = re.compile(r"<(/?)(?=[tc])(table|tr|td|th|caption|tbody|thead|tfoot)(?=[\s/>])([^<>]*)>", re.I | re.A)
_HTML_OPENING = {"table": "\n{{|{}\n", "tr": "\n|-{}\n", "td": "\n| {} |", "th": "\n! {} |", "caption": "\n|+{} |"}

INDENT = rf"[ \t{GAP}]*"
OPENER = rf"[ \t:{GAP}]*\{{\|"
_EDGE = re.compile(rf"\n(?:({OPENER})|({INDENT}\|\}})|==[^=])")
# Rows without an opener are those of a table that some template opened. But an indented `|` could be code, and a
# lone `!` could be prose.
_FIRST_ROW = re.compile(rf"\n(?=[ \t:{GAP}{{|!])(?:{OPENER}|{INDENT}\|[-}}]|{GAP}*(?:\||!(?=.*\n{INDENT}[|!])))")
# Rows have run out at a closer, at a heading, or at prose after an empty line.
_AFTER_ROWS = re.compile(rf"\n(?:({INDENT}\|\}})|=|{INDENT}\n(?={INDENT}[^\s{{|!{GAP}]))")
_OPENED = re.compile(rf"\n{OPENER}")
_CALL_LINE = re.compile(rf"\n(?:[ :{INERT}]|<[^<>\n]{{1,200}}>)*[{CALL}{GAP}]")
_WORD = re.compile(r"[^\W_]")
_TO_LAST_ROW = re.compile(rf"(?s:.*)\n(?:{OPENER}|{INDENT}[|!]).*")


def holds_table(text: str) -> bool:
    return "{|" in text or "\n|" in text or "<table" in text


def rewrite_html_tables(text: str) -> str:
    """`text` with <table>, <tr> and their kin written as wikitext. Editors mix the two."""
    return _HTML_TAG.sub(_as_wikitext, text)


def _as_wikitext(tag: re.Match[str]) -> str:
    closes, name, attributes = tag.groups()
    if closes:
        return f"\n|}}{INERT}" if name.lower() == "table" else ""
    return _HTML_OPENING.get(name.lower(), "").format(attributes.replace("\n", " "))


def cut_tables(text: str) -> str:
    text = rewrite_html_tables(text)
    kept = []
    position = 0
    for start, end in find_tables(text):
        kept.append(text[position:start])
        position = end
    kept.append(text[position:])
    return f"\n\n{GAP}".join(kept)


def find_tables(text: str) -> Iterator[tuple[int, int]]:
    """The span of each outermost table, from the line break before it."""
    position = 0
    is_open = False  # whether the last table lacked its closer, so that more of its rows may follow
    for start, end in [*_paired_tables(text), (len(text), len(text))]:
        for first, last, is_closed in _unpaired_tables(text, position, start):
            if is_open or not _is_stray(text, position, first, last):
                yield first, last
                is_open = not is_closed
            position = last
        if start < end:
            yield start, end
        position = end


def _is_stray(text: str, since: int, start: int, end: int) -> bool:
    """Whether lines that start with `|` are text, as on Wikipedia, because no template can have opened a table."""
    rows = text[start:end]
    if _OPENED.match(rows) or not _WORD.search(rows):
        return False
    is_one_cell = rows.count("\n") == 1 and "||" not in rows and not rows.startswith("\n|-")
    return is_one_cell or not _CALL_LINE.search(text, since, start + 2)


def _paired_tables(text: str) -> list[tuple[int, int]]:
    """The tables with both edges. None outlasts its top-level section, which keeps a missing edge's damage local."""
    spans: list[tuple[int, int]] = []
    open_tables = []
    for edge in _EDGE.finditer(text) if "{" in text else ():
        if edge[1]:
            open_tables.append(edge.start())
        elif not edge[2]:
            open_tables.clear()
        elif open_tables:
            start = open_tables.pop()
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, edge.end()))
    return spans


def _unpaired_tables(text: str, position: int, limit: int) -> Iterator[tuple[int, int, bool]]:
    """The runs of rows in a stretch of text, and whether each ends at a closer. If not, it ends with its last row."""
    while first := _FIRST_ROW.search(text, position, limit):
        start = first.start()
        after = _AFTER_ROWS.search(text, start, limit)
        if after and after[1]:
            position = after.end()
        else:
            rows = _TO_LAST_ROW.match(text, start, after.start() if after else limit)
            position = rows.end() if rows else first.end()
        yield start, position, bool(after and after[1])
