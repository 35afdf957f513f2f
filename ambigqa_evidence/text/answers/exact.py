"""The default matcher: some span of one line equals the alias under the official normalisation."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from ambigqa_evidence.language import ENGLISH
from ambigqa_evidence.text.answers.lines import Lines
from ambigqa_evidence.text.answers.text import (
    ASCII_PUNCTUATION,
    Matcher,
    Span,
    answer_words,
    without_punctuation,
    word_runs,
)
from ambigqa_evidence.text.words import can_end_word, can_start_word, plain_spelling, spellings_of

SPACE_AND_ARTICLES = re.compile(r"(?:[^\S\n]|\b(?:a|an|the)\b)+")
INSIDE_A_NUMBER = re.compile(r"(?<=\d)[.,]\d|(?<=\d[.,])\d")
ANY_PUNCTUATION = f"[{re.escape(ASCII_PUNCTUATION.decode())}]*"
SHORT_NUMBER = re.compile("[0-9]{1,3}")
LEADING_POINT = re.compile(r"(?<![^\s(])\.\d")  # as in a batting average of .406
DIGIT_OR_DECIMAL_POINT = re.compile(r"\d|(?<![^\s(\d])\.(?=\d)")

# How many characters each code point leaves after lower-casing and deleting punctuation. The last entry
# stands for all higher code points; only the dotted capital I grows.
WIDTHS = np.ones(ord("İ") + 2, dtype=np.intp)
WIDTHS[list(ASCII_PUNCTUATION)] = 0
WIDTHS[ord("İ")] = len("İ".lower())


class ExactText(Matcher):
    def __init__(self, lines: Lines) -> None:
        self._lines = lines
        self._language = lines.language
        self._known: dict[str, ExactLine] = {}

    def may_hold(self, alias: str) -> bool:
        return self._lines.may_hold(answer_words(alias))

    def spans(self, alias: str) -> Iterator[Span]:
        words = answer_words(alias)
        number = _whole_number(words) if self._language == ENGLISH else None
        for offset, line in self._lines.holding(words):
            if number and not number.search(line):
                continue
            if line not in self._known:
                self._known[line] = ExactLine(line, self._language)
            for start, end in self._known[line].spans(alias):
                yield offset + start, offset + end


@lru_cache(maxsize=1 << 14)
def _whole_number(words: tuple[str, ...]) -> re.Pattern[str] | None:
    """What a line must hold if the alias is a short number, since most lines with a 2 have it only in a year."""
    if len(words) != 1 or not SHORT_NUMBER.fullmatch(words[0]):
        return None
    first, others = words[0][0], words[0][1:]
    # With the digit first, `re` skips ahead to it.
    return re.compile(ANY_PUNCTUATION.join((f"{first}(?<![0-9].)", *others)) + "(?![0-9])")


class ExactLine:
    """Searches a lower-case copy without punctuation, then checks the edges of each hit in the original."""

    def __init__(self, text: str, language: str) -> None:
        self.language = language
        self.text = plain_spelling(text, language)
        self.bare = without_punctuation(self.text.lower())

    def spans(self, alias: str) -> Iterator[Span]:
        for spelling in spellings_of(alias, self.language):
            yield from self._spans(spelling)

    def _spans(self, alias: str) -> Iterator[Span]:
        words = answer_words(alias)
        if not words:
            return
        for bare_start, bare_end in word_runs(self.bare, words, SPACE_AND_ARTICLES):
            start, end = self._origins.item(bare_start), self._origins.item(bare_end - 1) + 1
            if self._is_whole(start, end):
                if start and LEADING_POINT.match(self.text, start - 1):
                    start -= 1
                if DIGIT_OR_DECIMAL_POINT.findall(self.text[start:end]) == DIGIT_OR_DECIMAL_POINT.findall(alias):
                    yield start, end

    @cached_property
    def _origins(self) -> NDArray[np.intp]:
        """For each character of `bare`, its position in `text`."""
        code_points = np.frombuffer(self.text.encode("utf-32-le", "surrogatepass"), dtype="<u4")
        widths = WIDTHS.take(code_points, mode="clip")
        if "İ" in self.text:
            return np.arange(len(widths)).repeat(widths)
        return np.flatnonzero(widths)

    def _is_whole(self, start: int, end: int) -> bool:
        text = self.text
        return (
            can_start_word(text, start, self.language)
            and can_end_word(text, end, self.language)
            and not (INSIDE_A_NUMBER.match(text, start) or INSIDE_A_NUMBER.match(text, end))
        )
