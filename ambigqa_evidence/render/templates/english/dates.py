"""Dates, eras and spans of years."""

from ambigqa_evidence.render.templates.call import Call, Handler
from ambigqa_evidence.render.templates.days import MONTHS, day_from_parts, day_in, read_day, read_month, today
from ambigqa_evidence.render.templates.markup import Family, filled, is_no, is_yes, join, with_notes, wrap
from ambigqa_evidence.render.templates.numerals import group_digits, read_integer

_MARRIAGE_ENDS = {
    **dict.fromkeys(("d", "d.", "died", "death", "her death", "his death"), "died"),
    **dict.fromkeys(("div", "div.", "divorce", "divorced"), "div."),
    **dict.fromkeys(("sep", "sep.", "separated"), "sep."),
    **dict.fromkeys(("ann", "ann.", "annulled"), "ann."),
}
_REIGN_LABELS = {"word": "reigned", "lword": "reigned", "colon": "reign:", "lcolon": "reign:", "blank": ""}


def show_date(call: Call) -> str:
    """{{birth date|1871|3|9}} and its like. The month comes first, unless `df` says otherwise."""
    day = day_in(call)
    if not day or not call.get(1, "year").lstrip("-").isdigit():
        return call.get(1)
    return day.written(day_first=bool(call.get("df")) and not is_no(call.get("df")))


def _start_date(call: Call) -> str:
    time = join(":", *(call.get(n).zfill(2) for n in (4, 5, 6) if call.get(n))) if call.get(5) else ""
    zone = "UTC" if call.get(7) == "Z" else call.get(7)
    return with_notes(join(", ", time, show_date(call)), zone)


def _as_of(call: Call) -> str:
    if alternative := call.get("alt"):
        return alternative
    lead = "" if call.get("bare") else "Since" if call.get("since") else "As of"
    day = day_in(call) if call.get(2) else None
    when = day.written(day_first=call.get("df").lower() != "us") if day else call.get(1)
    return join(" ", lead.lower() if call.get("lc") else lead, call.get("pre"), when) + call.get("post")


def _date(call: Call) -> str | None:
    day, style = read_day(call.get(1)) if call.get(1) else today(call), call.get(2).lower()
    if not day or style == "none":
        return call.get(1) or None
    if style == "iso":
        return "-".join(f"{part:02}" for part in day if part)
    if style == "ymd" and day.day:
        return f"{day.year} {MONTHS[day.month - 1]} {day.day}"
    return day.written(day_first=style != "mdy")


def _sortable_date(call: Call) -> str:
    """The year comes first, but in old revisions last."""
    style, era = call.get("format"), call.get(4).upper()
    is_year_last = call.get(1).isdigit() and (read_integer(call.get(3)) or 0) > 31
    day = day_from_parts(call.get(3), call.get(2), call.get(1)) if is_year_last else day_in(call)
    if style == "hide":
        return ""
    if not day:
        return join(" ", *filled(call))
    if day.year < 0:
        day, era = day._replace(year=-day.year), "BC"
    typed_day_first = is_year_last or (call.get(1)[:1].isdigit() and " " in call.get(1))
    text = day.written(day_first=style in ("dmy", "dm") or (typed_day_first and not style))
    if style in ("dm", "md") and day.month:
        text = text.rpartition(" ")[0].rstrip(",")
    if day.month and is_yes(call.get("abbr")):
        text = text.replace(MONTHS[day.month - 1], MONTHS[day.month - 1][:3])
    return f"{text} {era}" if era in ("BC", "BCE") else text


def _film_date(call: Call) -> str:
    """Each release takes four arguments: year, month, day and place."""
    releases = ((day_in(call, n), call.get(n + 3)) for n in range(1, 20, 4))
    day_first = is_yes(call.get("df"))
    return ", ".join(with_notes(day.written(day_first=day_first), place) for day, place in releases if day)


def _span(start: str, end: str) -> str:
    return f"{start} – {end}" if " " in start + end else f"{start}–{end}"


def _circa(call: Call) -> str:
    return join(" ", "c.", call.get(1)) + wrap(" – c. ", call.get(2))


def _abbreviated(label: str) -> Handler:
    return lambda call: join(" ", label, _span(call.get(1), call.get(2)) if call.get(2) else call.get(1))


def _reign(call: Call) -> str:
    label = call.get("label") or _REIGN_LABELS.get(call.get("show", "link", "lk"), "r.")
    spans = [_span(call.get(n, default="?"), call.get(n + 1)) for n in (1, 3) if call.get(n, n + 1)]
    dates = join(", ", call.get("pre-date"), *spans, call.get("single", "post-date"))
    return join(" ", label.capitalize() if call.get("cap") else label, dates, call.get("era"))


