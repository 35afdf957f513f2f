"""The articles that a page includes, for any process that sees the cache while the store is open."""

from dataclasses import dataclass, field
from pathlib import Path

from ambigqa_evidence.model import Page, Site
from ambigqa_evidence.wiki.dump import DumpFile, IndexedPart
from ambigqa_evidence.wiki.store import catalog
from ambigqa_evidence.wiki.store.fetching import PLACES_IN_A_PART, StreamTask, fetch, page_key
from ambigqa_evidence.wiki.store.folder import is_whole
from ambigqa_evidence.wiki.store.packing import decode_page
from ambigqa_evidence.wiki.store.places import fetch_places, part_at, place_key
from ambigqa_evidence.wiki.store.reading import read_finished
from ambigqa_evidence.wiki.store.templates import TemplatePages
from ambigqa_evidence.wiki.titles import ARTICLE_NAMESPACE


@dataclass(frozen=True)
class IncludablePages(TemplatePages):
    """A dump's templates and modules, and its articles too."""

    identity: str
    templates: TemplatePages
    whole: tuple[Path, ...]  # the databases that may hold every page
    index: Path  # the one that only lists them
    places: Path  # the one that lists them if the dump has no index
    site: Site = field(compare=False)
    parts: tuple[IndexedPart, ...] = field(compare=False)
    files: tuple[DumpFile, ...] = field(compare=False)

    def get(self, namespace: int, name: str) -> Page | None:
        if namespace != ARTICLE_NAMESPACE:
            return self.templates.get(namespace, name)
        record = self._record(name)
        page = decode_page(record, self.site).unpack() if record else None
        return page if page and (page.has_text or page.redirect) else None

    def _record(self, title: str) -> bytes | None:
        paths = *self.whole, self.index, self.places
        with read_finished(next(filter(is_whole, paths), paths[0])) as database:
            if (listing := catalog.find(database, [title]).get(title)) is None:
                return None
            if database.path in self.whole:
                return database.require("pages", listing.place)
            key = place_key(listing.place) if database.path == self.places else page_key(title)
            if (record := database.get("pages", key)) is not None:
                return record
            if database.path == self.places:
                task = self.files[part_at(listing.place)], self.site, [(listing.place, title)]
                return fetch_places(task)[0][key]
        part = self.parts[listing.place // PLACES_IN_A_PART]
        return fetch([StreamTask(part, self.site, listing.place, {title: listing.page_id})])[0][key]
