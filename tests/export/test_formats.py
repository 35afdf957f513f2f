import csv
import json
import zipfile
from dataclasses import replace

import pytest

from ambigqa_evidence.dataset.passages import read_passages
from ambigqa_evidence.dataset.results import read_run
from ambigqa_evidence.errors import InputError
from ambigqa_evidence.export import FORMATS, export_evidence
from tests.export.samples import FOUNDED, LENGTH, MILL, OPENED, QUAY, UNANSWERED, WARD, evidence, json_lines, saved

HIDDEN = evidence("-1", OPENED.question.text, [], QUAY, MILL)


@pytest.fixture
def dev(tmp_path):
    return saved(tmp_path / "in", OPENED, FOUNDED, UNANSWERED)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def texts(contexts):
    return [context["text"] for context in contexts]


def test_dpr_puts_the_best_supported_positive_first_and_the_hardest_negative_first(dev, out):
    result = export_evidence(dev, out, format="dpr", length=LENGTH, negatives=2)
    opened, founded = json.loads((out / "dev.dpr.json").read_bytes())
    assert opened["answers"] == ["1902", "1951"]
    best, *others = texts(opened["positive_ctxs"])
    assert best == "The mill opened in May 1902."
    assert sorted(others) == ["A flood shut it in 1951.", "Dates From 1902 until 1951 only."]
    assert opened["negative_ctxs"] == []
    assert len(opened["hard_negative_ctxs"]) == 2
    assert opened["hard_negative_ctxs"][0]["text"] == "Boats did open trade at Orlen."
    assert founded["positive_ctxs"][0]["title"] == "North Ward"
    assert (result.questions, result.passages, result.left_out) == (3, 7, {"no passage holds an answer": 1})


def test_triplets_have_three_columns_and_the_best_passage_for_each_answer(dev, out):
    export_evidence(dev, out, format="triplets", length=LENGTH)
    opened, closed, founded = json_lines(out / "dev.triplets.jsonl")
    assert list(opened.items()) == [
        ("anchor", "When did the mill open?"),
        ("positive", "Orlen Mill The mill opened in May 1902."),
        ("negative", 'The "Quay" Boats did open trade at Orlen.'),
    ]
    assert "1951" in closed["positive"]
    assert "Ida Venn" in founded["positive"]


def test_fid_contexts_owe_nothing_to_the_answers_or_the_order_of_articles(tmp_path, out):
    export_evidence(saved(tmp_path, OPENED), out, format="fid", length=LENGTH)
    export_evidence(saved(tmp_path, HIDDEN, name="test"), out, format="fid", length=LENGTH)
    [labelled], [hidden] = json_lines(out / "dev.fid.jsonl"), json_lines(out / "test.fid.jsonl")
    assert (labelled.pop("answers"), hidden.pop("target")) == (["1902", "1951"], "")
    assert labelled == hidden
    scores = [context["score"] for context in hidden["ctxs"]]
    assert len(scores) == 6
    assert scores == sorted(scores, reverse=True)


def test_passages_are_a_dpr_corpus(dev, out):
    export_evidence(dev, out, format="passages", length=LENGTH)
    with (out / "passages.tsv").open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file, delimiter="\t")
    assert header == ["id", "text", "title"]
    assert [row[0] for row in rows] == ["1", "2", "3", "4", "5", "6", "7"]
    assert ['Its wheel is called "Old Tom".', "Orlen Mill"] in [row[1:] for row in rows]
    assert [[each.id, each.text, each.title] for each in read_passages(out)] == rows


@pytest.mark.parametrize("options", [{"stride": 4}, {"ids": "content"}, {"split": "sentences"}])
def test_an_id_means_one_passage_in_every_format(tmp_path, out, options):
    dev = saved(tmp_path, OPENED, evidence("ward", "Who?", ["Venn"], WARD, QUAY))
    for name in ("passages", "beir", "trec", "fid", "dpr"):
        export_evidence(dev, out / name, format=name, length=LENGTH, **options)
    corpus = list(read_passages(out / "passages"))
    assert corpus == list(read_passages(out / "beir")) == list(read_passages(out / "trec"))
    text_of = {passage.id: passage.text for passage in corpus}
    contexts = json_lines(out / "fid" / "dev.fid.jsonl")[0]["ctxs"]
    assert [text_of[each] for each in read_run(out / "trec" / "dev.run")["-1"]] == texts(contexts)
    positives = json.loads((out / "dpr" / "dev.dpr.json").read_bytes())[0]["positive_ctxs"]
    assert [text_of[each["passage_id"]] for each in positives] == texts(positives)


def test_the_splits_of_a_zip_share_a_corpus_and_hidden_answers_give_no_judgements(tmp_path, out):
    with zipfile.ZipFile(tmp_path / "release.zip", "w") as archive:
        archive.write(saved(tmp_path, FOUNDED), "dev_with_evidence_articles.json")
        archive.write(saved(tmp_path, HIDDEN), "test_with_evidence_articles_without_answers.json")
    result = export_evidence(tmp_path / "release.zip", out, format="beir", length=LENGTH)
    assert set(result.files) == {out / "corpus.jsonl", out / "queries.jsonl", out / "qrels" / "dev.tsv"}
    assert (result.passages, result.left_out) == (7, {"no answers in the file": 1})
    assert [query["_id"] for query in json_lines(out / "queries.jsonl")] == ["2", "-1"]


def test_beir_refuses_one_id_for_two_questions(tmp_path, out):
    saved(tmp_path, OPENED)
    saved(tmp_path, replace(FOUNDED, question=replace(FOUNDED.question, id="-1")), name="train")
    with pytest.raises(InputError, match=r"train_with.*'-1' belongs to another question"):
        export_evidence(tmp_path, out, format="beir")


@pytest.mark.parametrize("name", ["dpr", "triplets"])
def test_training_formats_need_answers(tmp_path, out, name):
    with pytest.raises(InputError, match="needs answers; give a file with annotations"):
        export_evidence(saved(tmp_path, HIDDEN), out, format=name)
    assert not out.exists()


@pytest.mark.parametrize("name", FORMATS)
def test_a_failed_export_leaves_the_earlier_one_as_it_was(dev, out, name):
    if name == "parquet":
        pytest.importorskip("pyarrow")

    options = {"format": name, "budget": 20} if name == "haystack" else {"format": name}

    def contents():
        return {path: path.read_bytes() for path in out.rglob("*") if path.is_file()}

    export_evidence(dev, out, **options)
    before = contents()
    export_evidence(dev, out, **options)
    assert contents() == before
    dev.write_bytes(dev.read_bytes()[:-20])
    with pytest.raises(InputError, match="cut short"):
        export_evidence(dev, out, **options, length=2)
    assert contents() == before
