"""Mining hard negatives from a whole corpus: the draw of `sample_articles`, over a question's best passages."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import islice
from numbers import Real
from typing import Any, Generic

import numpy as np
from numpy.typing import NDArray

from ambigqa_evidence.errors import OptionError, warn
from ambigqa_evidence.io import PathLike
from ambigqa_evidence.sampler.collection import Collection
from ambigqa_evidence.sampler.draw import check_temperature, draw_order
from ambigqa_evidence.sampler.items import Item, check_count, listed
from ambigqa_evidence.sampler.miner_file import SavedMiner, read_miner, write_miner
from ambigqa_evidence.sampler.negatives import Cutoffs, NegativeRule, Titled
from ambigqa_evidence.text import Criteria, fingerprint, index_texts

BATCH = 56  # passages that are searched for answers at once; two batches mostly fill the default depth

Scored = tuple[int, float]  # a passage's position, and its score
Answers = str | Iterable[str | Iterable[str]]  # spellings, which may be grouped by answer
UserScores = Iterable[float] | Mapping[int, float]


class NegativeMiner(Generic[Item]):
    """Indexes passages once, and draws hard negatives from them for any number of questions.

    A passage is never drawn if its text or `title` holds an answer or states one in other words, if it is from a gold
    page, or if it is nearly the same as a positive.

    Args:
        text: Gives a passage's text. Not needed for strings, or for objects and dicts with a `text`.
        depth: How many of the best passages that hold no answer and are no positive take part in a draw.
        temperature: Divides the scores. 0 takes the best; a high one draws evenly.
        matcher: What counts as holding an answer: "exact", "lenient" or "dpr".
        language: The passages' language, such as "ja". Without it, each text's script decides what a word is.
    """

    def __init__(
        self,
        passages: Iterable[Item],
        *,
        text: Callable[[Item], str] | None = None,
        depth: int = 100,
        temperature: float = 1.0,
        matcher: str = "exact",
        language: str | None = None,
    ) -> None:
        self._keep(passages, text, depth, temperature, matcher, language)
        self._index = index_texts(self._passages.texts, self._criteria.language)

    def _keep(
        self,
        passages: Iterable[Item],
        text: Callable[[Item], str] | None,
        depth: int,
        temperature: float,
        matcher: str,
        language: str | None,
    ) -> None:
        check_temperature(temperature)
        self._depth, self._temperature = check_count("depth", depth, 1), float(temperature)
        self._criteria = Criteria.of(matcher, language)
        self._passages = Collection(passages, text)

    def __len__(self) -> int:
        return len(self._passages.items)

    def sample(
        self,
        question: str,
        answers: Answers = (),
        positives: Iterable[Item | str | int] = (),
        size: int = 5,
        seed: int = 0,
        *,
        gold_pages: Iterable[str] = (),
        scores: UserScores | None = None,
        skip: int = 0,
        margin: float | None = None,
        return_scores: bool = False,
        depth: int | None = None,
        temperature: float | None = None,
        matcher: str | None = None,
    ) -> list[Any]:
        """Up to `size` passages with distinct texts, drawn from the softmax of their BM25 scores.

        Args:
            positives: Passages, their texts or their ids.
            gold_pages: The titles or addresses of the pages that answer the question.
            scores: Your own, in place of BM25: one for each passage, or a dict of some by their position.
            skip: Pass over this many of the first ranks.
            margin: Keep only passages that score at least this share below the best positive. Without `positives`,
                that is the best passage that holds an answer.
            return_scores: Return pairs of a passage and its score.
            depth, temperature, matcher: In place of the miner's, for this call.
        """
        if not isinstance(question, str):
            raise OptionError(f"question is a {type(question).__name__}; give one string, or call sample_many")
        size, cutoffs = check_count("size", size, 1), Cutoffs(skip, margin)
        depth = self._depth if depth is None else check_count("depth", depth, 1)
        check_temperature(temperature := self._temperature if temperature is None else temperature)
        criteria = self._criteria if matcher is None else Criteria(matcher, self._criteria.language)
        texts, positions = self._passages.find(positives)
        rule = NegativeRule(criteria, question, _spellings(answers), texts, self._passages.gold_titles(gold_pages))

        scored = self._scored(question, scores)
        is_positive = rule.is_positive if texts else rule.holds_answer
        best = None if margin is None else self._best_score(*scored, positions, is_positive, depth)
        ranking = cutoffs.below(_best_first(*scored, depth), best)
        drawn = self._draw(self._candidates(ranking, rule, positions), rule, size, depth, (temperature, seed, question))
        items = self._passages.items
        return [(items[position], score) if return_scores else items[position] for position, score in drawn]

    def sample_many(
        self,
        questions: Iterable[str],
        answers: Iterable[Answers] | None = None,
        positives: Iterable[Iterable[Item | str | int]] | None = None,
        size: int = 5,
        seed: int = 0,
        *,
        gold_pages: Iterable[Iterable[str]] | None = None,
        scores: Iterable[UserScores] | None = None,
        skip: int = 0,
        margin: float | None = None,
        return_scores: bool = False,
        depth: int | None = None,
        temperature: float | None = None,
        matcher: str | None = None,
    ) -> list[list[Any]]:
        """What `sample` gives for each question. Answers, positives, gold pages and scores have an entry for each."""
        questions = listed("questions", questions)
        rows = zip(
            questions,
            _column("answers", answers, len(questions), ()),
            _column("positives", positives, len(questions), ()),
            _column("gold_pages", gold_pages, len(questions), ()),
            _column("scores", scores, len(questions), None),
            strict=True,
        )
        sample = partial(self.sample, size=size, seed=seed, depth=depth, temperature=temperature, matcher=matcher)
        sample = partial(sample, skip=skip, margin=margin, return_scores=return_scores)
        return [sample(*asked, gold_pages=pages, scores=own) for *asked, pages, own in rows]

    def save(self, path: PathLike) -> None:
        """Write the index, the texts and the settings to one file, with the passages if JSON can hold them."""
        settings = {
            "depth": self._depth,
            "temperature": self._temperature,
            "matcher": self._criteria.matcher,
            "language": self._criteria.language,
        }
        write_miner(path, SavedMiner(settings, self._passages.texts, self._passages.items, self._index))

    @classmethod
    def load(
        cls, path: PathLike, passages: Iterable[Item] | None = None, *, text: Callable[[Item], str] | None = None
    ) -> "NegativeMiner[Any]":
        """A saved miner. Give `passages` again if they are objects that JSON cannot hold, and `text` if it had one."""
        saved = read_miner(path)
        passages = saved.passages if passages is None else passages
        if passages is None:
            raise OptionError(f"{path} holds only its passages' texts, since they were objects; pass them as passages=")
        miner = cls.__new__(cls)
        miner._keep(passages, text, **saved.settings)
        if miner._passages.texts != saved.texts:
            raise OptionError(f"{path} was made from other texts; give the same passages, in order, and the same text=")
        miner._index = saved.index or index_texts(saved.texts, miner._criteria.language)
        return miner

    def _scored(self, question: str, scores: UserScores | None) -> tuple[NDArray[np.floating], Sequence[int]]:
        """Scores, and the positions of the passages that they belong to."""
        positions: Sequence[int] = range(len(self))
        if scores is None:
            return self._index.scores(question, len(self), self._criteria.language), positions
        if isinstance(scores, Mapping):
            if unknown := [key for key in scores if not isinstance(key, int | np.integer) or not 0 <= key < len(self)]:
                raise OptionError(f"scores has the key {unknown[0]!r}; give positions from 0 to {len(self) - 1}")
            positions = sorted(scores)
            scores = [scores[position] for position in positions]
        values = np.asarray(scores if hasattr(scores, "__array__") else listed("scores", scores), np.float64)
        if values.shape != (len(positions),):
            raise OptionError(f"scores has the shape {values.shape}; give one for each of the {len(self)} passages")
        if not np.isfinite(values).all():
            raise OptionError("a score is infinite or NaN; scores must be finite numbers")
        return values, positions

    def _best_score(
        self,
        scores: NDArray[np.floating],
        scored: Sequence[int],
        positives: set[int],
        is_positive: Callable[[Titled], bool],
        depth: int,
    ) -> float | None:
        """The best positive's score. One that is not here as it was given is sought among the first ranks."""
        if known := [float(scores[scored.index(position)]) for position in positives if position in scored]:
            return max(known)
        for position, score in islice(_best_first(scores, scored, depth), depth):
            if is_positive(self._passages[position]):
                return score
        warn("no positive is ranked for a question, so the margin drops none of its negatives")
        return None

    def _candidates(self, ranking: Iterator[Scored], rule: NegativeRule, positives: set[int]) -> Iterator[Scored]:
        """The passages that pass the quick half of the rule, each text once."""
        seen = {self._passages.texts[position].strip() for position in positives}
        while batch := list(islice(ranking, BATCH)):
            passages = [self._passages[position] for position, _ in batch]
            for scored, passage, is_allowed in zip(batch, passages, rule.plainly_allowed(passages), strict=True):
                if (text := passage.text.strip()) not in seen and is_allowed:
                    yield scored
                seen.add(text)

    def _draw(
        self, candidates: Iterator[Scored], rule: NegativeRule, size: int, depth: int, chance: tuple[float, int, str]
    ) -> list[Scored]:
        """Only what is drawn meets the slow half of the rule. If it fails, the next candidate joins the draw."""
        is_forbidden = cache(lambda position: rule.loosely_forbids(self._passages[position]))
        pool = list(islice(candidates, depth))
        while True:
            fingerprints = [fingerprint(self._passages.texts[position]) for position, _ in pool]
            order = [pool[at] for at in draw_order([score for _, score in pool], fingerprints, *chance)]
            drawn = list(islice((each for each in order if not is_forbidden(each[0])), size))
            pool = drawn + (order[order.index(drawn[-1]) + 1 :] if len(drawn) == size else [])
            if not (joining := list(islice(candidates, depth - len(pool)))):
                return drawn
            pool += joining


