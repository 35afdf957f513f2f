"""Parses wikitext into blocks. The passes run in MediaWiki's order, and each takes time linear in the page's length."""

from collections.abc import Callable, Mapping
from functools import partial

from ambigqa_evidence.model import Page, Site
from ambigqa_evidence.render.marks import Placeholders, without_marks
from ambigqa_evidence.render.parsed import ParsedPage, title_heading
from ambigqa_evidence.render.templates import Handler
from ambigqa_evidence.render.wikitext.expansion import Expander
from ambigqa_evidence.render.wikitext.extensions import cut_extensions
from ambigqa_evidence.render.wikitext.inline import render_inline
from ambigqa_evidence.render.wikitext.lines import read_lines
from ambigqa_evidence.render.wikitext.links import shown_links
from ambigqa_evidence.render.wikitext.structure import build_blocks
from ambigqa_evidence.render.wikitext.tables.edges import cut_tables, rewrite_html_tables
from ambigqa_evidence.render.wikitext.tables.reading import mark_bold_cells, read_tables
from ambigqa_evidence.render.wikitext.variants import choose_variants
from ambigqa_evidence.wiki import wiki_language

__all__ = ["Expander", "NewExpander", "parse_wikitext"]

NewExpander = Callable[..., Expander]  # takes the arguments of Expander


def parse_wikitext(
    page: Page, site: Site, tables: bool, templates: Mapping[str, Handler], new_expander: NewExpander = Expander
) -> ParsedPage:
    """A page's blocks, links and unknown templates."""
    placeholders = Placeholders(language=wiki_language(site.language))
    expander = new_expander(page, site, placeholders, templates, tables=tables)
    text = cut_extensions("\n" + without_marks(page.wikitext), placeholders)
    text = expander.mark_calls(choose_variants(text, placeholders.language.variants, has_calls=True))
    if tables:
        linked = expander.expand(text)
        text = render_inline(mark_bold_cells(rewrite_html_tables(linked)), site)
        text = read_tables(expander.drop_unknown(text), placeholders)
    else:
        linked = expander.expand(cut_tables(text))
        if expander.gave_tables:
            linked = cut_tables(linked)
        text = expander.drop_unknown(render_inline(linked, site))
    blocks = [title_heading(page), *build_blocks(read_lines(text, placeholders), placeholders)]
    return ParsedPage(blocks, partial(shown_links, linked, site), dict(expander.unknown), dict(expander.gaps))
