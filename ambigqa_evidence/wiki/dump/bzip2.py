"""Reading a bzip2 file from the middle.

A file is a row of streams, which start on a byte. A stream is a row of blocks, which start on any bit, with a 48-bit
mark, and need nothing from each other. Wrapped as a stream of its own, a block can be decompressed by any process.
"""

import bz2
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import islice
from pathlib import Path
from typing import IO

import numpy as np
import xxhash
import zstandard
from numpy.typing import NDArray

from ambigqa_evidence.runtime.checksums import DamageError, seal, unseal

try:
    import indexed_bzip2  # a faster decoder, without wheels for some platforms
except ImportError:
    indexed_bzip2 = None

BLOCK_MARK = 0x314159265359
END_MARK = 0x177245385090
MARK_BITS = 48
CRC_BITS = 32
STREAM_START = re.compile(rb"BZh[1-9](?:1AY&SY|\x17rE8P\x90)")  # the second is an empty stream
STREAM_START_BYTES = 10
BETWEEN_STREAMS = re.compile(rb"(?:BZh[1-9]\x17rE8P\x90\0\0\0\0)*(?:BZh[1-9])?\Z")

READ_BYTES = 1 << 17
PIECE_BYTES = 1 << 20  # a usual block
MAX_PIECE_BYTES = 16 << 20
MAX_BLOCK_BYTES = 2 << 20
MAX_STREAM_BYTES = 128 << 20


class CorruptError(Exception):
    """The bytes are not what a compressor writes."""


def inflate(stream: bytes) -> Iterator[bytes]:
    """Decompress exactly one stream, in pieces of bounded size."""
    if (pieces := _inflate_quickly(stream)) is not None:
        yield from pieces
        return
    decompressor = bz2.BZ2Decompressor()
    while not decompressor.eof:
        try:
            piece = decompressor.decompress(stream, READ_BYTES)
        except OSError as error:
            raise CorruptError from error
        if decompressor.unused_data or not (piece or decompressor.eof):
            raise CorruptError
        stream = b""
        yield piece


