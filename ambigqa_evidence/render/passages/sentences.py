"""Passages that end where a sentence, a list item or a table's row ends."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from ambigqa_evidence.render.passages.cuts import Measure, balanced_groups
from ambigqa_evidence.text import split_sentences, word_pattern

LEAD_IN_ENDS = (":", "：")
CLAUSE_END = re.compile(r"(?<=[.;!?]) ")  # the best place to cut a sentence that is longer than a passage
SPACED_WORD = word_pattern("")


class Line(NamedTuple):
    text: str  # not empty, stripped, with single spaces
    is_paragraph: bool = False  # any other line is cut only if it is too long for a passage


def one_line(text: str) -> str:
    """No white space but the plain space is printable, and looking for it is quicker than splitting."""
    return text.strip() if text.isprintable() and "  " not in text else " ".join(text.split())


def whole_sentences(lines: Sequence[Line], length: int, overlap: int, measure: Measure) -> list[str]:
    """The lines, joined by spaces, as passages of at most `length` words or tokens. Only a longer sentence is cut."""
    text = " ".join([line.text for line in lines])
    is_spaced = not measure.ruler.tokenizer and word_pattern(text, measure.language) == SPACED_WORD

    def sizes_of(texts: list[str]) -> list[int]:
        return [each.count(" ") + 1 for each in texts] if is_spaced else list(map(measure.size, texts))

    if sizes_of([text])[0] <= length:
        return [text] if text else []
    pieces: list[str] = []  # a passage may end after each
    for line in lines:
        pieces += split_sentences(line.text, measure.language) if line.is_paragraph else [line.text]
    if max(sizes := sizes_of(pieces)) > length:
        sized = zip(pieces, sizes, strict=True)
        pieces = [part for each, size in sized for part in (_parts(each, length, measure) if size > length else [each])]
        sizes = sizes_of(pieces)
    totals, ends = list(accumulate(sizes, initial=0)), _ends(pieces, text)
    for number in range(len(pieces) - 1, 0, -1):
        if pieces[number - 1].endswith(LEAD_IN_ENDS) and totals[number + 1] - totals[number - 1] <= length - overlap:
            del totals[number], ends[number]  # "The winners were:" stays with the first of them
    passages = [text[ends[first] : ends[last]].strip() for first, last in balanced_groups(totals, length, overlap)]
    return (
        [part for each in passages for part in _fitted(each, length, measure)] if measure.ruler.tokenizer else passages
    )


def _fitted(passage: str, length: int, measure: Measure) -> Iterator[str]:
    """Joined sentences can have more tokens than they had apart. Such a passage is cut again, between sentences."""
    if measure.size(passage) <= length:
        yield passage
    elif len(sentences := split_sentences(passage, measure.language)) > 1:
        middle = _ends(sentences, passage)[len(sentences) // 2]
        for half in (passage[:middle], passage[middle:]):
            yield from _fitted(half.strip(), length, measure)
    else:
        yield from (passage[start:end] for start, end in measure.windows(passage, length))


def _ends(pieces: list[str], text: str) -> list[int]:
    """0, then the position after each piece. In some scripts no space follows a sentence."""
    ends = list(accumulate([len(piece) + 1 for piece in pieces], initial=0))
    if ends[-1] == len(text) + 1:
        return ends
    return list(accumulate(pieces, lambda end, piece: text.index(piece, end) + len(piece), initial=0))


def _parts(text: str, length: int, measure: Measure) -> Iterator[str]:
    """A text that is too long: its sentences, else their clauses, else equal runs of words."""
    for sentence in split_sentences(text, measure.language):
        for clause in [sentence] if measure.size(sentence) <= length else CLAUSE_END.split(sentence):
            size = measure.size(clause) or 1
            # Equal runs of tokens would often leave one word over, as a cut falls only between words.
            run = length if measure.ruler.tokenizer else ceil(size / ceil(size / length))
            for start, end in measure.windows(clause, run):
                yield clause[start:end]
