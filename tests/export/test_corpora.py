"""Passage ids, and which corpus they belong to."""

import json
from dataclasses import replace

import pytest

from ambigqa_evidence import build_corpus, build_evidence, evaluate_run, export_evidence
from ambigqa_evidence.dataset.passages import corpus_of_run, read_passages
from ambigqa_evidence.errors import InputError, InputWarning
from tests.dumps import page, write_dump
from tests.export.samples import FOUNDED, LENGTH, OPENED, QUAY, WARD, evidence, json_lines, saved
from tests.wiki.helpers import Listener

PAGES = [
    page("Tarn", "A river that Ida Venn mapped."),
    page("North Ward", "Ida Venn founded the ward alone.\n== Today ==\nIt has a school."),
    page('The "Quay"', "Boats did open trade at Orlen."),
]


@pytest.fixture
def dev(tmp_path):
    return saved(tmp_path / "in", OPENED, FOUNDED)


def export(file, folder, name="trec", **options):
    return export_evidence(file, folder, format=name, **{"length": LENGTH, **options})


def recall(run, passages):
    return evaluate_run([OPENED.question, FOUNDED.question], run, passages, k=10).answer_recall[10]


@pytest.mark.parametrize("name", ["passages", "beir"])
def test_a_run_fits_its_corpus_in_any_folder_and_format(tmp_path, name):
    dev = saved(tmp_path, OPENED, replace(FOUNDED, question=replace(FOUNDED.question, id="ward")))
    export(dev, tmp_path / "trec")
    run = (tmp_path / "trec" / "dev.run").rename(tmp_path / "moved.run")
    corpus = next(path for path in export(dev, tmp_path / name, name).files if path.stem in ("passages", "corpus"))
    assert evaluate_run([OPENED.question], run, corpus.rename(tmp_path / "copy"), k=10).answer_recall[10] == 100


@pytest.mark.parametrize("change", ["order", "length", "format"])
@pytest.mark.parametrize(("name", "run"), [("trec", "dev.run"), ("fid", "dev.fid.jsonl")])
def test_a_run_is_refused_with_another_corpus(dev, tmp_path, change, name, run):
    export(dev, tmp_path / "out", name)
    other = dev if change == "length" else saved(tmp_path, FOUNDED, OPENED)
    folder = tmp_path / ("out" if change == "order" else "elsewhere")
    export(other, folder, "beir" if change == "format" else "passages", length=5 if change == "length" else LENGTH)
    with pytest.raises(InputError, match="is another corpus"):
        recall(tmp_path / "out" / run, folder)


def test_joined_runs_of_two_exports_are_refused(tmp_path):
    for record in (OPENED, FOUNDED):
        export(saved(tmp_path, record), tmp_path / record.question.id)
    (tmp_path / "both.run").write_bytes(b"".join(path.read_bytes() for path in tmp_path.glob("*/dev.run")))
    with pytest.raises(InputError, match="joins the runs of several exports"):
        corpus_of_run(tmp_path / "both.run")


def test_a_folder_with_two_corpora_is_not_guessed_at(dev, tmp_path):
    listener = Listener()
    export(dev, tmp_path / "out", "passages")
    export(dev, tmp_path / "out", "beir", length=3, progress=listener)
    assert "passages.tsv is from an earlier export" in listener.notes[-1]
    with pytest.raises(InputError, match="different corpora"):
        read_passages(tmp_path / "out")


def test_formats_of_one_corpus_share_a_folder_quietly(dev, tmp_path):
    listener = Listener()
    for name in ("dpr", "trec", "fid", "passages"):
        export(dev, tmp_path / "out", name, progress=listener)
    assert listener.notes == []
    assert corpus_of_run(tmp_path / "out" / "dev.dpr.json") == corpus_of_run(tmp_path / "out" / "dev.run") != None  # noqa: E711


def test_a_users_run_gets_a_warning_only_when_its_corpus_is_replaced(dev, tmp_path):
    listener = Listener()
    export(dev, tmp_path / "out")
    (tmp_path / "out" / "mine.run").write_text("2 Q0 1 1 1.0 dense\n")
    export(dev, tmp_path / "out", progress=listener)
    assert listener.notes == []
    export(dev, tmp_path / "out", length=3, progress=listener)
    assert ["mine.run" in note for note in listener.notes] == [True]


def test_content_ids_depend_on_the_passage_alone(dev, tmp_path):
    export(dev, tmp_path / "out", ids="content")
    repeating = evidence("7", "Who?", ["Venn"], WARD + "\n\nIda Venn founded the ward alone.", QUAY)
    export(saved(tmp_path, repeating, FOUNDED, OPENED), tmp_path / "other", ids="content")
    assert sorted(read_passages(tmp_path / "out"), key=str) == sorted(read_passages(tmp_path / "other"), key=str)
    assert recall(tmp_path / "out" / "dev.run", tmp_path / "other") == 100
    assert (tmp_path / "other" / "dev.qrels").read_text().count("7 0 ") == 1


