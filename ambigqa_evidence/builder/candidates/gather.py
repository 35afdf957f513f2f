"""Turning each question's titles into distinct candidate articles, and recording what became of every title."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from ambigqa_evidence.builder.candidates.gold import Found, find_gold_pages
from ambigqa_evidence.builder.candidates.resolve import PageOrReason, follow_redirects, resolve_titles
from ambigqa_evidence.builder.inputs import Inputs
from ambigqa_evidence.builder.pool import Pool
from ambigqa_evidence.builder.resources import Resources
from ambigqa_evidence.dataset.evidence import Candidate, Origin, ResolvedTitle, SkippedTitle
from ambigqa_evidence.dataset.questions import searchable
from ambigqa_evidence.model import GoldPage, Log, Question, SearchResult
from ambigqa_evidence.wiki import linked_titles
from ambigqa_evidence.wiki.store import PageEntry

Key = TypeVar("Key")
Entry = TypeVar("Entry", Candidate, ResolvedTitle, SkippedTitle)
Outcome = tuple[str, Origin, PageOrReason]  # a title, where it came from, and what it led to
Titles = Mapping[Origin, Sequence[SearchResult | int]]  # a number is a page id that the dump lacks


def titles_of(question: Question, ranking: Sequence[str | int], depth: int) -> Titles:
    """The first `depth` of the ranking count as examined, and the rest as seen."""
    clicked, seen = _titles_in_log(question.log or Log())
    ranked = [SearchResult(title) if isinstance(title, str) else title for title in ranking]
    return {
        "gold": [SearchResult(page.title) for page in question.gold_pages],
        "clicked": clicked,
        "retrieved": ranked[:depth],
        "seen": [*seen, *ranked[depth:]],
    }


def _titles_in_log(log: Log) -> tuple[list[SearchResult], list[SearchResult]]:
    """Clicks, and results that were seen, each in the log's order."""
    seen = list(dict.fromkeys(result for search in log.searches for result in search.results))
    # A click has no snippet of its own, and a cut-off one needs that of the result that was clicked.
    clicks = [next((result for result in seen if result.title == title), SearchResult(title)) for title in log.clicked]
    return clicks, seen


def gather_pools(
    questions: Sequence[Question], titles: Sequence[Titles], inputs: Inputs, resources: Resources
) -> list[Pool]:
    store, site = resources.store, inputs.wiki.site
    results = {result for each in titles for group in each.values() for result in group if not isinstance(result, int)}
    pages = resolve_titles(results, store, inputs.wiki, resources.workers)
    listed = [[page for number in numbers for page in questions[number].gold_pages] for numbers in inputs.numbers]
    by_title = {page.title: pages[SearchResult(page.title)] for each in listed for page in each}
    gold = find_gold_pages(listed, by_title, inputs.wiki, store)
    clicked = {pages[result] for each in titles for result in each.get("clicked", ()) if not isinstance(result, int)}
    links = {
        page: linked_titles(store.packed(page.title).unpack(), site)
        for page in clicked
        if isinstance(page, PageEntry) and page.is_disambiguation
    }
    linked = follow_redirects({title for each in links.values() for title in each}, store, inputs.wiki)

    def outcomes(origin: Origin, result: SearchResult | int) -> Iterator[Outcome]:
        if isinstance(result, int):
            yield str(result), origin, "not_in_dump"
        elif isinstance(page := pages[result], PageEntry) and origin == "clicked" and page in links:
            yield result.title, origin, "disambiguation_expanded"
            yield from ((title, "linked", linked.get(title) or inputs.wiki.why_absent(title)) for title in links[page])
        else:
            yield result.title, origin, page

    def pool_of(number: int, found: Mapping[GoldPage, Found]) -> Pool:
        question = questions[number]
        pool = _with_gold_pages(Pool(number, searchable(question)), [found[page] for page in question.gold_pages])
        others = ((origin, result) for origin, group in titles[number].items() if origin != "gold" for result in group)
        return with_outcomes(pool, (outcome for other in others for outcome in outcomes(*other)))

    return [pool_of(number, found) for numbers, found in zip(inputs.numbers, gold, strict=True) for number in numbers]


def _with_gold_pages(pool: Pool, found: Sequence[Found]) -> Pool:
    pool = with_outcomes(pool, ((outcome.title, "gold", page) for page, outcome in found))
    articles = {each.title: each.article for each in pool.resolved}
    return replace(pool, gold_pages=tuple(replace(each, article=articles.get(each.title)) for _, each in found))


def with_outcomes(pool: Pool, outcomes: Iterable[Outcome]) -> Pool:
    """The pool with these titles added, each as a candidate or as skipped."""
    candidates = {each.title: each for each in pool.candidates}
    resolved = {(each.title, each.article): each for each in pool.resolved}
    skipped = {each.title: each for each in pool.skipped}
    older = dict(pool.older_revisions)
    first_titles = {(each.page_id, each.revision_id): each.title for each in pool.candidates}
    for title, origin, page in outcomes:
        if isinstance(page, str):
            _keep_first(skipped, title, SkippedTitle(title, origin, page))
        elif page.is_disambiguation or not page.has_text:
            reason = "disambiguation" if page.is_disambiguation else "no_text"
            _keep_first(skipped, title, SkippedTitle(title, origin, reason))
        else:
            if page.revision_id:  # in a live wiki, a page that has moved since the date answers to both its titles
                page = replace(page, title=first_titles.setdefault((page.id, page.revision_id), page.title))
            if not page.is_current and page.title not in candidates:
                older[page.title] = page.name
            _keep_first(candidates, page.title, Candidate(page.title, page.id, page.revision_id, origin))
            _keep_first(resolved, (title, page.title), ResolvedTitle(title, origin, page.title))
    return replace(
        pool,
        candidates=tuple(candidates.values()),
        resolved=tuple(resolved.values()),
        skipped=tuple(skipped.values()),
        older_revisions=older,
    )


def _keep_first(entries: dict[Key, Entry], key: Key, entry: Entry) -> None:
    """A repeat keeps the first one's position, but a click replaces any origin other than gold."""
    if key not in entries or (entry.source == "clicked" and entries[key].source != "gold"):
        entries[key] = entry
