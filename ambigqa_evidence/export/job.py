"""The state of one export: its evidence, its passages and its output files, which all appear at the end."""

import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO, Any, TypeVar

import orjson

from ambigqa_evidence.dataset.evidence import EvidenceReader, map_questions, read_alone, with_companions
from ambigqa_evidence.dataset.passages import CorpusMark, count_formulas, passage_files
from ambigqa_evidence.dataset.questions import LAYOUTS
from ambigqa_evidence.export.examples import Outcome, RecordMaker, records
from ambigqa_evidence.export.given_corpus import GivenCorpus
from ambigqa_evidence.export.given_run import GivenRun
from ambigqa_evidence.export.labels import QuestionPassages
from ambigqa_evidence.export.origins import warn_of_other_origin
from ambigqa_evidence.export.passages import ArticlePassages, EvidenceCorpus, cut_articles
from ambigqa_evidence.export.settings import ExportSettings
from ambigqa_evidence.io import PathLike, atomic_output, explaining_write_errors, refuse_overwriting
from ambigqa_evidence.model import Evidence, Question
from ambigqa_evidence.runtime import Progress, Workers
from ambigqa_evidence.text.markdown import title_of

Result = TypeVar("Result")


class ExportJob:
    def __init__(
        self,
        splits: Mapping[str, EvidenceReader],  # by a name that is safe in a file's name
        folder: Path,
        settings: ExportSettings,
        progress: Progress,
        drafts: ExitStack,
        workers: Workers,
    ) -> None:
        self.splits, self.folder, self.settings, self.progress = splits, folder, settings, progress
        self.languages = sorted({reader.language for reader in splits.values() if reader.language})
        self.streams: dict[Path, IO[bytes]] = {}
        self.questions = 0
        self.left_out: Counter[str] = Counter()
        self.formulas: Counter[Path] = Counter()
        self.gold_pages_without_positives = 0
        self.with_partial_gold = self.without_negatives = 0
        self.with_ranked_positive = self.without_ranked_positive = 0  # of the questions that have a positive
        self.fewest_contexts: int | None = None
        self.id_prefix = ""
        self.prefixed_mark: CorpusMark | None = None
        self._drafts, self._workers = drafts, workers
        self._inputs = with_companions([reader.file for reader in splits.values()])
        self._given_files: list[Path] = []
        self.run: GivenRun | None = None
        self.corpus: EvidenceCorpus | GivenCorpus
        if settings.corpus is None:
            self.corpus = EvidenceCorpus(settings.ids)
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
        for question, articles in self._articles(split):
            retrieved = None
            if self.run and isinstance(self.corpus, GivenCorpus):
                retrieved = self.corpus.retrieved(self.run.ranking_of(question))
            yield QuestionPassages(
                question, articles, criteria, retrieved, may_be_unanswerable and not question.aliases
            )

    def each(
        self, function: Callable[[QuestionPassages], Result], questions: Iterator[QuestionPassages]
    ) -> Iterator[Result]:
        """The results of a pure function, from the workers."""
        return map_questions(function, questions, self._workers)

    def records(self, split: str, make: RecordMaker) -> Iterator[Any]:
        """A format's records of the questions that have a positive."""
        for outcome in self.each(partial(records, settings=self.settings, make=make), self.cut(split)):
            yield from self.count(outcome)

    def count(self, outcome: Outcome) -> Sequence[Any]:
        """Add a question's outcome to the counts, and return its records."""
        self.left_out.update(outcome.left_out)
        self.gold_pages_without_positives += outcome.gold_pages_without_positives
        self.without_negatives += outcome.lacks_negatives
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

    def _articles(self, split: str) -> Iterator[tuple[Question, list[ArticlePassages]]]:
        corpus, language = self.corpus, self.splits[split].language
        if isinstance(corpus, GivenCorpus):
            yield from ((evidence.question, corpus.articles(evidence)) for evidence in self.evidence(split))
            return
        markdown = (replace(evidence, html=()) for evidence in self.evidence(split))
        cut = partial(cut_articles, splitter=self.settings.splitter)
        for question, cuts in map_questions(cut, markdown, self._workers):
            yield question, [corpus.with_ids(each, digest, language) for digest, each in cuts.items()]

    def _read_corpus(self, corpus: PathLike, run: PathLike | None) -> GivenCorpus:
        """A first pass over the evidence tells which passages to keep."""
        self._given_files = passage_files(corpus) + ([] if run is None else [Path(run)])
        titles: set[str] = set()
        questions: dict[str, list[Question]] = {split: [] for split in self.splits}
        for split, reader in self.splits.items():
            warn_of_other_origin(reader, corpus)
            for evidence in read_alone(reader.file, progress=self.progress):
                titles.update(map(title_of, evidence.markdown))
                questions[split].append(Question(evidence.question.id, evidence.question.text))
        if run is not None:
            self.run = GivenRun(run, questions, self.settings.cutoffs.margin is not None, self.progress)
        return GivenCorpus(corpus, titles, self.run, self.spool(), self.progress)
