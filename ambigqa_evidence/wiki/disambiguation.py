"""What a page alone shows of being a disambiguation page. `reach.py` looks into the templates that it calls."""

import re
from functools import lru_cache

from selectolax.lexbor import LexborHTMLParser

from ambigqa_evidence.model import Site
from ambigqa_evidence.wiki.inert import without_inert_text
from ambigqa_evidence.wiki.languages import wiki_language
from ambigqa_evidence.wiki.titles import TEMPLATE_NAMESPACE, namespace_of, tidy_title

SWITCH = "__DISAMBIG__"
ANY_SWITCH = re.compile(r"__[^\W_]+(?:_[^\W_]+){0,4}__")
CALL = re.compile(r"\{\{([^{}|<>\[\]]{1,120})(?:\||\}\}|<!--)")

# Most wikis know these English names too.
COMMON_NAME = re.compile(r"dab|disamb|disambig|disambiguation")
ENGLISH_NAME = re.compile(
    r"""
    (?P<topic>.*?) [ -]? (?: dis | dab | disamb | disambig | disambiguation )
    (?: [ -]? (?: page | clean[ -]?up ) )?
    """,
    re.VERBOSE,
)
# These topics make a template that styles a title, asks for a better link, writes a hatnote or sorts a redirect.
NOT_A_TOPIC = re.compile(
    r"""
    (?: italic | lowercase | displaytitle | need | require | link | ambiguous | unclear | redir | wikiproject | hatnote
      | other[ -]?uses | otherpeople | about | distinguish | selfref | editnotice )
    | (?: r | wp | for | see | main | hat | self | other | no | not | non | to | fix | dn | uw | db ) \b
    """,
    re.VERBOSE,
)
WORDS_IN_DIS = frozenset({"addis", "amadis", "caddis", "jedis", "landis", "sardis", "saudis", "tardis", "yazidis"})

# Parsoid states the page property. Other HTML has only the box, which set indexes share under another class.
HTML_HINT = re.compile(r"PageProp/disambiguation|id=[\"']?(?:disambig|Vorlage_Begriffskl)|dmbox-disambig")
HTML_MARKER = (
    '[property~="mw:PageProp/disambiguation"], .dmbox-disambig, '
    ":is(#disambigbox, #disambig, #Vorlage_Begriffsklaerung):not(.dmbox-setindex, h2, h3, h4, .mw-headline)"
)


def has_wikitext_marker(wikitext: str, site: Site) -> bool:
    return _has_marker(wikitext, site) and _has_marker(without_inert_text(wikitext), site)


def has_html_marker(html: str, site: Site) -> bool:
    return bool(HTML_HINT.search(html)) and LexborHTMLParser(html).css_first(HTML_MARKER) is not None


def has_disambiguation_title(title: str, site: Site) -> bool:
    suffixes = ("(disambiguation)", *wiki_language(site.language).disambiguation_suffixes)
    return title.endswith((")", "）")) and title.lower().endswith(tuple(suffix.lower() for suffix in suffixes))


def with_english_switch(text: str, site: Site) -> str:
    """The text with `SWITCH` for each local spelling of it."""
    if "__" not in text:
        return text
    language = wiki_language(site.language)
    return ANY_SWITCH.sub(lambda word: SWITCH if language.switch_name(word[0]) == SWITCH else word[0], text)


def template_name(called: str, site: Site) -> str:
    """A call's name, without the template namespace if it spells that out."""
    has_prefix = ":" in called and namespace_of(called.strip(), site) == TEMPLATE_NAMESPACE
    return tidy_title(called.lstrip(": \n").partition(":")[2] if has_prefix else called)


def _has_marker(wikitext: str, site: Site) -> bool:
    names = (template_name(name, site) if ":" in name else name for name in set(CALL.findall(wikitext)))
    return SWITCH in with_english_switch(wikitext, site) or any(_is_marker(name, site.language) for name in names)


@lru_cache(maxsize=1 << 14)
def _is_marker(called: str, language: str) -> bool:
    name = tidy_title(called).lower()
    if COMMON_NAME.fullmatch(name) or name in wiki_language(language).disambiguation_templates:
        return True
    if language != "en" or ":" in name or "/" in name or name.rpartition(" ")[2] in WORDS_IN_DIS:
        return False
    found = ENGLISH_NAME.fullmatch(name)
    return found is not None and not NOT_A_TOPIC.match(found["topic"])
