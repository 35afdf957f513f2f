"""Finds the lines of an article that could hold an alias, so that a matcher normalises only those.

It searches an outline of the text: its ASCII letters and digits in lower case, with accents removed, and its spaces.
Whatever `exact` or `lenient` can find in a line, the line's outline has the outline of each of its words.
"""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import accumulate

import numpy as np

from ambigqa_evidence.language import ENGLISH
from ambigqa_evidence.text.answers.folding import fold
from ambigqa_evidence.text.markdown import without_marker, without_markers

LOWER_CASE = bytes(range(256)).lower()
NOT_IN_AN_OUTLINE = bytes(byte for byte in range(256) if not re.match(rb"[A-Za-z0-9 \n]", bytes([byte])))
NOT_ALPHANUMERIC = re.compile("[^A-Za-z0-9]")


class Lines:
    """The text that a matcher searches. Markdown comes without the markers that start its lines."""

    def __init__(self, text: str, language: str, is_markdown: bool) -> None:
        self.language = language
        self._text = text
        self._is_markdown = is_markdown

    @cached_property
    def whole(self) -> str:
        return without_markers(self._text) if self._is_markdown else self._text

    def may_hold(self, words: tuple[str, ...]) -> bool:
        """A quick test of the whole text, which rules most aliases out."""
        return bool(words) and (self.language != ENGLISH or all(map(self._outline.__contains__, _needles(words))))

    def holding(self, words: tuple[str, ...]) -> Iterator[tuple[int, str]]:
        """At least the lines that have all the words, each with its offset. Outside English, the whole text as one."""
        if not words:
            return
        needles = _needles(words)
        if self.language != ENGLISH or not needles:
            yield 0, self.whole
            return
        outline, (longest, *others) = self._outline, needles
        number = end = 0
        while (found := outline.find(longest, end)) >= 0:
            number += outline.count(b"\n", end, found)
            end = outline.find(b"\n", found)
            if not others or all(map(outline[outline.rfind(b"\n", 0, found) + 1 : end].__contains__, others)):
                yield self._line(number)

    def _line(self, number: int) -> tuple[int, str]:
        lines, lengths_before = self._lines
        line, starts_a_block = lines[number], number == 0 or not lines[number - 1]
        return lengths_before[number] + number, without_marker(line, starts_a_block) if self._is_markdown else line

    @cached_property
    def _outline(self) -> bytes:
        return outline_of(self._text) + b"\n"

    @cached_property
    def _lines(self) -> tuple[list[str], list[int]]:
        lines = self._text.split("\n")
        return lines, list(accumulate(map(len, lines), initial=0))


def outline_of(text: str) -> bytes:
    data = text.encode(errors="replace")
    if not data.isascii():
        # Each character beyond ASCII is replaced where it stands, which spares a pass of Python over all the others.
        codes = np.frombuffer(data, np.uint8).copy()
        (beyond_ascii,) = (codes > 127).nonzero()
        plain = b"".join(map(_padded_outline, codes[beyond_ascii].tobytes().decode()))
        if len(plain) == len(beyond_ascii):
            codes[beyond_ascii] = np.frombuffer(plain, np.uint8)
            data = codes.tobytes()
        else:
            data = b"".join(c.encode() if c.isascii() else _padded_outline(c) for c in data.decode())
    return data.translate(LOWER_CASE, NOT_IN_AN_OUTLINE)


@lru_cache(maxsize=1 << 14)
def _padded_outline(character: str) -> bytes:
    """As long as the character is in UTF-8, but for a few such as Ⅷ."""
    return NOT_ALPHANUMERIC.sub("", fold(character)).encode().ljust(len(character.encode()), b"-")


@lru_cache(maxsize=1 << 14)
def _needles(words: tuple[str, ...]) -> tuple[bytes, ...]:
    return tuple(sorted(filter(None, map(outline_of, words)), key=len, reverse=True))
