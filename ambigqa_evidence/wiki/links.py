"""The articles that a page links to, in wikitext or in rendered HTML."""

import html
import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping
from urllib.parse import unquote

from selectolax.lexbor import LexborHTMLParser

from ambigqa_evidence.model import Page, Site
from ambigqa_evidence.wiki.inert import without_inert_text
from ambigqa_evidence.wiki.interwiki import is_interwiki, without_own_prefix
from ambigqa_evidence.wiki.titles import ARTICLE_NAMESPACE, namespace_of, normalize_title

LINK = re.compile(r"\[\[([^\[\]{}|<>\n]+)(?:\||\]\])")
EXTERNAL = re.compile(r"(?:[a-z][a-z0-9+.-]*:)?//|(?:mailto|tel|geo|urn|news|javascript):", re.IGNORECASE)
# In wikitext these links come from templates or name files, so they are not among a page's own.
BOX_LINKS = (
    ":is(.navbox, .metadata, .hatnote, .noprint, #disambigbox, [role=navigation], [role=note]) a, "
    "a.mw-file-description, a.image"
)


def wikitext_links(page: Page, site: Site) -> list[str]:
    return article_titles(_wikitext_targets(page.wikitext, site), site)


def html_links(page: Page, site: Site) -> list[str]:
    tree = LexborHTMLParser(page.wikitext)
    in_boxes = {link.mem_id for link in tree.css(BOX_LINKS)}
    return html_link_titles(
        (link.attributes for link in tree.css("a[href]") if link.mem_id not in in_boxes), page, site
    )


def html_link_titles(links: Iterable[Mapping[str, str | None]], page: Page, site: Site) -> list[str]:
    """The articles that some of a page's links name, given their attributes. A footnote mark names the page itself."""
    titles = article_titles((href_target(attributes, page.title) for attributes in links), site)
    return [title for title in titles if title != page.title]


def article_titles(targets: Iterable[str], site: Site) -> list[str]:
    """The normalised titles of those targets that are articles, once each, in order."""
    titles = dict.fromkeys(normalize_title(target, site) for target in targets)
    return [title for title in titles if title and namespace_of(title, site) == ARTICLE_NAMESPACE]


def href_target(attributes: Mapping[str, str | None], page_title: str) -> str:
    """The page that an HTML link names, not yet normalised. It is empty if the link leaves the wiki."""
    href = attributes.get("href") or ""
    path = unquote(re.split("[?#]", href, maxsplit=1)[0])
    if not path or EXTERNAL.match(href):
        return ""
    if "mw:" in (attributes.get("rel") or "") and path.startswith("./"):  # Parsoid
        return path[2:]
    if path.startswith("/"):
        return path.removeprefix("/wiki/") if path.startswith("/wiki/") else ""
    # Kiwix: relative to the page, whose title may hold slashes. Older files keep pages under A/, some as NAME.html.
    path = posixpath.normpath(posixpath.join("A", posixpath.dirname(page_title), path))
    if not path.startswith("A/") or path.startswith("A/_"):
        return ""
    return path[2:] if (attributes.get("title") or "").endswith(".html") else path[2:].removesuffix(".html")


def _wikitext_targets(wikitext: str, site: Site) -> Iterator[str]:
    for written in LINK.findall(without_inert_text(wikitext)):
        target = without_own_prefix(html.unescape(unquote(written)), site)
        if not is_interwiki(target, site):
            yield target
