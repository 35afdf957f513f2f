"""Tables of text, and those that `stats` prints."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ambigqa_evidence.dataset.evidence import CAUSE_LABELS
from ambigqa_evidence.evaluation.intervals import Interval
from ambigqa_evidence.evaluation.stats.figures import COUNT_BINS, WORD_BINS
from ambigqa_evidence.evaluation.stats.statistics import Statistics

ABSENT = "-"


@dataclass(frozen=True, slots=True)
class Table:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]


def figure(value: float | None, decimals: int = 1) -> str:
    return ABSENT if value is None else f"{value:,.{decimals}f}"


def signed(value: float, decimals: int = 1) -> str:
    """A difference, with its sign unless it is zero."""
    return f"{value:+,.{decimals}f}" if abs(value) > 1e-9 else figure(0, decimals)


def interval_text(interval: Interval | None, decimals: int = 1, *, is_difference: bool = False) -> str:
    return " to ".join((signed if is_difference else figure)(end, decimals) for end in interval) if interval else ABSENT


def statistics_tables(files: Mapping[str, Statistics]) -> list[Table]:
    """The tables of AmbigQA's release, with a row for each file. Tables without figures are left out."""
    tables = [
        *_coverage_tables(files),
        Table(
            "Articles (% of questions)",
            ("", *COUNT_BINS),
            [(name, *_shares(each.articles, COUNT_BINS)) for name, each in files.items()],
        ),
        Table(
            "Words (% of questions)",
            ("", *WORD_BINS, "mean", "median"),
            [
                (name, *_shares(each.words, WORD_BINS), figure(each.mean_words, 0), figure(each.median_words, 0))
                for name, each in files.items()
            ],
        ),
    ]
    if any(each.covered_answers for each in files.values()):
        rows = [(name, *_shares(each.covered_answers, COUNT_BINS)) for name, each in files.items()]
        tables.append(Table("Covered answers (% of questions)", ("", *COUNT_BINS), rows))
    if misses := {name: each.misses for name, each in files.items() if each.misses is not None}:
        causes = dict.fromkeys(cause for counts in misses.values() for cause, count in counts.items() if count)
        rows = [
            (CAUSE_LABELS.get(cause, cause), *(figure(counts.get(cause, 0), 0) for counts in misses.values()))
            for cause in causes
        ]
        if rows:
            tables.append(
                Table("Why answers are missed (answers of each question's best annotation)", ("", *misses), rows)
            )
    return tables


def _coverage_tables(files: Mapping[str, Statistics]) -> list[Table]:
    """The means, and then their intervals. Chance, gold pages and "multi" have columns only where there are any."""
    columns = {
        "coverage": "coverage",
        "supported_coverage": "supported",
        "upper_bound_all": "bound, all",
        "upper_bound_multi": "bound, multi",
        "all_gold_pages": "all gold pages",
        "chance_coverage": "by chance",
    }
    for optional in ("chance_coverage", "all_gold_pages", "upper_bound_multi"):
        if all(getattr(each, optional) is None for each in files.values()):
            del columns[optional]
    counts = {"questions": "questions"} | ({"multi_questions": "multi"} if "upper_bound_multi" in columns else {})
    matchers = ", ".join(dict.fromkeys(each.matcher for each in files.values()))
    means = Table(
        f"Answer coverage and the upper bound on F1 (%, means over questions, {matchers} matcher)",
        ("", *counts.values(), *columns.values()),
        [
            (
                name,
                *(figure(getattr(each, key), 0) for key in counts),
                *(figure(getattr(each, key)) for key in columns),
            )
            for name, each in files.items()
        ],
    )
    keys = [key for key in columns if any(key in each.intervals for each in files.values())]
    rows = [(name, *(interval_text(each.intervals.get(key)) for key in keys)) for name, each in files.items()]
    return [means, Table("95% intervals", ("", *map(columns.__getitem__, keys)), rows)] if keys else [means]


def statistics_notes(statistics: Statistics) -> list[str]:
    """What a reader of one file's figures should know about them."""
    notes = []
    if 0 < statistics.annotated_questions < statistics.questions:
        notes.append(f"answers are counted over the {statistics.annotated_questions:,} annotated questions")
        if statistics.gold_questions:
            notes[-1] += '; with gold pages, "yes" and "no" are no answers to look for'
    if 0 < statistics.gold_questions < statistics.questions:
        notes.append(f"gold pages are counted over the {statistics.gold_questions:,} questions that have any")
    return notes + statistics.support_caveats


def _shares(distribution: Mapping[str, float] | None, bins: Sequence[str]) -> list[str]:
    return [figure(distribution[name] if distribution else None) for name in bins]
