"""The titles to look up for a question: its gold pages, and those of its log or of a ranking."""

from collections.abc import Mapping, Sequence

from ambigqa_evidence.dataset.evidence import Origin
from ambigqa_evidence.model import Log, Question, SearchResult

# A number is a page id that the dump lacks.
Titles = Mapping[Origin, Sequence[SearchResult | int]]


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
