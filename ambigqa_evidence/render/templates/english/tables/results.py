"""Templates that stand for a table or its rows: squads, elections, matches, charts, medals, reviews and awards."""

from ambigqa_evidence.render.templates.call import Call, Handler
from ambigqa_evidence.render.templates.english.tables.writing import END_TABLE, open_table, table_row
from ambigqa_evidence.render.templates.markup import Family, filled, join

_CANDIDATES = (
    "candidate",
    "candidate with party link",
    "candidate with party link no change",
    "candidate no change",
    "winning candidate",
    "winning candidate with party link",
    "winning candidate with party link no change",
)
_TOTALS = {"majority": "Majority", "turnout": "Turnout", "total": "Total votes", "total no change": "Total votes"}
_MEDALS = {"g": "Gold", "s": "Silver", "b": "Bronze", "w": "Winner", "ru": "Runner-up", "country": "Representing"}
_MEDAL_HEADINGS = ("sport", "competition", "comp", "team")


def _opener(*headers: str) -> Handler:
    return lambda call: open_table(call.get("title"), headers)


def _row(*fields: str) -> Handler:
    return lambda call: table_row(map(call.get, fields)) + "\n"


def _total(label: str) -> Handler:
    return lambda call: table_row(["", label, *map(call.get, ("votes", "percentage", "change"))]) + "\n"


def _match(call: Call) -> str:
    headers = ("Date", "Home", "Score", "Away", "Home goals", "Away goals", "Venue", "Attendance")
    fields = ("date", "team1", "score", "team2", "goals1", "goals2", "stadium", "attendance")
    return open_table(call.get("round"), headers) + table_row(map(call.get, fields)) + END_TABLE


def _medal(kind: str) -> Handler:
    """An item of the list of medals in an athlete's infobox."""
    return lambda call: f"\n* {join(': ', kind, ', '.join(filled(call)))}\n"


def _any_medal(call: Call) -> str:
    kind, *details = filled(call) or [""]
    label = _MEDALS.get(kind.lower(), kind if details and kind.lower() not in _MEDAL_HEADINGS else "")
    return f"\n* {join(': ', label, ', '.join(details) or kind)}\n"


def _ratings(call: Call) -> str:
    reviews = (key for key in call.args if key.startswith("rev") and key[3:].isdigit())
    rows = (table_row([call.get(key), call.get(f"{key}Score", f"{key}score")]) for key in reviews)
    return (
        open_table(call.get("title", default="Professional ratings"), ("Source", "Rating")) + "".join(rows) + END_TABLE
    )


HANDLERS: Family = {
    "fs start|football squad start": _opener("No.", "Pos.", "Nation", "Player", "Note"),
    "fs player|football squad player": _row("no", "pos", "nat", "name", "other"),
    "election box begin|election box begin no change": _opener("Party", "Candidate", "Votes", "%", "±%"),
    **{f"election box {name}": _row("party", "candidate", "votes", "percentage", "change") for name in _CANDIDATES},
    **{f"election box {name}": _total(label) for name, label in _TOTALS.items()},
    "football box|footballbox|football box collapsible|footballbox collapsible": _match,
    "single chart|singlechart|album chart|albumchart": _row("1", "2"),
    **{f"medal{kind.lower()}": _medal(kind) for kind in ("Gold", "Silver", "Bronze")},
    "medalcountry": _medal("Representing"),
    "medalsport|medalcompetition|medalteam": _medal(""),
    "medal": _any_medal,
    "album ratings|music ratings|album reviews": _ratings,
    "awards table": _opener("Year", "Nominee / work", "Award", "Result"),
}
