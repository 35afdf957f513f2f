"""Making an index: once, in bounded memory, and from where a stopped run left off.

Documents go in with their positions, and are committed in batches; so the index itself says where to go on.
"""

import shutil
import struct
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import orjson
import tantivy

from ambigqa_evidence.errors import RunError
from ambigqa_evidence.io import explaining_write_errors
from ambigqa_evidence.language import is_english
from ambigqa_evidence.runtime import Progress, available_cores
from ambigqa_evidence.runtime.cache import lock_of, writing
from ambigqa_evidence.search.terms import english_analyzer

FINISHED_MARK = "finished"
WRITER_MEMORY = 200 << 20
LEAST_MEMORY_OF_A_THREAD = 32 << 20
CHARACTERS_PER_COMMIT = 250_000_000

SEGMENT_FILES = ("fast", "fieldnorm", "idx", "pos", "store", "term")
TAIL = struct.Struct("<II")  # of each such file: the length of the JSON footer before it, and a magic number
BLOCK = 1 << 20

Document = dict[str, str]  # its "key", which a hit gives back, and the fields of its schema
# Gives the documents that an index still lacks, from how many it has and the key of its last.
Remaining = Callable[[int, str | None], Iterable[Document]]


@dataclass(frozen=True, slots=True)
class Schema:
    """What an index holds of each document."""

    language: str
    texts: tuple[str, ...]  # fields that BM25 scores; fill them through `for_index`
    names: tuple[str, ...] = ()  # fields that are one term each
    drops_commonest: bool = False  # of English words

    def open(self, folder: Path) -> Any:
        schema = tantivy.SchemaBuilder()
        for field in self.texts:
            tokenizer = "english" if is_english(self.language) else "whitespace"
            schema.add_text_field(field, tokenizer_name=tokenizer, index_option="freq")
        for field in self.names:
            schema.add_text_field(field, tokenizer_name="raw", index_option="basic")
        schema.add_bytes_field("key", stored=True)
        schema.add_integer_field("position", indexed=True)
        index = tantivy.Index(schema.build(), path=str(folder))
        index.config_reader(reload_policy="manual")
        index.register_tokenizer("english", english_analyzer(drops_commonest=self.drops_commonest))
        return index


@contextmanager
def finished_index(
    folder: Path, schema: Schema, remaining: Remaining, workers: int, progress: Progress
) -> Iterator[None]:
    """Make or finish the index in this folder, or make it again if it is damaged. No other run touches it meanwhile."""
    with writing(lock_of(folder), progress):
        with explaining_write_errors(folder):
            if folder.exists() and not _is_usable(folder, schema):
                progress.note(f"{folder} is damaged; indexing again.")
                shutil.rmtree(folder)
            if not (folder / FINISHED_MARK).exists():
                folder.mkdir(exist_ok=True)
                _fill(folder, schema, remaining, min(workers, available_cores()))
                (folder / FINISHED_MARK).touch()
        yield


def key_at(searcher: Any, address: Any) -> str:
    return str(searcher.doc(address).get_first("key").decode())


def _fill(folder: Path, schema: Schema, remaining: Remaining, threads: int) -> None:
    try:
        index = schema.open(folder)
        searcher, uncommitted = index.searcher(), 0
        count = searcher.num_docs
        last = searcher.search(tantivy.Query.term_query(index.schema, "position", count), 1).hits
        writer = index.writer(max(WRITER_MEMORY, threads * LEAST_MEMORY_OF_A_THREAD), num_threads=threads)
        for position, fields in enumerate(remaining(count, key_at(searcher, last[0][1]) if last else None), count + 1):
            document = tantivy.Document()
            document.add_integer("position", position)
            document.add_bytes("key", fields.pop("key").encode())
            for field, text in fields.items():
                document.add_text(field, text)
                uncommitted += len(text)
            writer.add_document(document)
            if uncommitted >= CHARACTERS_PER_COMMIT:
                writer.commit()
                uncommitted = 0
        writer.commit()
        writer.wait_merging_threads()
    except ValueError as error:
        if type(error) is not ValueError:  # tantivy raises just that, for a full disk too
            raise
        raise RunError(f"cannot write {folder} ({error}); make room, then run the same command again") from error


def _is_usable(folder: Path, schema: Schema) -> bool:
    """Whether every committed segment is there and unchanged, and this version of tantivy can read them."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        segments = orjson.loads((folder / "meta.json").read_bytes())["segments"]
        names = [segment["segment_id"].replace("-", "") for segment in segments]
        is_sound = all(_matches_its_crc(folder / f"{name}.{kind}") for name in names for kind in SEGMENT_FILES)
        return is_sound and schema.open(folder).searcher() is not None
    return False


def _matches_its_crc(path: Path) -> bool:
    """tantivy ends each file with a CRC, but its Python binding has no call that checks them."""
    with path.open("rb") as stream:
        footer_end = stream.seek(path.stat().st_size - TAIL.size)
        footer_size, _ = TAIL.unpack(stream.read())
        body_size = stream.seek(footer_end - footer_size)
        expected: int = orjson.loads(stream.read(footer_size))["crc"]
        stream.seek(0)
        crc = 0
        for start in range(0, body_size, BLOCK):
            crc = zlib.crc32(stream.read(min(BLOCK, body_size - start)), crc)
    return crc == expected
