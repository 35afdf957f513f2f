"""How a dump's passages end, how many ids survive an edit, and BM25 answer recall beside DPR's windows.

    python scripts/reproduce/corpus_tables.py DUMP.xml.bz2 QUESTIONS.json [MORE_QUESTIONS.json ...]

It needs bm25s. Whole passages are taken in rank order for as long as they fit into a budget of words.
"""

import argparse
import bz2
import re
import tempfile
from collections.abc import Sequence
from itertools import accumulate, compress, product
from pathlib import Path
from statistics import fmean

import bm25s
import Stemmer

from ambigqa_evidence import Question, build_corpus
from ambigqa_evidence.dataset.passages import Passage, read_passages
from ambigqa_evidence.dataset.questions import read_questions
from ambigqa_evidence.evaluation.intervals import paired_change
from ambigqa_evidence.text import find_answers, prepare

SENTENCE_END = re.compile(r"""[.!?]["”’')\]]*$""")
WIKITEXT = re.compile(r"(<text[^>/]*>)([^<]*)")
FIRST_HEADING = re.compile(r"^==[^=]|\Z", re.MULTILINE)
NEW_SECTION = "\n== Recent years ==\nThis sentence was added later.\n"
SCRAP = 20  # words
BUDGETS = (100, 500, 2000)
DEPTH = 200
CORPORA = {
    "DPR's windows": {"split": "words", "keep_link_sections": True},
    "Sentences": {},
}


def write_edited(path: Path, edited: Path) -> None:
    """A copy of a bzip2 dump in which each article has a further section after its lead."""

    def edit(text: re.Match[str]) -> str:
        is_redirect = text[2].lstrip().upper().startswith("#REDIRECT")
        return text[0] if is_redirect else text[1] + FIRST_HEADING.sub(NEW_SECTION + r"\g<0>", text[2], count=1)

    edited.write_bytes(WIKITEXT.sub(edit, bz2.decompress(path.read_bytes()).decode()).encode())


def recalls(passages: Sequence[Passage], questions: Sequence[Question]) -> dict[int, list[float]]:
    """For each budget, each question's share of answers, by its best annotation, in per cent."""
    options = {"stopwords": "en", "stemmer": Stemmer.Stemmer("english"), "show_progress": False}
    retriever = bm25s.BM25()
    retriever.index(bm25s.tokenize([f"{each.title} {each.text}" for each in passages], **options), show_progress=False)
    queries = bm25s.tokenize([question.text for question in questions], **options)
    rankings, _ = retriever.retrieve(queries, k=DEPTH, show_progress=False)
    shares: dict[int, list[float]] = {budget: [] for budget in BUDGETS}
    for question, ranking in zip(questions, rankings, strict=True):
        texts = [passages[number].text for number in ranking]
        totals = list(accumulate(len(text.split()) for text in texts))
        for budget in BUDGETS:
            read = "".join(f"* {text}\n" for text, total in zip(texts, totals, strict=True) if total <= budget)
            found = find_answers(prepare(read, language="en"), question.annotations)
            annotations = enumerate(question.annotations)
            best = max(sum(key[0] == number for key in found) / len(each.answers) for number, each in annotations)
            shares[budget].append(100 * best)
    return shares


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("dump", type=Path)
    parser.add_argument("questions", type=Path, nargs="+")
    options = parser.parse_args()
    sets = [each for path in options.questions for each in read_questions(path)]
    named = [(each.name, question) for each in sets for question in each.questions if question.annotations]
    baseline = None
    with tempfile.TemporaryDirectory() as scratch:
        corpus, edited = Path(scratch, "corpus"), Path(scratch, "edited.xml")
        write_edited(options.dump, edited)
        for name, settings in CORPORA.items():
            build_corpus(options.dump, corpus, **settings)
            passages = list(read_passages(corpus))
            sizes = [len(passage.text.split()) for passage in passages]
            ends = 100 * fmean(bool(SENTENCE_END.search(passage.text)) for passage in passages)
            scraps = 100 * fmean(size < SCRAP for size in sizes)
            print(f"{name}: {len(passages):,} passages of {fmean(sizes):.0f} words")
            print(f"  {ends:.1f}% end with a sentence, {scraps:.1f}% have under {SCRAP} words")
            shares = recalls(passages, [question for _, question in named])
            baseline = baseline or shares
            for each, budget in product(sets, BUDGETS):
                is_in_set = [set_name == each.name for set_name, _ in named]
                change = paired_change(*(list(compress(side[budget], is_in_set)) for side in (baseline, shares)))
                interval = "{:+.1f} to {:+.1f}".format(*change.interval)
                print(f"  {each.name}, answer recall in {budget} words: {change.after:.1f} ({interval})", flush=True)
            build_corpus(edited, corpus, **settings)
            survivors = {each.id for each in passages} & {each.id for each in read_passages(corpus)}
            print(f"  {100 * len(survivors) / len(passages):.2f}% of the ids survive a new section", flush=True)


if __name__ == "__main__":
    main()
