"""What a comparison keeps of a question, so that no article stays in memory."""

from collections.abc import Mapping
from dataclasses import dataclass

from ambigqa_evidence.dataset.evidence import Provenance
from ambigqa_evidence.evaluation.coverage import keyed_aliases, matchable
from ambigqa_evidence.evaluation.stats.figures import QuestionFigures
from ambigqa_evidence.evaluation.stats.statistics import counted_causes
from ambigqa_evidence.model import Evidence
from ambigqa_evidence.text import AnswerKey, fingerprint
from ambigqa_evidence.text.markdown import name_of


@dataclass(frozen=True, slots=True)
class AnswerState:
    matches: Mapping[str, str]  # for the title of each article that contains it, the words that matched
    miss: str | None  # the cause that the build recorded


@dataclass(frozen=True, slots=True)
class QuestionState:
    id: str
    text: str
    figures: QuestionFigures
    articles: Mapping[str, str]  # each title's fingerprint of its text
    answers: Mapping[tuple[str, ...], AnswerState]  # by their aliases, so that the order of annotations is no change
    causes: tuple[str, ...] | None  # as `stats` counts them; None without provenance


def question_state(
    evidence: Evidence,
    provenance: Provenance | None,
    figures: QuestionFigures,
    matches: Mapping[AnswerKey, Mapping[str, str]],
) -> QuestionState:
    question = matchable(evidence.question)
    misses = provenance.misses if provenance else ()
    causes = {(miss.annotation, miss.answer): miss.cause for miss in misses}
    return QuestionState(
        question.id,
        question.text,
        figures,
        {name_of(markdown): fingerprint(markdown) for markdown in evidence.markdown},
        {
            aliases: AnswerState(matches.get(key, {}), causes.get(key))
            for key, aliases in keyed_aliases(question.annotations)
        },
        tuple(counted_causes(question, misses)) if provenance else None,
    )
