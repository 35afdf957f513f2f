"""A wiki's templates, each fetched and parsed once in a process."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple, TypeVar

from ambigqa_evidence.model import Page, Site
from ambigqa_evidence.render.marks import BLOCK_MARK, LITERAL_MARK, Placeholders, without_controls
from ambigqa_evidence.render.own_templates.heads import Head, read_head
from ambigqa_evidence.render.own_templates.limits import SlowModules
from ambigqa_evidence.render.own_templates.modes import PageSource
from ambigqa_evidence.render.own_templates.pruning import without_tables
from ambigqa_evidence.render.own_templates.syntax import Node, Tree, Verbatim, parse
from ambigqa_evidence.render.templates.mediawiki.titles import Title, parse_title
from ambigqa_evidence.render.wikitext.extensions import cut_extensions
from ambigqa_evidence.wiki import ARTICLE_NAMESPACE, MODULE_NAMESPACE, TEMPLATE_NAMESPACE

Value = TypeVar("Value")

_ARTICLES_KEPT = 32
_INCLUDED_NAMESPACES = (TEMPLATE_NAMESPACE, MODULE_NAMESPACE, ARTICLE_NAMESPACE)
_MOST_REDIRECTS = 2  # as in MediaWiki
_LONGEST_KEPT_HEAD = 200
_VERBATIM_MARK = re.compile(f"{LITERAL_MARK.pattern}|{BLOCK_MARK.pattern}")
# A comment, <nowiki> or <pre> hides the other tags. Each choice also ends with the text, to read it once.
_INCLUSION = re.compile(
    r"""(<!--.*?(?:-->|\Z) | <(nowiki|pre)(?:\s[^<>]*)?(?<!/)>.*?(?:</\2\s*>|\Z))
      | </?includeonly\s*/?> | <noinclude\s*/> | <noinclude(?:\s[^<>]*)?>.*?(?:</noinclude\s*>|\Z)""",
    re.I | re.S | re.X,
)
_ONLY_INCLUDED = re.compile(r"<onlyinclude>(.*?)(?:</onlyinclude>|\Z)", re.S)


class Definition(NamedTuple):
    title: Title  # after redirects
    body: Tree


class Definitions:
    """The pages of one wiki that others include or invoke."""

    def __init__(self, pages: PageSource | None, site: Site, *, tables: bool) -> None:
        self._pages = pages
        self.site = site
        self.tables = tables
        self.slow_modules = SlowModules()
        self._short_head = lru_cache(maxsize=16_384)(partial(read_head, site=site))
        self.page = _cached(self._fetch, 2048)
        self.template = _cached(self._define, 16_384)

    def head(self, text: str) -> Head:
        return self._short_head(text) if len(text) < _LONGEST_KEPT_HEAD else read_head(text, self.site)

    def _fetch(self, title: Title) -> Page | None:
        """A source that cannot give articles gives None for them."""
        return self._pages.get(*title) if self._pages and title.namespace in _INCLUDED_NAMESPACES else None

    def follow(self, title: Title) -> tuple[Title, Page] | None:
        """The page at the end of the redirects from a title."""
        for _ in range(_MOST_REDIRECTS + 1):
            if (page := self.page(title)) is None or page.redirect is None:
                return (title, page) if page else None
            if (target := parse_title(page.redirect, self.site)) is None:
                break
            title = target
        return None

    def body(self, wikitext: str) -> Tree:
        """The tree of what other pages include of a text."""
        body = parse(_pieces(wikitext))
        return body if self.tables else without_tables(body)

    def _define(self, title: Title) -> Definition | None:
        if (found := self.follow(title)) is None:
            return None
        target, page = found
        return Definition(title, self.body(page.wikitext)) if target == title else self.template(target)


def _cached(read: Callable[[Title], Value], size: int) -> Callable[[Title], Value]:
    """Articles are long and seldom asked for twice, so few of them are kept."""
    articles, others = lru_cache(maxsize=_ARTICLES_KEPT)(read), lru_cache(maxsize=size)(read)
    return lambda title: articles(title) if title.namespace == ARTICLE_NAMESPACE else others(title)


def definitions_of(pages: PageSource | None, site: Site, *, tables: bool) -> Definitions:
    """The same object for each shard of a dump, though each shard brings its own copy of `pages` and `site`."""
    known = _known(pages, tables, site.language)
    if not known or known[0].site != site:
        known[:] = [Definitions(pages, site, tables=tables)]
    return known[0]


@lru_cache(maxsize=4)
def _known(_pages: PageSource | None, _tables: bool, _language: str) -> list[Definitions]:
    return []  # a Site holds a dictionary, and cannot be part of the key


def included(text: str) -> str:
    """The part of a page that other pages include."""
    if "<onlyinclude>" in text and "</onlyinclude>" in text:
        text = "".join(_ONLY_INCLUDED.findall(text))
    return _INCLUSION.sub(lambda found: found[1] or "", text)


def _pieces(wikitext: str) -> Iterator[Node]:
    """A definition without comments and footnotes. Its verbatim parts become nodes, as marks belong to one article."""
    placeholders = Placeholders()
    first, *rest = _VERBATIM_MARK.split(cut_extensions(included(without_controls(wikitext).rstrip()), placeholders))
    yield first
    for literal, block, text in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        yield Verbatim(placeholders.literals[literal] if literal else placeholders.blocks[block])
        yield text
