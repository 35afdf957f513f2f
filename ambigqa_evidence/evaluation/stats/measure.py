"""Statistics of evidence files, in one streaming pass each."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from ambigqa_evidence.dataset.evidence import (
    EvidenceFile,
    Provenance,
    find_evidence,
    map_questions,
    only_file,
    with_companions,
    workers_for,
)
from ambigqa_evidence.dataset.questions import searchable
from ambigqa_evidence.dataset.results import write_predictions
from ambigqa_evidence.errors import InputError, OptionError
from ambigqa_evidence.evaluation.f1 import answer_f1
from ambigqa_evidence.evaluation.marks import found_and_supported
from ambigqa_evidence.evaluation.stats.measured_file import MeasuredFile
from ambigqa_evidence.evaluation.stats.oracle import oracle_prediction
from ambigqa_evidence.evaluation.stats.statistics import Statistics, Tally, mean_percent
from ambigqa_evidence.io import PathLike, first_fields, refuse_overwriting
from ambigqa_evidence.model import Evidence, Prediction, Question
from ambigqa_evidence.runtime import IN_PROCESS, SILENT, Progress, Workers
from ambigqa_evidence.text import SUPPORTED, AnswerKey, Criteria, JudgeChoice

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
    workers: int | None = 1,
) -> Statistics:
    """The statistics of one evidence file, or of evidence in memory. The language defaults to the recorded one."""
    criteria = Criteria.of(matcher, language, judge, model)
    if isinstance(evidence, str | os.PathLike):
        with workers_for(criteria.judge, workers) as started:
            return _measure_file(only_file(evidence), criteria, progress, started)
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
    workers: int | None = 1,
) -> dict[str, Statistics]:
    """The statistics of each evidence file in these files, folders and zips, by its name, such as "dev"."""
    criteria = Criteria.of(matcher, language, judge, model)
    with workers_for(criteria.judge, workers) as started:
        return {file.name: _measure_file(file, criteria, progress, started) for file in find_evidence(paths)}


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


def _measure_file(file: EvidenceFile, criteria: Criteria, progress: Progress, workers: Workers) -> Statistics:
    reader = MeasuredFile(file, criteria, progress)
    tally = Tally(reader.criteria, reader.layout)

    def tasks() -> Iterator[tuple[Evidence, Provenance | None, bool]]:
        for evidence, provenance in reader.with_provenance():
            if provenance:
                tally.add_misses(searchable(evidence.question), provenance.misses)
            yield replace(evidence, html=()), provenance, reader.has_recorded_answers

    # With the answers at hand, sending an article to a worker costs more than counting its words.
    workers = IN_PROCESS if reader.has_recorded_answers else workers
    for question, found, supported, words, has_all_gold in map_questions(
        partial(_counts, reader.criteria), tasks(), workers
    ):
        tally.add_counts(question, found, words, supported=supported, has_all_gold=has_all_gold)
    return reader.statistics(tally)


def _counts(
    criteria: Criteria, task: tuple[Evidence, Provenance | None, bool]
) -> tuple[Question, set[AnswerKey], set[AnswerKey], list[int], bool | None]:
    """A question, its found and supported answers, its articles' words, and whether it has all its gold pages."""
    evidence, provenance, is_recorded = task
    question = searchable(evidence.question)
    if provenance and is_recorded:
        answers = [answer for article in provenance.articles for answer in article.answers]
        found = {(each.annotation, each.answer) for each in answers}
        supported = {(each.annotation, each.answer) for each in answers if (each.support or 0) >= SUPPORTED}
    else:
        texts = map(criteria.prepare, evidence.markdown if question.annotations else ())
        found, supported = found_and_supported(texts, question, criteria.judge)
    words = list(map(criteria.count_words, evidence.markdown))
    return question, found, supported, words, provenance.has_all_gold_pages if provenance else None
