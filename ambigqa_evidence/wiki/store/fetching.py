"""A worker's task of fetching the wanted pages from streams of a multistream dump, or from a ZIM file."""

from collections.abc import Mapping
from dataclasses import dataclass

import zstandard

from ambigqa_evidence.model import Page, Site
from ambigqa_evidence.wiki.dump import FORMATS, DumpFile, IndexedPart, read_page, read_stream_pages
from ambigqa_evidence.wiki.store.packing import encode_page, new_compressor
from ambigqa_evidence.wiki.titles import ARTICLE_NAMESPACE

PLACES_IN_A_PART = 1 << 44


@dataclass(frozen=True, slots=True)
class StreamTask:
    """The pages wanted from one stream."""

    part: IndexedPart
    site: Site
    place: int
    page_ids: Mapping[str, int]  # by title


Records = dict[str, bytes]  # by title; empty for a page that turns out to be in another namespace


def stream_place(part_number: int, offset: int) -> int:
    return part_number * PLACES_IN_A_PART + offset


def fetch(tasks: list[StreamTask]) -> list[Records]:
    compressor = new_compressor()
    return [_fetch_stream(task, compressor) for task in tasks]


def fetch_entries(task: tuple[DumpFile, Site, list[int]]) -> list[Records]:
    """The place of such a page is the number of its entry."""
    file, site, places = task
    entries, compressor = FORMATS[file.kind].entries, new_compressor()
    assert entries
    return [{page.title: encode_page(page, site, compressor)} for page in entries.read(file, places, site)]


def _fetch_stream(task: StreamTask, compressor: zstandard.ZstdCompressor) -> Records:
    offset = task.place % PLACES_IN_A_PART
    records: Records = {}
    for raw in read_stream_pages(task.part, offset):
        if raw.title in task.page_ids:
            _encode_into(records, read_page(raw, task.site), task, compressor)
    if absent := next((title for title in task.page_ids if title not in records), None):
        raise task.part.mismatch(f"the stream at byte {offset:,} does not hold {absent!r}")
    return records


def _encode_into(records: Records, page: Page, task: StreamTask, compressor: zstandard.ZstdCompressor) -> None:
    """Of two articles with one title the later counts, as in a pass, whichever of their ids the catalog gave."""
    if page.id == task.page_ids.get(page.title):
        records.setdefault(page.title, b"")
    if page.title in records and page.namespace == ARTICLE_NAMESPACE:
        records[page.title] = encode_page(page, task.site, compressor)
