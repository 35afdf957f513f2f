"""Question files of every benchmark, and the layouts that name their fields."""

from ambigqa_evidence.dataset.questions.doubts import warn_of_patterns
from ambigqa_evidence.dataset.questions.download import fetch_ambignq
from ambigqa_evidence.dataset.questions.fields import MULTIPLE, SINGLE, question_fields
from ambigqa_evidence.dataset.questions.files import QuestionSet, read_question_sets, read_questions
from ambigqa_evidence.dataset.questions.gold_pages import title_key
from ambigqa_evidence.dataset.questions.layouts import (
    AMBIGNQ,
    ASQA,
    FLASHRAG,
    HAYSTACK,
    HOTPOTQA,
    LAYOUTS,
    MKQA,
    MUSIQUE,
    POPQA,
    TRIVIAQA,
    TWO_WIKI,
    is_multi_hop,
)
from ambigqa_evidence.dataset.questions.names import safe_name
from ambigqa_evidence.dataset.questions.yes_no import searchable

__all__ = [
    "AMBIGNQ",
    "ASQA",
    "FLASHRAG",
    "HAYSTACK",
    "HOTPOTQA",
    "LAYOUTS",
    "MKQA",
    "MULTIPLE",
    "MUSIQUE",
    "POPQA",
    "SINGLE",
    "TRIVIAQA",
    "TWO_WIKI",
    "QuestionSet",
    "fetch_ambignq",
    "is_multi_hop",
    "question_fields",
    "read_question_sets",
    "read_questions",
    "safe_name",
    "searchable",
    "title_key",
    "warn_of_patterns",
]
