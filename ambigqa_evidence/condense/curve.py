"""Measures the coverage that each method keeps at each word budget."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import fmean

from ambigqa_evidence.condense.articles import by_article, document_of, language_of_evidence, words_in
from ambigqa_evidence.condense.evidence_file import signature_with_libraries
from ambigqa_evidence.condense.methods import METHODS
from ambigqa_evidence.condense.writing import write_markdown
from ambigqa_evidence.dataset.evidence import EvidenceReader
from ambigqa_evidence.dataset.questions import searchable
from ambigqa_evidence.errors import InputError
from ambigqa_evidence.evaluation.coverage import best_coverage
from ambigqa_evidence.io import PathLike
from ambigqa_evidence.model import Evidence
from ambigqa_evidence.options import choose, require_at_least
from ambigqa_evidence.runtime import SILENT, Progress, start_workers
from ambigqa_evidence.text import MATCHERS

BUDGETS = (100, 250, 500, 1000, 2000, 4000)


@dataclass(frozen=True, slots=True)
class Curve:
    """Coverage in per cent, as `stats` would report it for each condensed file."""

    questions: int  # with annotations
    matcher: str
    budgets: tuple[int, ...]  # rising
    full_coverage: float
    coverage: Mapping[str, Mapping[int, float]]  # by method, then by budget
    signature: str = ""  # the settings and versions behind the figures


def coverage_curve(
    path: PathLike,
    *,
    budgets: Iterable[int] | None = None,
    methods: Iterable[str] | None = None,
    matcher: str = "exact",
    language: str | None = None,
    workers: int | None = 1,
    progress: Progress = SILENT,
) -> Curve:
    """Measure methods (by default all) at budgets (by default 100 to 4,000 words), in one pass over the file."""
    budgets = sorted(set(budgets or ()) or BUDGETS)
    methods = [methods] if isinstance(methods, str) else list(dict.fromkeys(methods or ()) or METHODS)
    require_at_least("words", budgets[0], 1)
    choose("matcher", matcher, MATCHERS)
    for method in methods:
        choose("method", method, METHODS)

    reader = EvidenceReader(path, language=language, progress=progress)
    reader.warn_of_other_rules(matcher)
    measure = partial(_coverages, budgets=budgets, methods=methods, matcher=matcher)
    annotated = (evidence for evidence in reader if searchable(evidence.question).annotations)
    with start_workers(workers) as pool:
        rows = list(pool.map(measure, annotated))
    if not rows:
        raise InputError(f"{path}: no question has annotations to measure coverage by; give a file with answers")
    means = (100 * fmean(column) for column in zip(*rows, strict=True))
    full = next(means)
    coverage = {method: {budget: next(means) for budget in budgets} for method in methods}
    return Curve(
        len(rows), matcher, tuple(budgets), full, coverage, signature_with_libraries(reader.language, matcher=matcher)
    )


def _coverages(evidence: Evidence, *, budgets: Sequence[int], methods: Sequence[str], matcher: str) -> list[float]:
    """A question's full coverage, then its coverage for each method and budget."""
    language = language_of_evidence(evidence)
    coverage = partial(best_coverage, searchable(evidence.question).annotations, matcher=matcher, language=language)
    full = coverage(evidence.markdown)
    words = words_in(evidence, language)
    document = document_of(evidence, language)
    row = [full]
    for method in (METHODS[name] for name in methods):
        ranking = method.rank(document)
        for budget in budgets:
            kept = by_article(document.units, method.select(document.units, ranking, budget))
            row.append(full if words <= budget else coverage(map(write_markdown, kept)))
    return row
