"""`--matcher regex`: answers that are regular expressions, as CuratedTREC's are, matched as DrQA and DPR do."""

import re
import unicodedata
import warnings
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from ambigqa_evidence.errors import warn
from ambigqa_evidence.io import shown
from ambigqa_evidence.model import Answer, Prediction, Question
from ambigqa_evidence.options import choose
from ambigqa_evidence.text import MATCHERS, AnswerKey

REGEX = "regex"


def check_matcher(matcher: str) -> None:
    choose("matcher", matcher, dict.fromkeys([*MATCHERS, REGEX]))


def find_patterns(text: str, question: Question) -> list[AnswerKey]:
    """The answers of which a pattern matches anywhere in the text, in any case."""
    text = unicodedata.normalize("NFC", text)
    return [
        (annotation, position)
        for annotation, each in enumerate(question.annotations)
        for position, answer in enumerate(each.answers)
        if any(_compiled(pattern).search(text) for pattern in answer.aliases)
    ]


def as_predicted(question: Question, predictions: Sequence[Prediction]) -> Question:
    """The question with each pattern that a prediction matches spelt out, so that it can be scored as any other.

    As in DrQA, a prediction is exactly right if it starts with a match.
    """
    texts = [unicodedata.normalize("NFC", each.answer.strip()) for each in predictions]

    def spelt(answer: Answer) -> Answer:
        matches = (_compiled(pattern).search(text) for pattern in answer.aliases for text in texts)
        spellings = [found[0] if found.start() else found.string for found in matches if found and found[0]]
        return replace(answer, aliases=(*answer.aliases, *spellings))

    annotations = (replace(each, answers=tuple(map(spelt, each.answers))) for each in question.annotations)
    return replace(question, annotations=tuple(annotations))


@lru_cache(maxsize=1 << 16)
def _compiled(pattern: str) -> re.Pattern[str]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about what later Pythons may read otherwise
            return re.compile(unicodedata.normalize("NFC", pattern), re.IGNORECASE | re.MULTILINE)
    except (re.error, OverflowError, RecursionError) as error:
        warn(f"the answer {shown(pattern)} is no regular expression ({error}), so it is looked for as it stands")
        return re.compile(re.escape(pattern), re.IGNORECASE)
