"""Amounts of money, and what they are worth today."""

import re
from functools import cache

from ambigqa_evidence.render.templates.call import Call, Handler
from ambigqa_evidence.render.templates.english.data import read_table
from ambigqa_evidence.render.templates.markup import Family, is_no, is_yes, join, unanswerable, with_notes, wrap
from ambigqa_evidence.render.templates.numerals import (
    POWER_NAMES,
    group_digits,
    magnitude,
    read_integer,
    read_number,
    round_half_up,
    without_trailing_zeros,
    write_rounded,
)

_CURRENCIES = read_table("currencies.txt")
_BY_CODE = {code.upper(): (sign, plural) for sign, plural, *codes in _CURRENCIES for code in codes}
# These are codes for {{currency}}, but as templates they mean something else.
_OTHER_CODES = {
    "US": "USD", "U.S.": "USD", "USA": "USD", "UNITED STATES": "USD", "UK": "GBP", "POUND": "GBP", "STERLING": "GBP",
    "STG": "GBP", "EU": "EUR", "PHP": "₱",
}  # fmt: skip
_QUANTIFIED = re.compile(r"([0-9.,]{1,30})(?: |&nbsp;|\xa0)?(thousand|million|billion|trillion|M|B)")
_QUANTIFIERS = {name: power for power, name in POWER_NAMES.items()} | {"M": 6, "B": 9}
_RUPEE_MULTIPLES = {"m": "million", "b": "billion", "t": "trillion", "l": "lakh", "c": "crore", "lc": "lakh crore"}


def _signed(sign: str) -> Handler:
    def handler(call: Call) -> str:
        shown = sign[-1] if is_no(call.get("long")) and sign[-1] in "$¥" else sign
        amount = shown + group_digits(call.get(1)) if call.get(1) else shown.removesuffix("&nbsp;")
        return with_notes(amount, _dollars_today(call)) if sign == "US$" else amount

    return handler


def _dollars_today(call: Call) -> str:
    start, end = read_integer(call.get(2, "year")), _latest_year(call)
    if not start or start >= end or not (worth := _inflated(call.get(1), start, end)):
        return ""
    about, places = "about " * bool(call.get("about")), read_integer(call.get("round"))
    if places is None:
        places = 0 if about or worth > 1000 else 2
    return f"equivalent to {about}${write_rounded(worth, places)} in {end}"


def _currency(call: Call) -> str:
    amount, code = call.get(1, "amount", "Amount"), call.get(2, "code", "type", "Type", default="USD").upper()
    if not is_yes(call.get("passthrough")):
        if (match := _QUANTIFIED.fullmatch(amount)) and (number := read_number(match[1])):
            amount = write_rounded(number * 10 ** _QUANTIFIERS[match[2]], 0)
        amount = amount.replace(",", "") if call.get("fmt") in ("none", "gaps") else group_digits(amount)
    sign, plural = _BY_CODE.get(_OTHER_CODES.get(code, code), (f"{code} ", code))
    return wrap("", amount, f" {plural}") if call.get("first") else wrap(sign, amount)


def _rupees(call: Call) -> str:
    """Without the sum in dollars, for which Wikipedia keeps changing the rate."""
    amount = call.get(1)
    if call.get(2) == "k" and (number := read_number(amount)):
        amount = write_rounded(1000 * number, 0)
    return wrap("₹", join(" ", group_digits(amount), _RUPEE_MULTIPLES.get(call.get(2), "")))


def _format_price(call: Call) -> str:
    """From a thousand up, three figures and a word. Below that, cents, unless they are rounded away."""
    if (value := read_number(call.get(1))) is None:
        return call.get(1)
    rounded = float(round_half_up(value, 2 - magnitude(value)))
    if (power := magnitude(rounded) // 3 * 3) in POWER_NAMES:
        return f"{without_trailing_zeros(write_rounded(rounded / 10**power, 2))} {POWER_NAMES[power]}"
    places = read_integer(call.get(2))
    places = 2 if places is None else places
    return write_rounded(float(round_half_up(value, places)), 2 if places > 0 else 0)


@cache
def _us_prices() -> dict[int, float]:
    return {int(year) + n: float(index) for year, *row in read_table("us-prices.txt") for n, index in enumerate(row)}


def _latest_year(call: Call) -> int:
    """The last year whose index was known on the revision's date."""
    return min(max(_us_prices()), call.today.year - 1) if call.today else max(_us_prices())


def _inflated(amount: str, start: int, end: int) -> float | None:
    value, then, now = read_number(amount), _us_prices().get(start), _us_prices().get(end)
    return value * now / then if value is not None and then and now else None


def _inflation(call: Call) -> str | None:
    """Only for US consumer prices. Any other index has no answer, rather than a wrong one."""
    start, latest = read_integer(call.get(3, "start_year")) or 0, _latest_year(call)
    end = min(read_integer(call.get(4, "end_year")) or latest, latest)
    worth = _inflated(call.get(2, "value"), start, end)
    if worth is None or call.get(1, "index").upper() not in ("US", "USD"):
        return None
    number = write_rounded(worth, read_integer(call.get("r")) or 0)
    if call.get("fmt") == "eq":
        return f"equivalent to {call.get('cursign', default='$')}{number} in {end}"
    return number if call.get("fmt") == "c" else number.replace(",", "")


HANDLERS: Family = {
    **{"|".join(names): _signed(sign) for sign, _, *names in _CURRENCIES},
    "Currency": _currency,
    "INRConvert|INRconvert|INR Convert": _rupees,
    "Format price|Formatprice|FormatPrice": _format_price,
    "Inflation": _inflation,
    "Inflation/year|Inflation-year|Inflation year": lambda call: str(_latest_year(call)),
    "To USD|ToUSD|To USD round|To EUR|ToEUR": unanswerable,  # the rates are on other pages
}
