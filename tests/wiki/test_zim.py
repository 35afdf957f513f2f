import sys
from datetime import date

import pytest

from ambigqa_evidence.errors import InputError, MissingExtraError
from ambigqa_evidence.wiki import linked_titles
from ambigqa_evidence.wiki.dump import open_dump, zim
from ambigqa_evidence.wiki.store import open_store
from tests.html_dumps import write_zim
from tests.wiki.helpers import Listener, read_articles, verdicts

pytest.importorskip("libzim")

FOOTER = '<!--htdig_noindex--><a title="Stand: 2031-01-02" href="https://w.example/?title=X&amp;oldid=77">W</a>'
PAGES = {
    "Orlen Mill": f'<link rel="canonical" href="https://de.wikipedia.org/wiki/Orlen_Mill"><p>A mill.</p>{FOOTER}',
    "A/B test": "<p>A test.</p>",
    "Orlen/Vell": """<ul><li><a href="../Orlen_Mill">a</a><a href="../A/B_test">b</a><a href="../../I/m.png">c</a>
        <a href="https://w.example/">d</a></ul><div id="disambigbox"></div>""",
    "Millers": '<p>Names.</p><div id="disambigbox" class="dmbox dmbox-setindex"></div>',
    "Wheel": """<head><meta http-equiv="refresh" content="0;URL='./Orlen_Mill#Wheel'" /></head>""",
    "Kategorie:Mühlen": "<p>Mills.</p>",
    "index": "<ul><li>Kiwix's list</ul>",
}


@pytest.fixture(params=[False, True], ids=["current layout", "old layout"])
def path(request, tmp_path):
    return write_zim(tmp_path / "wiki.zim", PAGES, {"Mill": "Orlen Mill", "Loop": "Loop"}, old_layout=request.param)


def test_articles_redirects_and_disambiguation_pages(path, monkeypatch):
    monkeypatch.setattr(zim, "ENTRIES_IN_A_SHARD", 3)
    skipped = {"redirect": 3, "disambiguation": 1, "other namespace": 1}
    assert verdicts(path) == (["A/B test", "Millers", "Orlen Mill"], skipped)
    dump = open_dump(path)
    assert (dump.site.language, dump.site.url) == ("de", "https://de.wikipedia.org/wiki/")
    assert sum(shard.size for shard in dump.shards()) == dump.size
    with open_store(dump) as store:
        assert [entry.redirect for entry in store.lookup(["Mill", "Wheel"]).values()] == ["Orlen Mill"] * 2
        assert linked_titles(store.packed("Orlen/Vell").unpack(), dump.site) == ["Orlen Mill", "A/B test"]
        mill = store.packed("Orlen Mill").unpack()
        assert (mill.revision_id, mill.revision_date, mill.markup) == (77, date(2031, 1, 2), "html")
        assert store.titles_of([mill.id]) == {mill.id: "Orlen Mill"}


def test_only_the_wanted_pages_are_read(path, monkeypatch):
    dump, read, content = open_dump(path), [], zim._content
    monkeypatch.setattr(zim, "_content", lambda entry: read.append(entry.title) or content(entry))
    with open_store(dump) as store:
        assert list(store.lookup(["Millers", "Absent"])) == ["Millers"]
        assert store.packed("Millers").unpack().wikitext == PAGES["Millers"]
    assert read == ["Millers"]


def test_an_id_survives_a_new_file(path, tmp_path):
    later = write_zim(tmp_path / "later.zim", {"Aqueduct": "<p>New.</p>", "Millers": "<p>Edited.</p>"})
    before, after = (
        {each.title: each.id for each in read_articles(file) if not isinstance(each, str)} for file in (path, later)
    )
    assert before["Millers"] == after["Millers"] < 2**53
    assert len(set(before.values())) == len(before)


@pytest.mark.parametrize(
    ("metadata", "language"),
    [
        ({"Language": "fra"}, "fr"),
        ({"Language": "ltg"}, "ltg"),
        ({"Name": "wikipedia_ja_all"}, "ja"),
        ({"A": ""}, "en"),
    ],
)
def test_the_language_in_the_metadata(tmp_path, metadata, language):
    assert open_dump(write_zim(tmp_path / "a.zim", {"Mill": "<p>A.</p>"}, metadata=metadata)).site.language == language


def test_the_path_names_the_page(tmp_path):
    path = write_zim(tmp_path / "a.zim", {"鹽田": "<p>A.</p>"}, {"鹽場": "鹽田"}, displayed={"鹽田": "盐田"})
    assert verdicts(path)[0] == ["鹽田"]
    with open_store(open_dump(path)) as store:
        assert store.lookup(["鹽場"])["鹽場"].redirect == "鹽田"


def test_a_stand_in_for_a_failed_download_is_no_article(tmp_path):
    pages = {
        "Weir": '<link href="../download_error_placeholder.css" rel="stylesheet"><p>Désolé.</p>',
        "Kiwix": "<p>Its error pages use download_error_placeholder.css.</p>",
    }
    assert verdicts(write_zim(tmp_path / "a.zim", pages)) == (["Kiwix"], {"not fetched": 1})


@pytest.mark.parametrize(
    ("language", "title", "head"),
    [
        ("rus", "Портал:Мельницы", ""),
        ("ita", "Portale:Mulini", ""),
        ("eng", "MOS:DASH", ""),
        ("fra", "Annexe:Moulins", '<script>RLCONF = {"wgTitle":"Moulins","wgNamespaceNumber":110}</script>'),
    ],
)
def test_a_wikis_own_namespaces_hold_no_articles(tmp_path, language, title, head):
    pages = {title: f"{head}<p>A.</p>", "Orlen: Mill": '<p>It sets "wgNamespaceNumber":4.</p>'}
    path = write_zim(tmp_path / "a.zim", pages, metadata={"Language": language})
    assert verdicts(path) == (["Orlen: Mill"], {"other namespace": 1})


@pytest.mark.parametrize(
    ("metadata", "is_warned"),
    [({"Flavour": "mini"}, True), ({"Tags": "wikipedia;_details:no"}, True), ({"Flavour": "nopic"}, False)],
)
def test_every_run_warns_of_a_file_of_leads(tmp_path, metadata, is_warned):
    path = write_zim(tmp_path / "a.zim", {"Mill": "<p>A.</p>"}, metadata=metadata)
    for _ in range(2):
        with open_store(dump := open_dump(path, progress=Listener())):
            assert ["only the lead" in warning for warning in dump.warnings] == [True] * is_warned


def test_an_unfinished_download_is_refused(path):
    path.write_bytes(path.read_bytes()[:-200])
    with pytest.raises(InputError, match=r"wiki\.zim is a damaged or unfinished ZIM file"):
        open_dump(path)


def test_without_the_extra(path, monkeypatch):
    monkeypatch.setitem(sys.modules, "libzim.reader", None)
    with pytest.raises(MissingExtraError, match=r"\[zim\]"):
        open_dump(path)


def test_a_real_file(real_data):
    (path,) = (real_data / "html" / "zim").glob("*.zim")
    titles, skipped = verdicts(path)
    assert (len(titles), skipped) == (138, {"redirect": 196})


def test_a_title_may_start_as_the_paths_of_the_older_layout_do(tmp_path):
    path = write_zim(tmp_path / "a.zim", {"A/B testing": "<p>A.</p>"}, displayed={"A/B_testing": "Split tests"})
    assert verdicts(path) == (["A/B testing"], {})
