"""`--corpus`: the passages that an existing corpus has for the evidence's articles, found by their titles."""

from collections.abc import Iterator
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
    page_of_passage,
    passage_hash,
    read_passages,
)
from ambigqa_evidence.errors import InputError
from ambigqa_evidence.export.passages import ArticlePassages, distinct_articles, joined
from ambigqa_evidence.io import PathLike, shown
from ambigqa_evidence.model import Evidence
from ambigqa_evidence.runtime import Progress
from ambigqa_evidence.text.markdown import title_of


class GivenCorpus:
    """Reads the corpus once, and keeps the passages of the wanted titles in a temporary file."""

    def __init__(self, path: PathLike, titles: set[str], spool: IO[bytes], progress: Progress) -> None:
        self.path = Path(path)
        self.size = 0  # passages of the wanted titles
        self._spool, self._progress = spool, progress
        self._offsets: dict[str, list[int]] = {}
        self._given_titles: set[str] = set()
        self.mark = self._read(titles)
        self.missing_titles = sorted(titles - self._offsets.keys())
        if not self._offsets:
            raise InputError(
                f"{path}: no passage has the title of an article in the evidence; "
                "give a corpus that was made from the same dump"
            )
        if self.missing_titles:
            progress.warn(
                f"{path} has no passage of {len(self.missing_titles):,} of the evidence's {len(titles):,} "
                f"articles, such as {shown(self.missing_titles[0])}; make the corpus from the same dump"
            )

    def all_passages(self) -> Iterator[Passage]:
        return read_passages(self.path, progress=self._progress)

    def articles(self, evidence: Evidence, language: str | None) -> list[ArticlePassages]:
        titles = dict.fromkeys(title_of(markdown) for _, markdown in distinct_articles(evidence))
        return [self._article(title) for title in titles if title in self._offsets]

    def _read(self, titles: set[str]) -> CorpusMark:
        hashes, ids = 0, CONTENT_IDS
        for title, group in groupby(self.all_passages(), key=lambda passage: passage.title):
            if is_wanted := title in titles and bool(title):
                self._offsets.setdefault(title, []).append(self._spool.tell())
            for passage in group:
                hashes += passage_hash(passage.id, title, passage.text)
                if is_wanted:
                    ids = SERIAL_IDS if page_of_passage(passage.id) is None else ids
                    self._keep(passage)
            if is_wanted:
                self._spool.write(b"\n")
        return CorpusMark(ids, fingerprint_of(hashes))

    def _keep(self, passage: Passage) -> None:
        if len(passage.id.split()) != 1:
            raise InputError(
                f"{self.path}: the id {shown(passage.id)} has white space, which qrels cannot hold; change it"
            )
        self._spool.write(orjson.dumps((passage.id, passage.text, passage.section), option=orjson.OPT_APPEND_NEWLINE))
        self.size += 1

    def _article(self, title: str) -> ArticlePassages:
        passages = []
        for offset in self._offsets[title]:
            self._spool.seek(offset)
            for passage_id, text, section in map(orjson.loads, iter(self._spool.readline, b"\n")):
                passages.append(Passage(passage_id, title, " ".join(text.split()), tuple(section)))
        article = joined(title, passages)
        if title in self._given_titles:
            return article
        self._given_titles.add(title)
        return replace(article, new_passages=article.passages)
