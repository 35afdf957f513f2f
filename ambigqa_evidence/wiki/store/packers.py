"""A worker's tasks while a store is filled. Each reads one shard, and gives the rows that are kept of it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ambigqa_evidence.model import Page, Site
from ambigqa_evidence.wiki.dump import (
    FORMATS,
    IndexedPart,
    Shard,
    SkippedPage,
    SnapshotPage,
    list_pages,
    read_page,
    read_raw_pages,
    read_wanted_pages,
)
from ambigqa_evidence.wiki.store import catalog, repeats
from ambigqa_evidence.wiki.store.fetching import stream_place
from ambigqa_evidence.wiki.store.findings import Findings
from ambigqa_evidence.wiki.store.packing import encode_with_verdict, new_compressor, revision_rows
from ambigqa_evidence.wiki.store.templates import NAMESPACES, listed_row, stored_row
from ambigqa_evidence.wiki.titles import ARTICLE_NAMESPACE, namespace_of

PLACES_IN_A_SHARD = 1 << 32
NO_PAGE_ID = -1  # a snapshot gives only the title of a redirect

Task = tuple[Shard, Site]
IndexTask = tuple[Shard, Site, int, IndexedPart]  # with the part and its number


@dataclass(frozen=True, slots=True)
class Packed:
    shard_size: int
    survey: Sequence[tuple[bytes, bytes]] = ()
    run: Sequence[bytes] = ()
    pages: Sequence[tuple[int, bytes]] = ()
    articles: int = 0
    textless: int = 0
    findings: Findings = field(default_factory=Findings)
    shards: int = 1  # several may have been read as one


class _Kept:
    """The rows of one shard's pages, as they are made."""

    def __init__(self, shard: Shard, site: Site) -> None:
        self.shard, self.site, self.compressor = shard, site, new_compressor()
        self.skipped: Counter[str] = Counter()
        self.rows: list[tuple[int, bytes]] = []
        self.listings: list[bytes] = []
        self.articles = self.textless = 0

    def add(self, place: int, page: Page) -> None:
        record, is_marked = encode_with_verdict(page, self.site, self.compressor)
        self.rows.append((place, record))
        if page.earlier:
            self.rows += revision_rows(page, self.site, self.compressor)
        self.listings.append(catalog.encode_listing(page.title, place, page.id))
        self.articles += page.redirect is None and page.has_text and not is_marked
        self.textless += page.redirect is None and not page.has_text

    def packed(self, survey: Sequence[tuple[bytes, bytes]]) -> Packed:
        run, findings = catalog.sort_into_run(self.listings), Findings(self.skipped, self.shard.warnings)
        return Packed(self.shard.size, survey, run, self.rows, self.articles, self.textless, findings)


def pack_pages(task: Task) -> Packed:
    """The article namespace, and the templates."""
    shard, site = task
    kept, templates = _Kept(shard, site), []
    pages = read_wanted_pages(shard, site, (ARTICLE_NAMESPACE, *NAMESPACES))
    for place, page in enumerate(pages, shard.number * PLACES_IN_A_SHARD):
        if page is None:
            continue
        if isinstance(page, SkippedPage):
            kept.skipped[page.reason] += 1
        elif page.namespace == ARTICLE_NAMESPACE:
            kept.add(place, page)
        elif page.namespace in NAMESPACES and FORMATS[shard.file.kind].has_templates:
            templates.append(stored_row(page, site, kept.compressor))
    return kept.packed(templates)


def pack_versions(task: Task) -> Packed:
    """The article namespace, with a page for each redirect, and every page's version."""
    shard, site = task
    kept, versions = _Kept(shard, site), []
    for position, each in _versions(shard, site):
        versions += repeats.version_rows(each, shard, position)
        if isinstance(each.page, SkippedPage):
            kept.skipped[each.page.reason] += 1
        elif each.page.namespace == ARTICLE_NAMESPACE:
            titles = (title for title in each.redirects if namespace_of(title, site) == ARTICLE_NAMESPACE)
            redirects = (Page(NO_PAGE_ID, title, "", redirect=each.page.title) for title in titles)
            for place, page in zip(repeats.places(shard, position), (each.page, *redirects), strict=False):
                kept.add(place, page)
    return kept.packed(versions)


def survey_templates(task: Task) -> Packed:
    """Parses no other page, so it takes little more than decompressing does."""
    shard, site = task
    compressor = new_compressor()
    pages = (read_page(raw, site) for raw in read_raw_pages(shard) if raw.namespace(site) in NAMESPACES)
    return Packed(shard.size, [stored_row(page, site, compressor) for page in pages])


def survey_versions(task: Task) -> Packed:
    shard, site = task
    pages = _versions(shard, site)
    return Packed(shard.size, [row for position, each in pages for row in repeats.version_rows(each, shard, position)])


def list_articles(task: IndexTask) -> Packed:
    shard, site, _, _ = task
    # A dump spells each namespace as its header does. An alias before a colon is part of an article's title.
    other_namespaces = tuple(f"{name}:" for name in site.namespaces.values() if name)
    lines = [
        catalog.encode_listing(title, place, page_id)
        for place, page_id, title in _index_lines(task)
        if ":" not in title or not title.startswith(other_namespaces)
    ]
    return Packed(shard.size, run=catalog.sort_into_run(lines))


def list_templates(task: IndexTask) -> Packed:
    shard, site, _, _ = task
    pages = ((namespace_of(title, site), title, place) for place, _, title in _index_lines(task) if ":" in title)
    return Packed(shard.size, [listed_row(*page) for page in pages if page[0] in NAMESPACES])


def list_entries(task: Task) -> Packed:
    shard, site = task
    entries = FORMATS[shard.file.kind].entries
    assert entries
    lines = [
        catalog.encode_listing(title, number, page_id)
        for number, page_id, title in entries.titles(shard, site)
        if namespace_of(title, site) == ARTICLE_NAMESPACE
    ]
    return Packed(shard.size, run=catalog.sort_into_run(lines))


def _versions(shard: Shard, site: Site) -> Iterator[tuple[int, SnapshotPage]]:
    read = FORMATS[shard.file.kind].read_versions
    assert read
    return enumerate(read(shard, site))


def _index_lines(task: IndexTask) -> Iterator[tuple[int, int, str]]:
    shard, _, part_number, part = task
    first_place = stream_place(part_number, 0)
    return ((first_place + offset, page_id, title) for offset, page_id, title in list_pages(shard, part))
