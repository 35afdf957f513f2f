"""`download`, from a mirror on loopback."""

import bz2
import hashlib
import json
import shutil
from datetime import datetime, timedelta, timezone
from types import SimpleNamespace

import pytest

from ambigqa_evidence.errors import EvidenceError, InputError, OptionError, RunError
from ambigqa_evidence.wiki.live import download_wiki
from ambigqa_evidence.wiki.live.hosts import TOKEN_VARIABLE
from tests.dumps import dump_xml, page
from tests.wiki.live.reading import Heard
from tests.wiki.live.stand_in import Reply, stand_in

MONTH = (datetime.now(timezone.utc).date().replace(day=1) - timedelta(days=1)).replace(day=1)
FOLDER = f"/other/mediawiki_content_current/enwiki/{MONTH}/xml/bzip2/"
PARTS = {
    f"enwiki-{MONTH}-p{number}p{number + 9}.xml.bz2": bz2.compress(
        dump_xml([page(title, "A place.", id=number)]).encode()
    )
    for number, title in ((5000, "Quay"), (90000, "Mill"))
}
FIRST, SECOND = PARTS


def listing(parts):
    return "".join(f"{hashlib.sha256(content).hexdigest()}  {name}\n" for name, content in parts.items()).encode()


@pytest.fixture
def mirror(waits):
    def answer(request):
        content = server.files.get(request.path.removeprefix(FOLDER))
        if content is None:
            return Reply(status=404)
        if not (server.has_ranges and "Range" in request.headers):
            return Reply(content)
        start = int(request.headers["Range"].removeprefix("bytes=").rstrip("-"))
        return Reply(content[start:], 206, {"Content-Range": f"bytes {start}-{len(content) - 1}/{len(content)}"})

    with stand_in(answer) as server:
        server.files, server.has_ranges = {**PARTS, "SHA256SUMS": listing(PARTS)}, True
        yield server


@pytest.fixture
def download(mirror, tmp_path):
    return lambda **options: download_wiki("en", tmp_path / "enwiki", mirror=mirror.address, **options)


def fetches(mirror, name):
    return [each.headers.get("Range") for each in mirror.requests if each.method == "GET" and each.path.endswith(name)]


def test_the_newest_whole_export_becomes_a_dump(mirror, tmp_path, cli, monkeypatch):
    monkeypatch.setenv(TOKEN_VARIABLE, "made-up-token")
    folder = tmp_path / "enwiki"
    done = cli("download", "en", "-o", folder, "--mirror", mirror.address, "--contact", "ida@example.org")
    assert done.code == 0
    assert f"enwiki of {MONTH}: 2 parts, {sum(map(len, PARTS.values()))} bytes" in done.err
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == mirror.files
    assert all("ida@" in each.headers["User-Agent"] and "Authorization" not in each.headers for each in mirror.requests)
    extracted = cli("extract", "--dump", folder, "-o", "-", "--workers", 1)
    assert [json.loads(line)["title"] for line in extracted.out.splitlines()] == ["Quay", "Mill"]
    assert "warning" not in extracted.err
    (folder / SECOND).unlink()
    assert f"lacks {SECOND}" in cli("extract", "--dump", folder, "-o", "-", "--workers", 1).err


def test_only_a_wrong_part_is_fetched_again(mirror, download):
    download().parts[1].write_bytes(b"damaged")
    progress = Heard()
    assert download(progress=progress).fetched == 1
    assert download().fetched == 0
    assert (len(fetches(mirror, FIRST)), len(fetches(mirror, SECOND))) == (1, 2)
    assert any("wrong checksum" in note for note in progress.notes)


@pytest.mark.parametrize("has_length", [True, False])
@pytest.mark.parametrize("has_ranges", [True, False])
def test_a_part_goes_on_where_it_broke_off(mirror, download, has_ranges, has_length):
    mirror.has_ranges = has_ranges
    cut = Reply(PARTS[FIRST], cut_at=100, has_length=has_length)
    mirror.fault = lambda request: cut if request.path.endswith(FIRST) and len(fetches(mirror, FIRST)) == 1 else None
    assert download().parts[0].read_bytes() == PARTS[FIRST]
    assert fetches(mirror, FIRST) == [None, "bytes=100-"]


def test_so_does_a_later_run(mirror, download, tmp_path):
    replies = iter([Reply(PARTS[FIRST], cut_at=100)])
    mirror.fault = lambda each: next(replies, Reply(status=503)) if fetches(mirror, FIRST) else None
    with pytest.raises(RunError, match=r"503.*again"):
        download()
    assert not (tmp_path / "enwiki" / FIRST).exists()
    mirror.fault = lambda _: None
    mirror.requests.clear()
    assert download().fetched == 2
    assert fetches(mirror, FIRST) == ["bytes=100-"]


def test_a_part_with_the_wrong_checksum_gets_no_name(mirror, download, tmp_path):
    mirror.files[SECOND] = PARTS[SECOND][::-1]
    with pytest.raises(RunError, match=f"{SECOND}.*wrong checksum"):
        download()
    assert {path.name for path in (tmp_path / "enwiki").iterdir()} == {FIRST, "SHA256SUMS"}


@pytest.mark.parametrize("name", ["../out.xml.bz2", "/out.xml.bz2", "a\\..\\..\\out", "C:out", "..", "%2e%2e/out"])
def test_a_name_cannot_lead_out_of_the_folder(mirror, download, tmp_path, name):
    mirror.files["SHA256SUMS"] = listing({name: b""})
    with pytest.raises(InputError, match="no plain file name"):
        download()
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("content", [b"", b"<html>Sign in</html>", listing(PARTS)[:120]])
def test_what_is_no_list(mirror, download, content):
    mirror.files["SHA256SUMS"] = content
    with pytest.raises(InputError, match="no list of checksums"):
        download()


@pytest.mark.parametrize("reply", [Reply(status=403), Reply(status=405), Reply()])
def test_a_mirror_that_tells_no_sizes(mirror, download, reply):
    mirror.fault = lambda request: reply if request.method == "HEAD" else None
    progress = Heard()
    assert download(progress=progress).fetched == 2
    assert any("no size for 2" in note for note in progress.notes)


def test_a_list_of_other_files_is_kept(download, tmp_path):
    (own := tmp_path / "enwiki" / "SHA256SUMS").parent.mkdir()
    own.write_bytes(listing({"thesis.pdf": b""}))
    with pytest.raises(OptionError, match="lists other files"):
        download()
    assert own.read_bytes() == listing({"thesis.pdf": b""})


def test_the_disk_is_checked_first(mirror, download, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10))
    with pytest.raises(RunError, match="10 bytes free"):
        download()
    assert fetches(mirror, ".bz2") == []


def test_a_busy_server_is_not_taken_for_a_missing_month(mirror, download):
    mirror.fault = lambda each: None if each.path.startswith(FOLDER) else Reply(status=429)
    with pytest.raises(RunError, match="429"):
        download()


def test_dates(download):
    for date, problem in (("2020-02-01", "--as-of"), ("2020-02-02", "first of a month"), ("June", "no date")):
        with pytest.raises(EvidenceError, match=problem):
            download(date=date)
    assert download(date=f"{MONTH:%Y-%m}").date == download(date=f"{MONTH:%Y%m%d}").date == MONTH
    with pytest.raises(OptionError, match="holds one export"):
        download(date="2020-02-01")
