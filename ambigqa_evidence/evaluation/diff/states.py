"""What a comparison keeps of a question, so that no article stays in memory."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import repeat

from ambigqa_evidence.dataset.evidence import Provenance
from ambigqa_evidence.dataset.questions import searchable
from ambigqa_evidence.evaluation.coverage import keyed_aliases
from ambigqa_evidence.evaluation.stats.figures import QuestionFigures
from ambigqa_evidence.evaluation.stats.statistics import counted_causes
from ambigqa_evidence.model import Evidence
from ambigqa_evidence.text import AnswerKey, fingerprint
from ambigqa_evidence.text.markdown import name_of


@dataclass(frozen=True, slots=True)
class ArticleState:
    text: str  # its fingerprint
    page_id: int | None = None  # these two need provenance
    revision_id: int | None = None


@dataclass(frozen=True, slots=True)
class AnswerState:
    matches: Mapping[str, str]  # for the title of each article that contains it, the words that matched
    miss: str | None  # the cause that the build recorded
    supporting: tuple[str, ...]  # the titles of the articles that support it


@dataclass(frozen=True, slots=True)
class QuestionState:
    id: str
    text: str
    figures: QuestionFigures
    articles: Mapping[str, ArticleState]  # by title
    answers: Mapping[tuple[str, ...], AnswerState]  # by their aliases, so that the order of annotations is no change
    causes: tuple[str, ...] | None  # as `stats` counts them; None without provenance


def question_state(
    evidence: Evidence,
    provenance: Provenance | None,
    figures: QuestionFigures,
    matches: Mapping[AnswerKey, Mapping[str, str]],
    supporting: Mapping[AnswerKey, Sequence[str]],
) -> QuestionState:
    """`matches` and `supporting` name each answer's articles by `name_of`."""
    ids = [(each.page_id, each.revision_id) for each in provenance.articles] if provenance else repeat((None, None))
    question = searchable(evidence.question)
    misses = provenance.misses if provenance else ()
    causes = {(miss.annotation, miss.answer): miss.cause for miss in misses}
    return QuestionState(
        question.id,
        question.text,
        figures,
        {
            name_of(text): ArticleState(fingerprint(text), *each)
            for text, each in zip(evidence.markdown, ids, strict=False)
        },
        {
            aliases: AnswerState(matches.get(key, {}), causes.get(key), tuple(supporting.get(key, ())))
            for key, aliases in keyed_aliases(question.annotations)
        },
        tuple(counted_causes(question, misses)) if provenance else None,
    )
