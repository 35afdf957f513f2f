"""Converted values, rounded by the rules of Wikipedia's Module:Convert."""

import math
from decimal import Decimal
from typing import NamedTuple

from ambigqa_evidence.render.templates.call import Call
from ambigqa_evidence.render.templates.english.convert.arguments import RANGE_WORDS, Amount, Arguments, Measure
from ambigqa_evidence.render.templates.english.convert.units import Unit, convert_value, find_unit
from ambigqa_evidence.render.templates.numerals import (
    MAX_PLACES,
    MINUS,
    magnitude,
    power_of_ten,
    read_integer,
    write_fraction,
)

# Targets that are written in several units, largest first.
_MIXED_TARGETS = {
    "ftin": "ft in", "footin": "foot in", "ydft": "yd ft", "ydftin": "yd ft in", "mich": "mi ch", "miyd": "mi yd",
    "mift": "mi ft", "miydftin": "mi yd ft in", "stlb": "st lb", "stlboz": "st lb oz", "lboz": "lb oz",
}  # fmt: skip
# Lists of targets that have a code of their own, or in which tons go by their symbols.
_TARGET_LISTS = {
    "ton": "LT ST", "floz": "impoz USoz", "st and lb": "stlb",
    "t LT ST": "t lt sht", "LT ST t": "lt sht t", "ST LT t": "sht lt t", "LT t ST": "lt t sht", "ST t LT": "sht t lt",
}  # fmt: skip
_STEPS = {"0.5": 0.5, "5": 5, "10": 10, "25": 25, "50": 50}
_MOST_DIGITS = 14
_MOST_TARGETS = 6


class Rounding(NamedTuple):
    """The ways to round that a call can ask for. The first that is set wins."""

    denominator: int
    places: int | None
    figures: int
    step: float
    is_scientific: bool  # the input was, so the output turns to powers of ten sooner


def find_targets(codes: str) -> list[list[Unit]]:
    """The units of each conversion in a target such as `ftin cm`. Unknown ones are left out."""
    if unit := find_unit(codes):
        return [[unit]]
    codes = _TARGET_LISTS.get(codes, codes).replace("_", " ")
    listed = codes.split("+") if "+" in codes else codes.replace("100 ", "100").split()
    targets = (
        map(find_unit, _MIXED_TARGETS[code].split() if code in _MIXED_TARGETS else [code])
        for code in listed[:_MOST_TARGETS]
    )
    return [units for target in targets if (units := list(filter(None, target)))]


def convert_measures(call: Call, arguments: Arguments, units: list[Unit]) -> list[Measure]:
    """Each value of the call in these units, or nothing if they are of another kind."""
    target = units[-1]
    if call.get("order") == "out" and [unit for _, unit in arguments.measures[0]] == units:
        return arguments.measures
    values, defaults = [], []
    for word, measure in zip(("to", *arguments.range_words), arguments.measures, strict=True):
        source = measure[-1][1]
        total = sum(amount.value * (unit.size / source.size) for amount, unit in measure)
        if (value := convert_value(total, source, target)) is None:
            return []
        if RANGE_WORDS[word][0] == " ± " and source.kind == "temperature":  # a difference has no zero point
            value = total * source.size / target.size
        values.append(value)
        defaults.append(_default_places(measure, total, value, target))
    if call.get("round") != "each":
        defaults = [max(defaults)] * len(defaults)
    rounding = _read_rounding(call, arguments)
    return [
        _split(value, places, rounding, units) if len(units) > 1 else [(_round(value, places, rounding), target)]
        for value, places in zip(values, defaults, strict=True)
    ]


def _read_rounding(call: Call, arguments: Arguments) -> Rounding:
    return Rounding(
        denominator=min(abs(read_integer(call.get("frac")) or 0), 10_000),
        places=arguments.places,
        figures=max(0, min(read_integer(call.get("sigfig")) or 0, _MOST_DIGITS)),
        step=_STEPS.get(call.get("round", "disp"), 0),
        is_scientific="×" in arguments.measures[0][0][0].shown,
    )


