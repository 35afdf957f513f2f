"""Filling a store's databases from a dump's index, or from one pass over the dump. All resume after an interruption."""

import shutil
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import TypeVar

from rich.filesize import decimal

from ambigqa_evidence.model import Site
from ambigqa_evidence.runtime import Progress, Workers
from ambigqa_evidence.wiki.dump import Dump, check_index_end, index_shards
from ambigqa_evidence.wiki.store import catalog, packers, places, repeats
from ambigqa_evidence.wiki.store.database import Database
from ambigqa_evidence.wiki.store.findings import add_findings
from ambigqa_evidence.wiki.store.packers import Packed
from ambigqa_evidence.wiki.store.packing import decode_page
from ambigqa_evidence.wiki.store.state import create_or_mend, emptying_if_damaged, read_state, write_state

Task = TypeVar("Task")

# Bytes of store for a byte of dump, a little above those of the sample dump, nearly all of which is articles.
STORE_BYTES_PER_BYTE = {None: 0.45, "gzip": 1.3, "bz2": 1.65, "xz": 1.75, "zstd": 1.6}
PLACES_SHARE = 0.06  # of that, for the places and the templates
EMPTY_STORE_BYTES = 40_000
ENTRIES_IN_A_SHARD = 50_000


@dataclass(frozen=True, slots=True)
class Loader:
    """Whoever calls it holds the store's lock, and has created the tables of the database to fill."""

    dump: Dump
    workers: Workers
    progress: Progress
    expected: Iterable[str] = ()  # titles that will be looked up; read only by a pass that would not keep their pages

    def load_index(self, database: Database) -> None:
        """List every article with the stream that holds it."""
        for packed in self._read_index(database, packers.list_articles, "Reading the index"):
            _keep_pages(database, packed)
        self._sort_titles(database)

    def load_entries(self, database: Database) -> None:
        """List every article with the number of its entry."""
        entries, file = self.dump.source.entries, self.dump.parts[0].file
        assert entries
        tasks = ((shard, self.dump.site) for shard in entries.shards(file, ENTRIES_IN_A_SHARD))
        for packed in self._read(database, packers.list_entries, tasks, "Reading the titles", self.dump.size):
            _keep_pages(database, packed)
        self._sort_titles(database)

    def load_pages(
        self, database: Database, survey: Database | None, pack: Callable[[packers.Task], Packed] | None = None
    ) -> None:
        """Keep every page of the article namespace, and fill the survey from the same pass."""
        self._announce_pass(database)
        has_versions = self.dump.source.read_versions is not None
        pack = pack or (packers.pack_versions if has_versions else packers.pack_pages)
        self._keep_pass(self._read_dump(database, pack, "Storing the dump"), database, survey)
        older = repeats.superseded(survey) if survey and has_versions else None
        _keep_as_revisions(database, older or (), self.dump.site)
        self._sort_titles(database, (lambda place: repeats.record_at(place) not in older) if older else None)

    def load_places(self, database: Database, survey: Database | None, *, is_announced: bool) -> None:
        """List every article with its place in the dump, and fill the survey from the same pass."""
        if is_announced:
            self._announce_pass(database, PLACES_SHARE)
        shards = islice(self.shards_of_parts(), read_state(database).shards, None)
        tasks = places.in_rows(shards, self.dump.size // self.workers.count)
        work = partial(places.list_places, "\n".join(set(self.expected)))
        self._keep_pass(self._map(database, work, tasks, "Indexing the dump", self.dump.size), database, survey)
        self._sort_titles(database)

    def shards_of_parts(self) -> Iterator[places.ShardTask]:
        numbers = {part.file.path: number for number, part in enumerate(self.dump.parts)}
        return ((shard, self.dump.site, numbers[shard.file.path]) for shard in self.dump.shards())

    def load_survey(self, survey: Database, *, is_read: bool = False) -> None:
        """Keep the templates, or only list them if the dump has an index. Of a snapshot, find the repeated pages."""
        for packed in () if is_read else self._read_for_survey(survey):
            _keep_survey(survey, packed)
        with emptying_if_damaged(survey), survey.transaction():
            if self.dump.source.read_versions:
                repeats.settle(survey)
            write_state(survey, replace(read_state(survey), is_complete=True))

    def _keep_pass(self, read: Iterator[Packed], database: Database, survey: Database | None) -> None:
        if survey:
            create_or_mend(survey)
        for packed in read:
            if (
                survey and read_state(survey).shards == read_state(database).shards
            ):  # another command may have come further
                _keep_survey(survey, packed)
            _keep_pages(database, packed)
        if survey and not read_state(survey).is_complete:
            self.load_survey(survey, is_read=read_state(survey).shards == read_state(database).shards)

    def _read_for_survey(self, survey: Database) -> Iterator[Packed]:
        if self.dump.source.read_versions:
            return self._read_dump(survey, packers.survey_versions, "Finding repeated pages")
        if self.dump.is_indexed:
            return self._read_index(survey, packers.list_templates, "Listing templates")
        return self._read_dump(survey, packers.survey_templates, "Reading templates")

    def _read_dump(self, database: Database, work: Callable[[packers.Task], Packed], label: str) -> Iterator[Packed]:
        tasks = ((shard, self.dump.site) for shard in self.dump.shards())
        return self._read(database, work, tasks, label, self.dump.size)

    def _read_index(
        self, database: Database, work: Callable[[packers.IndexTask], Packed], label: str
    ) -> Iterator[Packed]:
        parts = self.dump.indexed_parts
        for part in parts:
            check_index_end(part)
        tasks = ((shard, self.dump.site, *each) for each in enumerate(parts) for shard in index_shards(each[1]))
        return self._read(database, work, tasks, label, sum(part.index.size for part in parts))

    def _read(
        self, database: Database, work: Callable[[Task], Packed], tasks: Iterable[Task], label: str, size: int
    ) -> Iterator[Packed]:
        """The results of the shards that the database still lacks."""
        return self._map(database, work, islice(tasks, read_state(database).shards, None), label, size)

    def _map(
        self, database: Database, work: Callable[[Task], Packed], tasks: Iterable[Task], label: str, size: int
    ) -> Iterator[Packed]:
        with self.progress.step(label, size - read_state(database).bytes_read, "B") as advance:
            for packed in self.workers.map(work, tasks):
                yield packed
                advance(packed.shard_size)

    def _sort_titles(self, database: Database, keeps: Callable[[int], bool] | None = None) -> None:
        state = read_state(database)
        with self.progress.step("Sorting titles", state.slices, "slices") as advance:
            catalog.merge_runs(database, state.slices, advance, keeps)
        with database.transaction():
            database.clear("runs")
            write_state(database, replace(state, is_complete=True))

    def _announce_pass(self, database: Database, share: float = 1) -> None:
        """The estimate counts every page as an article, so too little room is only a warning."""
        if lacking := [part.file for part in self.dump.parts if part.file.multistream and not part.index]:
            self.progress.note(
                f"{lacking[0].path} has no index beside it. With one, only the wanted pages would be read."
            )
        files, ratio = [part.file for part in self.dump.parts], self.dump.source.store_bytes_per_byte
        whole = sum(
            file.size * (ratio or STORE_BYTES_PER_BYTE["gzip" if file.container == "parquet" else file.compression])
            for file in files
        )
        needed = EMPTY_STORE_BYTES + round(share * whole * (1 - read_state(database).bytes_read / self.dump.size))
        folder = database.path.parent
        needs = "Its pages need up to" if share == 1 else "Besides the wanted pages, it needs about"
        self.progress.note(f"Reading the whole dump, once. {needs} {decimal(needed)} of disk in {folder}")
        if needed > (free := shutil.disk_usage(folder).free):
            self.progress.warn(
                f"only {decimal(free)} is free there, enough only if much of the dump is not articles. "
                "If the disk fills up, make room and run the same command to go on, or choose another --cache"
            )


def _keep_pages(database: Database, packed: Packed) -> None:
    with database.transaction():
        state = read_state(database)
        database.put("pages", packed.pages)
        add_findings(database, packed.findings)
        database.put("runs", enumerate(packed.run, state.slices))
        state = replace(
            state,
            shards=state.shards + packed.shards,
            bytes_read=state.bytes_read + packed.shard_size,
            slices=state.slices + len(packed.run),
            articles=state.articles + packed.articles,
            textless=state.textless + packed.textless,
        )
        write_state(database, state)


def _keep_as_revisions(database: Database, records: Iterable[int], site: Site) -> None:
    """Let an address with `oldid` find the records of a snapshot that newer ones supersede."""
    with database.transaction():
        for record in sorted(records):
            row = database.get("pages", record * repeats.PLACES_IN_A_RECORD | repeats.PAGE_BIT)
            if row and (revision_id := decode_page(row, site).entry.revision_id):
                database.put("pages", [(-revision_id, row)])


def _keep_survey(survey: Database, packed: Packed) -> None:
    with survey.transaction():
        state = read_state(survey)
        survey.put("survey", packed.survey)
        state = replace(
            state,
            shards=state.shards + packed.shards,
            bytes_read=state.bytes_read + packed.shard_size,
            survey_rows=state.survey_rows + len(packed.survey),
        )
        write_state(survey, state)
