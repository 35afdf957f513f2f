"""The page store: a dump's pages by title, in the cache. It is filled on first use, and rebuilt if it is damaged."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import chain, islice, takewhile
from pathlib import Path
from typing import TypeVar

from filelock import FileLock

from ambigqa_evidence.errors import RunError
from ambigqa_evidence.io import PathLike
from ambigqa_evidence.model import Page
from ambigqa_evidence.runtime import IN_PROCESS, SILENT, Progress, Workers
from ambigqa_evidence.runtime.cache import INDEX_DATABASE, PAGES_DATABASE, PLACES_DATABASE, SURVEY_DATABASE, writing
from ambigqa_evidence.runtime.checksums import DamageError
from ambigqa_evidence.wiki.dump import Dump
from ambigqa_evidence.wiki.store import catalog
from ambigqa_evidence.wiki.store.catalog import Listing
from ambigqa_evidence.wiki.store.database import SURVEY_TABLES, Database
from ambigqa_evidence.wiki.store.findings import Findings, read_findings
from ambigqa_evidence.wiki.store.folder import inherit, is_whole, open_folder
from ambigqa_evidence.wiki.store.loading import Loader
from ambigqa_evidence.wiki.store.packing import REVISION_SIGN, PackedPage, PageEntry, decode_page
from ambigqa_evidence.wiki.store.passages import PassageStorage
from ambigqa_evidence.wiki.store.reading import close_connections
from ambigqa_evidence.wiki.store.state import emptying_if_damaged, read_state
from ambigqa_evidence.wiki.store.storage import EntryStorage, IndexedStorage, LocatedStorage, Storage
from ambigqa_evidence.wiki.store.survey import is_surveyed, needs_templates, prepare_survey
from ambigqa_evidence.wiki.store.templates import TemplatePages, template_pages

Result = TypeVar("Result")

PAGES_IN_A_STEP = 256
PAGES_IN_A_TASK = 64


@contextmanager
def open_store(
    dump: Dump,
    cache: PathLike | None = None,
    workers: Workers = IN_PROCESS,
    progress: Progress = SILENT,
    *,
    templates: bool = False,
    expected: Iterable[str] = (),
) -> Iterator["Store"]:
    """The first time, this reads the dump's index, or the whole dump if it has none.

    With `templates`, `template_pages` answers meanwhile. A pass keeps the pages with the `expected` titles at once.
    """
    with (
        open_folder(dump, cache, progress) as (folder, lock),
        inherit(dump, cache, lock, progress) as earlier,
        closing(Store(folder, lock, Loader(dump, workers, progress, expected), earlier)) as store,
    ):
        store.prepare()
        findings = store.findings()
        if findings.skipped:
            progress.note(f"Skipped records: {', '.join(f'{why} ({n:,})' for why, n in findings.skipped.items())}")
        for warning in findings.warnings:
            progress.warn(warning)
        if needs_templates(dump, templates):
            store.use_templates(template_pages(dump, cache), are_expanded=templates)
        yield store


class Store:
    """Looks up pages. The results never depend on the dump's packaging or on the workers."""

    def __init__(self, folder: Path, lock: FileLock, loader: Loader, earlier: Path | None) -> None:
        self.folder = folder
        self._lock = lock
        self._loader = loader
        self._site = loader.dump.site
        self._earlier = earlier  # the store of format 1
        self._survey = Database(folder / SURVEY_DATABASE, SURVEY_TABLES)
        self._templates: TemplatePages | None = None
        self._marked: dict[str, bool] = {}  # by title: whether a page's templates make it a disambiguation page
        has_index = loader.dump.has_index
        pages = folder / PAGES_DATABASE
        if earlier and not is_whole(pages) and is_whole(earlier / PAGES_DATABASE):
            pages = earlier / PAGES_DATABASE
        whole = PassageStorage if loader.dump.source.is_copy else Storage
        self._whole: Storage = whole(Database(pages), lock, loader, None if has_index else self._survey)
        if loader.dump.can_be_located and not is_whole(pages):  # an earlier release has not copied it
            self._whole = LocatedStorage(Database(folder / PLACES_DATABASE), lock, loader, self._survey)
        indexed = EntryStorage if loader.dump.source.entries else IndexedStorage
        self._indexed = indexed(Database(folder / INDEX_DATABASE), lock, loader)
        self._storage = self._indexed if has_index and not is_whole(pages) else self._whole

    def prepare(self) -> None:
        self._repairing(lambda: self._storage.prepare())
        if textless := self._repairing(lambda: read_state(self._storage.database)).textless:
            self._loader.progress.warn(f"the dump has no text for {textless:,} of its articles; they are skipped")

    def findings(self) -> Findings:
        """What the pass found, if the dump needs one."""
        is_passed = not self._loader.dump.has_index
        return self._repairing(lambda: read_findings(self._whole.database)) if is_passed else Findings()

    def use_templates(self, templates: TemplatePages, *, are_expanded: bool) -> None:
        """From now on, a page is also a disambiguation page if its templates say so."""
        lacks_them = not is_surveyed(self._survey) and (self._earlier or not self._loader.dump.has_index)
        if lacks_them and (are_expanded or not self._earlier):
            store = f"{self._earlier} is of format 1 and" if self._earlier else self.folder
            self._loader.progress.note(f"{store} holds no templates, so they are read now.")
        if lacks_them and self._earlier and not are_expanded:
            self._loader.progress.note(
                f"{self._earlier} is of format 1 and holds no templates, so only the names of marker templates "
                "tell disambiguation pages. --expand templates reads them."
            )
        elif prepare_survey(self._survey, self._lock, self._loader):
            self._templates = templates

    def close(self) -> None:
        for each in (self._whole, self._indexed, self._survey):
            each.close()
        close_connections()

    def lookup(self, titles: Iterable[str]) -> dict[str, PageEntry]:
        """The pages with these normalised titles, in their order, without the absent ones. Ask for many at once."""
        return self._repairing(partial(self._lookup, list(titles)))

    def revisions(self, wanted: Mapping[int, str | None]) -> dict[int, PageEntry]:
        """The revisions that the dump has, of those given with their pages' titles. `packed` takes an entry's `name`.

        A dump lists no revisions. Without its title, one is found only among the older ones of a dump without index,
        or in a copy.
        """
        if isinstance(self._whole, PassageStorage):
            nameless = {number for number, title in wanted.items() if title is None}
            wanted = {**wanted, **self._repairing(partial(self._whole.titles_of_revisions, nameless))}
        titles = {number: self._repairing(partial(self._title_of, number)) or title for number, title in wanted.items()}
        pages, found = self.lookup(filter(None, titles.values())), {}
        for number, title in titles.items():
            if title is None or title not in pages:
                continue
            if pages[title].revision_id == number:
                found[number] = pages[title]
            elif older := self._repairing(partial(self._older, title, number)):
                found[number] = older.entry
        return found

    def packed(self, title: str) -> PackedPage:
        """A page that `lookup` or `revisions` has found."""
        return next(self.packed_all([title]))

    def packed_all(self, titles: Iterable[str]) -> Iterator[PackedPage]:
        """Pages that `lookup` has found. In sorted order they come quickest, as neighbours share a leaf of titles."""
        pending = iter(titles)
        while step := list(islice(pending, PAGES_IN_A_STEP)):
            yield from self._repairing(partial(self._packed_all, step))

    def titles_with_prefix(self, prefix: str, limit: int) -> list[str]:
        """The first titles that start with `prefix`, by code point. Redirects are among them."""

        def read() -> list[str]:
            titles = (listing.title for listing in catalog.listings_from(self._storage.database, prefix))
            return list(islice(takewhile(lambda title: title.startswith(prefix), titles), limit))

        return self._repairing(read)

    def titles_of(self, page_ids: Iterable[int]) -> dict[int, str]:
        """The titles of these pages, without the absent ones. Each call reads all titles, so ask once."""
        wanted = set(page_ids)
        return self._repairing(lambda: catalog.titles_of(self._storage.database, wanted))

    @property
    def order(self) -> str:
        """That of `articles`. It changes if an earlier release copies the dump, or its copy is deleted."""
        return "dump" if isinstance(self._whole, LocatedStorage) else "title"

    def articles(self, after: str | None = None) -> Iterator[PackedPage]:
        """Every page but redirects and disambiguation pages, from the one that follows `after`.

        They come by title from a store that holds them, and else in the dump's order.
        """
        self._fill()
        if isinstance(self._whole, LocatedStorage):
            yield from self._articles_in_dump(self._whole, after)
            return
        start = "" if after is None else after + " "  # no title lies between
        while pages := self._repairing(partial(self._pages_from, start)):
            yield from (page for page in pages if page.entry.is_article)
            start = pages[-1].title + " "

    def count_articles(self) -> int:
        """How many pages `articles` gives at most. Repeated titles and disambiguation pages may count."""
        self._fill()
        return self._repairing(lambda: self._whole.count_articles())

    def joined_pages(self) -> Iterator[Page]:
        """The pages of a copy of passages, in its order."""
        assert isinstance(self._whole, PassageStorage)
        with emptying_if_damaged(self._whole.database):
            yield from self._whole.pages_in_order()

    def _fill(self) -> None:
        if self._storage is not self._whole:
            self._storage = self._whole
            self.prepare()

    def _articles_in_dump(self, storage: LocatedStorage, after: str | None) -> Iterator[PackedPage]:
        last = -1 if after is None else self._repairing(partial(self._listings, [after]))[after].place
        for found in storage.read_articles(last):
            listings = self._repairing(partial(catalog.find, storage.database, found))
            records = (record for title, (place, record) in found.items() if last < place == listings[title].place)
            yield from (page for page in map(self._decode, records) if page.entry.is_article)

    def _lookup(self, titles: list[str]) -> dict[str, PageEntry]:
        listings = self._listings(titles)
        self._storage.fetch_missing(listings)
        if self._templates:
            self._mark_in_workers(self._templates, listings.values())
        records = ((title, self._storage.record(listing)) for title, listing in listings.items())
        return {title: self._decode(record).entry for title, record in records if record}

    def _packed_all(self, names: list[str]) -> list[PackedPage]:
        listings = self._listings(names)
        return [
            self._decode(self._storage.record(listings[name])) if name in listings else self._named_revision(name)
            for name in names
        ]

    def _named_revision(self, name: str) -> PackedPage:
        title, _, number = name.rpartition(REVISION_SIGN)
        if not title or (page := self._older(title, int(number))) is None:
            raise KeyError(name)
        return page

    def _title_of(self, revision_id: int) -> str | None:
        page = None if self._loader.dump.has_index else self._revision_row(revision_id)
        return page.title if page and page.title in self._listings([page.title]) else None

    def _revision_row(self, revision_id: int) -> PackedPage | None:
        record = self._storage.database.get("pages", -revision_id) if 0 < revision_id < 1 << 63 else None
        return decode_page(record, self._site) if record else None

    def _older(self, title: str, revision_id: int) -> PackedPage | None:
        listing, page = self._listings([title])[title], self._revision_row(revision_id)
        return page.as_older_revision(listing.title) if page and page.entry.id == listing.page_id else None

    def _pages_from(self, start: str) -> list[PackedPage]:
        listings = islice(catalog.listings_from(self._storage.database, start), PAGES_IN_A_STEP)
        return [self._decode(self._storage.record(listing)) for listing in listings]

    def _decode(self, record: bytes) -> PackedPage:
        page = decode_page(record, self._site)
        if not self._templates or not page.entry.is_article:
            return page
        if (is_marked := self._marked.get(page.title)) is None:
            is_marked = self._templates.mark_disambiguation(page.unpack().wikitext)
        return page.marked(True) if is_marked else page

    def _mark_in_workers(self, templates: TemplatePages, listings: Iterable[Listing]) -> None:
        """With an index this fetches templates, which is too slow for one process."""
        records = (self._storage.record(listing) for listing in listings if listing.title not in self._marked)
        pages = (page for record in records if record and (page := decode_page(record, self._site)).entry.is_article)
        tasks = iter(lambda: list(islice(pages, PAGES_IN_A_TASK)), [])
        self._marked.update(chain.from_iterable(self._loader.workers.map(partial(_mark, templates), tasks)))

    def _listings(self, titles: list[str]) -> dict[str, Listing]:
        found = catalog.find(self._storage.database, titles)
        if self._site.capitalizes_titles:
            # MediaWiki's capitals lag behind Unicode's, so a few real titles start with a small letter.
            spellings = {title: title[:1].lower() + title[1:] for title in titles if title not in found}
            small = catalog.find(self._storage.database, spellings.values())
            found |= {title: small[spelling] for title, spelling in spellings.items() if spelling in small}
        return {title: found[title] for title in titles if title in found}

    def _repairing(self, operation: Callable[[], Result]) -> Result:
        """Run an operation, after rebuilding the store if the operation finds it damaged."""
        with suppress(DamageError):
            return operation()
        if self._storage.database.path.parent == self._earlier:  # another release's store is never written to
            self._whole.database.close()
            self._storage = self._whole = replace(self._whole, database=Database(self.folder / PAGES_DATABASE))
        database = self._storage.database
        with writing(self._lock, self._loader.progress):
            try:
                database.close()
                self._storage.prepare()  # another run may have been rebuilding it
                return operation()
            except DamageError as damage:
                self._loader.progress.note(f"{database.path} is damaged ({damage}); rebuilding it from the dump.")
            try:
                database.erase()
                self._storage.prepare()
                return operation()
            except DamageError as damage:
                raise RunError(
                    f"{database.path} is unusable as soon as it is written ({damage}); choose another --cache"
                ) from damage


def _mark(templates: TemplatePages, pages: list[PackedPage]) -> list[tuple[str, bool]]:
    return [(page.title, templates.mark_disambiguation(page.unpack().wikitext)) for page in pages]
