"""Cutting a file of records into shards that any process can read alone.

A shard is a range of the file's bytes. Records cross these ranges, so a shard leaves everything up to its first
terminator to the shard before, and reads on past its own end to the next terminator.
"""

import codecs
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import IO, Any

from ambigqa_evidence.wiki.dump import bzip2
from ambigqa_evidence.wiki.dump.archives import archive_warnings
from ambigqa_evidence.wiki.dump.files import DOWNLOAD_AGAIN, DumpFile

MAX_RECORD_BYTES = 64 << 20
# About 8 MB of XML each. A shard of blocks is larger, since it decompresses one block that is not its own.
PLAIN_SHARD_BYTES = 8 << 20
STREAMS_SHARD_BYTES = 2 << 20
BLOCKS_SHARD_BYTES = 3 << 20
TRAILER_BYTES = 256
READ_BYTES = 1 << 18

Piece = tuple[int, bytes]  # UTF-8, and about where in the file it comes from


@dataclass(frozen=True, slots=True)
class Shard:
    file: DumpFile
    start: int
    end: int
    records: bytes | None = None  # already read, from a file that can only be read from its start
    is_last: bool = False
    entries: range = range(0)  # of a ZIM file
    rows: Sequence[Any] = ()  # already read, from a table or the like
    number: int = 0  # within the dump
    warnings: tuple[str, ...] = ()  # about the file, which only reading it through shows

    @property
    def size(self) -> int:
        return self.end - self.start


@dataclass(frozen=True, slots=True)
class Chunk:
    """Whole records, or whatever follows the last one."""

    offset: int
    data: bytes
    ends_file: bool = False
    position: int = 0  # in the text, from where the reading began


def plan_shards(file: DumpFile, terminator: bytes) -> Iterator[Shard]:
    """The shards of a file, which are the same in every run."""
    if not file.is_seekable:
        yield from _read_in_shards(file, terminator)
        return
    start = 0
    while start < file.size:
        end = min(_shard_end(file, start), file.size)
        yield Shard(file, start, end, is_last=end == file.size)
        start = end


def read_shard(shard: Shard, terminator: bytes, starts: list[tuple[int, int]] | None = None) -> Iterator[Chunk]:
    """For each bzip2 block or stream, its position in the text and its offset in the file are added to `starts`."""
    file = shard.file
    if shard.records is not None:
        yield Chunk(shard.start, shard.records, shard.is_last)
        return
    with file.open() as reader:
        if file.multistream:
            pieces = _noting(_stream_pieces(reader, shard.start, shard.end), starts)
            yield from cut(pieces, terminator, file, ends_file=shard.is_last)
        elif file.compression:
            pieces = _noting(bzip2.inflate_blocks(reader, shard.start, file.kept_blocks), starts)
            yield from _cut_own_records(pieces, terminator, shard)
        else:
            yield from _cut_own_records(_plain_pieces(reader, shard), terminator, shard)


def read_from_start(file: DumpFile, terminator: bytes, members: list[str] | None = None) -> Iterator[Chunk]:
    with file.open() as reader:
        yield from cut(text_pieces(file, reader, members), terminator, file, ends_file=True)


def cut(pieces: Iterable[Piece], terminator: bytes, file: DumpFile, *, ends_file: bool = False) -> Iterator[Chunk]:
    """Regroup pieces into chunks. The last chunk is the unterminated rest, even if that is empty."""
    pending = bytearray()
    offset = done = 0
    for position, piece in pieces:
        offset = offset if pending else position
        searched = max(0, len(pending) - len(terminator) + 1)
        pending += piece
        if (found := pending.rfind(terminator, searched)) >= 0:
            yield Chunk(offset, bytes(memoryview(pending)[: found + len(terminator)]), position=done)
            done += found + len(terminator)
            del pending[: found + len(terminator)]
            offset = position + len(piece) - len(pending) if file.is_plain else position
        elif len(pending) > MAX_RECORD_BYTES:
            problem = f"a record exceeds the limit of {MAX_RECORD_BYTES >> 20} MB"
            raise file.fault(offset, problem, f"use a dump without the pages' history, or {DOWNLOAD_AGAIN}")
    yield Chunk(offset, bytes(pending), ends_file, done)


