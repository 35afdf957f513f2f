"""The values of `--expand`, and where a wiki's own templates come from."""

from typing import Protocol

from ambigqa_evidence.model import Page, Site
from ambigqa_evidence.options import choose

BUILTIN, TEMPLATES, LUA = "builtin", "templates", "lua"


class PageSource(Protocol):
    """A dump's Template: and Module: pages, and in a build its articles. Sources of the same dump are equal."""

    @property
    def identity(self) -> str: ...

    def __hash__(self) -> int: ...

    def get(self, namespace: int, name: str) -> Page | None: ...


def choose_expansion(expand: str | None, _site: Site | None = None) -> str:
    """`expand` once it is checked, or for None the default."""
    return LUA if expand is None else choose("expansion", expand, {name: name for name in (BUILTIN, TEMPLATES, LUA)})
