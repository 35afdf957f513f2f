"""One question's figures, and the statistics that are means of them."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from ambigqa_evidence.evaluation.coverage import Coverage, best_annotation
from ambigqa_evidence.evaluation.intervals import Interval, mean_interval, share_interval
from ambigqa_evidence.model import Question
from ambigqa_evidence.text import AnswerKey

COUNT_BINS = ("0", "1", "2", "3", "4+")
WORD_BINS = ("<5k", "5-10k", "10-15k", "15-20k", "20k+")
WORDS_PER_BIN = 5000


@dataclass(frozen=True, slots=True)
class QuestionFigures:
    """All that the statistics keep of a question."""

    articles: int
    words: int
    is_multi: bool
    best: Coverage | None  # None without annotations
    supported: Coverage | None  # the best annotation when only supported answers count
    has_all_gold: bool | None  # None without gold pages


def question_figures(
    question: Question,
    found: Collection[AnswerKey],
    word_counts: Sequence[int],
    supported: Collection[AnswerKey] | None,
    has_all_gold: bool | None,
) -> QuestionFigures:
    annotations = question.annotations
    return QuestionFigures(
        articles=len(word_counts),
        words=sum(word_counts),
        is_multi=question.is_multi,
        best=best_annotation(annotations, found) if annotations else None,
        supported=best_annotation(annotations, supported) if annotations and supported is not None else None,
        has_all_gold=has_all_gold,
    )


@dataclass(frozen=True, slots=True)
class Mean:
    """A statistic that is a mean over questions."""

    label: str
    meaning: str
    value: Callable[[QuestionFigures], float | None]  # None for a question that does not count
    decimals: int = 1
    interval: Callable[[Sequence[float]], Interval | None] = mean_interval


MEANS = {
    "coverage": Mean(
        "coverage",
        "the share of a question's answers that its articles contain",
        lambda each: 100 * each.best.share if each.best else None,
    ),
    "supported_coverage": Mean(
        "supported coverage",
        "the share of a question's answers that stand in a passage that seems to answer it",
        lambda each: 100 * each.supported.share if each.supported else None,
    ),
    "upper_bound_all": Mean(
        "upper bound, all",
        "the best F1 that a reader can reach by copying spans from the articles",
        lambda each: 100 * each.best.upper_bound if each.best else None,
    ),
    "upper_bound_multi": Mean(
        "upper bound, multi",
        "that F1 over the questions that every annotator found ambiguous",
        lambda each: 100 * each.best.upper_bound if each.best and each.is_multi else None,
    ),
    "all_gold_pages": Mean(
        "all gold pages",
        "the share of questions whose articles include every page that the benchmark names",
        lambda each: None if each.has_all_gold is None else 100.0 * each.has_all_gold,
        interval=lambda values: share_interval(sum(map(bool, values)), len(values)),
    ),
    "mean_words": Mean("mean words", "the length of a question's articles together", lambda each: each.words, 0),
}


@dataclass(frozen=True, slots=True)
class Distribution:
    """A statistic that sorts the questions into bins, of which the last is open-ended."""

    bins: Sequence[str]
    position: Callable[[QuestionFigures], int | None]

    def bin_of(self, figures: QuestionFigures) -> str | None:
        position = self.position(figures)
        return None if position is None else self.bins[min(position, len(self.bins) - 1)]


DISTRIBUTIONS = {
    "articles": Distribution(COUNT_BINS, lambda each: each.articles),
    "words": Distribution(WORD_BINS, lambda each: each.words // WORDS_PER_BIN),
    "covered_answers": Distribution(COUNT_BINS, lambda each: each.best.found if each.best else None),
}
