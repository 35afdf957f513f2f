"""`build`, `extract` and `corpus` see the same articles in every kind of dump."""

import json

import pytest

from ambigqa_evidence import build_corpus, build_evidence, extract_articles, read_evidence
from tests.dumps import page, redirect, write_dump
from tests.html_dumps import record, write_snapshot, write_zim

TEXTS = {"Orlen Mill": "The mill opened in 1902.", "Weir": "The weir was built in 1871."}
HTML = {title: f"<p>{text}</p>" for title, text in TEXTS.items()}
MEANINGS = '<ul><li><a href="./Mill">mill</a></ul><meta property="mw:PageProp/disambiguation">'


def xml(folder, packaging):
    pages = [page(*each) for each in TEXTS.items()] + [redirect("Mill", "Orlen Mill")]
    pages += [page("Orlen", "* [[mill]]\n{{Dab}}")]
    return write_dump(folder, pages, packaging)


def snapshot(folder, packaging):
    records = [
        record("Orlen Mill", 1, HTML["Orlen Mill"], 9, ["Mill"]),
        record("Weir", 2, HTML["Weir"]),
        record("Orlen", 3, MEANINGS),
        record("Orlen Mill", 1, "<p>The mill opened in 1802.</p>", 8),
    ]
    return write_snapshot(folder, records, packaging)


def zim(folder, layout):
    pytest.importorskip("libzim")
    return write_zim(folder / "a.zim", {**HTML, "Orlen": MEANINGS}, {"Mill": "Orlen Mill"}, old_layout=layout == "old")


@pytest.mark.parametrize(
    ("write", "packaging"),
    [(xml, "bz2"), (xml, "multistream"), (snapshot, "tar.gz"), (snapshot, "folder"), (zim, "old"), (zim, "current")],
)
def test_the_commands_agree(tmp_path, write, packaging):
    dump = write(tmp_path, packaging)
    assert extract_articles(dump, tmp_path / "articles.jsonl").skipped["disambiguation"] == 1
    articles = [json.loads(line) for line in (tmp_path / "articles.jsonl").read_bytes().splitlines()]
    assert [each["markdown"] for each in articles] == [f"# {title}\n\n{text}" for title, text in TEXTS.items()]

    build_corpus(dump, tmp_path / "corpus")
    (shard,) = (tmp_path / "corpus").glob("*.jsonl")
    passages = [json.loads(line) for line in shard.read_bytes().splitlines()]
    assert [(each["page_id"], each["text"]) for each in passages] == [(a["id"], TEXTS[a["title"]]) for a in articles]

    answer = {"type": "singleAnswer", "answer": ["1902"]}
    question = {"id": "1", "question": "When?", "annotations": [answer], "viewed_doc_titles": ["Orlen"]}
    (tmp_path / "questions.json").write_text(json.dumps([question]))
    (result,) = build_evidence(dump, tmp_path / "questions.json", tmp_path / "evidence")
    assert next(read_evidence(result.evidence)).markdown == (articles[0]["markdown"],)
