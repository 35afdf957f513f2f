import bz2
import pickle
import random

import pytest

from ambigqa_evidence.errors import InputError
from ambigqa_evidence.runtime import start_workers
from ambigqa_evidence.wiki.dump import open_dump
from ambigqa_evidence.wiki.dump.files import DumpFile
from ambigqa_evidence.wiki.dump.index import WRAP, read_index
from ambigqa_evidence.wiki.dump.shards import Chunk
from ambigqa_evidence.wiki.store import PageEntry, catalog, open_store, storage
from tests.dumps import INDEX_NAME, PACKAGINGS, multistream, page, write_dump
from tests.wiki.helpers import PAGES, Listener, record_streams, shrink_shards

TITLES = [each.title for each in PAGES]
STORED = [each for each in PAGES if each.namespace == 0]
ARTICLES = ["Blank", "Orlen Mill", "Orlen Weir", 'Orlen: "Flour" & Salt', "Écluse d'Orlen"]


@pytest.mark.parametrize("packaging", PACKAGINGS)
def test_answers_are_the_same_in_any_packaging_cached_or_not(tmp_path, packaging):
    path = write_dump(tmp_path, PAGES, packaging)
    for _ in range(2):
        with open_store(open_dump(path)) as store:
            entries = store.lookup([*TITLES, "Absent", "Orlen mill", "", "\ud800"])
            assert list(entries) == [each.title for each in STORED]
            assert entries["Mill"] == PageEntry(2, "Mill", 1002, "Orlen Mill", False)
            assert [title for title in entries if entries[title].is_disambiguation] == ["Orlen"]
            assert [pickle.loads(pickle.dumps(store.packed(title))).unpack() for title in entries] == STORED
            assert store.packed("Orlen Weir").size == len("A weir.")
            assert store.titles_with_prefix("Orlen ", 5) == ["Orlen Mill", "Orlen Weir"]
            assert store.titles_with_prefix("Orlen", 2) == ["Orlen", "Orlen Mill"]
            assert store.titles_with_prefix("Talk", 2) == []
            assert store.titles_of([2, 3, 8, 99]) == {2: "Mill", 8: "Orlen Weir"}
            assert store.count_articles() in (len(ARTICLES), len(ARTICLES) + 1)  # "Orlen" may count
            titles = [each.title for each in store.articles()]
            assert sorted(titles) == ARTICLES
            assert [each.title for each in store.articles(after=titles[1])] == titles[2:]


@pytest.mark.parametrize("packaging", ["xml", "multistream"])
def test_many_titles_in_many_runs_and_leaves(tmp_path, monkeypatch, packaging):
    shrink_shards(monkeypatch, 3000)
    for name, value in {"LINES_IN_A_SLICE": 3, "LINES_IN_A_LEAF": 4, "LINES_IN_A_MERGE_STEP": 10}.items():
        monkeypatch.setattr(catalog, name, value)
    draw = random.Random(0)
    titles = ["A" + "".join(draw.choices(["a", "é", " b", "𝄞"], k=draw.randrange(5))) for _ in range(300)]
    path = write_dump(tmp_path, [page(title, "Text.") for title in titles], packaging)
    if packaging == "multistream":
        index = path.with_name(INDEX_NAME)
        index.write_bytes(bz2.decompress(index.read_bytes()))  # plain text has many shards
    latest = {title: number for number, title in enumerate(titles, 1)}
    with open_store(open_dump(path)) as store:
        assert {title: entry.id for title, entry in store.lookup([*titles, "A c", "B", "0"]).items()} == latest
        assert store.titles_with_prefix("Aé", 1000) == sorted(title for title in latest if title.startswith("Aé"))
        assert sorted((each.title, each.entry.id) for each in store.articles()) == sorted(latest.items())


@pytest.mark.parametrize("packaging", ["xml", "multistream"])
def test_a_title_that_the_wiki_did_not_capitalise_is_found(tmp_path, packaging):
    path = write_dump(tmp_path, [page("ɱ sound", "Small."), page("ⓐ", "Small."), page("Ⓐ", "Capital.")], packaging)
    with open_store(open_dump(path)) as store:
        assert [entry.title for entry in store.lookup(["Ɱ sound", "Ⓐ"]).values()] == ["ɱ sound", "Ⓐ"]


def test_workers_change_nothing(tmp_path):
    with start_workers(2) as workers:
        for packaging in ("bz2", "gzip", "multistream-parts"):
            with open_store(open_dump(write_dump(tmp_path, PAGES, packaging)), None, workers) as store:
                assert [store.packed(title).unpack() for title in store.lookup(TITLES)] == STORED


def test_only_the_wanted_streams_are_decompressed(tmp_path, monkeypatch):
    with open_store(open_dump(write_dump(tmp_path, PAGES, "multistream"))) as store:
        decompressed = record_streams(monkeypatch)
        assert len(store.lookup(["Orlen", "Écluse d'Orlen", "Absent"])) == 2
        assert len(decompressed) == 1
        assert len(store.lookup(["Orlen", 'Orlen: "Flour" & Salt'])) == 2
        assert len(decompressed) == 2


def test_a_page_that_another_run_fetches_first_is_still_found(tmp_path, monkeypatch):
    dump = open_dump(write_dump(tmp_path, PAGES, "multistream"))
    with open_store(dump) as store, open_store(dump) as other:

        def overtaken(self, *task):
            monkeypatch.setattr(storage.IndexedStorage, "_task", in_turn)
            other.lookup(["Orlen"])
            return in_turn(self, *task)

        in_turn = storage.IndexedStorage._task
        monkeypatch.setattr(storage.IndexedStorage, "_task", overtaken)
        assert list(store.lookup(["Orlen", "Écluse d'Orlen"])) == ["Orlen", "Écluse d'Orlen"]
        assert [page.unpack() for page in store.packed_all(store.lookup(TITLES))] == STORED


