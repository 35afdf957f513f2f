import zipfile
from dataclasses import replace

import pytest

from ambigqa_evidence import AnswerChange, Change, diff_evidence, measure_evidence
from ambigqa_evidence.errors import InputError
from ambigqa_evidence.evaluation.diff import answer_change_text
from tests.evaluation.samples import MILL, QUAY, SAMPLE, evidence, single, without_answers, write, write_with_provenance

WEIR = "# Osk Weir\n\nIt has three gates."
# Coverage goes from 1/3, 1 and 0 to 2/3, 0 and 1/2.
AFTER = (
    replace(SAMPLE[2], markdown=(QUAY, WEIR)),
    replace(SAMPLE[1], markdown=(QUAY,)),
    replace(SAMPLE[0], markdown=(f"{MILL} It reopened in 1904.", QUAY)),
)


def test_figures_worked_out_by_hand(tmp_path):
    diff = diff_evidence(write(tmp_path / "a"), write(tmp_path / "b", AFTER))
    assert (diff.coverage.before, diff.coverage.after) == pytest.approx((400 / 9, 350 / 9))
    assert diff.coverage.difference == pytest.approx(-50 / 9)
    assert diff.coverage.interval == (-100, 50)
    assert (diff.gained, diff.lost) == (("73", "-71"), ("72",))
    assert (diff.articles_came, diff.articles_went) == ({"Osk Weir": 1, "Sable Quay": 1}, {"Tarn Mill": 1})
    assert diff.articles["2"].difference == pytest.approx(100 / 3)
    assert (diff.settings, diff.misses, diff.warnings) == (None, None, ())


def test_each_figure_is_that_of_stats(tmp_path):
    paths = write(tmp_path / "a"), write(tmp_path / "b", AFTER)
    diff, sides = diff_evidence(*paths), list(map(measure_evidence, paths))
    for name in ("supported_coverage", "upper_bound_all", "upper_bound_multi", "mean_words", "median_words"):
        change = getattr(diff, name)
        assert [change.before, change.after] == pytest.approx([getattr(each, name) for each in sides])


def test_each_changed_answer_has_its_cause(tmp_path):
    diff = diff_evidence(write_with_provenance(tmp_path / "a"), write(tmp_path / "b", AFTER))
    assert {each.id: each.answers[0] for each in diff.changes} == {
        "-71": AnswerChange("1904", True, "text_changed", "Tarn Mill", "dropped_markup"),
        "72": AnswerChange("Vell", False, "article_went", "Tarn Mill", None),
        "73": AnswerChange("three", True, "article_came", "Osk Weir", "page_not_in_dump"),
    }


def test_an_answer_found_by_a_later_alias_names_that_alias(tmp_path):
    before = evidence("1", "How many gates?", [single("3", "three")], QUAY)
    after = replace(before, markdown=(WEIR,))
    (change,) = diff_evidence(write(tmp_path / "a", [before]), write(tmp_path / "b", [after])).changes[0].answers
    assert answer_change_text(change) == '"3" is now found as "three" in Osk Weir, an article that came'


def test_a_build_does_not_differ_from_itself(tmp_path):
    path = write_with_provenance(tmp_path)
    diff = diff_evidence(path, path)
    assert (diff.changes, diff.coverage.interval) == ((), (0, 0))
    assert diff.misses["page_not_in_dump"] == Change(2, 2, 0, (0, 0))


def test_questions_on_one_side_only_are_counted_apart(tmp_path):
    diff = diff_evidence(write(tmp_path / "a", SAMPLE[:2]), write(tmp_path / "b", SAMPLE[1:]))
    assert (diff.questions, diff.only_before, diff.only_after) == (1, ("-71",), ("73",))
    assert diff.coverage == Change(100, 100, 0, (0, 0))


@pytest.mark.parametrize(
    ("records", "warning"),
    [
        ([evidence("9", "Q?", [single("Vell")], MILL)], "no id is on both sides"),
        ([evidence("72", "Who?", SAMPLE[1].question.annotations, MILL)], "another text"),
        ([evidence("72", SAMPLE[1].question.text, [single("Osk")], MILL)], "other answers"),
        (without_answers(), "answers on one side only"),
    ],
)
def test_sides_that_are_not_of_the_same_questions_get_a_warning(tmp_path, records, warning):
    (given,) = diff_evidence(write(tmp_path / "a"), write(tmp_path / "b", records)).warnings
    assert warning in given


def test_a_zip_shaped_like_the_release(tmp_path):
    with zipfile.ZipFile(tmp_path / "release.zip", "w") as archive:
        archive.write(write(tmp_path, SAMPLE[:2]), "dev_with_evidence_articles.json")
        hidden = write(tmp_path, without_answers(SAMPLE[2:]))
        archive.write(hidden, "test_with_evidence_articles_without_answers.json")
    diff = diff_evidence(tmp_path / "release.zip", write(tmp_path / "b", AFTER))
    assert (diff.questions, diff.gained, diff.lost, diff.articles_came["Osk Weir"]) == (3, ("-71",), ("72",), 1)


def test_an_id_in_two_files_of_one_side_is_refused(tmp_path):
    write(tmp_path), write(tmp_path, name="train")
    with pytest.raises(InputError, match="several of its files; name one file"):
        diff_evidence(tmp_path, tmp_path)
