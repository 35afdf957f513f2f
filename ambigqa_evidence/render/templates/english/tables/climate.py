"""Tables of a place's climate, month by month, in both metric and imperial units."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import NamedTuple

from ambigqa_evidence.render.templates.call import Call
from ambigqa_evidence.render.templates.days import MONTHS
from ambigqa_evidence.render.templates.english.measurements import converted
from ambigqa_evidence.render.templates.english.tables.writing import source_note, whole_table
from ambigqa_evidence.render.templates.markup import Family, in_sequence, with_notes, wrap
from ambigqa_evidence.render.templates.numerals import decimal_places, read_number, write_rounded

_MONTHS = [month[:3] for month in MONTHS]
_DEGREES, _RAIN, _SNOW = ("C", "F"), ("mm", "cm", "inch"), ("cm", "mm", "inch")
_UNIT_NAMES = {"C": "°C", "F": "°F", "inch": "inches"}
_PER_INCH = {"mm": 25.4, "cm": 2.54}


class _Measure(NamedTuple):
    field: str  # as in `Jan record high C`, between the month and the unit
    label: str
    over_the_year: Callable[[Sequence[float]], float]
    units: tuple[str, ...] = ()  # in which it may be given; inches are converted to the first


_MEASURES = (
    _Measure("maximum humidex", "Record high humidex", max),
    _Measure("record high", "Record high", max, _DEGREES),
    _Measure("avg record high", "Mean maximum", max, _DEGREES),
    _Measure("high", "Mean daily maximum", fmean, _DEGREES),
    _Measure("mean", "Daily mean", fmean, _DEGREES),
    _Measure("low", "Mean daily minimum", fmean, _DEGREES),
    _Measure("avg record low", "Mean minimum", min, _DEGREES),
    _Measure("record low", "Record low", min, _DEGREES),
    _Measure("chill", "Record low wind chill", min),
    _Measure("precipitation", "Average precipitation", sum, _RAIN),
    _Measure("rain", "Average rainfall", sum, _RAIN),
    _Measure("snow", "Average snowfall", sum, _SNOW),
    _Measure("snow depth", "Average extreme snow depth", max, _SNOW),
    _Measure("precipitation days", "Average precipitation days", sum),
    _Measure("rain days", "Average rainy days", sum),
    _Measure("snow days", "Average snowy days", sum),
    _Measure("humidity", "Average relative humidity (%)", fmean),
    _Measure("afthumidity", "Average afternoon relative humidity (%)", fmean),
    _Measure("dew point", "Average dew point", fmean, _DEGREES),
    _Measure("sun", "Mean monthly sunshine hours", sum),
    _Measure("d sun", "Mean daily sunshine hours", fmean),
    _Measure("light", "Mean daily daylight hours", fmean),
    _Measure("percentsun", "Percentage possible sunshine", fmean),
    _Measure("uv", "Average ultraviolet index", fmean),
)


def _weather_box(call: Call) -> str | None:
    rows = filter(None, (_row(call, measure) for measure in _MEASURES))
    first, second = call.get("source", "source 1", "source1"), call.get("source 2", "source2")
    sources = source_note(first, "Source 1" if second else "Source"), source_note(second, "Source 2")
    return whole_table(
        "Climate data" + wrap(" for ", call.get("location")), ["Month", *_MONTHS, "Year"], rows, *sources
    )


def _row(call: Call, measure: _Measure) -> list[str]:
    """A label, twelve months and the year, which is worked out if it is not given. Empty if no month is."""
    for unit in measure.units or ("",):
        ending = ("" if measure.field.startswith("d ") else " ") + measure.field + wrap(" ", unit)  # `Jand sun`
        if any(values := [call.get(month + ending) for month in _MONTHS]):
            values.append(call.get("year" + ending) or _for_the_year(values, measure))
            if unit:
                return _in_both_units(measure, values, unit, metric_first=bool(call.get("metric first")))
            hour = wrap("at ", call.get("time day")) if "humidity" in ending else ""
            condition = wrap("≥ ", call.get(f"unit {measure.field}")) or hour
            return [with_notes(measure.label, condition), *map(_tidied, values)]
    return []


def _for_the_year(months: list[str], measure: _Measure) -> str:
    numbers = [0.0 if month.lower() == "trace" else read_number(month) for month in months]
    known = [number for number in numbers if number is not None]
    if len(known) < len(months):
        return ""
    return write_rounded(measure.over_the_year(known), max(map(decimal_places, months)))


def _in_both_units(measure: _Measure, values: list[str], unit: str, *, metric_first: bool) -> list[str]:
    is_metric = unit not in ("F", "inch")
    other = measure.units[-1] if is_metric else measure.units[0]
    pairs = [(_UNIT_NAMES.get(unit, unit), _UNIT_NAMES.get(other, other))]
    pairs += [(_tidied(value), _in_other_unit(value, unit, other)) for value in values]
    names, *cells = (with_notes(*(pair if is_metric == metric_first or not pair[1] else pair[::-1])) for pair in pairs)
    return [f"{measure.label} {names}", *cells]


def _in_other_unit(text: str, unit: str, other: str) -> str:
    if (value := read_number(text)) is None:
        return ""
    places = decimal_places(text)
    if unit in _DEGREES:
        return write_rounded(value * 1.8 + 32 if unit == "C" else (value - 32) / 1.8, places)
    if not value:
        return _tidied(text)
    if unit == "inch":
        return converted(_tidied(text), "in", other, disp="number")
    return write_rounded(value / _PER_INCH[unit], places + 1 if unit == "mm" else max(places, 1))


def _tidied(text: str) -> str:
    """A number with separators and a true minus sign. Other text, such as "trace", stays."""
    value = read_number(text)
    return text if value is None else write_rounded(value, decimal_places(text))


def _climate_chart(call: Call) -> str | None:
    """A title, and then a low, a high and the precipitation for each month."""
    title, *values = [value.strip() for value in in_sequence(call)] or [""]
    degrees, depth = ("F", "inch") if call.get("units") == "imperial" else ("C", "mm")
    by_field = {measure.field: measure for measure in _MEASURES}
    rows = (
        _in_both_units(by_field[field], values[start:36:3], unit, metric_first=depth == "mm")
        for start, field, unit in ((1, "high", degrees), (0, "low", degrees), (2, "precipitation", depth))
    )
    return whole_table(title, ["Month", *_MONTHS], rows, source_note(call.get("source")))


HANDLERS: Family = {
    "weather box|weatherbox|infobox weather|weather|climate box": _weather_box,
    "climate chart": _climate_chart,
}
