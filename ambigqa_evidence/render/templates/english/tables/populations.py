"""Tables of places: their populations over time, and the largest of them."""

import re
from collections.abc import Sequence

from ambigqa_evidence.render.templates.call import Call
from ambigqa_evidence.render.templates.english.tables.writing import numbers_after, source_note, whole_table
from ambigqa_evidence.render.templates.markup import Family, is_no, wrap
from ambigqa_evidence.render.templates.numerals import group_digits, read_number, write_change

_CENSUS_YEAR = re.compile("[0-9]{4}")
_LINK_LABEL = re.compile(r"[^|]*\|")


def _historical(call: Call) -> str | None:
    """Pairs of a year and a count, or the older `y1` and `p1`."""
    values = call.positional
    counts = [(call.get(f"y{n}"), call.get(f"p{n}")) for n in numbers_after(call, "y")]
    counts = counts or _by_year(call) or list(zip(values[::2], values[1::2], strict=False))
    is_yearly = call.get("percentages") == "pagr"
    headers = [call.get("year_name", default="Year"), call.get("pop_name", default="Pop."), "±%" + " p.a." * is_yearly]
    rows = [row[: 2 if is_no(call.get("percentages")) else 3] for row in _with_changes(counts, is_yearly=is_yearly)]
    notes = call.get("footnote"), source_note(call.get("source"))
    return whole_table(call.get("title", default="Historical population"), headers, rows, *notes)


def _us_census(call: Call) -> str | None:
    counts = [*_by_year(call), (wrap("", call.get("estyear"), " (est.)"), call.get("estimate"))]
    title = call.get("title", default="Historical population")
    return whole_table(title, ("Census", "Pop.", "%±"), _with_changes(counts), call.get("footnote"))


def _by_year(call: Call) -> list[tuple[str, str]]:
    return sorted((year, count) for year, count in call.args.items() if _CENSUS_YEAR.fullmatch(year))


def _with_changes(counts: Sequence[tuple[str, str]], *, is_yearly: bool = False) -> list[list[str]]:
    """A row for each count, with its change since the one before: in all, or on average in a year."""
    rows = []
    last_year = last_count = None
    for when, text in (pair for pair in counts if pair[1]):
        year, count, change = read_number(when), read_number(text), ""
        if count and last_count and count > 0 < last_count:
            if not is_yearly:
                change = write_change(count / last_count, 1)
            elif year and last_year and year - last_year >= 1:
                change = write_change((count / last_count) ** (1 / (year - last_year)), 2)
        rows.append([when, group_digits(text), change])
        last_year, last_count = year, count
    return rows


def _largest_cities(call: Call) -> str | None:
    title = f"Largest {call.get('kind', default='cities or towns')}{wrap(' in ', call.get('country'))}"
    division = call.get("div_name") or _LINK_LABEL.sub("", call.get("div_link"))
    rows = (
        [n, _linked(call.get(f"city_{n}")), _linked(call.get(f"div_{n}")), group_digits(call.get(f"pop_{n}"))]
        for n in numbers_after(call, "city_")
    )
    return whole_table(title, ("Rank", "Name", division, "Pop."), rows, call.get("stat_ref"))


def _linked(name: str) -> str:
    """The template makes a link of a bare name, which may be `Title{{!}}label`."""
    return f"[[{name}]]" if "|" in name and "[" not in name else name


HANDLERS: Family = {
    "historical populations|historical population": _historical,
    "us census population|uscensuspop": _us_census,
    "largest cities|largest metropolitan areas|largest urban areas|largest population centres": _largest_cities,
}
