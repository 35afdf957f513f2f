"""An inverted index, for scoring many questions against one large corpus by Okapi BM25."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ambigqa_evidence.text.bm25.scores import length_norms, okapi_idf, saturate
from ambigqa_evidence.text.bm25.terms import Hashes, count_in_each, count_terms, runs_of

BATCH = 32  # texts; NumPy costs more to call than to run on a single passage

Weights = NDArray[np.float32]


class Index(NamedTuple):
    """Term i is in the texts `positions[starts[i] : starts[i + 1]]`, and adds `weights` there to their scores."""

    terms: Hashes  # sorted
    starts: NDArray[np.intp]
    positions: NDArray[np.uint32]
    weights: Weights

    def scores(self, query: str, size: int, language: str | None = None) -> Weights:
        """The score of each of the `size` texts. It equals that of `score_texts`, in single precision."""
        scores = np.zeros(size, np.float32)
        words = count_terms(query, language)
        for word, count, term in zip(words.hashes, words.counts, self.terms.searchsorted(words.hashes), strict=True):
            if term < len(self.terms) and self.terms[term] == word:
                cells = slice(self.starts[term], self.starts[term + 1])
                np.add.at(scores, self.positions[cells], self.weights[cells] * np.float32(count))
        return scores


def index_texts(texts: Iterable[str], language: str | None = None) -> Index:
    all_hashes, all_counts = bytearray(), bytearray()
    distinct: list[int] = []
    lengths: list[int] = []
    rest = iter(texts)
    while batch := list(islice(rest, BATCH)):
        hashes, counts, their_distinct, their_lengths = count_in_each(batch, language)
        all_hashes += hashes.tobytes()
        all_counts += counts.tobytes()
        distinct += their_distinct.tolist()
        lengths += their_lengths.tolist()
    hashes = np.frombuffer(all_hashes, np.uint64)
    if not len(hashes):
        return Index(hashes, np.zeros(1, np.intp), np.zeros(0, np.uint32), np.zeros(0, np.float32))
    order = hashes.argsort()
    hashes.sort()
    starts, document_frequencies = runs_of(hashes)
    terms = hashes[starts]
    del hashes, all_hashes  # the largest array, freed before the next ones are made
    positions = np.arange(len(lengths), dtype=np.uint32).repeat(distinct)[order]
    frequencies = np.frombuffer(all_counts, np.uint32)[order].astype(np.float32)
    del order, all_counts
    weights = saturate(frequencies, length_norms(np.array(lengths, np.float32))[positions])
    idf = okapi_idf(len(lengths), document_frequencies, document_frequencies)
    weights *= idf.astype(np.float32).repeat(document_frequencies)
    return Index(terms, np.append(starts, len(positions)), positions, weights)
