"""Coverage, upper bound and size of a set of evidence, as in the tables of AmbigQA's release."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean, median

from ambigqa_evidence.dataset.evidence import MISS_CAUSES, Miss, Provenance
from ambigqa_evidence.dataset.questions import searchable
from ambigqa_evidence.evaluation.coverage import best_annotation, keyed_aliases
from ambigqa_evidence.evaluation.intervals import Interval
from ambigqa_evidence.evaluation.marks import found_and_supported, is_unmarked_multi_hop
from ambigqa_evidence.evaluation.stats.figures import (
    DISTRIBUTIONS,
    MEANS,
    Distribution,
    QuestionFigures,
    question_figures,
)
from ambigqa_evidence.model import Evidence, Question
from ambigqa_evidence.text import AnswerKey, Criteria, support_caveat


@dataclass(frozen=True, slots=True)
class Statistics:
    """The figures of `stats`. Shares are in per cent. A figure is None if no question counts towards it."""

    questions: int
    annotated_questions: int
    multi_questions: int | None
    coverage: float | None
    upper_bound_all: float | None
    upper_bound_multi: float | None
    mean_words: float | None
    median_words: float | None
    articles: Mapping[str, float] | None  # questions by their number of articles
    words: Mapping[str, float] | None  # questions by their articles' words
    covered_answers: Mapping[str, float] | None  # questions by the answers found of their best annotation
    misses: Mapping[str, int] | None  # the best annotations' missed answers, counted by cause; needs provenance
    signature: str | None = None  # the settings behind a file's figures
    chance_coverage: float | None = None  # beyond the clicks: what other questions' candidates cover
    supported_coverage: float | None = None  # coverage by answers whose support is 0.5 or more
    intervals: Mapping[str, Interval] = field(default_factory=dict)  # 95%, by the name of each mean
    answers: int = 0  # of the best annotations
    found_answers: int = 0
    gold_questions: int = 0  # those with gold pages; needs provenance
    all_gold_pages: float | None = None  # the share of them that have every one
    matcher: str = "exact"
    build_matcher: str | None = None  # needs the manifest
    judge: str = "words"
    language: str | None = None
    warnings: tuple[str, ...] = ()
    unmarked_multi_hop: int = 0  # questions that need several gold pages, in which their benchmark marks no text

    @property
    def support_caveats(self) -> list[str]:
        """What has to stand beside the supported coverage."""
        multi_hop = self.unmarked_multi_hop and (
            f"Supported coverage is too low for multi-hop questions: {self.unmarked_multi_hop:,} of "
            f"{self.annotated_questions:,} need several pages and mark no text, and a judge reads one passage."
        )
        caveats = (support_caveat(self.language), multi_hop) if self.supported_coverage is not None else ()
        return [caveat for caveat in caveats if caveat]


class Tally:
    """Collects statistics one question at a time, without keeping any article."""

    def __init__(self, criteria: Criteria, layout: str | None = None) -> None:
        self.criteria, self.layout = criteria, layout
        self.figures: list[QuestionFigures] = []
        self._misses = Counter(dict.fromkeys(MISS_CAUSES, 0))
        self._explained = self._unmarked_multi_hop = 0

    @property
    def has_answers(self) -> bool:
        return any(each.best for each in self.figures)

    def add(self, evidence: Evidence, provenance: Provenance | None = None) -> set[AnswerKey]:
        """Count a question, and return the answers found in its articles."""
        question = searchable(evidence.question)
        texts = map(self.criteria.prepare, evidence.markdown if question.annotations else ())
        found, supported = found_and_supported(texts, question, self.criteria.judge)
        self.add_found(evidence, provenance, found, supported)
        return found

    def add_found(
        self,
        evidence: Evidence,
        provenance: Provenance | None,
        found: Collection[AnswerKey],
        supported: Collection[AnswerKey],
    ) -> None:
        """Count a question whose articles have been searched already."""
        question = searchable(evidence.question)
        if provenance:
            self.add_misses(question, provenance.misses)
        word_counts = [self.criteria.count_words(article) for article in evidence.markdown]
        has_all_gold = provenance.has_all_gold_pages if provenance else None
        self.add_counts(question, found, word_counts, supported=supported, has_all_gold=has_all_gold)

    def add_counts(
        self,
        question: Question,
        found: Collection[AnswerKey],
        word_counts: Sequence[int],
        *,
        supported: Collection[AnswerKey] | None = None,
        has_all_gold: bool | None = None,
    ) -> None:
        """Count a question without its articles. `word_counts` has one entry an article."""
        self.figures.append(question_figures(question, found, word_counts, supported, has_all_gold))
        self._unmarked_multi_hop += bool(question.annotations) and is_unmarked_multi_hop(question, self.layout)

    def add_misses(self, question: Question, misses: Sequence[Miss]) -> None:
        """Count the causes of the misses in a question's best annotation."""
        if question.annotations:
            self._explained += 1
            self._misses.update(counted_causes(question, misses))

    def result(self, signature: str | None = None, chance_coverage: float | None = None) -> Statistics:
        values = {
            name: [value for value in map(mean.value, self.figures) if value is not None]
            for name, mean in MEANS.items()
        }
        means = {name: fmean(each) if each else None for name, each in values.items()}
        shares = {name: _shares(distribution, self.figures) for name, distribution in DISTRIBUTIONS.items()}
        best = [each.best for each in self.figures if each.best]
        intervals = {name: MEANS[name].interval(each) for name, each in values.items()}
        return Statistics(
            questions=len(self.figures),
            annotated_questions=len(best),
            multi_questions=len(values["upper_bound_multi"]) if best else None,
            coverage=means["coverage"],
            upper_bound_all=means["upper_bound_all"],
            upper_bound_multi=means["upper_bound_multi"],
            mean_words=means["mean_words"],
            median_words=median(values["mean_words"]) if self.figures else None,
            articles=shares["articles"],
            words=shares["words"],
            covered_answers=shares["covered_answers"],
            misses=dict(self._misses) if 0 < self._explained == len(best) else None,
            signature=signature,
            chance_coverage=chance_coverage,
            supported_coverage=means["supported_coverage"],
            intervals={name: interval for name, interval in intervals.items() if interval},
            answers=sum(each.answers for each in best),
            found_answers=sum(each.found for each in best),
            gold_questions=len(values["all_gold_pages"]),
            all_gold_pages=means["all_gold_pages"],
            matcher=self.criteria.matcher,
            judge=self.criteria.judge.model_name or self.criteria.judge.name,
            language=self.criteria.language,
            unmarked_multi_hop=self._unmarked_multi_hop,
        )


def counted_causes(question: Question, misses: Sequence[Miss]) -> list[str]:
    """The causes that the build recorded for the answers of what was its best annotation."""
    found = dict(keyed_aliases(question.annotations)).keys() - {(miss.annotation, miss.answer) for miss in misses}
    best = best_annotation(question.annotations, found)
    return [miss.cause for miss in misses if miss.annotation == best.annotation]


def mean_percent(shares: Iterable[float]) -> float | None:
    values = list(shares)
    return 100 * fmean(values) if values else None


def _shares(distribution: Distribution, figures: Iterable[QuestionFigures]) -> dict[str, float] | None:
    counts = Counter(filter(None, map(distribution.bin_of, figures)))
    return {name: 100 * counts[name] / counts.total() for name in distribution.bins} if counts else None
