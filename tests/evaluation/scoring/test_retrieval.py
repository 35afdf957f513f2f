import json

import pytest

from ambigqa_evidence.errors import InputError, OptionError
from ambigqa_evidence.evaluation.scoring.retrieval import evaluate_run
from ambigqa_evidence.model import Question
from tests.evaluation.samples import multi, single

QUESTIONS = [
    Question("1", "When did it open?", (multi("1871", "1904", "1950"),)),
    Question("2", "How many wards?", (multi("five", "six"), single("12"))),
]
CORPUS = (
    "id\ttext\ttitle\na\tOpened in 1871.\tMill\nb\tA weir.\t1950\nc\tIn 1904, as in 1871.\tMill\nd\t12. Then\tQuay\n"
)


@pytest.fixture
def corpus(tmp_path):
    path = tmp_path / "passages.tsv"
    path.write_text(CORPUS)
    return path


def test_measures_worked_out_by_hand(corpus):
    scores = evaluate_run(QUESTIONS, {"1": ["a", "b", "c"], "2": ["b", "d"]}, corpus, k=[3, 1, 2])
    assert scores.answer_recall_multi == pytest.approx({1: 100 / 3, 2: 100 / 3, 3: 200 / 3})  # a title is no answer
    assert scores.mrecall_multi == {1: 100, 2: 0, 3: 0}
    assert scores.answer_recall == pytest.approx({1: 100 / 6, 2: 200 / 3, 3: 500 / 6})
    assert scores.mrecall == {1: 50, 2: 50, 3: 50}
    assert scores.success == {1: 50, 2: 100, 3: 100}


def test_one_passage_can_cover_several_answers(corpus):
    assert evaluate_run(QUESTIONS[:1], {"1": ["c"]}, corpus, k=2).mrecall == {2: 100}


def test_a_question_that_the_run_lacks_scores_zero(corpus):
    scores = evaluate_run(QUESTIONS, {"2": ["d"], "9": ["z"]}, corpus, k=1)
    assert (scores.success, scores.missing_ids, scores.unknown_ids) == ({1: 50}, ("1",), ("9",))


def test_refusals(corpus):
    with pytest.raises(InputError, match="lacks 1 of the run's passages, such as 'z'"):
        evaluate_run(QUESTIONS, {"1": ["a", "z"]}, corpus)
    with pytest.raises(OptionError, match="k must be at least 1"):
        evaluate_run(QUESTIONS, {"1": ["a"]}, corpus, k=[0, 5])
    corpus.write_text(CORPUS + "a\tAgain.\tMill\n")
    with pytest.raises(InputError, match="'a' is repeated"):
        evaluate_run(QUESTIONS, {"1": ["a"]}, corpus)


def test_every_form_of_a_run_scores_alike(corpus, tmp_path):
    hits = [{"id": "c", "title": "Mill"}, {"id": "b", "title": "1950"}]
    (tmp_path / "dpr.json").write_text(json.dumps([{"question": "When did it open?", "ctxs": hits}]))
    expected = evaluate_run(QUESTIONS, {"1": ["c", "b"]}, corpus, k=1)
    assert expected.success == {1: 50}
    for run in (tmp_path / "dpr.json", {"1": {"b": 0.1, "c": 0.9}}, {1: ("c", "b")}):
        assert evaluate_run(QUESTIONS, run, corpus, k=1) == expected


def test_dprs_prefix_finds_the_passage_unless_the_corpus_has_that_id(corpus):
    assert evaluate_run(QUESTIONS[:1], {"1": ["wiki:a"]}, corpus, k=1).success == {1: 100}
    corpus.write_text(CORPUS + "wiki:a\tA weir.\tMill\n")
    assert evaluate_run(QUESTIONS[:1], {"1": ["wiki:a"]}, corpus, k=1).success == {1: 0}
