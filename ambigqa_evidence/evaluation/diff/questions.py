"""How one question differs between two builds, and why."""

from collections.abc import Iterator
from dataclasses import dataclass

from ambigqa_evidence.evaluation.diff.states import QuestionState
from ambigqa_evidence.evaluation.stats.figures import MEANS
from ambigqa_evidence.text import normalize_answer

# Each names an answer's article, or the answer itself.
CHANGE_CAUSES = {
    "article_came": "an article that came",
    "article_went": "an article that went",
    "text_changed": "whose text changed",
    "matching_changed": "whose text is the same, but is read in another language",
    "answers_changed": "an answer on one side only",
}


@dataclass(frozen=True, slots=True)
class AnswerChange:
    """An answer that is found on one side and not on the other, or that only one side has."""

    answer: str  # its first alias
    found: bool  # afterwards
    cause: str  # a key of CHANGE_CAUSES
    article: str | None  # the one that holds or held it
    miss: str | None  # why the other side misses it, as its build recorded; needs provenance
    found_as: str | None = None  # the words of the article, if they are another alias or spelling than `answer`


@dataclass(frozen=True, slots=True)
class QuestionChange:
    """One question's coverage, in per cent, and articles, before and after. Coverage is None without answers."""

    id: str
    question: str
    coverage_before: float | None
    coverage_after: float | None
    supported_before: float | None
    supported_after: float | None
    answers: tuple[AnswerChange, ...]
    came: tuple[str, ...]  # titles
    went: tuple[str, ...]
    text_changed: tuple[str, ...]

    @property
    def direction(self) -> int:
        """1 if coverage rose, -1 if it fell, and otherwise 0."""
        before, after = self.coverage_before, self.coverage_after
        return 0 if before is None or after is None else (after > before) - (after < before)


def question_change(before: QuestionState, after: QuestionState) -> QuestionChange | None:
    """The differences between two states of a question, or None if there are none."""
    coverage, supported = MEANS["coverage"].value, MEANS["supported_coverage"].value
    change = QuestionChange(
        after.id,
        after.text,
        coverage(before.figures),
        coverage(after.figures),
        supported(before.figures),
        supported(after.figures),
        answers=tuple(_answer_changes(before, after)) if before.answers and after.answers else (),
        came=tuple(title for title in after.articles if title not in before.articles),
        went=tuple(title for title in before.articles if title not in after.articles),
        text_changed=tuple(title for title, text in after.articles.items() if before.articles.get(title, text) != text),
    )
    supports = {change.supported_before, change.supported_after} - {None}
    differs = (
        change.direction or len(supports) > 1 or change.answers or change.came or change.went or change.text_changed
    )
    return change if differs else None


def _answer_changes(before: QuestionState, after: QuestionState) -> Iterator[AnswerChange]:
    for aliases in {**before.answers, **after.answers}:
        first, second = before.answers.get(aliases), after.answers.get(aliases)
        answer = next(iter(aliases), "")
        if first is None or second is None:
            yield AnswerChange(answer, bool(second and second.matches), "answers_changed", None, None)
        elif bool(first.matches) != bool(second.matches):
            title, words = next(iter((first.matches or second.matches).items()))
            found_as = None if normalize_answer(words) == normalize_answer(answer) else words
            if second.matches:
                cause, miss = _cause(title, after, before, "article_came"), first.miss
            else:
                cause, miss = _cause(title, before, after, "article_went"), second.miss
            yield AnswerChange(answer, bool(second.matches), cause, title, miss, found_as)


def _cause(title: str, holding: QuestionState, lacking: QuestionState, if_absent: str) -> str:
    if title not in lacking.articles:
        return if_absent
    return "matching_changed" if lacking.articles[title] == holding.articles[title] else "text_changed"
