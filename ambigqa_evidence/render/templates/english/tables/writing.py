"""Writes wikitext tables for the templates that build them. A bar after each sign ends the cell's attributes."""

from collections.abc import Iterable

from ambigqa_evidence.render.marks import GAP, PIPE, without_controls
from ambigqa_evidence.render.templates.call import Call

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


def whole_table(caption: str, headers: Iterable[str], rows: Iterable[Iterable[str]], *notes: str) -> str | None:
    """A table, and under it a paragraph for each note, such as its source.

    No answer without rows: the call has fields that its handler does not know, so the dump is asked, or it is counted.
    """
    if not (body := "".join(map(table_row, rows))):
        return None
    below = "".join(f"\n\n{note}" for note in notes if note)
    return open_table(caption, headers) + body + END_TABLE + below + f"\n\n{GAP}" * bool(below)


def numbers_after(call: Call, *prefixes: str) -> list[str]:
    """The numbers of the filled arguments such as `label1` and `label2`, in order."""
    endings = {
        key.removeprefix(prefix)
        for key, value in call.args.items()
        if value
        for prefix in prefixes
        if key.startswith(prefix)
    }
    return sorted((ending for ending in endings if ending.isdecimal() and len(ending) < 5), key=int)


def source_note(text: str, label: str = "Source") -> str:
    """Nothing if the source is only a footnote."""
    return f"{label}: {text}" if without_controls(text).strip() else ""
