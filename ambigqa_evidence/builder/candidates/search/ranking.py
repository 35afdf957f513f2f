"""Ranking articles for a question: BM25 on title, lead and body, and a bonus for an article that the question names."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import orjson
from tantivy import Occur, Query

from ambigqa_evidence.builder.candidates.search.schema import open_index, page_of, stop_terms, terms_of
from ambigqa_evidence.runtime.checkpoints import checkpoint_path, checkpointed

FIELD_WEIGHTS = {"body": 1.0, "lead": 0.5, "title": 0.5}
LONGEST_NAME = 10  # terms
# tantivy adds single-precision scores in an order that depends on the index's segments, and so on its threads.
# Scores are therefore rounded, and added again in a fixed order if that error could change the rounding.
SCORE_DIGITS = 2
SUMMING_ERROR = 4e-6  # as a share of the score
SPARE_HITS = 20


def rank_all(index_folder: Path, language: str, limit: int, scratch: Path, queries: Sequence[str]) -> list[list[str]]:
    def work(_: object) -> list[list[str]]:
        index = open_index(index_folder, language)
        searcher = index.searcher()
        return [_best(_query(text, language, index.schema, searcher), searcher, limit) for text in queries]

    rankings: list[list[str]] = checkpointed(checkpoint_path(scratch, queries), work)
    return rankings


def _query(text: str, language: str, schema: Any, searcher: Any) -> Any:
    # Built from terms and never parsed, so that nothing in a question is taken for query syntax.
    terms = terms_of(text, language)
    keywords = dict.fromkeys([term for term in terms if term not in stop_terms(language)] or terms)
    clauses = [
        Query.boost_query(Query.term_query(schema, field, term, "freq"), weight)
        for field, weight in FIELD_WEIGHTS.items()
        for term in keywords
    ]
    # A name counts for as much as its words are rare.
    rarity = {term: _idf(term, searcher) for term in keywords}
    for name in dict.fromkeys(_runs(terms)):
        term = " ".join(name)
        if (bonus := sum(rarity.get(word, 0.0) for word in name)) and searcher.doc_freq("name", term):
            clauses.append(Query.const_score_query(Query.term_query(schema, "name", term, "basic"), bonus))
    return Query.boolean_query([(Occur.Should, clause) for clause in clauses])


def _best(query: Any, searcher: Any, limit: int) -> list[str]:
    """The titles of the best hits. Equal scores go by title."""
    contenders = _contenders(query, searcher, limit)
    ranked = sorted((-_rounded(score, query, searcher, at), page_of(searcher.doc(at))) for score, at in contenders)
    return [title for _, title in ranked[:limit]]


def _contenders(query: Any, searcher: Any, limit: int) -> list[tuple[float, Any]]:
    """The best hits, and all that might tie with the last of them."""
    wanted = limit + SPARE_HITS
    while len(hits := searcher.search(query, wanted, count=False).hits) > limit:
        lowest = hits[limit - 1][0] * (1 - 2 * SUMMING_ERROR) - 10**-SCORE_DIGITS
        if len(hits) < wanted or hits[-1][0] < lowest:
            return [hit for hit in hits if hit[0] >= lowest]
        wanted *= 8
    return list(hits)


def _rounded(score: float, query: Any, searcher: Any, address: Any) -> float:
    if round(score * (1 - SUMMING_ERROR), SCORE_DIGITS) != round(score * (1 + SUMMING_ERROR), SCORE_DIGITS):
        clauses = orjson.loads(query.explain(searcher, address).to_json())["details"]
        score = math.fsum(clause["value"] for clause in clauses)
    return round(score, SCORE_DIGITS)


def _runs(terms: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """Of two terms or more. Nearly every single word is some article's title, and the title field counts it already."""
    for start in range(len(terms)):
        for end in range(start + 2, min(start + LONGEST_NAME, len(terms)) + 1):
            yield tuple(terms[start:end])


def _idf(term: str, searcher: Any) -> float:
    holders = searcher.doc_freq("body", term)
    return math.log1p((searcher.num_docs - holders + 0.5) / (holders + 0.5))
