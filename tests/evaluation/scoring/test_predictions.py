import json
import math
import zipfile
from dataclasses import astuple

import pytest

from ambigqa_evidence.dataset.questions import question_fields
from ambigqa_evidence.errors import InputError, OptionError
from ambigqa_evidence.evaluation.scoring.predictions import evaluate_predictions
from ambigqa_evidence.evaluation.scoring.rewrites import bleu, edit_f1
from ambigqa_evidence.model import Prediction, Question
from tests.evaluation.samples import SAMPLE, multi, single, without_answers, write

QUESTIONS = [each.question for each in SAMPLE]
OFFICIAL_KEYS = ("id", "multi", "F1 answer", "F1 bleu1", "F1 bleu2", "F1 bleu3", "F1 bleu4", "F1 edit-f1")


def score_one(annotations, predictions, text="When did it open?", **options):
    return evaluate_predictions([Question("1", text, tuple(annotations))], {"1": predictions}, **options)


def test_every_metric_equals_the_official_scripts_for_every_question(real_data):
    folder = real_data / "evaluation"
    scores = evaluate_predictions(real_data / "ambignq" / "dev_light.json", folder / "dev_predictions.json")
    official = map(json.loads, (folder / "dev_official_scores.jsonl").read_bytes().splitlines())
    for ours, theirs in zip(scores.per_question, official, strict=True):
        assert astuple(ours)[:8] == pytest.approx(tuple(theirs[key] for key in OFFICIAL_KEYS), abs=1e-6)
    totals = (scores.f1_answer_all, scores.f1_answer_multi, scores.f1_bleu1, scores.f1_bleu4, scores.f1_edit)
    assert totals == pytest.approx((59.73, 63.93, 51.85, 42.81, 37.85), abs=0.005)


@pytest.mark.parametrize(
    ("annotations", "predictions", "expected"),
    [
        ([single("the Vell")], "Vell!", 100),
        ([single("Vell")], ["Vell", "Vell"], 200 / 3),
        ([multi("1871", "1904", "1950")], ["1904", "1999"], 40),
        ([multi("1871", "1904"), single("1904")], ["1904"], 100),
        ([multi("Vell/Osk", "Vell")], ["Vell", "Osk"], 50),  # greedy, though a better matching exists
        ([single("A")], ["the"], 100),  # both normalise to nothing, as in the official script
    ],
)
def test_answer_f1(annotations, predictions, expected):
    scores = score_one(annotations, predictions)
    assert scores.f1_answer_all == pytest.approx(expected)
    assert scores.f1_bleu1 is scores.f1_edit is None


@pytest.mark.parametrize(
    ("generated", "rewrites", "order", "expected"),
    [
        ("mill mill opens", ["mill opens now"], 1, 2 / 3),
        ("mill opens", ["old mill opens now"], 2, math.exp(-1)),
        ("old mill opens", ["old mill", "then mill opens now"], 2, 1),  # a tie in length goes to the shorter
        ("mill", ["mill"], 2, 1e-3),  # no bigram: the square root of 1e-15 / 1e-9
        ("?", ["mill"], 4, 0),
    ],
)
def test_bleu(generated, rewrites, order, expected):
    assert bleu(generated, rewrites, order) == pytest.approx(expected, abs=1e-8)


@pytest.mark.parametrize(
    ("generated", "rewrites", "expected"),
    [
        ("When did it open?", ["when did it open"], 1),
        ("When did it open?", ["When did it first open?"], 0),
        ("When did it first close?", ["When did it reopen?", "When did it first open?"], 1 / 2),
        ("", ["When did it?"], 1 / 3),  # four words deleted, and the empty word added
    ],
)
def test_edit_f1(generated, rewrites, expected):
    assert edit_f1(generated, rewrites, "When did it open?") == pytest.approx(expected)


def test_the_most_similar_couple_is_taken_first():
    annotation = multi("1871=When did it first open?", "1871=When did it last open?| |When did it reopen?")
    scores = score_one([annotation], [{"question": "When did it reopen?", "answer": "1871"}])
    assert (scores.f1_bleu4, scores.f1_edit) == pytest.approx((200 / 3, 200 / 3))


