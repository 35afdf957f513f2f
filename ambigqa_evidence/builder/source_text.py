"""All the words in a page's source, with those of tables, captions and footnotes, without rendering it."""

import html
import re

from selectolax.lexbor import LexborHTMLParser

from ambigqa_evidence.model import Page

COMMENT_OR_TAG = re.compile(r"<(?:!--.*?(?:-->|\Z)|[^<>]*>)", re.DOTALL)
ADDRESS = re.compile(r"https?://[^\s|\]}<]+")
LINK_TARGET = re.compile(r"\[\[[^\[\]|]*\|")
CELL_AND_ARGUMENT_EDGES = "|={}"


def source_text(page: Page) -> str:
    """Comments, tags, addresses and the targets of links are left out, since no reader sees them."""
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
