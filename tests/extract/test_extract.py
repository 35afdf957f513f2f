import json
import os
import subprocess
import sys
import threading
from contextlib import contextmanager

import pytest

from ambigqa_evidence.errors import InputError, OptionError, RunError
from ambigqa_evidence.extract import batches, extract_articles
from ambigqa_evidence.runtime.checkpoints import folder_beside
from tests.conftest import ROOT
from tests.dumps import INDEX_NAME, PACKAGINGS, page, write_dump
from tests.wiki.helpers import PAGES, Listener, noisy_pages, shrink_shards

FIELDS = noisy_pages(20, 300)
SHARD_BYTES = 1000
# Extracts in another process, after running the code in its third argument.
EXTRACT = f"""
import os, sys
from ambigqa_evidence import extract
from ambigqa_evidence.wiki.dump import shards
shards.PLAIN_SHARD_BYTES = {SHARD_BYTES}
exec(sys.argv[3])
extract.extract_articles(sys.argv[1], sys.argv[2])
"""
DIE_BEFORE_A_CHECKPOINT = """
saves, save = iter(range(3)), extract.batches.write_checkpoint
extract.batches.write_checkpoint = lambda *arguments: os._exit(9) if next(saves, None) is None else save(*arguments)
"""
LIMIT_FILES = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (6000, 6000))"


@pytest.fixture
def output(tmp_path):
    return tmp_path / "out" / "articles.jsonl"


@pytest.fixture
def fields(tmp_path, monkeypatch):
    """A dump of many shards, and the bytes and summary of an undisturbed run on it."""
    shrink_shards(monkeypatch, SHARD_BYTES)
    dump = write_dump(tmp_path, FIELDS)
    summary = extract_articles(dump, tmp_path / "clean.jsonl")
    return dump, (tmp_path / "clean.jsonl").read_bytes(), summary


