"""A store opens in every later release. The zips in fixtures/ must never be regenerated."""

import json
import shutil

import pytest

from ambigqa_evidence import build_evidence
from ambigqa_evidence.runtime.cache import clear_cache
from ambigqa_evidence.wiki.dump import Dump, open_dump, opening
from ambigqa_evidence.wiki.store import loading, open_store, template_pages
from tests.conftest import ROOT
from tests.dumps import write_dump
from tests.wiki.helpers import PAGES, Listener


@pytest.fixture
def released(tmp_path, monkeypatch):
    """Two dumps, with the cache and the evidence that commit 058e545 made of them. Only their ends may be read."""
    shutil.unpack_archive(ROOT / "fixtures" / "cache-058e545.zip", tmp_path)
    stored = {file: file.read_bytes() for file in tmp_path.glob("cache/dumps/*/*.sqlite")}
    with monkeypatch.context() as patch:
        patch.setattr(Dump, "shards", lambda dump: pytest.fail("a dump was read"))
        patch.setattr(loading, "index_shards", lambda part: pytest.fail("an index was read"))
        yield tmp_path
    assert all(file.read_bytes() == data for file, data in stored.items() if file.exists())


def test_a_released_store_of_one_pass_opens_whole(released):
    articles = [each for each in PAGES if each.namespace == 0]
    with open_store(open_dump(released / "bz2/wiki.xml.bz2", released / "cache"), released / "cache") as store:
        titles = store.titles_with_prefix("", 100)
        assert titles == sorted(["Orlen Granary", *(each.title for each in articles)])
        assert [store.packed(each.title).unpack() for each in articles] == articles
        assert [page.title for page in store.articles()] == [each for each in titles if each not in ("Mill", "Orlen")]
        assert store.count_articles() == 6


@pytest.mark.parametrize(
    ("name", "search"), [("bz2/wiki.xml.bz2", True), ("multistream/wiki-multistream.xml.bz2", False)]
)
def test_a_released_cache_gives_the_same_evidence(released, name, search):
    if search:
        pytest.importorskip("tantivy")
    dump, cache = released / name, released / "cache"
    questions = dump.with_name("questions.json")
    build_evidence(
        dump=dump, questions=questions, output=released / "new", cache=cache, search=search, workers=1, expand="builtin"
    )
    (built,) = (released / "new").glob("*_with_evidence_articles.json")
    assert json.loads(built.read_bytes()) == json.loads(dump.with_name("evidence.json").read_bytes())
    assert {entry.name for entry in clear_cache(cache)} == {"wiki-multistream.xml.bz2", "wiki.xml.bz2"}


@pytest.mark.parametrize("name", ["cache-577b9b8", "cache-places-1"])
@pytest.mark.parametrize("has_templates", [True, False])
def test_a_store_of_format_2_needs_a_pass_only_for_templates_that_it_lacks(tmp_path, name, has_templates):
    shutil.unpack_archive(ROOT / "fixtures" / f"{name}.zip", tmp_path)
    cache, listener = tmp_path / "cache", Listener()
    if not has_templates:
        next(cache.glob("dumps/*/survey.sqlite")).unlink()
    dump, articles = open_dump(tmp_path / "wiki.xml.bz2", cache), [each for each in PAGES if each.namespace == 0]
    with open_store(dump, cache, progress=listener, templates=True) as store:
        assert [store.packed(title).unpack() for title in store.lookup(each.title for each in PAGES)] == articles
        assert template_pages(dump, cache).get(10, "Sacks").wikitext == "{{{1}}} sacks"
    assert listener.totals.keys() - {"Fetching pages"} == (set() if has_templates else {"Reading templates"})
    assert ["holds no templates" in note for note in listener.notes] == ([] if has_templates else [True])


def test_a_later_format_is_named_and_left_alone(tmp_path, monkeypatch, private_cache):
    path = write_dump(tmp_path, PAGES)
    with monkeypatch.context() as later_release:
        later_release.setattr(opening, "STORE_FORMAT", 99)
        with open_store(open_dump(path)) as store:
            theirs = {file: file.read_bytes() for file in store.folder.glob("*") if file.suffix != ".lock"}
    listener = Listener()
    with open_store(open_dump(path), progress=listener) as store:
        assert list(store.lookup(["Orlen Weir"])) == ["Orlen Weir"]
    assert ".format-99 is this dump's store in a later release's format" in listener.notes[0]
    assert {file: file.read_bytes() for file in theirs} == theirs
    assert [entry.name for entry in clear_cache()] == ["wiki.xml", "wiki.xml"]
    assert not list(private_cache.glob("dumps/*.format-*"))
