"""Chance coverage: what a question's answers get from another question's candidates."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ambigqa_evidence.builder.inputs import Inputs
from ambigqa_evidence.builder.pool import Pool
from ambigqa_evidence.evaluation.coverage import best_annotation
from ambigqa_evidence.evaluation.stats import mean_percent


def control_pools(pools: Sequence[Pool], inputs: Inputs) -> list[Pool]:
    """Pair each question with the candidates of a distant one, since neighbours in a file often share a subject."""
    if not inputs.settings.goes_beyond_clicks:
        return []
    return [
        replace(own[at - len(own) // 2], number=pool.number, question=pool.question)
        for own in ([pools[number] for number in numbers] for numbers in inputs.numbers)
        if len(own) > 1
        for at, pool in enumerate(own)
        if pool.question.annotations
    ]


def chance_coverage(controls: Iterable[Pool]) -> float | None:
    """The mean coverage of labelled control pools."""
    return mean_percent(best_annotation(pool.question.annotations, pool.covered).share for pool in controls)


def chance_supported_coverage(controls: Iterable[Pool]) -> float | None:
    return mean_percent(best_annotation(pool.question.annotations, pool.supported).share for pool in controls)
