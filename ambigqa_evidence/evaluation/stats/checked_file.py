"""An evidence file with the manifest and provenance beside it, as far as they are of the same build."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from ambigqa_evidence.dataset.evidence import (
    EvidenceFile,
    Manifest,
    Provenance,
    manifest_beside,
    manifest_path,
    provenance_path,
    read_evidence,
    with_provenance,
)
from ambigqa_evidence.evaluation.intervals import mean_interval
from ambigqa_evidence.evaluation.stats.criteria import Criteria
from ambigqa_evidence.evaluation.stats.statistics import Statistics, Tally
from ambigqa_evidence.io import read_blocks, sha256_of, size_of
from ambigqa_evidence.model import Evidence
from ambigqa_evidence.runtime import Progress
from ambigqa_evidence.text import is_english, language_of
from ambigqa_evidence.version import __version__

BLOCK_BYTES = 1 << 20
CHARACTERS_TO_TELL = 200  # a language from another
UNCLICKED = ("seen", "retrieved", "outlink")


class CheckedFile(Progress):
    """Reads one file for `stats`, `diff`, `explain` and `report`. It passes warnings on, and keeps them for the result.

    A manifest whose checksum is not the file's gives only the wiki and its language, which an edit does not change.
    """

    def __init__(self, file: EvidenceFile, criteria: Criteria, progress: Progress) -> None:
        self.file, self.name = file, file.name
        self.warnings: list[str] = []
        self._progress = progress
        self._unchecked = manifest_beside(file)
        self.manifest = self._checked_manifest()
        self.has_provenance = self._check_provenance()  # until reading shows otherwise
        self._is_beyond_clicks = False
        self._english_lead = 0  # characters that read as English, less the others
        language = criteria.language or (self._unchecked.language if self._unchecked else None)
        self.criteria = replace(criteria, language=language)

    @contextmanager
    def step(self, label: str, total: int | None = None, unit: str = "it") -> Iterator[Callable[[int], object]]:
        with self._progress.step(label, total, unit) as advance:
            yield advance

    def note(self, message: str) -> None:
        self.warnings.append(message.removeprefix("warning: "))
        self._progress.note(message)

    def read(self) -> Iterator[tuple[Evidence, Provenance | None]]:
        alone = ((evidence, None) for evidence in read_evidence(self.file, progress=self))
        for evidence, provenance in with_provenance(self.file, progress=self) if self.has_provenance else alone:
            self.has_provenance = provenance is not None
            self.observe(evidence, provenance)
            yield evidence, provenance

    def observe(self, evidence: Evidence, provenance: Provenance | None) -> None:
        """Note what a question shows of the build, in case there is no manifest to say it."""
        if provenance and any(each.role == "positive" and each.source in UNCLICKED for each in provenance.articles):
            self._is_beyond_clicks = True
        for markdown in evidence.markdown if self.criteria.language is None else ():
            self._english_lead += len(markdown) * (1 if is_english(language_of(markdown, None)) else -1)

    @property
    def is_english(self) -> bool:
        return is_english(self.criteria.language) and self._english_lead > -CHARACTERS_TO_TELL

    def new_tally(self) -> Tally:
        return Tally(self.criteria.matcher, self.criteria.language, self.criteria.judge)

    @property
    def dump(self) -> dict[str, object]:
        """What the manifest says of the wiki."""
        dump = self._unchecked.inputs.get("dump") if self._unchecked else None
        return dump if isinstance(dump, dict) else {}

    def warn_of_other_criteria(self) -> None:
        """Say where the build counted, or may have counted, by other rules than those in use."""
        build, ours = self.manifest, self.criteria
        if ours.language is None and not self.is_english:
            self._warn(
                "no language is recorded, and the articles do not read as English; give --language. "
                "Support is calibrated on English only"
            )
        if build is None:
            return
        if build.matcher != ours.matcher:
            self._warn(
                f"measured with the {ours.matcher} matcher, but the build used {build.matcher}, also for its causes of "
                f"misses; give --matcher {build.matcher} for the build's own figures"
            )
        if build.language != ours.language:
            self._warn(f"measured in the language {ours.language}, but the build used {build.language}")
        if (build.judge, build.model) != (ours.judge.name, ours.judge.model_name):
            options = f"--judge {build.judge}" + (f" --model {build.model}" if build.model else "")
            self._warn(f"support is by the {ours.judge.name} judge, but the build used another; give {options} for it")

    def statistics(self, tally: Tally) -> Statistics:
        """The tally's result, with the build's signature and chance level if they apply to it."""
        self.warn_of_other_criteria()
        signature = "|".join([*([self.manifest.signature] if self.manifest else []), *self._own_signature()])
        statistics = tally.result(signature, self._chance_coverage() if tally.has_answers else None)
        if not self.has_provenance:
            statistics = self._with_recorded_gold_pages(statistics)
        build_matcher = self.manifest.matcher if self.manifest else None
        return replace(statistics, build_matcher=build_matcher, warnings=tuple(self.warnings))

    def _with_recorded_gold_pages(self, statistics: Statistics) -> Statistics:
        """Provenance may have served only the first questions, so the share comes from the manifest or not at all."""
        counts = self.manifest.counts if self.manifest else {}
        total, complete = (counts.get(f"questions_with_{kind}_pages") or 0 for kind in ("gold", "all_gold"))
        intervals = {name: each for name, each in statistics.intervals.items() if name != "all_gold_pages"}
        if interval := mean_interval([100] * complete + [0] * (total - complete)):
            intervals["all_gold_pages"] = interval
            if statistics.annotated_questions:
                self._warn('without provenance, "yes" and "no" are matched as strings, which the build did not do')
        share = 100 * complete / total if total else None
        return replace(statistics, gold_questions=total, all_gold_pages=share, intervals=intervals)

    def _own_signature(self) -> Iterator[str]:
        yield f"stats_matcher:{self.criteria.matcher}"
        if not is_english(self.criteria.language):
            yield f"stats_language:{self.criteria.language}"
        if self.criteria.judge.model_name:
            yield f"stats_judge:{self.criteria.judge.model_name}"
        yield f"stats_version:{__version__}"

    def _chance_coverage(self) -> float | None:
        build = self.manifest
        chance = build.counts.get("chance_coverage") if build else None
        if build is None or not isinstance(chance, int | float):
            if self._is_beyond_clicks:
                self._warn("some positives were not clicked, and how much of the coverage is chance is not recorded")
            return None
        if (build.matcher, build.language) != (self.criteria.matcher, self.criteria.language):
            self._warn(f"the chance level is known only by the build's own rules, where it is {chance:.1f}%")
            return None
        return chance

    def _checked_manifest(self) -> Manifest | None:
        if self._unchecked is None or self._is_described_by(self._unchecked):
            return self._unchecked
        self.note(
            f"warning: {manifest_path(self.file.path.parent, self.file.split)} does not describe {self.file}: the "
            "SHA-256 differs, so the file has changed since it was built, or the two are of different builds; "
            "leaving out the build's signature, settings and chance level"
        )
        return None

    def _is_described_by(self, manifest: Manifest) -> bool:
        """Whether the manifest's checksum is that of this file, once decompressed."""
        size = size_of(self.file.input_file)
        if size not in (None, manifest.evidence.get("bytes")):
            return False
        digest = hashlib.sha256()
        with self.step(f"Checking {self.name}", size, "B") as advance:
            for block in read_blocks(self.file.input_file, BLOCK_BYTES):
                digest.update(block)
                advance(len(block))
        return digest.hexdigest() == manifest.evidence.get("sha256")

    def _check_provenance(self) -> bool:
        """Compare the provenance with the manifest's checksum. Two builds with the same articles differ only in it."""
        path = provenance_path(self.file.path.parent, self.file.split)
        recorded = self.manifest.evidence.get("provenance_sha256") if self.manifest else None
        if recorded is None or not path.is_file() or sha256_of(path) == recorded:
            return True
        self.note(
            f"warning: {path} does not describe {self.file}: its SHA-256 is not the one in the manifest, so it has "
            "changed or is of another build; going on without provenance"
        )
        return False

    def _warn(self, problem: str) -> None:
        self.note(f"warning: {self.name}: {problem}")
