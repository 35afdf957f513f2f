"""Finding the page that a benchmark means: by its revision or its page id where it gives one, and else by its title."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from ambigqa_evidence.builder.candidates.logged_titles import parse_title
from ambigqa_evidence.builder.candidates.resolve import PageOrReason, follow_redirects
from ambigqa_evidence.dataset.evidence import GoldOutcome
from ambigqa_evidence.model import GoldPage, Site
from ambigqa_evidence.wiki import is_address
from ambigqa_evidence.wiki.store import PageEntry, Pages, Wiki

LONGEST_ID = 18  # as many digits as SQLite's integers hold

Found = tuple[PageOrReason, GoldOutcome]


@dataclass(frozen=True, slots=True)
class _Leads:
    """Where a source's titles and page ids lead."""

    site: Site
    by_title: Mapping[str, PageOrReason]
    titles: Mapping[int, str]  # what the pages of these ids are called in the source
    by_id: Mapping[int, PageOrReason]

    def ids_fit(self, pages: Iterable[GoldPage]) -> bool:
        """Whether the source's ids are the benchmark's: unless most ids lead elsewhere than their titles."""
        named = {(page.title, number) for page in pages if (number := id_of(page)) and not is_address(page.title)}
        ends = [(_article(self.by_title[title]), _article(self.by_id.get(number))) for title, number in named]
        agree = [first == second for first, second in ends if first or second]
        return agree.count(True) >= agree.count(False)

    def follow(self, page: GoldPage, ids_fit: bool) -> Found:
        outcome = GoldOutcome(page.title, None, page.sentences, page.texts, revision_id=page.revision_id)
        number, is_nameless = id_of(page), is_address(page.title)
        if number and ids_fit:
            if number not in self.by_id:
                return "replaced" if _article(self.by_title[page.title]) else self._by_title(page), outcome
            has_moved = not is_nameless and self.titles[number] not in parse_title(page.title, self.site).names
            return self.by_id[number], replace(outcome, found_by="page_id", has_moved=has_moved)
        return "no_page_ids" if number and is_nameless else self._by_title(page), outcome

    def _by_title(self, page: GoldPage) -> PageOrReason:
        return (
            "not_in_dump"
            if is_address(page.title) and (page.page_id or page.revision_id)
            else self.by_title[page.title]
        )


def id_of(page: GoldPage) -> int | None:
    text = page.page_id or ""
    return int(text) if text.isdecimal() and len(text) <= LONGEST_ID else None


def find_gold_pages(
    sets: Sequence[Sequence[GoldPage]], by_title: Mapping[str, PageOrReason], wiki: Wiki, store: Pages
) -> list[dict[GoldPage, Found]]:
    """What each set's gold pages lead to. Whether ids can be trusted is decided for a whole set of questions."""
    ids = {number for pages in sets for page in pages if (number := id_of(page))}
    titles = store.titles_of(ids) if ids and wiki.source.has_page_ids else {}
    ends = follow_redirects(set(titles.values()), store, wiki)
    leads = _Leads(wiki.site, by_title, titles, {number: ends[each] for number, each in titles.items() if each in ends})
    found = []
    for pages in sets:
        ids_fit = wiki.source.has_page_ids and leads.ids_fit(pages)
        found.append(_in_their_revisions({page: leads.follow(page, ids_fit) for page in pages}, store))
    return found


def _in_their_revisions(found: dict[GoldPage, Found], store: Pages) -> dict[GoldPage, Found]:
    """Where the source lacks a revision, the one that it has stands in."""
    wanted = {page.revision_id: _article(end) for page, (end, _) in found.items() if page.revision_id}
    revisions = store.revisions(wanted) if wanted else {}
    for page, (_, outcome) in found.items():
        if (revision := revisions.get(page.revision_id or 0)) and revision.redirect is None:
            found[page] = revision, replace(outcome, found_by="revision_id")
    return found


def _article(end: PageOrReason | None) -> str | None:
    return end.title if isinstance(end, PageEntry) else None
