"""The articles and templates that one build reads from a live wiki."""

import bz2
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import IO

from ambigqa_evidence.errors import RunError
from ambigqa_evidence.model import Page, Site
from ambigqa_evidence.runtime import Progress
from ambigqa_evidence.wiki.live.api import Api
from ambigqa_evidence.wiki.live.archive import Archive
from ambigqa_evidence.wiki.live.fetching import Answers, Fetcher
from ambigqa_evidence.wiki.live.history import Revision, in_batches
from ambigqa_evidence.wiki.reach import SwitchFinder
from ambigqa_evidence.wiki.store import PackedPage, PageEntry, TemplatePages
from ambigqa_evidence.wiki.store.database import Database
from ambigqa_evidence.wiki.store.packing import REVISION_SIGN, decode_page, encode_page, new_compressor
from ambigqa_evidence.wiki.titles import ARTICLE_NAMESPACE


@dataclass(frozen=True)
class LiveTemplates(TemplatePages):
    """Any process fetches what it needs, and notes the title for the file of pages."""

    identity: str  # of one run, so that no process skips a title because an earlier run had it in memory
    site: Site = field(compare=False)
    archive: Archive = field(compare=False)
    api: Api = field(compare=False)
    folder: Path = field(compare=False)
    moment: str = field(compare=False)
    is_now: bool = field(compare=False)

    @property
    def titles_file(self) -> Path:
        return self.folder / f"read-{self.identity}.sqlite"

    def open_titles(self) -> closing[Database]:
        return closing(Database(self.titles_file, {"state": "BLOB"}))

    @contextmanager
    def noting_titles(self) -> Iterator[None]:
        try:
            with self.open_titles() as titles:
                titles.create_tables({})
            yield
        finally:
            self.titles_file.unlink(missing_ok=True)

    def fetcher(self, answers: Answers) -> Fetcher:
        return Fetcher(self.api, answers, self.site, self.moment, is_now=self.is_now)

    def title(self, namespace: int, name: str) -> str:
        """Empty if the wiki has no such namespace."""
        prefix = self.site.namespaces.get(namespace)
        return name if namespace == ARTICLE_NAMESPACE else f"{prefix}:{name}" if prefix else ""

    def get(self, namespace: int, name: str) -> Page | None:
        if not self.titles_file.exists():
            raise RunError(f"{self.titles_file} is missing; choose a --cache that every worker sees, and run again")
        with Answers(self.folder) as answers, self.open_titles() as titles:
            found = self.fetcher(answers).outcome(self.title(namespace, name))
            if not isinstance(found, Revision) or found.namespace != namespace:
                return None
            titles.put("state", [(found.title.encode(), b"")])
        return self.archive.page(found)


