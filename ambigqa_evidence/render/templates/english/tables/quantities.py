"""The numbers of infoboxes as Wikipedia shows them: with separators, with their unit, and in the other system too."""

import re
from collections.abc import Mapping

from ambigqa_evidence.render.templates.english.measurements import converted
from ambigqa_evidence.render.templates.english.tables.labels import read_field_name
from ambigqa_evidence.render.templates.markup import with_notes
from ambigqa_evidence.render.templates.numerals import (
    decimal_places,
    group_digits,
    magnitude,
    plain_digits,
    read_number,
    write_rounded,
)

_PAIRS = (("km2", "sq mi"), ("km", "mi"), ("m", "ft"), ("ha", "acres"), ("kg", "lb"), ("cm", "in"), ("m2", "sq ft"))
_OTHER_UNIT = {a: b for pair in _PAIRS for a, b in (pair, pair[::-1])} | {
    "mm": "in",
    "°C": "°F",
    "°F": "°C",
    "mph": "km/h",
}
_CODES = {"sq mi": "sqmi", "sq ft": "sqft", "acres": "acre", "°C": "C", "°F": "F"}  # as {{convert}} takes them
_SIZES = {"km2": 1, "sq mi": 2.589988110336, "m": 1, "ft": 0.3048}
_TALLEST_PERSON = {"m": 3, "cm": 300, "ft": 9}
_COUNTS = frozenset({"population", "pop"})
_NOT_COUNTS = frozenset({"as", "date", "year", "time", "rank", "code"})
_ENDS_IN_NUMBER = re.compile(r"[0-9][\x00-\x1f]*$")


def with_quantities(fields: Mapping[str, str], *, is_settlement: bool) -> dict[str, str]:
    """The fields with their numbers written out. Those that give one quantity in several units become one."""
    shown: dict[str, str] = {}
    quantities: dict[str, dict[str, tuple[str, str]]] = {}  # by name without the unit: each unit's key and value
    for key, value in fields.items():
        name = read_field_name(key)
        if name.unit and (value == "auto" or _ENDS_IN_NUMBER.search(value)):
            quantities.setdefault(name.stem, {})[name.unit] = key, value
        is_count = not _COUNTS.isdisjoint(name.words) and _NOT_COUNTS.isdisjoint(name.words)
        shown[key] = group_digits(value) if is_count and read_number(value) is not None else value
    for stem, given in quantities.items():
        first, *others = (key for key, _ in given.values())
        values = {unit: value for unit, (_, value) in given.items()}
        if "density" in read_field_name(first).words:
            shown[first] = _density(stem, values, fields, is_settlement)
        else:
            shown[first] = _quantity(stem, values, is_settlement)
        for key in others:
            del shown[key]
    return shown


def _quantity(stem: str, values: dict[str, str], is_settlement: bool) -> str:
    (unit, value), *_ = values.items()
    if values.keys() == {"ft", "in"}:
        return converted(values["ft"], "ft", values["in"], "in", "m", abbr="on")
    number = read_number(value)
    if len(values) > 1 or number is None or unit not in _OTHER_UNIT:
        return with_notes(*[f"{group_digits(each)} {name}" for name, each in values.items() if each != "auto"] or [""])
    other = _OTHER_UNIT[unit]
    if is_settlement and unit in _SIZES:
        return (
            f"{group_digits(value)} {unit} ({_as_precise(value, number * _SIZES[unit] / _SIZES[other], unit)} {other})"
        )
    if stem.lower() == "height" and number < _TALLEST_PERSON.get(unit, 0):
        return converted(value, unit, *(("m", "2") if unit == "ft" else ("ftin", "0")), abbr="on")
    return converted(value, _CODES.get(unit, unit), _CODES.get(other, other), abbr="on")


def _as_precise(typed: str, result: float, unit: str) -> str:
    """A settlement's infobox rounds to the last typed digit, but leaves an area two figures and a height one."""
    digits = plain_digits(typed)
    places = decimal_places(digits) if "." in digits else len(digits.rstrip("0") or "0") - len(digits)
    return write_rounded(result, max(places, (unit not in ("m", "ft")) - magnitude(result)) if result else 0)


def _density(stem: str, values: dict[str, str], fields: Mapping[str, str], is_settlement: bool) -> str:
    """People on each unit of area. The keyword `auto` asks to divide the population by the area."""
    typed = {unit: value for unit, value in values.items() if value != "auto"}
    sides = [f"{group_digits(value)}/{unit}" for unit, value in typed.items()]
    known = [(unit, read_number(value)) for unit, value in typed.items()] or _divided(stem, fields)
    for unit, number in known if len(known) == 1 else ():
        if number and unit in ("km2", "sq mi"):
            for each in (unit, _OTHER_UNIT[unit])[len(sides) :]:
                density = number * _SIZES[each] / _SIZES[unit]
                sides.append(f"{write_rounded(density, 1 - magnitude(density) if is_settlement else 1)}/{each}")
    return with_notes(*sides) if sides else ""


def _divided(stem: str, fields: Mapping[str, str]) -> list[tuple[str, float | None]]:
    part = stem.removeprefix("population_density").strip("_")
    people = read_number(fields.get(f"population_{part or 'total'}", ""))
    for kind in [part] if part else ["land", "total"]:
        for unit, ending in (("km2", "km2"), ("sq mi", "sq_mi")):
            if people and (area := read_number(fields.get(f"area_{kind}_{ending}", ""))):
                return [(unit, people / area)]
    return []
