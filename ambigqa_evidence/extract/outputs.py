"""Writing lines to a file in the form that its extension names: plain, compressed or Parquet."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import IO, Literal

from ambigqa_evidence.errors import OptionError
from ambigqa_evidence.options import import_extra

Column = Literal["integer", "text", "texts"]
Chunks = Iterable[bytes | bytearray]  # each holds whole lines
Writer = Callable[[IO[bytes], Chunks], None]

BLOCK_BYTES = 1 << 20
ROW_GROUP_BYTES = 16 << 20
PARQUET_SUFFIXES = (".parquet", ".pq")
# Users of pandas name the codec, as in a.parquet.gzip. The file is Parquet all the same.
PARQUET_CODECS = {".gz": "gzip", ".gzip": "gzip", ".zst": "zstd", ".zstd": "zstd", ".snappy": "snappy"}
COMPRESSIONS = {".gz": "gz", ".gzip": "gz", ".zst": "zst", ".zstd": "zst", ".bz2": "bz2", ".xz": "xz"}


def writer_for(path: Path, columns: Mapping[str, Column]) -> Writer:
    """`columns` are the fields of the JSON lines, which Parquet needs to know."""
    suffix = path.suffix.lower()
    if suffix in PARQUET_SUFFIXES or (
        suffix in PARQUET_CODECS and path.with_suffix("").suffix.lower() in PARQUET_SUFFIXES
    ):
        import_extra("pyarrow.parquet", "parquet")
        return partial(_write_parquet, columns, PARQUET_CODECS.get(suffix, "zstd"))
    if suffix != ".jsonl" and path.with_suffix("").suffix.lower() in PARQUET_SUFFIXES:
        raise OptionError(
            f"Parquet cannot be compressed as {suffix}; name the file {path.stem}, which is compressed within"
        )
    return text_writer_for(path)


def text_writer_for(path: Path) -> Writer:
    compression = COMPRESSIONS.get(path.suffix.lower())
    return partial(_write_compressed, compression) if compression else _write_plain


def _write_plain(stream: IO[bytes], chunks: Chunks) -> None:
    for chunk in chunks:
        stream.write(chunk)


def _write_compressed(compression: str, stream: IO[bytes], chunks: Chunks) -> None:
    from xopen import xopen

    with xopen(stream, "wb", format=compression, threads=0) as compressed:
        for block in _blocks(chunks, BLOCK_BYTES):
            compressed.write(block)


def _write_parquet(columns: Mapping[str, Column], codec: str, stream: IO[bytes], chunks: Chunks) -> None:
    arrow, json, parquet = (import_extra(f"pyarrow{module}", "parquet") for module in ("", ".json", ".parquet"))
    types = {"integer": arrow.int64(), "text": arrow.string(), "texts": arrow.list_(arrow.string())}
    schema = arrow.schema({name: types[column] for name, column in columns.items()})
    parsing = json.ParseOptions(explicit_schema=schema)
    with parquet.ParquetWriter(stream, schema, compression=codec) as writer:
        for block in _blocks(chunks, ROW_GROUP_BYTES):
            reading = json.ReadOptions(use_threads=False, block_size=len(block))
            writer.write_table(json.read_json(arrow.BufferReader(block), reading, parsing))


def _blocks(chunks: Chunks, size: int) -> Iterator[bytearray]:
    """The lines in blocks of just over `size` bytes, so that a file does not depend on how the dump was sharded."""
    pending = bytearray()
    for chunk in chunks:
        pending += chunk
        while end := pending.find(b"\n", size) + 1:
            yield pending[:end]
            del pending[:end]
    if pending:
        yield pending
