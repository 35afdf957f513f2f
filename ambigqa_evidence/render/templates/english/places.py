"""Coordinates and the codes of places."""

from ambigqa_evidence.render.templates.call import Call
from ambigqa_evidence.render.templates.markup import Family, argument, filled, join, with_notes, wrap
from ambigqa_evidence.render.templates.numerals import plain_digits, read_number

_SIGNS = "°′″"


def coordinates(call: Call) -> str:
    """Nothing if they are shown only beside the title."""
    if call.get("display") in ("title", "t"):
        return ""
    parts = [part.upper() for part in filled(call)[:8] if ":" not in part]
    for count in (1, 2, 3):
        if len(parts) > 2 * count + 1 and parts[count] in ("N", "S"):
            return f"{_angle(parts[: count + 1])} {_angle(parts[count + 1 : 2 * count + 2])}"
    as_minutes = call.get("format") == "dms"
    return join(
        " ", *(_decimal_angle(part, sides, as_minutes) for part, sides in zip(parts, ("NS", "EW"), strict=False))
    )


def _angle(parts: list[str]) -> str:
    *numbers, side = parts
    return "".join(number + sign for number, sign in zip(numbers, _SIGNS, strict=False)) + side


def _decimal_angle(text: str, sides: str, as_minutes: bool) -> str:
    value = read_number(text)
    if value is None or abs(value) > 360:
        return ""
    digits, side = plain_digits(text).lstrip("+-"), sides[value < 0]
    places = len(digits.partition(".")[2])
    if not as_minutes or not places:
        return _angle([digits, side])
    if places <= 2:
        degrees, minutes = divmod(round(abs(value) * 60), 60)
        return _angle([str(degrees), f"{minutes:02}", side])
    minutes, seconds = divmod(round(abs(value) * 3600), 60)
    return _angle([str(minutes // 60), f"{minutes % 60:02}", f"{seconds:02}", side])


def _airport_codes(call: Call) -> str:
    codes = join(", ", *(wrap(f"{name}: ", call.get(n)) for n, name in enumerate(("IATA", "ICAO", "FAA LID"), 1)))
    return codes if call.get("p") == "n" else wrap("(", codes, ")")


def _junction(call: Call) -> str:
    """Pairs of a kind of road and its number, and then the places that they lead to."""
    roads = []
    for n in range(1, 7):
        kind, number = call.get(2 * n - 1), call.get(2 * n)
        road = join(" ", join("-" if kind == "I" else " ", kind, number), call.get(f"dir{n}"))
        roads.append(with_notes(road, call.get(f"name{n}")))
    places = (call.get(f"city{n}", f"location{n}") for n in range(1, 5))
    return join(" – ", join(" / ", *roads, call.get("road")), join(", ", *places))


HANDLERS: Family = {
    "Coord|Coor|Coor d|Coor dm|Coor dms|Coor at d|Coor at dm|Coor at dms|Coordinates": coordinates,
    "Airport codes": _airport_codes,
    "Gbmapping|Grid reference": lambda call: wrap("grid reference ", call.get(1)),
    "Gbmappingsmall|Gbm4ibx|Oscoor": argument(2, 1),
    "Postcode": lambda call: "".join(filled(call)),
    "Reporting mark": lambda call: wrap("(reporting mark ", ", ".join(filled(call)), ")"),
    "UTC": lambda call: "UTC" + call.get(1).replace("-", "−"),
    "Jct": _junction,
    "Stnlnk|Stnlink|Rws|Stn|STN|Station|Metro|Metrostation|Lus|Tram|Ferry": argument("alt", 3, 1),
    "Amtk|Bts|Lrt|Mrt|Lirr|Mnrr|Njts|Wmata|Bart|LUL stations|DLR stations": argument("station", 1),
    "Station link|Stl": argument(2),  # the first names the railway
}
