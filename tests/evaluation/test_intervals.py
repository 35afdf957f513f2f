import numpy as np
import pytest

from ambigqa_evidence.evaluation.intervals import (
    Change,
    mean_interval,
    paired_change,
    paired_median_change,
    paired_p_value,
    share_interval,
)


def scores(kind, size, seed):
    random = np.random.default_rng(seed)
    return random.choice([0, 100 / 3, 50, 100], size) if kind == "few values" else random.lognormal(3, 0.8, size)


KINDS = pytest.mark.parametrize(("kind", "size"), [("few values", 30), ("few values", 400), ("skewed", 150)])


def near(reference):
    """Two runs of 9,999 resamples differ by about 1% of the interval's width."""
    low, high = reference.confidence_interval
    return pytest.approx((low, high), abs=0.04 * (high - low))


@KINDS
def test_an_interval_agrees_with_scipy(kind, size):
    stats = pytest.importorskip("scipy.stats")
    values = scores(kind, size, 1)
    assert mean_interval(values) == near(stats.bootstrap((values,), np.mean, method="percentile", random_state=2))


def mean_difference(before, after, axis):
    return after.mean(axis) - before.mean(axis)


@KINDS
def test_a_paired_change_agrees_with_scipy(kind, size):
    stats = pytest.importorskip("scipy.stats")
    before = scores(kind, size, 1)
    after = np.where(np.arange(size) % 3, before, scores(kind, size, 2))
    pair, options = (before, after), {"vectorized": True, "random_state": 2}
    change = paired_change(*pair)
    assert change.difference == pytest.approx(change.after - change.before)
    assert change.interval == near(stats.bootstrap(pair, mean_difference, paired=True, method="percentile", **options))
    test = stats.permutation_test(pair, mean_difference, permutation_type="samples", **options)
    assert paired_p_value(*pair) == pytest.approx(test.pvalue, abs=0.03)


@KINDS
def test_the_order_of_the_questions_changes_nothing(kind, size):
    values = scores(kind, size, 1)
    assert mean_interval(values) == mean_interval(values[::-1])


def test_a_paired_change_of_the_median_agrees_with_scipy():
    stats = pytest.importorskip("scipy.stats")
    pair = scores("skewed", 150, 1), scores("skewed", 150, 1) * scores("skewed", 150, 2) / 20

    def difference(before, after, axis):
        return np.median(after, axis) - np.median(before, axis)

    reference = stats.bootstrap(pair, difference, paired=True, method="percentile", random_state=2)
    assert paired_median_change(*pair).interval == near(reference)


def test_pairing_finds_a_small_steady_gain():
    before = list(range(100))
    after = [value + 1 for value in before]
    assert paired_change(before, after) == Change(49.5, 50.5, 1, (1, 1))
    assert paired_change(before, after).is_beyond_noise
    assert paired_p_value(before, after) == 0.0001


def test_no_change_is_not_significant():
    assert paired_change([0, 1], [0, 1]).interval == (0, 0)
    assert not paired_change([0, 1], [0, 1]).is_beyond_noise
    assert paired_p_value([0, 1], [0, 1]) == 1


def test_no_questions_give_no_figures():
    assert mean_interval([]) is paired_change([], []) is paired_p_value([], []) is None


@pytest.mark.parametrize(
    ("count", "total", "expected"), [(0, 6, (0, 39.03)), (6, 6, (60.97, 100)), (81, 263, (25.53, 36.62))]
)
def test_a_share_of_few_questions_is_not_certain(count, total, expected):
    assert share_interval(count, total) == pytest.approx(expected, abs=0.01)
