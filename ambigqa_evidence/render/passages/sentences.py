"""Passages that end where a sentence, a list item or a table's row ends."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from ambigqa_evidence.render.passages.cuts import balanced_groups, word_windows
from ambigqa_evidence.text import count_words, split_sentences, word_pattern

LEAD_IN_ENDS = (":", "：")
CLAUSE_END = re.compile(r"(?<=[.;!?]) ")  # the best place to cut a sentence that is longer than a passage
SPACED_WORD = word_pattern("")


class Line(NamedTuple):
    text: str  # not empty, stripped, with single spaces
    is_paragraph: bool = False  # any other line is cut only if it is too long for a passage


def one_line(text: str) -> str:
    """No white space but the plain space is printable, and looking for it is quicker than splitting."""
    return text.strip() if text.isprintable() and "  " not in text else " ".join(text.split())


def whole_sentences(lines: Sequence[Line], length: int, overlap: int, language: str | None) -> list[str]:
    """The lines, joined by spaces, as passages of at most `length` words. Only a longer sentence is cut."""
    text = " ".join([line.text for line in lines])
    is_spaced = word_pattern(text, language) == SPACED_WORD

    def sizes_of(texts: list[str]) -> list[int]:
        return [each.count(" ") + 1 for each in texts] if is_spaced else [count_words(each, language) for each in texts]

    if sizes_of([text])[0] <= length:
        return [text] if text else []
    pieces: list[str] = []  # a passage may end after each
    for line in lines:
        pieces += split_sentences(line.text, language) if line.is_paragraph else [line.text]
    if max(sizes := sizes_of(pieces)) > length:
        sized = zip(pieces, sizes, strict=True)
        pieces = [
            part for each, size in sized for part in (_parts(each, length, language) if size > length else [each])
        ]
        sizes = sizes_of(pieces)
    totals, ends = list(accumulate(sizes, initial=0)), _ends(pieces, text)
    for number in range(len(pieces) - 1, 0, -1):
        if pieces[number - 1].endswith(LEAD_IN_ENDS) and totals[number + 1] - totals[number - 1] <= length - overlap:
            del totals[number], ends[number]  # "The winners were:" stays with the first of them
    return [text[ends[first] : ends[last]].strip() for first, last in balanced_groups(totals, length, overlap)]


def _ends(pieces: list[str], text: str) -> list[int]:
    """0, then the position after each piece. In some scripts no space follows a sentence."""
    ends = list(accumulate([len(piece) + 1 for piece in pieces], initial=0))
    if ends[-1] == len(text) + 1:
        return ends
    return list(accumulate(pieces, lambda end, piece: text.index(piece, end) + len(piece), initial=0))


def _parts(text: str, length: int, language: str | None) -> Iterator[str]:
    """A text that is too long: its sentences, else their clauses, else equal runs of words."""
    for sentence in split_sentences(text, language):
        for clause in [sentence] if count_words(sentence, language) <= length else CLAUSE_END.split(sentence):
            words = count_words(clause, language)
            for start, end in word_windows(clause, ceil(words / ceil(words / length)), 0, language):
                yield clause[start:end]
