"""The one rule for which passages may be a question's negatives. The miner and every export follow it."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, islice, pairwise
from numbers import Real
from typing import NamedTuple, Protocol, TypeVar

from ambigqa_evidence.errors import OptionError
from ambigqa_evidence.sampler.items import check_count
from ambigqa_evidence.text import Criteria, Paraphrases, language_of, prepare, tokenize
from ambigqa_evidence.wiki import decode_title

Ranked = TypeVar("Ranked")

SHARE_OF_A_COPY = 0.75  # of the shorter text's pairs of neighbouring words, that the other has too
FEWEST_PAIRS = 4  # a shorter text is a copy only if the other ends with it, as after a title


class Titled(Protocol):
    @property
    def title(self) -> str: ...
    @property
    def text(self) -> str: ...


class NegativeRule:
    """Tells whether a passage may be a negative of one question.

    It may not if it is empty, is from a gold page, holds an answer in its title or text, states one in other words,
    or is a positive or nearly the same as one.
    """

    def __init__(
        self,
        criteria: Criteria,
        question: str,
        answers: Iterable[str] = (),
        positives: Iterable[Titled] = (),
        gold_titles: Iterable[str] = (),
    ) -> None:
        self._criteria, self._question = criteria, question
        self._answers, self._positives = tuple(answers), list(positives)
        self._gold_titles = set(map(_title_key, gold_titles)) - {""}

    def allows(self, passage: Titled) -> bool:
        return self.plainly_allowed([passage])[0] and not self.loosely_forbids(passage)

    def plainly_allowed(self, passages: Sequence[Titled]) -> list[bool]:
        """The quick half of the rule, for many passages at once."""
        return [
            bool(passage.text.strip()) and not holds_answer and not self._is_of_gold_page(passage)
            for passage, holds_answer in zip(passages, self._holding_answers(passages), strict=True)
        ]

    def loosely_forbids(self, passage: Titled) -> bool:
        """The slow half, which is worth asking only of a passage that would be taken."""
        return self.is_positive(passage) or bool(self._answers and self._paraphrases.stated_in(_one_line(passage)))

    def holds_answer(self, passage: Titled) -> bool:
        return self._holding_answers([passage])[0]

    def is_positive(self, passage: Titled) -> bool:
        """Whether it is nearly the same as a positive, lies within one or holds one, with or without the titles."""
        if not self._positives:
            return False
        words = _Words.of(passage, self._criteria.language)
        all_pairs, fewest = self._pairs_of_positives
        fewest = min(fewest, len(words.pairs))
        if fewest >= FEWEST_PAIRS and len(words.pairs & all_pairs) < SHARE_OF_A_COPY * fewest:
            return False
        return any(map(words.is_copy_of, self._words_of_positives))

    def _is_of_gold_page(self, passage: Titled) -> bool:
        return bool(self._gold_titles) and _title_key(passage.title) in self._gold_titles

    def _holding_answers(self, passages: Sequence[Titled]) -> list[bool]:
        """Passages are searched as the lines of one text for each language, which is several times faster."""
        holding = [False] * len(passages)
        languages: dict[str, dict[int, str]] = {}
        for at, line in enumerate(map(_one_line, passages if self._answers else ())):
            languages.setdefault(language_of(line, self._criteria.language), {})[at] = line
        for language, lines in languages.items():
            positions, ends = list(lines), list(accumulate(len(line) + 1 for line in lines.values()))
            # A passage is plain text: a leading "12." is no list marker.
            text = prepare("\n".join(lines.values()), self._criteria.matcher, language, is_markdown=False)
            for match in text.find_all(self._answers):
                if match.end < ends[line_number := bisect_right(ends, match.start)]:
                    holding[positions[line_number]] = True
        return holding

    @cached_property
    def _paraphrases(self) -> Paraphrases:
        return Paraphrases(self._question, self._answers, self._criteria.language)

    @cached_property
    def _words_of_positives(self) -> list["_Words"]:
        return [_Words.of(positive, self._criteria.language) for positive in self._positives]

    @cached_property
    def _pairs_of_positives(self) -> tuple[set[tuple[str, str]], int]:
        """All their pairs, and the fewest that one has. These rule most passages out at once."""
        pairs = [words.pairs for words in self._words_of_positives]
        return set().union(*pairs), min(map(len, pairs))


@dataclass(frozen=True, slots=True)
class Cutoffs:
    """Which of a ranking's passages are too high to be trusted as negatives, since many are unlabelled positives."""

    skip: int = 0  # the first ranks, whatever they hold
    margin: float | None = None  # a negative scores at least this share below the best positive

    def __post_init__(self) -> None:
        check_count("skip", self.skip, 0)
        if self.margin is not None and not (isinstance(self.margin, Real) and 0 <= self.margin <= 1):
            raise OptionError(f"margin must be a share from 0 to 1, such as 0.05, not {self.margin!r}")

    def below(
        self, ranking: Iterable[tuple[Ranked, float]], best_positive: float | None
    ) -> Iterator[tuple[Ranked, float]]:
        """What is left of a whole ranking, best first. Without a positive's score, the margin drops nothing."""
        rest = islice(ranking, int(self.skip), None)
        if self.margin is None or best_positive is None:
            return rest
        ceiling = best_positive - self.margin * abs(best_positive)  # a dense retriever's scores may be negative
        return (ranked for ranked in rest if ranked[1] <= ceiling)


class _Words(NamedTuple):
    words: list[str]
    pairs: set[tuple[str, str]]

    @classmethod
    def of(cls, passage: Titled, language: str | None) -> "_Words":
        words = tokenize(passage.text, language) or [passage.text.strip()]
        return cls(words, set(pairwise(words)))

    def is_copy_of(self, other: "_Words") -> bool:
        fewest = min(len(self.pairs), len(other.pairs))
        if fewest < FEWEST_PAIRS:
            shared = min(len(self.words), len(other.words))
            return self.words[-shared:] == other.words[-shared:]
        return len(self.pairs & other.pairs) >= SHARE_OF_A_COPY * fewest


def _one_line(passage: Titled) -> str:
    """The title and the text, in which a line may break inside an answer."""
    title = passage.title.replace("_", " ")
    return (f"{title} {passage.text}" if title else passage.text).replace("\n", " ")


def _title_key(title: str) -> str:
    """Corpora and benchmarks differ in capitals, and in how they escape or quote a title."""
    return decode_title(title).replace('"', "").casefold()
