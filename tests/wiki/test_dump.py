import bz2
import gzip
import lzma
import os
import pickle
import re
import tarfile
from datetime import date

import pytest

from ambigqa_evidence.errors import InputError
from ambigqa_evidence.model import Page
from ambigqa_evidence.wiki.dump import bzip2, identity, open_dump, shards, xml_pages
from tests.dumps import HEADER, INDEX_NAME, PACKAGINGS, TRAILER, dump_xml, multistream, page, page_xml, write_dump
from tests.wiki.helpers import PAGES, noisy_pages, read_all, shrink_shards

XML = dump_xml(PAGES).encode()


def saved(folder, data, name="wiki.xml"):
    (folder / name).write_bytes(data)
    return folder / name


def only_page(folder, xml):
    (found,) = read_all(saved(folder, f"{HEADER}<page>{xml}</page>{TRAILER}".encode()))
    return found


@pytest.mark.parametrize("packaging", PACKAGINGS)
def test_every_packaging_gives_the_same_pages(tmp_path, packaging):
    path = write_dump(tmp_path, PAGES, packaging)
    assert read_all(path) == PAGES
    dump = open_dump(path)
    assert dump.is_indexed == (packaging in ("multistream", "multistream-parts"))
    assert dump.site.namespaces[14] == "Category"
    assert pickle.loads(pickle.dumps(dump)) == dump


@pytest.mark.parametrize("packaging", ["xml", "utf-16", "gzip", "multistream"])
@pytest.mark.parametrize("size", [3, 7, 50, 333])
def test_shards_may_end_anywhere(tmp_path, monkeypatch, packaging, size):
    shrink_shards(monkeypatch, size)
    assert read_all(write_dump(tmp_path, PAGES, packaging)) == PAGES


def test_a_single_stream_is_read_in_shards(tmp_path, monkeypatch):
    shrink_shards(monkeypatch, 40_000)
    pages = noisy_pages(8, 70_000)
    path = write_dump(tmp_path, pages, "bz2")
    assert len(list(open_dump(path).shards())) > 5
    assert read_all(path) == pages


@pytest.mark.parametrize("size", [1, 100, 1 << 20])
@pytest.mark.parametrize(
    "data",
    [
        multistream(PAGES)[0] + bz2.compress(b""),
        b"".join(bz2.compress(XML[start : start + 500]) for start in range(0, len(XML), 500)),
        b"".join(map(bz2.compress, (HEADER.encode(), XML[len(HEADER) : 900], XML[900:-5], XML[-5:]))),
        bz2.compress(dump_xml(PAGES[:2]).encode()) + bz2.compress(dump_xml(PAGES[2:]).encode()),
    ],
    ids=["empty last stream", "streams that cut pages", "header apart", "parts joined"],
)
def test_rows_of_streams(tmp_path, monkeypatch, data, size):
    monkeypatch.setattr(shards, "STREAMS_SHARD_BYTES", size)
    monkeypatch.setattr(shards, "BLOCKS_SHARD_BYTES", max(size, 100))
    assert read_all(saved(tmp_path, data)) == PAGES


def test_joined_parts_may_be_streams_of_any_size(tmp_path, monkeypatch):
    monkeypatch.setattr(bzip2, "MAX_STREAM_BYTES", bzip2.READ_BYTES)
    pages = noisy_pages(1000, 600)
    bodies = ("".join(map(page_xml, part)) for part in (pages[:101], pages[101:]))
    assert read_all(saved(tmp_path, b"".join(bz2.compress(x.encode()) for x in (HEADER, *bodies, TRAILER)))) == pages


@pytest.mark.parametrize(
    "data",
    [
        b"\xef\xbb\xbf" + XML.replace(b"\n", b"\r\n"),
        b'<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE mediawiki>\n<!-- a copy -->' + XML + b"<!-- end -->\n\n",
        b"<?xml version='1.0' encoding='ISO-8859-1'?>" + XML.decode().encode("latin-1", "xmlcharrefreplace"),
        XML.decode().encode("utf-16-be"),
        XML.replace(b"A weir.", b"<![CDATA[A weir.]]>").replace(b"<page>", b'<page xmlns="urn:any">'),
        XML.replace(b"<title>Orlen Weir", b"<title>\n Orlen_Weir "),
    ],
    ids=["windows", "prolog", "latin-1", "no byte-order mark", "other spellings", "untidy title"],
)
def test_xml_as_other_tools_save_it(tmp_path, data):
    assert read_all(saved(tmp_path, data, "any name")) == PAGES


def test_the_newest_revision_counts_and_only_its_main_slot(tmp_path):
    found = only_page(
        tmp_path,
        """<title>Tarn</title><ns>0</ns><id>4</id>
        <revision><id>7</id><timestamp>2012-03-04T00:00:00Z</timestamp><contributor><id>99</id></contributor>
          <content><text>slot</text></content><text>new</text></revision>
        <revision><id>9</id><timestamp>2005-01-01T00:00:00Z</timestamp><text>imported</text></revision>""",
    )
    earlier = Page(4, "Tarn", "imported", 0, 9, date(2005, 1, 1))
    assert found == Page(4, "Tarn", "new", 0, 7, date(2012, 3, 4), earlier=(earlier,))


