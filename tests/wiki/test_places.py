"""The index that one pass makes of XML that can be entered in the middle."""

import bz2
import pickle
import sqlite3
from collections import Counter
from contextlib import closing
from dataclasses import replace

import pytest

from ambigqa_evidence import build_evidence, extract_articles
from ambigqa_evidence.errors import InputError
from ambigqa_evidence.runtime import IN_PROCESS, SILENT, start_workers
from ambigqa_evidence.wiki.dump import open_dump, read_spots, xml_pages
from ambigqa_evidence.wiki.store import StoredDump, open_store, places, storage
from tests.dumps import dump_xml, numbered, page, write_dump
from tests.wiki.helpers import Listener, noisy_pages, record_streams, shrink_shards

# Some ten blocks. Pages lie across their edges, and one fills several.
PAGES = numbered([*noisy_pages(120, 5000), page("Long", noisy_pages(2, 200_000)[1].wikitext), page("Last", "End.")])
TITLES = [each.title for each in PAGES]
SEEKABLE = ["xml", "bz2", "parts", "multistream-without-index"]
SMALL = [page("Mill", "Corn."), page("Talk:Mill", "Rye?", namespace=1), page("Weir", "Water."), page("Lock", "Gate.")]


@pytest.fixture(autouse=True)
def small_shards(monkeypatch):
    shrink_shards(monkeypatch, 70_000)


def pages_in(store, titles=TITLES):
    return [each.unpack() for each in store.packed_all(store.lookup(titles))]


@pytest.mark.parametrize("packaging", SEEKABLE)
@pytest.mark.parametrize("is_large", [False, True])
def test_every_page_is_found_and_none_is_copied_unasked(tmp_path, monkeypatch, packaging, is_large):
    if is_large:
        monkeypatch.setattr(places, "BYTES_PER_WORKER_FOR_A_SHARD", 100_000)
        monkeypatch.setattr(storage, "MOST_BYTES_TO_KEEP", 0)
    dump = open_dump(write_dump(tmp_path, PAGES, packaging))
    with pytest.raises(KeyboardInterrupt), open_store(dump, progress=Listener(stop_at=1)):
        pass
    with open_store(dump) as store:
        assert [each.unpack() for each in store.articles()] == PAGES
        for position in (0, 17, 60, 119, 120, 121):
            assert [each.title for each in store.articles(after=TITLES[position])] == TITLES[position + 1 :]
        with closing(sqlite3.connect(store.folder / "places-1.sqlite")) as connection:
            assert connection.execute("SELECT count(*) FROM pages").fetchone() == (0,)
        assert pages_in(store, TITLES[::7]) == PAGES[::7]
        assert pages_in(store) == PAGES
    assert not (store.folder / "blocks").exists()


def test_workers_may_read_the_articles_while_they_work_on_them(tmp_path):
    with start_workers(2) as workers, open_store(open_dump(write_dump(tmp_path, PAGES, "bz2")), None, workers) as store:
        assert list(workers.map(str, (each.title for each in store.articles()))) == TITLES
        assert pages_in(store) == PAGES


def test_a_later_run_decompresses_only_the_block_of_its_page(tmp_path, monkeypatch):
    dump = open_dump(write_dump(tmp_path, PAGES, "bz2"))
    extract_articles(dump.parts[0].file.path, tmp_path / "articles.jsonl", expand="templates")
    blocks = record_streams(monkeypatch)
    with open_store(dump, templates=True) as store:
        assert pages_in(store, ["Last"]) == PAGES[-1:]
    assert len(blocks) == 1


@pytest.mark.parametrize("workers", [1, 2])
def test_a_first_run_keeps_the_pages_that_it_knows_of_from_its_pass(tmp_path, workers):
    dump, questions = write_dump(tmp_path, PAGES, "bz2"), tmp_path / "dev.csv"
    questions.write_text("question,answer,gold_pages\nWhat comes last?,End,last")
    building, extracting = Listener(), Listener()
    (built,) = build_evidence(dump, questions, tmp_path, workers=workers, progress=building)
    extract_articles(dump, tmp_path / "last.jsonl", titles=["last"], cache=tmp_path / "other", progress=extracting)
    assert all("End." in path.read_text() for path in (built.evidence, tmp_path / "last.jsonl"))
    assert all(
        {"Indexing the dump", "Fetching pages"} & each.totals.keys() == {"Indexing the dump"}
        for each in (building, extracting)
    )


def test_a_page_that_a_stopped_pass_has_kept_gives_way_to_a_later_one_of_its_title(tmp_path):
    later = replace(PAGES[0], wikitext="Rebuilt.")
    dump = open_dump(write_dump(tmp_path, [*PAGES, later], "bz2"))
    with pytest.raises(KeyboardInterrupt), open_store(dump, progress=Listener(stop_at=1), expected=TITLES[:1]):
        pass
    with open_store(dump) as store:
        assert pages_in(store, TITLES[:1]) == [later]