def test_missing_empty_and_unknown_ids_are_named():
    scores = evaluate_predictions(QUESTIONS, {"72": "Vell", "73": [" "], "99": "Osk"})
    assert (scores.missing_ids, scores.empty_ids, scores.unknown_ids) == (("-71",), ("73",), ("99",))
    assert scores.f1_answer_all == pytest.approx(100 / 3)


def test_share_of_the_bound(tmp_path):
    predictions = {"-71": ["1871"], "72": ["Osk", "Tarn"], "73": []}
    hidden = write(tmp_path, without_answers(), "hidden")
    for scores in (
        evaluate_predictions(write(tmp_path), predictions),
        evaluate_predictions(QUESTIONS, predictions, evidence=hidden),
    ):
        assert (scores.upper_bound_all, scores.upper_bound_multi) == pytest.approx((50, 25))
        assert (scores.share_of_bound_all, scores.share_of_bound_multi) == pytest.approx((200 / 3, 100))


def test_a_bound_of_zero_has_no_share(tmp_path):
    scores = evaluate_predictions(write(tmp_path, SAMPLE[2:]), {"73": "three"})
    assert (scores.upper_bound_all, scores.share_of_bound_all) == (0, None)


def test_the_split_is_chosen_by_the_predicted_ids(tmp_path):
    with zipfile.ZipFile(tmp_path / "both.zip", "w") as archive:
        for name, questions in {"train": QUESTIONS[:1], "dev": QUESTIONS[1:]}.items():
            archive.writestr(f"{name}.json", json.dumps(list(map(question_fields, questions))))
    write(tmp_path / "evidence", SAMPLE[:1], "train"), write(tmp_path / "evidence", SAMPLE[1:])
    scores = evaluate_predictions(tmp_path / "both.zip", {"72": "Vell"}, evidence=tmp_path / "evidence")
    assert (scores.questions, scores.share_of_bound_all) == (2, 100)
    with pytest.raises(InputError, match="give the file of one split"):
        evaluate_predictions(tmp_path / "both.zip", {"-71": "1871", "72": "Vell"})


def test_inputs_that_do_not_belong_together(tmp_path):
    with pytest.raises(InputError, match="none of its ids"):
        evaluate_predictions(QUESTIONS, {"99": "Vell"})
    with pytest.raises(InputError, match="question -71 has no annotations"):
        evaluate_predictions(write(tmp_path, without_answers()), {"72": "Vell"})
    with pytest.raises(InputError, match="no evidence for 2 of the questions, such as 72"):
        evaluate_predictions(QUESTIONS, {"72": "Vell"}, evidence=write(tmp_path, SAMPLE[:1]))


def test_similarity_is_asked_once_and_the_best_rewrite_wins(monkeypatch):
    calls = []

    def similarity(metric, candidates, references, **options):
        calls.append((metric, list(zip(candidates, references, strict=True)), options["model"]))
        return [{"First?": 0.25, "At first?": 0.75}[reference] for reference in references]

    monkeypatch.setattr("ambigqa_evidence.metrics.similarity.bounded_similarity", similarity)
    annotation = multi("1871=First?|At first?", "1904=Again?")
    scores = score_one([annotation] * 2, [Prediction("1871", "Initially?")], similarity="wmd", model="mine")
    assert calls == [("wmd", [("Initially?", "First?"), ("Initially?", "At first?")], "mine")]
    assert scores.similarity == {"wmd": pytest.approx(100 * 2 * 0.75 / 3)}


def test_similarity_credits_a_paraphrase_that_bleu_does_not():
    pytest.importorskip("transformers")
    annotation = multi("1871=When did the mill first open?")
    options = {"similarity": "cosine", "sentence_model": "sentence-transformers/all-MiniLM-L6-v2"}
    scores = score_one([annotation], [Prediction("1871", "In what year was this mill originally opened?")], **options)
    assert scores.f1_bleu4 < 1
    assert 70 < scores.similarity["cosine"] < 100


def test_similarity_needs_questions_and_a_model_needs_similarity():
    with pytest.raises(OptionError, match="rewritten questions"):
        score_one([single("Vell")], "Vell", similarity="cosine")
    with pytest.raises(OptionError, match="add --similarity"):
        score_one([single("Vell")], "Vell", model="mine")
