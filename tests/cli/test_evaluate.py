import json

import pytest

from tests.evaluation.samples import write


@pytest.fixture
def reader(tmp_path):
    predictions = tmp_path / "predictions.json"
    predictions.write_text(json.dumps({"-71": [{"question": "When did it first open?", "answer": "1871"}], "73": []}))
    return "evaluate", "--questions", write(tmp_path), "--predictions", predictions


def test_json(cli, reader):
    outcome = cli(*reader, "--json")
    scores = json.loads(outcome.out)
    expected = dict.fromkeys(("f1_answer_multi", "f1_bleu1", "f1_bleu2", "f1_bleu3", "f1_bleu4", "f1_edit"), 25)
    expected |= {"f1_answer_all": 50 / 3, "share_of_bound_all": 100 / 3}
    assert {key: scores[key] for key in expected} == pytest.approx(expected)
    assert "no prediction, scored 0: 72" in outcome.err
    assert "an empty prediction, scored 0: 73" in outcome.err


def test_tables_and_scores_per_question(cli, reader, tmp_path):
    outcome = cli(*reader, "--per-question", tmp_path / "scores.jsonl")
    assert "share of the bound 33.33 100.00" in " ".join(outcome.out.split())
    lines = map(json.loads, (tmp_path / "scores.jsonl").read_text().splitlines())
    assert [(line["id"], line["f1_edit"]) for line in lines] == [("-71", 0.5), ("72", 0), ("73", 0)]


def test_a_run_over_exported_passages(cli, tmp_path):
    evidence = write(tmp_path)
    cli("export", evidence, "--format", "passages", "-o", tmp_path / "corpus")
    (tmp_path / "run.txt").write_text("-71 Q0 2 1 9.0 mine\n-71 Q0 1 2 8.0 mine\n72 Q0 1 1 7.0 mine\n")
    arguments = ("evaluate", "--questions", evidence, "--run", tmp_path / "run.txt", "--passages", tmp_path / "corpus")
    scores = json.loads(cli(*arguments, "--k", "1,2", "--k", "5", "--json").out)
    assert scores["answer_recall"] == pytest.approx({"1": 100 / 3, "2": 400 / 9, "5": 400 / 9})
    assert "MRecall, all 33.33 33.33 33.33 33.33 33.33" in " ".join(cli(*arguments).out.split())
    assert "whole numbers" in cli(*arguments, "--k", "five").err


@pytest.mark.parametrize(
    "arguments",
    [
        ("--predictions", "p"),
        ("--questions", "q"),
        ("--questions", "q", "--predictions", "p", "--run", "r", "--passages", "c"),
    ],
)
def test_options_that_do_not_go_together(cli, arguments):
    outcome = cli("evaluate", *arguments)
    assert outcome.code == 2
    assert outcome.err.startswith("error: give")


def test_scores_never_replace_an_input(cli, reader):
    assert "one of the inputs" in cli(*reader, "--per-question", reader[-1]).err


def test_no_error_holds_a_control_character(cli, tmp_path):
    name = tmp_path / "red\x1b[31m\n.json"
    outcome = cli("evaluate", "--questions", name, "--predictions", name)
    assert outcome.err.removesuffix("\n").isprintable()
    assert r"red\x1b[31m\n.json" in outcome.err


def test_a_warning_about_a_file_is_printed_once(cli, reader, tmp_path):
    (tmp_path / "q.csv").write_bytes("id,question,answer\n-71,Who?,Zoë\n".encode("cp1252"))
    outcome = cli(*reader, "--questions", tmp_path / "q.csv")
    assert outcome.err.count("q.csv: read as Windows-1252, which gives 'Zoë'") == 1


def test_a_run_is_refused_with_the_passages_of_another_export(cli, tmp_path):
    evidence = write(tmp_path)
    cli("export", evidence, "--format", "trec", "-o", tmp_path / "first")
    cli("export", evidence, "--format", "passages", "--length", "5", "-o", tmp_path / "second")
    arguments = ("evaluate", "--questions", evidence, "--run", next((tmp_path / "first").glob("*.run")), "--passages")
    assert cli(*arguments, tmp_path / "first").code == 0
    assert "is another corpus" in cli(*arguments, tmp_path / "second").err


def test_evidence_is_scored_by_the_language_and_gold_pages_of_its_build(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cli("demo", "-o", "demo")
    outputs = [{"answer": "Эдда Лорн", "provenance": [{"title": title}]} for title in ("Velmouth Light", "Elsewhere")]
    (tmp_path / "q.json").write_text(json.dumps({"id": "a", "input": "Who kept it?", "output": outputs}))
    (tmp_path / "p.json").write_text(json.dumps({"id": "a", "output": [{**outputs[0], "answer": "«Эдда Лорн»"}]}))
    cli(
        "build",
        "--dump",
        "demo/inputs/demo.xml",
        "--questions",
        "q.json",
        "--language",
        "ru",
        "--workers",
        1,
        "-o",
        "out",
    )
    arguments = ("evaluate", "--questions", "out/q_with_evidence_articles.json", "--predictions", "p.json", "--json")
    scores = json.loads(cli(*arguments).out)
    assert [scores[key] for key in ("layout", "language", "exact_match", "r_precision")] == ["KILT", "ru", 100, 100]
    assert json.loads(cli(*arguments, "--language", "en").out)["exact_match"] == 0


def test_the_share_of_the_bound_leaves_out_yes_and_no(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = "List of keepers of Velmouth Light in the nineteenth century"
    cli("demo", "-o", "demo")
    (tmp_path / "q.csv").write_text(f"id,question,answer,gold_pages\na,Who?,Edda Lorne,{page}\nb,Is it?,yes,{page}\n")
    (tmp_path / "p.txt").write_text("a\tEdda Lorne\nb\tno\n")
    cli("build", "--dump", "demo/inputs/demo.xml", "--questions", "q.csv", "--workers", 1, "-o", "out")
    scores = json.loads(
        cli("evaluate", "--evidence", "out/q_with_evidence_articles.json", "--predictions", "p.txt", "--json").out
    )
    assert [scores[key] for key in ("f1_answer_all", "upper_bound_all", "share_of_bound_all")] == [50, 100, 100]
