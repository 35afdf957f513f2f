import json

import pytest

from ambigqa_evidence.errors import InputError
from ambigqa_evidence.extract import extract_articles
from tests.dumps import dump_xml, page, redirect, write_dump
from tests.wiki.helpers import Listener, noisy_pages, record_streams, shrink_shards

PAGES = [page("Mill, Orlen", "A mill."), redirect("Weir", "Tarn"), page("Tarn", "A river."), page("Lock", "{{dab}}")]


def extracted(dump, output, **options):
    summary = extract_articles(dump, output, fields="title", progress=Listener(), **options)
    return [json.loads(line)["title"] for line in output.read_text().splitlines()], summary


@pytest.mark.parametrize("packaging", ["xml", "multistream"])
def test_only_the_listed_titles_are_written(tmp_path, packaging):
    titles = tmp_path / "titles.csv"
    titles.write_text(
        'Title\r\nweir\r\n\r\n"Mill,_Orlen"\r\nhttps://en.wikipedia.org/wiki/Tarn\r\nLock\r\nGone\r\n', "utf-16"
    )
    found, summary = extracted(write_dump(tmp_path, PAGES, packaging), tmp_path / "a.jsonl", titles=titles)
    assert found == ["Tarn", "Mill, Orlen"]
    assert summary.skipped == {"disambiguation": 1, "not in the dump": 1, "repeated": 1}
    assert "Gone" in summary.warnings[0]


def test_with_an_index_only_their_streams_are_read(tmp_path, monkeypatch):
    dump = write_dump(tmp_path, noisy_pages(100, 50), "multistream")
    extracted(dump, tmp_path / "a.jsonl", titles=["Field 1"])
    streams = record_streams(monkeypatch)
    assert extracted(dump, tmp_path / "a.jsonl", titles=["Field 70"])[0] == ["Field 70"]
    assert len(streams) == 1


def test_a_file_without_titles_is_refused(tmp_path):
    (tmp_path / "titles.txt").write_text("\n")
    with pytest.raises(InputError, match="holds no title"):
        extracted(write_dump(tmp_path, PAGES), tmp_path / "a.jsonl", titles=tmp_path / "titles.txt")


@pytest.mark.parametrize("shard_bytes", [100, 1 << 20])
def test_a_page_that_two_exports_share_is_written_once(tmp_path, monkeypatch, shard_bytes):
    shrink_shards(monkeypatch, shard_bytes)
    (tmp_path / "exports").mkdir()
    mill, tarn = page("Mill", "A mill.", id=5), page("Tarn", "A river.", id=1 << 40)
    (tmp_path / "exports/a.xml").write_text(dump_xml([mill, tarn, mill]))
    (tmp_path / "exports/b.xml").write_text(
        dump_xml([tarn, page("Old Mill", "Moved.", id=5), page("Quay", "Stone.", id=6)])
    )
    found, summary = extracted(tmp_path / "exports", tmp_path / "a.jsonl")
    assert (found, summary.skipped) == (["Mill", "Tarn", "Quay"], {"repeated": 3})
    assert "Old Mill" in summary.warnings[0]


def test_parquet_with_a_codec_in_its_name_is_parquet(tmp_path):
    parquet = pytest.importorskip("pyarrow.parquet")
    extract_articles(write_dump(tmp_path, PAGES), tmp_path / "a.parquet.gzip")
    assert parquet.ParquetFile(tmp_path / "a.parquet.gzip").metadata.row_group(0).column(0).compression == "GZIP"
