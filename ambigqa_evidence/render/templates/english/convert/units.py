"""Units by their codes: those in data/units.txt, and their multiples and quotients."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from ambigqa_evidence.render.templates.english.data import read_table

_SI_PREFIXES = {
    "Y": (24, "yotta"), "Z": (21, "zetta"), "E": (18, "exa"), "P": (15, "peta"), "T": (12, "tera"), "G": (9, "giga"),
    "M": (6, "mega"), "k": (3, "kilo"), "h": (2, "hecto"), "da": (1, "deca"), "": (0, ""), "d": (-1, "deci"),
    "c": (-2, "centi"), "m": (-3, "milli"), "μ": (-6, "micro"), "n": (-9, "nano"), "p": (-12, "pico"),
    "f": (-15, "femto"), "a": (-18, "atto"),
}  # fmt: skip
_TYPED_PREFIXES = {"u": "μ", "kilo": "k", "centi": "c", "milli": "m", "micro": "μ"}
_LETTER_POWERS = {"k": 3, "M": 6, "G": 9, "T": 12, "P": 15}  # as in Mcuft
_MULTIPLE = re.compile(r"e(3|6|9|12|15)(\D.*)|([kMGTP])((?:cuft|ft3|cum)(?:/.*)?)")
_PLURAL = re.compile(r"\((?:(\w+)/)?(\w+)\)")
_SPELLINGS = str.maketrans({"²": "2", "³": "3", "·": ".", "⋅": ".", "µ": "μ", "\xa0": " ", "_": " "})
_LONGEST_CODE = 40


class Unit(NamedTuple):
    code: str
    kind: str = ""  # only units of one kind convert to each other; an unknown unit has none
    size: float = 1.0
    symbol: str = ""  # empty if the unit always goes by its name
    singular: str = ""
    plural: str = ""
    target: str = ""
    zero: float = 0.0  # absolute zero on a temperature scale
    power: int = 0  # 6 in `e6km`, million kilometres
    before: str = ""  # what precedes the number: `$` in `$5 per acre`, or `Mach `

    def default_target(self, value: float) -> str:
        low, *rest = self.target.split(" < ")
        return low if not rest or 0 < value < float(rest[0]) else rest[1]


_ANNUM = Unit("a", "time", 31_557_600, "a", "annum")  # below a slash, `a` is a year and not an area


def find_unit(code: str) -> Unit | None:
    return _find_unit(code) if len(code) <= _LONGEST_CODE else None


def unknown_unit(code: str) -> Unit:
    """A unit that converts to nothing and is shown as it was typed."""
    return Unit(code, symbol=code, singular=code, plural=code)


def convert_value(value: float, source: Unit, target: Unit) -> float | None:
    """None if the units do not measure the same thing."""
    if source.kind == target.kind:
        return (value - source.zero) * (source.size / target.size) + target.zero
    if source.kind.split("/") == target.kind.split("/")[::-1] and value > 1e-30:  # mpg and L/100 km
        return 1 / (value * source.size * target.size)
    return None


@lru_cache(maxsize=2048)
def _find_unit(code: str) -> Unit | None:
    code = code.replace("&nbsp;", " ").translate(_SPELLINGS).replace("100 ", "100")
    if "*" in code:
        return None
    unit = _listed_units().get(code) or _prefixed(code) or _multiple(code) or _quotient(code)
    return unit._replace(target=_special_targets().get(unit.code, unit.target)) if unit else None


def _prefixed(code: str) -> Unit | None:
    shape = code[:2] if code.startswith(("sq", "cu")) else ""
    rest = code.removeprefix(shape)
    for typed in (*_SI_PREFIXES, *_TYPED_PREFIXES):
        if rest.startswith(typed) and (unit := _listed_units().get(f"{shape}*{rest.removeprefix(typed)}")):
            prefix = _TYPED_PREFIXES.get(typed, typed)
            power, name = _SI_PREFIXES[prefix]
            dimensions = {"*m2": 2, "*m3": 3}.get(unit.code, 1)
            return unit._replace(
                code=unit.code.replace("*", prefix),
                size=unit.size * 10.0 ** (power * dimensions),
                symbol=unit.symbol.replace("*", prefix),
                singular=unit.singular.replace("*", name),
                plural=unit.plural.replace("*", name),
            )
    return None


def _multiple(code: str) -> Unit | None:
    match = _MULTIPLE.fullmatch(code)
    if not match or not (unit := find_unit(match[2] or match[4])) or unit.power or unit.kind == "temperature":
        return None
    power = int(match[1]) if match[1] else _LETTER_POWERS[match[3]]
    return unit._replace(code=f"e{power}{unit.code}", size=unit.size * 10**power, power=power)


def _quotient(code: str) -> Unit | None:
    over, slash, under = code.partition("/")
    if not slash or "/" in under or not (bottom := _ANNUM if under == "a" else find_unit(under)):
        return None
    is_count = over in ("", "$", "£", "€")
    if not (top := Unit(over, target=over, before=over) if is_count else find_unit(over)):
        return None
    bottom_target = under if bottom.kind == "time" else bottom.default_target(1000).partition(" ")[0]
    return Unit(
        code,
        kind=f"{top.kind}/{bottom.kind}",
        size=top.size / bottom.size,
        symbol=f"{top.symbol or top.singular}/{bottom.symbol or bottom.singular}",
        singular=f"{top.singular} per {bottom.singular}".lstrip(),
        plural=f"{top.plural} per {bottom.singular}".lstrip(),
        target=f"{top.default_target(1000).partition(' ')[0]}/{bottom_target}",
        power=top.power,
        before=top.before,
    )


@cache
def _listed_units() -> dict[str, Unit]:
    units, kind = {}, ""
    for row in read_table("units.txt"):
        if len(row) == 1:
            kind = row[0]
            continue
        codes, size, symbol, name, target, *zero = row
        aliases = codes.split(", ")
        singular, plural = _PLURAL.sub(r"\1", name), _PLURAL.sub(r"\2", name)
        unit = Unit(aliases[0], kind, float(size), symbol, singular, plural, target, float(zero[0]) if zero else 0.0)
        units.update(dict.fromkeys(aliases, unit if name else unit._replace(before=f"{unit.code} ")))
    return units


@cache
def _special_targets() -> dict[str, str]:
    return {code: target for target, *codes in read_table("unit-targets.txt") for code in codes}
