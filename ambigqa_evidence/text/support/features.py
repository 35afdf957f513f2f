"""What the words around an answer say about its support, as a few numbers."""

import math
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from ambigqa_evidence.language import ENGLISH, UNKNOWN, is_latin
from ambigqa_evidence.text.support.places import Place, sentence_edges
from ambigqa_evidence.text.support.terms import rarity, terms_of

HALF_WEIGHT_DISTANCE = 25  # words from the answer
HALF_WEIGHT_DISTANCE_OF_DETAILS = 8
WEIGHT_IN_A_HEADING = 0.7
UNIT_DISTANCE = 2
USUAL_SENTENCE = 30  # English words; a longer one holds terms of the question by chance

MONTH = "january|february|march|april|may|june|july|august|september|october|november|december"
FULL_DATE = re.compile(rf"(?i)\b(?:{MONTH})\b.*\d|\d.*\b(?:{MONTH})\b")
ASKS_FOR_A_NUMBER = re.compile(r"(?i)(?:when|how (?:many|much|old|long|far|tall)|(?:in )?(?:what|which) year)\b")
ASKS_WHO = re.compile(r"(?i)who(?:m|se)?\b")
NAME = re.compile(rf"(?!.*(?i:\b(?:{MONTH}|age|era|war|period|eve)\b|day\b))[A-Z][a-z]+(?: [A-Z][a-z]+)+")
NUMBER = re.compile(r"[\d.,]+")


class Features(NamedTuple):
    """Shares are of the question's terms, each weighted by its IDF."""

    near: float  # the share near the answer, or in the title or section
    in_sentence: float
    details_near: float  # of the terms that the title lacks, the share close to the answer
    in_section: float
    title_asked: float  # the share of the title that the question or the answer names
    number_missing: float  # the question has a year or an ordinal that the passage lacks
    long_sentence: float
    answer_rarity: float
    full_date: float
    small_number: float
    bare_number: float  # a small number with no term of the question beside it
    wrong_kind: float  # a name for "when" or "how many", or a number for "who"
    in_heading: float
    title_only: float  # the sentence has no term of the question, and the passage only those of the title
    asks_who: float  # an article names many people who are related to its subject


class _Subject(NamedTuple):
    """What all occurrences of one answer in one article have in common."""

    shares: Mapping[str, float]  # of the question's terms that the answer lacks
    in_answer: float
    in_title: frozenset[str]
    details: float  # the share that neither the title nor the answer has
    title_asked: float
    answer_rarity: float
    full_date: bool
    small_number: bool
    wrong_kind: bool


def features_of(place: Place) -> Features:
    question, before, answer, after, title, section, language = place
    if language == UNKNOWN and is_latin(question):  # a short passage may give no sign of its language
        language = ENGLISH
    subject = _subject(question, answer, title, language)
    in_section = _distinct_terms(section, language)
    leftwards, rightwards, sentence_before, sentence_after = _context(before, answer, after, language)

    near, in_sentence, details_near, section_share = subject.in_answer, 0.0, 0.0, 0.0
    nearest, missing = math.inf, []
    for term, share in subject.shares.items():
        left = leftwards.index(term) if term in leftwards else math.inf
        right = rightwards.index(term) if term in rightwards else math.inf
        distance = min(left, right)
        nearest = min(nearest, distance)
        is_heading = term in subject.in_title or term in in_section
        near += share * max(1 / (1 + distance / HALF_WEIGHT_DISTANCE), WEIGHT_IN_A_HEADING * is_heading)
        in_sentence += share * (left < sentence_before or right < sentence_after)
        if term not in subject.in_title:
            details_near += share / (1 + distance / HALF_WEIGHT_DISTANCE_OF_DETAILS)
            section_share += share * is_heading
        if distance == math.inf and not is_heading:
            missing.append(term)
    sentence_length = sentence_before + sentence_after
    return Features(
        near,
        in_sentence,
        details_near / subject.details if subject.details else 0.5,
        section_share,
        subject.title_asked,
        any(term[0].isdigit() for term in missing),
        math.log(max(1, sentence_length / USUAL_SENTENCE)) if language == ENGLISH else 0.0,
        subject.answer_rarity,
        subject.full_date,
        subject.small_number,
        subject.small_number and nearest >= UNIT_DISTANCE,
        subject.wrong_kind,
        before.startswith("#", before.rfind("\n") + 1),
        not (in_sentence or details_near or section_share),
        bool(ASKS_WHO.match(question)),
    )


@lru_cache(maxsize=1 << 9)  # the questions of one article often share an answer
def _context(before: str, answer: str, after: str, language: str) -> tuple[list[str], list[str], int, int]:
    """The terms on each side of the answer, nearest first, and how many of each are in its sentence."""
    start, end = sentence_edges(before, answer, after)
    sentence_before, sentence_after = terms_of(before[start:], language), terms_of(after[:end], language)
    leftwards = (terms_of(before[:start], language) + sentence_before)[::-1]
    return leftwards, sentence_after + terms_of(after[end:], language), len(sentence_before), len(sentence_after)


@lru_cache(maxsize=1 << 12)
def _subject(question: str, answer: str, title: str, language: str) -> _Subject:
    asked, in_answer, in_title = (_distinct_terms(text, language) for text in (question, answer, title))
    total = sum(asked.values())
    shares = {term: weight / total for term, weight in asked.items() if term not in in_answer}
    details = {term: share for term, share in shares.items() if term not in in_title}
    title_asked = sum(weight for term, weight in in_title.items() if term in asked or term in in_answer)
    return _Subject(
        shares,
        sum(weight / total for term, weight in asked.items() if term in in_answer),
        frozenset(in_title),
        sum(details.values()),
        title_asked / sum(in_title.values()) if in_title else 0.0,
        math.log1p(sum(weight for term, weight in in_answer.items() if term not in asked) / 3),
        bool(FULL_DATE.search(answer)),
        bool(in_answer) and all(term.isdigit() and len(term) < 4 for term in in_answer),
        bool(
            (ASKS_FOR_A_NUMBER.match(question) and NAME.fullmatch(answer) and not any(map(str.isdigit, in_answer)))
            or (ASKS_WHO.match(question) and NUMBER.fullmatch(answer))
        ),
    )


@lru_cache(maxsize=1 << 12)
def _distinct_terms(text: str, language: str) -> Mapping[str, float]:
    """With their IDF. They keep their order, so that sums come out the same in every process."""
    return {term: rarity(term, language) for term in terms_of(text, language) if term}
