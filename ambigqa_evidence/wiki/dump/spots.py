"""Where a page lies in plain XML or in bzip2 without an index, and reading it from there."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import IO

from ambigqa_evidence.wiki.dump import bzip2
from ambigqa_evidence.wiki.dump.files import DumpFile
from ambigqa_evidence.wiki.dump.shards import MAX_RECORD_BYTES, Piece, Shard, read_shard
from ambigqa_evidence.wiki.dump.skimming import is_plain_text
from ambigqa_evidence.wiki.dump.xml_pages import PAGE_END, PAGE_START, RawPage, skim_pages

READ_BYTES = 1 << 14
BYTES_IN_A_CHECK = 1 << 18

# The offset of a page, or of the bzip2 block or stream in which it starts, and the bytes of text before it there.
Spot = tuple[int, int]


class Locator:
    """Reads a shard's pages, and tells the spot of any that it has given."""

    def __init__(self, shard: Shard) -> None:
        self._shard = shard
        self._starts: list[tuple[int, int]] = []

    def pages(self, namespaces: Collection[int]) -> Iterator[RawPage]:
        """All those of these namespaces, and a few others."""
        return filter(None, skim_pages(read_shard(self._shard, PAGE_END, self._starts), self._shard.file, namespaces))

    def sound_pages(self, namespaces: Collection[int]) -> Iterator[RawPage]:
        """As `pages`, for a reader that parses only those without a `head`. One that has it would parse."""
        pages = self.pages(namespaces)
        if not self._shard.file.compression:  # its characters have been checked
            yield from pages
            return
        while step := _some(pages):
            is_sound = is_plain_text(b"".join([raw.xml for raw in step]))
            yield from step if is_sound else (replace(raw, head=None) for raw in step)

    def spot_of(self, raw: RawPage) -> Spot:
        if not self._starts:
            return raw.offset, 0
        position, offset = self._starts[bisect_left(self._starts, (raw.position + 1,)) - 1]
        return offset, raw.position - position


def read_spots(file: DumpFile, spots: Iterable[Spot]) -> Iterator[RawPage | None]:
    """The page at each spot, or None if none starts there. In rising order, no block is decompressed twice."""
    with file.open() as reader:
        pieces: Iterator[Piece] = iter(())
        text, starts = bytearray(), dict[int, int]()
        for offset, skip in spots:
            if offset not in starts:
                pieces, text, starts = _pieces_from(file, reader, offset), bytearray(), {offset: 0}
            start = searched = starts[offset] + skip
            while (end := text.find(PAGE_END, searched)) < 0 and len(text) - start <= 2 * MAX_RECORD_BYTES:
                if (piece := next(pieces, None)) is None:
                    break
                searched = max(start, len(text) - len(PAGE_END))
                starts.setdefault(piece[0], len(text))
                text += piece[1]
            opening = PAGE_START.match(text, start) if end >= 0 else None
            yield RawPage(file, offset, b"<page>" + text[opening.end() : end] + PAGE_END) if opening else None


def _some(pages: Iterator[RawPage]) -> list[RawPage]:
    step, size = [], 0
    while size < BYTES_IN_A_CHECK and (raw := next(pages, None)):
        step.append(raw)
        size += len(raw.xml)
    return step


def _pieces_from(file: DumpFile, reader: IO[bytes], offset: int) -> Iterator[Piece]:
    if file.compression:
        return bzip2.inflate_blocks(reader, offset, file.kept_blocks)
    reader.seek(offset)
    return ((offset, piece) for piece in iter(lambda: reader.read(READ_BYTES), b""))
