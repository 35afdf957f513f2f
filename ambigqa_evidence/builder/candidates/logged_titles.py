"""Parsing a title, as a search engine displayed it or a person pasted it, into the page names that it may mean."""

import html
import re
from dataclasses import dataclass
from urllib.parse import unquote

from ambigqa_evidence.model import Site
from ambigqa_evidence.wiki import is_address, namespace_of, normalize_title, parse_address

WIKIPEDIA_SUFFIX = re.compile(r" [-–—] Wikipedia(?:$|,| [-–—.…]).*")
OTHER_SITE_SUFFIX = re.compile(
    r" [-–—] (?:Wik(?:i(?:books|data|media|news|quote|source|species|versity|voyage)|tionary)\b"
    r"|Simple English\b|Travel guide at\b|Meta$|MediaWiki$)"
)
CUT_OFF = re.compile(r"(?: [-–—])? ?(?:\.\.\.|…)$")
# No page name holds "#". In "Mill#History" it starts a section, but "C# (language)" is not the page "C".
SHARP_SIGN = re.compile(r"#(?!\w)")


@dataclass(frozen=True, slots=True)
class ParsedTitle:
    names: tuple[str, ...] = ()  # normalised and in the article namespace, the likeliest first
    prefix: str | None = None  # what is left of a cut-off title
    reason: str | None = None  # why the title is skipped if none of these finds a page; None lets the source say


def parse_title(logged: str, site: Site) -> ParsedTitle:
    title = logged.strip()
    if is_address(title):
        page = parse_address(title, site.url)
        in_this_wiki = page and page.language in (None, site.language)
        return _parsed([page.title], site) if page and in_this_wiki else ParsedTitle(reason="other_site")
    if OTHER_SITE_SUFFIX.search(title):
        return _parsed([title], site, reason="other_site")
    decoded = unquote(html.unescape(title))
    bare = WIKIPEDIA_SUFFIX.sub("", decoded)
    cut = CUT_OFF.search(bare)
    return _parsed([title, decoded, bare], site, prefix=bare[: cut.start()] if cut else "")


def _parsed(spellings: list[str], site: Site, prefix: str = "", reason: str | None = None) -> ParsedTitle:
    names = [normalize_title(spelling, site) for spelling in spellings if not SHARP_SIGN.search(spelling)]
    articles = tuple(dict.fromkeys(name for name in names if name and namespace_of(name, site) == 0))
    if any(names) and not articles:
        return ParsedTitle(reason=reason or "other_namespace")
    return ParsedTitle(articles, (articles and normalize_title(prefix, site)) or None, reason)
