"""A run's rendering options, as a record that can be pickled and sent to workers."""

import inspect
import pickle
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

import cloudpickle
import xxhash

from ambigqa_evidence.errors import OptionError
from ambigqa_evidence.model import Article, Page, Site
from ambigqa_evidence.render.own_templates import expander_for
from ambigqa_evidence.render.own_templates.modes import BUILTIN, LUA, TEMPLATES, PageSource, choose_expansion
from ambigqa_evidence.render.page import parse_page
from ambigqa_evidence.render.parsed import ParsedPage
from ambigqa_evidence.render.templates.call import Handler
from ambigqa_evidence.render.templates.mediawiki.gaps import KILLED_WORKER, NEEDS_MODULE
from ambigqa_evidence.runtime.checksums import code_digest
from ambigqa_evidence.runtime.workers.deaths import working_on

__all__ = ["Renderer"]


@dataclass(frozen=True, slots=True)
class Renderer:
    site: Site
    tables: bool
    pickled_handlers: bytes  # by cloudpickle, which also carries lambdas and a notebook's functions
    identity: str  # differs between renderers that may give different text
    expand: str = BUILTIN
    pages: PageSource | None = None

    @classmethod
    def create(
        cls,
        site: Site,
        tables: bool = False,
        templates: Mapping[str, Handler] | None = None,
        expand: str | None = None,
        pages: PageSource | None = None,
    ) -> "Renderer":
        """`expand` is `builtin`, `templates`, `lua` or None for `lua`. The last two read `pages`."""
        expand = choose_expansion(expand)
        handlers = dict(templates or {})
        for name, handler in handlers.items():
            if not callable(handler):
                raise OptionError(f"the handler of the template {name!r} must be a function, not {handler!r}")
        try:
            pickled = cloudpickle.dumps(handlers)
        except (pickle.PicklingError, TypeError) as error:
            raise OptionError(
                f"a template's handler cannot reach the workers ({error}); keep it to plain data"
            ) from error
        sources = [_source_of(handler) for handler in handlers.values()]
        pages = None if expand == BUILTIN else pages
        traits = repr((code_digest(), site, tables, expand, pages and pages.identity, pickled, sources))
        return cls(site, tables, pickled, xxhash.xxh3_128_hexdigest(traits.encode()), expand, pages)

    def parse(self, page: Page) -> ParsedPage:
        """A page that has killed its worker twice is parsed without modules, and its gaps say so."""
        with working_on(page.title) as is_killer:
            if not is_killer or self.expand != LUA:
                return self._parse(page, self.expand)
            parsed = self._parse(page, TEMPLATES)
        gaps = dict(parsed.gaps)
        gaps[KILLED_WORKER] = gaps.pop(NEEDS_MODULE, 1)
        return replace(parsed, gaps=gaps)

    def render(self, page: Page) -> Article:
        return self.parse(page).article

    def _parse(self, page: Page, expand: str) -> ParsedPage:
        handlers = _unpickle(self.pickled_handlers)
        new_expander = expander_for(expand, self.pages, self.site, tables=self.tables)
        return parse_page(page, self.site, tables=self.tables, templates=handlers, new_expander=new_expander)


def _source_of(handler: Handler) -> str:
    """The module of a function that can be imported, whose pickle is only its name and would not show an edit."""
    try:
        return inspect.getsource(inspect.getmodule(handler) or handler)
    except (OSError, TypeError):
        return ""


@lru_cache(maxsize=4)
def _unpickle(pickled_handlers: bytes) -> dict[str, Handler]:
    try:
        handlers: dict[str, Handler] = pickle.loads(pickled_handlers)
    except (ImportError, AttributeError) as error:
        raise OptionError(
            f"a worker cannot import a template's handler ({error}); "
            "install its module there, or define it in your script"
        ) from error
    return handlers
