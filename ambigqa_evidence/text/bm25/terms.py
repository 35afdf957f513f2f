"""Term counts of a text. Terms are 64-bit hashes, so processes need no shared vocabulary."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from ambigqa_evidence.language import ENGLISH, language_of
from ambigqa_evidence.text.words import WORD, tokenize

SEPARATORS = re.compile(r"\W+")
DIVIDER = "_0_q_0_"  # a word that stands between texts
SPACE = ord(" ")
ASCII_TO_WORDS_AND_SPACES = bytes(byte if byte > 127 or WORD.match(chr(byte)) else SPACE for byte in range(256)).lower()

# A word of up to 16 bytes is two integers. For each length, these keep its bytes and drop what follows it.
LONGEST_SHORT_WORD = 16
HEAD_MASKS = np.array([256 ** min(length, 8) - 1 for length in range(LONGEST_SHORT_WORD + 1)], np.uint64)
TAIL_MASKS = np.array([256 ** max(length - 8, 0) - 1 for length in range(LONGEST_SHORT_WORD + 1)], np.uint64)
MIXERS = np.array([0xFF51AFD7ED558CCD, 0xC4CEB9FE1A85EC53], np.uint64)  # MurmurHash3's
MIXER_SHIFT = np.uint64(33)

Hashes = NDArray[np.uint64]


@dataclass(frozen=True, slots=True)
class TermCounts:
    """A text's distinct terms, sorted by hash."""

    hashes: Hashes
    counts: NDArray[np.uint32]
    length: int

    def to_bytes(self) -> bytes:
        return self.hashes.tobytes() + self.counts.tobytes()

    @classmethod
    def from_bytes(cls, data: bytes) -> "TermCounts":
        distinct = len(data) // 12
        counts = np.frombuffer(data, np.uint32, offset=8 * distinct)
        return cls(np.frombuffer(data, np.uint64, distinct), counts, int(counts.sum()))


def count_terms(text: str, language: str | None = None) -> TermCounts:
    hashes = hash_words(text, language)
    hashes.sort()
    starts, counts = runs_of(hashes)
    return TermCounts(hashes[starts], counts.astype(np.uint32), len(hashes))


def count_terms_of_each(texts: Sequence[str], language: str | None = None) -> list[TermCounts]:
    """`count_terms` for many short texts, several times faster."""
    is_plain = [_is_plain(text, language) for text in texts]
    together = iter(_count_together(list(compress(texts, is_plain)), language))
    return [
        next(together) if plain else count_terms(text, language) for text, plain in zip(texts, is_plain, strict=True)
    ]


def _count_together(texts: Sequence[str], language: str | None) -> list[TermCounts]:
    if not texts:
        return []
    hashes = hash_words(f" {DIVIDER} ".join((*texts, "")), ENGLISH)
    (ends,) = (hashes == hashes[-1]).nonzero()
    if len(ends) != len(texts):  # a text has the divider among its words
        return [count_terms(text, language) for text in texts]
    bounds = list(zip([0, *(ends[:-1] + 1).tolist()], ends.tolist(), strict=True))
    for start, end in bounds:
        hashes[start:end].sort()
    starts, counts = runs_of(hashes)
    distinct, counted = hashes[starts], counts.astype(np.uint32)
    return [
        TermCounts(distinct[first:last], counted[first:last], end - start)
        for (start, end), (first, last) in zip(bounds, starts.searchsorted(bounds).tolist(), strict=True)
    ]


def runs_of(ordered: Hashes) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Where each run of equal hashes starts, and how long it is."""
    is_edge = np.ones(len(ordered) + 1, bool)
    np.not_equal(ordered[1:], ordered[:-1], out=is_edge[1:-1])
    (edges,) = is_edge.nonzero()
    return edges[:-1], edges[1:] - edges[:-1]


def count_in_each(
    texts: Sequence[str], language: str | None
) -> tuple[Hashes, NDArray[np.uint32], NDArray[np.intp], NDArray[np.intp]]:
    """`count_terms` for short texts at once: all the hashes and counts, and each text's distinct terms and length."""
    spelt = [_spelt(text, language) for text in texts]
    hashes, starts = _hashed(b" ".join(spelt))
    owners = np.cumsum([len(words) + 1 for words in spelt]).searchsorted(starts)
    order = np.lexsort((hashes, owners))
    hashes, owners = hashes[order], owners[order]
    is_edge = np.ones(len(hashes) + 1, bool)
    is_edge[1:-1] = (hashes[1:] != hashes[:-1]) | (owners[1:] != owners[:-1])
    (edges,) = is_edge.nonzero()
    distinct, lengths = (np.bincount(each, minlength=len(texts)) for each in (owners[edges[:-1]], owners))
    return hashes[edges[:-1]], np.diff(edges).astype(np.uint32), distinct, lengths


def hash_words(text: str, language: str | None = None) -> Hashes:
    """A hash for each word of `tokenize(text)`, in order, without making a Python object of any but the longest."""
    return _hashed(_spelt(text, language))[0]


def _spelt(text: str, language: str | None) -> bytes:
    """The words of `tokenize(text)` in UTF-8, with spaces between them."""
    if _is_plain(text, language):
        return _words_and_spaces(text)
    return " ".join(tokenize(text, language)).encode()


def _hashed(words: bytes) -> tuple[Hashes, NDArray[np.intp]]:
    """Each word's hash, and where it starts, counted from 1."""
    data = b" " + words + b" " * LONGEST_SHORT_WORD
    is_space = np.frombuffer(data, np.uint8) == SPACE
    edges = (is_space[1:] != is_space[:-1]).nonzero()[0] + 1
    starts, lengths = edges[::2], edges[1::2] - edges[::2]

    eight_bytes_from: Hashes = np.ndarray(len(data) - 7, "<u8", data, strides=(1,))
    hashes: Hashes = eight_bytes_from[starts] & HEAD_MASKS.take(lengths, mode="clip")
    (tailed,) = (lengths > 8).nonzero()
    tails = eight_bytes_from[starts[tailed] + 8] & TAIL_MASKS.take(lengths[tailed], mode="clip")
    for mixer in MIXERS:
        tails *= mixer
        tails ^= tails >> MIXER_SHIFT
    hashes[tailed] += tails
    for at in (lengths > LONGEST_SHORT_WORD).nonzero()[0].tolist():
        hashes[at] = xxh3_64_intdigest(data[starts[at] : starts[at] + lengths[at]])
    return hashes, starts


def _is_plain(text: str, language: str | None) -> bool:
    return (language is None and text.isascii()) or language_of(text, language) == ENGLISH


def _words_and_spaces(text: str) -> bytes:
    """The text in lower case and UTF-8, with a space for each byte that is in no word."""
    data = text.encode(errors="replace").translate(ASCII_TO_WORDS_AND_SPACES)
    if text.isascii():
        return data
    codes = np.frombuffer(data, np.uint8).copy()
    (beyond_ascii,) = (codes > 127).nonzero()
    others = codes[beyond_ascii].tobytes().decode()
    if not all(map(_lowers_in_place, set(others))):
        return _words_and_spaces(text.lower())
    spaced = SEPARATORS.sub(lambda run: " " * len(run[0].encode()), others.lower())
    codes[beyond_ascii] = np.frombuffer(spaced.encode(), np.uint8)
    return codes.tobytes()


@lru_cache(maxsize=1 << 14)
def _lowers_in_place(character: str) -> bool:
    """Whether its lower-case form has as many bytes, and does not depend on its neighbours, as sigma's does."""
    return character != "Σ" and len(character.lower().encode()) == len(character.encode())
