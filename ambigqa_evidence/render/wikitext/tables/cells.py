"""Splits a table's wikitext into rows and cells."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from ambigqa_evidence.render.grid import PLAIN, Layout, Row
from ambigqa_evidence.render.marks import DROPPED, GAP, INERT
from ambigqa_evidence.render.templates import SUMMARY
from ambigqa_evidence.render.wikitext.tables.edges import INDENT
from ambigqa_evidence.render.wikitext.tags import HIDING_STYLE

MAX_SPAN = 1000

_NO_TEXT = f" \n{GAP}{INERT}"
_LINE = re.compile(rf"\n{INDENT}(\|[-+]?|!)")
_SPAN = re.compile(r"""\b(row|col)span *= *["']? *0*([0-9]{1,9})""", re.I)
# Templates such as {{yes}} supply the bar after a cell's attributes themselves, so there may be none.
_BARE_ATTRIBUTES = re.compile(
    rf"""(?:[ {GAP}{INERT}]*(?:(?:row|col)span *= *[0-9]+"""
    rf"""|(?:(?:row|col)span|style|class|v?align|bgcolor|width|height|scope|data-sort-\w+) *= *"""
    rf"""(?:"[^"\n]*"|'[^'\n]*'|[^\s{GAP}{INERT}]*)))+""",
    re.I,
)


@dataclass(slots=True)
class Cells:
    attributes: str
    caption: str = ""
    outside: list[str] = field(default_factory=list)  # what stands in no cell
    rows: list[Row] = field(default_factory=list)


def split_cells(body: str) -> Cells:
    """The cells of a table that holds no other. `body` is what stands between `{|` and `|}`."""
    parts = _LINE.split(body)
    table = Cells(parts[0].partition("\n")[0], outside=[parts[0].partition("\n")[2]])
    row, row_attributes = None, ""
    for sign, content in zip(parts[1::2], parts[2::2], strict=True):
        if sign == "|-":
            row = None
            row_attributes, _, content = content.partition("\n")
        if sign == "|-" and "||" not in content:  # with it, a template has begun the row
            table.outside.append(content)
        elif sign == "|+":
            table.caption = _split_attributes(content)[1]
        elif not (row_attributes and _read_layout(row_attributes).hidden):
            if row is None:
                table.rows.append(row := Row([], [], []))
            for cell in (content.replace("!!", "||") if sign == "!" else content).split("||"):
                layout, text = _split_attributes(cell) if "|" in cell or "=" in cell else (PLAIN, cell)
                if DROPPED in text and text.rstrip(_NO_TEXT).endswith(DROPPED):
                    layout = layout._replace(unanswered=True)
                row.texts.append(text)
                row.layouts.append(layout)
                row.headings.append(sign == "!")
    return table


def _split_attributes(cell: str) -> tuple[Layout, str]:
    attributes, bar, text = cell.partition("|")
    if not bar or "\n" in attributes:
        attributes, text = "", cell
    if "=" in text and (bare := _BARE_ATTRIBUTES.match(text)):
        attributes, text = attributes + bare[0], text[bare.end() :].lstrip(f" {GAP}").removeprefix("|")
    layout = _read_layout(attributes)
    return layout, "" if layout.hidden else text


@lru_cache(maxsize=4096)
def _read_layout(attributes: str) -> Layout:
    spans = {kind.lower(): min(int(count), MAX_SPAN) or 1 for kind, count in _SPAN.findall(attributes)}
    layout = Layout(
        spans.get("row", 1), spans.get("col", 1), bool(HIDING_STYLE.search(attributes)), SUMMARY in attributes
    )
    return PLAIN if layout == PLAIN else layout
