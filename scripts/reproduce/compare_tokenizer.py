"""Compare `evaluate`'s tokenisation with Stanford's, which the official AmbigQA script runs. Needs Java.

    python scripts/reproduce/compare_tokenizer.py stanford-corenlp-3.4.1.jar train_light.json dev_light.json

The jar ships in the `pycocoevalcap` package. Every question and rewrite is compared, and so is every answer,
since answers hold the names, dates and signs that a system may write into a question.
"""

import argparse
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from ambigqa_evidence.dataset.questions import read_questions
from ambigqa_evidence.evaluation.scoring.treebank import question_words
from ambigqa_evidence.text import normalize_answer


def stanford_words(jar: Path, texts: Sequence[str]) -> list[tuple[str, ...]]:
    command = ["java", "-cp", str(jar), "edu.stanford.nlp.process.PTBTokenizer", "-preserveLines", "-lowerCase"]
    lines = subprocess.run(command, input="\n".join(texts), capture_output=True, check=True, encoding="utf-8").stdout
    return [tuple(normalize_answer(line).split()) for line in lines.removesuffix("\n").split("\n")]


def count_differences(label: str, jar: Path, texts: set[str]) -> int:
    lines = sorted({" ".join(text.split()) for text in texts} - {""})
    differences = 0
    for text, expected in zip(lines, stanford_words(jar, lines), strict=True):
        if question_words(text) != expected:
            differences += 1
            print(f"{text}\n  Stanford: {' '.join(expected)}\n  ours:     {' '.join(question_words(text))}")
    print(f"{label}: {differences} of {len(lines):,} differ")
    return differences


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("jar", type=Path)
    parser.add_argument("questions", type=Path, nargs="+")
    arguments = parser.parse_args()

    questions = [
        question for path in arguments.questions for each in read_questions(path) for question in each.questions
    ]
    answers = [answer for question in questions for each in question.annotations for answer in each.answers]
    rewrites = {rewrite for answer in answers for rewrite in (answer.question or "").split("|")}
    differences = count_differences("questions", arguments.jar, rewrites | {question.text for question in questions})
    differences += count_differences("answers", arguments.jar, {alias for each in answers for alias in each.aliases})
    sys.exit(differences > 0)


if __name__ == "__main__":
    main()