def years(first: int, last: int) -> str:
    """`1943–45`, but `1999–2000`."""
    return f"{first}–{last % 100:02}" if first // 100 == last // 100 and first > 999 else f"{first}–{last}"


def _year_range(call: Call) -> str:
    first = read_integer(call.get(1))
    last = read_integer(call.get(2)) if call.get(2) or first is None else first + 1
    return join("–", call.get(1), call.get(2)) if first is None or last is None else years(first, last)


def _old_style(call: Call) -> str:
    if call.get(4):
        return f"{call.get(1)} {call.get(2)} [O.S. {call.get(3)} {call.get(4)}]"
    return join(" ", call.get(1), wrap("[O.S. ", call.get(3), "]"), call.get(2))


def _marriage(call: Call) -> str:
    start, end = (str(day.year) if (day := read_day(text)) else text for text in (call.get(2), call.get(3)))
    reason = call.get("end", "reason")
    if end and not reason:
        return with_notes(call.get(1), f"m. {start}–{end}")
    ending = wrap(_MARRIAGE_ENDS.get(reason.lower(), reason) + " ", end)
    return with_notes(call.get(1), wrap("m. ", start), ending, separator="; ")


def _million_years_ago(call: Call) -> str | None:
    """No answer for the name of a period."""
    ages = [group_digits(age) for age in filled(call)[:2] if age[0].isdigit()]
    return wrap("", " to ".join(ages), " million years ago") or None


def _fossil_range(call: Call) -> str:
    """Two periods or ages, for which the editor may give a text."""
    ends = [end for end in (call.get(1), call.get(2)) if end]
    span = "–".join(ends) + (" Ma" if ends and ends[-1][0].isdigit() else "")
    text = join(" ", call.get("prefix"), call.get(3, "text") or span, call.get("PS", "ps"))
    return wrap("", text, "<br>")  # a bar of the periods follows


def _duration(call: Call) -> str:
    hours, minutes, seconds = call.get("h", 1), call.get("m", 2), call.get("s", 3)
    if not minutes + seconds:
        return hours
    return join(":", hours, minutes.zfill(2 if hours else 1), seconds.zfill(2))


def _month_name(call: Call) -> str | None:
    month = read_month(call.get(1))
    return MONTHS[month - 1] if month else None


def _decade(call: Call) -> str | None:
    day = day_in(call) if call.get(1) else today(call)
    return f"{day.year // 10 * 10}s" if day else None


HANDLERS: Family = {
    "As of|Asof|As Of": _as_of,
    "Birth date|Birthdate|Dob|Death date|Deathdate|Birth year|Death year": show_date,
    "Start date|Release date|Startdate|Start Date|End date|Enddate|End Date": _start_date,
    "Birth-date|Death-date|Start-date|End-date|Birth date text|Death date text": lambda call: call.get(2, 1),
    "Date|Format date": _date,
    "Dts|Date table sorting": _sortable_date,
    "Film date": _film_date,
    "Circa|C.|Ca|Ca.|Cx": _circa,
    "Floruit|Fl|Fl.": _abbreviated("fl."),
    "Born in|B.": _abbreviated("b."),
    "Died in|D.|Died-in": _abbreviated("d."),
    "Married in|Married-in|M.": _abbreviated("m."),
    "Date range|Daterange": lambda call: _span(call.get(1), call.get(2)),
    "Reign|R.|Ruled": _reign,
    "Dash year|Year range": _year_range,
    "OldStyleDate|Old Style Date|Old style date": _old_style,
    "OldStyleDateDY": lambda call: f"{call.get(1)} {call.get(2)} [O.S. {call.get(3)}]",
    "OldStyleDateNY": lambda call: f"{call.get(1)} [O.S. {call.get(2)}]",
    "Marriage|Married": _marriage,
    "Ma|Mya|Million years ago": _million_years_ago,
    "Fossil range|Fossilrange|Geological range|Temporal range|Long fossil range": _fossil_range,
    "Duration": _duration,
    "MONTHNAME|Monthname": _month_name,
    "DECADE|Decade|Decade link": _decade,
    **{era: lambda call: join(" ", call.get(1), call.name.upper()) for era in ("BC|Bc", "BCE", "CE")},
    "AD": lambda call: join(" ", "AD", call.get(1)),
}
