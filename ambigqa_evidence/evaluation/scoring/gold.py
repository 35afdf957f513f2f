"""The questions that a system is scored on, and how its ids line up with theirs."""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ambigqa_evidence.dataset.evidence import EvidenceReader, find_evidence, fullest_forms, is_evidence, read_alone
from ambigqa_evidence.dataset.questions import AMBIGNQ, HAYSTACK, QuestionSet, read_question_sets, searchable
from ambigqa_evidence.dataset.results import names_in_a_run
from ambigqa_evidence.errors import InputError, OptionError
from ambigqa_evidence.evaluation.stats.statistics import Statistics, Tally
from ambigqa_evidence.io import PathLike
from ambigqa_evidence.language import read_language
from ambigqa_evidence.model import Question
from ambigqa_evidence.runtime import Progress
from ambigqa_evidence.text import Criteria

Questions = PathLike | Iterable[Question]


@dataclass(frozen=True, slots=True)
class Gold:
    """The questions of one split, and what decides the rules by which they are scored."""

    name: str  # for messages
    questions: Sequence[Question]
    layout: str | None = None  # None for questions in memory
    language: str | None = None  # None if it is neither given nor recorded
    evidence: EvidenceReader | None = None  # if the questions are an evidence file's
    kept: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # further fields, by question id
    origins: Mapping[str, str] = field(default_factory=dict)  # for each record of a haystack, its question's id


def read_gold(
    given: Questions,
    ids: Collection[str],
    system: str,
    fields: Mapping[str, str] | None,
    language: str | None,
    progress: Progress,
    keep: Sequence[str] = (),
) -> Gold:
    """The questions in `given`; of several sets, as in the official zip, the one that the `system`'s ids are from.

    `keep` names further fields to read.
    """
    if keep and (not isinstance(given, str | os.PathLike) or (is_evidence(given) and not fields)):
        raise OptionError(
            f"--by reads {', '.join(keep)} from a file of questions, and evidence or a list has no such field; "
            "give the benchmark's own file, or a haystack, as --questions"
        )
    if isinstance(given, QuestionSet):
        return _split_of({"": _of_set(given, str(given.path), language or given.language)}, ids, system)
    if not isinstance(given, str | os.PathLike):
        return _split_of({"": Gold("the questions", tuple(given), language=language)}, ids, system)
    if is_evidence(given) and not fields:
        readers = [
            EvidenceReader(file, language=language, progress=progress) for file in fullest_forms(find_evidence(given))
        ]
        return _split_of({reader.name: _as_built(str(given), reader) for reader in readers}, ids, system)
    sets = read_question_sets(given, fields, language, keep)
    golds = {each.name: _of_set(each, str(given), language) for each in sets}
    gold = _split_of(golds, ids, system)
    if is_evidence(given):
        reader = open_evidence(given, ids, language, progress)
        return replace(gold, language=reader.language, evidence=reader)
    chosen = next(each for each in sets if golds[each.name] is gold)
    if chosen.layout != AMBIGNQ:
        progress.note(chosen.description)
    return gold


def open_evidence(path: PathLike, ids: Collection[str], language: str | None, progress: Progress) -> EvidenceReader:
    """The evidence at `path`; of several splits, the one that has some of these questions."""
    files = fullest_forms(find_evidence(path))
    if len(files) > 1:
        files = [file for file in files if any(each.question.id in ids for each in read_alone(file))]
    if len(files) != 1:
        raise InputError(f"{path}: {len(files)} of its files are evidence for these questions; name one file")
    return EvidenceReader(files[0], language=language, progress=progress)


def require_ids_in(gold: Gold, ids: Collection[str], system: str) -> None:
    _split_of({"": gold}, ids, system)


def unknown_ids(questions: Sequence[Question], ids: Iterable[str]) -> tuple[str, ...]:
    known = {name for question in questions for name in names_in_a_run(question)}
    return tuple(identifier for identifier in ids if identifier not in known)


def nothing_to_score(gold: Gold) -> InputError:
    return InputError(
        f"{gold.name}: question {gold.questions[0].id} has no annotations to score against, and nor has any other; "
        "give a file with answers, or name their field with --field answers=PATH"
    )


def measure_against(questions: Sequence[Question], reader: EvidenceReader, matcher: str) -> Statistics:
    """The statistics of the evidence for just these questions. It needs no annotations of its own."""
    waiting = {question.id: question for question in questions}
    reader.warn_of_other_rules(matcher)
    tally = Tally(Criteria(matcher, reader.language))
    for evidence in read_alone(reader.file, progress=reader.progress):
        if question := waiting.pop(evidence.question.id, None):
            if evidence.question.text.split() != question.text.split():
                raise InputError(
                    f"{reader.file}: its question {question.id} is another than in the questions; "
                    "give the evidence that was built from them"
                )
            tally.add(replace(evidence, question=searchable(question)))
    if waiting:
        raise InputError(
            f"{reader.file}: no evidence for {len(waiting):,} of the questions, such as {next(iter(waiting))}; "
            "give the evidence that was built from them"
        )
    return tally.result()


def _split_of(sets: Mapping[str, Gold], ids: Collection[str], system: str) -> Gold:
    name = next(iter(sets.values())).name
    answered = [key for key, gold in sets.items() if len(unknown_ids(gold.questions, ids)) < len(ids)]
    if not answered:
        example = next((f" (such as {identifier!r})" for identifier in ids), "")
        raise InputError(f"{system}: none of its ids{example} is in {name}; check that both are of the same split")
    if len(answered) > 1:
        raise InputError(f"{name}: {system} has ids from {' and '.join(answered)}; give the file of one split")
    return sets[answered[0]]


def _of_set(questions: QuestionSet, name: str, language: str | None) -> Gold:
    gold = Gold(name, questions.questions, questions.layout, language, kept=questions.kept)
    if questions.layout != HAYSTACK:
        return gold
    # A haystack is scored by the rules of the benchmark that it was made from.
    first = questions.kept.get(questions.questions[0].id, {})
    return replace(
        gold,
        layout=str(first.get("layout") or HAYSTACK),
        language=language or read_language(str(first.get("language", ""))),
        origins={key: str(fields.get("question_id", key)) for key, fields in questions.kept.items()},
    )


def _as_built(name: str, reader: EvidenceReader) -> Gold:
    questions = [evidence.question for evidence in reader]
    return Gold(name, questions, reader.layout or AMBIGNQ, reader.language, reader)
