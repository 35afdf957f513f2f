"""The one measure of support: whether the passage around an answer's string answers the question."""

from ambigqa_evidence.text.support.claims import answer_support, answer_supports
from ambigqa_evidence.text.support.judges import (
    JUDGES,
    SUPPORTED,
    Judge,
    JudgeChoice,
    check_min_support,
    support_caveat,
)
from ambigqa_evidence.text.support.occurrences import (
    Occurrence,
    best_in_passages,
    best_occurrences,
    passage_supports,
    supported_answers,
)
from ambigqa_evidence.text.support.places import Claim

__all__ = [
    "JUDGES",
    "SUPPORTED",
    "Claim",
    "Judge",
    "JudgeChoice",
    "Occurrence",
    "answer_support",
    "answer_supports",
    "best_in_passages",
    "best_occurrences",
    "check_min_support",
    "passage_supports",
    "support_caveat",
    "supported_answers",
]
