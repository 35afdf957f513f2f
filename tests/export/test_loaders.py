"""The exports, loaded by the libraries that they are for."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from ambigqa_evidence.dataset.evidence import read_evidence
from ambigqa_evidence.export import export_evidence, parquet
from ambigqa_evidence.model import Annotation, Answer, Question
from tests.export.samples import FOUNDED, LENGTH, OPENED, UNANSWERED, WARD, evidence, saved

AWKWARD = evidence('"two words"', "Who\tfounded\nit?", ["Venn"], WARD)


@pytest.fixture
def dev(tmp_path):
    return saved(tmp_path, OPENED, FOUNDED, UNANSWERED, AWKWARD)


@pytest.fixture
def datasets(monkeypatch, tmp_path):
    """The library, kept off the network and out of the user's cache."""
    library = pytest.importorskip("datasets")
    monkeypatch.setattr(library.config, "HF_HUB_OFFLINE", True)  # or it reports each load to the hub
    monkeypatch.setattr(library.config, "HF_DATASETS_CACHE", tmp_path / "datasets")
    return library


@pytest.mark.filterwarnings("ignore")  # beir leaves its files open
def test_beir(dev, tmp_path):
    loader = pytest.importorskip("beir.datasets.data_loader")
    export_evidence(dev, tmp_path / "beir", format="beir", length=LENGTH)
    corpus, queries, qrels = loader.GenericDataLoader(str(tmp_path / "beir")).load("dev")
    assert len(corpus) == 7
    assert list(queries) == ["-1", "2", '"two%20words"']
    assert [corpus[each] for each in qrels["2"]] == [
        {"title": "North Ward", "text": "Ida Venn founded the ward alone."}
    ]
    assert list(qrels["-1"].values()) == [1, 1, 1]


def test_ir_measures(dev, tmp_path):
    ir_measures = pytest.importorskip("ir_measures")
    export_evidence(dev, tmp_path, format="trec", length=LENGTH)
    qrels = list(ir_measures.read_trec_qrels(str(tmp_path / "dev.qrels")))
    run = list(ir_measures.read_trec_run(str(tmp_path / "dev.run")))
    recall = ir_measures.R @ 10
    assert (len(qrels), len(run)) == (5, 12)
    assert ir_measures.calc_aggregate([recall], qrels, run) == {recall: 1}
    assert {each.query_id: each.value for each in ir_measures.iter_calc([ir_measures.RR], qrels, run)}["2"] == 1
    assert (tmp_path / "dev.topics.tsv").read_text().splitlines()[-1] == '"two%20words"\tWho founded it?'


def test_datasets_reads_both_annotation_shapes_across_row_groups_and_dates_as_text(datasets, tmp_path, monkeypatch):
    monkeypatch.setattr(parquet, "ROW_GROUP_CHARACTERS", 1)
    dated = replace(FOUNDED, question=Question("9", "When?", (Annotation((Answer(("1902-05-04",)),), single=True),)))
    records = [evidence("8", "Hidden?", []), dated, OPENED]
    export_evidence(saved(tmp_path, *records), tmp_path, format="parquet")
    table = datasets.Dataset.from_parquet(str(tmp_path / "dev.parquet"))
    assert table[0]["annotations"] == []
    assert table[1]["annotations"] == [
        {"type": "singleAnswer", "qaPairs": [{"question": "When?", "answer": ["1902-05-04"]}]}
    ]
    table.to_json(tmp_path / "back.jsonl")
    assert list(read_evidence(tmp_path / "back.jsonl")) == records


def test_datasets_reads_triplets_in_column_order(datasets, dev, tmp_path):
    export_evidence(dev, tmp_path, format="triplets", length=LENGTH, negatives=2)
    table = datasets.Dataset.from_json(str(tmp_path / "dev.triplets.jsonl"))
    assert (table.column_names, len(table)) == (["anchor", "positive", "negative"], 6)


def test_the_manuals_calls_load_every_file_from_one_folder(datasets, tmp_path, monkeypatch):
    manual = (Path(__file__).parents[2] / "docs" / "export.md").read_text("utf-8")
    calls = re.search(r"```py\n(from datasets import load_dataset\n.*?)```", manual, re.DOTALL)[1]
    monkeypatch.chdir(tmp_path)
    file = saved(tmp_path, OPENED, FOUNDED, UNANSWERED, evidence("4", "Hidden?", [], WARD), name="demo")
    for name in ("triplets", "flagembedding", "dpr", "fid", "beir", "parquet"):
        export_evidence(file, "export", format=name, length=LENGTH)
    export_evidence(file, "export", format="haystack", length=LENGTH, budget=12, gold_at=[None, 1])
    exec(calls, loaded := {})
    rows = {name: len(table) for name, table in loaded.items() if isinstance(table, datasets.Dataset)}
    assert rows == {
        "triplets": 3,
        "groups": 2,
        "examples": 2,
        "contexts": 4,
        "haystacks": 4,
        "passages": 7,
        "articles": 4,
    }
    assert loaded["contexts"][0]["answers"] == ["1902", "1951"]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.usefixtures("datasets")
def test_flagembeddings_loader_draws_a_full_group_for_every_question(dev, tmp_path):
    embedder = pytest.importorskip("FlagEmbedding.abc.finetune.embedder")
    result = export_evidence(dev, tmp_path / "out", format="flagembedding", length=LENGTH)
    arguments = embedder.AbsEmbedderDataArguments(train_data=[str(result.files[0])], train_group_size=8)
    opened, (query, (positive, *negatives), _) = embedder.AbsEmbedderTrainDataset(arguments, tokenizer=None)
    assert (query, positive) == ("Who founded the ward?", "North Ward Ida Venn founded the ward alone.")
    assert (len(opened[1]), len(negatives), len(set(negatives))) == (8, 7, 2)
    assert result.left_out["no passage may be a negative"] == 1  # the loader would divide by zero
