"""`--expand` on `extract`, `corpus` and `build`."""

import json
import os
import signal

import pytest

from ambigqa_evidence import build_evidence, extract_articles
from ambigqa_evidence.errors import InputWarning, RunError
from ambigqa_evidence.render.own_templates import limits
from tests.dumps import page, redirect, write_dump
from tests.own_wiki import module

PAGES = [
    page("Reed Lock", "The lock opened {{Opening year|1887}} and lifts {{Lock rise|4}} in all."),
    page("Fen Sluice", "The sluice lifts {{Lock rise|1}} at most."),
    page("Template:Opened in", "in {{{1}}}", namespace=10),
    redirect("Template:Opening year", "Template:Opened in", namespace=10),
    page("Template:Lock rise", "{{#invoke:Rise|main}}", namespace=10),
    page("Module:Rise", module("return frame:getParent().args[1] * 3, ' feet'"), namespace=828),
]
TEXTS = {
    "builtin": "The lock opened and lifts in all.",
    "templates": "The lock opened in 1887 and lifts in all.",
    "lua": "The lock opened in 1887 and lifts 12 feet in all.",
}
QUESTION = {
    "id": "1",
    "question": "When did Reed Lock open?",
    "annotations": [{"type": "singleAnswer", "answer": ["1887"]}],
    "viewed_doc_titles": ["Reed Lock"],
}


@pytest.fixture(params=["extract", "corpus", "build"])
def command(request, tmp_path, cli):
    """Runs a command, and gives all that it printed, all that it wrote, and its manifest if it has one."""

    def run(expand):
        folder = tmp_path / "out"
        folder.mkdir()
        (tmp_path / "dev.json").write_text(json.dumps([QUESTION]))
        output = folder / "articles.jsonl" if request.param == "extract" else folder
        questions = ["--questions", tmp_path / "dev.json"] if request.param == "build" else []
        dump = write_dump(tmp_path, PAGES, "multistream")
        outcome = cli(request.param, "--dump", dump, *questions, "-o", output, "--expand", expand, "--workers", 1)
        assert outcome.code == 0, outcome.err
        written = "".join(path.read_text() for path in folder.glob("*.json*"))
        manifests = [json.loads(path.read_text()) for path in folder.glob("*manifest*")]
        assert len(manifests) == (request.param != "extract")
        return outcome.out + outcome.err, written, manifests

    return run


@pytest.mark.parametrize("expand", TEXTS)
def test_each_command_expands_and_records_it(command, expand):
    printed, written, manifests = command(expand)
    assert TEXTS[expand] in written
    assert ("needed a Lua module" in printed) == (expand == "templates")
    assert all(manifest["settings"]["expand"] == expand for manifest in manifests)


def test_the_time_limit_names_its_page(command, monkeypatch):
    monkeypatch.setattr(limits, "MAX_SECONDS", -1)
    printed, _, manifests = command("lua")
    assert "The time limit stopped the templates of" in printed
    assert "'Reed Lock'" in printed
    for manifest in manifests:  # a corpus keeps them among its counts
        assert "Reed Lock" in (manifest | manifest["counts"])["timed_out_pages"]


def test_workers_and_packaging_change_no_byte(tmp_path):
    outputs = []
    for packaging, workers in (("xml", 1), ("multistream", 2)):
        outputs.append(tmp_path / f"{packaging}.jsonl")
        extract_articles(write_dump(tmp_path, PAGES, packaging), outputs[-1], expand="lua", workers=workers)
    assert TEXTS["lua"] in outputs[0].read_text()
    assert outputs[0].read_bytes() == outputs[1].read_bytes()


def kill_worker(_call):
    os.kill(os.getpid(), signal.SIGKILL)


KILLER = [
    *PAGES,
    page("Salt Weir", "The weir is {{#invoke:Fatal|main}} and opened {{Opening year|1887}}."),
    page("Module:Fatal", module("return frame:expandTemplate{title = 'Kill'}"), namespace=828),
]


def test_a_page_that_kills_its_worker_twice_is_rendered_without_modules(tmp_path):
    dump, output = write_dump(tmp_path, KILLER, "xml"), tmp_path / "articles.jsonl"
    with pytest.warns(InputWarning, match="A worker died twice while it rendered 'Salt Weir'"):
        summary = extract_articles(dump, output, templates={"Kill": kill_worker}, workers=2)
    assert summary.pages_without_modules == ("Salt Weir",)
    assert "The weir is and opened in 1887." in output.read_text()
    assert TEXTS["lua"] in output.read_text()


def test_a_build_names_such_a_page_in_its_manifest(tmp_path):
    (tmp_path / "dev.json").write_text(json.dumps([QUESTION | {"viewed_doc_titles": ["Salt Weir"]}]))
    options = {"questions": tmp_path / "dev.json", "templates": {"Kill": kill_worker}, "workers": 2}
    with pytest.warns(InputWarning, match="'Salt Weir'"):
        build_evidence(dump=write_dump(tmp_path, KILLER, "xml"), output=tmp_path / "out", **options)
    (manifest,) = (tmp_path / "out").glob("*manifest*")
    assert json.loads(manifest.read_text())["pages_without_modules"] == ["Salt Weir"]


def test_a_page_that_kills_without_modules_too_is_named(tmp_path):
    dump = write_dump(tmp_path, [page("Salt Weir", "{{Kill}}")], "xml")
    with pytest.raises(RunError, match="each time that it reached 'Salt Weir'"):
        extract_articles(dump, tmp_path / "articles.jsonl", templates={"Kill": kill_worker}, workers=2)


@pytest.mark.parametrize("packaging", ["xml", "multistream"])
def test_a_build_includes_other_articles_and_a_stream_counts_them(tmp_path, packaging):
    pages = [
        page("Reed Lock", "A lock.\n\n{{:Locks}}"),
        page("Locks", "No. <onlyinclude>It opened in 1887.</onlyinclude>"),
    ]
    dump = write_dump(tmp_path, pages, packaging)
    assert extract_articles(dump, tmp_path / "articles.jsonl").template_gaps == {"needs another page": 1}
    (tmp_path / "dev.json").write_text(json.dumps([QUESTION]))
    build_evidence(dump=dump, questions=tmp_path / "dev.json", output=tmp_path / "out", workers=2)
    assert "A lock.\\n\\nIt opened in 1887." in "".join(path.read_text() for path in (tmp_path / "out").glob("*.json*"))
