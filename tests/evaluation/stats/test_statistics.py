import pytest

from ambigqa_evidence.errors import InputError, OptionError
from ambigqa_evidence.evaluation.coverage import best_coverage
from ambigqa_evidence.evaluation.stats import measure_evidence
from tests.evaluation.samples import (
    MILL,
    QUAY,
    SAMPLE,
    evidence,
    multi,
    single,
    without_answers,
    write,
    write_with_provenance,
)


def test_figures_worked_out_by_hand():
    statistics = measure_evidence(SAMPLE)
    assert (statistics.questions, statistics.multi_questions) == (3, 2)
    assert statistics.coverage == pytest.approx(100 * (1 / 3 + 1 + 0) / 3)
    assert statistics.upper_bound_all == pytest.approx(50)
    assert statistics.upper_bound_multi == pytest.approx(25)
    assert statistics.articles == pytest.approx({"0": 0, "1": 200 / 3, "2": 100 / 3, "3": 0, "4+": 0})
    assert statistics.covered_answers == pytest.approx({"0": 100 / 3, "1": 200 / 3, "2": 0, "3": 0, "4+": 0})
    assert (statistics.mean_words, statistics.median_words) == (pytest.approx((35 + 21 + 14) / 3), 21)
    assert statistics.misses is None


@pytest.mark.parametrize(
    ("annotations", "matcher", "expected"),
    [
        ([multi("1871", "North Ward", "1904")], "exact", 2 / 3),
        ([multi("1871", "1904"), multi("Vell", "1871", "Osk")], "exact", 2 / 3),
        ([single("Ines Varro")], "exact", 0),
        ([single("Ines Varro")], "lenient", 1),
        ([], "exact", 0),
    ],
)
def test_best_coverage(annotations, matcher, expected):
    assert best_coverage(annotations, [MILL, QUAY], matcher) == pytest.approx(expected)


@pytest.mark.parametrize("order", [1, -1])
def test_of_equal_annotations_the_fuller_counts(order):
    annotations = [single("Vell"), multi("Vell", "1871")][::order]
    assert measure_evidence([evidence("1", "Q?", annotations, MILL)]).covered_answers["2"] == 100


@pytest.mark.parametrize(("words", "label"), [(0, "<5k"), (4999, "<5k"), (5000, "5-10k"), (31000, "20k+")])
def test_word_bins(words, label):
    assert measure_evidence([evidence("1", "Q?", [], "word " * words)]).words[label] == 100


def test_without_annotations_only_sizes_are_known():
    statistics = measure_evidence(without_answers())
    assert statistics.coverage is statistics.upper_bound_all is statistics.covered_answers is None
    assert statistics.median_words == 21


def test_questions_without_annotations_do_not_lower_coverage():
    statistics = measure_evidence([SAMPLE[1], *without_answers()])
    assert (statistics.questions, statistics.annotated_questions, statistics.coverage) == (4, 1, 100)
    assert statistics.upper_bound_multi is None


def test_no_questions():
    assert measure_evidence([]).mean_words is None


def test_causes_are_those_of_the_best_annotation(tmp_path):
    misses = measure_evidence(write_with_provenance(tmp_path)).misses
    assert {cause: count for cause, count in misses.items() if count} == {
        "dropped_markup": 1,
        "other_spelling": 1,
        "page_not_in_dump": 2,
    }


def test_an_unknown_matcher_is_refused_even_without_answers():
    with pytest.raises(OptionError, match="fuzzy"):
        measure_evidence(without_answers(), matcher="fuzzy")


def test_a_folder_of_several_files_is_not_one_result(tmp_path):
    write(tmp_path), write(tmp_path, name="train")
    with pytest.raises(InputError, match=r"dev_with.*, train_with.*; name one file"):
        measure_evidence(tmp_path)