class LivePages:
    """Answers as a `Store` of the moment's dump would, and remembers what it gave."""

    def __init__(self, templates: LiveTemplates, fetcher: Fetcher, progress: Progress, *, marks: bool) -> None:
        self.fetcher = fetcher
        self.expected: Collection[str] = ()  # titles that the build is going to ask for
        self._templates, self._progress = templates, progress
        self.marks = marks  # whether templates may make a page a disambiguation page
        self._entries: dict[str, PageEntry] = {}  # by title
        self._by_id: dict[str, Revision] = {}  # the revisions that were asked for, by name
        self._titles_for_ids: set[str] = set()

    def lookup(self, titles: Iterable[str]) -> dict[str, PageEntry]:
        titles = list(titles)
        self._fetch("Fetching pages", titles)
        new = [title for title in dict.fromkeys(titles) if title not in self._entries]
        if self.marks:
            self._fetch_templates(new)
        self._entries |= {revision.title: self._entry(revision) for revision in self._articles(new)}
        return {title: self._entries[title] for title in titles if title in self._entries}

    def packed(self, title: str) -> PackedPage:
        if title in self._entries:
            return replace(self._pack(self._revision(title)), entry=self._entries[title])
        return self._pack(self._by_id[title]).as_older_revision(self._by_id[title].title)

    def packed_all(self, titles: Iterable[str]) -> Iterator[PackedPage]:
        return map(self.packed, titles)

    def titles_with_prefix(self, prefix: str, limit: int) -> list[str]:
        """The wiki lists today's titles, so each is looked up. Of those that are gone, only the expected are known."""
        known = (title for title in self.expected if title.startswith(prefix))
        found: list[str] = []
        for batch in in_batches(sorted({*self.fetcher.titles_with_prefix(prefix), *known})):
            if len(found) < limit:
                found += self.lookup(batch)
        return found[:limit]

    def titles_of(self, page_ids: Iterable[int]) -> dict[int, str]:
        wanted = sorted(set(page_ids))
        known = {entry.id: title for title, entry in self.lookup(self.expected).items()} if wanted else {}
        rest = [each for each in wanted if each not in known]
        with self._progress.step("Fetching pages by id", len(rest), "pages") as advance:
            for page_id, title in self.fetcher.titles_of(rest):
                known[page_id] = title
                advance(1)
        found = self.lookup(known[each] for each in wanted)
        self._titles_for_ids.update(found)
        return {each: known[each] for each in wanted if known[each] in found}

    def revisions(self, wanted: Mapping[int, str | None]) -> dict[int, PageEntry]:
        """Those of any date, if their page was there at the moment."""
        revisions = [each for each in self.fetcher.revisions(sorted(wanted)).values() if isinstance(each, Revision)]
        titles = {entry.id: title for title, entry in self.lookup(filter(None, wanted.values())).items()}
        titles |= self.titles_of(each.page_id for each in revisions if each.page_id not in titles)
        found = {}
        for revision in revisions:
            if title := titles.get(revision.page_id):
                name = f"{title}{REVISION_SIGN}{revision.id}"
                self._by_id[name] = revision.under(title, self._templates.site)
                is_current = self._entries[title].revision_id == revision.id
                found[revision.id] = self.packed(title if is_current else name).entry
        return found

    def write(self, stream: IO[bytes]) -> None:
        """Every page that was read, as a dump."""
        archive, by_id = self._templates.archive, defaultdict[str, list[Revision]](list)
        for revision in self._by_id.values():
            by_id[revision.title].append(revision)
        with self._templates.open_titles() as read:
            titles = {title.decode() for title, _ in read.items("state")} | self._entries.keys()
        with bz2.open(stream, "wb") as file, self._progress.step("Saving pages", len(titles), "pages") as advance:
            file.write(archive.header)
            # A moved page may stand under two titles, and a dump gives the later for its id.
            for title in sorted(titles, key=lambda title: (title in self._titles_for_ids, title)):
                file.write(archive.elements(self._revision(title), by_id[title]))
                advance(1)
            file.write(archive.trailer)

    def _fetch(self, label: str, titles: Iterable[str]) -> None:
        if wanted := sorted(title for title in set(titles) if not self.fetcher.has(title)):
            with self._progress.step(label, len(wanted), "pages") as advance:
                for _ in self.fetcher.fetch(wanted):
                    advance(1)

    def _fetch_templates(self, titles: list[str]) -> None:
        """Fetch what these articles call, level by level, so that it comes in batches."""
        wanted: set[str] = set()

        def if_cached(namespace: int, name: str) -> Page | None:
            if self.fetcher.has(title := self._templates.title(namespace, name)):
                return self._templates.get(namespace, name)
            wanted.add(title)
            return None

        while True:
            finder = SwitchFinder(_Cached(self._templates.site, if_cached).follow, self._templates.site)
            for revision in self._articles(titles):
                finder.reaches_switch(revision.text)
            if not wanted:
                return
            self._fetch("Fetching templates", wanted)
            wanted.clear()

    def _articles(self, titles: Iterable[str]) -> Iterator[Revision]:
        outcomes = map(self.fetcher.outcome, titles)
        return (each for each in outcomes if isinstance(each, Revision) and each.namespace == ARTICLE_NAMESPACE)

    def _revision(self, title: str) -> Revision:
        if isinstance(found := self.fetcher.outcome(title), Revision):
            return found
        raise RunError(f"{title!r} has gone from the cache and the wiki during the build; run it again")

    def _pack(self, revision: Revision) -> PackedPage:
        site = self._templates.site
        return decode_page(encode_page(self._templates.archive.page(revision), site, new_compressor()), site)

    def _entry(self, revision: Revision) -> PageEntry:
        page = self._pack(revision)
        is_marked = self.marks and page.entry.is_article and self._templates.mark_disambiguation(page.unpack().wikitext)
        return (page.marked(True) if is_marked else page).entry


class _Cached(TemplatePages):
    def __init__(self, site: Site, get: Callable[[int, str], Page | None]) -> None:
        self.site, self._get = site, get

    def get(self, namespace: int, name: str) -> Page | None:
        return self._get(namespace, name)
