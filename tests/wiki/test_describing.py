"""What a manifest says of a dump: hashes, the date, and parts that it lacks."""

import gzip
import json

import pytest
import xxhash

from ambigqa_evidence import extract_articles
from ambigqa_evidence.runtime import IN_PROCESS
from ambigqa_evidence.wiki.dump import identity, open_dump
from ambigqa_evidence.wiki.store import StoredDump
from tests.dumps import dump_xml, page, write_dump
from tests.html_dumps import record
from tests.wiki.helpers import Listener, noisy_pages
from tests.wiki.test_copies import as_tar


@pytest.fixture
def large(monkeypatch):
    monkeypatch.setattr(identity, "HASH_WHOLE_BYTES", 0)
    monkeypatch.setattr(identity, "SAMPLE_BYTES", 1)


@pytest.mark.parametrize(
    ("packaging", "is_searched", "are_whole"),
    [("xml", False, [True]), ("multistream", False, [False, True]), ("multistream", True, [True, True])],
)
def test_what_is_read_whole_is_hashed_whole(tmp_path, large, packaging, is_searched, are_whole):
    dump = open_dump(write_dump(tmp_path, noisy_pages(20, 100), packaging))
    for _ in range(2):
        files = StoredDump(dump, is_searched=is_searched).describe()["files"]
        assert ["sampled_xxh128" not in file for file in files] == are_whole
        hashes = [xxhash.xxh3_128_hexdigest(file.path.read_bytes()) for file in dump.files]
        assert [file.get("xxh128") == digest for file, digest in zip(files, hashes, strict=True)] == are_whole


@pytest.mark.parametrize(
    ("name", "date"),
    [
        ("enwiki-20200201-pages-articles.xml", "2020-02-01"),
        ("enwiki-2026-07-01-p10p20200101.xml", "2026-07-01"),
        ("enwiki-latest-pages-articles1.xml-p20200101p20200301", None),
    ],
)
def test_the_date_comes_from_the_name(tmp_path, name, date):
    (tmp_path / name).write_text(dump_xml([page("Mill", "Corn.")]))
    assert open_dump(tmp_path / name).describe()["date"] == date


def line(number):
    return json.dumps(record(f"Mill {number}", number + 1, "<p>Corn.</p>")).encode()


def test_a_missing_chunk_is_named(tmp_path):
    (tmp_path / "chunks").mkdir()
    for number in (0, 2):
        as_tar(tmp_path / f"chunks/enwiki_namespace_0_chunk_{number}.tar.gz", {f"chunk_{number}.ndjson": line(number)})
    summary = extract_articles(tmp_path / "chunks", tmp_path / "a.jsonl", progress=Listener())
    assert (summary.articles, len(summary.warnings)) == (2, 1)
    assert "lacks enwiki_namespace_0_chunk_1.tar.gz" in summary.warnings[0]


def test_every_run_says_what_an_archive_lacks(tmp_path):
    members = {"a_namespace_0_0.ndjson": line(0), "a_namespace_0_2.ndjson.gz": gzip.compress(line(2))}
    path = as_tar(tmp_path / "a.tar.gz", {**members, "README.txt": b"", "more.zip": b""})
    summary = extract_articles(path, tmp_path / "a.jsonl", progress=Listener())
    unread, missing = summary.warnings
    assert (summary.articles, "more.zip" in unread, "a_namespace_0_1.ndjson" in missing) == (2, True, True)
    for _ in range(2):
        wiki, listener = StoredDump(open_dump(path)), Listener()
        with wiki.open_pages(IN_PROCESS, listener, templates=False):
            assert wiki.warnings == summary.warnings
            assert f"warning: {missing}" in listener.notes
