"""A text that is ready for searching, the base class of the matchers, and AmbigQA's normalisation of answers."""

import re
import string
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

ASCII_PUNCTUATION = string.punctuation.encode()
ARTICLE = re.compile(r"\b(?:a|an|the)\b")

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Match:
    """An occurrence of an alias, as character offsets in the Markdown that was searched."""

    alias: str
    start: int
    end: int


class Matcher(ABC):
    """One rule for "contains an answer". It keeps what it has normalised of its text, for the next alias."""

    def may_hold(self, alias: str) -> bool:
        """False only if the alias does not occur. It is much quicker than `spans`."""
        return True

    @abstractmethod
    def spans(self, alias: str) -> Iterator[Span]:
        """Every occurrence of the alias."""


@dataclass(frozen=True, slots=True)
class SearchableText:
    """An article or a passage, ready for one matcher. Make one with `prepare`."""

    markdown: str
    language: str
    matcher: Matcher
    _found: dict[tuple[str, ...], list[Match]] = field(default_factory=dict, compare=False, repr=False)  # by aliases

    def spans(self, alias: str) -> Iterator[Span]:
        """Every occurrence of the alias."""
        return self.matcher.spans(alias)

    def find(self, aliases: Iterable[str]) -> Match | None:
        """The first occurrence of the first alias that the text contains."""
        return next(self.matches(aliases), None)

    def matches(self, aliases: Iterable[str]) -> Iterator[Match]:
        """The occurrences of one alias after another, each looked for only when it is asked for."""
        return self._matches(self._possible(aliases))

    def find_all(self, aliases: Iterable[str]) -> list[Match]:
        """Every occurrence of every alias, in the order of the text. Matches may overlap."""
        if not (possible := self._possible(aliases)):
            return []
        if possible not in self._found:
            self._found[possible] = sorted(
                set(self._matches(possible)), key=lambda match: (match.start, -match.end, match.alias)
            )
        return list(self._found[possible])

    def _possible(self, aliases: Iterable[str]) -> tuple[str, ...]:
        return tuple(filter(self.matcher.may_hold, filter(answer_words, aliases)))

    def _matches(self, aliases: Iterable[str]) -> Iterator[Match]:
        return (Match(alias, start, end) for alias in aliases for start, end in self.matcher.spans(alias))


def normalize_answer(text: str) -> str:
    """AmbigQA's official normalisation: lower case, no ASCII punctuation, no a/an/the, single spaces."""
    return " ".join(ARTICLE.sub(" ", without_punctuation(text.lower())).split())


@lru_cache(maxsize=1 << 14)
def answer_words(alias: str) -> tuple[str, ...]:
    return tuple(normalize_answer(alias).split())


def without_punctuation(text: str) -> str:
    # On bytes, because str.translate is many times slower once a text holds one character beyond ASCII.
    return text.encode(errors="surrogatepass").translate(None, ASCII_PUNCTUATION).decode(errors="surrogatepass")


def word_runs(text: str, words: Sequence[str], gap: re.Pattern[str]) -> Iterator[Span]:
    """Every span in which the words follow each other with only a `gap` between them, at word edges or not."""
    if not all(word in text for word in words):
        return
    first, *others = words
    start = text.find(first)
    while start >= 0:
        end = start + len(first)
        for word in others:
            between = gap.match(text, end)
            if not between or not text.startswith(word, between.end()):
                break
            end = between.end() + len(word)
        else:
            yield start, end
        start = text.find(first, start + 1)
