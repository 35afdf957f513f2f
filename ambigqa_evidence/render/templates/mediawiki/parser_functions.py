"""MediaWiki's parser functions and variables. What follows the colon is argument 1, and `=` has no special role."""

from urllib.parse import quote

from ambigqa_evidence.render.marks import without_controls
from ambigqa_evidence.render.templates.call import Call, Handler
from ambigqa_evidence.render.templates.iso_names import language_name, translated_language_name
from ambigqa_evidence.render.templates.markup import Family, argument, fixed, unanswerable, without_qualifier, wrap
from ambigqa_evidence.render.templates.mediawiki.expressions import evaluate, write_result
from ambigqa_evidence.render.templates.numerals import MINUS, read_integer, read_number
from ambigqa_evidence.render.templates.silence import silent
from ambigqa_evidence.wiki.languages import own_name, wiki_language

_LONGEST_PADDING = 500  # MediaWiki's limit
_URL_STYLES = {"PATH": ("%20", ""), "WIKI": ("_", ";@$!*(),/:")}  # what a space becomes, and what stays
_TAGS_WITH_TEXT = frozenset({"math", "chem", "ce", "nowiki", "pre", "poem", "syntaxhighlight", "source", "sup", "sub"})


def _are_equal(left: str, right: str) -> bool:
    """Numbers are compared by value."""
    return left == right or (
        "," not in left + right and (value := read_number(left)) is not None and value == read_number(right)
    )


def _switch(call: Call) -> str:
    value, *cases = call.positional or [""]
    default, matched, default_follows = "", False, False
    for case in cases:
        label, equals, result = (part.strip() for part in case.partition("="))
        matched = matched or _are_equal(label, value)
        default_follows = default_follows or label.lower() in wiki_language(call.language).words["#default"]
        if equals and matched:
            return result
        if equals and default_follows:
            default, default_follows = result, False
    return cases[-1] if cases and "=" not in cases[-1] else default


def _expression(call: Call) -> str | None:
    if not call.get(1):
        return ""
    value = evaluate(call.get(1))
    return None if value is None else write_result(value)


def _if_expression(call: Call) -> str | None:
    value = evaluate(call.get(1, default="0"))
    return None if value is None else call.get(2 if value else 3)


def _if_error(call: Call) -> str:
    """A call that fails leaves only a mark."""
    has_failed = call.get(1) and not without_controls(call.get(1))
    return call.get(2) if has_failed else call.get(3, 1)


def _format_number(call: Call) -> str:
    language, text, option = wiki_language(call.language), call.get(1), call.get(2)
    if option in language.words["R"]:
        return language.parse_number(without_controls(text).replace("&minus;", "-").replace("&nbsp;", "\xa0"))
    text = language.format_number(text, grouped=option.upper() not in language.words["NOSEP"])
    return MINUS + text[1:] if text.startswith("-") else text


def _plural(call: Call) -> str:
    language = wiki_language(call.language)
    count, *forms = call.positional or [""]
    return language.plural(read_number(language.parse_number(count)) or 0, forms)


def _language(call: Call) -> str | None:
    """A language's name for itself, or its name in the language of the second argument."""
    code, target = call.get(1, default=call.language), call.get(2)
    if target == "en":
        return language_name(code) or None
    return (target and target != code and translated_language_name(code, target)) or own_name(code) or code


def _padding(call: Call) -> str:
    filler = without_controls(call.args.get("3", "0").strip())[:_LONGEST_PADDING]
    length = max(0, min(read_integer(call.get(2)) or 0, _LONGEST_PADDING) - len(call.get(1)))
    return (filler * length)[:length]


def _title_parts(call: Call) -> str:
    count, first = read_integer(call.get(2)) or None, read_integer(call.get(3)) or 0
    return "/".join(call.get(1).split("/")[first - (first > 0) :][:count])


def _url_encode(call: Call) -> str:
    space, safe = _URL_STYLES.get(call.get(2).upper(), ("+", ""))
    return quote(without_controls(call.get(1)), safe=safe + " ").replace(" ", space)


def _tag(call: Call) -> str:
    """Footnotes, galleries and the other tags that hold no prose give nothing."""
    name = call.get(1).lower()
    return wrap(f"<{name}>", call.get(2), f"</{name}>") if name in _TAGS_WITH_TEXT else ""


def _first_letter(*, upper: bool) -> Handler:
    return lambda call: _change_case(call.get(1)[:1], call.language, upper=upper) + call.get(1)[1:]


def _change_case(text: str, language: str, *, upper: bool) -> str:
    if language in ("tr", "az"):  # i with a dot and i without are two letters
        text = text.replace("i", "İ") if upper else text.replace("I", "ı").replace("İ", "i")
    return text.upper() if upper else text.lower()


BUILT_IN: Family = {
    "#if:": lambda call: call.get(2 if call.get(1) else 3),
    "#ifeq:": lambda call: call.get(3 if _are_equal(call.get(1), call.get(2)) else 4),
    "#ifexpr:": _if_expression,
    "#iferror:": _if_error,
    "#ifexist:": lambda call: call.get(3),  # other pages are out of sight, and this branch links to none
    "#switch:": _switch,
    "#expr:": _expression,
    "#tag:": _tag,
    "#language:": _language,
    "#property:|#statements:": unanswerable,
    "#titleparts:": _title_parts,
    "formatnum:": _format_number,
    "lc:": lambda call: call.get(1).lower(),
    "uc:": lambda call: call.get(1).upper(),
    "lcfirst:": _first_letter(upper=False),
    "ucfirst:": _first_letter(upper=True),
    "padleft:": lambda call: _padding(call) + call.get(1),
    "padright:": lambda call: call.get(1) + _padding(call),
    "plural:": _plural,
    "gender:": lambda call: call.get(4, 2),
    "grammar:": argument(2),
    "urlencode:": _url_encode,
    "anchorencode:": lambda call: call.get(1).replace(" ", "_"),
    "PAGENAME|FULLPAGENAME|BASEPAGENAME|SUBPAGENAME|ROOTPAGENAME|ARTICLEPAGENAME": lambda call: call.title,
    "SITENAME": fixed("Wikipedia"),
    "CONTENTLANGUAGE|CONTENTLANG|PAGELANGUAGE": lambda call: call.language,
    "!": fixed("|"),
    "=": fixed("&#61;"),
    # These set a page's properties, or read other pages. An article's namespace has no name.
    "defaultsort:|displaytitle:|shortdesc:|#coordinates:|#lst:|#section:|NAMESPACE|DIRECTIONMARK": silent,
}
HANDLERS: Family = {
    "Wikidata|Wd": unanswerable,
    "PAGENAMEBASE": lambda call: without_qualifier(call.title),
    "If empty|Ifempty": lambda call: next(filter(without_controls, call.positional), ""),
}
