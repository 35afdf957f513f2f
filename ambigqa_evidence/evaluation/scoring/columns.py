"""Means, intervals and paired comparisons of a system's scores."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from ambigqa_evidence.evaluation.intervals import Interval, mean_interval, paired_change, paired_p_value

Columns = Mapping[str, Sequence[float]]  # for each figure, the scores from 0 to 1 of the questions that it is over


@dataclass(frozen=True, slots=True)
class Comparison:
    """One figure of a baseline (`before`) and a system (`after`) on the same questions, in per cent."""

    before: float
    after: float
    difference: float
    interval: Interval  # of the difference: a paired 95% bootstrap
    p_value: float  # of a two-sided paired permutation test


def mean_of(columns: Columns, name: str) -> float | None:
    return 100 * fmean(columns[name]) if columns.get(name) else None


def intervals_of(columns: Columns) -> dict[str, Interval]:
    return {name: interval for name, scores in columns.items() if (interval := mean_interval(_percent(scores)))}


def compare_columns(baseline: Columns, system: Columns) -> dict[str, Comparison]:
    """A paired comparison for each figure that both systems have."""
    comparisons = {}
    for name in (name for name in system if system[name] and baseline.get(name)):
        before, after = _percent(baseline[name]), _percent(system[name])
        change, p_value = paired_change(before, after), paired_p_value(before, after)
        if change is not None and p_value is not None:
            comparisons[name] = Comparison(change.before, change.after, change.difference, change.interval, p_value)
    return comparisons


def _percent(scores: Sequence[float]) -> list[float]:
    return [100.0 * score for score in scores]
