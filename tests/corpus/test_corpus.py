import json
from types import SimpleNamespace

import pytest

from ambigqa_evidence import build_corpus
from ambigqa_evidence.dataset.passages import read_passages
from ambigqa_evidence.errors import InputError, OptionError
from tests.dumps import PACKAGINGS, page, redirect, write_dump
from tests.wiki.helpers import Listener, noisy_pages, shrink_shards

LEAD = "The mill opened in 1902. It ground oats."
WHEEL = '\n== Parts ==\n=== Wheel ===\nIt is called "Old Tom".'
LINKS = "\n== See also ==\n* [[Quay]]\n=== Maps ===\nA map.\n== External links ==\n* A site"
TABLE = "\n{|\n! Year !! Miller\n|-\n| 1902 || Ida Venn\n|}"
PAGES = [page("Orlen Mill", LEAD + WHEEL + TABLE + LINKS), redirect("Mill", "Orlen Mill"), page("Blank", "")]
FORMATS = ["jsonl", "contents", "dpr", "beir", "parquet"]


@pytest.fixture
def out(tmp_path):
    return tmp_path / "corpus"


@pytest.fixture
def dump(tmp_path):
    return write_dump(tmp_path, PAGES)


@pytest.fixture
def ids(tmp_path, out):
    """The id of each passage of a page, by its section and text."""

    def build(wikitext):
        build_corpus(write_dump(tmp_path, [page("Orlen Mill", wikitext)]), out)
        return [((*each.section, each.text), each.id) for each in read_passages(out)]

    return build


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_passage_says_where_it_is_from(dump, out):
    dump.write_text(dump.read_text().replace("<case>", "<base>https://en.wikipedia.org/wiki/Main_Page</base><case>"))
    summary = build_corpus(dump, out)
    lead, wheel = map(json.loads, (out / "passages-00000.jsonl").read_bytes().splitlines())
    assert (lead["section"], lead["text"]) == ([], LEAD)
    assert wheel == {
        "id": "1-c48cc45f1224d125",  # users' indexes depend on it, so it must never change
        "title": "Orlen Mill",
        "section": ["Parts", "Wheel"],
        "text": 'It is called "Old Tom".',
        "page_id": 1,
        "revision_id": 1001,
        "url": "https://en.wikipedia.org/wiki/Orlen_Mill",
    }
    assert sorted(path.name for path in out.iterdir()) == ["manifest.json", "passages-00000.jsonl"]
    assert (summary.passages, summary.articles_without_passages, summary.pages.skipped) == (2, 1, {"redirect": 1})


def test_link_sections_are_counted_or_kept(dump, out):
    assert build_corpus(dump, out).link_sections == {"External links": 1, "See also": 1}
    assert json.loads((out / "manifest.json").read_bytes())["counts"]["link_sections"]["See also"] == 1
    assert build_corpus(dump, out, keep_link_sections=True).link_sections == {}
    assert [passage.text for passage in read_passages(out)][2:] == ["Quay.", "A map.", "A site."]


def test_the_language_names_the_link_sections(tmp_path, out):
    dump = write_dump(tmp_path, [page("Mühle", "Eine Mühle.\n== Weblinks ==\n* Eine Seite")])
    summary = build_corpus(dump, out, language="de")
    settings = json.loads(summary.manifest.read_bytes())["settings"]
    assert (summary.link_sections, settings["language"], settings["expand"]) == ({"Weblinks": 1}, "de", "lua")


def test_a_row_reads_alone(dump, out):
    build_corpus(dump, out, tables=True, length=5)
    assert "Year: 1902; Miller: Ida Venn." in [passage.text for passage in read_passages(out)]


def test_an_infoboxs_facts_do_not_run_into_each_other(tmp_path, out):
    dump = write_dump(tmp_path, [page("Orlen Mill", "{{Infobox mill|opened=1902|owner=Ida Venn}}A mill.")])
    build_corpus(dump, out, tables=True)
    assert [passage.text for passage in read_passages(out)] == ["Opened: 1902. Owner: Ida Venn. A mill."]


def test_an_edit_changes_only_the_ids_of_its_section(ids):
    before = dict(ids(LEAD + WHEEL))
    assert before.items() < dict(ids(LEAD + "\n== Flood ==\nIt was shut." + WHEEL)).items()
    assert set(before.values()) == set(dict(ids(LEAD + WHEEL.replace("Parts", "Works"))).values())
    assert len(set(before.values()) & set(dict(ids(LEAD + " And rye." + WHEEL)).values())) == 1


def test_a_page_that_repeats_itself_has_unique_ids_that_survive(ids):
    repeated = ids("Closed.\n== 1902 ==\nClosed.\n== 1903 ==\nClosed.\n== 1903 ==\nClosed.")
    assert len({passage_id for _, passage_id in repeated}) == 4
    assert ids("Closed.\n== 1902 ==\nOpen.\n== 1903 ==\nClosed.\n== 1903 ==\nClosed.")[2:] == repeated[2:]


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_holds_the_same_passages(dump, tmp_path, out, name):
    if name == "parquet":
        pytest.importorskip("pyarrow")
    expected = build_corpus(dump, tmp_path / "plain", length=5)
    assert build_corpus(dump, out, format=name, length=5, shard_size=2).fingerprint == expected.fingerprint
    given, plain = (
        [(each.id, each.title, each.text) for each in read_passages(at)] for at in (out, tmp_path / "plain")
    )
    assert given == plain


def test_shards_depend_on_no_packaging(tmp_path, out):
    results = set()
    for packaging in PACKAGINGS:
        summary = build_corpus(write_dump(tmp_path, noisy_pages(7, 60), packaging), out, length=4, shard_size=5)
        results.add(tuple(path.read_bytes() for path in summary.files))
    (shards,) = results
    assert len(shards) > 2
    assert {shard.count(b"\n") for shard in shards[:-1]} == {5}


