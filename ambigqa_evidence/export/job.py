"""The state of one export: its evidence, its passages and its output files, which all appear at the end."""

import tempfile
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Any

import orjson

from ambigqa_evidence.dataset.evidence import EvidenceReader, read_alone, with_companions
from ambigqa_evidence.dataset.passages import CorpusMark, count_formulas, passage_files
from ambigqa_evidence.dataset.questions import LAYOUTS
from ambigqa_evidence.export.examples import Outcome, RecordMaker, records
from ambigqa_evidence.export.given_corpus import GivenCorpus
from ambigqa_evidence.export.given_run import GivenRun
from ambigqa_evidence.export.labels import QuestionPassages
from ambigqa_evidence.export.origins import warn_of_other_origin
from ambigqa_evidence.export.passages import EvidenceCorpus, Shelf, distinct_articles
from ambigqa_evidence.export.settings import ExportSettings
from ambigqa_evidence.io import PathLike, atomic_output, explaining_write_errors, refuse_overwriting
from ambigqa_evidence.model import Evidence, Question
from ambigqa_evidence.runtime import Progress
from ambigqa_evidence.text.markdown import title_of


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
        self.with_partial_gold = 0
        self.with_ranked_positive = self.without_ranked_positive = 0  # of the questions that have a positive
        self.fewest_contexts: int | None = None
        self.id_prefix = ""
        self.prefixed_mark: CorpusMark | None = None
        self._drafts = drafts
        self._inputs = with_companions([reader.file for reader in splits.values()])
        self._given_files: list[Path] = []
        self.run: GivenRun | None = None
        self.corpus: EvidenceCorpus | GivenCorpus
        if settings.corpus is None:
            first_pass = self._first_pass() if settings.format.has_passages else ()
            uses = Counter(digest for _, evidence in first_pass for digest in distinct_articles(evidence))
            self.corpus = EvidenceCorpus(settings.splitter, settings.ids, self._shelf(uses))
        else:
            self.corpus = self._read_corpus(settings.corpus, settings.run)

    @property
    def mark(self) -> CorpusMark | None:
        """The corpus that the files belong to, once all questions have been read."""
        return self.prefixed_mark or (self.corpus.mark if self.corpus.size else None)

    def is_given(self, path: Path) -> bool:
        """Whether a file is the given run, or part of the given corpus."""
        return path.exists() and any(map(path.samefile, self._given_files))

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
        may_be_unanswerable = reader.layout in LAYOUTS and LAYOUTS[reader.layout].has_unanswerable
        for evidence in self.evidence(split):
            is_unanswerable = may_be_unanswerable and not evidence.question.aliases
            articles, retrieved = self.corpus.articles(evidence, reader.language), None
            if self.run and isinstance(self.corpus, GivenCorpus):
                retrieved = self.corpus.retrieved(self.run.ranking_of(evidence.question))
            yield QuestionPassages(evidence.question, articles, criteria, retrieved, is_unanswerable)

    def records(self, split: str, make: RecordMaker) -> Iterator[Any]:
        """A format's records of the questions that have a positive."""
        for asked in self.cut(split):
            yield from self.count(records(asked, self.settings, make))

    def count(self, outcome: Outcome) -> Sequence[Any]:
        """Add a question's outcome to the counts, and return its records."""
        self.left_out.update(outcome.left_out)
        self.gold_pages_without_positives += outcome.gold_pages_without_positives
        self.with_partial_gold += outcome.has_partial_gold
        self.with_ranked_positive += outcome.is_positive_ranked is True
        self.without_ranked_positive += outcome.is_positive_ranked is False
        return outcome.records

    def output(self, name: str) -> IO[bytes]:
        """The stream of a file in the folder. A file that is never asked for is not written."""
        path = self.folder / name
        if path not in self.streams:
            refuse_overwriting(path, self._inputs + self._given_files)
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

    def _first_pass(self) -> Iterator[tuple[str, Evidence]]:
        """All the evidence, to learn which articles are wanted and which are shared."""
        for split, reader in self.splits.items():
            for evidence in read_alone(reader.file, progress=self.progress):
                yield split, evidence

    def _shelf(self, uses: Counter[Any]) -> Shelf:
        return Shelf(uses, self.settings.format.ranks, self.spool())

    def _read_corpus(self, corpus: PathLike, run: PathLike | None) -> GivenCorpus:
        self._given_files = passage_files(corpus) + ([] if run is None else [Path(run)])
        for reader in self.splits.values():
            warn_of_other_origin(reader, corpus)
        titles: Counter[str] = Counter()
        questions: dict[str, list[Question]] = {split: [] for split in self.splits}
        for split, evidence in self._first_pass():
            titles.update(set(map(title_of, evidence.markdown)))
            questions[split].append(Question(evidence.question.id, evidence.question.text))
        if run is not None:
            self.run = GivenRun(run, questions, self.settings.cutoffs.margin is not None, self.progress)
        return GivenCorpus(corpus, set(titles), self.run, self.spool(), self._shelf(titles), self.progress)
