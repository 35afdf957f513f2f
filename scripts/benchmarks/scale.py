"""Run `corpus`, the search index and `build` on two folders that grow_dump.py wrote with --parts.

    python scripts/benchmarks/scale.py SMALL LARGE

Each job starts from an empty cache. On the large dump it is killed about halfway and resumed, and both runs count.
The exit code is 1 if time, memory or disk grows faster than the dump.
"""

import argparse
import json
import os
import sys
import tempfile
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from grow_dump import PARTS, QUESTIONS
from timing import COMMAND, judge, run_python

SECONDS_BETWEEN_LOOKS = 2
NOISE = 1.15


def indexing(folder: Path, scratch: Path) -> tuple[object, ...]:
    """A search for one question is nearly all indexing."""
    question = scratch / "question.json"
    question.write_text(json.dumps([{"id": "1", "question": "Who built the mill?", "answers": ["Ivo Brandt"]}]))
    return "build", "--search", "--questions", question


JOBS: dict[str, Callable[[Path, Path], tuple[object, ...]]] = {
    "corpus": lambda folder, scratch: ("corpus",),
    "search index": indexing,
    "build": lambda folder, scratch: ("build", "--questions", folder / QUESTIONS),
}


def size_of(folder: Path) -> int:
    size = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(FileNotFoundError):  # a draft or a journal
                size += Path(parent, name).stat().st_size
    return size


def peak_size(folder: Path, is_done: threading.Event) -> int:
    peak = 0
    while not is_done.wait(SECONDS_BETWEEN_LOOKS):
        peak = max(peak, size_of(folder))
    return max(peak, size_of(folder))


def measure(job: str, folder: Path, workers: int, kill_after: float | None = None) -> dict[str, float]:
    is_done = threading.Event()
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor(1) as watcher:
        scratch, label = Path(name), f"{job}, {folder.name}"
        places = "--dump", folder / PARTS, "-o", scratch / "output", "--cache", scratch / "cache"
        arguments = *COMMAND, *JOBS[job](folder, scratch), *places, "--workers", workers
        disk = watcher.submit(peak_size, scratch, is_done)
        try:
            runs = [run_python(f"{label}, killed", *arguments, kill_after=kill_after)] if kill_after else []
            runs.append(run_python(label, *arguments))
        finally:
            is_done.set()
        figures = {
            "seconds": sum(run.wall for run in runs),
            "seconds of CPU": sum(run.cpu for run in runs),
            "MB of the largest process": max(run.megabytes for run in runs),
            "GB of disk at most": disk.result() / 1e9,
        }
        print("  " + ", ".join(f"{value:.2f} {unit}" for unit, value in figures.items()), end=", ")
        print(f"{size_of(scratch) / 1e9:.2f} GB at the end", flush=True)
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("small", type=Path)
    parser.add_argument("large", type=Path)
    parser.add_argument("--jobs", nargs="+", choices=JOBS, default=list(JOBS))
    parser.add_argument("--workers", type=int, default=1, help="with more, a killed run's CPU is counted only in part")
    options = parser.parse_args()
    growth = size_of(options.large / PARTS) / size_of(options.small / PARTS)
    print(f"The large dump is {growth:.2f} times the small one.")
    met = []
    for job in options.jobs:
        small = measure(job, options.small, options.workers)
        large = measure(job, options.large, options.workers, kill_after=small["seconds"] * growth / 2)
        met += [judge(f"  growth of {unit}", large[unit] / small[unit], at_most=growth * NOISE) for unit in small]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
