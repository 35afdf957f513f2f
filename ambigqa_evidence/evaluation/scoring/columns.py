"""Means, intervals and paired comparisons of a system's scores."""

from collections.abc import Mapping
from dataclasses import dataclass
from statistics import fmean

from ambigqa_evidence.evaluation.intervals import Interval, mean_interval, paired_change, paired_p_value

Column = Mapping[str, float]  # scores from 0 to 1, by the ids of the questions that a figure is over
Columns = Mapping[str, Column]  # by the figure's name
Origins = Mapping[str, str]  # for each record of a haystack, the question that it asks


@dataclass(frozen=True, slots=True)
class Comparison:
    """One figure of a baseline (`before`) and a system (`after`) on the same questions, in per cent."""

    before: float
    after: float
    difference: float
    interval: Interval  # of the difference: a paired 95% bootstrap
    p_value: float  # of a two-sided paired permutation test


def mean_of(columns: Columns, name: str) -> float | None:
    return 100 * fmean(columns[name].values()) if columns.get(name) else None


def intervals_of(columns: Columns, origins: Origins) -> dict[str, Interval]:
    intervals = {name: mean_interval(_draws(column, origins)) for name, column in columns.items()}
    return {name: (max(each[0], 0.0), min(each[1], 100.0)) for name, each in intervals.items() if each}


def compare_columns(baseline: Columns, system: Columns, origins: Origins) -> dict[str, Comparison]:
    """A paired comparison for each figure that both systems have."""
    comparisons = {}
    for name in (name for name in system if system[name] and baseline.get(name)):
        both = baseline[name], system[name]
        change = paired_change(*(_draws(column, origins) for column in both))
        p_value = paired_p_value(*(list(map(sum, _by_origin(column, origins))) for column in both))
        if change is not None and p_value is not None:
            comparisons[name] = Comparison(change.before, change.after, change.difference, change.interval, p_value)
    return comparisons


def _draws(column: Column, origins: Origins) -> list[float]:
    """What a bootstrap draws from: one value for each question, since its several records are not independent.

    Each is the question's mean, weighted about the overall mean by its number of records.
    """
    groups = _by_origin(column, origins)
    if len(set(map(len, groups))) <= 1:
        return list(map(fmean, groups))
    mean, size = 100 * fmean(column.values()), len(column) / len(groups)
    return [mean + (fmean(group) - mean) * len(group) / size for group in groups]


def _by_origin(column: Column, origins: Origins) -> list[list[float]]:
    groups: dict[str, list[float]] = {}
    for identifier, score in column.items():
        groups.setdefault(origins.get(identifier, identifier), []).append(100.0 * score)
    return list(groups.values())
