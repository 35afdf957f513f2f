"""Templates that stand for a table or its rows: squads, elections, matches, charts, medals, reviews and awards."""

import re
from operator import itemgetter

from ambigqa_evidence.render.templates.call import Call, Handler
from ambigqa_evidence.render.templates.english.iso_names import country_name
from ambigqa_evidence.render.templates.english.tables.writing import (
    END_TABLE,
    numbers_after,
    open_table,
    source_note,
    table_row,
    whole_table,
)
from ambigqa_evidence.render.templates.markup import Family, filled, join, without_qualifier, wrap
from ambigqa_evidence.render.templates.numerals import read_integer

_ELECTION_VARIANT = re.compile(r"election box (?:inline |open primary )?| (?:with|without|no) .*")
_TOTALS = {"total": "Total votes", "rejected": "Rejected ballots"}
_MATCH_FIELDS = {
    "Date": "date", "Time": "time", "Home": "team1", "Score": "score", "Away": "team2", "Home goals": "goals1",
    "Away goals": "goals2", "Penalties": "penaltyscore", "Home penalties": "penalties1", "Away penalties": "penalties2",
    "Venue": "stadium", "Location": "location", "Attendance": "attendance", "Referee": "referee", "Note": "note",
}  # fmt: skip
_AGGREGATES = {"ADM": "AnyDecentMusic?", "MC": "Metacritic"}
_METALS = ("gold", "silver", "bronze")
_MEDALS = {"g": "Gold", "s": "Silver", "b": "Bronze", "w": "Winner", "ru": "Runner-up", "country": "Representing"}
_MEDAL_HEADINGS = ("sport", "competition", "comp", "team")


def _opener(*headers: str) -> Handler:
    return lambda call: open_table(call.get("title"), headers)


def _row(*fields: str) -> Handler:
    return lambda call: table_row(map(call.get, fields)) + "\n"


def _election_box(call: Call) -> str:
    """Any template of this large family, since the dump's own rows would not fit the columns of ours."""
    kind = _ELECTION_VARIANT.sub("", call.name.lower())
    words = kind.split()
    if "begin" in words:
        return open_table(call.get("title"), ("Party", "Candidate", "Votes", "%", "±%"))
    if "end" in words:
        return END_TABLE
    winner, loser, party = (without_qualifier(call.get(key)) for key in ("winner", "loser", "party"))
    if winner and not call.get("votes"):
        outcome = "gain" + wrap(" from ", loser) if "gain" in words else "hold" if "hold" in words else "win"
        return table_row([f"{winner} {outcome}", "", "", "", wrap("Swing ", call.get("swing"))]) + "\n"
    label = "" if party else _TOTALS.get(kind) or kind.capitalize()
    figures = call.get("votes", "reg. electors"), call.get("percentage"), call.get("change")
    return table_row([party, call.get("candidate", default=label), *figures]) + "\n"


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
    return whole_table(call.get("caption"), headers, rows, source_note(call.get("source")), call.get("notes"))


def _match(call: Call) -> str | None:
    cells = {header: call.get(field) for header, field in _MATCH_FIELDS.items()}
    if call.get("aet"):
        cells["Score"] += " (a.e.t.)"
    return whole_table(call.get("round"), cells, [cells.values()])


def _medal(kind: str) -> Handler:
    """An item of the list of medals in an athlete's infobox."""
    return lambda call: f"\n* {join(': ', kind, ', '.join(filled(call)))}\n"


def _any_medal(call: Call) -> str:
    kind, *details = filled(call) or [""]
    label = _MEDALS.get(kind.lower(), kind if details and kind.lower() not in _MEDAL_HEADINGS else "")
    return f"\n* {join(': ', label, ', '.join(details) or kind)}\n"


def _ratings(call: Call) -> str | None:
    rows = [[name, score] for key, name in _AGGREGATES.items() if (score := call.get(key))]
    for key in (kind + n for kind in ("aggregate", "rev") for n in numbers_after(call, kind)):
        rows.append([call.get(key), call.get(f"{key}Score", f"{key}score")])
    return whole_table(call.get("title", default="Professional ratings"), ("Source", "Rating"), rows)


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
