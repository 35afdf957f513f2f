"""The parser functions that reshape a text: its case, padding and numbers, and the forms of words."""

from urllib.parse import quote

from ambigqa_evidence.render.marks import without_controls
from ambigqa_evidence.render.templates.english.iso_names import language_name, translated_language_name
from ambigqa_evidence.render.templates.mediawiki.calls import FunctionCall
from ambigqa_evidence.render.templates.mediawiki.gaps import NEEDS_GRAMMAR
from ambigqa_evidence.render.templates.numerals import MINUS, read_integer, read_number
from ambigqa_evidence.wiki.languages import own_name

_LONGEST_PADDING = 500  # MediaWiki's limit
_URL_STYLES = {"PATH": ("%20", ""), "WIKI": ("_", ";@$!*(),/:")}  # what a space becomes, and what stays


def format_number(call: FunctionCall) -> str:
    language, text, option = call.expansion.language, call.first.strip(), call.get(2)
    if option in language.words["R"]:
        return language.parse_number(without_controls(text).replace("&minus;", "-").replace("&nbsp;", "\xa0"))
    text = language.format_number(text, grouped=option.upper() not in language.words["NOSEP"])
    return MINUS + text[1:] if text.startswith("-") else text


def plural(call: FunctionCall) -> str:
    language = call.expansion.language
    count, *forms = call.arguments().values()
    return language.plural(read_number(language.parse_number(count)) or 0, forms)


def inflect(call: FunctionCall) -> str:
    """The word as it is. Outside English that may be the wrong form, so it counts as a gap."""
    if not call.expansion.language.is_english:
        call.expansion.gaps[NEEDS_GRAMMAR] += 1
    return call.get(2)


def name_of_language(code: str, target: str) -> str | None:
    """A language's name in the language `target`, or else its name for itself."""
    if target == "en":
        return language_name(code) or None
    return (target and target != code and translated_language_name(code, target)) or own_name(code) or code


def padding(call: FunctionCall) -> str:
    filler = without_controls(call.get(3))[:_LONGEST_PADDING] if len(call) > 2 else "0"
    length = max(0, min(read_integer(call.get(2)) or 0, _LONGEST_PADDING) - len(call.first))
    return (filler * length)[:length]


def url_encode(call: FunctionCall) -> str:
    space, safe = _URL_STYLES.get(call.get(2).upper(), ("+", ""))
    return quote(without_controls(call.first), safe=safe + " ").replace(" ", space)


def change_first_letter(call: FunctionCall) -> str:
    letter, upper = call.first[:1], call.name == "ucfirst:"
    if call.expansion.language.code in ("tr", "az"):  # i with a dot and i without are two letters
        letter = letter.replace("i", "İ") if upper else letter.replace("I", "ı").replace("İ", "i")
    return (letter.upper() if upper else letter.lower()) + call.first[1:]
