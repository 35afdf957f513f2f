"""The kinds of dump. An entry holds all that differs between them."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from ambigqa_evidence.model import Page, Site
from ambigqa_evidence.wiki.dump import copies, snapshot, xml_pages, zim
from ambigqa_evidence.wiki.dump.files import DumpFile
from ambigqa_evidence.wiki.dump.index import LINE_END
from ambigqa_evidence.wiki.dump.parts import Inspection, inspect_xml
from ambigqa_evidence.wiki.dump.shards import Shard, plan_shards
from ambigqa_evidence.wiki.source import Source


@dataclass(frozen=True)
class Entries:
    """How to reach single pages of a file that numbers them. Such a file is a whole dump."""

    shards: Callable[[DumpFile, int], Iterator[Shard]]  # of so many entries each
    titles: Callable[[Shard, Site], Iterator[tuple[int, int, str]]]  # with each page's number and id
    read: Callable[[DumpFile, Iterable[int], Site], Iterator[Page]]


@dataclass(frozen=True, kw_only=True)
class Format(Source):
    inspect: Callable[[DumpFile], Inspection]
    shards: Callable[[DumpFile], Iterator[Shard]]
    read: Callable[[Shard, Site], Iterator[Page]]
    read_wanted: Callable[[Shard, Site, Collection[int]], Iterator[Page | None]] | None = None
    # If a page may come in several versions, of which the newest counts.
    read_versions: Callable[[Shard, Site], Iterator[snapshot.SnapshotPage]] | None = None
    entries: Entries | None = None
    has_spots: bool = False  # a pass can note where each page lies, unless the file must be read from its start
    store_bytes_per_byte: float | None = None  # if the file's compression does not tell
    warnings: Callable[[DumpFile], Iterable[str]] | None = None  # about a file. Every run asks, so it must be quick
    reading: int = 0  # raise it when the same file gives other pages, so that earlier stores are not used
    is_copy: bool = False  # a processed one
    has_passages: bool = False  # `read` gives none of its pages, since only the store can join them


FORMATS = {
    "xml": Format(
        name="a MediaWiki XML export",
        has_templates=True,
        has_spots=True,
        inspect=inspect_xml,
        shards=partial(plan_shards, terminator=xml_pages.PAGE_END),
        read=xml_pages.read_xml_pages,
        read_wanted=xml_pages.read_wanted_pages,
    ),
    "snapshot": Format(
        name="a Wikimedia Enterprise snapshot",
        inspect=snapshot.inspect_snapshot,
        shards=partial(plan_shards, terminator=LINE_END),
        read=snapshot.read_snapshot_pages,
        read_versions=snapshot.read_snapshot,
        reading=1,
    ),
    "zim": Format(
        name="a Kiwix ZIM file",
        has_page_ids=False,
        inspect=zim.inspect_zim,
        shards=zim.zim_shards,
        read=zim.read_zim_pages,
        entries=Entries(zim.zim_shards, zim.list_entries, zim.read_entries),
        store_bytes_per_byte=3,
        warnings=zim.zim_warnings,
        reading=1,
    ),
    **{
        kind: Format(
            name=shape.name,
            has_redirects=False,
            has_tables=shape.has_tables,
            inspect=copies.inspect_copy,
            shards=copies.copy_shards,
            read=copies.read_copy_pages,
            reading=1,
            is_copy=True,
            has_passages=shape.position is not None,
        )
        for kind, shape in copies.SHAPES.items()
    },
}


def read_pages(shard: Shard, site: Site) -> Iterator[Page]:
    """Every page of a shard, of any namespace."""
    return FORMATS[shard.file.kind].read(shard, site)


def read_wanted_pages(shard: Shard, site: Site, namespaces: Collection[int]) -> Iterator[Page | None]:
    """As `read_pages`, but None may stand for a page of another namespace."""
    source = FORMATS[shard.file.kind]
    return source.read_wanted(shard, site, namespaces) if source.read_wanted else source.read(shard, site)
