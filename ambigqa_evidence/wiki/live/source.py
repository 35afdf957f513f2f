"""A live wiki at one moment, as the source of a build."""

import secrets
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import datetime, timedelta, timezone
from typing import IO, Any

import xxhash

from ambigqa_evidence.io import PathLike
from ambigqa_evidence.language import check_language
from ambigqa_evidence.runtime import SILENT, Progress, Workers
from ambigqa_evidence.runtime.cache import store_path, using_store, write_summary
from ambigqa_evidence.web import without_password
from ambigqa_evidence.wiki.live.api import Api, Json
from ambigqa_evidence.wiki.live.archive import Archive
from ambigqa_evidence.wiki.live.cost import check_titles, estimate
from ambigqa_evidence.wiki.live.dates import TIMESTAMP, AsOf, read_moment
from ambigqa_evidence.wiki.live.fetching import Answers
from ambigqa_evidence.wiki.live.history import MISSING
from ambigqa_evidence.wiki.live.hosts import api_address, is_wikimedia
from ambigqa_evidence.wiki.live.pages import LivePages, LiveTemplates
from ambigqa_evidence.wiki.source import Source
from ambigqa_evidence.wiki.store import Wiki

CACHE_FORMAT = 1
LIVE = Source(name="a live wiki", has_templates=True, is_whole=False)
NOW_LASTS = timedelta(days=1)  # for a run that was killed
SITE = {"meta": "siteinfo", "siprop": "general|namespaces|magicwords", "curtimestamp": 1}


def open_wiki(
    wiki: str,
    as_of: AsOf | None,
    *,
    contact: str | None = None,
    cache: PathLike | None = None,
    progress: Progress = SILENT,
    language: str | None = None,
) -> Wiki:
    """Ask a wiki to describe itself, unless the cache has that. `language` overrides the wiki's own."""
    address, moment = api_address(wiki), read_moment(as_of)
    shown = without_password(address)
    folder = store_path(cache, xxhash.xxh3_128_hexdigest(f"live {shown}".encode()), CACHE_FORMAT).absolute()
    turn = (
        folder.with_name("wikimedia.turn") if is_wikimedia(address) else folder / "wiki.turn"
    )  # its wikis count as one
    api = Api(address, contact, turn, progress)
    with closing(api), using_store(folder), api.lock, Answers(folder) as answers:
        write_summary(folder, {"name": shown})
        if moment:
            siteinfo = answers.remember("site", moment, ask=lambda: _ask_site(api))
        else:
            siteinfo = _site_of_unfinished_run(answers, progress) or _ask_site(api)
    archive = Archive.of(siteinfo, shown, None)
    if language is not None:
        archive = Archive.of(siteinfo, shown, check_language(language, own=archive.site.language))
    run = secrets.token_hex(16)
    templates = LiveTemplates(run, archive.site, archive, api, folder, moment or siteinfo["time"], not moment)
    return LiveWiki(templates, siteinfo)


class LiveWiki(Wiki):
    """Its identity is new in each run: a checkpoint would hide which templates the file of pages must hold."""

    source = LIVE
    _pages: LivePages  # while they are open

    def __init__(self, templates: LiveTemplates, siteinfo: Json) -> None:
        self._templates, self._siteinfo = templates, siteinfo
        self.site, self.identity = templates.site, templates.identity

    def describe(self) -> dict[str, Any]:
        moment, address = self._templates.moment, self._templates.api.shown_address
        described = {"kind": LIVE.name, "language": self.site.language, "date": moment.partition("T")[0]}
        return {**described, "as_of": moment, "api": address, "files": []}

    @contextmanager
    def open_pages(
        self, workers: Workers, progress: Progress, *, templates: bool, expected: Iterable[str] = ()
    ) -> Iterator[LivePages]:
        handle = self._templates
        with closing(handle.api), using_store(handle.folder), Answers(handle.folder) as answers, handle.noting_titles():
            if handle.is_now:
                answers.put("now", value=self._siteinfo)
            marks = templates or self.site.language != "en"  # as in a dump's store
            self._pages = LivePages(handle, handle.fetcher(answers), progress, marks=marks)
            yield self._pages
            if handle.is_now:
                answers.put("now", value=None)

    def template_pages(self) -> LiveTemplates:
        return self._templates

    def expect(self, titles: Collection[str | int], links: int, progress: Progress) -> None:
        wanted, pages, handle = set(titles), self._pages, self._templates
        check_titles(len(wanted) + links)
        pages.expected = sorted(title for title in wanted if isinstance(title, str))
        new = [each for each in wanted if not pages.fetcher.has(each)]
        cost = estimate(new, links, handle.api.seconds_apart, is_now=handle.is_now, has_templates=pages.marks)
        place = f"{handle.api.shown_address} as of {handle.moment}"
        progress.note(f"{place}: {len(wanted):,} titles, {len(wanted) - len(new):,} of them cached. {cost}")

    def why_absent(self, title: str) -> str:
        outcome = self._pages.fetcher.outcome(title) if self._pages.fetcher.has(title) else MISSING
        return outcome if isinstance(outcome, str) else MISSING

    def write_pages(self, stream: IO[bytes]) -> None:
        self._pages.write(stream)


def _site_of_unfinished_run(answers: Answers, progress: Progress) -> Json | None:
    siteinfo: Json | None = answers.get("now")
    if not siteinfo or siteinfo["time"] < f"{datetime.now(timezone.utc) - NOW_LASTS:{TIMESTAMP}}":
        return None
    progress.note(f'Going on with an unfinished run, so "now" is {siteinfo["time"]}')
    return siteinfo


def _ask_site(api: Api) -> Json:
    reply = api.query(**SITE)
    try:
        general, words = reply["query"]["general"], reply["query"].get("magicwords", ())
        return {
            **{name: general.get(name, "") for name in ("sitename", "wikiid", "base", "case", "lang")},
            "namespaces": {str(each["id"]): each["name"] for each in reply["query"]["namespaces"].values()},
            "redirect": [alias for word in words if word["name"] == "redirect" for alias in word["aliases"]],
            "time": reply.get("curtimestamp") or f"{datetime.now(timezone.utc):{TIMESTAMP}}",
        }
    except (KeyError, TypeError, AttributeError) as error:
        raise api.fault("its reply describes no wiki", "give the api.php of MediaWiki 1.32 or later") from error