@pytest.mark.parametrize(
    ("title", "element", "text", "namespace", "target"),
    [
        ("Talk:Tarn", "", "Hello", 1, None),
        ("Tarn: A River", "", " #redirect: [[river_Tarn#Source|x]]", 0, "River Tarn"),
        ("Tarn", "<redirect />", "#WEITERLEITUNG [[Fluss]]", 0, "Fluss"),
        ("Tarn", "", "#First [[item]] of a list", 0, None),
    ],
)
def test_old_schemas(tmp_path, title, element, text, namespace, target):
    found = only_page(tmp_path, f"<title>{title}</title><id>1</id>{element}<revision><text>{text}</text></revision>")
    assert (found.namespace, found.redirect) == (namespace, target)


@pytest.mark.parametrize("text", ['<text bytes="0" />', '<text bytes="12" deleted="deleted" />', "<text />"])
def test_blank_and_deleted_text(tmp_path, text):
    assert only_page(tmp_path, f"<title>Tarn</title><id>1</id><revision>{text}</revision>").wikitext == ""


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"<!DOCTYPE html><html><title>404</title>", "HTML page"),
        (b'[{"id": "1"}]', "is JSON"),
        (b"PK\x03\x04rest", "zip archive"),
        (gzip.compress(tarfile.TarInfo("wiki.xml").tobuf() + XML), "tar archive"),
        (gzip.compress(bz2.compress(XML)), "compressed twice"),
        (b"<feed></feed>", "does not start with <mediawiki>"),
        (bz2.compress(b"600:1:Orlen Mill\n"), "is the index"),
        (XML[:100], "cut short"),
        (XML[:-20], "cut short"),
        (XML.removesuffix(TRAILER.encode()), "cut short"),
        (bz2.compress(XML)[:-9], "cut short"),
        (bz2.compress(XML[:-20]), "cut short"),
        (multistream(PAGES)[0].removesuffix(bz2.compress(TRAILER.encode())), "cut short"),
        (multistream(PAGES)[0][:-100], "cut short"),
        (b"BZh9" + bytes(100), "corrupt"),
        ((HEADER + TRAILER).encode(), "holds no pages"),
        (dump_xml([page("Tarn", "")]).replace('"preserve">', '"preserve" bytes="9">').encode(), "'Tarn' has no text"),
        (b'<!DOCTYPE mediawiki [<!ENTITY a "b">]>' + XML, "entities"),
        (b'<?xml version="1.0" encoding="rot13"?>' + XML, "encoding rot13 is unknown"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refused_at_once(tmp_path, data, cause):
    with pytest.raises(InputError, match=rf"^\S*wiki\.xml\.bz2\b.*{cause}.*; \S.*$"):
        open_dump(saved(tmp_path, data, "wiki.xml.bz2"))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (gzip.compress(XML)[:-30], "cut short"),
        (lzma.compress(XML)[:-30], "cut short"),
        (gzip.compress(XML[:-20]), "cut short"),
        (gzip.compress(XML)[:-8] + bytes(8), "corrupt"),
        (XML.replace(b"A lock.", b"A &lock;"), "Écluse.*undefined entity"),
        (XML.replace(b"A lock.", b"A \xff\0"), "Écluse.*is not XML"),
        (XML.replace(b"A lock.", b"A <b>lock</b>."), "has tags in its <text>"),
        (XML.replace(b"<page>\n    <title>Blank", b"<pxge>\n    <title>Blank"), "expected a whole <page>"),
        (XML.replace(b"<id>7</id>", b"<id>seven</id>"), "'seven' as its <id>"),
        (XML.replace(b"<title>Blank</title>", b""), "lacks its <title>"),
        (XML + b"rubbish", "expected a whole <page>"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refused_when_reached(tmp_path, data, cause):
    with pytest.raises(InputError, match=rf"wiki\.xml\b.*{cause}.*; \S"):
        read_all(saved(tmp_path, data))


@pytest.mark.parametrize("size", [50, 700, 1 << 20])
def test_a_fault_in_plain_xml_is_placed_at_its_page(tmp_path, monkeypatch, size):
    shrink_shards(monkeypatch, size)
    start = XML.rindex(b"<page>", 0, XML.index(b"A lock."))
    with pytest.raises(InputError, match=f"near byte {start:,}: "):
        read_all(saved(tmp_path, XML.replace(b"A lock.", b"A & lock.")))


@pytest.mark.parametrize("packaging", ["bz2", "multistream"])
def test_corruption_in_the_middle_is_placed(tmp_path, packaging):
    path = write_dump(tmp_path, noisy_pages(30, 20_000), packaging)
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 4
    path.write_bytes(data)
    with pytest.raises(InputError, match=r"near byte [\d,]+: the bz2 data is corrupt"):
        read_all(path)


@pytest.mark.parametrize("packaging", ["bz2", "multistream"])
def test_a_hole_is_placed_at_its_start(tmp_path, packaging):
    path = write_dump(tmp_path, noisy_pages(150, 20_000), packaging)
    data = bytearray(path.read_bytes())
    start = len(data) // 3
    data[start : 2 * start] = bytes(start)
    path.write_bytes(data)
    with pytest.raises(InputError, match="corrupt") as refusal:
        read_all(path)
    assert 0 < int(re.search(r"near byte ([\d,]+)", str(refusal.value))[1].replace(",", "")) <= start


@pytest.mark.parametrize(
    ("module", "limit"),
    [(shards, "MAX_RECORD_BYTES"), (xml_pages, "MAX_WIKITEXT_CHARACTERS"), (xml_pages, "MAX_TAGS_IN_A_PAGE")],
)
def test_limits(tmp_path, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 10)
    with pytest.raises(InputError, match="exceeds the limit"):
        read_all(write_dump(tmp_path, [page("Tarn", "word " * 200_000)]))


def test_deep_nesting_within_the_limit_is_read(tmp_path):
    nest = "<a>" * 100_000 + "</a>" * 100_000
    assert only_page(tmp_path, f"<title>Tarn</title><id>1</id>{nest}<revision><text>x</text></revision>").id == 1


def test_the_index_of_another_dump_is_refused(tmp_path):
    path = write_dump(tmp_path, PAGES, "multistream")
    for index in (multistream(PAGES[1:])[1], "17:1:Orlen Mill\n", ""):
        saved(path.parent, bz2.compress(index.encode()), INDEX_NAME)
        with pytest.raises(InputError, match=f"{INDEX_NAME} is not the index of"):
            open_dump(path)


def test_missing_paths(tmp_path):
    with pytest.raises(InputError, match="holds no dump"):
        open_dump(tmp_path)
    with pytest.raises(InputError, match=r"absent\.xml: .*check the path"):
        open_dump(tmp_path / "absent.xml")
    with pytest.raises(InputError, match="check the path"):
        open_dump("~no such user/absent.xml")


def test_a_small_dump_is_known_by_its_content(tmp_path):
    path = saved(tmp_path, XML)
    before, stat = open_dump(path), path.stat()
    assert open_dump(saved(tmp_path, XML, "copy.xml")).identity == before.identity
    saved(tmp_path, XML.replace(b"A lock", b"A dock"))
    os.utime(path, ns=(stat.st_atime_ns, stat.st_mtime_ns))
    assert open_dump(path).identity != before.identity


def test_a_large_dump_is_also_known_by_its_date_but_not_described_by_it(tmp_path, monkeypatch):
    monkeypatch.setattr(identity, "HASH_WHOLE_BYTES", 0)
    path = saved(tmp_path, XML)
    before = open_dump(path)
    os.utime(path, (0, 0))
    assert open_dump(path).identity != before.identity
    assert open_dump(path).describe() == before.describe()
    assert [(file["name"], file["bytes"]) for file in before.describe()["files"]] == [("wiki.xml", len(XML))]


@pytest.mark.parametrize(
    ("name", "count", "language"),
    [
        ("bgwiki-utf16.xml.bz2", 3, "bg"),
        ("content-export-deleted-text.xml", 2, "en"),
        ("content-export-slots.xml", 1, "en"),
        ("enwiki-latest-pages-articles1.xml-p000000010p000030302.bz2", 206, "en"),
        ("enwiktionary-20150224-pages-articles-multistream.xml.bz2", 300, "en"),
        ("history.xml.gz", 2, "en"),
        ("ltgwiki-pages-articles.xml.bz2", 2004, "ltg"),
        ("redirect-history.xml.xz", 1, "en"),
        ("schema-0.3-history.xml", 1, "en"),
    ],
)
def test_real_shapes_are_read(real_data, name, count, language):
    path = real_data / "wikipedia" / "shapes" / name
    pages = read_all(path)
    site = open_dump(path).site
    assert (len(pages), site.language) == (count, language)
    assert site.capitalizes_titles == ("wiktionary" not in name)
    assert not any("\r" in each.wikitext or '"type":"mediainfo"' in each.wikitext for each in pages)
    if name.startswith("redirect"):
        assert (pages[0].redirect, pages[0].revision_id) == ("Pear", 238392911)


@pytest.mark.parametrize(
    ("name", "cause"), [("enwiki-2025-cut-short.xml", "cut short"), ("stub-without-text.xml.gz", "no text")]
)
def test_real_shapes_are_refused(real_data, name, cause):
    with pytest.raises(InputError, match=cause):
        open_dump(real_data / "wikipedia" / "shapes" / name)
