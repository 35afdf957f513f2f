"""Statistics of evidence files, in one streaming pass each."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from ambigqa_evidence.dataset.evidence import EvidenceFile, find_evidence, only_file, with_companions
from ambigqa_evidence.dataset.results import write_predictions
from ambigqa_evidence.errors import InputError, OptionError
from ambigqa_evidence.evaluation.f1 import answer_f1
from ambigqa_evidence.evaluation.stats.measured_file import MeasuredFile
from ambigqa_evidence.evaluation.stats.oracle import oracle_prediction
from ambigqa_evidence.evaluation.stats.statistics import Statistics, Tally, mean_percent
from ambigqa_evidence.io import PathLike, first_fields, refuse_overwriting
from ambigqa_evidence.model import Evidence, Prediction
from ambigqa_evidence.runtime import SILENT, Progress
from ambigqa_evidence.text import Criteria, JudgeChoice

Paths = PathLike | Iterable[PathLike]


@dataclass(frozen=True, slots=True)
class Oracle:
    """The result of `write_oracle`, by file name: statistics, and the spans' official answer F1 in per cent."""

    statistics: dict[str, Statistics]
    f1_answer: dict[str, float | None]


def measure_evidence(
    evidence: PathLike | Iterable[Evidence],
    *,
    matcher: str = "exact",
    language: str | None = None,
    judge: JudgeChoice = "words",
    model: str | None = None,
    progress: Progress = SILENT,
) -> Statistics:
    """The statistics of one evidence file, or of evidence in memory. The language defaults to the recorded one."""
    criteria = Criteria.of(matcher, language, judge, model)
    if isinstance(evidence, str | os.PathLike):
        return _measure_file(only_file(evidence), criteria, progress)
    tally = Tally(criteria)
    for each in evidence:
        tally.criteria, tally.layout = criteria.or_language(each.language), each.layout
        tally.add(each)
    return tally.result()


def measure_files(
    paths: Paths,
    *,
    matcher: str = "exact",
    language: str | None = None,
    judge: JudgeChoice = "words",
    model: str | None = None,
    progress: Progress = SILENT,
) -> dict[str, Statistics]:
    """The statistics of each evidence file in these files, folders and zips, by its name, such as "dev"."""
    criteria = Criteria.of(matcher, language, judge, model)
    return {file.name: _measure_file(file, criteria, progress) for file in find_evidence(paths)}


def write_oracle(
    paths: Paths,
    output: PathLike,
    *,
    matcher: str = "exact",
    language: str | None = None,
    judge: JudgeChoice = "words",
    model: str | None = None,
    progress: Progress = SILENT,
) -> Oracle:
    """Measure evidence files, and write spans of their articles as official predictions.

    With the `exact` matcher, the spans' answer F1 is the upper bound.
    """
    criteria, files = Criteria.of(matcher, language, judge, model), find_evidence(paths)
    refuse_overwriting(output, with_companions(files))
    if Path(output).is_file() and "question" in first_fields(output):  # the option was mistaken for an input
        raise OptionError(f"{output} holds questions, and would be overwritten; choose another name for the output")
    predictions: dict[str, tuple[Prediction, ...]] = {}
    oracle = Oracle({}, {})
    for file in files:
        reader = MeasuredFile(file, criteria, progress)
        tally, scores = Tally(reader.criteria, reader.layout), []
        for evidence, provenance in reader.with_provenance():
            question, found = evidence.question, tally.add(evidence, provenance)
            if not question.annotations:
                continue
            if question.id in predictions:
                raise InputError(f"{file}: question {question.id} is in another file too; write an oracle for each")
            predictions[question.id] = oracle_prediction(evidence, found, reader.criteria)
            scores.append(answer_f1(question, predictions[question.id]))
        oracle.statistics[file.name] = reader.statistics(tally)
        oracle.f1_answer[file.name] = mean_percent(scores)
    if not predictions:
        raise InputError(f"{files[0]}: no annotations, so there is no oracle; give evidence with its answers")
    write_predictions(output, predictions)
    return oracle


def _measure_file(file: EvidenceFile, criteria: Criteria, progress: Progress) -> Statistics:
    reader = MeasuredFile(file, criteria, progress)
    tally = Tally(reader.criteria, reader.layout)
    for evidence, provenance in reader.with_provenance():
        tally.add(evidence, provenance)
    return reader.statistics(tally)
