"""Oracle predictions: spans of the articles whose answer F1 equals the upper bound."""

from collections.abc import Collection, Iterator, Sequence
from itertools import count

from ambigqa_evidence.dataset.results import PLACEHOLDER
from ambigqa_evidence.evaluation.coverage import best_annotation
from ambigqa_evidence.model import Evidence, Prediction, Question
from ambigqa_evidence.text import AnswerKey, Criteria, SearchableText, normalize_answer


def oracle_prediction(evidence: Evidence, found: Collection[AnswerKey], criteria: Criteria) -> tuple[Prediction, ...]:
    """A span for each found answer of the best annotation.

    They keep the annotation's order, so that the official script's greedy matching gives each answer its own span
    even where answers share an alias.
    """
    annotations = evidence.question.annotations
    best = best_annotation(annotations, found)
    if not best.found:
        return (Prediction(_placeholder(evidence.question)),)
    articles = [(markdown, criteria.prepare(markdown)) for markdown in evidence.markdown]
    return tuple(
        Prediction(_best_span(answer.aliases, articles))
        for index, answer in enumerate(annotations[best.annotation].answers)
        if (best.annotation, index) in found
    )


def _best_span(aliases: Sequence[str], articles: Sequence[tuple[str, SearchableText]]) -> str:
    """The first span that the official script accepts, or else the first that the matcher found."""

    def spans() -> Iterator[str]:
        return (markdown[match.start : match.end] for markdown, text in articles for match in text.find_all(aliases))

    accepted = set(map(normalize_answer, aliases))
    return next((span for span in spans() if normalize_answer(span) in accepted), None) or next(spans())


def _placeholder(question: Question) -> str:
    """A prediction that matches nothing. The official script refuses an empty list, and "" would match "A"."""
    taken = set(map(normalize_answer, question.aliases))
    return next(text for times in count(1) if normalize_answer(text := PLACEHOLDER * times) not in taken)
