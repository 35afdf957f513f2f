import json
from dataclasses import astuple

import pytest

from ambigqa_evidence import evaluate_predictions, evaluate_run
from ambigqa_evidence.errors import InputError, OptionError
from ambigqa_evidence.evaluation.scoring.short_answers import score_short_answer


@pytest.mark.parametrize(
    ("prediction", "alias", "layout", "language", "expected"),
    [
        ("The Ida Venn.", "ida venn", None, None, (1, 1, 1)),
        ("It was Ida Venn", "Ida Venn", None, None, (0, 2 / 3, 1)),
        ("Ida", "Ida Venn", None, None, (0, 2 / 3, 0)),
        ("", "The", None, None, (0, 0, 0)),
        ("Ida", "The The", None, None, (0, 0, 0)),
        ("yes it is", "yes", "KILT", None, (0, 0.5, 1)),
        ("yes it is", "yes", "HotpotQA", None, (0, 0, 1)),
        ("Ida-Venn", "Ida Venn", "KILT", None, (0, 0, 0)),
        ("Ida-Venn", "Ida Venn", "TriviaQA", None, (1, 1, 1)),
        ("A MILLER", "miller", "PopQA", None, (1, 1, 0)),
        ("die Mühle", "Mühle", "MKQA", "de", (1, 1, 1)),
        ("北京市", "北京", "MKQA", "zh", (0, 0.8, 1)),
        ("北京市。", "北京", None, "zh", (0, 0.8, 1)),
        ("«Ока»", "ока", None, "ru", (1, 1, 1)),
    ],
)
def test_each_benchmark_has_its_rules(prediction, alias, layout, language, expected):
    assert astuple(score_short_answer(prediction, ["zzz", alias], layout, language)) == pytest.approx(expected)


def pages(*numbers):
    return [{"wikipedia_id": str(number), "title": f"Page {number}"} for number in numbers]


@pytest.fixture
def write(tmp_path):
    def write(name, *records):
        (tmp_path / name).write_text("\n".join(each if isinstance(each, str) else json.dumps(each) for each in records))
        return tmp_path / name

    return write


@pytest.fixture
def kilt(write):
    return write(
        "kilt.jsonl",
        {
            "id": "a",
            "input": "When?",
            "output": [{"answer": "1902", "provenance": pages(1, 2)}, {"provenance": pages(3)}],
        },
        {"id": "b", "input": "Is it?", "output": [{"answer": "no", "provenance": pages(4, 5)}]},
    )


@pytest.mark.parametrize(("first", "expected"), [((1, 1, 2), 1), ((3, 9), 1), ((1, 3), 0.5), ((9, 3), 0)])
def test_r_precision_takes_the_best_set_of_distinct_pages(kilt, write, first, expected):
    guesses = [
        {"id": key, "output": [{"answer": "1902", "provenance": pages(*numbers)}]}
        for key, numbers in (("a", first), ("b", (5, 9, 4)))
    ]
    scores = evaluate_predictions(kilt, write("guess.jsonl", *guesses))
    assert (scores.r_precision, scores.exact_match) == (50 * (expected + 0.5), 50)
    by_id, by_title = {"a": first, "b": [5]}, {"a": [f"page_{number}" for number in first], "b": ["Page 4"]}
    for run in (write("guess.jsonl", *guesses), by_id, by_title):
        assert evaluate_run(kilt, run).r_precision == scores.r_precision


def test_passages_count_as_their_pages_and_no_is_not_looked_for(kilt, write):
    corpus = write(
        "passages.tsv", "id\ttext\ttitle", "1\tno\tPage 1", "2\tno\tPage 1", "3\t1902\tPage 2", "4\tno\tPage 4"
    )
    scores = evaluate_run(kilt, {"a": [1, 2, 3], "b": [4, 1]}, corpus, k=[1])
    assert (scores.r_precision, scores.success, scores.ids_without_answers) == (75, {1: 0}, ("b",))


def test_a_run_of_passages_needs_its_corpus(kilt, write):
    with pytest.raises(InputError, match="names passages"):
        evaluate_run(kilt, {"a": ["12-0123456789abcdef"]})
    with pytest.raises(OptionError, match="give --corpus"):
        evaluate_run(write("plain.jsonl", {"id": "a", "question": "When?", "answer": "1902"}), {"a": ["1"]})


def test_questions_without_answers_are_left_out_and_named(write):
    gold = write("q.csv", "id,question,answer", "a,When?,1902", "b,Who?,")
    scores = evaluate_predictions(gold, {"a": "1902", "b": "Ida"})
    assert (scores.exact_match, scores.ids_without_answers, scores.unknown_ids) == (100, ("b",), ())


def test_predictions_without_ids_go_by_the_question(write):
    gold = write("q.jsonl", {"question": "When?", "answer": ["1902"]}, {"question": "Who?", "answer": ["Ida"]})
    said = write("p.jsonl", {"question": "Who?", "prediction": "Ida"}, {"question": "When?", "prediction": "1951"})
    assert [each.exact_match for each in evaluate_predictions(gold, said).per_question] == [0, 1]


def test_intervals_and_the_baseline_agree_with_scipy(write, cli):
    stats = pytest.importorskip("scipy.stats")
    system, baseline = ([int(number % step > 0) for number in range(200)] for step in (4, 3))
    gold = write("q.jsonl", *({"key": number, "ask": "When?", "said": "1"} for number in range(200)))
    files = [
        write(name, dict(enumerate(each))) for name, each in (("system.json", system), ("baseline.json", baseline))
    ]
    fields = ("--field", "id=key", "--field", "question=ask", "--field", "answers=said")
    arguments = ("evaluate", "--questions", gold, *fields, "--predictions", files[0], "--baseline", files[1])
    scores = json.loads(cli(*arguments, "--json").out)

    def interval(values):
        found = stats.bootstrap([values], lambda data, axis: 100 * data.mean(axis), method="percentile", random_state=0)
        return pytest.approx(list(found.confidence_interval), abs=0.75)

    change = scores["baseline"]["exact_match"]
    assert scores["intervals"]["exact_match"] == interval(system)
    assert (change["before"], change["after"], change["difference"]) == pytest.approx((66.5, 75, 8.5))
    assert change["interval"] == interval([after - before for before, after in zip(baseline, system, strict=True)])
    gained, lost = (sum(pair == each for pair in zip(baseline, system, strict=True)) for each in ((0, 1), (1, 0)))
    assert change["p_value"] == pytest.approx(stats.binomtest(gained, gained + lost).pvalue, abs=0.01)
    assert "exact match 66.50 75.00 +8.50" in " ".join(cli(*arguments).out.split())


def test_two_runs_are_compared_in_pairs(kilt, write):
    corpus = write("passages.tsv", "id\ttext\ttitle", "1\t1902\tPage 3", "2\t1951\tPage 9")
    scores = evaluate_run(kilt, {"a": [1], "b": [2]}, corpus, k=1, baseline={"a": [2]})
    assert (scores.baseline["success@1"].difference, scores.baseline["r_precision"].difference) == (100, 50)
    assert scores.baseline_missing_ids == ("b",)
