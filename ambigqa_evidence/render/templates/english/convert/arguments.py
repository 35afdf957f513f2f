"""Parses the unnamed arguments of {{convert}}: values, units, target units and precision."""

import math
import re
from typing import NamedTuple

from ambigqa_evidence.render.marks import GAP
from ambigqa_evidence.render.templates.call import Call
from ambigqa_evidence.render.templates.english.convert.units import Unit, find_unit, unknown_unit
from ambigqa_evidence.render.templates.markup import in_sequence
from ambigqa_evidence.render.templates.numerals import (
    MINUS,
    group_digits,
    plain_digits,
    power_of_ten,
    read_integer,
    read_number,
    write_fraction,
    write_rounded,
)

# What joins the values of a range: in the first measurement, and in its conversions.
RANGE_WORDS = {
    **{word: (f" {word} ",) * 2 for word in ("to", "and", "or", "by", "to about", "+", "/")},
    **{word: (f"{word} ",) * 2 for word in (",", ", and", ", or")},
    **dict.fromkeys(("-", "–", "&ndash;"), ("–", "–")),
    **dict.fromkeys(("+/-", "±", "&plusmn;"), (" ± ", " ± ")),
    **dict.fromkeys(("x", "×", "&times;", "xx"), (" × ", " × ")),
    "to(-)": (" to ", "–"),
    "to-": (" to ", "–"),
    "and(-)": (" and ", "–"),
    "by(x)": (" by ", " × "),
    "&": (" and ", " and "),
    "*": ("×", "×"),
}
# The smaller units that may follow each one, as in 5|ft|9|in, and the default target of the sum.
_SUBDIVISIONS = {
    "mi": ({"furlong", "chain", "ch", "yd", "ft"}, "km"),
    "ch": ({"yd", "ft"}, "m"),
    "chain": ({"yd", "ft"}, "m"),
    "yd": ({"ft"}, "m"),
    "ft": ({"in"}, "m"),
    "foot": ({"in"}, "m"),
    "acre": ({"rood"}, "ha"),
    "LT": ({"Lcwt", "long cwt", "cwt"}, "t"),
    "long cwt": ({"qtr", "lb"}, "kg"),
    "Lcwt": ({"qtr", "st"}, "kg"),
    "cwt": ({"qtr", "lb"}, "kg"),
    "qtr": ({"lb"}, "kg"),
    "st": ({"lb"}, "kg lb"),
    "lb": ({"oz"}, "kg"),
}
_FRACTION = re.compile(r"([-+]?)(?:([0-9]{1,9}) ?[-+] ?)?([0-9]{1,9})(//?|⁄)([1-9][0-9]{0,8})")
_INNER_RANGE = re.compile(r"(?<=[0-9]) ?(to\(-\)|to|and|or|by|xx|x|×|–|&ndash;|-|\+/-|±|\*) ?")
_MOST_VALUES = 30


class Amount(NamedTuple):
    """A number and its written form."""

    value: float
    shown: str
    places: float = 0  # how precisely it was given: 1 for 2.5, -2 for 300
    fraction: tuple[int, int, int] | None = None  # whole, numerator, denominator

    @property
    def is_singular(self) -> bool:
        return abs(self.value) <= 1 if self.fraction else abs(self.value) == 1


Measure = list[tuple[Amount, Unit]]  # several parts in `5 ft 9 in`, otherwise one


class Arguments(NamedTuple):
    measures: list[Measure]  # several in a range
    range_words: list[str]
    target: str
    places: int | None
    texts: list[str]  # the remaining arguments, which `adj=mid`, `disp=x` and others put into the result


def read_arguments(call: Call) -> Arguments | None:
    """None if the call does not start with a number."""
    words = in_sequence(call)
    amounts, range_words = _take_amounts(words)
    if not amounts:
        return None
    if call.get("adj") in ("ri0", "ri1", "ri2", "ri3"):
        amounts = [amount._replace(shown=write_rounded(amount.value, int(call.get("adj")[2]))) for amount in amounts]
    code = _take(words)
    unit = find_unit(code) or unknown_unit(code)
    if unit.code == "Mach" and (call.get("altitude_ft", "altitude_m") or (words and read_amount(words[0]))):
        unit = unit._replace(kind="")  # only the speed of sound at sea level is known
    measures = [[(amount, unit)] for amount in amounts]
    target = ""
    if not range_words and (parts := _take_subdivisions(words, unit)):
        measures[0] += parts
        target = _SUBDIVISIONS[unit.code][1]
    if (places := _take_places(words)) is None:
        target = _take(words) or target
        places = _take_places(words)
    if places is None:  # it may also follow the texts
        places = next((number for number in map(read_integer, words) if number is not None), None)
    return Arguments(measures, range_words, target or unit.default_target(amounts[0].value), places, words)


def read_amount(text: str) -> Amount | None:
    text = plain_digits(text)
    sign = MINUS if text.startswith("-") else "+" * text.startswith("+")
    if (value := read_number(text)) is not None:
        digits, _, exponent = text.lstrip("+-").lower().partition("e")
        whole, point, decimals = digits.partition(".")
        places = len(decimals) if point else len(whole.rstrip("0")) - len(whole)
        shown = sign + group_digits(digits.rstrip(".")) + (power_of_ten(exponent) if exponent else "")
        return Amount(value, shown, places - int(exponent or 0))
    if match := _FRACTION.fullmatch(text):
        units, numerator, denominator = int(match[2] or 0), int(match[3]), int(match[5])
        value = (units + numerator / denominator) * (-1 if sign == MINUS else 1)
        shown = sign + write_fraction(
            group_digits(match[2] or ""), match[3], match[5], "/" if match[4] == "//" else "⁄"
        )
        return Amount(value, shown, max(math.log10(denominator), 1), (units, numerator, denominator))
    return None


def _take(words: list[str]) -> str:
    return words.pop(0).replace(GAP, "").strip() if words else ""


def _take_places(words: list[str]) -> int | None:
    if words and (places := read_integer(words[0])) is not None:
        del words[0]
        return places
    return None


def _take_amounts(words: list[str]) -> tuple[list[Amount], list[str]]:
    amounts: list[Amount] = []
    range_words: list[str] = []
    while len(amounts) < _MOST_VALUES:
        word = _take(words)
        if amount := read_amount(word):
            amounts.append(amount)
            if not words or words[0].strip() not in RANGE_WORDS:
                return amounts, range_words
            range_words.append(_take(words))
        elif "/" not in word.replace("+/-", "") and len(pieces := _INNER_RANGE.split(word, maxsplit=1)) > 1:
            words[:0] = pieces  # a range in one argument, such as `10-14`
        else:
            break
    return [], []


def _take_subdivisions(words: list[str], unit: Unit) -> Measure:
    parts = []
    while len(words) > 1 and unit.code in _SUBDIVISIONS:
        amount, smaller = read_amount(words[0]), find_unit(words[1].strip())
        if not amount or not smaller or smaller.code not in _SUBDIVISIONS[unit.code][0]:
            break
        parts.append((amount, smaller))
        unit = smaller
        del words[:2]
    return parts
