"""The peer of building.py: what a user would write with wikiextractor, DPR's matcher and rank-bm25.

    python scripts/benchmarks/glue.py DUMP QUESTIONS OUTPUT PROCESSES

DPR's matcher comes from Pyserini: pip install wikiextractor regex, then pip install --no-deps pyserini.

The glue is spared what it can be: wikiextractor expands no templates and runs in parallel, only wanted articles are
kept, and each is searched once a question. It follows no redirect, completes no title, and writes neither HTML nor
provenance.
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from pyserini.eval.evaluate_dpr_retrieval import SimpleTokenizer, has_answers
from rank_bm25 import BM25Okapi

from ambigqa_evidence.dataset.questions import read_questions
from ambigqa_evidence.model import Question

ARTICLES = 3
WORD = re.compile(r"\w+")


def convert(dump: str, wanted: set[str], processes: str) -> dict[str, str]:
    with tempfile.TemporaryDirectory() as folder:
        options = ["--json", "--no-templates", "--quiet", "--processes", processes, "--output", folder]
        subprocess.run([sys.executable, "-m", "wikiextractor.WikiExtractor", *options, dump], check=True)
        pages = (json.loads(line) for path in Path(folder).glob("*/*") for line in path.read_bytes().splitlines())
        return {page["title"]: page["text"] for page in pages if page["title"] in wanted and page["text"]}


def draw(question: str, positives: list[str], negatives: list[str], chance: np.random.Generator) -> list[str]:
    places = min(ARTICLES - len(positives), len(negatives))
    if places <= 0:
        return positives
    index = BM25Okapi([WORD.findall(text.lower()) for text in positives + negatives])
    scores = index.get_scores(WORD.findall(question.lower()))[len(positives) :]
    weights = np.exp(scores - scores.max())
    return positives + [negatives[at] for at in chance.choice(len(scores), places, False, weights / weights.sum())]


def titles_of(question: Question) -> list[str]:
    seen = (result.title for search in question.log.searches for result in search.results)
    return list(dict.fromkeys([*question.log.clicked, *seen]))


def main(dump: str, questions_path: str, output: str, processes: str) -> None:
    questions = [question for each in read_questions(questions_path) for question in each.questions]
    texts = convert(dump, {title for question in questions for title in titles_of(question)}, processes)
    chance = np.random.default_rng(0)
    tokenizer = SimpleTokenizer()
    records = []
    for question in questions:
        titles = [title for title in titles_of(question) if title in texts]
        holds = {title: has_answers(texts[title], question.aliases, tokenizer) for title in titles}
        positives = [texts[title] for title in holds if holds[title] and title in question.log.clicked]
        negatives = [texts[title] for title in holds if not holds[title]]
        records.append({"id": question.id, "articles_plain_text": draw(question.text, positives, negatives, chance)})
    Path(output).write_text(json.dumps(records))


if __name__ == "__main__":
    main(*sys.argv[1:])
