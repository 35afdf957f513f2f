"""A worker's tasks for XML that can be entered in the middle: listing where articles lie, and reading them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, islice
from pathlib import Path

from ambigqa_evidence.model import Site
from ambigqa_evidence.runtime.cache import KEPT_BLOCKS
from ambigqa_evidence.runtime.checksums import DamageError
from ambigqa_evidence.wiki.dump import Dump, DumpFile, Locator, Shard, Spot, read_page, read_spots
from ambigqa_evidence.wiki.store import catalog
from ambigqa_evidence.wiki.store.fetching import PLACES_IN_A_PART, Records, page_key, stream_place
from ambigqa_evidence.wiki.store.packers import Packed
from ambigqa_evidence.wiki.store.packing import encode_page, new_compressor, revision_rows
from ambigqa_evidence.wiki.store.templates import NAMESPACES, stored_row
from ambigqa_evidence.wiki.titles import ARTICLE_NAMESPACE

PLACES_IN_A_BLOCK = 1 << 40
PLACE_DIGITS = 26
MOST_SHARDS_IN_A_ROW = 8
BYTES_PER_WORKER_FOR_A_SHARD = 24 << 20  # so that each worker has several rows

ShardTask = tuple[Shard, Site, int]  # with the number of the part
FetchTask = tuple[DumpFile, Site, Sequence[tuple[int, str]]]  # with the rising places of some titles


def files_of(dump: Dump, folder: Path) -> tuple[DumpFile, ...]:
    """The parts of a dump, as the store in `folder` reads them."""
    return tuple(replace(part.file, kept_blocks=folder.absolute() / KEPT_BLOCKS) for part in dump.parts)


def part_at(place: int) -> int:
    return place // PLACES_IN_A_BLOCK // PLACES_IN_A_PART


def in_blocks(places: Iterable[int]) -> list[list[int]]:
    return [list(group) for _, group in groupby(sorted(places), lambda place: place // PLACES_IN_A_BLOCK)]


def place_of(part: int, spot: Spot) -> int:
    offset, skip = spot
    return stream_place(part, offset) * PLACES_IN_A_BLOCK + skip


def place_key(place: int) -> int:
    """Not the title's: a page that the pass has kept may give way to a later one of that title."""
    return page_key(str(place))


def in_rows(tasks: Iterable[ShardTask], bytes_per_worker: int) -> Iterator[list[ShardTask]]:
    """Neighbouring shards to read as one, since every reading ends in a block that the next decompresses again."""
    size = max(1, min(MOST_SHARDS_IN_A_ROW, bytes_per_worker // BYTES_PER_WORKER_FOR_A_SHARD))
    for _, of_part in groupby(tasks, lambda task: task[2]):
        pending = iter(of_part)
        while row := list(islice(pending, size)):
            yield row


def list_places(expected: str, row: list[ShardTask]) -> Packed:
    """Templates are kept whole: they lie in nearly every block, and a run would ask for them one by one.

    So are older revisions, since an address may give one without its title, and the pages with the `expected` titles.
    Those are the lines of one string, which is far quicker to send than a set.
    """
    last, site, part = row[-1]
    shard = replace(last, start=row[0][0].start)
    locator, compressor = Locator(shard), new_compressor()
    wanted = set(expected.split("\n"))
    listings, templates, kept, articles, textless = [], [], [], 0, 0
    for raw in locator.sound_pages((ARTICLE_NAMESPACE, *NAMESPACES)):
        if (head := raw.head) and head["namespace"] == b"0" and (title := raw.title) and title not in wanted:
            listings.append(
                catalog.encode_listing(title, place_of(part, locator.spot_of(raw)), int(head["id"]), PLACE_DIGITS)
            )
            articles += not head["redirect"]
            continue
        page = read_page(raw, site)
        if page.namespace in NAMESPACES:
            templates.append(stored_row(page, site, compressor))
        elif page.namespace == ARTICLE_NAMESPACE:
            place = place_of(part, locator.spot_of(raw))
            listings.append(catalog.encode_listing(page.title, place, page.id, PLACE_DIGITS))
            kept += revision_rows(page, site, compressor)
            if page.title in wanted:
                kept.append((place_key(place), encode_page(page, site, compressor)))
            articles += page.redirect is None and page.has_text
            textless += page.redirect is None and not page.has_text
    return Packed(shard.size, templates, catalog.sort_into_run(listings), kept, articles, textless, shards=len(row))


def fetch_places(task: FetchTask) -> list[Records]:
    file, site, wanted = task
    spots = (divmod(place, PLACES_IN_A_BLOCK) for place, _ in wanted)
    found = list(read_spots(file, ((block % PLACES_IN_A_PART, skip) for block, skip in spots)))
    compressor, records = new_compressor(), []
    for raw, (place, title) in zip(found, wanted, strict=True):
        if raw is None or (page := read_page(raw, site)).title != title:
            raise DamageError(f"{title!r} is not where it is listed")
        records.append({place_key(place): encode_page(page, site, compressor)})
    return records


def read_articles(task: ShardTask) -> Mapping[str, tuple[int, bytes]]:
    """The place and the record of each title in a shard, in its order. Redirects are left out."""
    shard, site, part = task
    locator, compressor = Locator(shard), new_compressor()
    found: dict[str, tuple[int, bytes]] = {}
    for raw in locator.pages([ARTICLE_NAMESPACE]):
        if (page := read_page(raw, site)).namespace == ARTICLE_NAMESPACE and page.redirect is None:
            found.pop(page.title, None)
            found[page.title] = place_of(part, locator.spot_of(raw)), encode_page(page, site, compressor)
    return found
