"""CPU time of `export` and `stats` with one worker, beside an earlier release.

    python scripts/benchmarks/exporting.py EVIDENCE --earlier CHECKOUT [--questions 10000]

EVIDENCE is a build's file, whose questions are repeated. No two share an article, which is the slowest case.
CHECKOUT is of 577b9b8. It cannot read newer companions, so both get the evidence alone, and our `stats` them too.
The exit code is 1 if a command is less than 1.5 times as fast.
"""

import argparse
import multiprocessing
import os
import shutil
import sys
import tempfile
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

from timing import COMMAND, judge, run_python

from ambigqa_evidence.dataset.evidence import (
    EvidenceReader,
    digest_of,
    encode_evidence,
    encode_provenance,
    evidence_path,
    provenance_path,
    write_encoded,
)
from ambigqa_evidence.dataset.evidence.manifest import describe_drafts, encode_manifest, manifest_path

SPEED_UP = 1.5


def grow(seed: Path, folder: Path, questions: int) -> None:
    """Write the three files of a build with that many questions."""
    reader, path, manifest = EvidenceReader(seed), evidence_path(folder, "large"), manifest_path(folder, "large")
    assert reader.manifest, "give the evidence of a build, with its manifest"
    with path.open("wb") as file, provenance_path(folder, "large").open("wb") as lines:

        def copies():
            for number, (evidence, line) in enumerate(islice(cycle(reader.with_provenance()), questions)):
                articles = tuple(f"{article}\n\nCopy x{number}." for article in evidence.markdown)
                copy = replace(evidence, question=replace(evidence.question, id=str(number)), markdown=articles)
                lines.write(encode_provenance(replace(line, id=str(number), digest=digest_of(copy))))
                yield encode_evidence(copy)

        write_encoded(file, copies())
        described = replace(reader.manifest, evidence=describe_drafts(path.name, file, lines))
    manifest.write_bytes(encode_manifest(described, manifest))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("evidence", type=Path)
    parser.add_argument("--earlier", type=Path, required=True)
    parser.add_argument("--questions", type=int, default=10_000)
    parser.add_argument("--only", nargs="*", default=["stats", "parquet", "passages", "dpr"])
    options = parser.parse_args()
    met = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        growing = multiprocessing.Process(target=grow, args=(options.evidence, folder, options.questions))
        growing.start()
        growing.join()
        built, alone = evidence_path(folder, "large"), evidence_path(folder / "alone", "large")
        alone.parent.mkdir()
        os.link(built, alone)
        print(f"{options.questions:,} questions, {built.stat().st_size / 1e9:.2f} GB")
        for work in options.only:
            command = ["stats"] if work == "stats" else ["export", "--format", work, "-o", folder / "out"]
            earlier = run_python(f"{work}, earlier", *COMMAND, *command, alone, folder=options.earlier)
            files = {work: alone} | ({"stats with provenance": built} if work == "stats" else {})
            for label, file in files.items():
                shutil.rmtree(folder / "out", ignore_errors=True)
                ours = run_python(label, *COMMAND, *command, file, "--workers", 1)
                met.append(judge(f"speed-up of {label}", earlier.cpu / ours.cpu, at_least=SPEED_UP))
            shutil.rmtree(folder / "out", ignore_errors=True)
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
