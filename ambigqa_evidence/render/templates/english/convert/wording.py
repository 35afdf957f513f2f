"""One side of a conversion in words: `14 kilometres`, `12-mile`, `4.7–7.1 in`."""

from typing import NamedTuple

from ambigqa_evidence.render.templates.english.convert.arguments import RANGE_WORDS, Amount, Measure
from ambigqa_evidence.render.templates.english.convert.units import Unit
from ambigqa_evidence.render.templates.numerals import MINUS, POWER_NAMES, power_of_ten, spell, spell_fraction

_US_SPELLINGS = {"metre": "meter", "litre": "liter", "deca": "deka", "tonne": "metric ton", "US ": "U.S. "}
_CROSSES = ("x", "×", "&times;")


class Style(NamedTuple):
    is_first: bool
    symbols: bool
    temperature_symbols: bool  # unless `abbr` is given, temperatures use symbols on both sides
    power_words: bool  # `million`, not `×10⁶`
    adjective: bool
    american: bool
    joins_ranges: bool  # `5-to-10 m`: hyphens even where the unit is a symbol
    spelled: bool
    numbers_only: bool
    separator: str  # of thousands
    currency: str
    before_unit: str

    def uses_name(self, unit: Unit) -> bool:
        symbols = self.temperature_symbols if unit.kind.startswith("temperature") else self.symbols
        return not (symbols and unit.symbol)


def describe(measures: list[Measure], range_words: list[str], style: Style) -> str:
    """A value or a range, with its unit."""
    last_unit = measures[-1][-1][1]
    named = style.uses_name(last_unit)
    hyphenated = named and style.adjective
    is_dimensions = not named and last_unit.kind and any(word in _CROSSES for word in range_words)  # 2 m × 3 m
    is_mixed = any(len(parts) > 1 for parts in measures)
    text = ""
    for word, measure in zip((None, *range_words), measures, strict=True):
        if is_dimensions or is_mixed or measure is measures[-1]:
            shown = ("-" if hyphenated else " ").join(_with_unit(amount, unit, style) for amount, unit in measure)
        else:
            shown = _number(*measure[0], style)
        if word:
            joint = " by " if named and word in _CROSSES else RANGE_WORDS[word][not style.is_first]
            if joint == "–" and (is_mixed or shown.startswith(MINUS)):
                joint = " – "
            is_joined = (hyphenated and joint != " ± ") or (style.joins_ranges and word in ("to", "and", "or"))
            text += joint.replace(" ", "-") if is_joined else joint
        text += shown
    return text


def unit_label(amount: Amount, unit: Unit, style: Style) -> str:
    if not style.uses_name(unit):
        return unit.symbol.replace("US ", "U.S. ") if style.american else unit.symbol
    name = unit.singular if style.adjective or (amount.is_singular and not unit.power) else unit.plural
    if style.american:
        for british, american in _US_SPELLINGS.items():
            name = name.replace(british, american)
    return name.replace(" ", "-") if style.adjective else name


def _with_unit(amount: Amount, unit: Unit, style: Style) -> str:
    number = _number(amount, unit, style)
    if unit.power and style.power_words:
        number += ("-" if style.adjective else " ") + POWER_NAMES[unit.power]
    if style.numbers_only or not (label := unit_label(amount, unit, style)):
        return number
    if style.adjective and style.uses_name(unit):
        return f"{number}{style.before_unit.rstrip()}-{label}"
    return number + (style.before_unit or ("" if label.startswith("/") else " ")) + label


def _number(amount: Amount, unit: Unit, style: Style) -> str:
    number = _spelled(amount) if style.spelled else amount.shown.replace(",", style.separator)
    if unit.power and not style.power_words:
        number += power_of_ten(str(unit.power))
    return unit.before.replace("$", style.currency or "$") + number


def _spelled(amount: Amount) -> str:
    if amount.fraction:
        return "negative " * (amount.value < 0) + spell_fraction(*amount.fraction)
    if abs(amount.value) >= 1e18:
        return amount.shown
    decimals = "" if "×" in amount.shown else amount.shown.partition(".")[2]
    words = ["negative"] * (amount.value < 0) + [spell(int(abs(amount.value)))]
    return " ".join([*words, "point", *(spell(int(digit)) for digit in decimals)] if decimals else words)
