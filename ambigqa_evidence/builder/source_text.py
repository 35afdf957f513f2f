"""Looking into a page's source without rendering it: for all its words, or for those of a search result's snippet."""

import html
import re
from collections.abc import Sequence
from itertools import pairwise

from selectolax.lexbor import LexborHTMLParser

from ambigqa_evidence.model import Page
from ambigqa_evidence.text import tokenize
from ambigqa_evidence.wiki.store import PackedPage

COMMENT_OR_TAG = re.compile(r"<(?:!--.*?(?:-->|\Z)|[^<>]*>)", re.DOTALL)
ADDRESS = re.compile(r"https?://[^\s|\]}<]+")
LINK_TARGET = re.compile(r"\[\[[^\[\]|]*\|")
CELL_AND_ARGUMENT_EDGES = "|={}"
TAG = re.compile(r"</?\w+ ?/?>")
LEAST_SHARE_OF_WORDS = 0.5


def source_text(page: Page) -> str:
    """The words of tables, captions and footnotes too, but no comments, tags, addresses or targets of links."""
    if page.is_html:
        tree = LexborHTMLParser(page.wikitext)
        tree.strip_tags(["head", "script", "style"])
        return tree.text(separator=" ")
    text = page.wikitext
    for invisible in (COMMENT_OR_TAG, ADDRESS, LINK_TARGET):
        text = invisible.sub(" ", text)
    for edge in CELL_AND_ARGUMENT_EDGES:
        text = text.replace(edge, "\n")
    return html.unescape(text)


def page_of_snippet(language: str, argument: tuple[str, Sequence[PackedPage]]) -> int | None:
    """The position of the one page that holds the most of the snippet's words and pairs of words, if there is one.

    This reads the pages' source, not renderings, because snippets are often cut from tables.
    """
    snippet, pages = argument
    words = tokenize(html.unescape(TAG.sub("", snippet)), language)
    scores = [_overlap(words, page, language) for page in pages]
    best = max(scores)
    return scores.index(best) if best and scores.count(best) == 1 else None


def _overlap(words: Sequence[str], packed: PackedPage, language: str) -> int:
    page = packed.unpack()
    text = source_text(page) if page.is_html else LINK_TARGET.sub("", page.wikitext)
    page_words = tokenize(f"{page.title} {text}", language)
    shared_words = set(words).intersection(page_words)
    if len(shared_words) < LEAST_SHARE_OF_WORDS * len(set(words)):
        return 0
    return len(shared_words) + len(set(pairwise(words)).intersection(pairwise(page_words)))
