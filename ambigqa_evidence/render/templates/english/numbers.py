"""Fractions, values with uncertainties, and numbers rounded or spelled."""

from collections.abc import Callable

from ambigqa_evidence.render.templates.call import Call, Handler
from ambigqa_evidence.render.templates.markup import Family, filled, is_yes, join, sup, wrap
from ambigqa_evidence.render.templates.numerals import (
    MINUS,
    group_digits,
    magnitude,
    ordinal,
    plain_digits,
    power_of_ten,
    read_integer,
    read_number,
    roman,
    spell,
    spell_ordinal,
    without_trailing_zeros,
    write_fraction,
    write_rounded,
)

_VALUE_RANGES = {"-": "–", "–": "–", "x": " × ", "×": " × ", "/": "/", ",": ", "}
_VALUE_RANGES |= {word: f" {word} " for word in ("to", "and", "or", "by")}
_VALUE_UNITS = {"C": "°C", "degC": "°C", "F": "°F", "degF": "°F", "deg": "°", "um": "μm", "us": "μs", "ohm": "Ω"}
_UNSPACED_UNITS = ("%", "‰", "°", "′", "″")


def _fraction(slash: str) -> Handler:
    def handler(call: Call) -> str:
        parts = filled(call)[:3]
        if not parts:
            return slash
        whole, numerator, denominator = (["", "1"][: 3 - len(parts)]) + parts
        # Raised as on Wikipedia, so that it can be told from a digit typed before the call.
        return write_fraction(whole, numerator if whole else sup(numerator), denominator, slash)

    return handler


def _signed(number: str) -> str:
    return MINUS + number[1:] if number.startswith("-") else number


def _value_number(call: Call, text: str) -> str:
    """Wikipedia parts the digits with margins, which are not text, unless commas are asked for."""
    if read_number(text) is None:
        return text
    digits, _, exponent = plain_digits(text).lower().partition("e")
    digits = group_digits(digits) if call.get("fmt") == "commas" else digits
    return _signed(digits) + (power_of_ten(exponent) if exponent else "")


def _value_unit(code: str) -> str:
    if code in _VALUE_UNITS:
        return _VALUE_UNITS[code]
    factors = code.split(".") if code.isascii() and "<" not in code else [code]
    return "⋅".join(
        (base := factor.rstrip("-0123456789")) + sup(_signed(factor[len(base) :])) if factor[:1].isalpha() else factor
        for factor in factors
    )


def _uncertainty(upper: str, lower: str = "") -> str:
    """Without raising either part, which after a digit would make it an exponent."""
    return f"+{upper.lstrip('+')}{MINUS}{lower.lstrip('-' + MINUS)}" if lower else f"±{upper}"


def _value(call: Call) -> str:
    number, *rest = [_value_number(call, part) for part in filled(call)] or [""]
    number += call.get("end")
    exponent = call.get("e")
    if rest and rest[0] in _VALUE_RANGES:
        number += "".join(_VALUE_RANGES.get(part, part) for part in rest)
    elif rest and rest[0].startswith("("):
        number += rest[0]
    elif rest:
        number += _uncertainty(*rest[:2]) + call.get("errend")
        number = f"({number})" if exponent and len(rest) == 1 else number
    if exponent:
        number = number + power_of_ten(exponent) if number else power_of_ten(exponent)[1:]
    unit = _value_unit(call.get("u", "ul")) + wrap("/", _value_unit(call.get("up", "upl")))
    return call.get("p") + join("" if unit in _UNSPACED_UNITS else " ", number, unit) + call.get("s")


def _numeric(write: Callable[[float, int], str], default: int = 0) -> Handler:
    """A handler of a number and a count of digits. Anything else is given as typed."""

    def handler(call: Call) -> str:
        value, digits = read_number(call.get(1)), read_integer(call.get(2))
        return call.get(1) if value is None else write(value, default if digits is None else digits)

    return handler


def _scientific(value: float, figures: int) -> str:
    digits, _, exponent = f"{value:.{min(figures, 15) - 1 if figures > 0 else 14}e}".partition("e")
    return _signed(digits if figures > 0 else without_trailing_zeros(digits)) + power_of_ten(str(int(exponent)))


def _percentage(call: Call) -> str | None:
    part, whole = read_number(call.get(1)), read_number(call.get(2, default="100"))
    if part is None or not whole:
        return None
    number = write_rounded(100 * part / whole, read_integer(call.get(3)) or 0)
    return (number if is_yes(call.get("pad")) else without_trailing_zeros(number)) + "%"


def _ordinal(call: Call) -> str:
    number = read_integer(call.get(1))
    return call.get(1) if number is None else ordinal(number)


def _in_words(call: Call, *, is_ordinal: bool = False) -> str:
    if (number := read_integer(call.get(1))) is None:
        return call.get(1)
    words = spell_ordinal(number) if is_ordinal or is_yes(call.get("ord")) else spell(number)
    return words.capitalize() if call.get("case").lower() == "u" else words


def _spelled_if_small(call: Call) -> str:
    return _in_words(call) if len(call.get(1)) == 1 else group_digits(call.get(1))


def _roman(call: Call) -> str:
    number = read_integer(call.get(1))
    return call.get(1) if number is None else roman(number)


def _in_groups(call: Call) -> str:
    """The gaps between the groups are margins, and not text."""
    return join(" ", "".join(filled(call)) + (call.get("e") and power_of_ten(call.get("e"))), call.get("u"))


HANDLERS: Family = {
    "Frac|Fraction|Frac2|Sortfrac|Sort frac|Fract|Vulgar fraction": _fraction("⁄"),
    "Sfrac|Sfrac nobar": _fraction("/"),
    "Val": _value,
    "E|X10^|Times ten|Esp": lambda call: power_of_ten(call.get(1)),
    "10^": lambda call: power_of_ten(call.get(1))[1:],
    "Gaps": _in_groups,
    "±|Plusminus|Plus or minus": lambda call: _uncertainty(call.get(1), call.get(2)),
    "Nts|Ntsp|Number table sorting|Commas|Formatnum|Format number": (
        lambda call: call.get("prefix") + _signed(group_digits(call.get(1))) + call.get("suffix")
    ),
    "Round|Rnd|Decimals": _numeric(write_rounded),
    "Sigfig|Significant figures": _numeric(lambda value, n: write_rounded(value, n - 1 - magnitude(value)), 2),
    "Scientific notation|Scinote": _numeric(_scientific),
    "Percentage|Percent|Pct": _percentage,
    "Ordinal|Ord|Nth": _ordinal,
    "Number to word|Numtext|Cardinal to word|Num2word|Numbertoword|Number to words": _in_words,
    "Ordinal to word": lambda call: _in_words(call, is_ordinal=True),
    "Spellnum per MOS|Spellnum": _spelled_if_small,
    "Roman": _roman,
}