@pytest.mark.filterwarnings("ignore")  # beir leaves its files open
@pytest.mark.parametrize(
    ("queries", "prefix"), [(["1", "2", "3"], "p"), (["1", "p1", "p2"], "pp"), (["a", "9", "c"], "")]
)
def test_a_perfect_run_has_ndcg_1_in_beirs_evaluator(tmp_path, queries, prefix):
    loader, scorer = map(pytest.importorskip, ["beir.datasets.data_loader", "beir.retrieval.evaluation"])
    records = [evidence(query, "Who?", ["Venn"], f"# Ward {query}\n\nBy Ida Venn.") for query in queries]
    listener = Listener()
    export(saved(tmp_path, *records), tmp_path / "out", "beir", progress=listener)
    corpus, _, qrels = loader.GenericDataLoader(str(tmp_path / "out")).load("dev")
    assert list(corpus) == [f"{prefix}{number}" for number in (1, 2, 3)]
    assert [f'prefix "{prefix}"' in note for note in listener.notes] == [True] * bool(prefix)
    run = {query: dict.fromkeys(relevant, 1.0) for query, relevant in qrels.items()}
    assert scorer.EvaluateRetrieval.evaluate(qrels, run, [10])[0] == {"NDCG@10": 1}


@pytest.mark.parametrize("name", ["jsonl", "contents", "dpr"])
def test_a_dumps_corpus_is_labelled_and_scored(tmp_path, name):
    corpus = build_corpus(write_dump(tmp_path, PAGES), tmp_path / "corpus", format=name)
    ids = {passage.text: passage.id for passage in read_passages(tmp_path / "corpus")}
    for form in ("trec", "dpr", "beir"):
        result = export_evidence(saved(tmp_path, FOUNDED), tmp_path / form, format=form, corpus=tmp_path / "corpus")
        assert (result.passages, result.fingerprint) == (3, corpus.fingerprint)
    assert (tmp_path / "trec" / "dev.qrels").read_text() == f"2 0 {ids['Ida Venn founded the ward alone.']} 1\n"
    (example,) = json.loads((tmp_path / "dpr" / "dev.dpr.json").read_bytes())
    assert len(example["hard_negative_ctxs"]) == 2
    assert all(ids[each["text"]] == each["passage_id"] for each in example["hard_negative_ctxs"])
    assert [row["_id"] for row in json_lines(tmp_path / "beir" / "corpus.jsonl")] == list(ids.values())
    scores = evaluate_run([FOUNDED.question], tmp_path / "trec" / "dev.run", tmp_path / "corpus", k=1)
    assert scores.answer_recall[1] == 100


def test_a_beir_corpus_gains_queries_in_its_own_folder(tmp_path):
    folder, listener = tmp_path / "corpus", Listener()
    build_corpus(write_dump(tmp_path, PAGES), folder, format="beir")
    result = export_evidence(saved(tmp_path, FOUNDED), folder, format="beir", corpus=folder, progress=listener)
    assert (result.files, listener.notes) == ((folder / "queries.jsonl", folder / "qrels" / "dev.tsv"), [])


def test_a_python_caller_is_warned(dev, tmp_path):
    export(dev, tmp_path / "out", "passages")
    with pytest.warns(InputWarning, match="passages.tsv is from an earlier export"):
        export(dev, tmp_path / "out", "beir", length=3)


def test_articles_that_the_corpus_lacks_are_counted(dev, tmp_path):
    corpus, listener = tmp_path / "corpus", Listener()
    build_corpus(write_dump(tmp_path, PAGES), corpus)
    export_evidence(dev, tmp_path / "out", format="dpr", corpus=corpus, progress=listener)
    assert "no passage of 1 of the evidence's 3 articles" in listener.notes[0]
    build_corpus(write_dump(tmp_path, PAGES[:1]), corpus)
    with pytest.raises(InputError, match="no passage has the title of an article"):
        export_evidence(dev, tmp_path / "out", format="dpr", corpus=corpus)


@pytest.mark.parametrize("split", ["words", "sentences"])
def test_with_tables_the_passages_are_those_of_corpus_and_both_name_the_licence(tmp_path, split):
    table = "{|\n! Year !! Miller\n|-\n| 1902 || Ida Venn\n|-\n| 1951 || Zoë Marsh\n|}"
    text = f"{{{{Infobox mill|built=1902|owner=Ida Venn}}}}\nIt ground rye.\n== Millers ==\n{table}\n* Oats\n* Rye"
    dump, options = write_dump(tmp_path, [page("Mill", text)]), {"split": split, "length": 7}
    record = {"id": "q", "question": "Who?", "answer": ["Marsh"], "viewed_doc_titles": ["Mill"]}
    (tmp_path / "dev.json").write_text(json.dumps([record]))
    build_evidence(dump, tmp_path / "dev.json", tmp_path / "built", tables=True)
    build_corpus(dump, tmp_path / "wiki", tables=True, **options)
    result = export(tmp_path / "built", tmp_path / "out", "passages", **options)
    ours, theirs = ([each.text for each in read_passages(tmp_path / name)] for name in ("out", "wiki"))
    assert ours == theirs
    assert "Miller: Zoë Marsh" in " ".join(ours)
    assert "CC BY-SA" in json.loads(result.manifest.read_bytes())["licence"]
