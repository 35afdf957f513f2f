"""Ages and elapsed time. They count up to the revision's date, and are left out if there is none."""

from datetime import date

from ambigqa_evidence.render.templates.call import Call, Handler
from ambigqa_evidence.render.templates.days import Day, day_from_parts, day_in, read_day, today
from ambigqa_evidence.render.templates.english.dates import show_date
from ambigqa_evidence.render.templates.markup import Family, is_yes, join, with_notes, wrap
from ambigqa_evidence.render.templates.numerals import read_integer, spell, spell_ordinal

_UNITS = ("year", "month", "week", "day")


def _whole_years(start: Day, end: Day) -> int:
    is_early = start.month and end.month and (end.month, end.day or 31) < (start.month, start.day)
    return end.year - start.year - bool(is_early)


def _age(start: Day | None, end: Day | None) -> str:
    """A range where a missing day or month leaves it open."""
    if not start or not end or (years := _whole_years(start, end)) < 0:
        return ""
    is_open = not (start.month and end.month) or (start.month == end.month and not (start.day and end.day))
    return f"{years - 1}–{years}" if is_open and years else str(years)


def _period(call: Call) -> tuple[Day | None, Day | None]:
    """Two dates: each in three arguments, named or not, or in one. The second defaults to today."""
    start, end = (day_from_parts(*(call.get(f"{key}{n}") for key in ("year", "month", "day"))) for n in (1, 2))
    second = 4 if call.get(3, 4) or (call.get(1).isdigit() and len(call.get(2)) < 3) else 2
    first = day_in(call) if second == 4 or not call.get(1) else read_day(call.get(1))
    if call.get(second) and not end:
        return start or first, day_from_parts(*map(call.get, range(second, second + 3))) or read_day(call.get(second))
    return start or first, end or today(call)


def _birth_date_and_age(call: Call) -> str:
    return with_notes(show_date(call), wrap("age ", _age(day_in(call), today(call))))


def _death_date_and_age(call: Call) -> str:
    death, birth = _period(call) if call.get(2) else (None, None)
    is_written_out = not call.get(3, 4)
    age = _age(birth, death) if is_written_out or call.get(4) else ""
    return with_notes(call.get(1) if is_written_out else show_date(call), wrap("aged ", age))


def _death_year_and_age(call: Call) -> str:
    death, birth = day_from_parts(call.get(1), call.get(3), ""), read_day(call.get(2))
    return with_notes(death.written(day_first=True) if death else call.get(1), wrap("aged ", _age(birth, death)))


def _birth_from_age(call: Call) -> str | None:
    age, when = read_integer(call.get(1)), day_in(call, 2)
    if age is None or not when:
        return None
    now = today(call)
    since = _whole_years(when, now) if now and not call.get("noage") else None
    ages = "" if since is None else f"age {age + since}–{age + since + 1}"
    return with_notes(f"{when.year - age - 1} or {when.year - age}", ages)


def _count(number: int, unit: str) -> str:
    return f"{number:,} {unit}{'s' * (number != 1)}"


def _months_later(start: date, months: int) -> date:
    year, month = divmod(start.year * 12 + start.month - 1 + months, 12)
    days = (Day(year, month + 1, day).exact() for day in range(start.day, 0, -1))
    return next(filter(None, days))  # the 31st becomes a short month's last day


def _elapsed(start: Day | None, end: Day | None, units: str, *, inclusive: bool = False) -> dict[str, int]:
    """The time between two dates in some of the units `ymwd`. Empty if a date is missing, or the end comes first."""
    first, last = (day.first_date() if day else None for day in (start, end))
    if not first or not last or last < first:
        return {}
    if inclusive and last < date.max:
        last += date.resolution
    months = (last.year - first.year) * 12 + last.month - first.month - (last.day < first.day)
    years = months // 12 if "y" in units else 0
    months = months - 12 * years if "m" in units else 0
    days = (last - _months_later(first, 12 * years + months)).days
    weeks, days = divmod(days, 7) if "w" in units else (0, days)
    return {unit: n for unit, n in zip(_UNITS, (years, months, weeks, days), strict=True) if unit[0] in units}


