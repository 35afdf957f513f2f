"""Where to cut: after a fixed number of words, as DPR does, or between sentences, into parts of about equal length."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ambigqa_evidence.text import Ruler, Span, word_pattern


class Measure(NamedTuple):
    """Lengths in one language, in the ruler's words or tokens."""

    ruler: Ruler
    language: str | None

    def size(self, text: str) -> int:
        return self.ruler.count(text, self.language)

    def windows(self, text: str, length: int, overlap: int = 0, start: int = 0) -> Iterator[Span]:
        cut = self.ruler.token_windows if self.ruler.tokenizer else word_windows
        return cut(text, length, overlap, self.language, start)


def word_windows(text: str, length: int, overlap: int, language: str | None, start: int = 0) -> Iterator[Span]:
    """The spans of the windows from `start` on. Only the last may be short."""
    word = word_pattern(text, language)
    window, step = (re.compile(rf"\s*({word}(?:\s*{word}){{0,{size - 1}}})") for size in (length, length - overlap))
    end = len(text.rstrip())
    while start < end and (found := window.match(text, start, end)):
        yield found.span(1)
        stepped = step.match(text, start, end) if overlap and found.end() < end else None
        start = (stepped or found).end()


def balanced_groups(totals: Sequence[int], length: int, overlap: int = 0) -> Iterator[tuple[int, int]]:
    """As few passages as possible: the first sentence of each, and the one after its last.

    `totals[n]` is the number of words before sentence n, and the last total counts all. No sentence is longer than
    `length`. A passage repeats as many sentences from before it as fit into `overlap` words.
    """
    room = length - overlap
    start = 0
    earliest_ends = _earliest_ends(totals, room)
    while earliest_ends:
        latest = max(start + 1, bisect_right(totals, totals[start] + room) - 1)
        ideal = totals[start] + (totals[-1] - totals[start]) / len(earliest_ends)
        end = min(latest, max(start + 1, earliest_ends.pop(), _nearest(totals, ideal)))
        repeated = min(overlap, length - (totals[end] - totals[start]))
        yield (bisect_left(totals, totals[start] - repeated, 0, start) if overlap else start), end
        start = end


def _earliest_ends(totals: Sequence[int], room: int) -> list[int]:
    """For each passage, last first, where it ends if all later ones are full. Ending earlier would need one more."""
    ends = []
    end = len(totals) - 1
    while end > 0:
        ends.append(end)
        end = min(end - 1, bisect_left(totals, totals[end] - room))
    return ends


def _nearest(totals: Sequence[int], ideal: float) -> int:
    above = bisect_left(totals, ideal, 1, len(totals) - 1)
    return above - (ideal - totals[above - 1] < totals[above] - ideal)
