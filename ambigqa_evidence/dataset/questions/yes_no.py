"""Verdicts, such as "yes" and "SUPPORTS", are judgements about a text, and no strings to find in it."""

from dataclasses import replace

from ambigqa_evidence.model import Answer, Question
from ambigqa_evidence.text import normalize_answer

YES_AND_NO = {"yes", "no"}
TRUE_AND_FALSE = {"true", "false"}
# FEVER's, in KILT and FlashRAG, and HoVer's.
VERDICTS = {"SUPPORTS", "REFUTES", "NOT ENOUGH INFO", "NOT_ENOUGH_INFO", "SUPPORTED", "REFUTED", "NOT_SUPPORTED"}


def searchable(question: Question) -> Question:
    """The question without its verdicts. Other answers keep their positions; if none is left, it has no answers.

    Without gold pages, a plain "yes" or "no" stays, since AmbigQA's published method looks for them.
    """
    words = YES_AND_NO if question.gold_pages else set()
    annotations = tuple(
        replace(each, answers=tuple(_matchable(answer, words) for answer in each.answers))
        for each in question.annotations
    )
    if annotations == question.annotations:
        return question
    matchable = replace(question, annotations=annotations)
    return matchable if matchable.aliases else replace(question, annotations=())


def _matchable(answer: Answer, words: set[str]) -> Answer:
    spellings = {alias.strip().lower() for alias in answer.aliases}
    if spellings & TRUE_AND_FALSE and spellings <= TRUE_AND_FALSE | YES_AND_NO:
        return replace(answer, aliases=())
    kept = (each for each in answer.aliases if each not in VERDICTS and not (words and normalize_answer(each) in words))
    return replace(answer, aliases=tuple(kept))