def rows(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def interrupt(dump, output, **options):
    with pytest.raises(KeyboardInterrupt):
        extract_articles(dump, output, progress=Listener(stop_at=3), **options)


def test_articles_are_written_in_order_and_the_rest_counted(tmp_path, output):
    summary = extract_articles(
        write_dump(tmp_path, [*PAGES, page("Tarn", "A {{millrace}} river {{millrace}}.")]), output
    )
    assert [row["id"] for row in rows(output)] == [1, 5, 6, 7, 8, 9]
    assert rows(output)[4] == {
        "id": 8,
        "title": "Orlen Weir",
        "markdown": "# Orlen Weir\n\nA weir.",
        "html": "<h1>Orlen Weir</h1>\n\nA weir.",
    }
    assert summary.articles == 6
    assert summary.skipped == {"disambiguation": 1, "other namespace": 1, "redirect": 1}
    assert summary.unknown_templates == {"Millrace": 2}
    assert list(output.parent.iterdir()) == [output]


def test_packaging_changes_no_byte(tmp_path, output):
    results = set()
    for packaging in PACKAGINGS:
        extract_articles(write_dump(tmp_path, PAGES, packaging), output)
        results.add(output.read_bytes())
    assert len(results) == 1


def test_a_lambda_reaches_the_workers(tmp_path, output, monkeypatch):
    shrink_shards(monkeypatch, 200)
    dump = write_dump(tmp_path, [page(f"Mill {n}", f"It grinds {{{{sacks|{n}}}}}.") for n in range(9)])
    extract_articles(dump, output, templates={"sacks": lambda call: f"{call.get(1)} sacks"}, workers=2)
    assert [row["markdown"] for row in rows(output)] == [f"# Mill {n}\n\nIt grinds {n} sacks." for n in range(9)]


@pytest.mark.parametrize("handler", ["text", lambda call, lock=threading.Lock(): ""])  # noqa: B008
def test_a_handler_that_cannot_travel_is_refused(tmp_path, output, handler):
    with pytest.raises(OptionError, match="handler"):
        extract_articles(write_dump(tmp_path, PAGES), output, templates={"sacks": handler})


def test_a_shard_with_too_much_text_comes_in_batches(fields, output, monkeypatch):
    dump, clean, summary = fields
    monkeypatch.setattr(batches, "MAX_BATCH_BYTES", 1)
    assert extract_articles(dump, output) == summary
    assert output.read_bytes() == clean


def test_a_run_goes_on_from_the_middle_of_a_shard(fields, output, monkeypatch):
    dump, clean, summary = fields
    monkeypatch.setattr(batches, "MAX_BATCH_BYTES", 1)
    interrupt(dump, output)
    max(output.parent.glob(".*.checkpoints/*/*/*"), key=lambda path: path.stat().st_mtime_ns).unlink()
    assert extract_articles(dump, output) == summary
    assert output.read_bytes() == clean


def test_an_interrupted_run_keeps_the_old_file_and_goes_on(fields, output):
    dump, clean, summary = fields
    output.parent.mkdir()
    output.write_bytes(b"earlier")
    interrupt(dump, output)
    assert output.read_bytes() == b"earlier"
    listener = Listener()
    assert extract_articles(dump, output, progress=listener) == summary
    assert listener.totals["Extracting"] == dump.stat().st_size - 3 * SHARD_BYTES
    assert output.read_bytes() == clean
    assert list(output.parent.iterdir()) == [output]


@pytest.mark.parametrize(("prelude", "said"), [(DIE_BEFORE_A_CHECKPOINT, ""), (LIMIT_FILES, "make room")])
def test_a_killed_run_or_a_refused_write_goes_on(fields, output, prelude, said):
    pytest.importorskip("resource")
    dump, clean, _ = fields
    stopped = subprocess.run([sys.executable, "-c", EXTRACT, dump, output, prelude], cwd=ROOT, capture_output=True)
    assert stopped.returncode != 0
    assert said.encode() in stopped.stderr
    assert not output.exists()
    listener = Listener()
    extract_articles(dump, output, progress=listener)
    assert "Going on" in listener.notes[0]
    assert output.read_bytes() == clean


@pytest.mark.parametrize("change", ["tables", "templates", "damage"])
def test_checkpoints_of_other_options_or_with_damage_are_dropped(fields, output, change):
    dump, clean, _ = fields
    options = {"tables": {"tables": True}, "templates": {"templates": {"a": lambda call: "b"}}}
    interrupt(dump, output, **options.get(change, {}))
    for path in output.parent.glob(".*.checkpoints/*/*/*") if change == "damage" else ():
        path.write_bytes(path.read_bytes().replace(b"1", b"2"))
    listener = Listener()
    extract_articles(dump, output, progress=listener)
    assert listener.notes == []
    assert output.read_bytes() == clean


def test_a_bad_dump_leaves_nothing(fields, output):
    dump, _, _ = fields
    dump.write_bytes(dump.read_bytes().replace(b"Field 18</title>", b"Field 18</titel>"))
    with pytest.raises(InputError, match="is not XML"):
        extract_articles(dump, output)
    assert list(output.parent.iterdir()) == []


def test_a_dump_that_is_away_for_a_while_loses_no_work(fields, output):
    dump, clean, _ = fields
    away = dump.with_name("away")

    class Unplugging(Listener):
        @contextmanager
        def step(self, *arguments):
            yield lambda amount: dump.rename(away)

    with pytest.raises(InputError, match="check the path"):
        extract_articles(dump, output, progress=Unplugging())
    away.rename(dump)
    listener = Listener()
    extract_articles(dump, output, progress=listener)
    assert "Going on" in listener.notes[0]
    assert output.read_bytes() == clean


def test_two_runs_never_write_one_file(tmp_path, output):
    with folder_beside(output, "other"), pytest.raises(RunError, match="another run is writing"):
        extract_articles(write_dump(tmp_path, PAGES), output)


def test_the_output_is_no_input_and_no_folder(tmp_path):
    dump = write_dump(tmp_path, PAGES, "multistream")
    for target in (dump, dump.with_name(INDEX_NAME), tmp_path):
        with pytest.raises(OptionError, match=r"is one of the inputs|is a folder"):
            extract_articles(dump, target)


def test_the_command(cli, tmp_path, output):
    dump = write_dump(tmp_path, [*PAGES, page("Tarn", "A {{millrace}} river.")], "xz")
    result = cli("extract", "--dump", dump, "-o", output, "--workers", 1)
    assert (result.code, result.err) == (0, "")
    assert result.out.splitlines() == [
        f"Wrote 6 articles to {output}",
        "Skipped pages: disambiguation (1), other namespace (1), redirect (1)",
        "Commonest unknown templates: Millrace (1)",
    ]
    swapped = cli("extract", "--dump", output, "-o", dump)
    assert swapped.code == 1
    assert "swapped" in swapped.err


def test_a_device_gets_only_the_articles(cli, tmp_path):
    result = cli("extract", "--dump", write_dump(tmp_path, PAGES), "-o", os.devnull, "--workers", 1)
    assert (result.code, result.out) == (0, "")
    assert "Wrote 5 articles" in result.err
