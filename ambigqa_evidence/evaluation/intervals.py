"""95% intervals of a mean or a share of questions, and a paired test of two means. All draws are seeded."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist, fmean, median

import numpy as np
from numpy.typing import NDArray

RESAMPLES = 9999
PERCENTILES = (2.5, 97.5)
DRAWS_AT_A_TIME = 200_000  # bounds the memory
# Drawing how often a distinct value recurs costs about as much as drawing this many questions.
COUNT_COST = 12

Interval = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Change:
    """A figure over the same questions before and after, with a paired 95% bootstrap interval of the difference."""

    before: float
    after: float
    difference: float
    interval: Interval

    @property
    def is_beyond_noise(self) -> bool:
        """Whether the interval leaves out zero."""
        return self.interval[0] > 0 or self.interval[1] < 0


def mean_interval(values: Sequence[float], *, seed: int = 0) -> Interval | None:
    """The 95% percentile bootstrap interval of the mean, or None without values. Their order changes nothing."""
    return _interval(np.asarray(values, dtype=float), seed) if len(values) else None


def share_interval(count: int, total: int) -> Interval | None:
    """Wilson's 95% interval of a share, in percent. A bootstrap would call 0 of 6 certain."""
    if not total:
        return None
    z = NormalDist().inv_cdf(PERCENTILES[1] / 100)
    middle, reach = count + z * z / 2, z * sqrt(count * (total - count) / total + z * z / 4)
    scale = 100 / (total + z * z)
    return scale * (middle - reach) if count else 0.0, scale * (middle + reach) if count < total else 100.0


def paired_change(before: Sequence[float], after: Sequence[float], *, seed: int = 0) -> Change | None:
    """The change of a mean. Both lists hold a value for each question, in one order. None if they are empty."""
    differences = _differences(before, after)
    if not len(differences):
        return None
    return Change(fmean(before), fmean(after), fmean(differences), _interval(differences, seed))


def paired_median_change(before: Sequence[float], after: Sequence[float], *, seed: int = 0) -> Change | None:
    """As `paired_change`, for the median."""
    pairs = np.array(sorted(zip(before, after, strict=True)), dtype=np.float32).T
    if not pairs.size:
        return None
    random, size = np.random.default_rng(seed), len(before)
    medians = (
        np.median(pairs.take(random.integers(size, size=(rows, size)), axis=1), axis=2) for rows in _batches(size)
    )
    interval = _percentiles(np.concatenate([second - first for first, second in medians]))
    return Change(median(before), median(after), median(after) - median(before), interval)


def paired_p_value(before: Sequence[float], after: Sequence[float], *, seed: int = 0) -> float | None:
    """A two-sided permutation test: how often swapping each question's two values at random gives as large a change."""
    differences = _differences(before, after)
    if not len(differences):
        return None
    sizes, counts = np.unique(np.abs(differences), return_counts=True)
    observed = abs(differences.sum()) - 1e-9 * (sizes @ counts)  # so that rounding cannot break a tie
    random = np.random.default_rng(seed)
    as_large = sum(
        int((np.abs((2 * random.binomial(counts, 0.5, (rows, len(sizes))) - counts) @ sizes) >= observed).sum())
        for rows in _batches(len(sizes))
    )
    return (as_large + 1) / (RESAMPLES + 1)


def _differences(before: Sequence[float], after: Sequence[float]) -> NDArray[np.float64]:
    return np.array([second - first for first, second in zip(before, after, strict=True)], dtype=float)


def _interval(values: NDArray[np.float64], seed: int) -> Interval:
    distinct, counts = np.unique(values, return_counts=True)
    if len(distinct) == 1:
        return float(distinct[0]), float(distinct[0])
    random, size = np.random.default_rng(seed), len(values)
    # Both draws have the same distribution. Most figures take few values, and then the first is far quicker.
    if len(distinct) * COUNT_COST < size:
        sums = [random.multinomial(size, counts / size, rows) @ distinct for rows in _batches(len(distinct))]
    else:
        ordered = np.sort(values)
        sums = [ordered.take(random.integers(size, size=(rows, size))).sum(axis=1) for rows in _batches(size)]
    return _percentiles(np.concatenate(sums) / size)


def _percentiles(resampled: NDArray[np.float64]) -> Interval:
    low, high = np.percentile(resampled, PERCENTILES)
    return float(low), float(high)


def _batches(draws_per_resample: int) -> Iterator[int]:
    """The number of resamples in each batch."""
    rows = max(DRAWS_AT_A_TIME // draws_per_resample, 1)
    return (min(rows, RESAMPLES - done) for done in range(0, RESAMPLES, rows))
