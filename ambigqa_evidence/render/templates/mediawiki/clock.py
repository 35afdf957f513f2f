"""`{{#time:}}`, `{{CURRENTYEAR}}` and their like. Now is the revision's date; without one they have no answer."""

import calendar
import re
from collections.abc import Callable
from datetime import date, datetime

from ambigqa_evidence.render.marks import without_controls
from ambigqa_evidence.render.templates.days import read_day
from ambigqa_evidence.render.templates.mediawiki.calls import FunctionCall
from ambigqa_evidence.render.templates.mediawiki.gaps import NEEDS_DATE
from ambigqa_evidence.render.templates.mediawiki.moments import read_moment
from ambigqa_evidence.render.templates.numerals import roman
from ambigqa_evidence.wiki import WikiLanguage, wiki_language

_NUMBERS: dict[str, Callable[[datetime], object]] = {
    "Y": lambda when: f"{when.year:04}",
    "y": lambda when: f"{when.year % 100:02}",
    "o": lambda when: when.isocalendar().year,
    "L": lambda when: int(calendar.isleap(when.year)),
    "xkY": lambda when: when.year + 543 - (when.year < 1941 and when.month < 4),  # Thai years once began in April
    "xoY": lambda when: when.year - 1911,  # the calendar of Taiwan
    "n": lambda when: when.month,
    "m": lambda when: f"{when.month:02}",
    "t": lambda when: calendar.monthrange(when.year, when.month)[1],
    "j": lambda when: when.day,
    "d": lambda when: f"{when.day:02}",
    "z": lambda when: when.timetuple().tm_yday - 1,
    "W": lambda when: f"{when.isocalendar().week:02}",
    "N": lambda when: when.isoweekday(),
    "w": lambda when: when.isoweekday() % 7,
    "G": lambda when: when.hour,
    "H": lambda when: f"{when.hour:02}",
    "g": lambda when: when.hour % 12 or 12,
    "h": lambda when: f"{when.hour % 12 or 12:02}",
    "i": lambda when: f"{when.minute:02}",
    "s": lambda when: f"{when.second:02}",
    "U": lambda when: calendar.timegm(when.timetuple()),
    "I": lambda when: 0,
    "Z": lambda when: 0,
}
_WORDS: dict[str, Callable[[datetime, WikiLanguage], str]] = {
    "F": lambda when, language: language.months[when.month - 1],
    "xg": lambda when, language: language.months_genitive[when.month - 1],
    "M": lambda when, language: language.months_short[when.month - 1],
    "l": lambda when, language: language.weekdays[when.weekday()],
    "D": lambda when, language: language.weekdays_short[when.weekday()],
    "a": lambda when, _: "am" if when.hour < 12 else "pm",
    "A": lambda when, _: "AM" if when.hour < 12 else "PM",
    "c": lambda when, _: f"{when.isoformat()}+00:00",
    "r": lambda when, _: _write('D, d M Y H:i:s "+0000"', when, wiki_language("en")) or "",
}
_FIXED = {"e": "UTC", "T": "UTC", "O": "+0000", "P": "+00:00", "xx": "x"}
_FORMAT_PART = re.compile(r'"([^"]*)"|\\(.)|(x[ijkmot][a-zA-Z]|x.|.)', re.DOTALL)
_LONGEST_ARGUMENT = 200
VARIABLES = {
    "YEAR": "Y", "MONTH": "m", "MONTH1": "n", "MONTH2": "m", "MONTHNAME": "F", "MONTHNAMEGEN": "xg", "MONTHABBREV": "M",
    "DAY": "j", "DAY2": "d", "DAYNAME": "l", "DOW": "w", "WEEK": "W", "HOUR": "H", "TIME": "H:i",
    "TIMESTAMP": "xNYmdHis",
}  # fmt: skip


def format_time(pattern: str, text: str, today: date | None, language: str = "en") -> str | None:
    """What `{{#time: pattern | text}}` shows. None for a date that cannot be read, and for lunar calendars."""
    if max(len(pattern), len(text)) > _LONGEST_ARGUMENT or (when := read_moment(text, today)) is None:
        return None
    return _write(without_controls(pattern), when, wiki_language(language))


def _write(pattern: str, when: datetime, language: WikiLanguage) -> str | None:
    parts = []
    style = lasting_style = ""  # `xr` makes the next number Roman, and `xn` plain. `xN` switches plain on and off
    for quoted, escaped, code in _FORMAT_PART.findall(pattern):
        if code in _NUMBERS:
            number = str(_NUMBERS[code](when))
            local = number if style or lasting_style else language.numbers.local_digits(number)
            parts.append(roman(int(number)) if style == "xr" else local)
            style = ""
        elif code in ("xr", "xn"):
            style = code
        elif code == "xN":
            lasting_style = "" if lasting_style else code
        elif code in _WORDS:
            parts.append(_WORDS[code](when, language))
        elif len(code) > 1 and code not in _FIXED:
            return None
        else:
            parts.append(quoted + escaped + _FIXED.get(code, code))
    return "".join(parts)


def time(call: FunctionCall) -> str | None:
    expansion = call.expansion
    return format_time(call.first, call.get(2), expansion.page.revision_date, call.get(3) or expansion.language.code)


def format_date(call: FunctionCall) -> str:
    day, style = read_day(call.first) if call.expansion.language.is_english else None, call.get(2)
    return day.written(day_first=style == "dmy") if day and style in ("dmy", "mdy") else call.first


def now(pattern: str, call: FunctionCall) -> str | None:
    expansion = call.expansion
    return format_time(pattern, "", expansion.page.revision_date, expansion.language.code) or expansion.fail(NEEDS_DATE)
