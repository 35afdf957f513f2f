"""{{convert}} itself: which sides are shown, in what order and style."""

from ambigqa_evidence.render.templates.call import Call
from ambigqa_evidence.render.templates.english.convert.arguments import RANGE_WORDS, Arguments, Measure, read_arguments
from ambigqa_evidence.render.templates.english.convert.rounding import convert_measures, find_targets
from ambigqa_evidence.render.templates.english.convert.wording import Style, describe, unit_label
from ambigqa_evidence.render.templates.markup import join, wrap

# By `disp`: what comes before the conversions, between them and after them.
_LAYOUTS = {
    "b": (" (", "; ", ")"),
    "(or)": (" (", " or ", ")"),
    "or": (" or ", " or ", ""),
    "sqbr": (" [", "; ", "]"),
    "comma": (", ", ", ", ""),
    "semicolon": ("; ", "; ", ""),
    "br": ("<br>", "; ", ""),
    "br()": ("<br>(", "; ", ")"),
    **dict.fromkeys(("table", "tablecen"), ("\n|", "\n|", "")),  # a cell each
}
_NAMED_LAYOUTS = frozenset({"or", "br", "br()"})  # both sides use names by default
_NUMBER_ONLY = frozenset({"number", "output number only"})
_OUTPUT_ONLY = frozenset({"out", "output only"}) | _NUMBER_ONLY
# By `abbr`: whether the first side, and the others, use symbols.
_SYMBOLS = {
    **dict.fromkeys(("on", "unit", "h"), (True, True)),
    **dict.fromkeys(("off", "none"), (False, False)),
    "in": (True, False),
    "out": (False, True),
}


def convert(call: Call) -> str:
    """Where Wikipedia would show an error, the measurement is given as it was typed, unconverted."""
    arguments = read_arguments(call)
    if arguments is None:
        is_range = call.get(2) in RANGE_WORDS
        return join(" ", *call.positional[: 4 if is_range else 2]) if call.get(1) else ""
    targets = find_targets(arguments.target) if arguments.measures[0][0][1].kind else []
    conversions = [measures for units in targets if (measures := convert_measures(call, arguments, units))]
    disp = call.get("disp")
    if disp in ("unit", "unit2"):
        is_input = disp == "unit" or not conversions
        measures = arguments.measures if is_input else conversions[0]
        return unit_label(*measures[-1][-1], _style(call, arguments, is_first=is_input))
    if disp in _OUTPUT_ONLY and conversions:
        style = _style(call, arguments, is_first=False)
        return "; ".join(describe(measures, arguments.range_words, style) for measures in conversions)
    return _both_sides(call, arguments, conversions)


def _both_sides(call: Call, arguments: Arguments, conversions: list[list[Measure]]) -> str:
    if conversions and "flip" in (call.get("order"), call.get("disp"), call.get("adj")):
        leading, following = conversions, [arguments.measures]
    elif len(conversions) > 1 and call.get("order") == "out":
        leading, following = conversions[:1], conversions[1:]
    else:
        leading, following = [arguments.measures], conversions
    before, between, after = _LAYOUTS.get(call.get("disp"), _LAYOUTS["b"])
    texts = [*arguments.texts, "", "", ""]
    first_style, other_style = _style(call, arguments, is_first=True), _style(call, arguments, is_first=False)
    first = between.join(describe(measures, arguments.range_words, first_style) for measures in leading)
    if call.get("spell") in ("In", "On"):
        first = first[:1].upper() + first[1:]
    if call.get("adj") == "mid":
        middle = texts.pop(0).rstrip()
        first += middle if middle.startswith("-") else wrap(" ", middle)
    if call.get("abbr") == "~" and conversions:
        first += wrap(" [", leading[0][0][0][1].symbol, "]")
    if call.get("disp") == "x":
        before, after = (texts[0], texts[1]) if texts[0].strip() else (" [ ", " ]")
    others = between.join(describe(measures, arguments.range_words, other_style) for measures in following)
    return first + wrap(before, others, after)


def _style(call: Call, arguments: Arguments, *, is_first: bool) -> Style:
    abbr, disp, spelling = call.get("abbr"), call.get("disp"), call.get("spell").lower()
    if abbr in _SYMBOLS:
        symbols = temperature_symbols = _SYMBOLS[abbr][not is_first]
    else:
        symbols, temperature_symbols = not (is_first or disp in _NAMED_LAYOUTS or spelling == "on"), True
    adjective = call.get("adj", "sing") in ("on", "mid")
    return Style(
        is_first=is_first,
        symbols=symbols,
        temperature_symbols=temperature_symbols,
        power_words=not symbols or abbr == "unit",
        adjective=adjective,
        american=call.get("sp") == "us",
        joins_ranges=adjective and abbr == "on",
        spelled=spelling == "on" or (spelling == "in" and is_first),
        numbers_only=abbr == "values" or disp in _NUMBER_ONLY or (disp.startswith("table") and not abbr),
        separator="" if call.get("comma") in ("off", "gaps") else ",",
        currency=_short(call.get("$")).replace("euro", "€"),
        before_unit=_before_unit(call, arguments, is_first),
    )


def _before_unit(call: Call, arguments: Arguments, is_first: bool) -> str:
    """The words that `adj=pre` and `disp=preunit` put between a number and its unit."""
    if not (call.get("disp") == "preunit" or (is_first and call.get("adj") == "pre")):
        return ""
    first, second, *_ = [*arguments.texts, "", ""]
    text = _short(first if is_first or not second.strip() else second).strip()
    return wrap("" if text.startswith(("-", "+")) else " ", text, "" if text.endswith("-") else " ")


def _short(text: str) -> str:
    """The text, or nothing if it is too long to repeat for each value of a range."""
    return text if len(text) <= 60 else ""
