"""What can be read from a page without rendering it, for each markup that a page may hold."""

import html
import re
from collections.abc import Callable
from dataclasses import dataclass

from selectolax.lexbor import LexborHTMLParser

from ambigqa_evidence.model import Page, Site
from ambigqa_evidence.wiki.disambiguation import has_disambiguation_title, has_html_marker, has_wikitext_marker
from ambigqa_evidence.wiki.finished import finished_links, finished_words, has_sign, markdown_links
from ambigqa_evidence.wiki.links import html_links, wikitext_links

COMMENT_OR_TAG = re.compile(r"<(?:!--.*?(?:-->|\Z)|[^<>]*>)", re.DOTALL)
ADDRESS = re.compile(r"https?://[^\s|\]}<]+")
LINK_TARGET = re.compile(r"\[\[[^\[\]|]*\|")
CELL_AND_ARGUMENT_EDGES = "|={}"


@dataclass(frozen=True, slots=True)
class Markup:
    links: Callable[[Page, Site], list[str]]
    has_disambiguation_marker: Callable[[str, Site], bool]
    words: Callable[[str], str]


def linked_titles(page: Page, site: Site) -> list[str]:
    """The normalised titles of the articles that a page links to, once each, in order."""
    return MARKUPS[page.markup].links(page, site)


def is_disambiguation(page: Page, site: Site | None = None) -> bool:
    """Whether a page only lists the meanings of its title. For a redirect, ask its target."""
    site = site or Site()
    has_marker = MARKUPS[page.markup].has_disambiguation_marker
    return page.redirect is None and (has_disambiguation_title(page.title, site) or has_marker(page.wikitext, site))


def source_text(page: Page) -> str:
    """All the words that a reader sees in a page, with those of tables, captions and footnotes."""
    return MARKUPS[page.markup].words(page.wikitext)


def _wikitext_words(text: str) -> str:
    for invisible in (COMMENT_OR_TAG, ADDRESS, LINK_TARGET):
        text = invisible.sub(" ", text)
    for edge in CELL_AND_ARGUMENT_EDGES:
        text = text.replace(edge, "\n")
    return html.unescape(text)


def _html_words(text: str) -> str:
    tree = LexborHTMLParser(text)
    tree.strip_tags(["head", "script", "style"])
    return tree.text(separator=" ")


# The store keeps a markup as its position here, so a new one goes last.
MARKUPS = {
    "wikitext": Markup(wikitext_links, has_wikitext_marker, _wikitext_words),
    "html": Markup(html_links, has_html_marker, _html_words),
    **dict.fromkeys(
        ("text", "extracted", "kilt", "wikiextractor", "hugging face", "markdown", "finewiki"),
        Markup(finished_links, has_sign, finished_words),
    ),
    "commonmark": Markup(markdown_links, has_sign, finished_words),
}
