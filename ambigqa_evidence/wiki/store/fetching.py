"""A worker's task of fetching the wanted pages from streams of a multistream dump, or from a ZIM file."""

from collections.abc import Mapping
from dataclasses import dataclass

import xxhash
import zstandard

from ambigqa_evidence.model import Page, Site
from ambigqa_evidence.wiki.dump import FORMATS, DumpFile, IndexedPart, SkippedPage, read_page, read_stream_pages
from ambigqa_evidence.wiki.store.packing import encode_page, new_compressor, revision_rows
from ambigqa_evidence.wiki.titles import ARTICLE_NAMESPACE

PLACES_IN_A_PART = 1 << 44


@dataclass(frozen=True, slots=True)
class StreamTask:
    """The pages wanted from one stream."""

    part: IndexedPart
    site: Site
    place: int
    page_ids: Mapping[str, int]  # by title


Records = dict[int, bytes]  # by key; empty for a page that turns out to be skipped or in another namespace


def page_key(title: str) -> int:
    """An index gives no page a place of its own. Two of a million titles share 63 bits once in 20 million builds."""
    return xxhash.xxh3_64_intdigest(title.encode()) >> 1


def stream_place(part_number: int, offset: int) -> int:
    return part_number * PLACES_IN_A_PART + offset


def fetch(tasks: list[StreamTask]) -> list[Records]:
    compressor = new_compressor()
    return [_fetch_stream(task, compressor) for task in tasks]


def fetch_entries(task: tuple[DumpFile, Site, dict[int, list[str]]]) -> list[Records]:
    """The task gives the listed titles by the number of their entry."""
    file, site, titles = task
    entries, compressor = FORMATS[file.kind].entries, new_compressor()
    assert entries
    pages = (page for page in entries.read(file, titles, site) if page.namespace == ARTICLE_NAMESPACE)
    kept = {page.title: encode_page(page, site, compressor) for page in pages if not isinstance(page, SkippedPage)}
    return [{page_key(title): kept.get(title, b"") for title in listed} for listed in titles.values()]


def _fetch_stream(task: StreamTask, compressor: zstandard.ZstdCompressor) -> Records:
    offset = task.place % PLACES_IN_A_PART
    records: Records = {}
    for raw in read_stream_pages(task.part, offset):
        if raw.title in task.page_ids:
            _encode_into(records, read_page(raw, task.site), task, compressor)
    if absent := next((title for title in task.page_ids if page_key(title) not in records), None):
        raise task.part.mismatch(f"the stream at byte {offset:,} does not hold {absent!r}")
    return records


def _encode_into(records: Records, page: Page, task: StreamTask, compressor: zstandard.ZstdCompressor) -> None:
    """Of two articles with one title the later counts, as in a pass, whichever of their ids the catalog gave."""
    key = page_key(page.title)
    if page.id == task.page_ids.get(page.title):
        records.setdefault(key, b"")
    if key in records and page.namespace == ARTICLE_NAMESPACE:
        records[key] = encode_page(page, task.site, compressor)
        records.update(revision_rows(page, task.site, compressor))