def _default_places(measure: Measure, given: float, converted: float, target: Unit) -> int:
    """As precise as the input, and at least two significant figures (three, counted in kelvins, for temperatures)."""
    amount, source = measure[-1]
    places = max(amount.places, 0) if len(measure) > 1 else amount.places
    if source.kind == "temperature":
        kelvins = abs((given - source.zero) * source.size)
        return max(math.floor(places), 2 - magnitude(kelvins) if kelvins > 1e-8 else 2)
    if not given or not converted:
        return 0
    if target.code in ("ft", "lb") and given == math.floor(given):  # or 50 m would come out shorter than 49.5 m
        shift = -math.log10(source.size)
    elif len(measure) > 1 and source.code == "in":  # people's heights, to the centimetre
        shift = math.log10(target.size) + 2
    else:
        shift = math.log10(abs(given / converted))
    return max(math.floor(places + (shift + math.log10(2))), 1 - magnitude(converted))


def _round(value: float, default_places: int, rounding: Rounding) -> Amount:
    size = abs(value)
    if rounding.denominator > 1 and size < 1e8:
        return _nearest_fraction(value, rounding.denominator)
    if rounding.places is None and rounding.figures:
        rounded = Decimal(f"{size:.{rounding.figures - 1}e}")
    elif rounding.places is None and rounding.step:
        rounded = Decimal(f"{math.floor(size / rounding.step + 0.5) * rounding.step:.1f}".removesuffix(".0"))
    else:
        rounded = _round_to(size, default_places if rounding.places is None else rounding.places)
    sign = MINUS if value < 0 and rounded else ""
    return Amount(math.copysign(float(rounded), value), sign + _write(rounded, rounding.is_scientific))


def _round_to(size: float, places: int) -> Decimal:
    places = max(-10 * MAX_PLACES, min(places, _MOST_DIGITS - 1 - magnitude(size)))
    if places < 0:
        return Decimal(f"{size / 10.0**-places:.0f}e{-places}")
    nudge = 2e-14 if places <= 8 else 0  # so that a half which floats hold as 0.4999... rounds up
    return Decimal(f"{size + nudge:.{places}f}")


def _write(rounded: Decimal, is_scientific: bool) -> str:
    lowest, highest = (-2, 2) if is_scientific else (-4, 8)
    if not rounded or lowest <= rounded.adjusted() <= highest:
        return f"{rounded:,f}"
    first, *rest = rounded.as_tuple().digits[:_MOST_DIGITS]
    return f"{first}.{''.join(map(str, rest))}".rstrip(".") + power_of_ten(str(rounded.adjusted()))


def _nearest_fraction(value: float, denominator: int) -> Amount:
    count = math.floor(abs(value) * denominator + 0.5 + 2e-14)
    whole, numerator = divmod(count, denominator)
    sign = MINUS if value < 0 and count else ""
    if not numerator:
        return Amount(math.copysign(whole, value), f"{sign}{whole:,}")
    common = math.gcd(numerator, denominator)
    fraction = (whole, numerator // common, denominator // common)
    shown = write_fraction(f"{whole:,}" if whole else "", str(fraction[1]), str(fraction[2]))
    return Amount(math.copysign(count / denominator, value), sign + shown, fraction=fraction)


def _split(value: float, default_places: int, rounding: Rounding, units: list[Unit]) -> Measure:
    """A value in the smallest of the units, as `5 ft 9 in`. It is never rounded past whole small units."""
    rounded = _round(abs(value), default_places, rounding)
    decimals = len(rounded.shown.partition(".")[2])
    rest = rounded.value if decimals or rounding.denominator > 1 else math.floor(abs(value) + 0.5)
    parts: Measure = []
    for unit in units[:-1]:
        count, rest = divmod(rest, max(1, round(unit.size / units[-1].size)))
        if count or parts:
            parts.append((Amount(count, f"{count:,.0f}"), unit))
    if rounded.fraction:
        parts.append((_nearest_fraction(rest, rounding.denominator), units[-1]))
    else:
        parts.append((Amount(rest, f"{rest:,.{decimals}f}" if rest else "0"), units[-1]))
    if value < 0:
        first, unit = parts[0]
        parts[0] = (Amount(-first.value, MINUS + first.shown), unit)
    return parts
