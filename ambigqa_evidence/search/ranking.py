"""Asking an index, so that scores and ranks do not depend on how many threads made it."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import orjson
from tantivy import Occur, Query

from ambigqa_evidence.search.index import Schema, key_at

# tantivy adds single-precision scores in an order that depends on the index's segments, and so on its threads.
# Scores are therefore rounded, and added again in a fixed order if that error could change the rounding.
SCORE_DIGITS = 2
SUMMING_ERROR = 4e-6  # as a share of the score
SPARE_HITS = 20


class Hit(NamedTuple):
    score: float
    key: str


class Searcher:
    """A finished index. Queries are built from terms and never parsed, so nothing in a question is taken for syntax."""

    def __init__(self, folder: Path, schema: Schema) -> None:
        index = schema.open(folder)
        self._schema, self._searcher = index.schema, index.searcher()

    def bm25(self, field: str, term: str, weight: float = 1.0) -> Any:
        """A clause that gives the term's BM25 in a text field."""
        return Query.boost_query(Query.term_query(self._schema, field, term, "freq"), weight)

    def bonus(self, field: str, name: str, score: float) -> Any:
        """A clause that gives a fixed score to the documents of this name."""
        return Query.const_score_query(Query.term_query(self._schema, field, name, "basic"), score)

    def holders(self, field: str, term: str) -> int:
        return int(self._searcher.doc_freq(field, term))

    def idf(self, field: str, term: str) -> float:
        holders = self.holders(field, term)
        return math.log1p((self._searcher.num_docs - holders + 0.5) / (holders + 0.5))

    def best(self, clauses: Sequence[Any], limit: int) -> list[Hit]:
        """The `limit` best documents by the sum of the clauses, and all that may tie with the last. Not in order."""
        query = Query.boolean_query([(Occur.Should, clause) for clause in clauses])
        return [
            Hit(self._rounded(score, query, address), key_at(self._searcher, address))
            for score, address in self._contenders(query, limit)
        ]

    def _contenders(self, query: Any, limit: int) -> list[tuple[float, Any]]:
        wanted = min(limit, self._searcher.num_docs) + SPARE_HITS  # tantivy allocates for all that are asked for
        # Counting makes tantivy score every match. Otherwise it skips by bounds that depend on the segments.
        while len(hits := self._searcher.search(query, wanted, count=True).hits) > limit:
            lowest = hits[limit - 1][0] * (1 - 2 * SUMMING_ERROR) - 10**-SCORE_DIGITS
            if len(hits) < wanted or hits[-1][0] < lowest:
                return [hit for hit in hits if hit[0] >= lowest]
            wanted *= 8
        return list(hits)

    def _rounded(self, score: float, query: Any, address: Any) -> float:
        if round(score * (1 - SUMMING_ERROR), SCORE_DIGITS) != round(score * (1 + SUMMING_ERROR), SCORE_DIGITS):
            clauses = orjson.loads(query.explain(self._searcher, address).to_json())["details"]
            score = math.fsum(clause["value"] for clause in clauses)
        return round(score, SCORE_DIGITS)
