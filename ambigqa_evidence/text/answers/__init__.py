"""The matchers, which decide whether a text contains an answer. Labels, statistics and exports all use them."""

from collections.abc import Callable, Iterable

from ambigqa_evidence.language import language_of
from ambigqa_evidence.model import Annotation
from ambigqa_evidence.options import choose
from ambigqa_evidence.text.answers.dpr import DprText
from ambigqa_evidence.text.answers.exact import ExactText
from ambigqa_evidence.text.answers.lenient import LenientText
from ambigqa_evidence.text.answers.lines import Lines
from ambigqa_evidence.text.answers.text import Match, Matcher, SearchableText, normalize_answer

__all__ = ["MATCHERS", "Match", "SearchableText", "find_answers", "normalize_answer", "prepare"]

AnswerKey = tuple[int, int]  # the annotation's index in the question, and the answer's in the annotation

MATCHERS: dict[str, Callable[[Lines], Matcher]] = {"exact": ExactText, "lenient": LenientText, "dpr": DprText}


def prepare(text: str, matcher: str = "exact", language: str | None = None, is_markdown: bool = True) -> SearchableText:
    """Make a text ready, to look for any number of answers in it. In Markdown, a list's numbers are no text."""
    language = language_of(text, language)
    return SearchableText(text, language, choose("matcher", matcher, MATCHERS)(Lines(text, language, is_markdown)))


def find_answers(text: SearchableText, annotations: Iterable[Annotation]) -> dict[AnswerKey, Match]:
    """The first match of each answer that the text contains."""
    return {
        (annotation_index, answer_index): match
        for annotation_index, annotation in enumerate(annotations)
        for answer_index, answer in enumerate(annotation.answers)
        if (match := text.find(answer.aliases))
    }
