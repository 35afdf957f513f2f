"""Each quicker way gives what the plain way does."""

import json
from importlib.resources import files

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ambigqa_evidence import build_evidence, export_evidence, measure_evidence
from ambigqa_evidence.dataset.evidence import batches
from ambigqa_evidence.errors import InputError
from ambigqa_evidence.evaluation.stats import MeasuredFile, measure
from ambigqa_evidence.io.json_values import read_large_records, read_records
from ambigqa_evidence.text import Paraphrases
from ambigqa_evidence.text.bm25.terms import DIVIDER, count_terms, count_terms_of_each


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    inputs, folder = files("ambigqa_evidence.demo") / "inputs", tmp_path_factory.mktemp("demo")
    (built,) = build_evidence(inputs / "demo.xml", inputs / "demo.json", folder, cache=folder / "cache")
    return built.evidence


@pytest.fixture
def eager_workers(monkeypatch):
    monkeypatch.setattr(batches, "QUESTIONS_BEFORE_WORKERS", 1)
    monkeypatch.setattr(batches, "QUESTIONS_IN_A_BATCH", 2)


@pytest.mark.usefixtures("eager_workers")
@pytest.mark.parametrize("name", ["dpr", "trec"])
def test_workers_write_the_same_bytes(demo, tmp_path, name):
    one, two = (export_evidence(demo, tmp_path / str(count), format=name, length=12, workers=count) for count in (1, 2))
    assert one.manifest.read_bytes() == two.manifest.read_bytes()  # it has each file's hash


@pytest.mark.usefixtures("eager_workers")
def test_stats_are_the_same_from_the_provenance_a_search_and_workers(demo, monkeypatch):
    with monkeypatch.context() as patch:
        patch.delattr(measure, "found_and_supported")
        recorded = measure_evidence(demo)
    monkeypatch.setattr(MeasuredFile, "has_recorded_answers", False)
    assert recorded == measure_evidence(demo) == measure_evidence(demo, workers=2)


@given(st.lists(st.lists(st.sampled_from(["Mill", "mill.", " ", "é", "ΟΣ", "x" * 20, DIVIDER, "\n"])).map(" ".join)))
def test_texts_counted_together_have_the_same_terms(texts):
    for language in ("en", None):
        together, alone = count_terms_of_each(texts, language), [count_terms(text, language) for text in texts]
        assert [(each.to_bytes(), each.length) for each in together] == [
            (each.to_bytes(), each.length) for each in alone
        ]


@pytest.mark.parametrize(
    "rest",
    [
        '{"b":2}\n]\n',
        '{"b": 2},\n{"c":"é"}\n]',
        '{"b":123456789012345678901234567890}\n]\n',
        '{"b":"\\ud83d"}\n]\n',
        '{"b":1,"b":2}\n]\n',
        '{"b":2}\n]\n[]',
        '{"b":2}\n{"c":3}\n]\n',
        '{"b":2}\n',
        '{"b":2}]',
        json.dumps({"b": json.loads("[" * 120 + "]" * 120)}, separators=",:") + "\n]\n",
        "",
    ],
)
def test_the_quick_reader_gives_the_same_records_and_errors(tmp_path, rest):
    def outcome(records):
        try:
            return list(records)
        except InputError as error:
            return str(error)

    (path := tmp_path / "file.json").write_text('[\n{"a":"ü"},\n' + rest, encoding="utf-8")
    assert outcome(read_large_records(path, lambda count: None)) == outcome(read_records(path))


PHRASES = st.lists(
    st.sampled_from(
        [
            "die",
            "dying",
            "skies",
            "sky",
            "happy",
            "happily",
            "ability",
            "able",
            "generous",
            "1,902",
            "1902",
            "21st",
            "21",
            "twenty",
            "one",
            "two",
            "hundred",
            "and",
            "3.5",
            "Zoë",
        ]
    ),
    min_size=1,
    max_size=4,
).map(" ".join)


@given(PHRASES, PHRASES)
def test_the_quick_look_for_a_paraphrase_misses_none(answer, passage):
    quick, plain = (Paraphrases("What?", [answer], "en") for _ in range(2))
    plain._may_hold_terms = lambda text: True
    assert quick.stated_in(passage) == plain.stated_in(passage)
