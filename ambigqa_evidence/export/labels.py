"""Which of a question's passages are positives, and which are near enough to an answer to be no negatives."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial

from ambigqa_evidence.dataset.passages import Passage
from ambigqa_evidence.dataset.questions import searchable
from ambigqa_evidence.evaluation.marks import supporting_spans
from ambigqa_evidence.export.passages import ArticlePassages
from ambigqa_evidence.model import Answer, Question
from ambigqa_evidence.text import AnswerKey, Criteria, Judge, SearchableText, Span, passage_supports
from ambigqa_evidence.wiki import wiki_language

SHARE_OF_SENTENCE = 1 / 3  # of a supporting one, that a passage must hold if its edge cuts it

Ranking = Mapping[Passage, float]  # scores, best first
Supports = Mapping[AnswerKey, float]


@dataclass(frozen=True, slots=True)
class QuestionPassages:
    """All that one question's records are made from."""

    question: Question
    articles: Sequence[ArticlePassages]
    criteria: Criteria
    retrieved: Ranking | None = None  # None without a run, and empty if the run lacks this question
    is_unanswerable: bool = False  # by its benchmark, whose paragraph for it then supports nothing

    @property
    def gold_titles(self) -> set[str]:
        return {page.title for page in self.question.gold_pages}

    @property
    def can_be_labelled(self) -> bool:
        return bool(self.question.annotations or self.question.gold_pages) and not self.is_unanswerable

    @property
    def matched_question(self) -> Question:
        """The question with the answers that are looked for as strings."""
        return searchable(self.question)


@dataclass(frozen=True, slots=True)
class LabelledPassage:
    passage: Passage
    touches_answer: bool  # it holds an answer, or a part of one that its edge cuts
    supports: Supports = field(default_factory=dict)  # of the answers for which it is a positive
    is_marked: bool = False  # the benchmark gives it as supporting
    is_listed: bool = False  # its answers stand only in link sections, such as a bibliography

    @property
    def is_positive(self) -> bool:
        return self.is_marked or bool(self.supports)

    @property
    def merit(self) -> tuple[bool, bool, float, int]:
        """Answers are counted within one annotation, since annotators repeat each other's."""
        answers = Counter(annotation for annotation, _ in self.supports)
        support = max(self.supports.values(), default=-1)
        return self.is_marked, not self.is_listed, support, max(answers.values(), default=0)


@dataclass(frozen=True, slots=True)
class _Searched:
    """An article with the spans of its passages that touch an answer, and of those that the benchmark marks."""

    article: ArticlePassages
    text: SearchableText
    touching: list[Span]
    listed: list[Span]  # a part of `touching`
    marked: list[Span]

    @property
    def prose(self) -> list[Span]:
        return [span for span in self.touching if span not in self.listed]

    def prose_holds(self, answer: Answer) -> bool:
        matches = self.text.find_all(answer.aliases)
        return any(start <= match.start and match.end <= end for start, end in self.prose for match in matches)


def label(asked: QuestionPassages, min_support: float) -> dict[str, LabelledPassage]:
    """By id, the labels of those of the question's own passages that touch an answer or are marked."""
    searched = [_search(article, asked) for article in asked.articles if asked.can_be_labelled]
    labels: dict[str, LabelledPassage] = {}
    for each, supports in zip(searched, _supports(searched, asked, min_support), strict=True):
        notable = {*each.touching, *each.marked}
        for passage, span in zip(each.article.passages, each.article.spans, strict=True):
            if span not in notable:
                continue
            labelled = LabelledPassage(
                passage, span in each.touching, supports.get(span, {}), span in each.marked, span in each.listed
            )
            twin = labels.setdefault(passage.id, labelled)  # with content ids, a repeated passage is one
            if twin is not labelled:
                labels[passage.id] = max(
                    twin, labelled, key=lambda one: (one.is_positive, one.merit, one.touches_answer)
                )
    return labels


def best_first(labels: Iterable[LabelledPassage]) -> list[LabelledPassage]:
    """The positives among the labels, best supported first."""
    return sorted((each for each in labels if each.is_positive), key=lambda each: each.merit, reverse=True)


