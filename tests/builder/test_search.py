import json

import pytest

from tests.dumps import page, redirect, write_dump
from tests.questions import build, question

pytest.importorskip("tantivy")

from ambigqa_evidence.builder import build_evidence, resources
from ambigqa_evidence.builder.candidates import search as searching
from ambigqa_evidence.search import index, ranking
from ambigqa_evidence.wiki.dump import Dump, open_dump
from ambigqa_evidence.wiki.store import open_store

PAGES = [
    page("Salt Mill (Velm)", "Ivo Brandt raised it."),
    page("Grinding", "Mills grind salt. A salt mill is built of stone, and most salt mills were built by the sea."),
    page("Brandt family", "Ivo Brandt was its founder."),
    page("Café Solène", "It opened in 1902."),
    page("Salt mills", "* [[Salt Mill (Velm)]] {{disambig}}"),
    redirect("Salt mill", "Salt Mill (Velm)"),
    *(page(f"Field {number}", "Barley grows by the salt marsh.") for number in range(30)),
]


def without_log(text="Who built the Salt Mill?", answers=("Ivo Brandt",)):
    return {key: value for key, value in question(answers, text=text).items() if "_" not in key}


def search(folder, record=None, **options):
    return build(folder, PAGES, record or without_log(), search=True, **options)


@pytest.fixture
def indexed(monkeypatch):
    """The titles that get indexed, in small shards and commits."""
    titles, fields = [], searching._document
    monkeypatch.setattr(searching, "_document", lambda title, *rest: titles.append(title) or fields(title, *rest))
    monkeypatch.setattr(index, "CHARACTERS_PER_COMMIT", 1)
    monkeypatch.setattr(resources, "WIKITEXT_PER_SHARD", 1)
    return titles


def test_the_article_that_the_question_names_ranks_first(tmp_path):
    built = search(tmp_path, depth=1)
    assert (built.titles[0], len(built.titles), built.skipped) == ("Salt Mill (Velm)", 3, {})
    assert built.manifest["settings"]["candidates"] == "search"


def test_answers_never_enter_the_query(tmp_path):
    candidates = set(search(tmp_path).roles)
    assert "Brandt family" not in candidates
    assert candidates == set(search(tmp_path, without_log(answers=["1902"])).roles)


def test_a_question_is_words_and_not_query_syntax(tmp_path):
    assert search(tmp_path, without_log('title:"cafe (SOLENE AND -[* ', ["1902"])).titles == ["Café Solène"]
    assert "no search result" in search(tmp_path, without_log("???")).result.warnings[0]


def test_one_index_serves_builds_with_other_options(tmp_path):
    pages = [page("Salt Mill", "By {{mason}}.\n{|\n!A!!B\n|-\n|Eda Voss||1\n|}")]
    record = without_log(answers=["Ivo Brandt", "Eda Voss"])
    masons = ["Nobody", "Ivo Brandt"]

    def coverage(**options):
        return build(tmp_path, pages, record, search=True, **options).result.statistics.coverage

    assert [coverage(), coverage(tables=True), coverage()] == [0, 50, 0]
    assert [coverage(templates={"mason": lambda _, name=name: name}) for name in masons] == [0, 50]


def test_ties_fall_the_same_way_for_any_packaging(tmp_path):
    assert search(tmp_path, packaging="gzip", workers=2).provenance == search(tmp_path).provenance


def test_any_number_of_ties_fall_by_title_whatever_the_segments(tmp_path, monkeypatch):
    monkeypatch.setattr(index, "CHARACTERS_PER_COMMIT", 6000)
    pages = [page(f"Field {number:03}", "Barley grows here.") for number in range(300)]
    built = build(tmp_path, pages, without_log("Where does barley grow?"), search=True, workers=2)
    assert sorted(built.roles) == [each.title for each in pages[:20]]


def test_adding_a_score_again_gives_the_same_ranking(tmp_path, monkeypatch):
    expected = search(tmp_path).provenance
    monkeypatch.setattr(ranking, "SUMMING_ERROR", 0.4)  # so that every score is added again
    assert search(tmp_path).provenance == expected


def stop_indexing_at(last, dump, questions, output):
    fields = searching._document

    def stop_midway(title, *rest):
        if title == last:
            raise KeyboardInterrupt
        return fields(title, *rest)

    with pytest.MonkeyPatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(searching, "_document", stop_midway)
        build_evidence(dump, questions, output, search=True)


def test_a_stopped_indexing_goes_on_from_its_last_commit(tmp_path, indexed):
    expected = search(tmp_path, cache=tmp_path / "other cache").evidence
    dump, questions = write_dump(tmp_path, PAGES), tmp_path / "dev.json"
    indexed.clear()
    build_evidence(dump, questions, tmp_path / "whole", search=True, cache=tmp_path / "third cache")
    every_title = indexed.copy()
    stop_indexing_at(every_title[25], dump, questions, tmp_path / "out")
    indexed.clear()
    for _ in range(2):
        (result,) = build_evidence(dump, questions, tmp_path / "out", search=True)
    assert indexed == every_title[25:]
    assert json.loads(result.evidence.read_bytes()) == expected


def test_a_stopped_indexing_misses_nothing_if_an_earlier_release_has_copied_the_dump(tmp_path, indexed, monkeypatch):
    search(tmp_path, cache=tmp_path / "other cache")
    every_title = indexed.copy()
    dump, questions = write_dump(tmp_path, PAGES, "bz2"), tmp_path / "dev.json"
    stop_indexing_at(every_title[25], dump, questions, tmp_path / "out")
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(Dump, "can_be_located", False)
        with open_store(open_dump(dump)):
            pass
    indexed.clear()
    build_evidence(dump, questions, tmp_path / "out", search=True)
    assert indexed == sorted(every_title)


@pytest.mark.parametrize("victim", ["*.idx", "*.store", "meta.json"])
def test_a_damaged_index_is_rebuilt(tmp_path, private_cache, indexed, victim):
    expected = search(tmp_path).evidence
    path = next(private_cache.glob(f"dumps/*/search-*/{victim}"))
    path.write_bytes(b"\xff" + path.read_bytes()[1:])
    (result,) = build_evidence(
        next((tmp_path / "multistream").glob("*.xml.bz2")), tmp_path / "dev.json", tmp_path, search=True
    )
    assert json.loads(result.evidence.read_bytes()) == expected
    assert indexed.count("Grinding") == 2
