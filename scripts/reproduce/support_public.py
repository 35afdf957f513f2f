"""Score the judges of support on matches that public benchmarks labelled.

    python scripts/reproduce/support_public.py support-public.jsonl [--sample 150]

Each line has `benchmark`, `question`, `answer`, `title`, `section`, `passage`, `start` and `label`.
"""

import argparse
import json
import random
from collections import defaultdict
from pathlib import Path

import numpy as np

from ambigqa_evidence import Claim, answer_supports
from ambigqa_evidence.text import JUDGES, SUPPORTED


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("matches", type=Path)
    parser.add_argument("--judge", action="append", choices=JUDGES, help="repeatable; by default, all")
    parser.add_argument("--sample", type=int, help="at most this many right and as many other matches of a benchmark")
    options = parser.parse_args()

    benchmarks = defaultdict(lambda: ([], []))
    for record in map(json.loads, options.matches.read_bytes().splitlines()):
        claim = Claim(**{field: record[field] for field in Claim.__dataclass_fields__})
        benchmarks[record["benchmark"]][record["label"] != "supports"].append(claim)

    print("judge   benchmark  AUC    passed of the right and of the others")
    for judge in options.judge or JUDGES:
        for name, groups in benchmarks.items():
            samples = (random.Random(0).sample(each, min(options.sample or len(each), len(each))) for each in groups)
            right, others = (np.array(answer_supports(sample, judge=judge, language="en")) for sample in samples)
            auc = (np.sign(right[:, None] - others).mean() + 1) / 2
            print(f"{judge:7} {name:10} {auc:.3f}", *(f"{(each >= SUPPORTED).mean():.0%}" for each in (right, others)))


if __name__ == "__main__":
    main()
