"""The one reader of evidence. It checks the three files against each other, and joins them."""

from collections.abc import Iterator
from dataclasses import replace

from ambigqa_evidence.dataset.evidence.companions import Companions, content_hash
from ambigqa_evidence.dataset.evidence.files import EvidenceFile, only_file, read_alone
from ambigqa_evidence.dataset.evidence.provenance import Provenance, digest_of, provenance_in
from ambigqa_evidence.io import InputFile, PathLike, shown
from ambigqa_evidence.language import check_language
from ambigqa_evidence.model import Evidence, GoldPage, Question
from ambigqa_evidence.runtime import SILENT, Progress
from ambigqa_evidence.text import JUDGES, Judge


def read_evidence(file: EvidenceFile | PathLike, *, progress: Progress = SILENT) -> Iterator[Evidence]:
    """Stream the questions of one evidence file, with their articles.

    Gold pages, language and layout come from the provenance and the manifest in the same folder or zip.
    """
    yield from EvidenceReader(file, progress=progress)


class EvidenceReader:
    """An evidence file with its manifest and provenance, as far as they are of the same build.

    A manifest whose hash is not the file's still gives the wiki, language and layout, which an edit does not change.
    Each warning is given once, and kept in `warnings`.
    """

    def __init__(
        self, file: EvidenceFile | PathLike, *, language: str | None = None, progress: Progress = SILENT
    ) -> None:
        self.file = file if isinstance(file, EvidenceFile) else only_file(file)
        self.name, self.progress = self.file.name, progress
        self.warnings: list[str] = []
        companions = Companions(self.file, progress)
        self.recorded = recorded = companions.manifest  # even if the file has changed since
        self.manifest = recorded if companions.is_verified else None
        own = recorded.language if recorded else None
        self.language = check_language(language, own) if language else own
        self.layout = recorded.layout if recorded else None
        self.dump = recorded.dump if recorded else {}
        self.hides_answers = recorded.hides_answers if recorded else self.file.hides_answers
        if recorded and not self.manifest:
            self._warn(
                f"{companions.files['manifest']} does not describe {self.file}: the SHA-256 differs, so the file has "
                "changed since it was built, or the two are of different builds; leaving out the build's signature, "
                "settings and chance level"
            )
        self._provenance = None if self.hides_answers else self._checked(companions.files.get("provenance"))

    @property
    def has_provenance(self) -> bool:
        """Whether there is provenance, and it has described every question so far."""
        return self._provenance is not None

    def __iter__(self) -> Iterator[Evidence]:
        """Each question's evidence. The provenance is read only if it may name gold pages."""
        if self.manifest and not self.manifest.has_gold_pages:
            return self._records()
        return (evidence for evidence, _ in self.with_provenance())

    def with_provenance(self) -> Iterator[tuple[Evidence, Provenance | None]]:
        """Each question's evidence, with its provenance for as long as that describes it."""
        lines = provenance_in(self._provenance) if self._provenance else iter(())
        for evidence in self._records():
            if line := self._line_of(evidence, lines):
                yield replace(evidence, question=_with_gold_pages(evidence.question, line)), line
                continue
            if self.recorded and self.recorded.has_gold_pages and not self.hides_answers:
                self.warn(
                    'built with gold pages, which only its provenance names. Without them, "yes" and "no" are matched '
                    "as strings, and gold passages may become negatives; restore the provenance, or build again"
                )
            yield evidence, None

    def warn_of_other_rules(self, matcher: str, judge: Judge | None = None) -> None:
        """Warn where a command's matcher, language or, if it gives one, judge is not the build's."""
        build = self.recorded
        if build is None:
            return
        if build.matcher != matcher:
            self.warn(
                f"answers are found by the {matcher} matcher, but the build used {build.matcher}; "
                f"give --matcher {build.matcher} for the build's own figures and labels"
            )
        if build.language != self.language:
            self.warn(f"read in the language {self.language}, but the build used {build.language}")
        if judge and (build.judge, build.model) != (judge.name, judge.model_name):
            options = f"--judge {build.judge}" + (f" --model {build.model}" if build.model else "")
            options = options if build.judge in JUDGES else f"the function {build.judge} as judge, from Python,"
            self.warn(f"support is by the {judge.name} judge, but the build used another; give {options} for it")

    def warn(self, problem: str) -> None:
        """Warn of a problem with this file, under its name."""
        self._warn(f"{self.name}: {problem}")

    def _warn(self, message: str) -> None:
        if message not in self.warnings:
            self.warnings.append(message)
            self.progress.warn(message)

    def _records(self) -> Iterator[Evidence]:
        for evidence in read_alone(self.file, progress=self.progress):
            yield replace(evidence, language=self.language, layout=self.layout)

    def _checked(self, provenance: InputFile | None) -> InputFile | None:
        """The provenance, unless the manifest has another hash for it. Two builds may differ in nothing else."""
        expected = self.manifest.evidence.get("provenance_sha256") if self.manifest else None
        if provenance is None or expected is None or content_hash(provenance) == expected:
            return provenance
        self._warn(
            f"{provenance} does not describe {self.file}: its SHA-256 is not the one in the manifest, so it has "
            "changed or is of another build; going on without provenance"
        )
        return None

    def _line_of(self, evidence: Evidence, lines: Iterator[Provenance]) -> Provenance | None:
        if self._provenance is None:
            return None
        # Skipping ahead lets a file from which questions were deleted keep its provenance.
        line = next((line for line in lines if line.id == evidence.question.id), None)
        if line and line.digest == digest_of(evidence):
            return line
        self._warn(
            f"{self._provenance} does not describe question {shown(evidence.question.id)} of {self.file}, "
            "which has changed since it was built; going on without provenance"
        )
        self._provenance = None
        return None


def _with_gold_pages(question: Question, line: Provenance) -> Question:
    """A page that was found goes by its article's title."""
    pages = tuple(GoldPage(page.article or page.title, page.sentences, page.texts) for page in line.gold_pages)
    return replace(question, gold_pages=pages, gold_page_sets=line.gold_page_sets)