def _best_first(scores: NDArray[np.floating], positions: Sequence[int], expected: int) -> Iterator[tuple[int, float]]:
    """Positions and scores, from the highest score down and then by position. Only as many as are read get sorted."""
    ceiling, count = np.inf, 2 * expected
    while ceiling > -np.inf:
        floor = np.partition(scores, -count)[-count] if count < len(scores) else -np.inf
        (band,) = ((scores >= floor) & (scores < ceiling)).nonzero()
        band = band[np.argsort(-scores[band], kind="stable")]
        yield from zip(map(positions.__getitem__, band.tolist()), scores[band].tolist(), strict=True)
        ceiling, count = floor, 8 * count


def _spellings(answers: Answers) -> list[str]:
    if isinstance(answers, bytes):  # as TensorFlow Datasets gives text
        return [answers.decode(errors="replace")]
    if isinstance(answers, str | Real):  # a table may give a year as a number, even as 1811.0
        return [answers if isinstance(answers, str) else str(answers).removesuffix(".0")]
    return [spelling for answer in listed("answers", answers) for spelling in _spellings(answer)]


def _column(name: str, entries: Iterable[Any] | None, length: int, default: object) -> list[Any]:
    column = [default] * length if entries is None else listed(name, entries)
    if len(column) != length:
        raise OptionError(f"{name} has {len(column)} entries; give one for each of the {length} questions")
    return column
