"""Reads the date of `{{#time:}}` as PHP does: a day, a time, a timestamp, and any shifts such as `+1 month`."""

import re
from datetime import date, datetime, time, timedelta

from ambigqa_evidence.render.marks import without_controls
from ambigqa_evidence.render.templates.days import WEEKDAYS, read_day

_EPOCH = datetime(1970, 1, 1)
_SECONDS = {
    "sec": 1, "second": 1, "min": 60, "minute": 60, "hour": 3600, "day": 86_400, "week": 604_800,
    "fortnight": 1_209_600,
}  # fmt: skip
_MONTHS = {"month": 1, "year": 12}
_COUNTS = {"next": 1, "last": -1, "previous": -1, "this": 0}
_ZONES = {
    "est": "-05", "edt": "-04", "cst": "-06", "cdt": "-05", "mst": "-07", "mdt": "-06", "pst": "-08", "pdt": "-07",
    "bst": "+01", "cet": "+01", "cest": "+02", "eet": "+02", "eest": "+03", "msk": "+03", "jst": "+09", "kst": "+09",
}  # fmt: skip
_NAMED_DAYS = {"yesterday": "-1 day", "tomorrow": "+1 day", "noon": "12:00", "now": "", "today": "", "midnight": ""}

_NAMED_DAY = re.compile(rf"\b(?:{'|'.join(_NAMED_DAYS)})\b")
_SHIFT = re.compile(
    rf"(?:([-+]? ?\b[0-9]{{1,10}}) ?|\b({'|'.join(_COUNTS)}) )({'|'.join([*_SECONDS, *_MONTHS])})s?\b( ago)?"
)
_EDGE_OF_MONTH = re.compile(r"\b(first|last) day of\b")
_WEEKDAY_NUMBERS = {name[:length].lower(): n for n, name in enumerate(WEEKDAYS) for length in (None, 3)}
_WEEKDAY = re.compile(rf"\b(?:({'|'.join(_COUNTS)}) )?({'|'.join(_WEEKDAY_NUMBERS)})\b,?")
_ZONE_NAME = re.compile(rf"\(?\b({'|'.join(_ZONES)})\b\)?")
_WEEK_DATE = re.compile(r"([0-9]{4})-?w([0-9]{2})(?:-?([1-7]))?")
_COUNTED_DAY = re.compile(r"([0-9]{4})(?:-([0-9]{2})-00|[-.]([0-9]{3}))")  # day 0 is the last of the month before
_UNIX = re.compile(r"@(-?[0-9]{1,12})(?:\.[0-9]+)?")
_HOUR = re.compile(
    r"(?:(?<=[0-9])t|\b)(?P<hour>[0-9]{1,2})(?=:| ?[ap]m\b)"
    r"(?::(?P<minute>[0-9]{2})(?::(?P<second>[0-9]{2})(?:\.[0-9]+)?)?)?"
    r" ?(?:(?P<half>[ap])m\b)? ?(?:z\b|\(?(?:utc|gmt)\)?)? ?(?:(?P<zone>[-+][0-9]{2}):?(?P<zone_minutes>[0-9]{2})?\b)?"
)
# Spellings that only PHP takes, and the same moment in one that `read_day` and `_HOUR` do.
_RESPELLINGS = (
    (re.compile(r"^([0-9]{4})([0-9]{2})([0-9]{2})t?([0-9]{2})([0-9]{2})([0-9]{2})(?![0-9])"), r"\1-\2-\3 \4:\5:\6"),
    (re.compile(r"^([0-9]{4})([0-9]{2})([0-9]{2})t?([0-9]{2})([0-9]{2})(?![0-9])"), r"\1-\2-\3 \4:\5"),
    (re.compile(r"^([0-9]{4}):?([0-9]{2}):?([0-9]{2})(?![0-9])"), r"\1-\2-\3"),
    (re.compile(r"^([0-9]{1,2})([a-z]{3,9})([0-9]{4})\b"), r"\1 \2 \3"),
    (re.compile(r"^([0-9]{1,2})[-.]([0-9]{1,2})[-.]([0-9]{4})\b"), r"\3-\2-\1"),
    (re.compile(r"^([0-9]{1,2})/([0-9]{1,2})/([0-9]{4})\b"), r"\3-\1-\2"),
    (re.compile(r"^([0-9]{4})-([a-z]{3,9})-([0-9]{1,2})\b"), r"\3 \2 \1"),
    (re.compile(r"^([0-9]{1,2})\. ?(?=[a-z])"), r"\1 "),
)


