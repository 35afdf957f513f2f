import gzip
import json
from datetime import date

import pytest

from ambigqa_evidence.errors import InputError
from ambigqa_evidence.model import Page
from ambigqa_evidence.wiki import linked_titles
from ambigqa_evidence.wiki.dump import open_dump
from ambigqa_evidence.wiki.store import open_store
from tests.html_dumps import record, write_snapshot
from tests.wiki.helpers import Listener, read_articles, shrink_shards, verdicts

MEANINGS = """<ul><li><a rel="mw:WikiLink" href="./Orlen_Mill#Wheel">mill</a><a href="./Orlen#cite_note-1">[1]</a>
<li><a rel="mw:WikiLink" href="./Caf%C3%A9_Orlen%3F?action=edit&amp;redlink=1">café</a>
<li><a rel="mw:WikiLink/Interwiki" href="https://de.wikipedia.org/wiki/Orlen">de</a></ul>
<div class="navbox"><a rel="mw:WikiLink" href="./Mills">all</a></div><a rel="mw:WikiLink" href="./Help:Lists">help</a>
<meta property="mw:PageProp/disambiguation"/>"""
RECORDS = [
    record("Orlen Mill", 1, "<p>Newest.</p>", 30, ["Mill", "Weir"], date_modified="2031-01-02T03:04:05Z"),
    record("Weir", 2, "<p>A weir, not mw:PageProp/disambiguation.</p>"),
    record("Old Lock", 3, "<p>Before its move.</p>", 5, ["Stale"]),
    record("Orlen", 4, MEANINGS),
    record("Orlen Mill", 1, "<p>Older.</p>", 20),
    {"name": "Bare", "identifier": 5, "version": None},
    {"name": "Source", "identifier": 6, "article_body": {"wikitext": "'''Only''' wikitext."}},
    record("Lock", "3", "<p>Moved.</p>", 6.0, ["Old Lock"]),
    record("Category:Mills", 7, "<p>Mills.</p>", namespace={"identifier": 14}),
    record("Sluice", 8, '<link rel="mw:PageProp/redirect" href="./Lock#Gates"/>'),
]


@pytest.mark.parametrize("packaging", ["tar.gz", "tar", "folder", "ndjson"])
@pytest.mark.parametrize("shard_bytes", [50, 1 << 20])
@pytest.mark.parametrize("store_first", [False, True])
def test_a_snapshot_in_any_packaging(tmp_path, monkeypatch, packaging, shard_bytes, store_first):
    shrink_shards(monkeypatch, shard_bytes)
    path = write_snapshot(tmp_path, RECORDS, packaging)
    if not store_first:
        read_articles(path)
    dump = open_dump(path)
    with open_store(dump) as store:
        newest = Page(1, "Orlen Mill", "<p>Newest.</p>", 0, 30, date(2031, 1, 2), markup="html")
        assert store.packed("Orlen Mill").unpack() == newest
        assert store.packed("Source").unpack().markup == "wikitext"
        entries = store.lookup(["Mill", "Weir", "Old Lock", "Stale", "Sluice"])
        redirects = {title: entry.redirect for title, entry in entries.items()}
        assert redirects == {"Mill": "Orlen Mill", "Weir": None, "Old Lock": "Lock", "Sluice": "Lock"}
        assert store.titles_of([0, 1, 3]) == {1: "Orlen Mill", 3: "Lock"}
        assert linked_titles(store.packed("Orlen").unpack(), dump.site) == ["Orlen Mill", "Café Orlen?"]
    skipped = {"repeated": 2, "disambiguation": 1, "no text": 1, "other namespace": 1, "redirect": 1}
    assert verdicts(path) == (["Orlen Mill", "Weir", "Source", "Lock"], skipped)


@pytest.mark.parametrize("stop_at", [1, 3])
def test_an_interrupted_pass_still_finds_the_repeats(tmp_path, monkeypatch, stop_at):
    shrink_shards(monkeypatch, 200)
    path = write_snapshot(tmp_path, RECORDS)
    with pytest.raises(KeyboardInterrupt), open_store(open_dump(path), progress=Listener(stop_at)):
        pass
    with open_store(open_dump(path)) as store:
        assert store.packed("Orlen Mill").entry.revision_id == 30


