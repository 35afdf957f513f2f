"""Single streams of a multistream dump, and the index that says which pages each holds."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from ambigqa_evidence.errors import InputError
from ambigqa_evidence.wiki.dump import bzip2
from ambigqa_evidence.wiki.dump.files import DumpFile
from ambigqa_evidence.wiki.dump.index import LINE_END, IndexLine, mismatch, read_index
from ambigqa_evidence.wiki.dump.shards import Shard, cut, plan_shards, read_from_start, read_shard
from ambigqa_evidence.wiki.dump.xml_pages import PAGE_END, RawPage, split_pages

INDEX_TAIL_BYTES = 1 << 19  # more than a bzip2 block of an index


@dataclass(frozen=True, slots=True)
class IndexedPart:
    """A multistream file with its index."""

    file: DumpFile
    index: DumpFile

    def mismatch(self, evidence: str) -> InputError:
        return mismatch(self.index, self.file, evidence)


def index_shards(part: IndexedPart) -> Iterator[Shard]:
    return plan_shards(part.index, LINE_END)


def list_pages(shard: Shard, part: IndexedPart) -> Iterator[IndexLine]:
    """The lines in one of `index_shards`."""
    return read_index(read_shard(shard, LINE_END), part.index, part.file)


def read_stream_pages(part: IndexedPart, offset: int) -> Iterator[RawPage]:
    """The pages of the stream at `offset`."""
    pieces = ((offset, piece) for piece in _stream_xml(part, offset))
    return split_pages(cut(pieces, PAGE_END, part.file), part.file)


def check_index_end(part: IndexedPart) -> None:
    """An index that stops early would hide pages: its last line must be the dump's last page."""
    file, index = part.file, part.index
    tail = Shard(index, max(0, index.size - INDEX_TAIL_BYTES), index.size, is_last=True)
    chunks = read_shard(tail, LINE_END) if index.is_seekable else read_from_start(index, LINE_END)
    for offset, _, title in deque(read_index(chunks, index, file), maxlen=1):
        with file.open() as reader:
            if not bzip2.starts_stream(reader, offset):
                raise part.mismatch(f"no stream starts at byte {offset:,}")
            end = offset + len(bzip2.read_stream(reader, offset))
        listed = deque(split_pages(read_shard(Shard(file, offset, end), PAGE_END), file), maxlen=1)
        unlisted = next(split_pages(read_shard(Shard(file, end, file.size), PAGE_END), file), None)
        if unlisted or not listed or listed[0].title != title:
            raise part.mismatch(f"it ends with {title!r}, and the dump does not")


def _stream_xml(part: IndexedPart, offset: int) -> Iterator[bytes]:
    with part.file.open() as reader:
        if not bzip2.starts_stream(reader, offset):
            raise part.mismatch(f"no stream starts at byte {offset:,}")
        yield from bzip2.inflate(bzip2.read_stream(reader, offset))
