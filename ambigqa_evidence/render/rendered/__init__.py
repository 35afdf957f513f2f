"""Parses a page that Wikipedia has rendered, from an Enterprise snapshot or a ZIM file, into blocks.

The elements are written as the marked text that wikitext has become once its inline markup is gone. From there on both
share their lines, tables and repairs, and so give the same blocks.
"""

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ambigqa_evidence.model import Page, Site
from ambigqa_evidence.render.marks import INERT, Placeholders
from ambigqa_evidence.render.parsed import ParsedPage, title_heading
from ambigqa_evidence.render.rendered.elements import Context, marked_text
from ambigqa_evidence.render.stacked import unstacked
from ambigqa_evidence.render.wikitext.lines import read_lines
from ambigqa_evidence.render.wikitext.structure import build_blocks
from ambigqa_evidence.wiki import html_link_titles, wiki_language

__all__ = ["parse_html"]

# Kiwix puts its footer between these, to keep it out of its own search.
_FOOTER_START, _FOOTER_END = "<!--htdig_noindex-->", "<!--/htdig_noindex-->"


def parse_html(page: Page, site: Site, tables: bool) -> ParsedPage:
    placeholders = Placeholders(language=wiki_language(site.language))
    context = Context(placeholders, tables)
    content = _content(unstacked(page.wikitext))
    text = marked_text(content, context) if content else ""
    blocks = build_blocks(read_lines(f"\n{INERT}{text}", placeholders), placeholders)
    return ParsedPage([title_heading(page), *blocks], lambda: html_link_titles(context.links, page, site))


def _content(html: str) -> LexborNode | None:
    """The element that holds the article, without the title and the footer that Kiwix adds."""
    article, _, rest = html.partition(_FOOTER_START)
    document = LexborHTMLParser(article + rest.partition(_FOOTER_END)[2])
    content = document.css_first("#mw-content-text") or document.body
    first = content.css_first("h1, p") if content else None
    if first and first.tag == "h1":
        first.decompose()
    return content
