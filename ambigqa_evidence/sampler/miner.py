"""Mining hard negatives from a whole corpus: the draw of `sample_articles`, over a question's best passages."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from numbers import Real
from typing import Any, Generic

import numpy as np
from numpy.typing import NDArray

from ambigqa_evidence.errors import OptionError
from ambigqa_evidence.io import PathLike
from ambigqa_evidence.language import check_language
from ambigqa_evidence.options import choose, require_at_least
from ambigqa_evidence.sampler.draw import check_temperature, draw_order
from ambigqa_evidence.sampler.items import Item, listed, texts_of
from ambigqa_evidence.sampler.miner_file import SavedMiner, read_miner, write_miner
from ambigqa_evidence.text import MATCHERS, fingerprint, index_texts, prepare

Answers = str | Iterable[str | Iterable[str]]  # spellings, which may be grouped by answer
UserScores = Iterable[float] | Mapping[int, float]


class NegativeMiner(Generic[Item]):
    """Indexes passages once, and draws hard negatives from them for any number of questions.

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
        self._index = index_texts(self._texts, self._language)

    def _keep(
        self,
        passages: Iterable[Item],
        text: Callable[[Item], str] | None,
        depth: int,
        temperature: float,
        matcher: str,
        language: str | None,
    ) -> None:
        _check_settings(depth, temperature, matcher)
        self._passages = listed("passages", passages)
        if not self._passages:
            raise OptionError("there are no passages to mine; give at least one")
        self._text = text
        self._texts = texts_of(self._passages, text)
        self._depth, self._temperature, self._matcher = int(depth), float(temperature), matcher
        self._language = language and check_language(language)

    def __len__(self) -> int:
        return len(self._passages)

    def sample(
        self,
        question: str,
        answers: Answers = (),
        positives: Iterable[Item | str] = (),
        size: int = 5,
        seed: int = 0,
        *,
        scores: UserScores | None = None,
        depth: int | None = None,
        temperature: float | None = None,
        matcher: str | None = None,
    ) -> list[Item]:
        """Up to `size` passages with distinct texts, drawn from the softmax of their BM25 scores.

        Args:
            answers: No passage that holds one of these is drawn.
            positives: Passages, or their texts, that are never drawn.
            scores: Your own, in place of BM25: one for each passage, or a dict of some by their position.
            depth, temperature, matcher: In place of the miner's, for this call.
        """
        depth = self._depth if depth is None else depth
        temperature = self._temperature if temperature is None else temperature
        matcher = self._matcher if matcher is None else matcher
        _check_settings(depth, temperature, matcher)
        require_at_least("size", size, 1)
        if not isinstance(question, str):
            raise OptionError(f"question is a {type(question).__name__}; give one string, or call sample_many")
        ranking = _best_first(*self._scored(question, scores), depth)
        pool = list(islice(self._negatives(ranking, _spellings(answers), positives, matcher), depth))
        fingerprints = [fingerprint(self._texts[position]) for position, _ in pool]
        order = draw_order([score for _, score in pool], fingerprints, temperature, seed, question)
        return [self._passages[pool[at][0]] for at in order[:size]]

    def sample_many(
        self,
        questions: Iterable[str],
        answers: Iterable[Answers] | None = None,
        positives: Iterable[Iterable[Item | str]] | None = None,
        size: int = 5,
        seed: int = 0,
        *,
        scores: Iterable[UserScores] | None = None,
        depth: int | None = None,
        temperature: float | None = None,
        matcher: str | None = None,
    ) -> list[list[Item]]:
        """What `sample` gives for each question. `answers`, `positives` and `scores` have an entry for each."""
        questions = listed("questions", questions)
        rows = zip(
            questions,
            _column("answers", answers, len(questions), ()),
            _column("positives", positives, len(questions), ()),
            _column("scores", scores, len(questions), None),
            strict=True,
        )
        sample = partial(self.sample, size=size, seed=seed, depth=depth, temperature=temperature, matcher=matcher)
        return [sample(question, spellings, right, scores=own) for question, spellings, right, own in rows]

    def save(self, path: PathLike) -> None:
        """Write the index, the texts and the settings to one file, with the passages if JSON can hold them."""
        settings = {
            "depth": self._depth,
            "temperature": self._temperature,
            "matcher": self._matcher,
            "language": self._language,
        }
        write_miner(path, SavedMiner(settings, self._texts, self._passages, self._index))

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
        if miner._texts != saved.texts:
            raise OptionError(f"{path} was made from other texts; give the same passages, in order, and the same text=")
        miner._index = saved.index or index_texts(miner._texts, miner._language)
        return miner

    def _scored(self, question: str, scores: UserScores | None) -> tuple[NDArray[np.floating], Sequence[int]]:
        """Scores, and the positions of the passages that they belong to."""
        positions: Sequence[int] = range(len(self))
        if scores is None:
            return self._index.scores(question, len(self), self._language), positions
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

    def _negatives(
        self, ranking: Iterable[tuple[int, float]], answers: list[str], positives: Iterable[Item | str], matcher: str
    ) -> Iterator[tuple[int, float]]:
        def holds_answer(text: str) -> bool:
            # A passage is plain text: a leading "12." is no list marker, and a line may break inside an answer.
            return bool(prepare(text.replace("\n", " "), matcher, self._language, is_markdown=False).find(answers))

        excluded = {""} | {self._text_of(positive).strip() for positive in listed("positives", positives)}
        for position, score in ranking:
            text = self._texts[position].strip()
            if text not in excluded and not (answers and holds_answer(text)):
                yield position, score
            excluded.add(text)

    def _text_of(self, positive: Any) -> str:
        is_text = isinstance(positive, str) and not isinstance(self._passages[0], str)
        return str(positive) if is_text else texts_of([positive], self._text)[0]


def _check_settings(depth: int, temperature: float, matcher: str) -> None:
    require_at_least("depth", depth, 1)
    check_temperature(temperature)
    choose("matcher", matcher, MATCHERS)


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
