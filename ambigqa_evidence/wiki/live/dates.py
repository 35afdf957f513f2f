"""The moment that a user asks for, and the date of each benchmark's Wikipedia."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, time, timezone
from itertools import starmap

from ambigqa_evidence.errors import OptionError

AsOf = str | date  # a datetime is a date too

TIMESTAMP = "%Y-%m-%dT%H:%M:%SZ"  # MediaWiki's form, which sorts as text
DAYS = ("%Y %m %d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")  # 01/06/2023 could be either of two
BETWEEN_PARTS = re.compile(r"(?i)[-–/._,]|(?<=\d)(?:st|nd|rd|th)\b|\(?(?:UTC|GMT)\)?$|Z$")
DIGITS_ALONE = re.compile(r"^(\d{4})(\d\d)(\d\d)(?:T?(\d\d)(\d\d)(\d\d))?(?!\d)")
CLOCK = re.compile(
    r"(?i)(?:(?<=\d)T|(?<!\S))(?P<minute>\d\d?:\d\d)(?:(?P<second>:\d\d)(?:\.\d+)?)? ?(?P<offset>[+-]\d\d:?\d\d)?"
)

_SEARCHED = "does not state its date, but is usually searched in the Wikipedia of"
_TYDI = "was written against the Wikipedia of 2019-02-01 (Thai: 2019-01-01)"
# By a pattern for the name of the questions' layout or file. The first that fits counts.
BENCHMARK_DATES = {
    "kilt": "KILT was written against the Wikipedia of 2019-08-01",
    "ambig": "AmbigNQ was written against the Wikipedia of 2020-02-01",
    "hotpot": "HotpotQA was written against the Wikipedia of 2017-10-01",
    "frames": f"FRAMES {_SEARCHED} 2023-06-01",
    "asqa": f"ASQA {_SEARCHED} 2018-12-20",
    r"qampari\W+alce|qampari_eval": f"QAMPARI in ALCE {_SEARCHED} 2018-12-20",
    "popqa": f"PopQA {_SEARCHED} 2018-12-20",
    "flashrag": f"FlashRAG {_SEARCHED} 2018-12-20",
    "squad": "SQuAD was written against a Wikipedia from before 2016-12-21",
    "xor.?tydi|^xor": f"XOR-TyDi {_TYDI}",
    "tydi": f"TyDi QA {_TYDI}",
    "miracl": f"MIRACL {_TYDI}, but for es, fa, fr, hi and zh against that of 2022-03-01; de and yo are not known",
    r"(?<![a-z])nq(?![a-z])|nqopen": f"NQ-open {_SEARCHED} 2018-12-20",
}
ANY_PLAIN_FILE = "NQ-open"  # the layout of every file that has only questions and answers


def missing_date(sets: Iterable[tuple[str, str]] = ()) -> OptionError:
    """The error for a build without a date. Each set of questions is given by its layout and its file's name."""

    def hint(layout: str, file: str) -> str | None:
        names = [file] if layout == ANY_PLAIN_FILE else [layout, file]
        fits = (text for name in names for key, text in BENCHMARK_DATES.items() if re.search(key, name.lower()))
        return next(fits, None)

    hints = dict.fromkeys(filter(None, starmap(hint, sets)))
    return OptionError(". ".join(["--wiki needs --as-of: a date in the form YYYY-MM-DD, a time, or now", *hints]))


def read_moment(as_of: AsOf | None) -> str | None:
    """A timestamp in UTC, or None for "now". A date stands for its start, which is when a dump of that date starts."""
    if as_of is None:
        raise missing_date()
    if isinstance(as_of, str) and as_of.strip().lower() == "now":
        return None
    moment = read_time(as_of, "--as-of", "2023-06-01, 2023-06-01T12:00:00Z or now")
    if moment > datetime.now(timezone.utc):
        raise OptionError(f"--as-of {moment:{TIMESTAMP}} is in the future; give an earlier moment, or now")
    return f"{moment:{TIMESTAMP}}"


def read_time(given: AsOf, option: str, examples: str) -> datetime:
    """In UTC, which is also the zone of a time that names none."""
    moment = given if isinstance(given, date) else _parse(" ".join(str(given).split()))
    if moment is None or moment.year < 2000:
        raise OptionError(f"{option} {str(given)!r} is no date of a wiki; write it as in {examples}")
    if not isinstance(moment, datetime):
        moment = datetime.combine(moment, time())
    return moment.astimezone(timezone.utc) if moment.tzinfo else moment.replace(tzinfo=timezone.utc)


def _parse(text: str) -> datetime | None:
    """The time may stand before the day, as in a page's history."""
    text = DIGITS_ALONE.sub(lambda found: "{}-{}-{} {}:{}:{}".format(*found.groups("00")), text)
    found = CLOCK.search(text)
    clock = f"{found['minute']}{found['second'] or ':00'}{found['offset'] or 'Z'}" if found else "0:00:00Z"
    day = " ".join(BETWEEN_PARTS.sub(" ", CLOCK.sub(" ", text, count=1)).split())
    for spelling in DAYS:
        with suppress(ValueError, OverflowError):
            return datetime.strptime(f"{day} {clock}", f"{spelling} %H:%M:%S%z").astimezone(timezone.utc)
    return None
