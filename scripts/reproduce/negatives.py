"""Measure what the rule for negatives catches and loses by looking for answers in other words.

    python scripts/reproduce/negatives.py PARAPHRASES.jsonl CORPUS QUESTIONS.json

Each line of the first has `question`, `answers`, `title`, `passage` and `label`. The corpus is a folder of JSON Lines.
"""

import argparse
import json
from collections import Counter
from itertools import islice
from pathlib import Path

import numpy as np

from ambigqa_evidence import read_questions
from ambigqa_evidence.sampler import NegativeRule
from ambigqa_evidence.sampler.collection import TitledText
from ambigqa_evidence.text import Criteria, index_texts

HARDEST = 10


def records(*paths: Path) -> list[dict]:
    return [json.loads(line) for path in paths for line in path.read_bytes().splitlines()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ("paraphrases", "corpus", "questions"):
        parser.add_argument(name, type=Path)
    options = parser.parse_args()

    rows, caught = Counter(), Counter()
    for row in records(options.paraphrases):
        rule = NegativeRule(Criteria(), row["question"], row["answers"])
        rows[row["label"]] += 1
        caught[row["label"]] += not rule.allows(TitledText(row["title"], row["passage"]))
    for label, count in rows.items():
        print(f"{label}: caught {caught[label]} of {count}")

    passages = [TitledText(row["title"], row["text"]) for row in records(*sorted(options.corpus.glob("*.jsonl")))]
    index, lost = index_texts(passage.text for passage in passages), []
    for question in (each for split in read_questions(options.questions) for each in split):
        rule = NegativeRule(Criteria(), question.text, question.aliases)
        ranked = (passages[at] for at in np.argsort(-index.scores(question.text, len(passages)), kind="stable"))
        hardest = islice((passage for passage in ranked if rule.plainly_allowed([passage])[0]), HARDEST)
        lost += map(rule.loosely_forbids, hardest)
    print(f"lost {sum(lost)} of the {len(lost)} hardest negatives ({np.mean(lost):.1%})")


if __name__ == "__main__":
    main()
