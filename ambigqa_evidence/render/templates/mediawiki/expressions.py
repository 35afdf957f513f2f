"""The arithmetic of `{{#expr:}}`, by operator precedence and without recursion."""

import math
import operator
import re
from collections.abc import Callable

from ambigqa_evidence.render.templates.numerals import MINUS, round_half_up

_TOKEN = re.compile(r"[0-9.]+|[a-z]+|[<>!]=|<>|\S")
_MOST_TOKENS = 2000
_CONSTANTS = {"e": math.e, "pi": math.pi}

# Each operator has its precedence in MediaWiki's ParserFunctions, and all associate to the left.
_UNARY: dict[str, tuple[int, Callable[[float], float]]] = {
    "-": (10, operator.neg),
    "+": (10, operator.pos),
    "not": (9, operator.not_),
    "abs": (9, abs),
    "ln": (9, math.log),
    **{
        name: (9, getattr(math, name))
        for name in ("sin", "cos", "tan", "asin", "acos", "atan", "exp", "sqrt", "floor", "ceil", "trunc")
    },
}
_BINARY: dict[str, tuple[int, Callable[[float, float], float]]] = {
    "e": (10, lambda left, right: left * math.pow(10, right)),
    "^": (8, math.pow),
    "*": (7, operator.mul),
    "/": (7, operator.truediv),
    "div": (7, operator.truediv),
    "mod": (7, lambda left, right: math.fmod(math.trunc(left), math.trunc(right))),
    "fmod": (7, math.fmod),
    "+": (6, operator.add),
    "-": (6, operator.sub),
    "round": (5, lambda left, right: float(round_half_up(left, math.trunc(right)))),
    "=": (4, operator.eq),
    "!=": (4, operator.ne),
    "<>": (4, operator.ne),
    "<": (4, operator.lt),
    ">": (4, operator.gt),
    "<=": (4, operator.le),
    ">=": (4, operator.ge),
    "and": (3, lambda left, right: bool(left and right)),
    "or": (2, lambda left, right: bool(left or right)),
}

_Pending = tuple[int, Callable[..., float], int]  # precedence, function and number of operands
_BRACKET: _Pending = (-1, float, 0)


def evaluate(expression: str) -> float | None:
    """None where MediaWiki would show an error."""
    text = expression.lower().replace(MINUS, "-").replace("&minus;", "-").replace("&lt;", "<").replace("&gt;", ">")
    tokens = _TOKEN.findall(text)
    try:
        return _evaluate(["(", *tokens, ")"]) if len(tokens) <= _MOST_TOKENS else None
    except (ArithmeticError, LookupError, ValueError):
        return None


def write_result(value: float) -> str:
    """As PHP prints a float: 14 significant digits."""
    digits, _, exponent = f"{value + 0.0:.14G}".partition("E")
    return f"{digits}{'' if '.' in digits else '.0'}E{int(exponent):+}" if exponent else digits


def _evaluate(tokens: list[str]) -> float:
    values: list[float] = []
    pending: list[_Pending] = []
    wants_value = True
    for token in tokens:
        if wants_value and token == "(":
            pending.append(_BRACKET)
        elif wants_value and token in _UNARY:
            pending.append((*_UNARY[token], 1))
        elif wants_value:
            values.append(_finite(_CONSTANTS.get(token) or float(token)))
            wants_value = False
        elif token == ")":
            _apply(pending, values, 0)
            pending.pop()
        else:
            _apply(pending, values, _BINARY[token][0])
            pending.append((*_BINARY[token], 2))
            wants_value = True
    if pending:
        raise ValueError("unclosed bracket")
    return values[0]


def _apply(pending: list[_Pending], values: list[float], precedence: int) -> None:
    """Runs the waiting operators that bind at least this tightly."""
    while pending[-1][0] >= precedence:
        _, function, count = pending.pop()
        values[-count:] = [_finite(function(*values[-count:]))]


def _finite(value: float) -> float:
    if not math.isfinite(value):
        raise ValueError("out of range")
    return float(value)
