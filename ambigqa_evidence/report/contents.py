"""What the report holds: each file's figures, a row for each question, and comparisons of builds."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from ambigqa_evidence.dataset.evidence import Manifest, Provenance
from ambigqa_evidence.dataset.questions import searchable
from ambigqa_evidence.evaluation.diff import (
    Diff,
    QuestionChange,
    QuestionState,
    change_reasons,
    compare_sides,
    question_state,
    side_of,
)
from ambigqa_evidence.evaluation.stats import MeasuredFile, Statistics, Tally
from ambigqa_evidence.model import Evidence
from ambigqa_evidence.report.causes import remedies
from ambigqa_evidence.report.embedding import EmbeddedArticles
from ambigqa_evidence.report.entries import details_of, marks_in, script_safe_json, summary_of
from ambigqa_evidence.report.explanation import Explanation, explain_evidence
from ambigqa_evidence.text import SUPPORTED

WEB_ADDRESS = re.compile(r"https?://[\w.-]+(:\d+)?/[\w./-]*", re.ASCII)
LANGUAGE_CODE = re.compile(r"[a-z][a-z-]*")
CHANGE_LABELS = {
    "changed": "Coverage changed",
    "gained": "Coverage rose",
    "lost": "Coverage fell",
    "support": "Supported coverage changed",
    "articles": "Articles came or went",
    "text": "An article's text changed",
    "unpaired": "In one build only",
}


@dataclass(frozen=True, slots=True)
class ReportedFile:
    reader: MeasuredFile
    statistics: Statistics
    causes: Counter[str]  # of the best annotations' missed answers
    remedies: dict[str, str]
    states: dict[str, QuestionState]  # by id

    @property
    def wiki(self) -> str:
        """The address that its articles' titles follow. The official files are of English Wikipedia."""
        url, language = (str(self.reader.dump.get(key)) for key in ("url", "language"))
        if WEB_ADDRESS.fullmatch(url):
            return url
        code = language if LANGUAGE_CODE.fullmatch(language) else self.statistics.language or "en"
        return f"https://{code}.wikipedia.org/wiki/"


@dataclass(frozen=True, slots=True)
class BuildComparison:
    before: int  # positions among the files
    after: int
    diff: Diff
    tags: Counter[str]  # how many questions each filter of CHANGE_LABELS lists


@dataclass(slots=True)
class Contents:
    """Filled one file at a time. A question that several files have is one row, with a side for each."""

    articles: EmbeddedArticles
    files: list[ReportedFile] = field(default_factory=list)
    comparisons: list[BuildComparison] = field(default_factory=list)
    rows: dict[tuple[str, str], dict[int, dict[str, Any]]] = field(default_factory=dict)  # by id and text, then file
    details: list[bytes] = field(default_factory=list)

    def add_file(self, reader: MeasuredFile) -> None:
        tally, states, version = Tally(reader.criteria, reader.layout), {}, None
        causes: Counter[str] = Counter()
        for evidence, provenance in reader.with_provenance():
            explanation = self._add_question(evidence, provenance, tally, reader.recorded)
            causes.update(each.cause for each in explanation.counted_answers if each.cause)
            places = {key: explanation.answers[key[0]][key[1]].contexts for key in explanation.found}
            matches = {key: {each.article: each.span for each in found} for key, found in places.items()}
            supporting = {
                key: [each.article for each in found if (each.support or 0) >= SUPPORTED]
                for key, found in places.items()
            }
            states[evidence.question.id] = question_state(evidence, provenance, tally.figures[-1], matches, supporting)
            version = provenance.format_version if provenance else version
        self.files.append(
            ReportedFile(reader, reader.statistics(tally), causes, remedies(version, reader.recorded), states)
        )
        self._compare_last_file()

    def summaries(self) -> list[dict[str, Any]]:
        return [{"id": key, "text": text, "sides": list(sides.values())} for (key, text), sides in self.rows.items()]

    def _add_question(
        self, evidence: Evidence, provenance: Provenance | None, tally: Tally, build: Manifest | None
    ) -> Explanation:
        question = searchable(evidence.question)
        texts = [tally.criteria.prepare(markdown) for markdown in evidence.markdown if question.annotations]
        explanation = explain_evidence(evidence, provenance, tally.criteria, texts, build)
        tally.add_found(evidence, provenance, explanation.found, explanation.supported)

        answers = (answer for answers in explanation.answers for answer in answers)
        holding = {context.position for answer in answers for context in answer.contexts}
        numbers = [self.articles.add(text, holds_answer=at in holding) for at, text in enumerate(evidence.markdown)]
        marks = [
            marks_in(texts[at], at, explanation) if at in holding and self.articles.lines[number] else []
            for at, number in enumerate(numbers)
        ]
        summary = {**summary_of(explanation), "file": len(self.files), "line": len(self.details)}
        self.rows.setdefault((question.id, question.text), {})[len(self.files)] = summary
        self.details.append(script_safe_json(details_of(explanation, numbers, marks)))
        return explanation

    def _compare_last_file(self) -> None:
        """Compare it with the first file that has any of its questions, unless only one of them has answers."""
        after = len(self.files) - 1
        has_answers = [bool(file.statistics.annotated_questions) for file in self.files]
        sharing = {file for sides in self.rows.values() if after in sides for file in sides if file != after}
        before = min((file for file in sharing if has_answers[file] == has_answers[after]), default=None)
        if before is None:
            return
        files = self.files[before], self.files[after]
        diff = compare_sides(
            *(side_of(each.reader.name, [(each.reader, each.statistics)], each.states) for each in files)
        )
        tags: Counter[str] = Counter()
        changes = {each.id: each for each in diff.changes}
        for (key, _), sides in self.rows.items():
            pair = [sides[file] for file in (before, after) if file in sides]
            if len(pair) == 1:
                pair[0]["tags"].append("unpaired")
                tags["unpaired"] += 1
            elif pair and (change := changes.get(key)):
                tags.update(_change_tags(change))
                for side in pair:
                    side["tags"].extend(_change_tags(change))
                reasons = change_reasons(change)
                pair[1]["change"] = {"since": before, "reasons": reasons, "came": change.came, "went": change.went}
        self.comparisons.append(BuildComparison(before, after, diff, tags))


def _change_tags(change: QuestionChange) -> list[str]:
    """The filters that list a changed question."""
    tags = {
        "changed": change.direction != 0,
        "gained": change.direction > 0,
        "lost": change.direction < 0,
        "support": change.supported_before != change.supported_after,
        "articles": bool(change.came or change.went),
        "text": bool(change.text_changed),
    }
    return [tag for tag, applies in tags.items() if applies]
