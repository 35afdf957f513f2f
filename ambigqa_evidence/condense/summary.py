"""Runs the summarisers on plain text or a list of sentences."""

import re
from collections.abc import Iterable, Mapping, Set
from numbers import Integral
from typing import TypeVar

from ambigqa_evidence.condense.document import Document
from ambigqa_evidence.condense.methods import METHODS
from ambigqa_evidence.condense.terms import Sentences, TermStatistics
from ambigqa_evidence.condense.units import Unit
from ambigqa_evidence.errors import OptionError
from ambigqa_evidence.language import check_language, language_of_document
from ambigqa_evidence.options import choose, require_at_least
from ambigqa_evidence.text import split_sentences
from ambigqa_evidence.text.markdown import Kind

Text = str | Iterable[str]
Item = TypeVar("Item")

BLANK_LINE = re.compile(r"\n\s*\n")
BREAK_INSIDE_SENTENCE = re.compile(r"[\w,;][ \r]*\n\s*[a-z]")
FINAL_STOP = re.compile(r"[.!?][\"”')]*$")


def summarize(
    text_or_sentences: Text,
    method: str = "bigramrank-ends",
    count: int = 3,
    *,
    question: str | None = None,
    statistics: TermStatistics | None = None,
    language: str | None = None,
) -> list[str]:
    """The best `count` sentences of a text, or of its sentences as you split them, in their order.

    Only the method "question" reads `question`. Terms are weighed by `statistics`, or else by the text itself.
    """
    rank = choose("method", method, METHODS).rank
    if not isinstance(count, Integral):
        raise OptionError(f"count must be a whole number of sentences, not {count!r}")
    require_at_least("count", count, 0)
    if statistics is not None and not isinstance(statistics, TermStatistics):
        raise OptionError(f"statistics must come from fit_statistics, not be a {type(statistics).__name__}")
    if method == "question" and not question:
        raise OptionError('the method "question" needs one; pass question="...", or choose another method')
    language = language and check_language(language)
    sentences = _sentences_of(text_or_sentences, language)
    language = language_of_document(" ".join(sentences), language or (statistics.language if statistics else None))
    units = [Unit(Kind.PARAGRAPH, sentence, sentence, cost=1) for sentence in sentences]
    best = rank(Document(units, question or "", statistics, language))[:count]
    return [sentences[position] for position in sorted(best)]


def fit_statistics(texts: Iterable[Text], *, language: str | None = None) -> TermStatistics:
    """The term statistics of a corpus, for `summarize` to use on other texts."""
    language = language and check_language(language)
    corpus = [texts] if isinstance(texts, str) else _listed(texts)
    sentences = [sentence for text in corpus for sentence in _sentences_of(text, language)]
    if not sentences:
        raise OptionError("there is no sentence to fit statistics on; give at least one text")
    return TermStatistics(Sentences(sentences, language_of_document(" ".join(sentences), language)))


def _sentences_of(text: Text, language: str | None) -> list[str]:
    if isinstance(text, str):
        paragraphs = map(_unwrapped, BLANK_LINE.split(text))
        return [sentence for paragraph in paragraphs for sentence in split_sentences(paragraph, language)]
    sentences = _listed(text)
    for sentence in sentences:
        if not isinstance(sentence, str):
            raise OptionError(f"a sentence must be a string, not {type(sentence).__name__}")
    return [sentence for sentence in sentences if sentence.strip()]


def _listed(items: Iterable[Item]) -> list[Item]:
    """The texts as a list. A mapping, data frame or set is refused: it would give its keys, or no order."""
    if not isinstance(items, Iterable) or isinstance(items, bytes | Mapping | Set) or hasattr(items, "columns"):
        raise OptionError(f"expected a string or a list of them, not {type(items).__name__}")
    return list(items)


def _unwrapped(paragraph: str) -> str:
    """Prose that was wrapped to a width, on one line. Lists and texts with a sentence a line stay as they are."""
    paragraph = paragraph.strip()
    most_breaks_are_inside = 2 * len(BREAK_INSIDE_SENTENCE.findall(paragraph)) >= paragraph.count("\n") > 0
    return " ".join(paragraph.split()) if most_breaks_are_inside and FINAL_STOP.search(paragraph) else paragraph