def _age_number(unit: str, *, inclusive: bool = False) -> Handler:
    def handler(call: Call) -> str | None:
        counts = _elapsed(*_period(call), unit, inclusive=inclusive or is_yes(call.get("duration")))
        if not counts:
            return None
        (number,), style = counts.values(), call.get("format")
        if style.lower() in ("cardinal", "ordinal"):
            words = spell(number) if style.lower() == "cardinal" else spell_ordinal(number)
            return words.capitalize() if style.istitle() else words
        is_written_out = call.get(1) and not call.get(3)
        has_commas = style == "commas" or call.name.endswith(" nts") or (is_written_out and not style)
        return f"{number:,}" if has_commas else str(number)

    return handler


def _age_in(units: str, last_separator: str = " and ") -> Handler:
    def handler(call: Call) -> str | None:
        shown = call.get("show", default=units)
        if not (counts := _elapsed(*_period(call), shown, inclusive=is_yes(call.get("duration")))):
            return None
        parts = [_count(n, unit) for unit, n in counts.items() if n or (unit, shown) == ("day", "yd")]
        *larger, smallest = parts or [_count(0, list(counts)[-1])]
        separator = {"and": " and ", "comma": ", ", ",": ", "}.get(call.get("sep"), last_separator)
        return join(separator, ", ".join(larger), smallest)

    return handler


def _largest_count(start: Day | None, end: Day | None, units: str = "ymd") -> str:
    return next((_count(n, unit) for unit, n in _elapsed(start, end, units).items() if n), "")


def _time_ago(call: Call) -> str | None:
    day, unit = day_in(call), call.get("magnitude").removesuffix("s")
    units = unit[0] if unit in _UNITS else "ymd"
    if past := _largest_count(day, today(call), units):
        return join(" ", past, call.args.get("ago", "ago"))
    future = _largest_count(today(call), day, units)
    return wrap("", future, "&#39; time" if future.endswith("s") else "&#39;s time") or None


def _start_date_and_age(call: Call) -> str:
    ago = wrap("", _largest_count(day_in(call), today(call)), " ago")
    return with_notes(show_date(call), ago) if call.get("paren", "p") else join("; ", show_date(call), ago)


HANDLERS: Family = {
    "Birth date and age|Birth Date and age|Birthdate and age|Bda|BDA|Birth-date and age|Birth year and age|Bya": (
        _birth_date_and_age
    ),
    "Death date and age|Dda|DDA|Death-date and age": _death_date_and_age,
    "Death year and age|Dya": _death_year_and_age,
    "Death date and given age": lambda call: with_notes(show_date(call), wrap("aged ", call.get(4, "age"))),
    "Birth based on age as of date": _birth_from_age,
    "Start date and age|End date and age|Start date and years ago|Release date and age": _start_date_and_age,
    "Age|Age nts": _age_number("y"),
    "Age in years|Age in years nts": lambda call: _age(*_period(call)) or None,
    "Age in months": _age_number("m"),
    "Age in weeks": _age_number("w"),
    "Age in days|Age in days nts": _age_number("d"),
    "Duration in days|Duration in days nts": _age_number("d", inclusive=True),
    "Age in years and days|Age in years and days nts|Ayd": _age_in("yd", ", "),
    "Age in years and days (textual)|Ageand": _age_in("yd"),
    "Age in years and months": _age_in("ym", ", "),
    "Age in weeks and days": _age_in("wd"),
    "Age in years, months and days|Age in years, months, and days|Time interval": _age_in("ymd"),
    "Age in years, months, weeks and days": _age_in("ymwd"),
    "Time ago|Timeago|Years ago|Years or months ago": _time_ago,
}
