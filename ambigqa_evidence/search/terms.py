"""How text becomes terms.

tantivy's own analyser makes English terms. In other languages they are made here, and tantivy only splits at spaces.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

from ambigqa_evidence.language import is_english
from ambigqa_evidence.text import stem, stop_words, tokenize

LONGEST_TERM = 40


def terms_of(text: str, language: str) -> list[str]:
    if is_english(language):
        return list(english_analyzer().analyze(text))
    return [stem(word, language) for word in tokenize(text, language)]


def for_index(text: str, language: str) -> str:
    """The text as a document's field takes it."""
    return text if is_english(language) else " ".join(terms_of(text, language))


def keywords_of(terms: Sequence[str], language: str) -> list[str]:
    """A question's distinct terms, without stop words unless it has no others."""
    return list(dict.fromkeys([term for term in terms if term not in _stop_terms(language)] or terms))


@cache
def english_analyzer(*, drops_commonest: bool = False) -> Any:
    """`drops_commonest` leaves out Lucene's 33 stop words, which are a third of English text."""
    builder = (
        TextAnalyzerBuilder(Tokenizer.simple()).filter(Filter.remove_long(LONGEST_TERM)).filter(Filter.lowercase())
    )
    if drops_commonest:
        builder = builder.filter(Filter.stopword("english"))
    return builder.filter(Filter.ascii_fold()).filter(Filter.stemmer("english")).build()


@cache
def _stop_terms(language: str) -> frozenset[str]:
    return frozenset(terms_of(" ".join(stop_words(language)), language))
