"""Writes wikitext tables for the templates that build them. A bar after each sign ends the cell's attributes."""

from collections.abc import Iterable

from ambigqa_evidence.render.marks import GAP, PIPE

END_TABLE = "\n|}"
SUMMARY = "class=episode-summary"  # the attribute of a cell that goes in a column of its own, after all others

# Templates that only open or close a table. They are written out even if tables are dropped, to show where each ends.
_OPENERS = ("(!", "S-start", "Start box")
_CLOSERS = ("!)", "End", "S-end", "End box", "End table", "Table end", "Fs end", "Election box end")
EDGE_TEMPLATES = dict.fromkeys(_OPENERS, f"{GAP}\n{{{PIPE}") | dict.fromkeys(_CLOSERS, f"{GAP}\n{PIPE}}}")


def open_table(caption: str, headers: Iterable[str]) -> str:
    return f"\n{{| class=wikitable\n|+ |{caption}{table_row(headers, '!')}\n"


def table_row(cells: Iterable[str], sign: str = "|") -> str:
    return "\n|-" + "".join([table_cell(cell, sign) for cell in cells])


def table_cell(text: str, sign: str = "|") -> str:
    # A list needs a line of its own.
    return f"\n{sign} |\n{text}" if text.startswith("*") else f"\n{sign} |{text}"
