import hashlib
import json
import socket
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from ambigqa_evidence.dataset.questions import download
from ambigqa_evidence.dataset.questions.download import MIRROR_VARIABLE, fetch_ambignq
from ambigqa_evidence.errors import RunError
from ambigqa_evidence.runtime import Progress
from tests.dumps import page, write_dump
from tests.questions import question

CONTENT = bytes(range(256)) * 1000


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        self.send_response(self.server.status)
        self.send_header("Content-Length", self.server.promised or len(self.server.content))
        self.end_headers()
        self.wfile.write(self.server.content)

    def log_message(self, *arguments):
        pass


class Heard(Progress):
    def __init__(self):
        self.amounts, self.notes = [], []

    @contextmanager
    def step(self, label, total=None, unit="it"):
        yield self.amounts.append

    def note(self, message):
        self.notes.append(message)


@pytest.fixture(autouse=True)
def server(monkeypatch):
    """A loopback server, which stands in for both the mirror and the official address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.status, server.content, server.promised = [], 200, CONTENT, None
        server.address = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr("ambigqa_evidence.web.ATTEMPTS", 1)
        monkeypatch.setenv(MIRROR_VARIABLE, f"{server.address}/mirror")
        monkeypatch.setattr(download, "OFFICIAL_FOLDER", f"{server.address}/official/")
        monkeypatch.setattr(download, "SIZE", len(CONTENT))
        monkeypatch.setattr(download, "SHA256", hashlib.sha256(CONTENT).hexdigest())
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_it_is_downloaded_once_with_progress_and_without_printing(server, private_cache, capfd):
    progress = Heard()
    path = fetch_ambignq(None, progress)
    assert path == fetch_ambignq(private_cache) == private_cache / "downloads" / "ambignq.zip"
    assert path.read_bytes() == CONTENT
    assert server.requests == ["/mirror/ambignq.zip"]
    assert sum(progress.amounts) == len(CONTENT)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("mirror", "asked"), [("{}/a/", "/a/ambignq.zip"), ("{}/b.zip?v=1", "/b.zip?v=1"), ("", "/official/ambignq.zip")]
)
def test_the_mirror_is_a_folder_or_the_zip(server, monkeypatch, mirror, asked):
    monkeypatch.setenv(MIRROR_VARIABLE, mirror.format(server.address))
    fetch_ambignq()
    assert server.requests == [asked]


def test_a_damaged_copy_is_replaced():
    fetch_ambignq().write_bytes(b"damaged")
    progress = Heard()
    assert fetch_ambignq(None, progress).read_bytes() == CONTENT
    assert "wrong checksum" in progress.notes[0]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"status": 404}, "404"),
        ({"content": b"<html>Sign in</html>"}, "wrong checksum"),
        ({"content": CONTENT + b"!"}, "larger than the official"),
        ({"content": CONTENT[:99], "promised": len(CONTENT)}, "cut short"),
    ],
)
def test_a_bad_download_leaves_nothing(server, private_cache, fault, cause):
    vars(server).update(fault)
    with pytest.raises(RunError, match=cause):
        fetch_ambignq()
    assert not [path for path in private_cache.rglob("*") if path.is_file()]


def test_offline_it_says_what_to_download_and_where_to_put_it(server, monkeypatch, private_cache):
    target = private_cache / "downloads" / "ambignq.zip"
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv(MIRROR_VARIABLE, f"http://ida:hidden@127.0.0.1:{closed.getsockname()[1]}")
        with pytest.raises(RunError, match="refused") as error:
            fetch_ambignq()
        assert f"download {server.address}/official/ambignq.zip elsewhere and save it as {target}" in str(error.value)
        assert "hidden" not in str(error.value)
        target.write_bytes(CONTENT)
        assert fetch_ambignq() == target


def test_runs_may_share_a_cache(private_cache):
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: fetch_ambignq().read_bytes(), range(4))) == {CONTENT}
    assert [path.name for path in (private_cache / "downloads").iterdir()] == ["ambignq.zip"]


def test_build_and_stats_need_only_a_dump(server, monkeypatch, tmp_path, cli):
    with zipfile.ZipFile(tmp_path / "official.zip", "w") as archive:
        for split, answer in (("train", "Ivo Brandt"), ("dev", "Ida Venn")):
            archive.writestr(f"{split}.json", json.dumps([question([answer], clicked=["Mill"], id=split)]))
    server.content = (tmp_path / "official.zip").read_bytes()
    monkeypatch.setattr(download, "SHA256", hashlib.sha256(server.content).hexdigest())
    monkeypatch.chdir(tmp_path)
    assert cli("build", "--dump", write_dump(tmp_path, [page("Mill", "By Ivo Brandt.")]), "--workers", 1).code == 0
    files = json.loads(cli("stats", "--json").out)
    assert {name: figures["coverage"] for name, figures in files.items()} == {"train": 100, "dev": 0}
