"""Chemistry, mathematics, astronomy, music and characters."""

import re
import unicodedata

from ambigqa_evidence.render.marks import without_controls
from ambigqa_evidence.render.templates.call import Call, Handler
from ambigqa_evidence.render.templates.english.data import read_table
from ambigqa_evidence.render.templates.markup import Family, argument, around, filled, join, sub, sup, wrap
from ambigqa_evidence.render.templates.numerals import MINUS

_ELEMENTS = dict(entry.split() for row in read_table("elements.txt") for entry in row)
_FORMULA_PART = re.compile(
    r"(?P<markup><[a-z/][^<>]*>|&#?\w{1,30};|\[\[[^\[\]|]*\|)"
    r"|\\(?P<ligand>[hm]\{[0-9]\})|\\(?P<bond>[sdtqh*-])|(?P<arrow><->|->|\*)"
    r"|\^\{(?P<raised>[^{}]*)\}|_\{(?P<lowered>[^{}]*)\}|\((?P<bracketed>[0-9]{0,2}[+-])\)"
    r"|(?:\^|(?<=[\w)\]])(?=[+-]))(?P<charge>[0-9]{0,2}[+-][0-9]{0,2})(?![\w>])"
    r"|(?<=[A-Za-z)\]])(?P<count>[0-9]+(?:\.[0-9]+)?)"
)
_LONGEST_FORMULA = 400
_BONDS = {"s": MINUS, "d": "=", "t": "≡", "q": "≣", "h": "η", "*": "*", "-": "-"}
_ARROWS = {"<->": " ⇌ ", "->": " → ", "*": "·"}
_MUSIC = {
    "flat": "♭", "b": "♭", "sharp": "♯", "#": "♯", "natural": "♮", "n": "♮", "doubleflat": "𝄫", "bb": "𝄫",
    "doublesharp": "𝄪", "x": "𝄪", "##": "𝄪", "quarter": "♩", "quarternote": "♩", "crotchet": "♩", "eighth": "♪",
    "eighthnote": "♪", "quaver": "♪", "half": "𝅗𝅥", "whole": "𝅝", "treble": "𝄞", "bass": "𝄢", "segno": "𝄋", "coda": "𝄌",
    "commontime": "𝄴", "common-time": "𝄴", "cuttime": "𝄵", "cut-time": "𝄵", "dim": "°", "halfdim": "ø", "aug": "+",
}  # fmt: skip
_CODE_POINT = re.compile(r"(?:U\+)?([0-9A-Fa-f]{1,5})")
_PARTICLES = {
    "electron": "e−", "positron": "e+", "proton": "p", "proton+": "p+", "neutron": "n", "neutron0": "n0", "photon": "γ",
    "gamma": "γ", "alpha": "α", "beta": "β", "beta-": "β−", "beta+": "β+", "muon": "μ−", "antimuon": "μ+", "tau": "τ−",
    "neutrino": "ν", "electron neutrino": "νe", "muon neutrino": "νμ", "tau neutrino": "ντ", "pion": "π", "pion+": "π+",
    "pion-": "π−", "pion0": "π0", "kaon": "K", "kaon+": "K+", "kaon-": "K−", "kaon0": "K0", "w boson": "W",
    "w boson+": "W+", "w boson-": "W−", "w boson+-": "W±", "z boson": "Z", "z boson0": "Z0", "gluon": "g",
}  # fmt: skip
_ASTRONOMICAL_UNITS = {
    "Solar mass": "M☉", "Solar radius": "R☉", "Solar luminosity": "L☉", "Earth mass": "M🜨", "Earth radius": "R🜨",
    "Jupiter mass": "M<sub>J</sub>", "Jupiter radius": "R<sub>J</sub>",
}  # fmt: skip


def _chem(call: Call) -> str:
    """Symbols alternate with counts and charges."""
    text = ""
    for part in filled(call):
        if part.endswith(("+", "-", MINUS)) and len(part) <= 4:
            text += sup(part.replace("-", MINUS))
        else:
            text += sub(part) if part[0].isdigit() and text else part
    return text


