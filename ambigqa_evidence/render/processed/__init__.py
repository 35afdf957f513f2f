"""Parses the finished text of a processed copy into blocks.

Each spelling gives an outline, as wikitext does once its inline markup is gone. From there on they share their lists,
sections and spaces. Nothing within a line is read as markup.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, partial

from markdown_it import MarkdownIt

from ambigqa_evidence.model import Page, Site
from ambigqa_evidence.render.blocks import Block
from ambigqa_evidence.render.marks import GAP, Placeholders, without_controls
from ambigqa_evidence.render.parsed import ParsedPage, title_heading
from ambigqa_evidence.render.processed import guesses, spellings
from ambigqa_evidence.render.processed.spellings import Line, Reading
from ambigqa_evidence.render.rendered import parse_html
from ambigqa_evidence.render.wikitext.lines import Outline
from ambigqa_evidence.render.wikitext.structure import build_blocks
from ambigqa_evidence.wiki import body_of, linked_titles, wiki_language

__all__ = ["PARSERS"]

# What wikiextractor leaves of formulas, code and tags. Most copies were made with it.
_LEFTOVER = re.compile(
    r"\b(?:formula|codice)_[0-9]+\b|__[A-Z]{3,20}__"
    r"|</?(?:onlyinclude|includeonly|noinclude|nowiki|templatestyles|section|ref|references|poem|math|chem"
    r"|mapframe|maplink|score|gallery|imagemap|hiero|timeline|graph|indicator|syntaxhighlight)\b[^<>]{0,200}>"
)
_BREAK = re.compile(r"<br ?/?>")
# With a plain space, our Markdown would take such a paragraph for a heading or an item.
_MARKER = re.compile(r"^(#{1,6}|\*|[0-9]{1,3}\.) ")


def _parse(
    read: Callable[[str, Reading], Iterable[Line]], page: Page, site: Site, tables: bool, *, has_leftovers: bool = False
) -> ParsedPage:
    placeholders = Placeholders(language=wiki_language(site.language))
    outline = Outline()
    for shape, written in read(body_of(page.wikitext), Reading(placeholders, tables)):
        text = without_controls(written).replace("&", "&amp;")
        outline.shapes.append(shape)
        outline.texts.append(_without_leftovers(text) if has_leftovers else text)
    blocks = map(_unmistakable, build_blocks(outline, placeholders))
    return ParsedPage([title_heading(page), *blocks], partial(linked_titles, page, site))


def _without_leftovers(text: str) -> str:
    """A text about HTML would open the tag too."""
    return _LEFTOVER.sub(GAP, _BREAK.sub(" ", text if "<div" in text else text.replace("</div>", " ")))


def _unmistakable(block: Block) -> Block:
    return _MARKER.sub("\\1\xa0", block) if isinstance(block, str) else block


def _parse_commonmark(page: Page, site: Site, tables: bool) -> ParsedPage:
    html = f"<p></p>{_commonmark().render(body_of(page.wikitext))}"  # so that no heading passes for the title
    parsed = parse_html(replace(page, wikitext=html), site, tables)
    return replace(parsed, find_links=partial(linked_titles, page, site))


@cache
def _commonmark() -> MarkdownIt:
    return MarkdownIt("commonmark").enable(["table", "strikethrough"])


PARSERS: dict[str, Callable[[Page, Site, bool], ParsedPage]] = {
    "text": partial(_parse, spellings.paragraphs),
    "extracted": partial(_parse, spellings.paragraphs, has_leftovers=True),
    "kilt": partial(_parse, spellings.kilt, has_leftovers=True),
    "wikiextractor": partial(_parse, guesses.wikiextractor, has_leftovers=True),
    "hugging face": partial(_parse, guesses.hugging_face),
    "markdown": partial(_parse, spellings.own_markdown),
    "finewiki": partial(_parse, spellings.finewiki),
    "commonmark": _parse_commonmark,
}
