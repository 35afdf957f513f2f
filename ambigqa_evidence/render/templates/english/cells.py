"""Templates that fill a table's cell: with a stock word, which their argument replaces, or with a bar or stars."""

from ambigqa_evidence.render.templates.call import Call, Handler
from ambigqa_evidence.render.templates.markup import Family, argument, filled, is_yes, join, wrap
from ambigqa_evidence.render.templates.numerals import (
    group_digits,
    read_integer,
    read_number,
    write_change,
    write_rounded,
)

_STOCK_WORDS = {
    "Yes": "Yes", "No": "No", "Maybe": "Maybe", "Partial": "Partial", "Some": "Some", "Included": "Included",
    "Won|Win": "Won", "Nom|Nominated": "Nominated", "Lost": "Lost", "Draw": "Draw", "Pending|Pen": "Pending",
    "Shortlisted|Sho": "Shortlisted", "Longlisted": "Longlisted", "Runner-up": "Runner-up", "Eliminated": "Eliminated",
    "N/a|N/A|NA": "—", "Dunno": "?", "Unknown|Unk": "Unknown", "TBA|Tba|TableTBA": "TBA", "TBD": "TBD",
    "Success": "Success", "Failure": "Failure", "Active": "Active", "Terminated": "Terminated", "Free": "Free",
    "Proprietary": "Proprietary", "Dropped": "Dropped", "Safe": "Safe", "DNF": "DNF", "CEmpty": "",
    "CMain": "Main", "CRecurring": "Recurring", "CGuest": "Guest", "Yes2|No2|Rh|Rh2|Good|Bad": "",
    "Depends": "Depends", "Optional": "Optional", "Varies": "Varies", "Okay": "Neutral", "Yes-no": "Yes/No",
    "Nonfree": "Non-free", "Planned": "Planned", "Any": "Any", "Sometimes": "Sometimes", "Usually": "Usually",
    "Rarely": "Rarely", "Cancelled": "Cancelled", "Operational": "Operational", "Unofficial": "Unofficial",
    "Partial success": "Partial success", "Partial failure": "Partial failure", "No attempt": "No attempt",
    "Non-album single": "Non-album single", "Sdash": "—", "Gold medal": "Gold", "Silver medal": "Silver",
    "Bronze medal": "Bronze", "Gold1|Gold01": "1", "Silver2|Silver02": "2", "Bronze3|Bronze03": "3",
    "Ref heading|Refh|Reference column heading": "Ref.",
}  # fmt: skip


def _cell(stock_word: str) -> Handler:
    return lambda call: call.get(1, default=stock_word)


def _share(call: Call) -> str:
    """A bar of so many seats or votes out of a total."""
    part, total = read_number(call.get(1)), read_number(call.get(2))
    percent = write_rounded(100 * part / total, 0) if part is not None and total and is_yes(call.get("per")) else ""
    return join(" / ", call.get(1), call.get(2)) + wrap(" (", percent, "%)")


def _change(call: Call) -> str | None:
    """Three cells: two figures, and the change from the older to the newer."""
    figures = call.get(1), call.get(2)
    old, new = map(read_number, figures[::-1] if call.get("invert") == "on" else figures)
    places = read_integer(call.get("dec"))
    change = write_change(new / old, 2 if places is None else places) if old and new is not None else "NA"
    cells = (
        []
        if call.get("disp") == "out"
        else [call.get("pre") + group_digits(each) + call.get("suf") for each in figures]
    )
    return "\n|".join([*cells, f" {change}"])


HANDLERS: Family = {
    **{names: _cell(word) for names, word in _STOCK_WORDS.items()},
    "Composition bar|Composition bar compact|Infobox political party/seats": _share,
    "Percentage bar|Percent bar": lambda call: call.get(2) or wrap("", call.get(1), "%"),
    "Bartable": lambda call: f"{call.get(1)}{call.get(2)}\n| ",  # the bar has a cell of its own
    "Change": _change,
    "Rating": lambda call: join("/", call.get(1), call.get(2, default="5")) if call.get(1) else "",
    "Diagonal split header|Diagonal split header 2": lambda call: " / ".join(filled(call)[:2]),
    "Version": argument(2),  # the first says whether it is old or current
}
