"""`--corpus`: an existing corpus's passages of the evidence's articles, found by title, and those that a run names."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import IO

import orjson

from ambigqa_evidence.dataset.passages import (
    CONTENT_IDS,
    SERIAL_IDS,
    CorpusMark,
    Passage,
    fingerprint_of,
    from_same_corpus,
    page_of_passage,
    passage_hash,
    read_passages,
)
from ambigqa_evidence.dataset.results import DPR_PREFIX
from ambigqa_evidence.errors import InputError
from ambigqa_evidence.export.given_run import GivenRun
from ambigqa_evidence.export.labels import Ranking
from ambigqa_evidence.export.passages import ArticlePassages, distinct_articles, joined
from ambigqa_evidence.io import PathLike, shown
from ambigqa_evidence.model import Evidence
from ambigqa_evidence.runtime import Progress
from ambigqa_evidence.text.markdown import title_of
from ambigqa_evidence.wiki import decode_title


class GivenCorpus:
    """Reads the corpus once, and keeps the passages that are wanted in a temporary file."""

    def __init__(
        self, path: PathLike, titles: set[str], run: GivenRun | None, spool: IO[bytes], progress: Progress
    ) -> None:
        self.path = Path(path)
        self.size = 0  # passages of the wanted titles
        self._spool, self._progress = spool, progress
        self._by_title: dict[str, list[int]] = {}  # offsets in the spool
        self._by_id: dict[str, int] = {}
        self._given_titles: set[str] = set()
        retrieved = dict.fromkeys(run.documents()) if run else {}
        passages = from_same_corpus(self.all_passages(), run.path, path) if run else self.all_passages()
        self.mark = self._read(passages, titles - {""}, {*retrieved, *map(_without_prefix, retrieved)})
        if run and (absent := [name for name in retrieved if self._offset_of(name) is None]):
            raise InputError(
                f"{path}: lacks {len(absent):,} of the {len(retrieved):,} passages that {run.path} ranks, such as "
                f"{shown(absent[0])}; give the corpus that the run was retrieved from"
            )
        self.missing_titles = sorted(titles - self._by_title.keys())
        if not self._by_title:
            raise InputError(
                f"{path}: no passage has the title of an article in the evidence; "
                "give a corpus with titles that was made from the same dump"
            )
        if self.missing_titles:
            progress.warn(
                f"{path} has no passage of {len(self.missing_titles):,} of the evidence's {len(titles):,} "
                f"articles, such as {shown(self.missing_titles[0])}; make the corpus from the same dump"
            )

    def all_passages(self) -> Iterator[Passage]:
        return read_passages(self.path, progress=self._progress)

    def articles(self, evidence: Evidence) -> list[ArticlePassages]:
        titles = dict.fromkeys(map(title_of, distinct_articles(evidence).values()))
        return [self._article(title) for title in titles if title in self._by_title]

    def retrieved(self, scores: Mapping[str, float]) -> Ranking:
        """A run's ranking, with passages in place of their names."""
        offsets = ((self._offset_of(name), score) for name, score in scores.items())
        return {self._passage_at(offset): score for offset, score in offsets if offset is not None}

    def _read(self, passages: Iterable[Passage], titles: set[str], wanted_ids: set[str]) -> CorpusMark:
        hashes, ids = 0, CONTENT_IDS
        for spelling, group in groupby(passages, key=lambda passage: passage.title):
            title = spelling if spelling in titles else _as_built(spelling)
            for passage in group:
                hashes += passage_hash(passage.id, spelling, passage.text)
                if title in titles:
                    ids = SERIAL_IDS if page_of_passage(passage.id) is None else ids
                    self._by_title.setdefault(title, []).append(self._keep(passage, title))
                    self.size += 1
                elif passage.id in wanted_ids:
                    self._keep(passage, title)
        return CorpusMark(ids, fingerprint_of(hashes))

    def _keep(self, passage: Passage, title: str) -> int:
        if len(passage.id.split()) != 1:
            raise InputError(
                f"{self.path}: the id {shown(passage.id)} has white space, which qrels cannot hold; change it"
            )
        if passage.id in self._by_id:
            raise InputError(f"{self.path}: the id {shown(passage.id)} is repeated; give each passage its own")
        offset = self._by_id[passage.id] = self._spool.tell()
        fields = passage.id, title, " ".join(passage.text.split()), passage.section
        self._spool.write(orjson.dumps(fields, option=orjson.OPT_APPEND_NEWLINE))
        return offset

    def _offset_of(self, name: str) -> int | None:
        return self._by_id.get(name, self._by_id.get(_without_prefix(name)))

    def _passage_at(self, offset: int) -> Passage:
        self._spool.seek(offset)
        passage_id, title, text, section = orjson.loads(self._spool.readline())
        return Passage(passage_id, title, text, tuple(section))

    def _article(self, title: str) -> ArticlePassages:
        article = joined(title, list(map(self._passage_at, self._by_title[title])))
        if title in self._given_titles:
            return article
        self._given_titles.add(title)
        return replace(article, new_passages=article.passages)


def _as_built(title: str) -> str:
    """The title as a build from this file has it. FlashRAG's copy kept the doubled quotes of DPR's TSV."""
    return decode_title(title.replace('""', '"'))


def _without_prefix(name: str) -> str:
    return name.removeprefix(DPR_PREFIX)