@pytest.mark.parametrize("packaging", ["bz2", "multistream", "multistream-parts"])
def test_a_second_run_decompresses_nothing(tmp_path, monkeypatch, packaging):
    path = write_dump(tmp_path, PAGES, packaging)
    first = open_dump(path, tmp_path / "cache")
    with open_store(first, tmp_path / "cache") as store:
        entries = store.lookup(TITLES)
    monkeypatch.setattr(DumpFile, "open", lambda file: pytest.fail(f"{file.path} was opened"))
    assert open_dump(path, tmp_path / "cache") == first
    with open_store(first, tmp_path / "cache") as store:
        assert store.lookup(TITLES) == entries


def test_a_changed_dump_is_noticed(tmp_path):
    for text in ("A lock.", "A dock."):
        with open_store(open_dump(write_dump(tmp_path, [page("Tarn", text)]))) as store:
            assert store.packed("Tarn").unpack().wikitext == text


def test_the_pass_says_what_it_needs_and_reports_every_byte(tmp_path, monkeypatch):
    shrink_shards(monkeypatch, 500)
    dump = open_dump(write_dump(tmp_path, PAGES, "gzip"))
    listener = Listener()
    with open_store(dump, progress=listener):
        assert "kB of disk" in listener.notes[0]
        assert sum(amount for label, amount in listener.reports if label == "Storing the dump") == dump.size


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_index_as_an_editor_saves_it(tmp_path, encoding):
    path = write_dump(tmp_path, PAGES, "multistream")
    path.with_name(INDEX_NAME).unlink()
    text = multistream(PAGES)[1].replace("\n", "\r\n\r\n").rstrip()
    path.with_name(INDEX_NAME.removesuffix(".bz2")).write_bytes(text.encode(encoding))
    dump = open_dump(path)
    with open_store(dump) as store:
        assert dump.is_indexed
        assert len(store.lookup(TITLES)) == len(STORED)


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda lines: lines[:6], 'it ends with "Écluse'),
        (lambda lines: lines[:7], "it ends with 'Blank'"),
        (lambda lines: [line.replace(":4:", ":40:") for line in lines], "does not hold 'Orlen'"),
        (lambda lines: [*lines[:3], "900:4:Orlen", *lines[4:]], "no stream starts at byte"),
        (lambda lines: [*lines[:3], "Orlen", *lines[4:]], "expected offset:page_id:title"),
    ],
)
def test_an_index_that_goes_wrong_later_is_refused(tmp_path, edit, cause):
    path = write_dump(tmp_path, PAGES, "multistream")
    path.with_name(INDEX_NAME).write_bytes(bz2.compress("\n".join(edit(multistream(PAGES)[1].splitlines())).encode()))
    with pytest.raises(InputError, match=f"{INDEX_NAME}.*{cause}"), open_store(open_dump(path)) as store:
        store.lookup(TITLES)


@pytest.mark.parametrize("first", range(4))
def test_offsets_that_wrap_at_32_bits(tmp_path, first):
    offsets = [600, WRAP // 2 + 5, WRAP + 70, WRAP + WRAP // 2 + 900]
    path = tmp_path / "sparse.bz2"
    with path.open("wb") as file:
        for offset in offsets:
            file.seek(offset)
            file.write(bz2.compress(b"<page/>"))
    dump = DumpFile(path, path.stat().st_size, "bz2")
    lines = "".join(f"{(offset + WRAP // 2) % WRAP - WRAP // 2}:1:A: B &amp; C\n" for offset in offsets[first:])
    assert list(read_index([Chunk(0, lines.encode())], dump, dump)) == [(at, 1, "A: B & C") for at in offsets[first:]]


def test_lines_of_an_index_may_be_out_of_order(tmp_path):
    path = write_dump(tmp_path, PAGES, "multistream")
    first, *middle, last = multistream(PAGES)[1].splitlines(keepends=True)
    path.with_name(INDEX_NAME).write_bytes(bz2.compress("".join([first, *reversed(middle), last]).encode()))
    with open_store(open_dump(path)) as store:
        assert [store.packed(title).unpack() for title in store.lookup(TITLES)] == STORED


@pytest.mark.parametrize("packaging", ["xml", "multistream"])
@pytest.mark.parametrize("ids", [(9, 10), (5, 4), (4, 5)])
def test_of_two_neighbours_with_one_title_the_later_counts(tmp_path, packaging, ids):
    pages = [page("Tarn", "Old.", id=ids[0]), page("Tarn", "New.", id=ids[1])]
    with open_store(open_dump(write_dump(tmp_path, pages, packaging))) as store:
        assert store.packed("Tarn").unpack().wikitext == "New."


def test_a_pass_says_that_an_index_would_spare_it(tmp_path):
    listener = Listener()
    with open_store(open_dump(write_dump(tmp_path, PAGES, "multistream-without-index")), progress=listener):
        assert "wiki-multistream.xml.bz2 has no index beside it" in listener.notes[0]


def test_a_real_index(real_data):
    path = real_data / "wikipedia" / "shapes" / "enwiktionary-20150224-pages-articles-multistream.xml.bz2"
    with open_store(open_dump(path)) as store:
        assert {title: entry.id for title, entry in store.lookup(["abject", "Abject"]).items()} == {"abject": 412}
