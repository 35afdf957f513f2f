"""The index of a multistream dump: a line `offset:page_id:title` for each page."""

import html
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

from ambigqa_evidence.errors import InputError
from ambigqa_evidence.wiki.dump import bzip2
from ambigqa_evidence.wiki.dump.files import DumpFile
from ambigqa_evidence.wiki.dump.shards import Chunk
from ambigqa_evidence.wiki.titles import tidy_title

LINE_END = b"\n"
WRAP = 1 << 32  # old indexes count in signed 32 bits
INDEX_NAME = re.compile(r"-index\d*\.txt")
DUMP_NAME = re.compile(r"(?P<stem>.*?)(?P<part>\d*)\.xml(?P<pages>.*?)(?:\.bz2)?")
LINE = re.compile(r"(-?[0-9]{1,18}):([0-9]{1,18}):(.+)")
REMEDY = "download the index that goes with the dump, or move it away to do without"

IndexLine = tuple[int, int, str]  # the offset of a stream, and the id and title of a page in it


def find_index(dump: Path) -> Path | None:
    """The index beside a dump, under Wikimedia's name for it."""
    if name := DUMP_NAME.fullmatch(dump.name):
        for stem in (f"{name['stem']}-index{name['part']}", f"{name['stem']}{name['part']}-index"):
            for suffix in (".bz2", "", ".gz", ".xz", ".zst"):
                if (path := dump.with_name(f"{stem}.txt{name['pages']}{suffix}")).is_file():
                    return path
    return None


def read_index(chunks: Iterable[Chunk], index: DumpFile, dump: DumpFile) -> Iterator[IndexLine]:
    """Parse any run of an index's lines, and check that the dump has a stream where the first one says."""
    written = None
    offset = 0
    with dump.open() as reader:
        for chunk in chunks:
            for number, page_id, title in _fields(chunk, index):
                if number != written:
                    start = int(number)
                    if written is not None and start >= int(written):
                        offset += start - int(written)
                    elif (unwrapped := _unwrap(start, offset, reader, dump.size)) is not None:
                        offset = unwrapped
                    else:
                        raise mismatch(index, dump, f"no stream starts at byte {start:,}")
                    written = number
                yield offset, int(page_id), tidy_title(html.unescape(title) if "&" in title else title)


def mismatch(index: DumpFile, dump: DumpFile, evidence: str) -> InputError:
    return InputError(f"{index.path} is not the index of {dump.path.name} ({evidence}); {REMEDY}")


def _fields(chunk: Chunk, index: DumpFile) -> Iterator[tuple[str, ...]]:
    try:
        text = chunk.data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise index.fault(chunk.offset, "the text is not UTF-8", REMEDY) from error
    for line in text.split("\n"):
        if fields := LINE.match(line):
            yield fields.groups()
        elif line.strip():
            raise index.fault(chunk.offset, f"expected offset:page_id:title, not {line[:40]!r}", REMEDY)


def _unwrap(written: int, previous: int, reader: IO[bytes], size: int) -> int | None:
    """Only the dump can tell whether an offset that falls has wrapped or is out of order, or how often a first has."""
    candidates = range(written if written >= 0 else written % WRAP, size, WRAP)
    nearest_first = sorted(candidates, key=lambda offset: abs(offset - previous))
    return next((offset for offset in nearest_first if bzip2.starts_stream(reader, offset)), None)
