"""Which revision a title had at a moment, through later edits, moves and deletions.

A page's history travels with it when it moves, so the old text under a title may be that of a page which took the title
later. The title's log tells: the first event since the moment that removed a page removed the right one.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from itertools import islice, pairwise
from typing import NamedTuple, TypeVar

from ambigqa_evidence.model import Site
from ambigqa_evidence.wiki.live.api import Api, BadTitleError, Json
from ambigqa_evidence.wiki.live.dates import TIMESTAMP
from ambigqa_evidence.wiki.titles import namespace_of

Item = TypeVar("Item")

BATCH = 50
MOST_MOVES = 10
MISSING, MADE_LATER, DELETED, HIDDEN = "not_in_dump", "made_later", "deleted", "hidden"
ILLEGAL_TITLE = re.compile(r"[#<>\[\]|{}\x00-\x1f\x7f\ud800-\udfff]|^$|.{512}")
LINK = re.compile(r"\[\[:?([^\[\]|#]+)\]\]")
TEXT = {"prop": "revisions", "rvprop": "ids|timestamp|content", "rvslots": "main"}
LOG = {"list": "logevents", "ledir": "newer", "lelimit": "max", "leprop": "ids|type|timestamp|details"}
MOVES, DELETIONS = ("move", "move_redir"), ("delete", "delete_redir", "delete_redir2")


class Revision(NamedTuple):
    page_id: int
    title: str
    namespace: int
    id: int
    timestamp: str
    model: str
    text: str

    def under(self, title: str, site: Site) -> "Revision":
        """As it stood under an earlier title. A move may have led to another namespace, as to Draft:."""
        return self._replace(title=title, namespace=namespace_of(title, site))


Outcome = Revision | str  # or why there is none


def in_batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    pending = iter(items)
    return iter(lambda: list(islice(pending, BATCH)), [])


class History:
    """Asks a wiki about one moment. It keeps nothing."""

    def __init__(self, api: Api, moment: str, *, is_now: bool) -> None:
        self._api, self._moment, self._is_now = api, moment, is_now
        self._just_after = f"{datetime.strptime(moment, TIMESTAMP) + timedelta(seconds=1):{TIMESTAMP}}"

    def unchanged(self, titles: Sequence[str]) -> dict[str, int | str]:
        """What one request settles for a batch: a revision's id, or MISSING. The other titles need `dated`.

        A move adds a revision, so a page without a later one has had its title since the moment.
        """
        parts = self._api.continued(titles="|".join(titles), prop="revisions", rvprop="ids|timestamp")
        pages = [page for part in parts for page in self._pages(part) if _is_named(page, titles)]
        latest = {page["title"]: each for page in pages for each in page.get("revisions", ())}
        settled = {title: each["revid"] for title, each in latest.items() if each["timestamp"] <= self._moment}
        return settled | {page["title"]: MISSING for page in pages if self._is_now and "missing" in page}

    def revisions(self, ids: Collection[int]) -> dict[int, Outcome]:
        """A batch of revisions, under their pages' titles of today. Those that the wiki lacks are left out."""
        parts = self._api.continued(revids="|".join(map(str, ids)), **TEXT) if ids else ()
        pages = (page for part in parts for page in part.get("pages", ()))
        return {each["revid"]: self._revision(page, each) for page in pages for each in page.get("revisions", ())}

    def dated(self, title: str) -> Outcome:
        """The revision of the page that bore the title. That takes a request, and one more if it has moved since."""
        try:
            return self._follow(title, self._just_after, 0, MOST_MOVES)
        except BadTitleError:
            return MISSING

    def titles_of(self, page_ids: Collection[int]) -> dict[int, str]:
        """Today's titles of a batch of pages."""
        pages = self._pages(self._api.query(pageids="|".join(map(str, page_ids)))["query"])
        return {page["pageid"]: page["title"] for page in pages if "missing" not in page}

    def titles_in_moves(self, page_id: int) -> list[str]:
        """The titles that a page's moves since the moment name, earliest first. The log cannot be asked by page.

        A move adds a revision of the same size, whose summary links to both titles. Other edits may look alike.
        """
        since = {"prop": "revisions", "rvprop": "size|comment", "rvdir": "newer", "rvstart": self._just_after}
        parts = self._api.continued(pageids=page_id, rvlimit="max", **since)
        edits = [each for part in parts for page in self._pages(part) for each in page.get("revisions", ())]
        alike = (edit for before, edit in pairwise(edits[:1] + edits) if before.get("size") == edit.get("size"))
        links = (LINK.findall(edit.get("comment", "")) for edit in alike)
        return list(dict.fromkeys(title for titles in links if len(titles) > 1 for title in titles[:2]))

    def titles_with_prefix(self, prefix: str) -> list[str]:
        """Today's first 500 titles that start so."""
        try:
            reply = self._api.query(list="allpages", apprefix=prefix, aplimit=500)
        except BadTitleError:
            return []
        return [page["title"] for page in reply["query"]["allpages"] if page["title"].startswith(prefix)]

    def _ask_revision(self, **parameters: object) -> Json:
        """Without its revision, a page in a cut reply would look as if it was made later."""
        reply = self._api.query(**TEXT, rvlimit=1, rvstart=self._moment, **parameters)
        page: Json = next(iter(reply["query"].get("pages", ())), {})
        if "rvcontinue" in reply.get("continue", {}) and not page.get("revisions"):
            raise self._api.fault(f"{page.get('title')!r} is too large for its replies", "use a dump of this wiki")
        return reply

    def _follow(self, title: str, since: str, after_event: int, moves_left: int) -> Outcome:
        log = {**LOG, "letitle": title, "lestart": since}
        reply = self._ask_revision(titles=title, **log)
        pages = [page for page in self._pages(reply["query"]) if _is_named(page, [title])]
        if not pages:
            return MISSING
        events = [event for event in self._events(reply, log) if event["logid"] > after_event]
        event, is_new = _first_removal(events)
        if event is None:
            return self._outcome(pages[0])
        if event["action"] in DELETIONS:
            return MADE_LATER if is_new else DELETED
        outcome = self._of_page(event["logpage"]) if event.get("logpage") else MISSING
        target = event.get("params", {}).get("target_title")
        # Old entries name no page, or the redirect that the move left. A page that was restored may have a new id.
        if outcome in (MISSING, MADE_LATER) and target and moves_left and not is_new:
            outcome = self._follow(target, event["timestamp"], event["logid"], moves_left - 1)
        return outcome if outcome != MISSING else MADE_LATER if is_new else DELETED

    def _of_page(self, page_id: int) -> Outcome:
        (page,) = self._pages(self._ask_revision(pageids=page_id)["query"])
        return self._outcome(page)

    def _events(self, reply: Json, log: Json) -> list[Json]:
        if "logevents" not in reply["query"]:
            raise self._api.fault("its reply has no log, which alone shows moves", "use a dump of this wiki")
        rest = reply.get("continue", {}).get("lecontinue")
        parts = [reply["query"], *(self._api.continued(**(log | {"lestart": None}), lecontinue=rest) if rest else ())]
        return [event for part in parts for event in part["logevents"] if "action" in event]

    def _pages(self, part: Json) -> list[Json]:
        if not (part.get("pages") or part.get("interwiki")):
            raise self._api.fault("its reply says nothing of the pages that were asked for")
        return list(part.get("pages", ()))

    def _outcome(self, page: Json) -> Outcome:
        if "missing" in page:
            return MISSING
        return self._revision(page, page["revisions"][0]) if page.get("revisions") else MADE_LATER

    def _revision(self, page: Json, revision: Json) -> Outcome:
        slot = revision.get("slots", {}).get("main", {})
        if any(mark in each for mark in ("texthidden", "textmissing") for each in (slot, revision)):
            return HIDDEN
        if "content" not in slot:
            raise self._api.fault(f"it gives no text for {page['title']!r}", "the wiki needs MediaWiki 1.32 or later")
        place = page["pageid"], page["title"], page["ns"]
        return Revision(*place, revision["revid"], revision["timestamp"], slot["contentmodel"], slot["content"])


def _is_named(page: Json, titles: Collection[str]) -> bool:
    return page.get("title") in titles and "invalid" not in page and "special" not in page


def _first_removal(events: Sequence[Json]) -> tuple[Json | None, bool]:
    """The first move, or deletion that was not undone, and whether the page that it removed was made since."""
    is_new = False
    for position, event in enumerate(events):
        kind, action = event["type"], event["action"]
        is_new |= kind == "create"
        if kind == "move" and action in MOVES:
            return event, is_new
        if kind == "delete" and action in DELETIONS:
            later = (each["action"] for each in events[position + 1 :] if each["type"] in ("delete", "move"))
            following = next((each for each in later if each in ("restore", *MOVES, *DELETIONS)), None)
            if (action, following) != ("delete", "restore"):
                return event, is_new
    return None, is_new