def _inflate_quickly(stream: bytes) -> list[bytes] | None:
    """A sound stream of ordinary size, if indexed_bzip2 is there. The standard library judges all others."""
    # Given bytes after a stream, such as a further one with a damaged start, it would print a warning and drop them.
    if indexed_bzip2 is None or not _ends_once(stream):
        return None
    try:
        # No `yield` in this block: a reader that is still open when Python exits aborts the process.
        # The reader never lets go of its file, so the file is closed to free the stream.
        with io.BytesIO(stream) as file, indexed_bzip2.open(file, parallelization=1) as reader:
            pieces = list(islice(iter(lambda: reader.read(PIECE_BYTES), b""), MAX_PIECE_BYTES // PIECE_BYTES))
            return None if reader.read(1) else pieces
    except (RuntimeError, ValueError, IndexError):
        return None


def _ends_once(stream: bytes) -> bool:
    return [(bit + MARK_BITS + CRC_BITS + 7) // 8 for bit in _marks_in(stream, END_MARK)] == [len(stream)]


def starts_stream(file: IO[bytes], offset: int) -> bool:
    file.seek(offset)
    return bool(STREAM_START.match(file.read(STREAM_START_BYTES)))


def next_stream(file: IO[bytes], offset: int, reach: int) -> int | None:
    """Where the first stream from `offset` on starts, or the file ends; None if neither is within `reach`."""
    for position in range(offset, offset + reach, READ_BYTES):
        file.seek(position)
        window = file.read(READ_BYTES + STREAM_START_BYTES)
        if found := STREAM_START.search(window):
            return position + found.start()
        if len(window) <= READ_BYTES:
            return file.seek(0, io.SEEK_END)
    return None


def stream_boundary(file: IO[bytes], offset: int) -> int:
    """As `next_stream`, in a file whose streams are known to be short."""
    if (boundary := next_stream(file, offset, MAX_STREAM_BYTES)) is None:
        file.seek(offset)
        raise CorruptError(f"no stream ends within the limit of {MAX_STREAM_BYTES >> 20} MB")
    return boundary


def read_stream(file: IO[bytes], offset: int) -> bytes:
    """The stream that starts at `offset`, still compressed. The file stays there, for an error to name the place."""
    end = stream_boundary(file, offset + 1)
    file.seek(offset)
    stream = file.read(end - offset)
    file.seek(offset)
    return stream


def inflate_blocks(file: IO[bytes], start: int, kept: Path | None = None) -> Iterator[tuple[int, bytes]]:
    """Pieces of every block from byte `start` on, each with the offset of its block.

    While the folder `kept` exists, a block is decompressed once and then read from there.
    """
    marks = _block_marks(file, start)
    first = next(marks)
    for second in marks:
        pieces = _open_block(file, first, second, kept)
        # About one dump in 2,000 spells a mark by chance, inside a block: at `second`, or at our very first.
        if pieces is None and _is_inside_block(file, first, second):
            first = second
            continue
        if pieces is None:
            second = next(marks, second)
            pieces = _open_block(file, first, second)
        if pieces is None:
            file.seek(first // 8)
            raise CorruptError
        for piece in pieces:
            yield first // 8, piece
        first = second


def _is_inside_block(file: IO[bytes], mark: int, following: int) -> bool:
    previous = None
    for candidate in _block_marks(file, max(0, mark // 8 - MAX_BLOCK_BYTES)):
        if candidate >= mark:
            break
        previous = candidate
    return (
        previous is not None and not _open_block(file, previous, mark) and bool(_open_block(file, previous, following))
    )


def _block_marks(file: IO[bytes], start: int) -> Iterator[int]:
    """The position in bits of each block mark from byte `start` on, and last that of the file's end."""
    position = start
    while True:
        file.seek(position)
        window = file.read(READ_BYTES + 6)
        yield from sorted(position * 8 + bit for bit in _marks_in(window) if bit < READ_BYTES * 8)
        if len(window) <= READ_BYTES:
            yield (position + len(window)) * 8
            return
        position += READ_BYTES


def _marks_in(window: bytes, mark: int = BLOCK_MARK) -> Iterator[int]:
    """The positions in bits of a mark. It fills five whole bytes, so it is enough to look at every other pair."""
    pairs = np.frombuffer(window, "<u2", len(window) // 2)[::2]
    shifts, is_inside = _pairs_inside(mark)
    last = 8 * len(window) - MARK_BITS
    for at in is_inside.take(pairs).nonzero()[0].tolist():
        for shift in shifts[pairs.item(at)]:
            if 0 <= (bit := 32 * at - shift) <= last and _bits(window, bit, MARK_BITS) == mark:
                yield bit


@cache
def _pairs_inside(mark: int) -> tuple[dict[int, list[int]], NDArray[np.bool_]]:
    """The pairs of bytes that a mark may hold, each with its distances in bits from the start, and a table of them."""
    shifts: dict[int, list[int]] = {}
    for shift in range(32):
        pair = (mark >> MARK_BITS - 16 - shift & 0xFFFF).to_bytes(2, "big")
        shifts.setdefault(int.from_bytes(pair, "little"), []).append(shift)
    is_inside = np.zeros(1 << 16, np.bool_)
    is_inside[list(shifts)] = True
    return shifts, is_inside


def _open_block(file: IO[bytes], mark: int, following: int, kept: Path | None = None) -> list[bytes] | None:
    """The pieces of the block between two marks, or None if what lies there is not one block."""
    if following - mark > MAX_BLOCK_BYTES * 8:
        return None
    file.seek(mark // 8)
    data = file.read((following + 7) // 8 - mark // 8)
    start = mark % 8
    length = (stream_end(data) or start + following - mark) - start
    crc = _bits(data, start + MARK_BITS, CRC_BITS)  # a stream of one block has that block's checksum
    whole, rest = divmod(length, 8)
    end = (_bits(data, start + 8 * whole, rest) << MARK_BITS | END_MARK) << CRC_BITS | crc
    codes = np.frombuffer(data + b"\0", np.uint8)
    body = codes[:whole] * np.uint8(1 << start) | codes[1 : whole + 1] >> 8 - start
    stream = b"BZh9" + body.tobytes() + (end << -rest % 8).to_bytes((rest + MARK_BITS + CRC_BITS + 7) // 8, "big")
    try:
        # All of it, at most 46 MB: the checksum is tested last, and a reader may stop after the first piece.
        return list(_inflate_once(stream, kept) if kept and kept.is_dir() else inflate(stream)) or [b""]
    except CorruptError:
        return None


def _inflate_once(block: bytes, kept: Path) -> Iterator[bytes]:
    """Another run may be writing or deleting the same file, which then only counts as absent."""
    path = kept / xxhash.xxh3_128_hexdigest(block)
    try:
        text = zstandard.decompress(unseal(path.name, path.read_bytes()))
    except (OSError, DamageError):
        text = b"".join(inflate(block))
        with suppress(OSError):
            path.write_bytes(seal(path.name, zstandard.compress(text, 1)))
    return (text[at : at + PIECE_BYTES] for at in range(0, len(text), PIECE_BYTES))


def stream_end(data: bytes) -> int | None:
    """The position in bits of the mark that ends a stream, if one follows the block in `data`."""
    header = data.find(b"BZh", max(0, len(data) - 4096))
    between = BETWEEN_STREAMS.search(data, header) if header >= 0 else None
    last = (between.start() if between else len(data)) * 8 - CRC_BITS - MARK_BITS
    return next(
        (bit for bit in range(last, max(last - 8, MARK_BITS), -1) if _bits(data, bit, MARK_BITS) == END_MARK), None
    )


def _bits(data: bytes, start: int, count: int) -> int:
    end = start + count
    return int.from_bytes(data[start // 8 : (end + 7) // 8], "big") >> (-end % 8) & (1 << count) - 1
