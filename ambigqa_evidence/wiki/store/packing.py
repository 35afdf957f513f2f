"""Pages as the store keeps them and as they travel between processes."""

from dataclasses import dataclass, replace
from datetime import date

import orjson
import zstandard

from ambigqa_evidence.model import Page, Site
from ambigqa_evidence.wiki.markups import MARKUPS, is_disambiguation
from ambigqa_evidence.wiki.titles import ARTICLE_NAMESPACE

ZSTD_LEVEL = 1  # twice as fast as level 3, and about a tenth larger
MARKUP_NAMES = list(MARKUPS)


@dataclass(frozen=True, slots=True)
class PageEntry:
    """What can be said of a page without its text."""

    id: int
    title: str
    revision_id: int | None
    redirect: str | None
    is_disambiguation: bool
    has_text: bool = True

    @property
    def is_article(self) -> bool:
        return self.redirect is None and self.has_text and not self.is_disambiguation


@dataclass(frozen=True, slots=True)
class PackedPage:
    """A page with its text still compressed."""

    entry: PageEntry
    revision_date: date | None
    size: int  # of the wikitext, in UTF-8
    compressed: bytes
    markup: str = "wikitext"

    @property
    def title(self) -> str:
        return self.entry.title

    def marked(self, is_disambiguation: bool) -> "PackedPage":
        return replace(self, entry=replace(self.entry, is_disambiguation=is_disambiguation))

    def unpack(self, namespace: int = ARTICLE_NAMESPACE) -> Page:
        return Page(
            id=self.entry.id,
            title=self.entry.title,
            wikitext=zstandard.decompress(self.compressed).decode(),
            namespace=namespace,
            revision_id=self.entry.revision_id,
            revision_date=self.revision_date,
            redirect=self.entry.redirect,
            is_html=self.markup == "html",
            markup=self.markup,
            has_text=self.entry.has_text,
        )


def new_compressor() -> zstandard.ZstdCompressor:
    """One for each task: a compressor costs more than a short page, and threads cannot share it."""
    return zstandard.ZstdCompressor(ZSTD_LEVEL)


def encode_page(page: Page, site: Site, compressor: zstandard.ZstdCompressor) -> bytes:
    """A line of JSON, then the compressed text."""
    text = page.wikitext.encode()
    is_marked = page.namespace == ARTICLE_NAMESPACE and is_disambiguation(page, site)
    entry = [page.id, page.title, page.revision_id, page.redirect, is_marked, page.has_text]
    head = [entry, page.revision_date, len(text), MARKUP_NAMES.index(page.markup)]
    return orjson.dumps(head) + b"\n" + compressor.compress(text)


def decode_page(record: bytes, site: Site) -> PackedPage:
    head, _, compressed = record.partition(b"\n")
    entry, day, size, *since_format_2 = orjson.loads(head)
    markup = MARKUP_NAMES[since_format_2[0] if since_format_2 else 0]
    page = PackedPage(PageEntry(*entry), date.fromisoformat(day) if day else None, size, compressed, markup)
    # Format 1 knew fewer marker templates.
    return page if since_format_2 else page.marked(is_disambiguation(page.unpack(), site))
