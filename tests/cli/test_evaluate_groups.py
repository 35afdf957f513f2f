"""`evaluate` by a field, on haystacks, and on other tools' files."""

import json
from itertools import product
from pathlib import Path

import pytest

from ambigqa_evidence import evaluate_predictions

PASSAGES = "id\ttext\ttitle\n1\tIvo Brandt built it, 30 metres tall.\tOrlen Mill\n2\tGulls nest here.\tGull\n"
QUESTIONS = [
    {"id": "a", "question": "Who built the mill?", "answer": ["Ivo Brandt"], "meta": {"type": "person"}},
    {"id": "b", "question": "When did it open?", "answer": ["1902"], "meta": {"type": "date"}},
    {"id": "c", "question": "Who founded the ward?", "answer": ["Ida Venn"], "meta": {"type": "person"}},
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("passages.tsv").write_text(PASSAGES)
    lines("dev.jsonl", QUESTIONS)


@pytest.fixture
def evaluate(cli):
    def call(*arguments, questions="dev.jsonl"):
        outcome = cli("evaluate", "--questions", questions, *arguments, "--json")
        assert outcome.code == 0, outcome.err
        return json.loads(outcome.out), outcome.err

    return call


def lines(name, records):
    Path(name).write_text("".join(json.dumps(each) + "\n" for each in records))
    return name


def haystack(questions=4, budgets=(2000, 800), places=(0, 0.5, None), **fields):
    """Predictions that are right for even questions, unless the gold is left out."""
    records, predictions = [], {}
    for number, budget, place in product(range(questions), budgets, places):
        name = f"{number}@{budget}@{place}"
        known = {"question_id": str(number), "question": "Who?", "answers": ["Ivo Brandt"], "ctxs": [], **fields}
        records.append({"id": name, "budget": budget, "gold_at": place, **known})
        predictions[name] = "Ivo Brandt" if place is not None and number % 2 == 0 else "Nobody"
    lines("dev.haystack.jsonl", records)
    return lines("mine.json", [predictions])


def test_each_value_of_a_field(evaluate, cli):
    arguments = "--predictions", lines("mine.json", [{"a": "Ivo Brandt", "b": "1902", "c": "Ivo"}]), "--by", "meta.type"
    scores, _ = evaluate(*arguments, "--baseline", lines("other.json", [{"a": "Ivo Brandt"}]))
    assert [(each["values"], each["questions"], each["figures"]["exact_match"]) for each in scores["by"]] == [
        ({"meta.type": "date"}, 1, 100),
        ({"meta.type": "person"}, 2, 50),
    ]
    assert scores["by"][1]["intervals"]["exact_match"] == [0, 100]
    assert [each["baseline"]["exact_match"]["difference"] for each in scores["by"]] == [100, 0]
    rows = [line.split() for line in cli("evaluate", "--questions", "dev.jsonl", *arguments).out.splitlines()]
    assert ["exact", "match", "person", "2", "50.00", "0.00", "to", "100.00"] in rows


def test_a_field_that_no_question_has(cli):
    outcome = cli("evaluate", "--questions", "dev.jsonl", "--predictions", lines("p", [{"a": "x"}]), "--by", "type")
    assert outcome.code == 1
    assert 'no "type" among its fields' in outcome.err
    assert "'meta.type'" in outcome.err


def test_a_column_of_a_table(evaluate):
    Path("dev.csv").write_text("id,question,answer,Hop count\na,Who?,Ivo,10\nb,When?,1902,2\nc,Why?,Oats,\n")
    scores, _ = evaluate("--predictions", lines("p", [{"a": "Ivo"}]), "--by", "Hop count", questions="dev.csv")
    assert [each["values"]["Hop count"] for each in scores["by"]] == ["2", "10", None]


def test_a_haystack_by_place_and_length(evaluate):
    scores, _ = evaluate("--predictions", haystack(), "--by", "budget,gold_at", questions="dev.haystack.jsonl")
    assert [(*each["values"].values(), each["figures"]["exact_match"]) for each in scores["by"]] == [
        (budget, place, 0 if place is None else 50) for budget in (800, 2000) for place in (0, 0.5, None)
    ]


def test_asking_a_question_more_often_does_not_narrow_the_interval():
    once = evaluate_predictions("dev.haystack.jsonl", haystack(10, [800], [0]))
    often = evaluate_predictions("dev.haystack.jsonl", haystack(10, [800, 900, 1000], [0, 0.5, 1]))
    assert (often.questions, often.intervals) == (90, once.intervals)


def test_a_haystack_keeps_the_rules_of_its_benchmark():
    haystack(1, [800], [0], layout="TriviaQA", language="en")
    scores = evaluate_predictions("dev.haystack.jsonl", {"0@800@0": "Ivo-Brandt"})
    assert (scores.exact_match, scores.layout, scores.language) == (100, "TriviaQA", "en")


def test_the_picture_has_every_place_and_length(evaluate):
    pytest.importorskip("matplotlib")
    evaluate("--predictions", haystack(), "--by", "gold_at", "--plot", "places.svg", questions="dev.haystack.jsonl")
    assert all(f">{label}</text>" in Path("places.svg").read_text("utf-8") for label in ("0.5", "none", "800", "2000"))


def test_a_run_for_each_question_and_each_value(evaluate, cli):
    Path("run").write_text("a Q0 2 1 2.0 mine\na Q0 1 2 1.0 mine\nb Q0 2 1 1.0 mine\n")
    arguments = "--run", "run", "--corpus", "passages.tsv", "--k", "1,2"
    scores, _ = evaluate(*arguments, "--per-question", "each.jsonl", "--by", "meta.type")
    rows = list(map(json.loads, Path("each.jsonl").read_text().splitlines()))
    assert [(row["id"], row["success@1"], row["success@2"]) for row in rows] == [("a", 0, 1), ("b", 0, 0), ("c", 0, 0)]
    assert [each["figures"]["success@2"] for each in scores["by"]] == [0, 50]
    for name in ("run", "passages.tsv"):
        assert (
            "one of the inputs" in cli("evaluate", "--questions", "dev.jsonl", *arguments, "--per-question", name).err
        )


def test_an_option_of_the_other_kind_is_named(cli):
    assert "--plot goes with --predictions" in cli("evaluate", "--questions", "q", "--run", "r", "--plot", "a.png").err
    assert "--k goes with --run" in cli("evaluate", "--questions", "q", "--predictions", "p", "--k", 5).err


def test_patterns(evaluate):
    patterns = [r"\b3[01]\s*m(etres)?", r"ivo( J\.)? brandt"]
    lines(
        "dev.jsonl",
        [{"id": id, "question": "What?", "answer": [each]} for id, each in zip("ab", patterns, strict=True)],
    )
    run = "--run", lines("run", [{"a": ["1"], "b": ["1"]}]), "--corpus", "passages.tsv", "--k", 1
    assert "look like patterns" in evaluate(*run)[1]
    scores, messages = evaluate(*run, "--matcher", "regex")
    assert (scores["success"], "warning" in messages) == ({"1": 100}, False)
    scores, _ = evaluate("--predictions", lines("p", [{"a": "31 m", "b": "By Ivo Brandt"}]), "--matcher", "regex")
    assert (scores["exact_match"], scores["answer_in_prediction"]) == (50, 100)


def sample(number, response, filter="strip", **doc):
    return {"doc_id": 2 - number, "doc": {**QUESTIONS[number], **doc}, "filtered_resps": [response], "filter": filter}


@pytest.mark.parametrize("doc", [{}, {"id": None}, {"id": "elsewhere"}])
def test_samples_of_the_harness(evaluate, doc):
    samples = [sample(0, "Ivo Brandt", **doc), sample(1, "1811"), sample(2, "Ida Venn"), sample(1, "1902", "other")]
    scores, messages = evaluate("--predictions", lines("samples.jsonl", samples))
    assert (round(scores["exact_match"]), scores["missing_ids"]) == (67, [])
    assert "only the first, 'strip', is scored" in messages


def test_likelihoods_of_the_harness_are_refused(cli):
    samples = lines("samples.jsonl", [sample(0, ["-3.2", "False"])])
    assert (
        "filtered_resps: these are likelihoods"
        in cli("evaluate", "--questions", "dev.jsonl", "--predictions", samples).err
    )


def test_predictions_for_other_questions_under_the_same_ids(evaluate):
    def messages(question):
        return evaluate("--predictions", lines("p", [{"id": "a", "question": question, "prediction": "Ivo"}]))[1]

    assert "beside another question" in messages("How long is the quay?")
    assert "beside another question" not in messages("Answer briefly. Q: who built the mill")


def test_predictions_that_are_letters_or_numbers(evaluate):
    assert "every prediction is a letter" in evaluate("--predictions", lines("p", [{"a": "B", "b": "(C)"}]))[1]
    Path("p.csv").write_text("id,prediction\na,\nb,1902.0\n")
    for file in ("p.csv", lines("p", [{"a": None, "b": 1902.0}])):
        assert round(evaluate("--predictions", file)[0]["exact_match"]) == 33


def test_a_run_that_shows_another_origin(evaluate):
    def messages(run):
        return evaluate("--run", run, "--corpus", "passages.tsv")[1]

    Path("joined").write_text("a Q0 1 1 20.0 bm25\na Q0 2 1 0.9 dense\n")
    assert "two runs are ranked as one" in messages("joined")
    assert "of another corpus" in messages(lines("run", [{"id": "a", "ctxs": [{"id": "1", "title": "Gull"}]}]))
    assert "of another corpus" not in messages(
        lines("run", [{"id": "a", "ctxs": [{"id": "wiki:2", "title": '"gull"'}]}])
    )


def test_an_earlier_run_on_new_serial_ids(builds, cli, evaluate):
    cli("export", "plain", "--format", "trec", "-o", "trec")
    rows = [line.rpartition(" ")[0] for line in Path("trec/demo.run").read_text().splitlines()]
    Path("earlier.run").write_text("".join(f"{row} bm25\n" for row in rows))
    for corpus in ("trec", "trec/passages.tsv"):
        assert "no fingerprint" in evaluate("--run", "earlier.run", "--corpus", corpus, questions="plain")[1]
    assert "no fingerprint" not in evaluate("--run", "trec/demo.run", "--corpus", "trec", questions="plain")[1]


def test_a_baseline_from_another_corpus(evaluate):
    for name in "ab":
        Path(name).write_text(f"a Q0 1 1 1.0 bm25-passages-content-{name * 16}\n")
    assert "of different corpora" in evaluate("--run", "a", "--baseline", "b", "--corpus", "passages.tsv")[1]


def test_accents_that_are_stored_otherwise(evaluate):
    lines("dev.jsonl", [{"id": "a", "question": "Where?", "answer": ["M\u00fchle"]}])
    assert "accents are stored" in evaluate("--predictions", lines("p", [{"a": "Mu\u0308hle"}]))[1]
    assert "warning" not in evaluate("--predictions", lines("p", [{"a": "M\u00fchle"}]))[1]


def test_a_corpus_with_escaped_titles_has_the_gold_page(evaluate):
    lines("dev.jsonl", [{**QUESTIONS[0], "gold_pages": ["Mill & Quay"]}])
    corpus = lines("corpus.jsonl", [{"id": "1", "title": "Mill &amp; Quay", "text": "Oats."}])
    assert evaluate("--run", lines("run", [{"a": ["1"]}]), "--corpus", corpus)[0]["r_precision"] == 100
