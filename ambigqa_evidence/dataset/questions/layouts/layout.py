"""What a benchmark's layout declares."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from ambigqa_evidence.dataset.questions.layouts.answers import plain_answers
from ambigqa_evidence.dataset.questions.layouts.pages import PageSets, plain_pages
from ambigqa_evidence.io import Record
from ambigqa_evidence.model import Annotation, Log

ID_FIELDS = ("id", "sample_id", "question_id", "example_id", "qid", "_id", "query_id")
QUESTION_FIELDS = ("question", "query", "question_text")


@dataclass(frozen=True, slots=True)
class Layout:
    """Where a benchmark's records hold each part of a question. Fields are named by the paths of `paths.find`."""

    # A record is of this layout if it fits one mark: "input !question" fits one with an input and without a question.
    marks: tuple[str, ...]
    id: tuple[str, ...] = ID_FIELDS
    question: tuple[str, ...] = QUESTION_FIELDS
    answers: Callable[[Record, str], tuple[Annotation, ...]] = plain_answers  # takes the question's text too
    pages: Callable[[Record], PageSets] = plain_pages
    log: Callable[[Record], Log | None] | None = None
    language: Callable[[Record], str | None] | None = None  # the question's, in a multilingual file
    unfold: Callable[[Record, str | None], Iterable[Record]] | None = None  # a record a question, in a language
    kept: tuple[str, ...] = ()  # further fields that scoring needs
    hops: bool = False  # a question with several gold pages may need them all, one leading to the next
    has_unanswerable: bool = False  # a question without answers is one that its gold text does not answer
    repeats: bool = False  # a question may stand several times, with other pages
    searches_english: bool = False  # questions in any language are asked of English Wikipedia too
