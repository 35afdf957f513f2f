"""A dump's Template: and Module: pages, for any process that sees the cache.

A row of the survey holds a page, or only the place of its stream if the dump has an index. Whoever first asks for such
a page reads the stream, and keeps all its templates for the others.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

import zstandard

from ambigqa_evidence.io import PathLike
from ambigqa_evidence.model import Page, Site
from ambigqa_evidence.runtime.cache import SURVEY_DATABASE
from ambigqa_evidence.wiki.dump import Dump, IndexedPart, read_page, read_stream_pages, store_folder
from ambigqa_evidence.wiki.reach import SwitchFinder
from ambigqa_evidence.wiki.store.database import Database
from ambigqa_evidence.wiki.store.fetching import PLACES_IN_A_PART
from ambigqa_evidence.wiki.store.packing import decode_page, encode_page, new_compressor
from ambigqa_evidence.wiki.store.reading import read_finished
from ambigqa_evidence.wiki.store.state import read_state
from ambigqa_evidence.wiki.titles import MODULE_NAMESPACE, TEMPLATE_NAMESPACE, namespace_of, normalize_title

NAMESPACES = (TEMPLATE_NAMESPACE, MODULE_NAMESPACE)
MAX_REDIRECTS = 3
MOST_KEYS_KEPT = 5000
LISTED = b"@"  # a stored page starts with JSON


class TemplatePages(ABC):
    """A wiki's templates and modules. Handles to the same pages are equal, and pickle small."""

    identity: str
    site: Site

    @abstractmethod
    def get(self, namespace: int, name: str) -> Page | None:
        """The page with this normalised name, which has no prefix. It may be a redirect."""

    def find(self, title: str) -> Page | None:
        """The page at the end of the redirects from a title such as "Template:Lang" or "Modul:Arguments"."""
        return self.follow(*self._split(title))

    def follow(self, namespace: int, name: str) -> Page | None:
        for _ in range(MAX_REDIRECTS + 1):
            page = self.get(namespace, name)
            if page is None or page.redirect is None:
                return page
            namespace, name = self._split(page.redirect)
        return None

    def mark_disambiguation(self, wikitext: str) -> bool:
        """Whether the templates that this text calls reach `__DISAMBIG__`."""
        return _switch_finder(self).reaches_switch(wikitext)

    def _split(self, title: str) -> tuple[int, str]:
        return namespace_of(title, self.site), normalize_title(title.lstrip(": ").partition(":")[2], self.site)


@dataclass(frozen=True)
class SurveyedTemplates(TemplatePages):
    """Answers while the dump's store or articles are open with `templates=True`."""

    identity: str
    path: Path | None  # of the survey, if the source has templates
    site: Site = field(compare=False)
    parts: tuple[IndexedPart, ...] = field(compare=False)

    def get(self, namespace: int, name: str) -> Page | None:
        if self.path is None or namespace not in NAMESPACES:
            return None
        key = _key(namespace, name)
        if (keys := _all_keys(self.path)) is not None and key not in keys:
            return None
        with read_finished(self.path) as survey:
            row = survey.get("survey", key)
            if row and row.startswith(LISTED):
                row = self._fetch(survey, key, row)
        page = decode_page(row, self.site).unpack(namespace) if row else None
        return page if page and (page.has_text or page.redirect) else None

    def _fetch(self, survey: Database, key: bytes, listed: bytes) -> bytes:
        number, offset = divmod(int(listed.removeprefix(LISTED)), PLACES_IN_A_PART)
        stream = read_stream_pages(self.parts[number], offset)
        pages = (read_page(raw, self.site) for raw in stream if namespace_of(raw.title, self.site) in NAMESPACES)
        compressor = new_compressor()
        rows = dict(stored_row(page, self.site, compressor) for page in pages)
        if key not in rows:
            raise self.parts[number].mismatch(f"the stream at byte {offset:,} lacks a template that it lists")
        with survey.transaction():  # of two pages with one title, the index lists the later
            survey.put("survey", [row for row in rows.items() if survey.get("survey", row[0]) == listed])
        return rows[key]


def template_pages(dump: Dump, cache: PathLike | None = None) -> SurveyedTemplates:
    """A handle to the dump's templates. They are read on first use."""
    path = survey_path(dump, cache) if dump.source.has_templates else None
    return SurveyedTemplates(dump.identity, path, dump.site, tuple(dump.indexed_parts))


def survey_path(dump: Dump, cache: PathLike | None) -> Path:
    return store_folder(dump.identity, cache).absolute() / SURVEY_DATABASE


@lru_cache(maxsize=4)
def _all_keys(path: Path) -> frozenset[bytes] | None:
    """Of a small survey. An excerpt of a wiki lacks most templates that it calls, and each query for one is slow."""
    with read_finished(path) as survey:
        is_small = read_state(survey).survey_rows <= MOST_KEYS_KEPT
        return frozenset(key for key, _ in survey.items("survey")) if is_small else None


def stored_row(page: Page, site: Site, compressor: zstandard.ZstdCompressor) -> tuple[bytes, bytes]:
    namespace = page.namespace or namespace_of(page.title, site)
    return _key(namespace, page.title.partition(":")[2]), encode_page(page, site, compressor)


def listed_row(namespace: int, title: str, place: int) -> tuple[bytes, bytes]:
    return _key(namespace, title.partition(":")[2]), LISTED + b"%d" % place


def _key(namespace: int, name: str) -> bytes:
    return f"{namespace}:{name}".encode(errors="surrogatepass")


@lru_cache(maxsize=4)
def _switch_finder(pages: TemplatePages) -> SwitchFinder:
    return SwitchFinder(lru_cache(maxsize=256)(pages.follow), pages.site)