def text_pieces(file: DumpFile, reader: IO[bytes], members: list[str] | None = None) -> Iterator[Piece]:
    """A whole file, decompressed and in UTF-8."""
    decoder = codecs.getincrementaldecoder(file.encoding)()
    position = 0
    for piece in file.read(reader, READ_BYTES, members):
        yield position, piece if file.encoding == "utf-8" else decoder.decode(piece).encode()
        position = reader.tell()
    decoder.decode(b"", final=True)


def _shard_end(file: DumpFile, start: int) -> int:
    if not file.multistream:
        return start + (BLOCKS_SHARD_BYTES if file.compression else PLAIN_SHARD_BYTES)
    with file.open() as reader:
        end = bzip2.stream_boundary(reader, start + STREAMS_SHARD_BYTES)
    # The last shard checks how the dump ends, so it must have the closing tag, which empty streams may follow.
    return end if file.size - end > TRAILER_BYTES else file.size


def _read_in_shards(file: DumpFile, terminator: bytes) -> Iterator[Shard]:
    records = bytearray()
    start = 0
    members: list[str] = []
    for chunk in read_from_start(file, terminator, members):
        if len(records) >= PLAIN_SHARD_BYTES:
            file.check_unchanged()
            yield Shard(file, start, chunk.offset, bytes(records))
            records.clear()
            start = chunk.offset
        records += chunk.data
    yield Shard(
        file, start, file.size, bytes(records), is_last=True, warnings=tuple(archive_warnings(file.path, members))
    )


def _noting(pieces: Iterator[Piece], starts: list[tuple[int, int]] | None) -> Iterator[Piece]:
    position = 0
    for offset, piece in pieces:
        if starts is not None and (not starts or starts[-1][1] != offset):
            starts.append((position, offset))
        position += len(piece)
        yield offset, piece


def _plain_pieces(reader: IO[bytes], shard: Shard) -> Iterator[Piece]:
    """From the shard's start to the file's end. No piece lies across the shard's end."""
    position = reader.seek(shard.start)
    while piece := reader.read(min(READ_BYTES, shard.end - position) if position < shard.end else READ_BYTES):
        yield position, piece
        position += len(piece)


def _stream_pieces(reader: IO[bytes], position: int, end: int) -> Iterator[Piece]:
    while position < end:
        stream = bzip2.read_stream(reader, position)
        for piece in bzip2.inflate(stream):
            yield position, piece
        position += len(stream)


def _cut_own_records(pieces: Iterator[Piece], terminator: bytes, shard: Shard) -> Iterator[Chunk]:
    """The records after the first terminator from the shard's start on, through the first from its end on."""
    ends_file = True

    def own_pieces() -> Iterator[Piece]:
        nonlocal ends_file
        beyond = b""
        for position, piece in pieces:
            if position >= shard.end:
                beyond = beyond[max(0, len(beyond) - len(terminator) + 1) :] + piece
                if (found := beyond.find(terminator)) >= 0:
                    ends_file = False
                    yield position, piece[: len(piece) - len(beyond) + found + len(terminator)]
                    return
            yield position, piece

    is_skipping = shard.start > 0
    for chunk in cut(own_pieces(), terminator, shard.file, ends_file=True):
        offset, data = chunk.offset, chunk.data
        if is_skipping:
            _, found_terminator, data = data.partition(terminator)
            offset += len(chunk.data) - len(data) if shard.file.is_plain else 0
            is_skipping = not found_terminator
        if not is_skipping:
            yield Chunk(offset, data, chunk.ends_file and ends_file, chunk.position + len(chunk.data) - len(data))