def test_a_run_that_reads_much_of_an_indexed_dump_decompresses_each_block_once(tmp_path, monkeypatch):
    wiki = StoredDump(open_dump(write_dump(tmp_path, PAGES, "bz2")))
    with wiki.open_pages(IN_PROCESS, SILENT, templates=True):
        blocks = record_streams(monkeypatch)
    with wiki.open_pages(IN_PROCESS, SILENT, templates=True) as store:
        assert len(list(store.articles())) == len(PAGES)
        assert pickle.loads(pickle.dumps(wiki.template_pages())).get(0, "Long") == PAGES[-2]
        (kept, *_) = (store.folder / "blocks").iterdir()
        kept.write_bytes(kept.read_bytes()[:-1])
        for first in range(3):
            assert pages_in(store, TITLES[first::3]) == PAGES[first::3]
    assert sorted(Counter(blocks).values()) == [1] * (len(blocks) - 2) + [2]  # the damaged one


def test_an_included_page_comes_from_the_index_if_an_earlier_copy_is_damaged(tmp_path):
    wiki = StoredDump(open_dump(write_dump(tmp_path, PAGES, "bz2")))
    with wiki.open_pages(IN_PROCESS, SILENT, templates=True) as store:
        (copy := store.folder / "pages.sqlite").write_bytes(b"damaged" * 1000)
        assert wiki.template_pages().get(0, "Last") == PAGES[-1]
    assert copy.stat().st_size == 7000


def test_a_page_is_not_read_from_a_block_that_was_damaged_after_the_pass(tmp_path):
    path = write_dump(tmp_path, numbered([page("Mill", "Corn."), page("Long", "Rye. " * 100_000)]), "bz2")
    file = open_dump(path).parts[0].file
    spot = 4, bz2.decompress(path.read_bytes()).index(b"<page>")
    assert next(read_spots(file, [spot])).title == "Mill"
    data = bytearray(path.read_bytes())
    data[10] ^= 1  # the block's checksum
    path.write_bytes(data)
    with pytest.raises(InputError, match="near byte"):
        next(read_spots(replace(file, stamp=None), [spot]))


@pytest.mark.parametrize("packaging", ["xml", "bz2"])
def test_only_wanted_pages_are_parsed(tmp_path, monkeypatch, packaging):
    dump, parsed, parse = open_dump(write_dump(tmp_path, SMALL, packaging)), [], xml_pages._parse_element
    monkeypatch.setattr(xml_pages, "_parse_element", lambda xml: parsed.append(xml) or parse(xml))
    with open_store(dump) as store:
        store.lookup(["Weir"])
    assert [b"Water." in xml for xml in parsed[1:]] == [True]  # so is the first, which follows the header


def write(tmp_path, data, compress):
    path = tmp_path / "wiki.xml"
    path.write_bytes(compress(data))
    return path


@pytest.mark.parametrize("compress", [bytes, bz2.compress])
@pytest.mark.parametrize(
    ("sound", "damaged"),
    [
        *(
            (b"Water.", each)
            for each in (
                b"\0\0",
                b"\xc3a\xa9",
                b"\xc3\n\xa9",
                b"a & b",
                b"&nbsp;",
                b"]]>",
                b"\xef\xbf\xbf",
                b"<b>a</b>",
            )
        ),
        (b"Water.</text>", b"Water."),
        (b"<id>3</id>", b"<id>x</id>"),
        (b"Weir", b" "),
        (b"Rye?</text>\n    </revision>\n  </page>", b"Rye?"),
    ],
)
def test_the_pass_refuses_damage_in_a_page_that_nobody_wants(tmp_path, compress, sound, damaged):
    path = write(tmp_path, dump_xml(SMALL).encode().replace(sound, damaged), compress)
    with pytest.raises(InputError, match="near byte"), open_store(open_dump(path)):
        pass


def test_without_a_checksum_the_text_of_other_namespaces_is_checked_too(tmp_path):
    path = write(tmp_path, dump_xml(SMALL).encode().replace(b"Rye?", b"\0\0"), bytes)
    with pytest.raises(InputError, match="'Talk:Mill' is not XML"), open_store(open_dump(path)):
        pass


@pytest.mark.parametrize("compress", [bytes, bz2.compress])
@pytest.mark.parametrize(
    ("usual", "other"),
    [
        (b"<page>", b'<page xml:lang="en">'),
        (b"<page>", b"<!-- <page> --><page>"),
        (b"<ns>0</ns>", b""),
        (b"<ns>0</ns>", b"<ns>00</ns>"),
        (b"Weir", b"W&#101;ir"),
        (b"Water.", b"<![CDATA[Water.]]>"),
        (b"\n", b"\r\n"),
    ],
)
def test_a_page_of_another_shape_is_found_all_the_same(tmp_path, compress, usual, other):
    articles = [each for each in numbered(SMALL) if not each.namespace]
    data = dump_xml(SMALL).encode()
    start = data.index(b"</page>")
    with open_store(open_dump(write(tmp_path, data[:start] + data[start:].replace(usual, other), compress))) as store:
        assert pages_in(store, ["Mill", "Weir", "Lock"]) == articles


def test_of_two_pages_with_one_title_a_later_redirect_hides_the_article(tmp_path):
    pages = [*PAGES, replace(PAGES[0], id=999, wikitext="#REDIRECT [[Last]]")]
    with open_store(open_dump(write_dump(tmp_path, pages, "bz2"))) as store:
        assert [each.title for each in store.articles()] == TITLES[1:]
