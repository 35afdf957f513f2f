"""One question's evidence, explained: where each answer occurs, or why it is missing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from ambigqa_evidence.dataset.evidence import Manifest, Provenance
from ambigqa_evidence.dataset.questions import searchable
from ambigqa_evidence.evaluation.coverage import Coverage, best_annotation
from ambigqa_evidence.evaluation.marks import best_supported
from ambigqa_evidence.model import Answer, Evidence, Question
from ambigqa_evidence.report.causes import CAUSES, UNRECORDED, remedies
from ambigqa_evidence.report.context import Context, context_of
from ambigqa_evidence.text import SUPPORTED, AnswerKey, Criteria, Judge, SearchableText
from ambigqa_evidence.text.markdown import name_of


@dataclass(frozen=True, slots=True)
class ExplainedAnswer:
    """An answer with its occurrences, or with the cause of its miss."""

    answer: Answer
    contexts: tuple[Context, ...]  # each article's best place, best first; for a miss, those of another spelling
    cause: str | None = None  # a key of CAUSES, or None if the answer was found
    cause_title: str | None = None  # the article that nearly had it, or the page that is not in the dump
    remedy: str = ""  # what may recover a miss

    @property
    def found(self) -> bool:
        return self.cause is None

    @property
    def support(self) -> float | None:
        """The support of its best occurrence, from 0 to 1. None for a miss."""
        return self.contexts[0].support if self.found else None

    @property
    def why_missed(self) -> str:
        if self.cause is None:
            return ""
        reason = CAUSES.get(self.cause, self.cause)
        return f"{reason} ({self.cause_title})" if self.cause_title else reason


@dataclass(frozen=True, slots=True)
class Explanation:
    """A question with its articles' titles, its explained answers and its provenance."""

    question: Question
    titles: tuple[str, ...]  # of the articles, in the file's order
    word_counts: tuple[int, ...]
    answers: tuple[tuple[ExplainedAnswer, ...], ...]  # for each annotation; empty if there is nothing to look for
    provenance: Provenance | None

    @property
    def found(self) -> set[AnswerKey]:
        return {
            (annotation, index)
            for annotation, answers in enumerate(self.answers)
            for index, answer in enumerate(answers)
            if answer.found
        }

    @property
    def supported(self) -> set[AnswerKey]:
        return {key for key in self.found if (self.answers[key[0]][key[1]].support or 0) >= SUPPORTED}

    @property
    def best(self) -> Coverage:
        return best_annotation(self.question.annotations, self.found)

    @property
    def counted_answers(self) -> tuple[ExplainedAnswer, ...]:
        """The answers of the best annotation, which are those that the statistics count."""
        return self.answers[self.best.annotation] if self.answers else ()


def explain_evidence(
    evidence: Evidence,
    provenance: Provenance | None,
    criteria: Criteria,
    texts: Sequence[SearchableText],
    build: Manifest | None,
) -> Explanation:
    """Search `texts`, the prepared articles, for each answer. Provenance gives the causes of misses."""
    question = searchable(evidence.question)
    recorded = {(miss.annotation, miss.answer): miss for miss in provenance.misses} if provenance else {}
    advice = remedies(provenance.format_version if provenance else None, build)
    found = _contexts(evidence, question, texts, criteria.judge)

    @cache
    def other_spellings() -> dict[AnswerKey, tuple[Context, ...]]:
        lenient = replace(criteria, matcher="lenient")
        return _contexts(evidence, question, list(map(lenient.prepare, evidence.markdown)), Judge())

    def explain(key: AnswerKey, answer: Answer) -> ExplainedAnswer:
        if key in found:
            return ExplainedAnswer(answer, found[key])
        miss = recorded.get(key)
        places = other_spellings().get(key, ()) if miss is None or miss.cause == "other_spelling" else ()
        cause = miss.cause if miss else "other_spelling" if places else UNRECORDED
        remedy = "" if cause == UNRECORDED else advice.get(cause, "")
        return ExplainedAnswer(answer, places, cause, miss.title if miss else None, remedy)

    return Explanation(
        evidence.question,
        tuple(map(name_of, evidence.markdown)),
        tuple(map(criteria.count_words, evidence.markdown)),
        tuple(
            tuple(explain((position, index), answer) for index, answer in enumerate(annotation.answers))
            for position, annotation in enumerate(evidence.question.annotations if question.annotations else ())
        ),
        provenance,
    )


def _contexts(
    evidence: Evidence, question: Question, texts: Sequence[SearchableText], judge: Judge
) -> dict[AnswerKey, tuple[Context, ...]]:
    contexts: dict[AnswerKey, list[Context]] = {}
    for position, text in enumerate(texts):
        (occurrences,) = best_supported(text, [question], judge)
        for key, occurrence in occurrences.items():
            contexts.setdefault(key, []).append(context_of(evidence.markdown[position], position, occurrence))
    return {key: tuple(sorted(each, key=lambda context: -(context.support or 0))) for key, each in contexts.items()}
