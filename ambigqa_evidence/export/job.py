"""The state of one export: its evidence, its passages and its output files, which all appear at the end."""

import tempfile
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import IO

import orjson

from ambigqa_evidence.dataset.evidence import EvidenceReader, read_alone, with_companions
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
        splits: Mapping[str, EvidenceReader],  # by a name that is safe in a file's name
        folder: Path,
        settings: ExportSettings,
        progress: Progress,
        drafts: ExitStack,
    ) -> None:
        self.splits, self.folder, self.settings, self.progress = splits, folder, settings, progress
        self.languages = sorted({reader.language for reader in splits.values() if reader.language})
        self.streams: dict[Path, IO[bytes]] = {}
        self.questions = 0
        self.left_out: Counter[str] = Counter()
        self.formulas: Counter[Path] = Counter()
        self.gold_pages_without_positives = 0
        self.fewest_contexts: int | None = None
        self.id_prefix = ""
        self.prefixed_mark: CorpusMark | None = None
        self._drafts = drafts
        self._inputs = with_companions([reader.file for reader in splits.values()])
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

    def evidence(self, split: str) -> Iterator[Evidence]:
        for evidence in self.splits[split]:
            self.questions += 1
            yield evidence

    def cut(self, split: str) -> Iterator[QuestionPassages]:
        """Each question with its passages."""
        reader = self.splits[split]
        if self.settings.format.has_labels:
            reader.warn_of_other_rules(self.settings.criteria.matcher)
        criteria = self.settings.criteria.or_language(reader.language)
        for evidence in self.evidence(split):
            yield QuestionPassages(evidence.question, self.corpus.articles(evidence, reader.language), criteria)

    def count_labels(self, asked: QuestionPassages, positives: Sequence[LabelledPassage]) -> None:
        """Count a question without positives under its reason, and the gold pages that gave none."""
        gold_titles = asked.gold_titles.intersection(article.title for article in asked.articles)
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
        records = (record for each in self.splits.values() for record in read_alone(each.file, progress=self.progress))
        return {title_of(markdown) for record in records for markdown in record.markdown}
