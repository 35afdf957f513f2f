"""What a judge sees of one occurrence of an answer."""

import re
from dataclasses import dataclass
from numbers import Integral
from typing import NamedTuple

from ambigqa_evidence.errors import OptionError
from ambigqa_evidence.text.markdown import without_hashes

CONTEXT_CHARACTERS = 330  # on each side; about 55 English words
# Much faster than `split_sentences`, and close enough for counting words. No initial or "Dr." ends a sentence.
SENTENCE_END = re.compile(r"""[\n。！？।.!?](?:(?<![.!?])|(?<=[^\sA-Z.][^\sA-Z].)["”)]? +(?=[^\sa-z\d]))""")


@dataclass(frozen=True, slots=True)
class Claim:
    """That a passage gives this answer to this question. The fields are the arguments of `answer_support`."""

    question: str
    answer: str
    passage: str
    title: str = ""
    section: str = ""
    start: int | None = None

    def __post_init__(self) -> None:
        for name in ("question", "answer", "passage", "title", "section"):
            if not isinstance(value := getattr(self, name), str):
                raise OptionError(f"{name} must be a string, not {type(value).__name__}")
        if not isinstance(self.start, Integral | None):
            raise OptionError(f"start must be a whole number or None, not {self.start!r}")


class Place(NamedTuple):
    """An answer as the text spells it, with the text on each side, and the question that it should answer."""

    question: str
    before: str
    answer: str
    after: str
    title: str
    section: str
    language: str

    @property
    def claim(self) -> Claim:
        passage = self.before + self.answer + self.after
        return Claim(self.question, self.answer, passage, self.title, self.section, len(self.before))

    @property
    def excerpt(self) -> str:
        """What a model reads: the title and section, and then the text on one line."""
        heading = ", ".join(filter(None, (self.title, self.section)))
        text = " ".join(without_hashes(self.before + self.answer + self.after).split())
        return f"{heading}: {text}" if heading else text


def surroundings(text: str, start: int, end: int, passage: tuple[int, int]) -> tuple[str, str, str]:
    """The text before, in and after a span, as far as it lies in the passage."""
    first, last = max(passage[0], start - CONTEXT_CHARACTERS), min(passage[1], end + CONTEXT_CHARACTERS)
    return text[first:start], text[start:end], text[end:last]


def sentence_edges(before: str, answer: str, after: str) -> tuple[int, int]:
    """Where the answer's sentence starts in `before`, and where it ends in `after`."""
    start = before.rfind("\n") + 1
    for end in SENTENCE_END.finditer(before + answer[:1], start):
        start = end.end()
    tail = answer[-2:]
    following = SENTENCE_END.search(tail + after, len(tail))
    return start, following.end() - len(tail) if following else len(after)
