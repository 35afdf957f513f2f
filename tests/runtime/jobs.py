"""Commands on a small dump, for the tests that disturb them."""

import random
from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.builder import tripwire
from tests.dumps import page, redirect, write_dump
from tests.questions import question, write_questions

PATIENCE = 300  # seconds before a hang counts as one
ARTICLES = 60
WORDS = ["mill", "river", "wheel", "grain", "flood", "stone", "ward", "quay", "ferry", "salt", "road", "bridge"]
PACKAGINGS = {"indexed": "multistream", "unindexed": "xml", "search": "xml", "extract": "multistream", "corpus": "bz2"}


@dataclass
class Job:
    arguments: list  # but for the workers
    folder: Path  # of the outputs
    expected: dict

    def outputs(self, hidden=False):
        paths = self.folder.iterdir() if self.folder.exists() else ()
        return {path.name: path.read_bytes() for path in paths if hidden or not path.name.startswith(".")}


def prepare_job(kind, folder, cli, monkeypatch):
    """The paths are relative to `folder`, the new working folder. What to expect comes from an undisturbed run."""
    tripwire.set_constants(tripwire.SMALL_SHARDS, monkeypatch.setattr)
    monkeypatch.chdir(folder)
    dump = write_dump(folder, _pages(), PACKAGINGS[kind]).relative_to(folder)
    write_questions(folder / "dev.json", [_question(number) for number in range(0, ARTICLES, 5)])
    if kind == "search":
        pytest.importorskip("tantivy")
        tripwire.set_constants(tripwire.SMALL_COMMITS, monkeypatch.setattr)

    def arguments(output, cache):
        if kind == "extract":
            return ["extract", "--dump", str(dump), "-o", f"{output}/articles.jsonl"]
        if kind == "corpus":
            return ["corpus", "--dump", str(dump), "-o", output, "--shard-size", "50"]
        source = ["--search"] if kind == "search" else []
        return ["build", "--dump", str(dump), "--questions", "dev.json", "-o", output, "--cache", cache, *source]

    assert cli(*arguments("expected", "expected-cache"), "--workers", 1).code == 0
    expected = {path.name: path.read_bytes() for path in (folder / "expected").iterdir()}
    return Job(arguments("out", "cache"), folder / "out", expected)


def _pages():
    chance = random.Random(0)
    for number in range(ARTICLES):
        yield page(f"Mill {number}", f"Built by Miller{number}. {' '.join(chance.choices(WORDS, k=100))}.")
        if number % 5 == 0:
            yield redirect(f"Old mill {number}", f"Mill {number}")


def _question(number):
    seen = [f"Mill {number + offset}" for offset in range(5)]
    text = f"Who built mill {number} by the {WORDS[number % len(WORDS)]}?"
    return question([f"Miller{number}", "Nobody"], [f"Old mill {number}"], seen, id=str(number), text=text)
