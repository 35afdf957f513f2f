"""Support on a benchmark's word: an answer inside text that the benchmark marks as supporting needs no judge.

The benchmark quoted another revision, so a sentence is found by its words and not by its exact text.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from ambigqa_evidence.dataset.questions import is_multi_hop
from ambigqa_evidence.evaluation.coverage import keyed_aliases
from ambigqa_evidence.model import GoldPage, Question
from ambigqa_evidence.text import (
    AnswerKey,
    Judge,
    Occurrence,
    SearchableText,
    Span,
    best_occurrences,
    split_sentences,
    stop_words,
    supported_answers,
    tokenize,
)
from ambigqa_evidence.text.markdown import body_start, section_at, title_of, without_markers

MARKED = 1.0  # the support of such an answer
SHARE_OF_TERMS = 0.6  # that the page's sentence must have of the quoted one's


@dataclass(frozen=True, slots=True)
class MarkedOccurrence(Occurrence):
    """An occurrence inside text that the benchmark marks as supporting."""


def best_supported(
    text: SearchableText, questions: Sequence[Question], judge: Judge
) -> list[dict[AnswerKey, Occurrence]]:
    """For each question, each answer's marked occurrence in the article, or else the one that the judge finds best."""
    marked = [_marked_occurrences(text, question) for question in questions]
    judged = best_occurrences(text, list(map(_without, questions, marked)), judge)
    return [dict(sorted((first | second).items())) for first, second in zip(marked, judged, strict=True)]


def found_and_supported(
    texts: Iterable[SearchableText], question: Question, judge: Judge
) -> tuple[set[AnswerKey], set[AnswerKey]]:
    """The answers that any of the articles contains, and those that the benchmark or the judge finds supported."""
    marked: set[AnswerKey] = set()
    if question.gold_pages:
        texts = list(texts)
        marked = {key for text in texts for key in _marked_occurrences(text, question)}
    found, supported = supported_answers(texts, _without(question, marked), judge)
    return found | marked, supported | marked


def is_unmarked_multi_hop(question: Question, layout: str | None) -> bool:
    """Whether the question needs several pages, and its benchmark does not say which of their text."""
    return is_multi_hop(question, layout) and not any(map(_has_marks, question.gold_pages))


def supporting_spans(page: GoldPage, markdown: str, language: str | None) -> list[Span]:
    """The page's sentences that the benchmark quotes, or if it quotes none, those that it numbers."""
    if not _has_marks(page):
        return []
    spans = list(_sentence_spans(markdown, language))
    if not page.texts:
        return [spans[number] for number in page.sentences if 0 <= number < len(spans)]
    sentences = [(_terms(markdown[start:end], language), (start, end)) for start, end in spans]
    found = []
    for quoted in (_terms(each, language) for text in page.texts for each in split_sentences(text, language)):
        close = [pair for pair in sentences if quoted and len(pair[0] & quoted) >= SHARE_OF_TERMS * len(quoted)]
        if close:
            found.append(max(close, key=lambda pair: len(pair[0] & quoted) / len(pair[0] | quoted))[1])
    return found


def _has_marks(page: GoldPage) -> bool:
    return bool(page.texts or page.sentences)


def _marked_occurrences(text: SearchableText, question: Question) -> dict[AnswerKey, Occurrence]:
    """The question's gold pages must go by their articles' titles."""
    markdown = text.markdown
    pages = [page for page in question.gold_pages if _has_marks(page) and page.title == title_of(markdown)]
    if not pages or not text.find(question.aliases):
        return {}
    spans = [span for page in pages for span in supporting_spans(page, markdown, text.language)]
    marked: dict[AnswerKey, Occurrence] = {}
    for key, aliases in keyed_aliases(question.annotations):
        inside = (at for at in text.find_all(aliases) if any(start < at.end and at.start < end for start, end in spans))
        if at := next(inside, None):
            marked[key] = MarkedOccurrence(at.alias, at.start, at.end, section_at(markdown, at.end), MARKED)
    return marked


def _without(question: Question, settled: Collection[AnswerKey]) -> Question:
    """The question with no aliases for these answers. All keep their positions."""
    if not settled:
        return question
    annotations = (
        replace(
            each,
            answers=tuple(
                replace(answer, aliases=()) if (number, position) in settled else answer
                for position, answer in enumerate(each.answers)
            ),
        )
        for number, each in enumerate(question.annotations)
    )
    return replace(question, annotations=tuple(annotations))


def _sentence_spans(markdown: str, language: str | None) -> Iterator[Span]:
    text, end = without_markers(markdown), body_start(markdown)
    for sentence in split_sentences(text[end:], language):
        start = text.index(sentence, end)
        end = start + len(sentence)
        yield start, end


def _terms(text: str, language: str | None) -> set[str]:
    return set(tokenize(text, language)) - stop_words(language)
