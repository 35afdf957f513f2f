"""Sentences as words, terms and bigrams, and the counts of these that summarisers weigh them by."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise

from ambigqa_evidence.text import stem, stop_words, tokenize

Bigram = tuple[str, str]


@dataclass(frozen=True)
class Sentences:
    """A text's sentences. Each view has a list for each sentence, and is made when a method first asks for it."""

    texts: Sequence[str]
    language: str = "en"

    def __len__(self) -> int:
        return len(self.texts)

    def terms_of(self, text: str) -> list[str]:
        """The terms of another text in the same language: the stems of its words that are no stop words."""
        return self._terms_among(tokenize(text, self.language))

    def _terms_among(self, words: Sequence[str]) -> list[str]:
        language, stops = self.language, stop_words(self.language)
        return [stem(word, language) for word in words if word not in stops]

    @cached_property
    def words(self) -> list[list[str]]:
        return [tokenize(text, self.language) for text in self.texts]

    @cached_property
    def terms(self) -> list[list[str]]:
        return [self._terms_among(words) for words in self.words]

    @cached_property
    def bigrams(self) -> list[list[Bigram]]:
        return [list(pairwise(words)) for words in self.words]


class TermStatistics:
    """The counts of terms and bigrams in a corpus. Make one with `fit_statistics`."""

    def __init__(self, corpus: Sentences) -> None:
        self._corpus = corpus
        self.language = corpus.language

    @cached_property
    def term_counts(self) -> Counter[str]:
        return Counter(chain.from_iterable(self._corpus.terms))

    @cached_property
    def bigram_counts(self) -> Counter[Bigram]:
        return Counter(chain.from_iterable(self._corpus.bigrams))

    @cached_property
    def _sentence_counts(self) -> Counter[str]:
        return Counter(chain.from_iterable(map(set, self._corpus.terms)))

    def idf(self, term: str) -> float:
        """With sentences as documents, smoothed so that it is positive for any term, seen or not."""
        return 1 + math.log((1 + len(self._corpus)) / (1 + self._sentence_counts[term]))
