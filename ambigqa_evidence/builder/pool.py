"""The record that passes through the stages of a build."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from ambigqa_evidence.dataset.evidence import Candidate, GoldOutcome, Miss, ResolvedTitle, Role, SkippedTitle
from ambigqa_evidence.evaluation.coverage import keyed_aliases
from ambigqa_evidence.model import GoldPage, Question
from ambigqa_evidence.text import SUPPORTED, AnswerKey


@dataclass(frozen=True, slots=True)
class Pool:
    """A question and its candidates. Each stage returns a copy with more filled in."""

    number: int  # the question's position in the build, counted over all sets
    question: Question  # as it is matched: with gold pages, it has no alias "yes" or "no"
    candidates: tuple[Candidate, ...] = ()  # in the order of the log or ranking; after `label`, grouped by role
    resolved: tuple[ResolvedTitle, ...] = ()
    skipped: tuple[SkippedTitle, ...] = ()
    gold_pages: tuple[GoldOutcome, ...] = ()  # what became of each of the question's
    older_revisions: Mapping[str, str] = field(default_factory=dict)  # their names, by title
    selected: tuple[Candidate, ...] = ()  # from `select`, in the order of the evidence file
    misses: tuple[Miss, ...] = ()  # from `diagnose`

    def with_role(self, role: Role) -> list[Candidate]:
        return [candidate for candidate in self.candidates if candidate.role == role]

    def examines(self, candidate: Candidate) -> bool:
        """Whether an answer in this candidate counts. Beside gold pages, a ranking only supplies distractors."""
        return candidate.is_examined and not (candidate.source == "retrieved" and self.question.gold_pages)

    @property
    def is_unlabelled(self) -> bool:
        return not self.question.annotations and not self.question.gold_pages

    def name_of(self, candidate: Candidate) -> str:
        """What the source and the later stages call the candidate's text: its title, unless it is an older revision."""
        return self.older_revisions.get(candidate.title, candidate.title)

    def asked_of(self, candidate: Candidate) -> Question:
        """The question, with no more than it takes to find and judge its answers in this candidate."""
        marks = (
            GoldPage(candidate.title, each.sentences, each.texts)
            for each in self.gold_pages
            if each.article == candidate.title
        )
        return Question(self.question.id, self.question.text, self.question.annotations, gold_pages=tuple(marks))

    @property
    def supported(self) -> set[AnswerKey]:
        return answer_keys(self.with_role("positive"), SUPPORTED)

    @property
    def covered(self) -> set[AnswerKey]:
        return answer_keys(self.with_role("positive"))

    @property
    def missed(self) -> dict[AnswerKey, tuple[str, ...]]:
        """The aliases of each answer that no positive holds."""
        covered = self.covered
        return {key: aliases for key, aliases in keyed_aliases(self.question.annotations) if key not in covered}


def answer_keys(candidates: Iterable[Candidate], min_support: float = 0.0) -> set[AnswerKey]:
    answers = (found for candidate in candidates for found in candidate.answers)
    return {(found.annotation, found.answer) for found in answers if (found.support or 0.0) >= min_support}
