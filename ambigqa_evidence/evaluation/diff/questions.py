"""How one question differs between two builds, and why."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from ambigqa_evidence.evaluation.diff.states import ArticleState, QuestionState
from ambigqa_evidence.evaluation.stats.figures import MEANS
from ambigqa_evidence.text import normalize_answer

# Why two articles of one title differ. All but the last need the provenance of both builds.
TEXT_CAUSES = {
    "replaced": "was replaced by another page of this title",
    "edited": "was edited",
    "rendered": "is the same revision, rendered or cut in another way",
    "unknown": "has another text",
}
# Each names an answer's article, or the answer itself.
CHANGE_CAUSES = {
    "article_came": "an article that came",
    "article_went": "an article that went",
    "text_changed": "whose text changed",
    "page_replaced": "a title that another page has taken",
    "matching_changed": "whose text is the same, but is read in another language",
    "question_changed": "whose text is the same, but the question, its marked text or its language is not",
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
class SupportChange:
    """An answer that both sides find, and only one supports."""

    answer: str  # its first alias
    supported: bool  # afterwards
    cause: str  # a key of CHANGE_CAUSES
    article: str  # the one that supports or supported it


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
    text_causes: Mapping[str, str] = field(default_factory=dict)  # a key of TEXT_CAUSES for each of those
    support: tuple[SupportChange, ...] = ()

    @property
    def direction(self) -> int:
        """1 if coverage rose, -1 if it fell, and otherwise 0."""
        before, after = self.coverage_before, self.coverage_after
        return 0 if before is None or after is None else (after > before) - (after < before)


def question_change(before: QuestionState, after: QuestionState, *, ids_fit: bool) -> QuestionChange | None:
    """The differences between two states of a question, or None. `ids_fit` if both sides have one wiki's page ids."""
    texts = {
        title: _text_cause(old, new, ids_fit)
        for title, new in after.articles.items()
        if (old := before.articles.get(title, new)).text != new.text
    }
    coverage, supported = MEANS["coverage"].value, MEANS["supported_coverage"].value
    change = QuestionChange(
        after.id,
        after.text,
        coverage(before.figures),
        coverage(after.figures),
        supported(before.figures),
        supported(after.figures),
        answers=tuple(_answer_changes(before, after, texts)) if before.answers and after.answers else (),
        came=tuple(title for title in after.articles if title not in before.articles),
        went=tuple(title for title in before.articles if title not in after.articles),
        text_changed=tuple(texts),
        text_causes=texts,
        support=tuple(_support_changes(before, after, texts)),
    )
    supports = {change.supported_before, change.supported_after} - {None}
    differs = (
        change.direction or len(supports) > 1 or change.answers or change.came or change.went or change.text_changed
    )
    return change if differs else None


def _text_cause(before: ArticleState, after: ArticleState, ids_fit: bool) -> str:
    if not ids_fit or before.page_id is None or after.page_id is None:
        return "unknown"
    if before.page_id != after.page_id:
        return "replaced"
    if before.revision_id is None or after.revision_id is None:
        return "unknown"
    return "rendered" if before.revision_id == after.revision_id else "edited"


def _answer_changes(before: QuestionState, after: QuestionState, texts: Mapping[str, str]) -> Iterator[AnswerChange]:
    for aliases in {**before.answers, **after.answers}:
        first, second = before.answers.get(aliases), after.answers.get(aliases)
        answer = next(iter(aliases), "")
        if first is None or second is None:
            yield AnswerChange(answer, bool(second and second.matches), "answers_changed", None, None)
        elif bool(first.matches) != bool(second.matches):
            title, words = next(iter((first.matches or second.matches).items()))
            found_as = None if normalize_answer(words) == normalize_answer(answer) else words
            cause = _cause(title, before, after, texts) or "matching_changed"
            miss = first.miss if second.matches else second.miss
            yield AnswerChange(answer, bool(second.matches), cause, title, miss, found_as)


def _support_changes(before: QuestionState, after: QuestionState, texts: Mapping[str, str]) -> Iterator[SupportChange]:
    for aliases, second in after.answers.items():
        first = before.answers.get(aliases)
        if first and first.matches and second.matches and bool(first.supporting) != bool(second.supporting):
            title = (first.supporting or second.supporting)[0]
            cause = _cause(title, before, after, texts) or "question_changed"
            yield SupportChange(aliases[0], bool(second.supporting), cause, title)


def _cause(title: str, before: QuestionState, after: QuestionState, texts: Mapping[str, str]) -> str | None:
    """None if both sides have the same article."""
    if title in texts:
        return "page_replaced" if texts[title] == "replaced" else "text_changed"
    return "article_came" if title not in before.articles else "article_went" if title not in after.articles else None
