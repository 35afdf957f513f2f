"""What a build asks of any source, be it a dump or a live wiki."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager
from typing import IO, Any, Protocol

from ambigqa_evidence.model import Site
from ambigqa_evidence.runtime import Progress, Workers
from ambigqa_evidence.wiki.source import Source
from ambigqa_evidence.wiki.store.packing import PackedPage, PageEntry
from ambigqa_evidence.wiki.store.templates import TemplatePages


class Pages(Protocol):
    """The pages of the article namespace. `Store` says what each method gives."""

    def lookup(self, titles: Iterable[str]) -> dict[str, PageEntry]: ...

    def revisions(self, wanted: Mapping[int, str | None]) -> dict[int, PageEntry]: ...

    def packed(self, title: str) -> PackedPage: ...

    def packed_all(self, titles: Iterable[str]) -> Iterator[PackedPage]: ...

    def titles_with_prefix(self, prefix: str, limit: int) -> list[str]: ...

    def titles_of(self, page_ids: Iterable[int]) -> dict[int, str]: ...


class Wiki(ABC):
    """An opened source."""

    source: Source
    site: Site
    identity: str  # differs between sources that may give different pages
    warnings: tuple[str, ...] = ()

    @abstractmethod
    def describe(self) -> dict[str, Any]:
        """What a manifest says of the source."""

    @abstractmethod
    def open_pages(
        self, workers: Workers, progress: Progress, *, templates: bool, expected: Iterable[str] = ()
    ) -> AbstractContextManager[Pages]:
        """Its pages, which are a `Store` if the source `is_whole`. With `templates`, `template_pages` answers too.

        Titles that are `expected` to be looked up may be quicker to find.
        """

    @abstractmethod
    def template_pages(self) -> TemplatePages: ...

    def expect(self, titles: Collection[str | int], links: int, progress: Progress) -> None:  # noqa: B027
        """Before any look-up: a build wants these normalised titles and page ids, and up to `links` further titles."""

    def why_absent(self, title: str) -> str:
        """The reason for skipping a title that `lookup` has not found."""
        return "not_in_dump"

    def write_pages(self, stream: IO[bytes]) -> None:
        """While its pages are open, a source that is not whole writes all that were read, as a dump in bzip2."""
        raise NotImplementedError
