"""One question's articles, cut to a budget."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from ambigqa_evidence.condense.document import Document
from ambigqa_evidence.condense.methods import METHODS
from ambigqa_evidence.condense.units import Unit, read_units
from ambigqa_evidence.condense.writing import write_html, write_markdown
from ambigqa_evidence.language import check_language, language_of_document
from ambigqa_evidence.model import Evidence
from ambigqa_evidence.options import choose, require_at_least
from ambigqa_evidence.text import count_words


def condense_question(
    evidence: Evidence, *, words: int, method: str = "question", language: str | None = None
) -> Evidence:
    """The evidence with at most `words` words of Markdown in all its articles. What fits already is unchanged.

    The language defaults to the one that the evidence records.
    """
    chosen = choose("method", method, METHODS)
    require_at_least("words", words, 1)
    language = language_of_evidence(evidence, language and check_language(language))
    if words_in(evidence, language) <= words:
        return evidence
    document = document_of(evidence, language)
    kept = chosen.select(document.units, chosen.rank(document), words)
    articles = list(by_article(document.units, kept))
    html = tuple(map(write_html, articles)) if evidence.html else ()
    return replace(evidence, markdown=tuple(map(write_markdown, articles)), html=html)


def language_of_evidence(evidence: Evidence, language: str | None = None) -> str:
    return language or evidence.language or language_of_document("\n".join(evidence.markdown), None)


def words_in(evidence: Evidence, language: str = "en") -> int:
    return sum(count_words(article, language) for article in evidence.markdown)


def document_of(evidence: Evidence, language: str) -> Document:
    return Document(read_units(evidence.markdown, evidence.html, language), evidence.question.text, language=language)


def by_article(units: Sequence[Unit], kept: Sequence[int]) -> Iterator[list[Unit]]:
    for _, article in groupby((units[position] for position in kept), key=lambda unit: unit.article):
        yield list(article)
