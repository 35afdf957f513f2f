"""The public measure of support, for any question, answer and passage."""

import re
from collections.abc import Iterable
from itertools import islice

from ambigqa_evidence.errors import OptionError
from ambigqa_evidence.language import check_language, language_of
from ambigqa_evidence.text.answers import prepare
from ambigqa_evidence.text.answers.text import Span, normalize_answer
from ambigqa_evidence.text.support.judges import Judge, JudgeChoice
from ambigqa_evidence.text.support.places import Claim, Place, surroundings


def answer_support(
    question: str,
    answer: str,
    passage: str,
    *,
    title: str = "",
    section: str = "",
    start: int | None = None,
    judge: JudgeChoice = "words",
    model: str | None = None,
    language: str | None = None,
) -> float:
    """A number from 0 to 1, where 0.5 or more means that the passage answers the question with this answer.

    `start` is the offset of one occurrence in the passage; without it, the best one counts. A passage that lacks the
    answer gets 0. `judge` is "words", or with the semantic extra "model" or "reader"; these are calibrated on English
    only. It may also be your own function, from a list of claims to a number for each.
    """
    claim = Claim(question, answer, passage, title or "", section or "", start)
    return answer_supports([claim], judge=judge, model=model, language=language)[0]


def answer_supports(
    claims: Iterable[Claim], *, judge: JudgeChoice = "words", model: str | None = None, language: str | None = None
) -> list[float]:
    """`answer_support` for each claim, in order. A model takes them in batches, which is several times faster."""
    chosen = Judge.of(judge, model)
    chosen.load()
    language = check_language(language) if language else None
    places = [places_of(claim, language) for claim in claims]
    supports = iter(chosen.supports([place for each in places for place in each]))
    return [max(islice(supports, len(each)), default=0.0) for each in places]


def places_of(claim: Claim, language: str | None) -> list[Place]:
    if not isinstance(claim, Claim):
        raise OptionError(f"each claim must be a Claim(question, answer, passage), not {type(claim).__name__}")
    if not claim.answer.strip():
        return []
    passage = claim.passage
    language = language_of(passage, language)
    matches = prepare(passage, "lenient", language).find_all([claim.answer])
    spans = [(match.start, match.end) for match in matches]
    if not normalize_answer(claim.answer):  # such as "A" or "The The", of which a matcher keeps nothing
        spans = [found.span() for found in re.finditer(rf"(?<!\w){re.escape(claim.answer)}(?!\w)", passage)]
    if claim.start is not None:
        spans = [_span_at(claim, claim.start, spans)]
    return [
        Place(claim.question, *surroundings(passage, *span, (0, len(passage))), claim.title, claim.section, language)
        for span in spans
    ]


def _span_at(claim: Claim, start: int, spans: Iterable[Span]) -> Span:
    end = start + len(claim.answer)
    is_literal = start >= 0 and claim.passage[start:end].lower() == claim.answer.lower()
    for span in spans:
        # A match leaves out the article or quotation mark that an answer may start with.
        if span[0] == start or (is_literal and start < span[0] < end):
            return span
    if not is_literal:
        raise OptionError(f"the answer {claim.answer!r} does not start at character {start} of the passage")
    return start, end
