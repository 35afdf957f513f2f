"""A wiki's pages at one moment, through the cache. Each answer is kept as it comes, so a killed run goes on."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import orjson
import zstandard

from ambigqa_evidence.model import Site
from ambigqa_evidence.runtime.checksums import DamageError
from ambigqa_evidence.wiki.live.api import Api
from ambigqa_evidence.wiki.live.history import (
    ILLEGAL_TITLE,
    MISSING,
    History,
    Outcome,
    Revision,
    in_batches,
)
from ambigqa_evidence.wiki.store.database import Database

FEWEST_FOR_A_BATCH = 4  # a batch costs two requests, and may settle no title


class Answers(closing["Answers"]):
    """What a wiki has answered, as JSON by key. A damaged answer is asked for again."""

    def __init__(self, folder: Path) -> None:
        super().__init__(self)
        self._database = Database(folder / "answers.sqlite", {"state": "BLOB"})

    def close(self) -> None:
        self._database.close()

    def get(self, *key: object) -> Any:
        with suppress(DamageError):
            if row := self._database.get("state", orjson.dumps(key)):
                return orjson.loads(zstandard.decompress(row))
        return None

    def put(self, *key: object, value: Any) -> None:
        row = orjson.dumps(key), zstandard.compress(orjson.dumps(value, default=list))
        try:
            self._database.put("state", [row])
        except DamageError:  # or new
            self._database.erase()
            self._database.create_tables(dict([row]))

    def remember(self, *key: object, ask: Callable[[], Any]) -> Any:
        if (value := self.get(*key)) is None:
            self.put(*key, value=(value := ask()))
        return value


class Fetcher:
    """Gives the outcome of a title or a revision, and asks the wiki only for what the cache lacks."""

    def __init__(self, api: Api, answers: Answers, site: Site, moment: str, *, is_now: bool) -> None:
        self._api, self._answers, self._site, self._moment = api, answers, site, moment
        self._history = History(api, moment, is_now=is_now)

    def has(self, wanted: str | int) -> bool:
        """Whether a title or a page id is in the cache."""
        if isinstance(wanted, int):
            return self._answers.get("page", self._moment, wanted) is not None
        return bool(ILLEGAL_TITLE.search(wanted)) or self._answers.get("title", self._moment, wanted) is not None

    def outcome(self, title: str) -> Outcome:
        if (outcome := self._cached(title)) is None:
            with self._api.lock:  # the process that had it may have been fetching this page
                if (outcome := self._cached(title)) is None:
                    self._keep(title, outcome := self._history.dated(title))
        return outcome.under(title, self._site) if isinstance(outcome, Revision) else outcome

    def fetch(self, titles: Iterable[str]) -> Iterator[str]:
        """Yield each title once it is cached. Pages that have not changed since the moment come 50 in two requests."""
        for batch in in_batches(titles):
            if len(batch) >= FEWEST_FOR_A_BATCH:
                settled = self._history.unchanged(batch)
                found = self.revisions([each for each in settled.values() if isinstance(each, int)])
                for title, each in settled.items():
                    if outcome := found.get(each) if isinstance(each, int) else each:
                        self._keep(title, outcome)
            for title in batch:
                self.outcome(title)
                yield title

    def revisions(self, ids: Collection[int]) -> dict[int, Outcome]:
        """Revisions by id, each under some title that its page has had. Those that the wiki lacks are left out."""
        outcomes = {each: self._stored(each) or self._answers.get("lost", self._moment, each) for each in ids}
        for batch in in_batches([each for each, outcome in outcomes.items() if outcome is None]):
            found = self._history.revisions(batch)
            for each in batch:
                outcome = outcomes[each] = found.get(each, MISSING)
                key = ("revision", each) if isinstance(outcome, Revision) else ("lost", self._moment, each)
                self._answers.put(*key, value=outcome)
        return {each: outcome for each, outcome in outcomes.items() if outcome != MISSING}

    def titles_of(self, page_ids: Collection[int]) -> Iterator[tuple[int, str]]:
        """Yield the title that each page had at the moment, which is empty if it had none."""
        titles = {each: self._answers.get("page", self._moment, each) for each in page_ids}
        yield from ((each, title) for each, title in titles.items() if title is not None)
        for batch in in_batches([each for each, title in titles.items() if title is None]):
            today = self._history.titles_of(batch)
            unchanged = self._history.unchanged(list(today.values())) if today else {}
            self.revisions([each for each in unchanged.values() if isinstance(each, int)])
            for page_id in batch:
                title = today.get(page_id, "")
                if isinstance(settled := unchanged.get(title), int) and (revision := self._stored(settled)):
                    self._keep(title, revision)
                elif title:
                    title = self._title_among([*self._history.titles_in_moves(page_id), title], page_id)
                self._answers.put("page", self._moment, page_id, value=title)
                yield page_id, title

    def titles_with_prefix(self, prefix: str) -> list[str]:
        """Some of these titles may be of later pages."""
        if ILLEGAL_TITLE.search(prefix):
            return []
        key = "prefix", self._moment, prefix
        return list(self._answers.remember(*key, ask=lambda: self._history.titles_with_prefix(prefix)))

    def _title_among(self, titles: list[str], page_id: int) -> str:
        for title in titles:
            if isinstance(found := self.outcome(title), Revision) and found.page_id == page_id:
                return title
        return ""

    def _cached(self, title: str) -> Outcome | None:
        known = MISSING if ILLEGAL_TITLE.search(title) else self._answers.get("title", self._moment, title)
        return self._stored(known) if isinstance(known, int) else known

    def _stored(self, revision_id: int) -> Revision | None:
        fields = self._answers.get("revision", revision_id)
        return Revision(*fields) if fields else None

    def _keep(self, title: str, outcome: Outcome) -> None:
        if isinstance(outcome, Revision):
            self._answers.put("revision", outcome.id, value=outcome)
        self._answers.put("title", self._moment, title, value=outcome.id if isinstance(outcome, Revision) else outcome)
