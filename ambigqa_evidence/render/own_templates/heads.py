"""Reads what stands before a call's first `|`: a variable, a parser function or a template's title."""

from typing import NamedTuple

from ambigqa_evidence.model import Site
from ambigqa_evidence.render.marks import GAP, INERT
from ambigqa_evidence.render.templates.mediawiki import FUNCTIONS
from ambigqa_evidence.render.templates.mediawiki.titles import Title, parse_title
from ambigqa_evidence.wiki import TEMPLATE_NAMESPACE, wiki_language
from ambigqa_evidence.wiki.conditions import WHITE_SPACE

_MODIFIERS = ("subst", "safesubst", "msg", "raw")  # none changes what a saved page shows


class Head(NamedTuple):
    """The readings of a head, in the order in which MediaWiki tries them. Names are the English ones."""

    variable: str = ""
    function: str = ""
    first: str = ""  # the function's first argument, which follows its colon
    title: Title | None = None


def read_head(text: str, site: Site) -> Head:
    language = wiki_language(site.language)
    text = text.strip(WHITE_SPACE)
    function, first = _at_colon(text, site)
    for _ in _MODIFIERS:
        if function in _MODIFIERS:
            text = first
            function, first = _at_colon(text, site)
    title = (
        None
        if function.startswith("#")
        else parse_title(text.strip(GAP + INERT + WHITE_SPACE), site, TEMPLATE_NAMESPACE)
    )
    name = language.variable_name(text)
    return Head(name if name in FUNCTIONS and not name.endswith(":") else "", function, first, title)


def _at_colon(text: str, site: Site) -> tuple[str, str]:
    name, colon, first = text.partition(":")
    if "：" in name:  # Japanese and Chinese keyboards give this colon
        name, colon, first = text.partition("：")
    return (wiki_language(site.language).function_name(name), first.strip(WHITE_SPACE)) if colon else ("", "")
