"""Turns pages into articles with the text that Wikipedia shows.

`wikitext/` parses a page into blocks (`blocks.py`), using the handlers in `templates/`. `markdown.py` and `html.py`
write the blocks, and `passages/` cuts them into passages. `Renderer` holds a run's options.
"""

from ambigqa_evidence.render.blocks import Block, Code, Heading, Items, Table
from ambigqa_evidence.render.html import write_html
from ambigqa_evidence.render.markdown import read_markdown, write_markdown
from ambigqa_evidence.render.own_templates import (
    BUILTIN,
    KILLED_WORKER,
    NEEDS_MODULE,
    TIME_LIMIT,
    choose_expansion,
    gap_warnings,
)
from ambigqa_evidence.render.page import parse_page, render_page, render_wikitext
from ambigqa_evidence.render.parsed import ParsedPage
from ambigqa_evidence.render.passages import Splitter, as_read, without_link_sections
from ambigqa_evidence.render.renderer import Renderer
from ambigqa_evidence.render.templates import Call as TemplateCall
from ambigqa_evidence.render.templates import Handler

__all__ = [
    "BUILTIN", "KILLED_WORKER", "NEEDS_MODULE", "TIME_LIMIT", "Block", "Code", "Handler", "Heading", "Items",
    "ParsedPage", "Renderer", "Splitter", "Table", "TemplateCall", "as_read", "choose_expansion", "gap_warnings",
    "parse_page", "read_markdown", "render_page", "render_wikitext", "without_link_sections", "write_html",
    "write_markdown",
]  # fmt: skip
