"""A corpus's index in the cache, and ranking its passages."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path

from xxhash import xxh3_128_hexdigest

from ambigqa_evidence.dataset.passages import (
    CONTENT_IDS,
    SERIAL_IDS,
    CorpusMark,
    Passage,
    fingerprint_of,
    page_of_passage,
    passage_files,
    passage_hash,
    read_passages,
)
from ambigqa_evidence.errors import InputError
from ambigqa_evidence.io import PathLike, shown
from ambigqa_evidence.language import is_english
from ambigqa_evidence.runtime import IN_PROCESS, Progress, Workers
from ambigqa_evidence.runtime.cache import index_path, read_summary, write_summary
from ambigqa_evidence.runtime.checksums import code_digest
from ambigqa_evidence.search import Document, Hit, Schema, Searcher, finished_index, for_index, keywords_of, terms_of
from ambigqa_evidence.wiki.dump import identify

PASSAGES_PER_SHARD = 2000
QUERIES_PER_SHARD = 50


@dataclass(frozen=True, slots=True)
class PassageIndex:
    folder: Path
    schema: Schema
    size: int
    mark: CorpusMark
    workers: Workers
    progress: Progress

    def rank(self, queries: Sequence[str], depth: int) -> Iterator[list[Hit]]:
        """Each query's best passages. A tie goes to the greater id, as in trec_eval."""
        shards = (queries[at : at + QUERIES_PER_SHARD] for at in range(0, len(queries), QUERIES_PER_SHARD))
        with self.progress.step("Searching", len(queries), "questions") as advance:
            for rankings in self.workers.map(partial(_rank, self.folder, self.schema, depth), shards):
                advance(len(rankings))
                yield from rankings


@contextmanager
def open_passage_index(
    corpus: PathLike, language: str, workers: Workers, cache: PathLike | None, progress: Progress
) -> Iterator[PassageIndex]:
    """The first time, this indexes the corpus. Each language and state of the code has an index of its own."""
    files, identity = identify(passage_files(corpus))
    folder = index_path(cache, xxh3_128_hexdigest(f"{identity} {language} {code_digest()}".encode()))
    schema = Schema(language, ("text",), drops_commonest=True)

    def passages() -> Iterator[Passage]:
        """Every passage. After the last, what must be known of them all is kept beside the index."""
        size, hashes, ids = 0, 0, CONTENT_IDS
        with progress.step("Indexing", unit="passages") as advance:
            for passage in read_passages(corpus):
                if len(passage.id.split()) != 1:
                    raise InputError(
                        f"{corpus}: the id {shown(passage.id)} has white space, which a run cannot hold; change it"
                    )
                size, hashes = size + 1, hashes + passage_hash(passage.id, passage.title, passage.text)
                if ids == CONTENT_IDS and page_of_passage(passage.id) is None:
                    ids = SERIAL_IDS
                advance(1)
                yield passage
        for file in files:
            file.stamp.check(file.path)
        write_summary(folder, {"name": Path(corpus).name, "size": size, "mark": [ids, fingerprint_of(hashes)]})

    def remaining(count: int, _: str | None) -> Iterator[Document]:
        pending = ((each.id, f"{each.title}\n{each.text}") for each in islice(passages(), count, None))
        shards = iter(lambda: list(islice(pending, PASSAGES_PER_SHARD)), [])
        # English goes in as it is, and tantivy's own threads make its terms.
        for documents in (IN_PROCESS if is_english(language) else workers).map(partial(_documents, language), shards):
            yield from documents

    with finished_index(folder, schema, remaining, workers.count, progress):
        if not read_summary(folder):  # it is damaged
            deque(passages(), maxlen=0)
        summary = read_summary(folder)
        yield PassageIndex(folder, schema, summary["size"], CorpusMark(*summary["mark"]), workers, progress)


def _documents(language: str, passages: Sequence[tuple[str, str]]) -> list[Document]:
    return [{"key": key, "text": for_index(text, language)} for key, text in passages]


def _rank(folder: Path, schema: Schema, depth: int, queries: Sequence[str]) -> list[list[Hit]]:
    searcher = Searcher(folder, schema)
    keywords = (keywords_of(terms_of(query, schema.language), schema.language) for query in queries)
    hits = (searcher.best([searcher.bm25("text", term) for term in terms], depth) for terms in keywords)
    return [sorted(each, reverse=True)[:depth] for each in hits]
