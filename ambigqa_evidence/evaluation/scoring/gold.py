"""The questions that a system is scored on, and how its ids line up with theirs."""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from ambigqa_evidence.dataset.evidence import EvidenceReader, find_evidence, fullest_forms, is_evidence, read_alone
from ambigqa_evidence.dataset.questions import AMBIGNQ, QuestionSet, read_questions, searchable
from ambigqa_evidence.dataset.results import names_in_a_run
from ambigqa_evidence.errors import InputError
from ambigqa_evidence.evaluation.stats.statistics import Statistics, Tally
from ambigqa_evidence.io import PathLike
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


def read_gold(
    given: Questions,
    ids: Collection[str],
    system: str,
    fields: Mapping[str, str] | None,
    language: str | None,
    progress: Progress,
) -> Gold:
    """The questions in `given`; of several sets, as in the official zip, the one that the `system`'s ids are from."""
    if isinstance(given, QuestionSet):
        gold = Gold(str(given.path), given.questions, given.layout, language or given.language)
        return _split_of({"": gold}, ids, system)
    if not isinstance(given, str | os.PathLike):
        return _split_of({"": Gold("the questions", tuple(given), language=language)}, ids, system)
    if is_evidence(given) and not fields:
        readers = [
            EvidenceReader(file, language=language, progress=progress) for file in fullest_forms(find_evidence(given))
        ]
        return _split_of({reader.name: _as_built(str(given), reader) for reader in readers}, ids, system)
    sets = read_questions(given, fields=fields, language=language)
    golds = {each.name: Gold(str(given), each.questions, each.layout, language) for each in sets}
    gold = _split_of(golds, ids, system)
    if is_evidence(given):
        reader = open_evidence(given, ids, language, progress)
        return replace(gold, language=reader.language, evidence=reader)
    if gold.layout != AMBIGNQ:
        progress.note(next(each.description for each in sets if golds[each.name] is gold))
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


def _as_built(name: str, reader: EvidenceReader) -> Gold:
    questions = [evidence.question for evidence in reader]
    return Gold(name, questions, reader.layout or AMBIGNQ, reader.language, reader)
