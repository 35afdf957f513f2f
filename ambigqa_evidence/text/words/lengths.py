"""Words as units of length. Punctuation counts with the word that it touches."""

import re
from functools import cache

import numpy as np

from ambigqa_evidence.language import ENGLISH, language_of
from ambigqa_evidence.text.words.scripts import UNSPACED, unspaced_word

SPACED_WORD = r"\S+(?!\S)"
UNSPACED_LETTER = re.compile(f"[{UNSPACED}]")
OPENING_PUNCTUATION = r"(\[（［｛「『《〈【〔“‘«"

ASCII_IS_IN_WORD = bytes(byte > 127 or not chr(byte).isspace() for byte in range(256))
OTHER_SPACES = "\x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
SHORT_TEXT = 1000  # characters; below this, splitting is faster than NumPy


def word_pattern(text: str, language: str | None = None) -> str:
    """A regular expression, without groups, for one whole word of this text. Words may touch."""
    return _any_word() if _has_unspaced_words(text, language) else SPACED_WORD


def word_spans(text: str, language: str | None = None) -> list[tuple[int, int]]:
    return [word.span() for word in re.finditer(word_pattern(text, language), text)]


def count_words(text: str, language: str | None = None) -> int:
    """For English, the number of pieces between white space."""
    if _has_unspaced_words(text, language):
        return len(re.findall(_any_word(), text))
    if len(text) < SHORT_TEXT:
        return len(text.split())
    if not text.isascii():
        for space in OTHER_SPACES:
            text = text.replace(space, " ")
    in_word = np.frombuffer(text.encode(errors="replace").translate(ASCII_IS_IN_WORD), np.bool_)
    return int(in_word[0]) + int(np.count_nonzero(in_word[1:] > in_word[:-1]))


def _has_unspaced_words(text: str, language: str | None) -> bool:
    return not text.isascii() and language_of(text, language) != ENGLISH and bool(UNSPACED_LETTER.search(text))


@cache
def _any_word() -> str:
    closing, spaced = rf"[^\w\s{OPENING_PUNCTUATION}]", rf"[^\s{UNSPACED}]"
    return rf"(?:[^\w\s]*{unspaced_word()}{closing}*(?!{closing})|{spaced}+(?!{spaced}))"
