"""Finding a question in evidence files, by its id or by some of its words."""

from dataclasses import dataclass, replace

from ambigqa_evidence.dataset.evidence import Provenance, find_evidence
from ambigqa_evidence.errors import InputError, OptionError
from ambigqa_evidence.evaluation.stats import MeasuredFile
from ambigqa_evidence.io import PathLike
from ambigqa_evidence.model import Evidence, Question
from ambigqa_evidence.report.explanation import Explanation, explain_evidence
from ambigqa_evidence.runtime import SILENT, Progress
from ambigqa_evidence.text import Criteria, JudgeChoice, tokenize


@dataclass(frozen=True, slots=True)
class Lookup:
    """The result of `explain_question`."""

    explanation: Explanation
    file: str  # the name of the file that holds the question, such as "dev"
    matcher: str
    others: tuple[Question, ...]  # other questions that match the query, closest first
    language: str | None = None
    warnings: tuple[str, ...] = ()  # about the manifest beside the file


def explain_question(
    path: PathLike,
    query: str,
    *,
    matcher: str | None = None,
    language: str | None = None,
    judge: JudgeChoice = "words",
    model: str | None = None,
    progress: Progress = SILENT,
) -> Lookup:
    """Explain the question with this id, or else the closest one that has all these words.

    The matcher and the language default to those that the file was built with.
    """
    criteria = Criteria.of(matcher or "exact", language, judge, model)
    file, evidence, provenance, others = _find(path, query.strip(), criteria, progress)
    if file.recorded and not matcher:
        file.criteria = replace(file.criteria, matcher=file.recorded.matcher)
    file.warn_of_criteria()
    criteria = file.criteria
    texts = list(map(criteria.prepare, evidence.markdown))
    explanation = explain_evidence(evidence, provenance, criteria, texts, file.recorded)
    return Lookup(explanation, file.name, criteria.matcher, others, criteria.language, tuple(file.warnings))


def _find(
    path: PathLike, query: str, criteria: Criteria, progress: Progress
) -> tuple[MeasuredFile, Evidence, Provenance | None, tuple[Question, ...]]:
    if not query:
        raise OptionError("give a question's id, or some of its words")
    matches: list[tuple[tuple[bool, int], Question]] = []
    best: tuple[tuple[bool, int], MeasuredFile, Evidence, Provenance | None] | None = None
    words = tokenize(query.casefold(), criteria.language)
    for file in (MeasuredFile(each, criteria, progress) for each in find_evidence(path)):
        for evidence, provenance in file.with_provenance():
            if evidence.question.id == query:
                return file, evidence, provenance, ()
            if distance := _distance(words, tokenize(evidence.question.text.casefold(), criteria.language)):
                matches.append((distance, evidence.question))
                if best is None or distance < best[0]:
                    best = distance, file, evidence, provenance
    if best is None:
        raise InputError(f"{path}: no question has the id, or all the words, {query!r}; check it, or try fewer words")
    _, file, evidence, provenance = best
    others = {question.id: question for _, question in sorted(matches, key=lambda match: match[0])}
    del others[evidence.question.id]
    return file, evidence, provenance, tuple(others.values())


def _distance(wanted: list[str], words: list[str]) -> tuple[bool, int] | None:
    """A sort key that puts phrase matches, then short questions, first. None if a wanted word starts no word."""
    if not wanted or not all(any(word.startswith(each) for word in words) for each in wanted):
        return None
    in_a_row = f" {' '.join(wanted)} " in f" {' '.join(words)} "
    return not in_a_row, len(words)