@pytest.mark.parametrize(
    ("fields", "wiki", "language", "url"),
    [
        ({"url": "https://fr.wikipedia.org/wiki/AC/DC"}, "x", "fr", "https://fr.wikipedia.org/wiki/"),
        ({"in_language": {"identifier": "simple"}}, "simplewiki", "en", "https://simple.wikipedia.org/wiki/"),
        ({"is_part_of": {"identifier": "zh_yuewiki"}}, "x", "zh-yue", "https://zh-yue.wikipedia.org/wiki/"),
        ({}, "dewiki", "de", "https://de.wikipedia.org/wiki/"),
        ({}, "x", "en", None),
    ],
)
def test_the_wiki_is_known_from_whichever_field_is_there(tmp_path, fields, wiki, language, url):
    records = [record("Mill", 1, "<p>A.</p>"), record("AC/DC", 2, "<p>B.</p>", **fields)]
    site = open_dump(write_snapshot(tmp_path, records, wiki=wiki)).site
    assert (site.language, site.url) == (language, url)


@pytest.mark.parametrize(
    ("packaging", "edit", "cause"),
    [
        ("tar.gz", lambda data: data[:-40], "cut short"),
        ("tar.gz", lambda data: data[:-8] + bytes(8), "corrupt"),
        ("tar", lambda data: data[:900], "cut short"),
        ("tar", lambda data: gzip.compress(data[:900]), "cut short"),
        ("ndjson", lambda data: data[:-9], "cut short"),
        ("ndjson", lambda data: data.replace(b'"Weir", "i', b'Weir, "i'), "not JSON"),
        ("ndjson", lambda data: data.replace(b'"identifier": 4', b'"id": 4'), "lacks its"),
        ("ndjson", lambda data: json.dumps({"question": "What?"}).encode(), "arguments swapped"),
    ],
)
def test_a_faulty_snapshot_is_refused(tmp_path, packaging, edit, cause):
    path = write_snapshot(tmp_path, RECORDS, packaging)
    path.write_bytes(edit(path.read_bytes()))
    with pytest.raises(InputError, match=f"{path.name}.*{cause}"):
        read_articles(path)


def test_real_snapshots(real_data):
    (path,) = (real_data / "html" / "enterprise").glob("dewiki-*")
    assert verdicts(path) == (["Albert Einstein"], {"disambiguation": 1})


def event(kind, day=None):
    return {"event": {"type": kind, **({"date_created": f"2031-01-0{day}T00:00:00Z"} if day else {})}}


WRITTEN = record("Hoax", 1, "<p>Gold.</p>", 7, **event("update", 1))
DELETED = {"name": "Hoax", "identifier": 1, **event("delete", 2)}


@pytest.mark.parametrize(
    ("records", "remains"),
    [
        ([WRITTEN, DELETED], False),
        ([DELETED, WRITTEN], False),
        ([{**WRITTEN, **event("delete", 2)}], False),
        ([WRITTEN, {**DELETED, **event("delete")}], False),
        ([{**WRITTEN, **event("update", 3)}, DELETED], True),
        ([WRITTEN, DELETED, record("Hoax", 9, "<p>Anew.</p>", 8, **event("update", 3))], True),
    ],
)
def test_a_page_is_gone_if_its_latest_event_deletes_it(tmp_path, records, remains):
    titles, skipped = verdicts(write_snapshot(tmp_path, [record("Quay", 2, "<p>Stone.</p>"), *records]))
    assert titles == ["Quay", *["Hoax"] * remains]
    assert skipped["deleted"] == (not remains)


def test_two_wikis_in_one_file_are_refused(tmp_path):
    records = [record(f"Mill {n}", n, "<p>A.</p>", is_part_of={"identifier": "enwiki"}) for n in range(30)]
    records.append(record("Mühle", 1, "<p>B.</p>", is_part_of={"identifier": "dewiki"}))
    with pytest.raises(InputError, match=r"two wikis, https://en\.wikipedia.* and https://de\.wikipedia"):
        read_articles(write_snapshot(tmp_path, records, "ndjson"))


def test_structured_contents_are_named(tmp_path):
    records = [{"name": "Mill", "identifier": 1, "sections": [{"name": "Abstract"}]}]
    with pytest.raises(InputError, match="is a Structured Contents snapshot"):
        open_dump(write_snapshot(tmp_path, records))


def test_records_that_name_only_their_language_show_two_wikis(tmp_path):
    records = [{"name": code, "identifier": 1, "in_language": {"identifier": code}} for code in ("en", "de")]
    with pytest.raises(InputError, match="two wikis, de and en"):
        read_articles(write_snapshot(tmp_path, records, "ndjson"))


def test_an_older_structured_snapshot_is_named(tmp_path):
    with pytest.raises(InputError, match="Structured Contents"):
        open_dump(write_snapshot(tmp_path, [{"name": "Mill", "identifier": 1, "article_sections": [{}]}], "ndjson"))
