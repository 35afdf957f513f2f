"""Time `retrieve` beside bm25s, each from a passage file to a run. The exit code is 1 if a target is missed.

    python scripts/benchmarks/retrieval.py CORPUS QUESTIONS [--passages 870000]

The corpus is repeated up to that size, and each further copy of a passage starts a word later. bm25s gets titles, stop
words and the stemmer that its README suggests, and does not save its index.
"""

import argparse
import json
import sys
import tempfile
from itertools import count, islice
from pathlib import Path
from statistics import fmean

from timing import COMMAND, judge, run_python

DEPTH = 100
TOP = 20


def grow(corpus: Path, size: int, path: Path) -> None:
    from ambigqa_evidence import read_passages

    copies = ((copy, passage) for copy in count() for passage in read_passages(corpus))
    with path.open("w") as file:
        for number, (copy, passage) in enumerate(islice(copies, size)):
            words = passage.text.split()
            print(
                json.dumps({"id": number, "title": passage.title, "text": " ".join(words[copy:] or words)}), file=file
            )


def with_bm25s(corpus: Path, questions: Path, run: Path) -> None:
    import bm25s
    import Stemmer

    from ambigqa_evidence import read_questions

    def tokenize(texts: list[str]) -> object:
        return bm25s.tokenize(texts, stopwords="en", stemmer=Stemmer.Stemmer("english"), show_progress=False)

    retriever, (asked,) = bm25s.BM25(), read_questions(questions)
    with corpus.open() as lines:
        terms = tokenize([f"{each['title']}\n{each['text']}" for each in map(json.loads, lines)])
    retriever.index(terms, show_progress=False)
    ranked = retriever.retrieve(tokenize([each.text for each in asked]), k=DEPTH, show_progress=False)
    with run.open("w") as file:
        for question, ids, scores in zip(asked, *ranked, strict=True):
            for rank, (passage, score) in enumerate(zip(ids, scores, strict=True), 1):
                print(question.id, "Q0", passage, rank, score, "bm25s", file=file)


def answered(corpus: Path, questions: Path, run: Path) -> float:
    """The share of the questions with an answer in their top passages, in per cent, by DPR's matcher."""
    from ambigqa_evidence import read_passages, read_questions
    from ambigqa_evidence.dataset.results import ranking_of, read_run
    from ambigqa_evidence.text import Criteria

    rankings, (asked,) = read_run(run), read_questions(questions)
    wanted = {passage for ranking in rankings.values() for passage in ranking[:TOP]}
    criteria = Criteria("dpr", "en")
    texts = {
        each.id: criteria.prepare(each.text, is_markdown=False) for each in read_passages(corpus) if each.id in wanted
    }
    return 100 * fmean(any(texts[id].find(each.aliases) for id in ranking_of(each, rankings)[:TOP]) for each in asked)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("questions", type=Path)
    parser.add_argument("--passages", type=int, default=870_000)
    parser.add_argument("--bm25s", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.bm25s:
        return with_bm25s(options.corpus, options.questions, options.bm25s)
    with tempfile.TemporaryDirectory() as scratch:
        corpus, our_run, their_run, cache = (
            Path(scratch, name) for name in ("corpus.jsonl", "ours", "theirs", "cache")
        )
        grow(options.corpus, options.passages, corpus)
        retrieve = *COMMAND, "retrieve", "--corpus", corpus, "--questions", options.questions, "-o", our_run
        ours, _ = (
            run_python(name, *retrieve, "--cache", cache, "--workers", 1) for name in ("retrieve", "indexed already")
        )
        print(f"Index: {sum(path.stat().st_size for path in cache.rglob('*')) / 1e6:.0f} MB")
        theirs = run_python("bm25s", __file__, corpus, options.questions, "--bm25s", their_run)
        peer = answered(corpus, options.questions, their_run)
        met = [
            judge("CPU, bm25s / retrieve", theirs.cpu / ours.cpu, at_least=1.5),
            judge("Memory in MB", ours.megabytes, at_most=1000),
            judge(f"Answers in the top {TOP}", answered(corpus, options.questions, our_run), at_least=peer),
        ]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
