"""A wiki's language and address, from whichever of its names a dump gives."""

import re
from urllib.parse import quote

from ambigqa_evidence.language import ENGLISH, read_language
from ambigqa_evidence.model import Site

SISTER_PROJECTS = "wiktionary|wikibooks|wikinews|wikiquote|wikisource|wikiversity|wikivoyage"
SUBDOMAIN = r"(?:[a-z]{2,3}(?:[_-][a-z]+)*|simple)"
DATABASE_NAME = re.compile(rf"({SUBDOMAIN})(wiki|{SISTER_PROJECTS})(?![a-z])")
HOST = re.compile(rf"({SUBDOMAIN})\.(?:wikipedia|{SISTER_PROJECTS})\.org")
URL_SAFE = ";@$!*(),/~:"  # what MediaWiki leaves unescaped in an address


def article_url(title: str, site: Site) -> str | None:
    """A page's address, or None if the dump does not say where its wiki is."""
    return site.url and site.url + quote(title.replace(" ", "_"), safe=URL_SAFE)


def wiki_url(page_url: str = "", database: str = "") -> str | None:
    """`Site.url`, from the address of any page, else from a name that starts as Wikimedia's databases do."""
    if found := re.match(r"(https?:)?(//[^/\s?#]+)(/(?:\S*?/)?(?:wiki|index\.php)/|/\S*?[?&]title=|\S*/)?", page_url):
        scheme, host, path = found.groups()
        if HOST.fullmatch(host[2:]):  # old dumps say http
            return f"https:{host}/wiki/"
        return f"{scheme or 'https:'}{host}{path or '/wiki/'}"
    if found := DATABASE_NAME.match(database):
        return f"https://{found[1].replace('_', '-')}.{'wikipedia' if found[2] == 'wiki' else found[2]}.org/wiki/"
    return None


def wiki_code(declared: str, url: str | None) -> str:
    """`Site.language`: the one that a dump declares, else that of its address, else English."""
    return read_language(declared) or address_language(url) or ENGLISH


def address_language(url: str | None) -> str | None:
    host = HOST.match((url or "").partition("//")[2])
    return read_language(host[1]) if host else None
