"""{{convert}}, and the templates that are shorthand for it."""

import re
from dataclasses import replace

from ambigqa_evidence.render.templates.call import Call, Handler
from ambigqa_evidence.render.templates.english.convert.layout import convert
from ambigqa_evidence.render.templates.markup import Family, is_no, is_yes, join, with_notes, wrap
from ambigqa_evidence.render.templates.numerals import group_digits, read_number, write_rounded

_HANDS = re.compile(r"([0-9]{1,2})(?:\.([0-3]))?")
_GAUGE = re.compile(r"(?:([0-9.]{1,6}) ?(mm|m)?|(?:([0-9]{1,2}) ?(?:ft|') ?)?(?:([0-9.]{1,6}) ?(?:in|\"))?)")
_GAUGE_NAMES = {
    "sg": "1435", "standard": "1435", "uksg": "4ft8.5in", "ussg": "4ft8.5in", "56.5": "4ft8.5in", "metre": "1000",
    "meter": "1000", "m": "1000", "cape": "3ft6in", "russian": "1520", "iberian": "1668",
}  # fmt: skip
_UNIT_PAIRS = (
    ("m", "ft"), ("km", "mi"), ("cm", "in"), ("mm", "in"), ("kg", "lb"), ("km2", "mi2"), ("m2", "ft2"), ("m3", "ft3"),
    ("C", "F"), ("ha", "acre"),
)  # fmt: skip
_CAR_UNITS = {
    "in": "mm", "mm": "in", "lb": "kg", "kg": "lb", "hp": "kW", "bhp": "kW", "PS": "kW hp", "kW": "PS hp", "lbft": "Nm",
    "Nm": "lbft", "mph": "km/h", "km/h": "mph", "L": "cuin", "CID": "L",
}  # fmt: skip


def converted(*values: str, **options: str) -> str:
    """What {{convert}} gives for these arguments."""
    return convert(Call("Convert", {str(n): value for n, value in enumerate(values, 1)} | options))


def _convert_with(**defaults: str) -> Handler:
    return lambda call: convert(replace(call, args=defaults | {k: v for k, v in call.args.items() if v}))


def _between(source: str, target: str) -> Handler:
    """The old templates for one pair of units, such as {{m to ft}}."""

    def handler(call: Call) -> str:
        abbr = "on" if is_yes(call.get("abbr")) else ""
        return converted(call.get(1, "num"), source, target, call.get("precision", 2), abbr=abbr, sp=call.get("sp"))

    return handler


def _for_cars(source: str, target: str) -> Handler:
    return lambda call: converted(call.get(1), source, target, call.get(2), abbr="on")


def _height(call: Call) -> str:
    abbr = "off" if is_no(call.get("abbr")) else "on"
    places = call.get("precision")
    for unit in ("m", "cm"):
        if value := call.get(unit):
            return converted(
                value, unit, "ftin", places or "0", abbr=abbr, frac=call.get("frac", default="" if places else "2")
            )
    feet, inches = call.get("ft"), call.get("in")
    values = [*([feet, "ft"] if feet else []), *([inches, "in"] if inches else [])]
    target = call.get("out", default="m")
    return converted(*values, target, places or ("2" if target == "m" else "0"), abbr=abbr) if values else ""


def _given_unit(call: Call) -> str:
    """Pairs of a value and a unit, of which the editor fills one: `{{convinfobox|12|km||mi}}`."""
    pairs = [(call.get(n), call.get(n + 1)) for n in (1, 3, 5, 7) if call.get(n + 1)]
    given = [part for pair in pairs if pair[0] for part in pair]
    return converted(*given, "".join(unit for value, unit in pairs if not value), abbr="on") if given else ""


def _hands(call: Call) -> str:
    """A horse's height. The digit after the point counts inches, of which a hand has four."""
    typed = [call.get(1), call.get(3)] if call.get(3) else [call.get(1)]
    word = "–" if call.get(2) in ("-", "–") else f" {call.get(2)} "
    text = wrap("", word.join(typed), " hands")
    inches = [4 * int(match[1]) + int(match[2] or 0) for match in map(_HANDS.fullmatch, typed) if match]
    if len(inches) < len(typed) or len(word) > 5:
        return text
    centimetres = (write_rounded(2.54 * value, 0) for value in inches)
    return f"{text} ({word.join(map(str, inches))} inches, {word.join(centimetres)} cm)"


def _track_gauge(call: Call) -> str:
    typed = call.get(1)
    match = _GAUGE.fullmatch(_GAUGE_NAMES.get(typed.lower(), typed.replace(",", "")))
    if not typed or not match:
        return typed
    metric, unit, feet, inches = match.groups(default="")
    millimetres = (read_number(metric) or 0) * (1000 if unit == "m" else 1)
    millimetres += 304.8 * int(feet or 0) + 25.4 * (read_number(inches) or 0)
    # Wikipedia looks the inches up; its table has the nearest 32nd, apart from standard gauge.
    exact = "1435.1" if millimetres == 1435 else f"{millimetres:.2f}"
    imperial = converted(exact, "mm", "ftin" if millimetres >= 590 else "in", frac="32", disp="out")
    sides = [f"{write_rounded(millimetres, 0)} mm", imperial.removesuffix(" 0 in")]
    first, second = sides if metric else reversed(sides)
    name = {1435: "standard gauge", 1000: "metre gauge"}.get(round(millimetres), "")
    shown = first if call.get("disp") == "1" else with_notes(first, second)
    return join(" ", shown, name if is_yes(call.get("allk", "al")) else "")


def _population_density(call: Call) -> str | None:
    people, area = read_number(call.get(1)), read_number(call.get(2))
    if people is None or not area:
        return None
    places = call.get("prec", default="0")
    density = write_rounded(people / area, int(read_number(places) or 0))
    return converted(density, f"/{call.get(3)}", wrap("/", call.get(4)), places, abbr="on")


def _tonnage(symbol: str, name: str) -> Handler:
    def handler(call: Call) -> str:
        first = call.get("first", "disp")
        unit = f"{name} ({symbol})" if first and not is_no(first) else symbol
        return join(" ", group_digits(call.get(1)), unit)

    return handler


HANDLERS: Family = {
    "Convert|Conv|Convert/2|Convert/3|Convert/4": convert,
    "Cvt": _convert_with(abbr="on"),
    "Convert/spell": _convert_with(spell="in"),
    "Convert/flip": _convert_with(order="flip"),
    **{f"{a} to {b}": _between(a, b) for pair in _UNIT_PAIRS for a, b in (pair, pair[::-1])},
    **{f"Auto {unit}": _for_cars(unit, target) for unit, target in _CAR_UNITS.items()},
    "Convinfobox": _given_unit,
    "Height": _height,
    "Hands": _hands,
    "Track gauge|RailGauge|Railgauge|Rail gauge": _track_gauge,
    "Pop density": _population_density,
    "GRT": _tonnage("GRT", "gross register tons"),
    "NRT": _tonnage("NRT", "net register tons"),
    "GT": _tonnage("GT", "gross tonnage"),
    "DWT": _tonnage("DWT", "tonnes deadweight"),
    "TEU": _tonnage("TEU", "twenty-foot equivalent units"),
}
