"""The record of a parser function's call, and what the function may ask of the expansion that it runs in."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from ambigqa_evidence.model import Page, Site
from ambigqa_evidence.render.templates.mediawiki.titles import Title
from ambigqa_evidence.wiki import WikiLanguage
from ambigqa_evidence.wiki.conditions import WHITE_SPACE


class Expansion(Protocol):
    """All that differs between the built-in expansion and that of a wiki's own templates."""

    page: Page
    site: Site
    language: WikiLanguage
    gaps: Counter[str]  # the page's, by reason

    def fail(self, reason: str) -> str | None:
        """Count an error, and give what stands for it."""

    def lack(self, reason: str) -> str | None:
        """Count a value that is out of reach. Unlike an error, it lets a template take the branch for no value."""

    def catch_errors(self, text: str) -> bool:
        """Whether an expanded text holds errors, which then no longer count."""

    def exists(self, title: Title) -> bool: ...

    def include(self, title: str, select: Callable[[str], str | None]) -> str | None:
        """What the part of a page gives that `select` takes from its wikitext."""

    def extension(self, element: str) -> str:
        """What an element such as `<math>x</math>` gives."""


@dataclass(slots=True)
class FunctionCall:
    """One use of a parser function or variable. An argument is expanded only when it is read, as most never are."""

    name: str  # in English; a function's ends with its colon
    first: str  # what follows the colon, expanded and trimmed
    rest: Sequence[tuple[Any, Any]]  # each further argument: what stands before its `=` or None, and what follows
    expand: Callable[[Any], str]
    expansion: Expansion

    def __len__(self) -> int:
        return len(self.rest) + 1

    def get(self, number: int, trimmed: str = WHITE_SPACE) -> str:
        """An argument, counted from 1, in which `=` has no special role. Nothing if there are fewer."""
        if not 1 < number <= len(self.rest) + 1:
            return self.first if number == 1 else ""
        name, value = self.rest[number - 2]
        return (self.expand(value) if name is None else f"{self.expand(name)}={self.expand(value)}").strip(trimmed)

    def arguments(self) -> dict[str, str]:
        """All arguments by number, as a user's handler gets them."""
        return {str(number): self.get(number) for number in range(1, len(self) + 1)}