def test_an_interrupted_run_keeps_the_old_corpus_and_goes_on(tmp_path, dump, out, monkeypatch):
    shrink_shards(monkeypatch, 1000)
    fields = write_dump(tmp_path / "fields", noisy_pages(20, 300))
    build_corpus(fields, tmp_path / "clean", shard_size=3)
    build_corpus(dump, out, format="contents")
    before = list(read_passages(out))
    with pytest.raises(KeyboardInterrupt):
        build_corpus(fields, out, shard_size=3, progress=Listener(stop_at=3))
    assert list(read_passages(out)) == before
    listener = Listener()
    build_corpus(fields, out, shard_size=3, progress=listener)
    assert ["will be replaced" in listener.notes[0], "Going on" in listener.notes[1]] == [True, True]
    assert contents(out) == contents(tmp_path / "clean")


def test_a_smaller_corpus_leaves_no_shard_behind_and_a_users_files_alone(dump, out):
    build_corpus(dump, out, shard_size=1)
    (out / "notes.txt").write_text("mine")
    build_corpus(dump, out)
    assert sorted(contents(out)) == ["manifest.json", "notes.txt", "passages-00000.jsonl"]


def test_a_folder_that_lacks_a_shard_is_not_read(dump, out):
    build_corpus(dump, out, shard_size=1).files[1].unlink()
    with pytest.raises(InputError, match=r"passages-00001.jsonl: missing"):
        read_passages(out)


def test_another_tools_manifest_is_not_replaced(dump, out):
    out.mkdir()
    (out / "manifest.json").write_text('{"name": "an app"}')
    with pytest.raises(OptionError, match="not the manifest of a corpus"):
        build_corpus(dump, out)


@pytest.mark.parametrize(
    ("name", "format"), [("corpus.jsonl", "beir"), ("passages.tsv", "dpr"), ("passages-00007.parquet", "jsonl")]
)
def test_passages_from_elsewhere_are_not_replaced(dump, out, name, format):
    out.mkdir()
    (out / name).write_text("mine")
    for _ in range(2):
        with pytest.raises(OptionError, match=f"{name} is no part of an earlier corpus"):
            build_corpus(dump, out, format=format)
    assert contents(out) == {name: b"mine"}


def test_a_run_that_was_stopped_before_its_manifest_goes_on(dump, out, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr("ambigqa_evidence.corpus.folder.CORPUS_MANIFESTS", SimpleNamespace(encode=lambda _: 1 / 0))
        build_corpus(dump, out)
    assert build_corpus(dump, out).passages == 2


def test_a_corpus_cannot_go_to_standard_output(dump):
    with pytest.raises(OptionError, match="needs a folder"):
        build_corpus(dump, "-")


def test_a_manifest_cannot_name_a_file_outside_its_folder(dump, out):
    manifest = build_corpus(dump, out).manifest
    manifest.write_text(manifest.read_text().replace("passages-00000.jsonl", "../xml/wiki.xml"))
    with pytest.raises(InputError, match="outside the folder"):
        build_corpus(dump, out)
    assert dump.exists()


def test_a_dump_without_text_is_refused(tmp_path, out):
    with pytest.raises(InputError, match="none of its pages is an article with text"):
        build_corpus(write_dump(tmp_path, PAGES[1:]), out)
    assert contents(out) == {}


def test_formulas_in_a_tsv_are_counted(tmp_path, out):
    listener = Listener()
    dump = write_dump(tmp_path, [page("@mill", "+1 is a vote."), page("-40", "A cold day.")])
    build_corpus(dump, out, format="dpr", progress=listener)
    assert "2 cells start with" in listener.notes[0]


def test_the_command(cli, dump, out):
    outcome = cli(
        "corpus", "--dump", dump, "-o", out, "--workers", 1, "--split", "words", "--length", 6, "--overlap", 2
    )
    assert (outcome.code, outcome.err) == (0, "")
    assert outcome.out.splitlines()[:4] == [
        f"Wrote 4 passages of 2 articles to 1 file in {out}",
        "Left out 2 link sections: External links (1), See also (1)",
        "Articles without a passage: 1",
        "Skipped pages: redirect (1)",
    ]
    assert "Signature: split:words|length:6|overlap:2|language:en|expand:lua|version:" in outcome.out
    assert [each.text for each in read_passages(out)][:2] == [
        "The mill opened in 1902. It",
        "1902. It ground oats. Parts Wheel",
    ]


@pytest.mark.parametrize(
    "options", [("--format", "csv"), ("--length", 0), ("--overlap", 100), ("--split", "lines"), ("--shard-size", 0)]
)
def test_bad_options_are_refused_before_anything_is_written(cli, dump, out, options):
    assert cli("corpus", "--dump", dump, "-o", out, *options).code == 2
    assert not out.exists()


@pytest.mark.filterwarnings("ignore")  # beir leaves its files open
def test_beir_loads_it(dump, out):
    loader = pytest.importorskip("beir.datasets.data_loader")
    build_corpus(dump, out, format="beir")
    assert {"title": "Orlen Mill", "text": LEAD} in loader.GenericDataLoader(str(out)).load_corpus().values()


def test_the_folder_for_pyserini_holds_nothing_but_passages(dump, out):
    build_corpus(dump, out, format="contents", shard_size=1)
    rows = [json.loads(path.read_bytes()) for path in sorted((out / "contents").iterdir())]
    assert [list(row) for row in rows] == [["id", "contents"]] * 2
    assert rows[0]["contents"] == f"Orlen Mill\n{LEAD}"
    assert next(read_passages(out / "contents")).text == LEAD
