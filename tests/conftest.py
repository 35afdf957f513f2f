import os
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from ambigqa_evidence.cli.app import run
from ambigqa_evidence.runtime.cache import CACHE_VARIABLE

ROOT = Path(__file__).resolve().parent.parent

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("seeded")


@dataclass
class Outcome:
    code: int
    out: str
    err: str


@pytest.fixture(scope="session")
def real_data():
    """The folder of real dumps, logs and scores, which is no part of the repository."""
    folder = Path(os.environ.get("AMBIGQA_EVIDENCE_TEST_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("no real data: set AMBIGQA_EVIDENCE_TEST_DATA to its folder")
    return folder


@pytest.fixture(autouse=True)
def private_cache(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv(CACHE_VARIABLE, str(folder))
    return folder


@pytest.fixture
def cli(capsys):
    """Run the command line in this process."""

    def call(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            run([str(argument) for argument in arguments])
        return Outcome(stop.value.code or 0, *capsys.readouterr())

    return call


def pytest_addoption(parser):
    parser.addoption("--list-skipped", type=Path, help="Write the skipped tests to this file, for `pytest @FILE`.")


def pytest_terminal_summary(terminalreporter, config):
    if path := config.getoption("--list-skipped"):
        # Without parameters, which can hold line breaks.
        names = {report.nodeid.partition("[")[0] for report in terminalreporter.stats.get("skipped", ())}
        path.write_text("".join(f"{name}\n" for name in sorted(names)))
