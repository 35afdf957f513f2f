"""Scores pairs of texts by several metrics, doing their shared work once."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from ambigqa_evidence.errors import OptionError
from ambigqa_evidence.metrics.bias import BIAS_METRICS
from ambigqa_evidence.metrics.compound import Measure, compound, is_constant, scale
from ambigqa_evidence.metrics.factuality import factuality, load_entailment_model
from ambigqa_evidence.metrics.models import DEFAULT_MODELS, Models
from ambigqa_evidence.metrics.names import DISTANCES, FACTUALITY, parse_metrics
from ambigqa_evidence.metrics.pairs import Pair
from ambigqa_evidence.metrics.passes import measure_semantic
from ambigqa_evidence.metrics.rouge import ROUGE_METRICS, rouge_words
from ambigqa_evidence.metrics.semantic import SEMANTIC_METRICS
from ambigqa_evidence.options import choose
from ambigqa_evidence.runtime import SILENT, Progress

Pooling = Callable[[Sequence[Measure], bool], Measure]  # of a pair's references; told whether less is better


@dataclass(frozen=True, slots=True)
class Scores:
    """One metric's results."""

    values: tuple[float, ...]  # one a pair, in their order
    mean: float
    pearson: float | None  # with the human scores, if there are any and both sides vary


def best_of(measures: Sequence[Measure], is_distance: bool) -> Measure:
    return min(measures) if is_distance else max(measures)


def mean_of(measures: Sequence[Measure], is_distance: bool) -> Measure:
    return Measure(*map(fmean, zip(*measures, strict=True)))


POOLINGS: dict[str, Pooling] = {"best": best_of, "mean": mean_of}


def score(
    pairs: Iterable[Pair],
    metrics: str | Iterable[str],
    *,
    pool: str = "best",
    models: Models = DEFAULT_MODELS,
    progress: Progress = SILENT,
) -> dict[str, Scores]:
    """Score pairs by metrics such as `"rougeL,cosine+bertscore"`, against their `"best"` reference or the `"mean"`."""
    wanted = parse_metrics(metrics)
    pooling = choose("way to pool references", pool, POOLINGS)
    pairs = list(pairs)
    _check_pairs(pairs)
    human = _human_scores(pairs, progress)
    measures = measure(pairs, {part for parts in wanted.values() for part in parts}, pooling, models, progress)
    results = {}
    for name, parts in wanted.items():
        if len(parts) == 1:
            values = [each.value for each in measures[parts[0]]]
        else:
            values = compound([scale(measures[part], is_distance=part in DISTANCES) for part in parts])
        correlation = pearson(values, human, is_distance=len(parts) == 1 and parts[0] in DISTANCES)
        if human and correlation is None:
            progress.warn(f"{name} has no correlation: it gives every pair the same score")
        results[name] = Scores(tuple(values), fmean(values), correlation)
    return results


def measure(
    pairs: Sequence[Pair], names: Collection[str], pooling: Pooling, models: Models, progress: Progress
) -> dict[str, list[Measure]]:
    """Each simple metric's measure of each pair."""
    pairs = [pair.composed() for pair in pairs]
    judge = load_entailment_model(models.entailment) if FACTUALITY in names else None
    semantic = [name for name in SEMANTIC_METRICS if name in names]
    text_pairs = ((pair.candidate, reference) for pair in pairs for reference in pair.references)
    measures = {
        name: [
            pooling([by_texts[pair.candidate, reference] for reference in pair.references], name in DISTANCES)
            for pair in pairs
        ]
        for name, by_texts in measure_semantic(semantic, text_pairs, models, progress).items()
    }
    if judge:
        shares = factuality(judge, [(pair.candidate, pair.source_text) for pair in pairs], progress)
        measures[FACTUALITY] = list(map(Measure, shares, shares))
    if lexical := [name for name in (*ROUGE_METRICS, *BIAS_METRICS) if name in names]:
        measures |= _measure_lexical(pairs, lexical, pooling, progress)
    return measures


def pearson(values: Sequence[float], human: Sequence[float], *, is_distance: bool = False) -> float | None:
    """The correlation, without its sign for a distance. There is none unless both sides vary."""
    if len(set(human)) < 2 or is_constant(values):
        return None
    correlation = float(np.corrcoef(values, np.divide(human, max(map(abs, human))))[0, 1])  # no square overflows
    return abs(correlation) if is_distance else correlation


def _check_pairs(pairs: Sequence[Pair]) -> None:
    if not pairs:
        raise OptionError("there are no pairs to score; give at least one")
    for position, pair in enumerate(pairs):
        if not isinstance(pair, Pair):
            raise OptionError(f"pairs[{position}] is a {type(pair).__name__}; give a Pair(candidate, reference)")
        if not isinstance(pair.reference, Iterable) or not pair.references:
            raise OptionError(f"pairs[{position}] has no reference; give each pair at least one")
        if not all(isinstance(text, str) for text in (pair.candidate, *pair.references, pair.source or "")):
            raise OptionError(f'pairs[{position}] holds something other than text; give "" for a missing one')


def _human_scores(pairs: Sequence[Pair], progress: Progress) -> list[float]:
    """The human scores, or none if nothing could correlate with them."""
    human = [pair.human for pair in pairs if pair.human is not None]
    if human and (len(human) < len(pairs) or not np.isfinite(human).all()):
        raise OptionError("some human scores are missing or not finite; give one to every pair or to none")
    if len(set(human)) == 1:
        progress.warn("there is no correlation: it takes two pairs or more, with different human scores")
        return []
    return human


def _measure_lexical(
    pairs: Sequence[Pair], names: Sequence[str], pooling: Pooling, progress: Progress
) -> dict[str, list[Measure]]:
    measures: dict[str, list[Measure]] = {name: [] for name in names}
    unreadable = 0
    with progress.step(", ".join(names), len(pairs), "pairs") as advance:
        for pair in pairs:
            candidate, references = rouge_words(pair.candidate), list(map(rouge_words, pair.references))
            unreadable += not candidate and any(map(str.isalpha, pair.candidate))
            for name in names:
                if name in ROUGE_METRICS:
                    values = [ROUGE_METRICS[name](candidate, reference) for reference in references]
                else:
                    values = [BIAS_METRICS[name](pair.candidate, pair.source_text)]
                measures[name].append(pooling(list(map(Measure, values, values)), False))
            advance(1)
    if unreadable and ROUGE_METRICS.keys() & names:
        progress.warn(f"ROUGE reads only a-z and 0-9, so it gives 0 to {unreadable:,} of {len(pairs):,} candidates")
    return measures
