"""`--scheduler` on a real scheduler and real workers, each a process with a working folder of its own."""

import logging
import os
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest

pytest.importorskip("distributed")
pytest.importorskip("resource", reason="needs POSIX signals")

from ambigqa_evidence.cli.progress import TerminalProgress
from ambigqa_evidence.errors import RunError
from ambigqa_evidence.runtime.workers import cluster, start_workers
from ambigqa_evidence.wiki.dump.files import probe
from tests.runtime.jobs import PATIENCE, prepare_job

NODE = Path(__file__).with_name("dask_node.py")


class Cluster:
    def __init__(self, folder):
        self.folder = folder
        self.nodes = []
        self.scheduler = self._start()
        self.address = self.scheduler.stdout.readline().strip()
        assert self.address.startswith("tcp://127.0.0.1:")

    def add_worker(self, *version):
        worker = self._start(self.address, *version)
        assert worker.stdout.readline().startswith("tcp://127.0.0.1:")
        return worker

    def close(self):
        for node in self.nodes:
            node.kill()
            node.communicate()

    def _start(self, *arguments):
        environment = {**os.environ, "DASK_TEMPORARY_DIRECTORY": str(self.folder), "OPENBLAS_NUM_THREADS": "1"}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        self.nodes.append(
            subprocess.Popen([sys.executable, NODE, *arguments], cwd=self.folder, env=environment, text=True, **pipes)
        )
        return self.nodes[-1]


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    """With two sound workers."""
    started = Cluster(tmp_path_factory.mktemp("cluster"))
    started.add_worker(), started.add_worker()
    yield started
    started.close()


@pytest.fixture
def empty(tmp_path_factory):
    started = Cluster(tmp_path_factory.mktemp("cluster"))
    yield started
    started.close()


@pytest.fixture
def prepare(tmp_path, cli, monkeypatch):
    return partial(prepare_job, folder=tmp_path, cli=cli, monkeypatch=monkeypatch)


def error_of(outcome):
    assert outcome.code == 1 and "Traceback" not in outcome.err
    return outcome.err.splitlines()[-1]


@pytest.mark.parametrize("kind", ["indexed", "unindexed", "search", "extract", "corpus"])
def test_the_bytes_equal_the_local_ones(shared, prepare, cli, kind):
    job = prepare(kind)
    outcome = cli(*job.arguments, "--scheduler", shared.address)
    assert (outcome.code, job.outputs(hidden=True)) == (0, job.expected)


@pytest.mark.parametrize("kind", ["indexed", "extract"])
def test_a_killed_worker_changes_nothing(shared, prepare, cli, kind):
    job = prepare(kind)
    poison = shared.folder / "one.poison"
    poison.touch()
    outcome = cli(*job.arguments, "--scheduler", shared.address)
    assert (outcome.code, job.outputs(hidden=True)) == (0, job.expected)
    assert all(line.startswith("dev: ") for line in outcome.err.splitlines())
    assert not poison.exists()
    shared.add_worker()


def test_a_file_that_a_worker_cannot_see_is_explained(shared, tmp_path):
    with start_workers(scheduler=shared.address) as workers:
        assert workers.count == 2
        with pytest.raises(RunError, match=r"cannot open .*local\.xml.* same paths on every machine"):
            list(workers.map(probe, [tmp_path / "local.xml"]))


def test_a_run_waits_for_workers_and_runs_a_shard_that_kills_them_itself(empty, prepare, cli, monkeypatch):
    job = prepare("extract")
    is_waiting, notes = threading.Event(), []

    def take_note(_progress, note):
        notes.append(note)
        if "no workers" in note:
            is_waiting.set()

    monkeypatch.setattr(TerminalProgress, "note", take_note)

    def add_workers():
        assert is_waiting.wait(PATIENCE)
        for _ in range(2):  # the scheduler allows one failure
            (empty.folder / "one.poison").touch()
            empty.add_worker().wait(PATIENCE)
        empty.add_worker()

    with ThreadPoolExecutor(1) as background:
        adding = background.submit(add_workers)
        outcome = cli(*job.arguments, "--scheduler", empty.address)
        adding.result()
    assert outcome.code == 0, outcome.err
    assert any("running it on this machine" in note for note in notes)
    assert job.outputs(hidden=True) == job.expected


def test_another_version_and_a_lost_scheduler_are_errors(empty, prepare, cli, monkeypatch, caplog):
    monkeypatch.setattr(logging.getLogger("distributed"), "propagate", True)
    job = prepare("extract")
    outdated = empty.add_worker("0.0.0")
    assert "has version 0.0.0; install" in error_of(cli(*job.arguments, "--scheduler", empty.address))
    outdated.kill()
    monkeypatch.setattr(TerminalProgress, "note", lambda _, note: "no workers" in note and empty.scheduler.kill())
    assert f"lost the Dask scheduler at {empty.address}" in error_of(cli(*job.arguments, "--scheduler", empty.address))
    assert not caplog.records
    assert cli(*job.arguments, "--workers", 1).code == 0
    assert job.outputs(hidden=True) == job.expected


def test_a_shard_that_is_sent_as_the_scheduler_goes_logs_no_traceback(empty, monkeypatch, caplog):
    from distributed.batched import BatchedSend
    from distributed.comm import CommClosedError

    has_sent = threading.Event()

    def send(*_):
        has_sent.set()
        raise CommClosedError

    with start_workers(scheduler=empty.address) as workers, monkeypatch.context() as patch:
        patch.setattr(BatchedSend, "send", send)
        workers.submit(b"")
        assert has_sent.wait(PATIENCE)
    assert not caplog.records


@pytest.mark.parametrize("address", ["tcp://127.0.0.1:{}", "pigeon://127.0.0.1:{}", "127.0.0.1:port"])
def test_a_wrong_address_is_named(prepare, cli, monkeypatch, address):
    monkeypatch.setattr(cluster, "SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = address.format(closed.getsockname()[1])
        outcome = cli(*prepare("extract").arguments, "--scheduler", address)
    assert f"no Dask scheduler answers at {address}" in error_of(outcome)
