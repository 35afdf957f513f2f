"""Renders one page: parses it into blocks, and writes them as Markdown and HTML."""

from collections.abc import Callable, Mapping
from datetime import date

from ambigqa_evidence.model import Article, Page, Site
from ambigqa_evidence.render import processed
from ambigqa_evidence.render.parsed import ParsedPage
from ambigqa_evidence.render.rendered import parse_html
from ambigqa_evidence.render.templates import Handler
from ambigqa_evidence.render.wikitext import Expander, NewExpander, parse_wikitext

# By a page's markup. Wikitext is apart, since it alone has templates to expand.
PARSERS: dict[str, Callable[[Page, Site, bool], ParsedPage]] = {"html": parse_html, **processed.PARSERS}


def parse_page(
    page: Page,
    site: Site,
    *,
    tables: bool = False,
    templates: Mapping[str, Handler] | None = None,
    new_expander: NewExpander = Expander,
) -> ParsedPage:
    """A page as blocks, for callers that need other forms than `render_page` gives, or fewer."""
    if page.markup in PARSERS:
        return PARSERS[page.markup](page, site, tables)
    return parse_wikitext(page, site, tables, templates or {}, new_expander)


def render_page(
    page: Page, site: Site, *, tables: bool = False, templates: Mapping[str, Handler] | None = None
) -> Article:
    """A page as Markdown and HTML. No wikitext makes this raise.

    `tables` keeps tables and infoboxes. `templates` maps names to handlers, which come before the built-in ones.
    """
    return parse_page(page, site, tables=tables, templates=templates).article


def render_wikitext(
    wikitext: str,
    title: str = "Untitled",
    *,
    tables: bool = False,
    templates: Mapping[str, Handler] | None = None,
    today: date | None = None,
    site: Site | None = None,
) -> Article:
    """Wikitext from anywhere as Markdown and HTML.

    Ages are counted up to `today`, and left out without it. `site` names the namespaces of a wiki in another language.
    """
    page = Page(0, title, wikitext, revision_date=today)
    return render_page(page, site or Site(), tables=tables, templates=templates)
