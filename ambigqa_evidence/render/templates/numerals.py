"""Reading and writing numbers. Lengths and exponents are capped, so that no argument is slow to handle."""

import math
import re
from decimal import ROUND_HALF_UP, Context, Decimal

from roman import toRoman

from ambigqa_evidence.render.marks import without_controls
from ambigqa_evidence.render.templates.markup import join, sup

MINUS = "−"
MAX_PLACES = 30

_INTEGER = re.compile(r"[-+]?[0-9]{1,18}")
_NUMBER = re.compile(r"[-+]?(?:[0-9]{1,30}(?:\.[0-9]{0,30})?|\.[0-9]{1,30})(?:[eE][-+]?[0-9]{1,2})?")
_WHOLE_PART = re.compile(r"(?<![0-9.#])[1-9][0-9]{3,30}(?![0-9])")  # not in a fraction or an entity
_ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)  # enough digits for any float

# No library spells numbers here. inflect takes a second or more to import, and num2words writes "one thousand, two
# hundred and one" and "minus five" where Wikipedia has "one thousand two hundred one" and "negative five".
_SMALL = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)  # fmt: skip
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
POWER_NAMES = {15: "quadrillion", 12: "trillion", 9: "billion", 6: "million", 3: "thousand", 2: "hundred"}
_ORDINAL_ENDINGS = {
    "one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth", "nine": "ninth",
    "twelve": "twelfth", "y": "ieth",
}  # fmt: skip


def plain_digits(text: str) -> str:
    """A number without commas or footnotes, and with a hyphen for its minus sign."""
    if not text or text.isdigit():
        return text
    return without_controls(text).replace(",", "").replace(MINUS, "-").replace("&minus;", "-").strip()


def read_integer(text: str) -> int | None:
    text = plain_digits(text)
    return int(text) if _INTEGER.fullmatch(text) else None


def read_number(text: str) -> float | None:
    text = plain_digits(text)
    return float(text) if _NUMBER.fullmatch(text) else None


def group_digits(text: str) -> str:
    """Thousands separators in each number of a text."""
    return _WHOLE_PART.sub(lambda digits: f"{int(digits[0]):,}", text)


def magnitude(value: float) -> int:
    """The power of ten of the first digit."""
    return math.floor(math.log10(abs(value)) + 1e-14) if value else 0


def round_half_up(value: float, places: int) -> Decimal:
    """A finite value as PHP rounds it: halves go away from zero, and noise past 15 digits is ignored."""
    step = Decimal(1).scaleb(-max(-MAX_PLACES, min(places, MAX_PLACES)))
    return Decimal(f"{value:.15g}").quantize(step, context=_ROUNDING)


def write_rounded(value: float, places: int) -> str:
    """With separators and a true minus sign."""
    rounded = round_half_up(value, places)
    return f"{MINUS if rounded < 0 else ''}{rounded.copy_abs():,f}"


def decimal_places(number: str) -> int:
    """The digits that a typed number has after its point."""
    return len(plain_digits(number).partition(".")[2])


def write_change(ratio: float, places: int) -> str:
    """The ratio of a new figure to the old one, as a signed percentage."""
    return f"{'+' * (ratio > 1)}{write_rounded(100 * (ratio - 1), places)}%"


def without_trailing_zeros(number: str) -> str:
    return number.rstrip("0").rstrip(".") if "." in number else number


def power_of_ten(exponent: str) -> str:
    return "×10" + sup(exponent.replace("-", MINUS))


def write_fraction(whole: str, numerator: str, denominator: str, slash: str = "⁄") -> str:
    """The space keeps two and a quarter from reading as twenty-one quarters."""
    return join(" ", whole, f"{numerator}{slash}{denominator}")


def spell(number: int) -> str:
    if number < 0:
        return f"negative {spell(-number)}"
    if number < 20:
        return _SMALL[number]
    if number < 100:
        return join("-", _TENS[number // 10 - 2], _SMALL[number % 10] if number % 10 else "")
    power = next(power for power in POWER_NAMES if number >= 10**power)
    count, rest = divmod(number, 10**power)
    return join(" ", spell(count), POWER_NAMES[power], spell(rest) if rest else "")


def spell_ordinal(number: int) -> str:
    words = spell(number)
    for ending, replacement in _ORDINAL_ENDINGS.items():
        if words.endswith(ending):
            return words.removesuffix(ending) + replacement
    return words + "th"


def spell_fraction(whole: int, numerator: int, denominator: int) -> str:
    """`one-half`, `three-quarters`, `two and a half`."""
    part = {2: "half", 4: "quarter"}.get(denominator) or spell_ordinal(denominator)
    if whole and numerator == 1:
        return f"{spell(whole)} and {'an' if part.startswith('e') else 'a'} {part}"
    return join(" and ", spell(whole) if whole else "", f"{spell(numerator)}-{part}{'s' * (numerator != 1)}")


def ordinal(number: int) -> str:
    last = 0 if 11 <= abs(number) % 100 <= 13 else abs(number) % 10
    return str(number) + {1: "st", 2: "nd", 3: "rd"}.get(last, "th")


def roman(number: int) -> str:
    """In Roman numerals, or in digits if the number is outside their range."""
    return str(toRoman(number) if 0 < number < 5000 else number)