def read_moment(text: str, today: date | None) -> datetime | None:
    """The moment in UTC, or None where MediaWiki shows an error. What the text leaves out comes from `today`."""
    text = " ".join(without_controls(text).replace("&nbsp;", " ").lower().split())
    text = _NAMED_DAY.sub(lambda word: _NAMED_DAYS[word[0]], text)
    edge = _EDGE_OF_MONTH.search(text)
    text = _EDGE_OF_MONTH.sub("", text)
    months, seconds = _sum_shifts(text)
    try:
        start = _read_start(_SHIFT.sub("", text).strip(), today)
        if start is None:
            return None
        if edge:
            is_last = edge[1] == "last"
            return add_months(start.replace(day=1), months + is_last) + timedelta(-is_last, seconds)
        return add_months(start, months) + timedelta(seconds=seconds)
    except (OverflowError, ValueError):
        return None


def add_months(start: datetime, count: int) -> datetime:
    """As in PHP, days past a short month's end run into the next."""
    year, month = divmod(start.year * 12 + start.month - 1 + count, 12)
    return start.replace(year=year, month=month + 1, day=1) + timedelta(start.day - 1)


def _sum_shifts(text: str) -> tuple[int, int]:
    """The months and the seconds to add. `ago` reverses every shift before it."""
    months = seconds = 0
    for number, word, unit, ago in _SHIFT.findall(text):
        count = _COUNTS[word] if word else int(number.replace(" ", ""))
        months += count * _MONTHS.get(unit, 0)
        seconds += count * _SECONDS.get(unit, 0)
        if ago:
            months, seconds = -months, -seconds
    return months, seconds


def _read_start(text: str, today: date | None) -> datetime | None:
    if unix := _UNIX.fullmatch(text):
        return _EPOCH + timedelta(seconds=int(unix[1]))
    for spelling, standard in _RESPELLINGS:
        text = spelling.sub(standard, text)
    text = _ZONE_NAME.sub(lambda zone: _ZONES[zone[1]], text)
    hour = _HOUR.search(text)
    text = _HOUR.sub("", text, count=1).strip(" ,")
    day = _read_date(_WEEKDAY.sub("", text).strip(), today)
    if day and (weekday := _WEEKDAY.search(text)):
        day = _to_weekday(day, _WEEKDAY_NUMBERS[weekday[2]], _COUNTS.get(weekday[1], 0))
    if day is None:
        return None
    return datetime.combine(day, time.min) + (_since_midnight(hour) if hour else timedelta())


def _read_date(text: str, today: date | None) -> date | None:
    if not text:
        return today
    if week := _WEEK_DATE.fullmatch(text):
        return date.fromisocalendar(int(week[1]), int(week[2]), int(week[3] or 1))
    if counted := _COUNTED_DAY.fullmatch(text):
        return date(int(counted[1]), int(counted[2] or 1), 1) + timedelta(int(counted[3] or 0) - 1)
    day = read_day(text) or (today and read_day(f"{text} {today.year}"))
    if not day or not (first := day._replace(day=1).first_date()):
        return None
    return first + timedelta(max(day.day - 1, 0))


def _to_weekday(day: date, weekday: int, direction: int) -> date:
    """The last such weekday before a day (-1), the first from it on (0), or the first after it (1)."""
    ahead = (weekday - day.weekday()) % 7
    return day + timedelta(ahead - 7 if direction < 0 else ahead or 7 * direction)


def _since_midnight(found: re.Match[str]) -> timedelta:
    hour, minute, second = (int(found[part] or 0) for part in ("hour", "minute", "second"))
    if hour > 24 or minute > 59 or second > 60:
        raise ValueError("no such time")
    if found["half"]:
        hour = hour % 12 + 12 * (found["half"] == "p")
    if zone := found["zone"]:
        hour, minute = hour - int(zone), minute - int(zone[0] + (found["zone_minutes"] or "0"))
    return timedelta(hours=hour, minutes=minute, seconds=second)