def _formula_part(match: re.Match[str]) -> str:
    kind = match.lastgroup or ""
    text = match[kind]
    if kind in ("raised", "bracketed", "charge"):
        return sup(text.replace("-", MINUS))
    if kind == "ligand":
        return f"η{sup(text[2])}-" if text[0] == "h" else f"μ{sub(text[2])}-"
    if kind in ("lowered", "count"):
        return sub(text)
    return (_BONDS if kind == "bond" else _ARROWS).get(text, text)


def _chem2(call: Call) -> str:
    formula = "".join(filled(call)).replace(MINUS, "-")
    return _FORMULA_PART.sub(_formula_part, formula) if len(formula) <= _LONGEST_FORMULA else formula


def _nuclide(call: Call) -> str:
    element = call.get(1)
    return sup(call.get(2) + call.get(3)) + _ELEMENTS.get(element.lower(), element)


def _time_signature(top: str, bottom: str) -> str:
    """The two numbers stand one above the other."""
    return join(" ", top, bottom)


def _music(call: Call) -> str | None:
    """Of a scale degree or a chord, which has a second argument, only that is given."""
    symbol = call.get(1).lower()
    return _time_signature(call.get(2), call.get(3)) if symbol == "time" else _MUSIC.get(symbol, call.get(2) or None)


def _unicode_character(call: Call) -> str | None:
    if not (match := _CODE_POINT.fullmatch(call.get(1))):
        return None
    character = chr(code := int(match[1], 16))
    glyph = f"&#{code};" if character.isprintable() else ""
    return join(" ", f"U+{code:04X}", glyph, unicodedata.name(character, "") or without_controls(call.get(2)).upper())


def _sexagesimal(*signs: str) -> Handler:
    return lambda call: join(" ", *(wrap("", call.get(n), sign) for n, sign in enumerate(signs, 1)))


def _root(call: Call) -> str:
    return f"{sup(call.get(2))}√{call.get(1)}"


HANDLERS: Family = {
    "Chem": _chem,
    "Chem2": _chem2,
    "Nuclide|Nuclide2|SimpleNuclide|SimpleNuclide2|Simple nuclide": _nuclide,
    "Subatomic particle|SubatomicParticle": lambda call: _PARTICLES.get(call.get(1).lower()),
    "Math|Mvar|Bigmath|Mathcal|Mathbb|Vec|Texhtml": argument(1),
    "Tmath": lambda call: wrap("<math>", call.get(1), "</math>"),
    "Sqrt|Radic|Radical": _root,
    "Abs|Mabs": around("&#124;", "&#124;"),
    "Norm": around("‖", "‖"),
    "Mset|Brace": lambda call: f"&#123;{', '.join(filled(call))}&#125;",
    "Floor": around("⌊", "⌋"),
    "Ceil": around("⌈", "⌉"),
    "Bra": around("⟨", "&#124;"),
    "Ket": around("&#124;", "⟩"),
    "Bra-ket": lambda call: f"⟨{call.get(1)}&#124;{call.get(2)}⟩",
    "Open-open": lambda call: f"({', '.join(filled(call))})",
    "Open-closed": lambda call: f"({', '.join(filled(call))}&#93;",
    "Closed-open": lambda call: f"&#91;{', '.join(filled(call))})",
    "Closed-closed": lambda call: f"&#91;{', '.join(filled(call))}&#93;",
    "Prime": around("", "′"),
    "Pprime": around("", "″"),
    "Pars": around("(", ")"),
    "Degree|Deg": around("", "°"),
    "EquationNote|EquationRef": argument(2, 1),
    "DentalFormula|Dental formula": lambda call: join("/", call.get("upper"), call.get("lower")),
    "|".join(_ASTRONOMICAL_UNITS): lambda call: join(" ", call.get(1), _ASTRONOMICAL_UNITS[call.name]),
    "RA": _sexagesimal("<sup>h</sup>", "<sup>m</sup>", "<sup>s</sup>"),
    "DEC": _sexagesimal("°", "′", "″"),
    "M": lambda call: join(" ", "M" + sub(call.get(1)), call.get(2)),
    "Music": _music,
    "Time signature|Timesig": lambda call: _time_signature(call.get(1), call.get(2)),
    "Unichar": _unicode_character,
    "U+": around("U+"),
}
