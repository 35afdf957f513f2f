import random
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest

from ambigqa_evidence.wiki.dump import open_dump
from ambigqa_evidence.wiki.store import catalog, open_store
from tests.conftest import ROOT
from tests.dumps import write_dump
from tests.wiki.helpers import Listener, noisy_pages, shrink_shards

PAGES = noisy_pages(24, 1500)
TITLES = [each.title for each in PAGES]
SHARD_BYTES = 4000
BOTH_KINDS = pytest.mark.parametrize("packaging", ["xml", "multistream"])

# Fills the store in another process, after running the code in its second argument.
FILL = f"""
import os, sys
from ambigqa_evidence.wiki.store import database
from ambigqa_evidence.wiki.dump import shards
from ambigqa_evidence.wiki.dump import open_dump
from ambigqa_evidence.wiki.store import open_store
shards.PLAIN_SHARD_BYTES = {SHARD_BYTES}
exec(sys.argv[2])
with open_store(open_dump(sys.argv[1])) as store:
    print(len(store.lookup({TITLES})))
"""
DIE_BEFORE_A_COMMIT = """
run, commits = database.Database._run, []
def dying(self, statement, *parameters):
    run(self, "PRAGMA cache_size = 1")  # so that the file is half written
    commits.extend([statement] * (statement == "COMMIT"))
    return os._exit(9) if len(commits) == 6 else run(self, statement, *parameters)
database.Database._run = dying
"""


@pytest.fixture(autouse=True)
def small_shards(monkeypatch):
    shrink_shards(monkeypatch, SHARD_BYTES)
    monkeypatch.setattr(catalog, "LINES_IN_A_LEAF", 5)


def start_filling(path, prelude=""):
    command = [sys.executable, "-c", FILL, str(path), prelude]
    return subprocess.Popen(command, cwd=ROOT, text=True, stdout=subprocess.PIPE, stderr=subprocess.PIPE)


def pages_in(store):
    return [store.packed(title).unpack() for title in store.lookup(TITLES)]


def check(dump):
    """The store gives every page. Returns what it reported."""
    listener = Listener()
    with open_store(dump, progress=listener) as store:
        assert pages_in(store) == PAGES
    return listener


def database_in(cache):
    (path,) = cache.glob("dumps/*/[pi]*.sqlite")
    return path


@pytest.mark.parametrize("packaging", ["xml", "gzip"])
@pytest.mark.parametrize("stop_at", [1, 4, 13])
def test_an_interrupted_pass_goes_on(tmp_path, packaging, stop_at):
    dump = open_dump(write_dump(tmp_path, PAGES, packaging))
    with pytest.raises(KeyboardInterrupt), open_store(dump, progress=Listener(stop_at)):
        pass
    read_again = [label for label, _ in check(dump).reports if label.endswith("the dump")]
    assert len(read_again) == max(0, len(list(dump.shards())) - stop_at)


@BOTH_KINDS
def test_death_inside_a_transaction(tmp_path, private_cache, packaging):
    path = write_dump(tmp_path, PAGES, packaging)
    with start_filling(path, DIE_BEFORE_A_COMMIT) as process:
        assert process.wait() == 9
    assert list(private_cache.glob("dumps/*/*-journal"))
    listener = check(open_dump(path))
    assert not any("damaged" in note for note in listener.notes)
    assert listener.totals.get("Indexing the dump", 0) < path.stat().st_size


@BOTH_KINDS
def test_two_runs_share_a_cache(tmp_path, private_cache, packaging):
    path = write_dump(tmp_path, PAGES, packaging)
    processes = [start_filling(path) for _ in range(2)]
    assert [process.communicate() for process in processes] == [(f"{len(PAGES)}\n", "")] * 2
    assert check(open_dump(path)).reports == []
    with closing(sqlite3.connect(database_in(private_cache))) as connection:
        assert connection.execute("PRAGMA journal_mode").fetchone() == ("delete",)


@BOTH_KINDS
def test_a_write_that_the_system_refuses(tmp_path, packaging):
    pytest.importorskip("resource")
    path = write_dump(tmp_path, PAGES, packaging)
    with start_filling(path, "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))") as process:
        last_line = process.communicate()[1].splitlines()[-1]
    assert "RunError: cannot use" in last_line
    assert "make room" in last_line
    assert not any("damaged" in note for note in check(open_dump(path)).notes)


def test_little_disk_is_a_warning_since_the_estimate_is_an_upper_bound(tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=2000))
    estimate, warning = check(open_dump(write_dump(tmp_path, PAGES, "gzip"))).notes
    assert "need up to" in estimate
    assert warning.startswith("warning: only 2.0 kB is free")


@BOTH_KINDS
def test_any_damage_to_the_file_is_mended(tmp_path, private_cache, packaging):
    dump = open_dump(write_dump(tmp_path, PAGES, packaging))
    check(dump)
    path = database_in(private_cache)
    sound = path.read_bytes()
    draw = random.Random(0)
    versions = [b"", b"not a database" * 100, sound[: len(sound) // 2]]
    for start in [18, 44, *range(0, len(sound), 4096 * 3), *(draw.randrange(len(sound)) for _ in range(8))]:
        junk = draw.randbytes(draw.choice([1, 20, 3000]))
        versions.append(sound[:start] + junk + sound[start + len(junk) :])
    rebuilt = 0
    for damaged in versions:
        path.write_bytes(damaged)
        rebuilt += any("rebuilding" in note for note in check(dump).notes)
    assert rebuilt >= 5


@BOTH_KINDS
@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM leaves WHERE rowid = 3",
        "DELETE FROM pages",
        "DROP TABLE pages",
        "UPDATE pages SET value = (SELECT max(value) FROM pages)",
        "UPDATE leaves SET value = 7",
    ],
)
def test_damage_in_the_middle_of_a_run_is_mended(tmp_path, private_cache, packaging, statement):
    with open_store(open_dump(write_dump(tmp_path, PAGES, packaging))) as store:
        store.lookup(TITLES)
        with closing(sqlite3.connect(database_in(private_cache), isolation_level=None)) as connection:
            connection.execute(statement)
        assert [store.packed(title).unpack() for title in TITLES] == PAGES


def test_one_run_rebuilds_under_another(tmp_path, private_cache):
    dump = open_dump(write_dump(tmp_path, PAGES))
    listener = Listener()
    with open_store(dump) as first, open_store(dump, progress=listener) as second:
        assert pages_in(second) == PAGES
        database_in(private_cache).write_bytes(b"rubbish" * 1000)
        assert pages_in(first) == pages_in(second) == PAGES
    assert "Indexing the dump" not in listener.totals


def test_a_damaged_summary_is_written_again(tmp_path, private_cache):
    path = write_dump(tmp_path, PAGES)
    dump = open_dump(path)
    check(dump)
    (summary,) = private_cache.glob("dumps/*/summary")
    sound = summary.read_bytes()
    summary.write_bytes(sound.replace(b"Category", b"Catalogs"))
    assert open_dump(path) == dump
    check(dump)
    assert summary.read_bytes() == sound
