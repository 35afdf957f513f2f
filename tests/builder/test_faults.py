"""Real commands meet real faults, at moments that tripwire.py chooses. No test waits for time to pass."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from functools import partial

import pytest

pytest.importorskip("resource", reason="needs POSIX signals and limits")

from ambigqa_evidence.render import Renderer
from tests.builder import tripwire
from tests.conftest import Outcome
from tests.runtime.jobs import PATIENCE, prepare_job


@pytest.fixture
def prepare(tmp_path, cli, monkeypatch):
    return partial(prepare_job, folder=tmp_path, cli=cli, monkeypatch=monkeypatch)


@pytest.fixture
def start():
    started = []

    def call(arguments, fault="", workers=2):
        process = subprocess.Popen(
            [sys.executable, tripwire.__file__, *arguments, "--workers", str(workers)],
            env={**os.environ, "TRIPWIRE": fault, "OPENBLAS_NUM_THREADS": "1"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits it ignored
        )
        started.append(process)
        return process

    yield call
    for process in started:
        if not process.stderr.closed:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.communicate()


@pytest.fixture
def renderings(monkeypatch):
    """The titles that this process renders."""
    titles, parse = [], Renderer.parse
    monkeypatch.setattr(Renderer, "parse", lambda self, page: titles.append(page.title) or parse(self, page))
    return titles


def finish(process):
    """Workers inherit the pipes, so this returns only when none is left."""
    out, err = process.communicate(timeout=PATIENCE)
    return Outcome(process.returncode, out, err)


def check_report(fault, outcome):
    lines = [line for line in outcome.err.splitlines() if not line.startswith(("Reading the whole dump", "dev: "))]
    if fault == "kill":
        assert (outcome.code, lines) == (-signal.SIGKILL, [])
    elif fault in ("ctrl-c", "sigterm"):
        assert (outcome.code, lines) == (130 if fault == "ctrl-c" else 143, ["Interrupted."])
    else:
        assert (outcome.code, len(lines)) == (1, 1), lines
        assert ("a worker process died (signal 9)" if fault == "crash" else "make room") in lines[0]
        assert "run the same command again" in lines[0]


@pytest.mark.parametrize(
    ("kind", "fault", "moment", "workers", "has_rendered"),
    [
        ("indexed", "kill", "storing", 1, False),
        ("indexed", "kill", "rendering", 2, True),
        ("indexed", "kill", "writing", 1, True),
        ("indexed", "ctrl-c", "importing", 2, False),
        ("indexed", "ctrl-c", "starting a worker", 2, False),
        ("indexed", "ctrl-c", "writing", 2, True),
        ("indexed", "crash", "rendering", 2, True),
        ("indexed", "full disk", "storing", 1, False),
        ("indexed", "full disk", "rendering", 2, True),
        ("indexed", "full disk", "writing", 1, True),
        ("unindexed", "kill", "storing", 2, False),
        ("unindexed", "ctrl-c", "storing", 1, False),
        ("unindexed", "sigterm", "rendering", 2, True),
        ("unindexed", "crash", "starting a worker", 2, False),
        ("unindexed", "full disk", "storing", 1, False),
        ("search", "kill", "indexing", 1, True),
        ("search", "ctrl-c", "indexing", 1, True),
        ("search", "crash", "rendering", 2, False),
        ("search", "full disk", "indexing", 1, True),
        ("extract", "kill", "saving", 2, True),
        ("extract", "ctrl-c", "saving", 2, True),
        ("extract", "sigterm", "appending", 1, True),
        ("extract", "crash", "rendering", 2, False),
        ("extract", "full disk", "appending", 1, True),
    ],
)
def test_a_stopped_command_harms_nothing_and_goes_on(
    prepare, start, cli, renderings, kind, fault, moment, workers, has_rendered
):
    job = prepare(kind)
    undisturbed = len(renderings)
    earlier = dict.fromkeys(job.expected, b"an earlier result")
    job.folder.mkdir()
    for name, content in earlier.items():
        (job.folder / name).write_bytes(content)

    check_report(fault, finish(start(job.arguments, f"{fault}:{moment}", workers)))
    assert job.outputs() == earlier

    renderings.clear()
    assert cli(*job.arguments, "--workers", 1).code == 0
    assert job.outputs(hidden=True) == job.expected
    assert len(renderings) < undisturbed or not has_rendered


@pytest.mark.parametrize(
    ("kind", "moment", "output", "note"),
    [
        ("indexed", "storing", "other", "Waiting for another run"),
        ("search", "indexing", "other", "Waiting for another run"),
        ("unindexed", "writing", "out", "The same build is running"),
    ],
)
def test_a_run_waits_for_another_that_shares_its_cache(prepare, start, tmp_path, kind, moment, output, note):
    job = prepare(kind)
    first = start(job.arguments, f"pause:{moment}", workers=1)
    assert first.stdout.readline() == "paused\n"
    others = ["--seed", "1", "-o", output] if output == "other" else []
    second = start([*job.arguments, *others], workers=1)
    assert any(note in line for line in second.stderr)
    assert (finish(first).code, finish(second).code) == (0, 0)
    assert job.outputs(hidden=True) == job.expected
    assert {path.name for path in (tmp_path / output).iterdir()} == set(job.expected)


def test_a_waiting_run_takes_over_from_a_killed_one(prepare, start):
    job = prepare("unindexed")
    first = start([*job.arguments, "--seed", "1"], "pause:storing", workers=1)
    assert first.stdout.readline() == "paused\n"
    second = start(job.arguments, workers=1)
    assert any("Waiting for another run" in line for line in second.stderr)
    first.kill()
    assert (finish(second).code, job.outputs(hidden=True)) == (0, job.expected)


def test_two_runs_never_extract_into_one_file(prepare, start, cli):
    job = prepare("extract")
    first = start(job.arguments, "pause:saving", workers=1)
    assert first.stdout.readline() == "paused\n"
    second = cli(*job.arguments, "--workers", 1)
    assert second.code == 1 and "another run is writing" in second.err
    assert (finish(first).code, job.outputs(hidden=True)) == (0, job.expected)


DAMAGES = {
    "emptied": lambda data: b"",
    "halved": lambda data: data[: len(data) // 2],
    "overwritten": lambda data: b"?" * len(data),
    "speckled": lambda data: bytes(byte ^ (at % 199 == 150) for at, byte in enumerate(data)),
}


@pytest.mark.parametrize("kind", ["indexed", "unindexed", "search", "extract"])
def test_whatever_a_killed_run_left_may_be_damaged(prepare, start, cli, tmp_path, kind):
    job = prepare(kind)
    finish(start(job.arguments, "kill:saving" if kind == "extract" else "kill:writing", workers=1))
    paths = [*(tmp_path / "cache").rglob("*"), *job.folder.iterdir()]
    left = {path: path.read_bytes() for path in paths if path.is_file()}
    assert any(left.values())
    for name, damage in DAMAGES.items():
        for path, content in left.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(damage(content))
        outcome = cli(*job.arguments, "--workers", 1)
        assert (outcome.code, job.outputs()) == (0, job.expected), name
