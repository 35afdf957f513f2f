"""The two sides of a comparison: their questions, and the settings that built them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ambigqa_evidence.dataset.evidence import EvidenceFile, Manifest, find_evidence, fullest_forms
from ambigqa_evidence.dataset.questions import searchable
from ambigqa_evidence.errors import InputError
from ambigqa_evidence.evaluation.diff.states import QuestionState, question_state
from ambigqa_evidence.evaluation.marks import best_supported
from ambigqa_evidence.evaluation.stats.measured_file import MeasuredFile
from ambigqa_evidence.evaluation.stats.statistics import Statistics, Tally
from ambigqa_evidence.io import PathLike, shown
from ambigqa_evidence.runtime import Progress
from ambigqa_evidence.text import SUPPORTED, AnswerKey, Criteria, fingerprint
from ambigqa_evidence.text.markdown import name_of

SHORT_CHECKSUM = 8
CHECKSUMS = ("sha256", "xxh128", "sampled_xxh128", "bytes")
# What a manifest of version 1 means by leaving a setting out.
LATER_SETTINGS = {"language": "en", "expand": "builtin", "judge": "words"}


@dataclass(frozen=True, slots=True)
class DiffSide:
    """One side of a `Diff`, over all of its questions."""

    path: str
    questions: int
    signature: str | None  # needs its manifest
    chance_coverage: float | None  # of a build that went beyond the clicks
    language: str | None


@dataclass(frozen=True, slots=True)
class SettingChange:
    """A setting or an input on which two builds differ."""

    before: Any
    after: Any


@dataclass(frozen=True, slots=True)
class Side:
    """All that is kept of one side until both have been read."""

    summary: DiffSide
    matcher: str
    states: Mapping[str, QuestionState]  # by id
    settings: Mapping[str, Any] | None
    has_provenance: bool
    has_page_ids: bool  # a wiki's own, as far as the manifests tell
    warnings: tuple[str, ...]


def read_sides(before: PathLike, after: PathLike, criteria: Criteria, progress: Progress) -> tuple[Side, Side]:
    """Read both sides, after checking both paths. A side that records no language takes the other's."""
    found = [fullest_forms(find_evidence(path)) for path in (before, after)]
    first, second = ([MeasuredFile(_named_by_path(file), criteria, progress) for file in files] for files in found)
    recorded = next(filter(None, (each.criteria.language for each in (*first, *second))), None)
    for each in (*first, *second):
        each.criteria = each.criteria.or_language(recorded)
    return _read_side(before, first), _read_side(after, second)


def side_of(name: str, files: Sequence[tuple[MeasuredFile, Statistics]], states: Mapping[str, QuestionState]) -> Side:
    """A side from files that have been read."""
    manifests = [file.manifest for file, _ in files if file.manifest]
    is_known = len(manifests) == len(files)
    chances = [
        (each.chance_coverage, each.annotated_questions) for _, each in files if each.chance_coverage is not None
    ]
    annotated = sum(count for _, count in chances)
    criteria = files[0][0].criteria
    summary = DiffSide(
        name,
        len(states),
        " ".join(dict.fromkeys(each.signature for each in manifests)) if is_known else None,
        sum(chance * (count / annotated) for chance, count in chances) if annotated else None,
        criteria.language,
    )
    return Side(
        summary,
        criteria.matcher,
        states,
        _merged([dict(_settings_of(each)) for each in manifests]) if is_known else None,
        all(file.has_provenance for file, _ in files),
        all(file.dump.get("has_page_ids", True) for file, _ in files),
        tuple(warning for file, _ in files for warning in file.warnings),
    )


def setting_changes(before: Side, after: Side) -> dict[str, SettingChange] | None:
    if before.settings is None or after.settings is None:
        return None
    changes = {
        name: SettingChange(before.settings.get(name), after.settings.get(name))
        for name in {**before.settings, **after.settings}
    }
    # A setting that one version lacks is no change if the other version left it off.
    return {
        name: each
        for name, each in changes.items()
        if each.before != each.after
        and (each.before or each.after or (name in before.settings and name in after.settings))
    }


def _named_by_path(file: EvidenceFile) -> EvidenceFile:
    """Name files by their paths, so that a warning tells apart two sides with the same split."""
    return replace(file, name=f"{(file.path if file.member else file.path.absolute().parent).name}/{file.split}")


def _read_side(path: PathLike, files: Sequence[MeasuredFile]) -> Side:
    states: dict[str, QuestionState] = {}
    measured = []
    for file in files:
        tally = Tally(file.criteria, file.layout)
        for evidence, provenance in file.with_provenance():
            question = searchable(evidence.question)
            if question.id in states:
                raise InputError(f"{path}: question {shown(question.id)} is in several of its files; name one file")
            matches: dict[AnswerKey, dict[str, str]] = {}
            supporting: dict[AnswerKey, list[str]] = {}
            for markdown in evidence.markdown if question.annotations else ():
                (found,) = best_supported(file.criteria.prepare(markdown), [question], file.criteria.judge)
                for key, at in found.items():
                    matches.setdefault(key, {})[name_of(markdown)] = markdown[at.start : at.end]
                    if at.support >= SUPPORTED:
                        supporting.setdefault(key, []).append(name_of(markdown))
            tally.add_found(evidence, provenance, matches, supporting)
            states[question.id] = question_state(evidence, provenance, tally.figures[-1], matches, supporting)
        measured.append((file, file.statistics(tally)))
    return side_of(str(path), measured, states)


def _settings_of(manifest: Manifest) -> Iterator[tuple[str, Any]]:
    yield from manifest.settings.items()
    yield from ((name, value) for name, value in LATER_SETTINGS.items() if name not in manifest.settings)
    yield "version", manifest.package_version
    for name, described in manifest.inputs.items():
        yield name, _input_text(described)
        if isinstance(described, dict) and described.get("fields"):
            yield "fields", described["fields"]
    if date := manifest.dump.get("as_of") or manifest.dump.get("date"):
        yield "date", date


def _input_text(described: Any) -> Any:
    """An input as its name and the start of its checksum. A dump's many files share one checksum."""
    if not isinstance(described, dict):
        return described
    files = [each for each in described.get("files") or [described] if isinstance(each, dict)]
    checksums = [str(next((each[key] for key in CHECKSUMS if key in each), "")) for each in files]
    if not any(checksums):
        return described.get("api")  # a live wiki
    checksum = checksums[0] if len(checksums) == 1 else fingerprint(" ".join(checksums))
    name = files[0].get("name") if files else None
    return f"{name}{f' and {len(files) - 1} more' if len(files) > 1 else ''} ({checksum[:SHORT_CHECKSUM]})"


def _merged(settings: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """The settings of a side's files. Where they disagree, a list with each file's value."""
    values = {name: [each.get(name) for each in settings] for file in settings for name in file}
    return {name: each[0] if each.count(each[0]) == len(each) else each for name, each in values.items()}
