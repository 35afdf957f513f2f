"""A first build on a folder that grow_dump.py wrote with --talk and --parts, beside bare decoding.

    python scripts/benchmarks/content_export.py FOLDER [--release CHECKOUT]

Ratios are of CPU time with one worker, as the median of the rounds. The exit code is 1 if a target is missed.
"""

import argparse
import sys
import tempfile
from pathlib import Path
from statistics import mean, median

from timing import COMMAND, judge, run_python

DECODE = """
import sys, indexed_bzip2
for path in sys.argv[1:]:
    with indexed_bzip2.open(path, parallelization=1) as file:
        while file.read(1 << 20):
            pass
"""


def size_of(folder: Path) -> int:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--release", type=Path, help="a checkout of another release, for one first build")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    dump, questions = options.folder.absolute() / "parts", options.folder.absolute() / "questions.json"

    def decode() -> float:
        return run_python("bare indexed_bzip2", "-c", DECODE, *sorted(dump.glob("*.bz2"))).cpu

    def build(label: str, checkout: Path | None = None) -> tuple[float, float]:
        with tempfile.TemporaryDirectory() as name:
            cache, output = Path(name, "cache"), Path(name, "output")
            places = "--dump", dump, "--questions", questions, "--cache", cache, "-o", output
            cpu = run_python(label, *COMMAND, "build", *places, "--workers", 1, folder=checkout).cpu
            return cpu, 100 * size_of(cache) / size_of(dump)

    bare, ratios = [decode()], []
    for _ in range(options.rounds):
        cpu, share = build("first build")
        bare.append(decode())
        ratios.append(cpu / mean(bare[-2:]))
    if options.release:
        theirs, their_share = build("the release's first build", options.release)
        print(f"The release: {theirs / mean([bare[-1], decode()]):.2f} times bare decoding, cache {their_share:.0f}%")
    print(f"Rounds: {', '.join(f'{ratio:.2f}' for ratio in ratios)}")
    met = judge("times bare decoding", median(ratios), at_most=2), judge("cache, % of the dump", share, at_most=10)
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
