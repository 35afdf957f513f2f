"""Templates that wrap one of MediaWiki's variables or functions: today's date, the page's name, a choice."""

from ambigqa_evidence.render.marks import without_controls
from ambigqa_evidence.render.templates.call import Call, Handler
from ambigqa_evidence.render.templates.days import day_in
from ambigqa_evidence.render.templates.markup import Family, unanswerable, without_qualifier
from ambigqa_evidence.render.templates.mediawiki import format_time


def _now(pattern: str, shift: str = "") -> Handler:
    return lambda call: format_time(pattern, shift, call.today, call.language)


def _show_by_date(call: Call) -> str:
    """One text before a date and another from then on. Without a revision date, the first is the one its editor saw."""
    change = day.first_date() if (day := day_in(call)) else None
    return call.get(5 if change and call.today and call.today >= change else 4)


HANDLERS: Family = {
    "Currentyear|Current year|Year|YEAR": _now("Y"),
    "LASTYEAR|Last year": _now("Y", "-1 year"),
    "NEXTYEAR|Next year": _now("Y", "+1 year"),
    "CURRENTISOYEAR": _now("o"),
    "TODAY|Today": _now("j F Y"),
    "CURRENTDATE|Currentdate|Current date": _now("F j, Y"),
    "Monthyear|CURRENTMONTHYEAR": _now("F Y"),
    "Show by date|Show by": _show_by_date,
    "Wikidata|Wd|Official URL": unanswerable,
    "PAGENAMEBASE": lambda call: without_qualifier(call.title),
    "If empty|Ifempty": lambda call: next(filter(without_controls, call.positional), ""),
}
