"""Templates that stand for a table or its rows: squads, elections, matches, charts, medals, reviews and awards."""

from operator import itemgetter

from ambigqa_evidence.render.templates.call import Call, Handler
from ambigqa_evidence.render.templates.english.iso_names import country_name
from ambigqa_evidence.render.templates.english.tables.writing import (
    END_TABLE,
    open_table,
    source_note,
    table_row,
    whole_table,
)
from ambigqa_evidence.render.templates.markup import Family, filled, join, wrap
from ambigqa_evidence.render.templates.numerals import read_integer

_TOTALS = {
    "majority": "Majority", "turnout": "Turnout", "total": "Total votes", "rejected": "Rejected ballots",
    "registered": "Registered electors", "write-in": "Write-in",
}  # fmt: skip
_METALS = ("gold", "silver", "bronze")
_MEDALS = {"g": "Gold", "s": "Silver", "b": "Bronze", "w": "Winner", "ru": "Runner-up", "country": "Representing"}
_MEDAL_HEADINGS = ("sport", "competition", "comp", "team")


def _opener(*headers: str) -> Handler:
    return lambda call: open_table(call.get("title"), headers)


def _row(*fields: str) -> Handler:
    return lambda call: table_row(map(call.get, fields)) + "\n"


def _election_box(call: Call) -> str:
    """Any template of this large family, since the dump's own rows would not fit the columns of ours."""
    kind = call.name.lower().removeprefix("election box ").partition(" ")[0]
    if kind in ("begin", "inline"):
        return open_table(call.get("title"), ("Party", "Candidate", "Votes", "%", "±%"))
    if kind in ("hold", "gain", "new"):
        outcome = {"hold": "hold", "new": "win (new seat)"}.get(kind, "gain" + wrap(" from ", call.get("loser")))
        return table_row([join(" ", call.get("winner"), outcome), "", "", "", wrap("Swing ", call.get("swing"))]) + "\n"
    figures = call.get("votes", "reg. electors"), call.get("percentage"), call.get("change")
    return table_row([call.get("party"), call.get("candidate", default=_TOTALS.get(kind, "")), *figures]) + "\n"


def _medals_table(call: Call) -> str | None:
    """Fields such as `gold_FRA`. Teams with equal medals share a rank."""
    fields = (key.partition("_") for key, value in call.args.items() if value)
    teams = {team for metal, _, team in fields if metal in _METALS and team}
    medals = {team: [read_integer(call.get(f"{metal}_{team}")) or 0 for metal in _METALS] for team in sorted(teams)}
    rows, ranks = [], dict[str, str]()
    for place, (team, won) in enumerate(sorted(medals.items(), key=itemgetter(1), reverse=True), 1):
        name = call.get(f"name_{team}") or country_name(team) or team
        rows.append([ranks.setdefault(str(won), str(place)), name, *map(str, [*won, sum(won)])])
    totals = [sum(column) for column in zip(*medals.values(), strict=True)]
    rows += [["", "Totals", *map(str, [*totals, sum(totals)])]] if rows else []
    headers = "Rank", call.get("team", default="Nation"), "Gold", "Silver", "Bronze", "Total"
    return whole_table(call.get("caption"), headers, rows, source_note(call.get("source")))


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


PATTERNS = {"election box (?!end$).+": _election_box}
HANDLERS: Family = {
    "fs start|football squad start": _opener("No.", "Pos.", "Nation", "Player", "Note"),
    "fs player|football squad player": _row("no", "pos", "nat", "name", "other"),
    "football box|footballbox|football box collapsible|footballbox collapsible": _match,
    "single chart|singlechart|album chart|albumchart": _row("1", "2"),
    **{f"medal{kind.lower()}": _medal(kind) for kind in ("Gold", "Silver", "Bronze")},
    "medalcountry": _medal("Representing"),
    "medalsport|medalcompetition|medalteam": _medal(""),
    "medal": _any_medal,
    "medaltabletop|medaltop": lambda call: f"\n\n{call.get('medals')}\n",
    "medals table": _medals_table,
    "album ratings|music ratings|album reviews": _ratings,
    "awards table": _opener("Year", "Nominee / work", "Award", "Result"),
}
