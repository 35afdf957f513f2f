"""The questions that a system is scored on, and how its ids line up with theirs."""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from ambigqa_evidence.dataset.evidence import (
    MARKDOWN,
    Provenance,
    find_evidence,
    manifest_beside,
    read_evidence,
    with_provenance,
)
from ambigqa_evidence.dataset.questions import AMBIGNQ, read_questions, without_yes_and_no
from ambigqa_evidence.dataset.results import names_in_a_run
from ambigqa_evidence.errors import InputError
from ambigqa_evidence.evaluation.stats.statistics import Statistics, Tally
from ambigqa_evidence.io import PathLike, first_fields
from ambigqa_evidence.model import GoldPage, Question
from ambigqa_evidence.runtime import Progress
from ambigqa_evidence.text import check_language

Questions = PathLike | Iterable[Question]


@dataclass(frozen=True, slots=True)
class Gold:
    """The questions of one split, and what decides the rules by which they are scored."""

    name: str  # for messages
    questions: Sequence[Question]
    layout: str | None = None  # None for questions in memory
    language: str | None = None  # None if it is neither given nor recorded
    is_evidence: bool = False


def read_gold(
    given: Questions,
    ids: Collection[str],
    system: str,
    fields: Mapping[str, str] | None,
    language: str | None,
    progress: Progress,
) -> Gold:
    """The questions in `given`; of several sets, as in the official zip, the one that the `system`'s ids are from."""
    language = language and check_language(language)
    if not isinstance(given, str | os.PathLike):
        return _split_of({"": Gold("the questions", tuple(given), language=language)}, ids, system)
    sets = read_questions(given, fields=fields, language=language)
    golds = {each.name: Gold(str(given), each.questions, each.layout, language) for each in sets}
    gold = _split_of(golds, ids, system)
    if MARKDOWN in first_fields(given):
        return _as_built(gold, given)
    if gold.layout != AMBIGNQ:
        progress.note(next(each.description for each in sets if golds[each.name] is gold))
    return gold


def recorded_language(evidence: PathLike) -> str | None:
    """The language of the build that wrote this evidence, if its manifest is there."""
    return next((manifest.language for file in find_evidence(evidence) if (manifest := manifest_beside(file))), None)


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


def searchable(question: Question) -> Question:
    """The question with the answers that can be looked for in a text, as `build` has them."""
    return without_yes_and_no(question) if question.gold_pages else question


def measure_against(
    questions: Sequence[Question], path: PathLike, matcher: str, language: str | None, progress: Progress
) -> Statistics:
    """The statistics of the evidence for just these questions. It needs no annotations of its own."""
    waiting = {question.id: question for question in questions}
    files = find_evidence(path)
    if len(files) > 1:
        files = [file for file in files if next(read_evidence(file)).question.id in waiting]
    if len(files) != 1:
        raise InputError(f"{path}: {len(files)} of its files are evidence for these questions; name one file")
    tally = Tally(matcher, language)
    for evidence in read_evidence(files[0], progress=progress):
        if question := waiting.pop(evidence.question.id, None):
            if evidence.question.text.split() != question.text.split():
                raise InputError(
                    f"{files[0]}: its question {question.id} is another than in the questions; "
                    "give the evidence that was built from them"
                )
            tally.add(replace(evidence, question=searchable(question)))
    if waiting:
        raise InputError(
            f"{files[0]}: no evidence for {len(waiting):,} of the questions, such as {next(iter(waiting))}; "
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


def _as_built(gold: Gold, evidence: PathLike) -> Gold:
    """An evidence file's questions, with the layout, language and gold pages from its manifest and provenance."""
    file = find_evidence(evidence)[0]
    manifest = manifest_beside(file)
    if manifest is None:
        return replace(gold, is_evidence=True)
    questions = gold.questions
    if manifest.counts.get("gold_pages"):
        lines = {line.id: line for _, line in with_provenance(file) if line}
        questions = [
            _with_pages(question, lines[question.id]) if question.id in lines else question for question in questions
        ]
    layout = manifest.inputs.get("questions", {}).get("layout", gold.layout)
    return Gold(gold.name, questions, layout, gold.language or manifest.language, is_evidence=True)


def _with_pages(question: Question, line: Provenance) -> Question:
    pages = tuple(GoldPage(page.article or page.title) for page in line.gold_pages)
    return replace(question, gold_pages=pages, gold_page_sets=line.gold_page_sets)
