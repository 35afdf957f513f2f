"""Pages as the store keeps them and as they travel between processes."""

from dataclasses import dataclass, replace
from datetime import date

import orjson
import zstandard

from ambigqa_evidence.model import Page, Site
from ambigqa_evidence.wiki.dump import redirect_in
from ambigqa_evidence.wiki.markups import MARKUPS, is_disambiguation
from ambigqa_evidence.wiki.titles import ARTICLE_NAMESPACE

ZSTD_LEVEL = 1  # twice as fast as level 3, and about a tenth larger
MARKUP_NAMES = list(MARKUPS)
REVISION_SIGN = "#"


@dataclass(frozen=True, slots=True)
class PageEntry:
    """What can be said of a page without its text."""

    id: int
    title: str
    revision_id: int | None
    redirect: str | None
    is_disambiguation: bool
    has_text: bool = True
    is_current: bool = True  # false for an older revision that was asked for by its id

    @property
    def name(self) -> str:
        """What the store gives this very text for. No title holds the sign that precedes a revision."""
        return self.title if self.is_current else f"{self.title}{REVISION_SIGN}{self.revision_id}"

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

    @property
    def name(self) -> str:
        return self.entry.name

    def marked(self, is_disambiguation: bool) -> "PackedPage":
        return replace(self, entry=replace(self.entry, is_disambiguation=is_disambiguation))

    def as_older_revision(self, title: str) -> "PackedPage":
        return replace(self, entry=replace(self.entry, title=title, is_current=False))

    def unpack(self, namespace: int = ARTICLE_NAMESPACE) -> Page:
        return Page(
            id=self.entry.id,
            title=self.entry.title,
            wikitext=zstandard.decompress(self.compressed).decode(),
            namespace=namespace,
            revision_id=self.entry.revision_id,
            revision_date=self.revision_date,
            redirect=self.entry.redirect,
            markup=self.markup,
            has_text=self.entry.has_text,
        )


def new_compressor() -> zstandard.ZstdCompressor:
    """One for each task: a compressor costs more than a short page, and threads cannot share it."""
    return zstandard.ZstdCompressor(ZSTD_LEVEL)


def encode_page(page: Page, site: Site, compressor: zstandard.ZstdCompressor) -> bytes:
    """A line of JSON, then the compressed text."""
    return encode_with_verdict(page, site, compressor)[0]


def encode_with_verdict(page: Page, site: Site, compressor: zstandard.ZstdCompressor) -> tuple[bytes, bool]:
    """A page's record, and whether it is a disambiguation page."""
    text = page.wikitext.encode()
    is_marked = page.namespace == ARTICLE_NAMESPACE and is_disambiguation(page, site)
    entry = [page.id, page.title, page.revision_id, page.redirect, is_marked, page.has_text]
    head = [entry, page.revision_date, len(text), MARKUP_NAMES.index(page.markup)]
    return orjson.dumps(head) + b"\n" + compressor.compress(text), is_marked


def revision_rows(page: Page, site: Site, compressor: zstandard.ZstdCompressor) -> list[tuple[int, bytes]]:
    """A row for each older revision of a page, under the negative of its id."""
    return [(-each.revision_id, encode_page(each, site, compressor)) for each in page.earlier if each.revision_id]


def decode_page(record: bytes, site: Site) -> PackedPage:
    head, _, compressed = record.partition(b"\n")
    entry, day, size, *since_format_2 = orjson.loads(head)
    markup = since_format_2[0] if since_format_2 else False
    page = PackedPage(
        PageEntry(*entry), date.fromisoformat(day) if day else None, size, compressed, MARKUP_NAMES[markup]
    )
    if markup is False and (page.entry.redirect or not since_format_2):
        return _judged_again(page, site)
    return page


def _judged_again(page: PackedPage, site: Site) -> PackedPage:
    """Releases that wrote no number for the markup trusted <redirect>, and the first knew fewer marker templates."""
    read = page.unpack()
    read = replace(read, redirect=redirect_in(read.wikitext, site, read.redirect))
    return replace(page, entry=replace(page.entry, redirect=read.redirect)).marked(is_disambiguation(read, site))
