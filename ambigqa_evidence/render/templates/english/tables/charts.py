"""Charts and diagrams, as tables or lists of the figures and names that they draw."""

import re

from ambigqa_evidence.render.grid import MAX_COLUMNS
from ambigqa_evidence.render.marks import GAP
from ambigqa_evidence.render.templates.call import Call, Handler
from ambigqa_evidence.render.templates.english.tables.writing import (
    END_TABLE,
    numbers_after,
    open_table,
    table_row,
    whole_table,
)
from ambigqa_evidence.render.templates.markup import Family, argument, filled, fixed, join, with_notes, wrap
from ambigqa_evidence.render.templates.numerals import group_digits, read_integer

_BRACKET_FIELD = re.compile(r"RD([0-9]{1,2})-(team|score)0*([0-9]{1,3})(-\w{1,3})?")
_ITEM = re.compile(r"\n(?=\*)")


def _bar_box(call: Call) -> str:
    start = open_table(call.get("title"), map(call.get, ("left1", "left2", "right1", "right2")))
    return start + call.get("bars") + END_TABLE + wrap("\n\n", call.get("caption"), f"\n\n{GAP}")


def _bar(text_position: int, unit: str = "") -> Handler:
    """A label, a colour and a value, for which another argument may give the text."""

    def handler(call: Call) -> str:
        value = call.get(text_position) or wrap("", call.get(3), unit or call.get(4))
        return table_row([call.get(1), call.get("note"), value, ""]) + "\n"

    return handler


def _two_bars(call: Call) -> str:
    """A label, then a note, a colour and a value for each bar, and a remark on both."""
    rows = ([call.get(1), call.get(n), wrap("", call.get(n + 2), "%"), call.get(8) * (n == 2)] for n in (2, 5))
    return "".join(map(table_row, rows)) + "\n"


def _bar_chart(call: Call) -> str | None:
    series = [""] + [f"col{n}_" for n in range(2, 7) if call.get(f"col{n}_data_type", f"col{n}_data1")]
    rows = (
        [
            call.get(f"label{n}"),
            *(with_notes(group_digits(call.get(f"{each}data{n}")), call.get(f"{each}comment{n}")) for each in series),
        ]
        for n in numbers_after(call, "label", "data")
    )
    headers = [call.get("label_type"), *(call.get(f"{each}data_type") for each in series)]
    return whole_table(call.get("title"), headers, rows, call.get("caption"))


def _pie_chart(call: Call) -> str | None:
    rows = ([call.get(f"label{n}"), wrap("", call.get(f"value{n}"), "%")] for n in numbers_after(call, "label"))
    return whole_table(call.get("caption"), (), rows, call.get("footer"))


def _aligned_table(call: Call) -> str | None:
    """The cells in reading order, so many to a row. Numbered arguments may skip a cell."""
    width = max(read_integer(call.get("cols")) or 2, 1)
    if width > MAX_COLUMNS:
        return None
    starts = sorted({int(n) - (int(n) - 1) % width for n in numbers_after(call, "")})
    rows = [[call.get(n) for n in range(start, start + width)] for start in starts]
    has_header = bool(rows) and bool(call.get("row1header")) and call.get("row1header").lower()[0] not in "n0f"
    return whole_table(call.get("title"), rows.pop(0) if has_header else (), rows)


def _bracket(call: Call) -> str | None:
    """A knockout tournament, with a row for each match. No answer if its fields are not named by round and team."""
    matches: dict[tuple[int, int], list[str]] = {}
    for key, value in call.args.items():
        if value and (field := _BRACKET_FIELD.fullmatch(key)):
            number, side = divmod(int(field[3]) + 1, 2)
            cells, column = matches.setdefault((int(field[1]), number), [""] * 4), 2 * side + (field[2] == "score")
            cells[column] = join(", ", cells[column], value)
    rows = [[call.get(f"RD{n}", default=f"Round {n}"), *cells] for (n, _), cells in sorted(matches.items())]
    return whole_table("", ("Round", "Team", "Score", "Opponent", "Opponent's score"), rows)


def _clade(call: Call) -> str:
    """A tree as a nested list. A branch without a label gives its leaves to the level above."""
    items = []
    for n in numbers_after(call, ""):
        label, branch = join(" ", call.get(f"label{n}"), call.get(f"sublabel{n}")), call.get(n)
        leaf, *below = _ITEM.split(branch.rstrip(f"\n{GAP}"))
        if not below:
            items.append("* " + join(": ", label, leaf.replace("\n", " ")))
        else:
            items += [f"* {label}", *(f"*{item}" for item in below)] if label else below
    return wrap("\n", "\n".join(items), f"\n{GAP}")


def _cladogram(call: Call) -> str:
    parts = call.get("title"), call.get("cladogram", "clades", 1), call.get("caption")
    return wrap("\n\n", join("\n\n", *parts), f"\n\n{GAP}")


def _ancestors(call: Call) -> str:
    return wrap("\n* ", "\n* ".join(filled(call)), f"\n{GAP}")


def _family_tree(call: Call) -> str:
    """One row of a tree. Its unnamed arguments draw the lines, and name the boxes that the others fill."""
    boxes = (call.get(name) for name in filled(call) if not name.isdecimal())
    return wrap("\n* ", join("\n* ", *(box.replace("\n", " ") for box in boxes)), f"\n{GAP}")


def _own_paragraph(*keys: str | int, before: str = "") -> Handler:
    return lambda call: wrap(f"\n\n{before}", call.get(*keys), f"\n\n{GAP}")


def _stacked(call: Call) -> str:
    """Boxes and pictures that float one above the other."""
    return wrap("\n", "\n".join(filled(call)), f"\n{GAP}")


PATTERNS = {r"[0-9]+(?:team|round)bracket\b.*|round[0-9n]+": _bracket}
HANDLERS: Family = {
    "bar box|barbox": _bar_box,
    "bar percent": _bar(4, "%"),
    "bar pixel": _bar(5),
    "bar percent 2": _two_bars,
    "bar stacked": lambda call: table_row([call.get(1), call.get("note1"), call.get(2), call.get("note2")]) + "\n",
    "bar gap": fixed(""),
    "bar chart": _bar_chart,
    "pie chart|piechart": _pie_chart,
    "aligned table": _aligned_table,
    "clade|cladex": _clade,
    "cladogram": _cladogram,
    "ahnentafel|ahnentafel-compact4|ahnentafel-compact5|ahnentafel-compact6": _ancestors,
    "tree chart|chart|familytree|family tree": _family_tree,
    "stack": _stacked,
    # What stands around a table: its frame, its title, its date and the key to its colours.
    "image frame": lambda call: wrap("\n", call.get("content", 1), f"\n{GAP}"),
    "hidden begin|collapse top": _own_paragraph("title", "header", 1),
    "updated": _own_paragraph(1, before="As of "),
    "legend|legend-line": lambda call: wrap("<div>", call.get(2), "</div>"),
    "legend0|legend2|legend inline": argument(2),
}
