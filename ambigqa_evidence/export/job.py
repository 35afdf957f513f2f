"""The state of one export: its evidence, its passages and its output files, which all appear at the end."""

import tempfile
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import IO

import orjson

from ambigqa_evidence.dataset.evidence import (
    EvidenceFile,
    manifest_beside,
    manifest_path,
    read_evidence,
    with_provenance,
)
from ambigqa_evidence.dataset.passages import CorpusMark, count_formulas, passage_files
from ambigqa_evidence.export.given_corpus import GivenCorpus
from ambigqa_evidence.export.labels import LabelledPassage, QuestionPassages
from ambigqa_evidence.export.passages import EvidenceCorpus
from ambigqa_evidence.export.settings import ExportSettings
from ambigqa_evidence.io import atomic_output, explaining_write_errors, refuse_overwriting
from ambigqa_evidence.model import Evidence
from ambigqa_evidence.runtime import Progress
from ambigqa_evidence.text.markdown import title_of

NO_ANSWERS = "no answers in the file"
NO_POSITIVE = "no passage holds an answer"
NO_SUPPORTED_POSITIVE = "no passage holds an answer with the minimum support"
NO_NEGATIVE = "no passage is free of answers"
NO_PASSAGE = "no passage"


class ExportJob:
    def __init__(
        self,
        splits: Mapping[str, EvidenceFile],  # by a name that is safe in a file's name
        folder: Path,
        settings: ExportSettings,
        progress: Progress,
        drafts: ExitStack,
    ) -> None:
        self.splits, self.folder, self.settings, self.progress = splits, folder, settings, progress
        self.builds = {split: manifest_beside(file) for split, file in splits.items()}
        self.streams: dict[Path, IO[bytes]] = {}
        self.questions = 0
        self.left_out: Counter[str] = Counter()
        self.formulas: Counter[Path] = Counter()
        self.gold_pages_without_positives = 0
        self.fewest_contexts: int | None = None
        self.id_prefix = ""
        self.prefixed_mark: CorpusMark | None = None
        self._drafts = drafts
        self._inputs = [
            path for file in splits.values() for path in (file.path, manifest_path(file.path.parent, file.split))
        ]
        self._corpus_files = [] if settings.corpus is None else passage_files(settings.corpus)
        self.corpus: EvidenceCorpus | GivenCorpus
        if settings.corpus is None:
            self.corpus = EvidenceCorpus(settings.splitter, settings.ids)
        else:
            self.corpus = GivenCorpus(settings.corpus, self._titles(), self.spool(), progress)

    @property
    def mark(self) -> CorpusMark | None:
        """The corpus that the files belong to, once all questions have been read."""
        return self.prefixed_mark or (self.corpus.mark if self.corpus.size else None)

    def is_given(self, path: Path) -> bool:
        """Whether a file is part of the corpus whose passages are labelled."""
        return path.exists() and any(map(path.samefile, self._corpus_files))

    def language(self, split: str) -> str | None:
        build = self.builds[split]
        return self.settings.language or (build.language if build else None)

    def evidence(self, split: str) -> Iterator[Evidence]:
        for evidence in read_evidence(self.splits[split], progress=self.progress):
            self.questions += 1
            yield evidence

    def cut(self, split: str) -> Iterator[QuestionPassages]:
        """Each question with its passages, and with its gold pages, which only the provenance holds."""
        file, build, language = self.splits[split], self.builds[split], self.language(split)
        has_gold_pages = bool(build and build.counts.get("questions_with_gold_pages")) and not file.hides_answers
        if build and not has_gold_pages:
            for evidence in self.evidence(split):
                yield QuestionPassages(evidence.question, self.corpus.articles(evidence, language), language)
            return
        for evidence, provenance in with_provenance(file, progress=self.progress):
            self.questions += 1
            if has_gold_pages and provenance is None:
                has_gold_pages = False
                self.progress.warn(
                    f"{file} was built with gold pages, which only its provenance names, "
                    "so their passages may be exported as negatives; restore the provenance, or build again"
                )
            gold_pages = provenance.gold_pages if provenance else ()
            yield QuestionPassages(evidence.question, self.corpus.articles(evidence, language), language, gold_pages)

    def count_labels(self, asked: QuestionPassages, positives: Sequence[LabelledPassage]) -> None:
        """Count a question without positives under its reason, and the gold pages that gave none."""
        gold_titles = {page.article for page in asked.gold_pages if page.article}
        self.gold_pages_without_positives += len(gold_titles - {each.passage.title for each in positives})
        if not asked.can_be_labelled:
            self.left_out[NO_ANSWERS] += 1
        elif not positives:
            self.left_out[NO_SUPPORTED_POSITIVE if self.settings.min_support else NO_POSITIVE] += 1

    def output(self, name: str) -> IO[bytes]:
        """The stream of a file in the folder. A file that is never asked for is not written."""
        path = self.folder / name
        if path not in self.streams:
            refuse_overwriting(path, self._inputs + self._corpus_files)
            self.streams[path] = self._drafts.enter_context(atomic_output(path))
        return self.streams[path]

    def spool(self) -> IO[bytes]:
        """A temporary file on the output's disk."""
        self._drafts.enter_context(explaining_write_errors(self.folder))
        existing = next(path for path in (self.folder, *self.folder.absolute().parents) if path.is_dir())
        return self._drafts.enter_context(tempfile.TemporaryFile(dir=existing))

    def write_lines(self, name: str, lines: list[str], header: str = "") -> None:
        if lines:
            text = "".join(lines)
            if name.endswith(".tsv"):
                self.formulas[self.folder / name] += count_formulas(text)
            start = "" if self.folder / name in self.streams else header
            self.output(name).write((start + text).encode())

    def write_json_line(self, name: str, value: object) -> None:
        self.output(name).write(orjson.dumps(value, option=orjson.OPT_APPEND_NEWLINE))

    def _titles(self) -> set[str]:
        records = (record for file in self.splits.values() for record in read_evidence(file, progress=self.progress))
        return {title_of(markdown) for record in records for markdown in record.markdown}
