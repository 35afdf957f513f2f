"""Rebuild the tables on evidence in docs/results.md.

python scripts/reproduce/coverage_tables.py options DUMP QUESTIONS   coverage with each combination of options
python scripts/reproduce/coverage_tables.py search DUMP QUESTIONS    --search against the logs, plain BM25 and chance
"""

import argparse
import json
import random
from itertools import product
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from rank_bm25 import BM25Okapi

from ambigqa_evidence import build_evidence, extract_articles
from ambigqa_evidence.builder.candidates.search import search_articles
from ambigqa_evidence.builder.resources import Resources
from ambigqa_evidence.dataset.evidence import read_provenance
from ambigqa_evidence.dataset.questions import read_questions
from ambigqa_evidence.render import Renderer
from ambigqa_evidence.runtime import IN_PROCESS, SILENT
from ambigqa_evidence.text import tokenize
from ambigqa_evidence.wiki.dump import open_dump
from ambigqa_evidence.wiki.store import open_store, template_pages

DEPTH = 20
CUTOFFS = (1, 5, DEPTH)
RANDOM_DRAWS = 5


def print_row(*cells: object) -> None:
    print(
        "|",
        " | ".join(f"{cell:.1f}" if isinstance(cell, float) else str(cell or "") for cell in cells),
        "|",
        flush=True,
    )


def options_table(dump: Path, questions: Path, scratch: Path) -> None:
    print_row(
        "Matcher", "Tables", "Positives", "Coverage", "Chance", "Supported", "Bound, all", "Bound, multi", "Mean words"
    )
    for matcher, positives, tables in product(("exact", "lenient"), ("clicked", "seen"), (False, True)):
        options = {"matcher": matcher, "positives": positives, "tables": tables}
        (result,) = build_evidence(dump, questions, scratch, cache=scratch, workers=1, **options)
        figures = result.statistics
        coverages = figures.coverage, figures.chance_coverage, figures.supported_coverage
        bounds = figures.upper_bound_all, figures.upper_bound_multi
        print_row(matcher, "yes" if tables else "no", positives, *coverages, *bounds, f"{figures.mean_words:,.0f}")


def search_table(dump: Path, path: Path, scratch: Path) -> None:
    def build(**options):
        return build_evidence(dump, path, scratch, cache=scratch, workers=1, **options)[0]

    def build_from(rankings):
        run = scratch / "run.jsonl"
        lines = (
            json.dumps({"id": each.id, "titles": titles}) for each, titles in zip(questions, rankings, strict=True)
        )
        run.write_text("\n".join(lines))
        return build(run=run)

    def coverages(result):
        return result.statistics.coverage, result.statistics.chance_coverage, result.statistics.supported_coverage

    def print_ranked(name, rankings, result):
        ranked = list(zip(clicked, rankings, strict=True))
        hits = (100 * fmean(bool(clicks & set(titles[:k])) for clicks, titles in ranked) for k in CUTOFFS)
        print_row(name, *hits, *coverages(result))

    questions = read_questions(path)[0].questions
    logged = build()
    clicked = [
        {title.article for title in line.resolved if title.source == "clicked"}
        for line in read_provenance(logged.provenance)
    ]
    print_row("Candidates", *(f"Click in top {k}" for k in CUTOFFS), "Coverage", "Chance", "Supported")
    print_row("The logs", *"   ", *coverages(logged))

    searched, opened = build(search=True), open_dump(dump)
    with open_store(opened, scratch) as store:
        resources = Resources(store, IN_PROCESS, scratch / "searches", SILENT)
        renderer = Renderer.create(opened.site, pages=template_pages(opened, scratch))
        print_ranked("--search", search_articles([q.text for q in questions], DEPTH, renderer, resources), searched)

    extract_articles(dump, scratch / "articles.jsonl", workers=1)
    with (scratch / "articles.jsonl").open("rb") as lines:
        words = {article["title"]: tokenize(article["markdown"]) for article in map(json.loads, lines)}
    titles, plain = list(words), BM25Okapi(words.values())
    rankings = [plain.get_top_n(tokenize(question.text), titles, DEPTH) for question in questions]
    print_ranked("Plain BM25", rankings, build_from(rankings))

    chance = random.Random(0)
    draws = [build_from([chance.sample(titles, DEPTH) for _ in questions]) for _ in range(RANDOM_DRAWS)]
    print_row(f"{DEPTH} random articles", *"   ", *map(fmean, zip(*map(coverages, draws), strict=True)))


if __name__ == "__main__":
    tables = {"options": options_table, "search": search_table}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("table", choices=tables)
    parser.add_argument("dump", type=Path)
    parser.add_argument("questions", type=Path)
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        tables[arguments.table](arguments.dump, arguments.questions, Path(folder))
