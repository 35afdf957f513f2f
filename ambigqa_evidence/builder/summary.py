"""The counts in a build's manifest."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ambigqa_evidence.builder.articles import Articles
from ambigqa_evidence.builder.diagnose import ABSENT_PAGE_REASONS
from ambigqa_evidence.builder.pool import Pool
from ambigqa_evidence.builder.settings import Settings
from ambigqa_evidence.evaluation.coverage import best_annotation
from ambigqa_evidence.evaluation.stats import Statistics, mean_percent

UNKNOWN_TEMPLATES_LISTED = 30


def count(pools: Sequence[Pool], controls: Sequence[Pool], figures: Statistics, settings: Settings) -> dict[str, Any]:
    examined, missing = count_titles(pools, "clicked" if settings.candidates == "log" else "retrieved")
    roles = Counter(candidate.role for pool in pools for candidate in pool.selected)
    gold = [[page.article is not None for page in pool.gold_pages] for pool in pools if pool.question.gold_pages]
    return {
        "questions": len(pools),
        "questions_without_answers": sum(not pool.question.annotations for pool in pools),
        "questions_without_titles": sum(not pool.resolved and not pool.skipped for pool in pools),
        "questions_without_positives": sum(not pool.with_role("positive") for pool in pools),
        "questions_short_of_articles": sum(len(pool.selected) < settings.articles for pool in pools),
        "questions_with_gold_pages": len(gold),
        "questions_with_all_gold_pages": sum(map(all, gold)),
        "gold_pages": sum(map(len, gold)),
        "gold_pages_missing": sum(found.count(False) for found in gold),
        **_gold_pages_by_id(pools),
        "articles": roles.total(),
        "positives": roles["positive"],
        "negatives": roles["negative"],
        "unlabelled": roles["unlabelled"],
        "distinct_candidates": len(_titles(pools)),
        "examined_titles": examined,
        "examined_titles_missing": missing,
        "skipped_titles": dict(Counter(title.reason for pool in pools for title in pool.skipped).most_common()),
        "missed_answers": figures.misses,
        "coverage": figures.coverage,
        "chance_coverage": figures.chance_coverage,
        "supported_coverage": figures.supported_coverage,
        "chance_supported_coverage": chance_coverage(controls, supported=True),
    }


def _gold_pages_by_id(pools: Sequence[Pool]) -> dict[str, int]:
    pages = [pair for pool in pools for pair in zip(pool.question.gold_pages, pool.gold_pages, strict=True)]
    found = [(page, outcome) for page, outcome in pages if outcome.article]
    return {
        "gold_pages_found_by_id": sum(outcome.found_by == "page_id" for _, outcome in found),
        "gold_pages_with_unused_id": sum(bool(page.page_id) and each.found_by == "title" for page, each in found),
        "gold_pages_moved": sum(outcome.has_moved for _, outcome in found),
        "gold_revisions": sum(bool(page.revision_id) for page, _ in pages),
        "gold_revisions_missing": sum(
            bool(page.revision_id) and each.found_by != "revision_id" for page, each in pages
        ),
    }


def chance_coverage(controls: Iterable[Pool], *, supported: bool = False) -> float | None:
    """What the answers get from other questions' candidates."""
    best = (
        best_annotation(each.question.annotations, each.supported if supported else each.covered) for each in controls
    )
    return mean_percent(each.share for each in best)


def count_titles(pools: Sequence[Pool], origin: str) -> tuple[int, int]:
    """How many titles have this origin, and how many of those the dump lacks."""
    skipped = [title for pool in pools for title in pool.skipped if title.source == origin]
    found = sum(title.source == origin for pool in pools for title in pool.resolved)
    return found + len(skipped), sum(title.reason in ABSENT_PAGE_REASONS for title in skipped)


def unknown_templates(pools: Sequence[Pool], articles: Articles) -> dict[str, int]:
    counts = _summed(articles.rendered[title].unknown_templates for title in _titles(pools))
    return dict(counts.most_common(UNKNOWN_TEMPLATES_LISTED))


def template_gaps(pools: Sequence[Pool], articles: Articles) -> dict[str, int]:
    return dict(_summed(articles.rendered[title].template_gaps for title in _titles(pools)).most_common())


def pages_with_gap(gap: str, pools: Sequence[Pool], articles: Articles) -> tuple[str, ...]:
    return tuple(title for title in _titles(pools) if gap in articles.rendered[title].template_gaps)


def _titles(pools: Sequence[Pool]) -> list[str]:
    return sorted({pool.name_of(candidate) for pool in pools for candidate in pool.candidates})


def _summed(counts: Iterable[Mapping[str, int]]) -> Counter[str]:
    total: Counter[str] = Counter()
    for each in counts:
        total.update(each)
    return total