def _search(article: ArticlePassages, asked: QuestionPassages) -> _Searched:
    # Matching the whole article, not each passage, keeps its lines apart and its markers known.
    text, language = asked.criteria.prepare(article.markdown), asked.criteria.language
    matches = text.find_all(asked.matched_question.aliases)
    pages = [page for page in asked.question.gold_pages if page.title == article.title]
    sentences = [span for page in pages for span in supporting_spans(page, article.markdown, language)]
    is_link_section = partial(_is_link_section, language)
    first_listed = article.first_heading(is_link_section) if matches else 0
    found = _Searched(article, text, [], [], [])
    for span in article.spans if matches or sentences else ():
        start, end = span
        if touched := [match for match in matches if start < match.end and match.start < end]:
            found.touching.append(span)
            if end > first_listed and all(any(map(is_link_section, article.headings_at(at.start))) for at in touched):
                found.listed.append(span)
        holds_answer = any(start <= match.start and match.end <= end for match in touched)
        if any(_holds_sentence(span, sentence, holds_answer) for sentence in sentences):
            found.marked.append(span)
    return found


@lru_cache(maxsize=1 << 12)
def _is_link_section(language: str | None, heading: str) -> bool:
    return wiki_language(language or "en").is_link_section(heading)


def _holds_sentence(passage: Span, sentence: Span, holds_answer: bool) -> bool:
    shared = min(passage[1], sentence[1]) - max(passage[0], sentence[0])
    needed = 1 if holds_answer else min(passage[1] - passage[0], SHARE_OF_SENTENCE * (sentence[1] - sentence[0]))
    return shared >= needed


def _supports(searched: Sequence[_Searched], asked: QuestionPassages, minimum: float) -> list[dict[Span, Supports]]:
    """For each article and span, the answers that make it a positive."""
    question, judge = asked.matched_question, asked.criteria.judge
    supports: list[dict[Span, Supports]] = [{} for _ in searched]

    def add(wanted: Sequence[Sequence[Span]], question: Question, judge: Judge, minimum: float) -> None:
        """All the articles go to the judge at once, so that a slow one can read only what may come first."""
        texts = [(each.text, spans) for each, spans in zip(searched, wanted, strict=True)]
        for known, spans, found in zip(supports, wanted, passage_supports(texts, question, judge), strict=True):
            for span, answers in zip(spans, found, strict=True):
                known[span] = {key: each.support for key, each in answers.items() if each.support >= minimum}

    counted = list(zip(searched, _counts_by_its_answers(searched, asked.gold_titles), strict=True))
    if any(marked := [each.marked for each in searched]):
        add(marked, question, Judge(), 0)  # the benchmark vouches for them, and the words only order them
    if any(prose := [each.prose if counts else [] for each, counts in counted]):
        add(prose, question, judge, minimum)
    if any(listed := [each.listed if counts else [] for each, counts in counted]):
        add(listed, _without_answers_in_prose(question, searched), judge, minimum)
    return supports


def _counts_by_its_answers(searched: Sequence[_Searched], gold_titles: set[str]) -> Iterator[bool]:
    """Beside supporting sentences, an answer's string counts only in a gold page where none was found."""
    has_marks = any(each.marked for each in searched)
    return (not has_marks or (each.article.title in gold_titles and not each.marked) for each in searched)


def _without_answers_in_prose(question: Question, searched: Sequence[_Searched]) -> Question:
    """The question with only those answers for which a link section is the last resort. All keep their positions.

    Annotations are alternatives, so none is needed once the prose holds all the answers of one.
    """
    answers = {answer for annotation in question.annotations for answer in annotation.answers}
    held = {answer for answer in answers if any(each.prose_holds(answer) for each in searched)}
    if any(annotation.answers and held.issuperset(annotation.answers) for annotation in question.annotations):
        held = answers
    annotations = (
        replace(each, answers=tuple(Answer(()) if answer in held else answer for answer in each.answers))
        for each in question.annotations
    )
    return replace(question, annotations=tuple(annotations))
