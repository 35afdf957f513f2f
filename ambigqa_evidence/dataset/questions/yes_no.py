"""Questions with gold pages: "yes" and "no" are judgements about those pages, not strings to find in them."""

from dataclasses import replace

from ambigqa_evidence.model import Answer, Question
from ambigqa_evidence.text import normalize_answer

YES_AND_NO = ("yes", "no")
VERDICTS = ("SUPPORTS", "REFUTES", "NOT ENOUGH INFO")  # FEVER's yes and no, in KILT and FlashRAG


def without_yes_and_no(question: Question) -> Question:
    """The question without those aliases. Other answers keep their positions; if none is left, it has no answers."""
    annotations = tuple(replace(each, answers=tuple(map(_matchable, each.answers))) for each in question.annotations)
    matchable = replace(question, annotations=annotations)
    return matchable if matchable.aliases else replace(question, annotations=())


def _matchable(answer: Answer) -> Answer:
    strings = (each for each in answer.aliases if each not in VERDICTS and normalize_answer(each) not in YES_AND_NO)
    return replace(answer, aliases=tuple(strings))
