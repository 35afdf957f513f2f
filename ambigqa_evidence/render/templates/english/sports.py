"""Seasons, teams, scores and other shorthand of sport."""

from ambigqa_evidence.render.templates.call import Call, Handler
from ambigqa_evidence.render.templates.english.dates import years
from ambigqa_evidence.render.templates.markup import Family, argument, join, with_notes, wrap
from ambigqa_evidence.render.templates.numerals import read_integer, read_number, write_rounded


def _season(call: Call) -> str:
    return join("–", call.get(1), call.get(2))


def _winter_season(call: Call) -> str:
    """A season that runs into the next year, given by the year of its start."""
    year = read_integer(call.get(1))
    if year is None or call.get("title") or call.get(2) == "start":
        return call.get("title", 1)
    return str(year + 1) if call.get(2) == "end" else join(" ", years(year, year + 1), call.get("app"))


def _college_team(sport: str) -> Handler:
    return lambda call: call.get("title") or join(" ", call.get("year", 1), call.get("team", 2), sport)


def _goals(call: Call) -> str:
    """Pairs of a minute and a note, such as `pen.`."""
    minutes = range(1, len(call.args) + 1, 2)
    return ", ".join(with_notes(call.get(n) + "&#39;", call.get(n + 1)) for n in minutes if call.get(n))


def _winning_percentage(call: Call) -> str:
    won, lost, tied = (abs(read_number(call.get(n)) or 0) for n in (1, 2, 3))
    games = won + lost + tied
    return write_rounded((won + tied / 2) / games, 3).removeprefix("0") if games else "–"


HANDLERS: Family = {
    "NFL Year|NFL year|Nfly|NFLy|AFL Year|Afly|CFL Year|Cfly": _season,
    "By|Baseball year|Baseball Year|Mlby|MLBy|MLB Year|MLB year|Vgy|Fy|Ytv|Ly|Film year|Year in video gaming": (
        argument(2, 1)
    ),
    "F1|F1 Year|MGP|Nbafy|NBA Finals Year|Wnbay|MLS Year|Nascar|NFL playoff year|Scfy|Wsy|World Series year|ALDS year"
    "|NLDS year|ALCS year|NLCS year|Alcsy|Nlcsy|Aldsy|Nldsy|Escyr": argument(1),
    "Nbay|NBA Year|NBA year|Nhly|NHL Year|NHL year|NHL season|Abay": _winter_season,
    "Cfb link|CFB link": _college_team("football"),
    "Cbb link|CBB link": _college_team("basketball"),
    "Alternate links": argument("title", 1),
    "F1 GP|F1GP": lambda call: wrap("", call.get(2), " Grand Prix"),
    "Sport honours": lambda call: join(": ", with_notes(call.get(1), call.get(2)), call.get(3)),
    "Goal": _goals,
    "Winning percentage|Winpct|Win pct": _winning_percentage,
    "Win-loss record|Win–loss record": lambda call: join(
        "–", call.get("w", 1), call.get("l", 2), call.get("t", "d", 3)
    ),
}
