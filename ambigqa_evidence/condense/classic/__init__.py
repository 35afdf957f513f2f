"""The classic extractive summarisers. Each gives a score for every sentence, and selects nothing."""

from collections.abc import Callable
from functools import partial

from ambigqa_evidence.condense.classic import bigramrank, lexrank, lsa, luhn, textrank
from ambigqa_evidence.condense.classic.matrix import Floats, unit_tf_idf
from ambigqa_evidence.condense.terms import Sentences, TermStatistics

Scorer = Callable[[Sentences, TermStatistics], Floats]


def centroid(sentences: Sentences, statistics: TermStatistics) -> Floats:
    """Cosine with the mean of all sentences, up to a factor (Radev et al. 2004).

    textsum sums a sentence's own weights, which only rewards length.
    """
    vectors = unit_tf_idf(sentences, statistics)
    return vectors.times(vectors.column_sums(vectors.values))


SCORERS: dict[str, Scorer] = {
    "centroid": centroid,
    "luhn": luhn.luhn,
    "lsa": lsa.lsa,
    "textrank": textrank.textrank,
    "lexrank": lexrank.lexrank,
    "bigramrank": bigramrank.bigramrank,
    "bigramrank-ends": partial(bigramrank.bigramrank, weights=bigramrank.end_weights),
    "bigramrank-middle": partial(bigramrank.bigramrank, weights=bigramrank.middle_weights),
}
