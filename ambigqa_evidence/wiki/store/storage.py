"""Page storage: loaded in one pass, or fetched from a ZIM file, through a multistream index or through our own.

All kinds raise `DamageError` if their database is not as it was written.
"""

import shutil
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain, groupby, islice

from filelock import FileLock

from ambigqa_evidence.runtime.cache import KEPT_BLOCKS, writing
from ambigqa_evidence.wiki.dump import IndexedPart
from ambigqa_evidence.wiki.store import places
from ambigqa_evidence.wiki.store.catalog import Listing
from ambigqa_evidence.wiki.store.database import Database
from ambigqa_evidence.wiki.store.fetching import PLACES_IN_A_PART, Records, StreamTask, fetch, fetch_entries, page_key
from ambigqa_evidence.wiki.store.loading import Loader
from ambigqa_evidence.wiki.store.state import create_if_empty, is_loaded, read_state

STREAMS_IN_A_BATCH = 8
ENTRIES_IN_A_BATCH = 64
BLOCKS_IN_A_BATCH = 32
USUAL_BLOCK_BYTES = 250_000
MOST_BYTES_TO_KEEP = 512 << 20  # of bzip2; they take about 1.5 times as much


@dataclass(frozen=True)
class Storage:
    """Holds every page, from one pass over the dump."""

    database: Database
    lock: FileLock
    loader: Loader
    survey: Database | None = None  # to fill from the same pass

    def prepare(self) -> None:
        if not is_loaded(self.database):
            with writing(self.lock, self.loader.progress):
                if not is_loaded(self.database):  # the run that we waited for may have done it
                    create_if_empty(self.database)
                    self.load()

    def load(self) -> None:
        self.loader.load_pages(self.database, self.survey)

    def fetch_missing(self, listings: Mapping[str, Listing]) -> None:
        """Fetch those of these pages that are not stored yet."""

    def record(self, listing: Listing) -> bytes:
        return self.database.require("pages", listing.place)

    def count_articles(self) -> int:
        return read_state(self.database).articles

    def close(self) -> None:
        self.database.close()


class IndexedStorage(Storage):
    """Holds the pages that were asked for, each from its stream."""

    unit = "streams"

    def load(self) -> None:
        self.loader.load_index(self.database)

    def fetch_missing(self, listings: Mapping[str, Listing]) -> None:
        missing: dict[int, dict[str, int]] = defaultdict(dict)
        for listing in listings.values():
            if self.database.get("pages", self._key(listing)) is None:
                missing[listing.place][listing.title] = listing.page_id
        if not missing:
            return
        with self.loader.progress.step("Fetching pages", len(missing), self.unit) as advance:
            for fetched in self._fetch(missing):
                self._keep(fetched)
                advance(len(fetched))

    def record(self, listing: Listing) -> bytes:
        if (record := self.database.get("pages", self._key(listing))) is not None:
            return record
        self.fetch_missing({listing.title: listing})
        return self.database.require("pages", self._key(listing))

    def _key(self, listing: Listing) -> int:
        return page_key(listing.title)

    def _fetch(self, missing: Mapping[int, Mapping[str, int]]) -> Iterator[list[Records]]:
        return self.loader.workers.map(fetch, self._batches(missing))

    def _batches(self, missing: Mapping[int, Mapping[str, int]]) -> Iterator[list[StreamTask]]:
        tasks = (self._task(place, missing[place]) for place in sorted(missing))
        size = max(1, min(STREAMS_IN_A_BATCH, len(missing) // (8 * self.loader.workers.count)))
        while batch := list(islice(tasks, size)):
            yield batch

    def _task(self, place: int, page_ids: Mapping[str, int]) -> StreamTask:
        part = self.loader.dump.parts[place // PLACES_IN_A_PART]
        assert part.index is not None
        return StreamTask(IndexedPart(part.file, part.index), self.loader.dump.site, place, page_ids)

    def _keep(self, fetched: list[Records]) -> None:
        with writing(self.lock, self.loader.progress), self.database.transaction():
            for records in fetched:
                self.database.put("pages", records.items())


@dataclass(frozen=True)
class LocatedStorage(IndexedStorage):
    """Holds the place of every article, from one pass, and the pages that were asked for."""

    is_announced: bool = True  # a command that goes on to read every article has no need to
    blocks_read: list[int] = field(default_factory=list)  # by each look-up of this run
    unit = "pages"

    def load(self) -> None:
        self.loader.load_places(self.database, self.survey, is_announced=self.is_announced)

    def read_articles(self, after: int) -> Iterator[Mapping[str, tuple[int, bytes]]]:
        """What `places.read_articles` gives for each shard that may hold a later place. Nothing is stored."""
        self._expect(self.loader.dump.size)
        files = places.files_of(self.loader.dump, self.database.path.parent)
        tasks = (
            (replace(shard, file=files[part]), site, part)
            for shard, site, part in self.loader.shards_of_parts()
            if places.place_of(part, (shard.end, 0)) > after
        )
        return self.loader.workers.map(places.read_articles, tasks)

    def close(self) -> None:
        super().close()
        shutil.rmtree(self.database.path.with_name(KEPT_BLOCKS), ignore_errors=True)

    def _key(self, listing: Listing) -> int:
        return places.place_key(listing.place)

    def _fetch(self, missing: Mapping[int, Mapping[str, int]]) -> Iterator[list[Records]]:
        blocks, workers = places.in_blocks(missing), self.loader.workers
        self.blocks_read.append(len(blocks))
        self._expect(sum(self.blocks_read) * USUAL_BLOCK_BYTES)
        files = places.files_of(self.loader.dump, self.database.path.parent)
        size = max(1, min(BLOCKS_IN_A_BATCH, len(blocks) // (4 * workers.count)))
        tasks = (
            (files[part], self.loader.dump.site, [(place, title) for place in group for title in missing[place]])
            for at in range(0, len(blocks), size)
            for part, group in groupby(chain.from_iterable(blocks[at : at + size]), places.part_at)
        )
        return workers.map(places.fetch_places, tasks)

    def _expect(self, size: int) -> None:
        """A run that reads much of a dump comes back to the same blocks, for redirects, links or a search's hits."""
        dump = self.loader.dump
        if dump.size / 3 < min(size, dump.size) <= MOST_BYTES_TO_KEEP:
            with suppress(OSError):
                self.database.path.with_name(KEPT_BLOCKS).mkdir()


class EntryStorage(IndexedStorage):
    """Holds the pages that were asked for, each from its entry."""

    unit = "pages"

    def load(self) -> None:
        self.loader.load_entries(self.database)

    def _fetch(self, missing: Mapping[int, Mapping[str, int]]) -> Iterator[list[Records]]:
        places, dump = sorted(missing), self.loader.dump
        steps = (places[at : at + ENTRIES_IN_A_BATCH] for at in range(0, len(places), ENTRIES_IN_A_BATCH))
        batches = ({place: list(missing[place]) for place in step} for step in steps)
        return self.loader.workers.map(fetch_entries, ((dump.parts[0].file, dump.site, batch) for batch in batches))
