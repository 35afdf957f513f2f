"""A corpus once it is moved, replaced, or loaded by other tools."""

import gzip
import json

import pytest

from ambigqa_evidence import build_corpus
from ambigqa_evidence.dataset.manifests import licence_of
from ambigqa_evidence.dataset.passages import read_passages
from ambigqa_evidence.errors import InputError, OptionError
from tests.dumps import page, write_dump
from tests.questions import question, write_questions

PAGES = [
    page("Mill Inc.", "Ivo Brandt built it. It ground oats."),
    page('"Quay"', "It is long.\n== Use ==\nBoats lie here."),
]


@pytest.fixture
def dump(tmp_path):
    return write_dump(tmp_path, PAGES)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "wiki"


def read_lines(path, *records):
    path.write_text("".join(json.dumps({"id": number, **each}) + "\n" for number, each in enumerate(records)))
    return [(each.title, each.text) for each in read_passages(path)]


@pytest.mark.parametrize("format", ["jsonl", "contents", "beir"])
def test_a_corpus_reads_the_same_when_joined_and_compressed(dump, out, tmp_path, format):
    files = build_corpus(dump, out, format=format, shard_size=2).files
    (tmp_path / "all.gz").write_bytes(gzip.compress(b"".join(file.read_bytes() for file in files)))
    assert list(read_passages(tmp_path / "all.gz")) == list(read_passages(out))


def test_the_first_line_of_other_tools_contents(tmp_path):
    file = tmp_path / "corpus.jsonl"
    titled = [("Orlen Mill", "It is old."), ("Quay", "It is long."), ("Mill Inc.", "It sells oats.")]
    contents = ['"Orlen Mill"\nIt is old.', "Quay\nIt is long.", "Mill Inc.\nIt sells oats."]
    assert read_lines(file, *({"contents": each} for each in contents)) == titled
    assert read_lines(file, {"title": "Quay", "contents": contents[1]}) == titled[1:2]
    assert read_lines(file, {"contents": "It is old.\nIt is tall."}) == [("", "It is old.\nIt is tall.")]


def test_a_folder_of_numbered_files_unless_it_is_ours_and_unfinished(dump, out, tmp_path):
    (tmp_path / "docs").mkdir()
    for number in (10, 2):
        (tmp_path / f"docs/docs-{number}.jsonl").write_text(json.dumps({"docid": f"{number}#0", "text": "Oats."}))
    assert [each.id for each in read_passages(tmp_path / "docs")] == ["2#0", "10#0"]
    build_corpus(dump, out).manifest.unlink()
    with pytest.raises(InputError, match="no finished corpus"):
        list(read_passages(out))


@pytest.mark.parametrize("format", ["beir", "trec"])
def test_a_new_corpus_warns_of_the_labels_beside_it(cli, dump, out, tmp_path, format):
    questions = write_questions(tmp_path / "dev.json", [question(clicked=["Mill Inc."])])
    cli("build", "--dump", dump, "--questions", questions, "-o", tmp_path / "built", "--workers", 1)
    corpus = "corpus", "--dump", dump, "--format", "beir", "-o", out, "--workers", 1
    cli(*corpus)
    assert cli("export", tmp_path / "built", "--corpus", out, "--format", format, "-o", out).code == 0
    assert "warning" not in cli(*corpus).err
    assert "belong to an earlier corpus" in cli(*corpus, "--length", 4).err


def test_the_manifest_names_the_licence(dump, out):
    dump.write_text(dump.read_text().replace("<case>", "<base>https://de.wikipedia.org/wiki/Start</base><case>"))
    assert json.loads(build_corpus(dump, out).manifest.read_bytes())["licence"].startswith("CC BY-SA 4.0")
    assert licence_of([{"url": "https://wiki.example.org/wiki/"}]) == "that of wiki.example.org"
    assert licence_of([]).startswith("that of the source; Wikipedia's is CC BY-SA")


def test_the_length_counts_tokens(cli, dump, out, tmp_path):
    tokenizers = pytest.importorskip("tokenizers")
    letters = tokenizers.Tokenizer(tokenizers.models.BPE({"?": 0}, [], unk_token="?"))
    letters.save(str(tmp_path / "tokenizer.json"))
    options = "--tokenizer", tmp_path / "tokenizer.json", "--length", 20, "--workers", 1
    assert "|tokenizer:" in cli("corpus", "--dump", dump, "-o", out, *options).out
    assert [each.text for each in read_passages(out)][:2] == ["Ivo Brandt built it.", "It ground oats."]


@pytest.mark.parametrize(
    ("format", "builder", "files", "options"),
    [
        ("jsonl", "json", "passages-*.jsonl", {}),
        ("contents", "json", "contents/*.jsonl", {}),
        ("beir", "json", "corpus.jsonl", {}),
        ("parquet", "parquet", "passages-*.parquet", {}),
        ("dpr", "csv", "passages.tsv", {"sep": "\t", "na_filter": False}),
    ],
)
def test_datasets_loads_each_format(dump, out, tmp_path, monkeypatch, format, builder, files, options):
    datasets = pytest.importorskip("datasets")
    monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", True)  # or it reports each load to the hub
    build_corpus(dump, out, format=format)
    table = datasets.load_dataset(builder, data_files=f"{out}/{files}", cache_dir=tmp_path / "cache", **options)[
        "train"
    ]
    assert [row.get("id") or row["_id"] for row in table] == [each.id for each in read_passages(out)]


def test_a_corpus_of_a_few_titles(cli, dump, out, tmp_path):
    whole = list(read_passages(build_corpus(dump, tmp_path / "whole").manifest.parent))
    (tmp_path / "titles.txt").write_text("mill_Inc.\nGone\n")
    outcome = cli("corpus", "--dump", dump, "--titles", tmp_path / "titles.txt", "-o", out, "--workers", 1)
    assert list(read_passages(out)) == whole[:1]
    assert "|titles:" in outcome.out
    assert "Gone" in outcome.err


def test_a_corpus_does_not_replace_the_one_that_it_is_cut_from(dump, out):
    build_corpus(dump, out)
    with pytest.raises(OptionError, match="one of the inputs"):
        build_corpus(out, out, format="beir")
