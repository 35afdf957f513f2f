"""Candidates for questions without logs, by full-text search over the dump's articles. Needs the search extra.

An article's score is its BM25 on title, lead and body, with a bonus if the question names it.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, cast

from ambigqa_evidence.builder.resources import Resources, in_shards
from ambigqa_evidence.render import KILLED_WORKER, TIME_LIMIT, Renderer
from ambigqa_evidence.runtime.cache import search_path
from ambigqa_evidence.search import Document, Schema, Searcher, finished_index, for_index, keywords_of, terms_of
from ambigqa_evidence.text.markdown import lead_of
from ambigqa_evidence.wiki.store import PackedPage, Store

FIELD_WEIGHTS = {"body": 1.0, "lead": 0.5, "title": 0.5}
LONGEST_NAME = 10  # terms
QUALIFIER = re.compile(r" \([^()]*\)$")
QUERIES_PER_SHARD = 50
CUT_SHORT = {TIME_LIMIT: "the time limit stopped the templates", KILLED_WORKER: "a worker died twice of the modules"}


def search_articles(queries: Sequence[str], limit: int, renderer: Renderer, resources: Resources) -> list[list[str]]:
    """For each query, the titles of the best articles, best first. The first search of a dump builds its index."""
    store = cast(Store, resources.store)  # a source that is not whole has been refused
    # An unfinished index goes on after its last title, which is right only in the order that it was begun in.
    folder = search_path(store.folder, f"{renderer.identity[:12]}-{store.order}")
    schema = Schema(renderer.site.language, tuple(FIELD_WEIGHTS), ("name",))
    shards = (queries[at : at + QUERIES_PER_SHARD] for at in range(0, len(queries), QUERIES_PER_SHARD))
    rankings: list[list[str]] = []
    with (
        finished_index(
            folder, schema, partial(_remaining, store, renderer, resources), resources.workers.count, resources.progress
        ),
        resources.progress.step("Searching", len(queries), "questions") as advance,
    ):
        for ranked in resources.workers.map(partial(_rank, folder, schema, limit), shards):
            rankings += ranked
            advance(len(ranked))
    return rankings


def _remaining(
    store: Store, renderer: Renderer, resources: Resources, count: int, last_title: str | None
) -> Iterator[Document]:
    shards = in_shards(store.articles(after=last_title))
    with resources.progress.step("Indexing for search", store.count_articles(), "articles") as advance:
        advance(count)
        for documents, warnings in resources.workers.map(partial(_documents, renderer), shards):
            for warning in warnings:
                resources.progress.warn(warning)
            yield from documents
            advance(len(documents))


def _documents(renderer: Renderer, pages: Iterable[PackedPage]) -> tuple[list[Document], list[str]]:
    """Each page's document, and a warning for each whose templates were cut short."""
    articles = {page.title: renderer.parse(page.unpack()) for page in pages}
    documents = [_document(title, each.markdown, renderer.site.language) for title, each in articles.items()]
    return documents, [
        f"{problem} of {title}, as it was indexed"
        for title, each in articles.items()
        for gap, problem in CUT_SHORT.items()
        if gap in each.gaps
    ]


def _document(title: str, markdown: str, language: str) -> Document:
    """`name` is the title as a question would say it: "Salt Road (novel)" has the one term "salt road"."""
    texts = {"title": title, "lead": lead_of(markdown), "body": markdown}
    name = " ".join(terms_of(QUALIFIER.sub("", title), language))
    return {"key": title, "name": name, **{field: for_index(text, language) for field, text in texts.items()}}


def _rank(folder: Path, schema: Schema, limit: int, queries: Sequence[str]) -> list[list[str]]:
    """Equal scores go by title."""
    searcher = Searcher(folder, schema)
    hits = (searcher.best(_clauses(query, schema.language, searcher), limit) for query in queries)
    return [[hit.key for hit in sorted(each, key=lambda hit: (-hit.score, hit.key))[:limit]] for each in hits]


def _clauses(query: str, language: str, searcher: Searcher) -> list[Any]:
    terms = terms_of(query, language)
    rarity = {term: searcher.idf("body", term) for term in keywords_of(terms, language)}
    clauses = [searcher.bm25(field, term, weight) for field, weight in FIELD_WEIGHTS.items() for term in rarity]
    for words in dict.fromkeys(_runs(terms)):
        # A name counts for as much as its words are rare.
        name, bonus = " ".join(words), sum(rarity.get(word, 0.0) for word in words)
        if bonus and searcher.holders("name", name):
            clauses.append(searcher.bonus("name", name, bonus))
    return clauses


def _runs(terms: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """Of two terms or more. Nearly every single word is some article's title, and the title field counts it already."""
    for start in range(len(terms)):
        for end in range(start + 2, min(start + LONGEST_NAME, len(terms)) + 1):
            yield tuple(terms[start:end])
