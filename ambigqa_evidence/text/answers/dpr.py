"""DPR's rule (Karpukhin et al. 2020): the alias's tokens occur in a row, in NFD and lower case.

Letters, digits and accents join into one token; every other visible sign is one of its own. Tokenising an article is
slow, so this finds the alias's tokens as substrings and checks their edges. Outside English, an edge may also fall
where the script has one without a space; by the rule alone, a Chinese clause would be one token.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from ambigqa_evidence.language import ENGLISH
from ambigqa_evidence.text.answers.lines import Lines
from ambigqa_evidence.text.answers.rewriting import Rewritten
from ambigqa_evidence.text.answers.text import Matcher, Span, word_runs
from ambigqa_evidence.text.words import can_end_word, can_start_word, splits_a_word

SPACES = re.compile(r"[\x00-\x20\x7f]*")


class DprText(Matcher):
    def __init__(self, lines: Lines) -> None:
        self._original = lines.whole
        self._language = lines.language
        self._decomposed = Rewritten(self._original, _decompose)
        self._text = self._decomposed.text.lower()

    def spans(self, alias: str) -> Iterator[Span]:
        tokens = _alias_tokens(alias)
        if not tokens:
            return
        text = self._text
        for start, end in word_runs(text, tokens, SPACES):
            if self._is_whole(start, end) and _tokens(text[start:end]) == tokens:
                yield self._decomposed.original_span(start, end)

    def _is_whole(self, start: int, end: int) -> bool:
        if not splits_a_word(self._text, start) and not splits_a_word(self._text, end):
            return True
        if self._language == ENGLISH:
            return False
        first, last = self._decomposed.original_span(start, end)
        return (
            len(_decompose(self._original[first:last])) == end - start  # no letter is cut into its parts
            and can_start_word(self._original, first, self._language)
            and can_end_word(self._original, last, self._language)
        )


@lru_cache(maxsize=1 << 14)
def _alias_tokens(alias: str) -> tuple[str, ...]:
    return _tokens(_decompose(alias).lower())


def _tokens(text: str) -> tuple[str, ...]:
    spaced = (character if splits_a_word(text, at) else f" {character}" for at, character in enumerate(text))
    return tuple("".join(spaced).split())


def _decompose(text: str) -> str:
    """NFD, with a plain space for every character that DPR's tokenizer skips."""
    decomposed = unicodedata.normalize("NFD", text)
    return "".join(" " if unicodedata.category(character)[0] in "ZC" else character for character in decomposed)
