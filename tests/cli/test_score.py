import json
import subprocess
import sys

import pytest

from tests.metrics.small_models import ENTAILMENT, MINILM, needs_models

RECORDS = [
    {"candidate": "The ferry is red.", "reference": "The ferry is red.", "judged": 1.0},
    {"candidate": "The ferry is blue.", "reference": ["Pears ripen late.", "The ferry is red."], "judged": "0,75"},
    {"candidate": "", "reference": "The ferry is red.", "judged": 0},
]


@pytest.fixture
def write(tmp_path):
    def write(records=RECORDS):
        path = tmp_path / "pairs.jsonl"
        path.write_text("".join(json.dumps(record) + "\n" for record in records))
        return path

    return write


def test_json_has_a_mean_and_a_correlation_for_each_metric(cli, write):
    outcome = cli("score", write(), "--metric", "rouge1,rougeL", "--human", "judged", "--json")
    expected = {"mean": pytest.approx(1.75 / 3), "pearson": pytest.approx(1)}
    assert json.loads(outcome.out) == {"rouge1": expected, "rougeL": expected}


def test_the_table_ends_with_its_settings(cli, write):
    lines = cli("score", write(), "--metric", "rouge1", "--metric", "rouge2", "--pool", "mean").out.splitlines()
    assert lines[0] == "pairs.jsonl: 3 pairs"
    assert [line.split() for line in lines[3:5]] == [["rouge1", "0.4583"], ["rouge2", "0.4444"]]
    assert lines[-1].startswith("pool:mean|version:")


def test_a_single_pair_has_a_mean_and_says_why_it_has_no_correlation(cli, write):
    outcome = cli("score", write(RECORDS[:1]), "--metric", "rouge1", "--human", "judged", "--json")
    assert json.loads(outcome.out) == {"rouge1": {"mean": 1, "pearson": None}}
    assert "two pairs or more" in outcome.err


@pytest.mark.parametrize("candidate", ["runs.0.text", "Runs[0].Text"])
def test_fields_are_named_with_or_without_steps(cli, write, candidate):
    path = write([{"runs": [{"text": "a b"}], "gold.v2": "a x", "articles": ["a", "b"]}])
    fields = ["--candidate", candidate, "--reference", "gold.v2", "--source", "articles"]
    results = json.loads(cli("score", path, "--metric", "rouge1,coverage", *fields, "--json").out)
    assert (results["rouge1"]["mean"], results["coverage"]["mean"]) == (0.5, 1)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"candidate": None}, '"candidate" is null'),
        ({"candidate": ["a"]}, "as in candidate.0"),
        ({"reference": []}, "reference: the list is empty"),
        ({"reference": {"a": 1}}, "but found an object"),
        ({"judged": "good"}, "expected a finite number"),
        ({"judged": float("nan")}, "expected a finite number"),
        ({"judged": "1e999"}, "expected a finite number"),
        ({"judged": "1,234"}, "decimals or thousands"),
    ],
)
def test_a_bad_record_is_placed(cli, write, change, message):
    outcome = cli("score", write([RECORDS[0], RECORDS[0] | change]), "--metric", "rouge1", "--human", "judged")
    assert (outcome.code, outcome.out) == (1, "")
    assert "pairs.jsonl, line 2" in outcome.err and message in outcome.err


@pytest.mark.parametrize("metric", ["wmd", "cosine+bertscore", "factuality"])
def test_without_the_extra_a_metric_says_how_to_install_it(cli, write, monkeypatch, metric):
    monkeypatch.setitem(sys.modules, "torch", None)
    outcome = cli("score", write(), "--metric", metric)
    assert outcome.code == 1 and 'pip install ".[semantic]"' in outcome.err


def test_the_core_imports_no_metrics_and_rouge_nothing_heavy():
    program = """
import sys, ambigqa_evidence.cli.app
assert "ambigqa_evidence.metrics" not in sys.modules
from ambigqa_evidence.metrics import Pair, score
score([Pair("a", "a")], "rouge,bias")
print(sorted({"matplotlib", "ot", "scipy", "torch", "transformers"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"


@needs_models
def test_models_are_chosen_by_option_and_named_in_the_signature(cli, write):
    outcome = cli("score", write(), "--metric", "cosine+wmd", "--model", MINILM, "--sentence-model", MINILM)
    assert (outcome.code, outcome.err) == (0, "")
    assert f"tokens:{MINILM}|sentences:{MINILM}" in outcome.out


@needs_models
@pytest.mark.parametrize("option", ["--entailment-model", "--model"])
def test_factuality_alone_takes_either_option(cli, write, option):
    outcome = cli("score", write(), "--metric", "factuality", option, ENTAILMENT)
    assert "0.3333" in outcome.out and f"entailment:{ENTAILMENT}" in outcome.out
