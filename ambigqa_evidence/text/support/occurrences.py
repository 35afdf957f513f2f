"""Each answer's best-supported occurrence in an article, or in each of its passages."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from ambigqa_evidence.model import Question
from ambigqa_evidence.text.answers import AnswerKey
from ambigqa_evidence.text.answers.text import Match, SearchableText, Span
from ambigqa_evidence.text.markdown import section_at, title_of
from ambigqa_evidence.text.support.judges import SUPPORTED, WORDS, Judge
from ambigqa_evidence.text.support.places import Place, surroundings

SHORTLIST = 4  # of an answer's occurrences, a costly judge reads those that the words judge puts first


@dataclass(frozen=True, slots=True)
class Occurrence:
    """Where an alias stands in the Markdown, and how well the text around it answers the question."""

    alias: str
    start: int
    end: int
    section: str  # empty in the lead
    support: float


@dataclass(frozen=True, slots=True)
class _Choice:
    """The matches of one answer in one passage, of which the best is wanted."""

    text: SearchableText
    question: str
    matches: Sequence[Match]
    passage: Span


def best_occurrences(
    text: SearchableText, questions: Sequence[Question], judge: Judge = WORDS
) -> list[dict[AnswerKey, Occurrence]]:
    """For each question, the best occurrence of each answer that the article contains. A tie goes to the first."""
    whole = (0, len(text.markdown))
    choices = [
        {key: _Choice(text, asked, matches, whole) for key, asked, matches in _matched_answers(text, question)}
        for question in questions
    ]
    return _choose(choices, judge)


def best_in_passages(
    text: SearchableText, question: Question, spans: Sequence[Span], judge: Judge = WORDS
) -> list[dict[AnswerKey, Occurrence]]:
    """For each span, the best occurrence of each answer that it holds whole. Words outside the span do not count."""
    return _choose(_in_passages(text, question, spans), judge)


def passage_supports(
    articles: Sequence[tuple[SearchableText, Sequence[Span]]], question: Question, judge: Judge = WORDS
) -> list[list[dict[AnswerKey, Occurrence]]]:
    """`best_in_passages` for all of one question's articles. A reader reads only what may come first among them."""
    groups = [group for text, spans in articles for group in _in_passages(text, question, spans)]
    best = iter(_choose(groups, judge, only_best=True))
    return [list(islice(best, len(spans))) for _, spans in articles]


def supported_answers(
    texts: Iterable[SearchableText], question: Question, judge: Judge = WORDS
) -> tuple[set[AnswerKey], set[AnswerKey]]:
    """The answers that any of the articles contains, and those that any supports. It reads no more than it must."""
    answers = sum(len(annotation.answers) for annotation in question.annotations)
    found: set[AnswerKey] = set()
    supported: set[AnswerKey] = set()
    for text in texts:
        verdicts = dict(_verdicts(text, question, judge, supported))
        found.update(verdicts)
        supported.update(key for key, is_supported in verdicts.items() if is_supported)
        if len(supported) == answers:
            break
    return found, supported


def _verdicts(
    text: SearchableText, question: Question, judge: Judge, settled: Iterable[AnswerKey]
) -> Iterator[tuple[AnswerKey, bool]]:
    """Whether each answer that the text contains is supported. The words judge stops at the first place that is."""
    markdown, whole = text.markdown, (0, len(text.markdown))
    if judge != WORDS:
        open_answers = _matched_answers(text, question, without=settled)
        (best,) = _choose([{key: _Choice(text, asked, matches, whole) for key, asked, matches in open_answers}], judge)
        yield from ((key, occurrence.support >= SUPPORTED) for key, occurrence in best.items())
        return
    title = title_of(markdown)
    known: dict[tuple[str, int, int], bool] = {}  # annotators often give the same answer

    def is_supported(asked: str, match: Match) -> bool:
        if (key := (asked, match.start, match.end)) not in known:
            around = surroundings(markdown, match.start, match.end, whole)
            place = Place(asked, *around, title, section_at(markdown, match.end), text.language)
            known[key] = judge.supports([place])[0] >= SUPPORTED
        return known[key]

    for key, asked, aliases in _readings(question, settled):
        matches = text.matches(aliases)
        if first := next(matches, None):
            yield key, any(is_supported(asked, match) for match in chain([first], matches))


def _in_passages(text: SearchableText, question: Question, spans: Sequence[Span]) -> list[dict[AnswerKey, _Choice]]:
    answers = list(_matched_answers(text, question)) if spans else []
    return [
        {
            key: _Choice(text, asked, inside, (start, end))
            for key, asked, matches in answers
            if (inside := [match for match in matches if start <= match.start and match.end <= end])
        }
        for start, end in spans
    ]


def _matched_answers(
    text: SearchableText, question: Question, without: Iterable[AnswerKey] = ()
) -> Iterator[tuple[AnswerKey, str, list[Match]]]:
    """Each answer that the text contains, with its own reading of the question, and its matches."""
    for key, asked, aliases in _readings(question, without):
        if matches := text.find_all(aliases):
            yield key, asked, matches


def _readings(question: Question, without: Iterable[AnswerKey]) -> Iterator[tuple[AnswerKey, str, tuple[str, ...]]]:
    for annotation_index, annotation in enumerate(question.annotations):
        for answer_index, answer in enumerate(annotation.answers):
            if (key := (annotation_index, answer_index)) not in without:
                rewrite = (answer.question or "").strip("| ").partition("|")[0]
                yield key, rewrite or question.text, answer.aliases


def _choose(
    groups: Sequence[dict[AnswerKey, _Choice]], judge: Judge, *, only_best: bool = False
) -> list[dict[AnswerKey, Occurrence]]:
    """All places go to the judge at once, which lets a model work in batches."""
    candidates = [_candidates(choice, judge) for group in groups for choice in group.values()]
    supports = iter(judge.supports([place for each in candidates for _, place in each], only_best=only_best))
    best = []
    for each in candidates:
        support, (match, place) = max(zip(islice(supports, len(each)), each, strict=True), key=lambda pair: pair[0])
        best.append(Occurrence(match.alias, match.start, match.end, place.section, support))
    chosen = iter(best)
    return [{key: next(chosen) for key in group} for group in groups]


def _candidates(choice: _Choice, judge: Judge) -> list[tuple[Match, Place]]:
    markdown = choice.text.markdown
    title = title_of(markdown)
    candidates = []
    section, since = "", 0
    for match in choice.matches:
        around = surroundings(markdown, match.start, match.end, choice.passage)
        section, since = section_at(markdown, match.end, since) or section, match.start
        candidates.append((match, Place(choice.question, *around, title, section, choice.text.language)))
    if judge.is_costly and len(candidates) > SHORTLIST:
        supports = WORDS.supports([place for _, place in candidates])
        shortlist = sorted(range(len(candidates)), key=lambda position: -supports[position])[:SHORTLIST]
        return [candidates[position] for position in sorted(shortlist)]
    return candidates
