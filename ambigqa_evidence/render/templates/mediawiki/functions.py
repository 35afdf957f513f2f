"""The table of MediaWiki's parser functions and variables."""

import re
from collections.abc import Callable
from functools import partial

from ambigqa_evidence.render.marks import GAP
from ambigqa_evidence.render.templates.mediawiki import clock, gaps, pages, sections, strings
from ambigqa_evidence.render.templates.mediawiki.calls import FunctionCall
from ambigqa_evidence.render.templates.mediawiki.expressions import evaluate, write_result
from ambigqa_evidence.render.templates.mediawiki.titles import TITLE_WORDS, for_address
from ambigqa_evidence.wiki import WikiLanguage
from ambigqa_evidence.wiki.conditions import WHITE_SPACE, choose_case, comparable

Function = Callable[[FunctionCall], str | None]  # None where MediaWiki shows an error

_PROJECT_NAMESPACE = 4  # named after the site
_WORDLESS_TAGS = ("references", "gallery", "imagemap", "timeline", "graph", "mapframe", "maplink", "indicator")


def wordless(call: FunctionCall) -> str:
    """The function of all that show nothing, such as those that set a page's properties."""
    return ""


def _expression(call: FunctionCall) -> str | None:
    if not call.first:
        return ""
    value = evaluate(call.first)
    return None if value is None else write_result(value)


def _if_expression(call: FunctionCall) -> str | None:
    value = evaluate(call.first or "0")
    return None if value is None else call.get(2 if value else 3)


def _if_error(call: FunctionCall) -> str:
    return call.get(2 if call.expansion.catch_errors(call.first) else 3 if len(call) > 2 else 1)


def _tag(call: FunctionCall) -> str:
    name = call.first.lower()
    if name == "ref":
        return call.expansion.extension("<ref/>")
    if name in _WORDLESS_TAGS or not name.isalnum():
        return GAP
    content, attributes = call.get(2, trimmed=""), ""
    for key, value in call.rest[1:]:
        if key is not None:
            text = re.sub('[<>"]', "", call.expand(value).strip(WHITE_SPACE + "'"))
            attributes += f' {call.expand(key).strip()}="{text}"'
    return call.expansion.extension(f"<{name}{attributes}>{content}</{name}>")


def _lacks(reason: str) -> Function:
    return lambda call: call.expansion.lack(reason)


# A function's name ends with its colon. A key may hold several names, divided by spaces.
_TABLE: dict[str, Function] = {
    "#if:": lambda call: call.get(2 if call.first else 3),
    "#ifeq:": lambda call: call.get(3 if comparable(call.first) == comparable(call.get(2)) else 4),
    "#ifexpr:": _if_expression,
    "#iferror:": _if_error,
    "#ifexist:": pages.if_exists,
    "#switch:": lambda call: choose_case(call.first, call.rest, call.expand, call.expansion.language),
    "#expr:": _expression,
    "#tag:": _tag,
    "!": lambda _: "|",
    "=": lambda _: "=",
    # Texts
    "formatnum:": strings.format_number,
    "lc:": lambda call: call.first.lower(),
    "uc:": lambda call: call.first.upper(),
    "lcfirst: ucfirst:": strings.change_first_letter,
    "padleft:": lambda call: strings.padding(call) + call.first,
    "padright:": lambda call: call.first + strings.padding(call),
    "plural:": strings.plural,
    "gender:": lambda call: call.get(4 if len(call) > 3 else 2),
    "grammar:": strings.inflect,
    "bidi:": lambda call: call.first,
    "urlencode:": strings.url_encode,
    "anchorencode:": lambda call: call.first.replace(" ", "_"),
    "#language:": lambda call: strings.name_of_language(call.first or call.expansion.language.code, call.get(2)),
    # Dates
    "#time: #timel:": clock.time,
    "#dateformat: #formatdate:": clock.format_date,
    **{f"CURRENT{name} LOCAL{name} REVISION{name}": partial(clock.now, form) for name, form in clock.VARIABLES.items()},
    # Titles and addresses
    " ".join(TITLE_WORDS): pages.part_of_own_title,
    " ".join(f"{word.lower()}:" for word in TITLE_WORDS): pages.part_of_title,
    "#titleparts:": pages.title_parts,
    "#rel2abs:": pages.absolute_path,
    "ns:": pages.namespace,
    "nse:": lambda call: for_address(pages.namespace(call)),
    "localurl: localurle: fullurl: fullurle: canonicalurl: canonicalurle:": pages.address,
    "SERVER": lambda call: f"//{pages.server_name(call)}",
    "SERVERNAME": pages.server_name,
    "SCRIPTPATH": lambda _: "/w",
    "SITENAME": lambda call: call.expansion.site.namespaces.get(_PROJECT_NAMESPACE, "Wikipedia"),
    "CONTENTLANGUAGE CONTENTLANG PAGELANGUAGE": lambda call: call.expansion.site.language,
    "PAGEID": lambda call: str(call.expansion.page.id),
    "REVISIONID": lambda call: str(call.expansion.page.revision_id or "-"),  # an empty one would mean a preview
    # Parts of other pages
    "#lst: #section: #abschnitt: #trecho: #קטע:": sections.include_labelled,
    "#lstx: #section-x: #abschnitt-x: #trecho-x:": sections.include_all_but,
    "#lsth: #section-h:": sections.include_headed,
    # What shows nothing, and what the dump does not hold
    "defaultsort: displaytitle: shortdesc: noexternallanglinks: #coordinates: #babel: #categorytree: #related: "
    "#assessment: filepath: protectionlevel: protectionexpiry: cascadingsources: revisionuser: "
    "REVISIONUSER DIRECTIONMARK DIRMARK": wordless,
    "#property: #statements:": _lacks(gaps.NEEDS_WIKIDATA),
    "int: msgnw: pagesize: pagesincategory: pagesincat:": _lacks(gaps.NEEDS_OTHER_PAGE),
}
FUNCTIONS = {name: function for names, function in _TABLE.items() for name in names.split()}


def find_function(name: str, language: WikiLanguage) -> tuple[str, Function | None]:
    """The English name and the function for a local or English name. A parser function's ends with its colon."""
    if name.endswith(":"):
        name = language.function_name(name[:-1]) + ":"
    else:
        name = language.variables.get(name) or language.variables.get(name.replace(" ", "_"), name)
    return name, FUNCTIONS.get(name)
