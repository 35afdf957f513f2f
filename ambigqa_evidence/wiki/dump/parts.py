"""One file of an XML dump, and the checks that its two ends allow."""

import re
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import IO

import xxhash

from ambigqa_evidence.errors import InputError
from ambigqa_evidence.model import Page, Site
from ambigqa_evidence.wiki.dump import bzip2
from ambigqa_evidence.wiki.dump.files import DOWNLOAD_AGAIN, MAGIC_BYTES, WANTED, DumpFile, probe
from ambigqa_evidence.wiki.dump.index import LINE_END, find_index, mismatch, read_index
from ambigqa_evidence.wiki.dump.shards import cut, read_from_start, text_pieces
from ambigqa_evidence.wiki.dump.xml_pages import PAGE_END, PAGE_START, ROOT_END, parse_site, read_page, split_pages

ID_BITS = 53  # what a reader of JSON in any language holds exactly
MAX_HEADER_BYTES = 1 << 20
PAGES_TO_TRY = 20_000  # for one with text
PAGES_IN_A_STREAM = 100
USUAL_STREAM_BYTES = 8 << 20
TAIL_BYTES = 1 << 16
# How a file starts that is mistaken for a dump, and what to say of it.
MISTAKES = {
    rb"\Z": f"is empty; {DOWNLOAD_AGAIN}",
    rb"(?i)(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body)": "is an HTML page, perhaps a server's error message; "
    "check the address and download the dump again",
    rb"\[": f"is JSON, not a dump (are the arguments swapped?); {WANTED}",
    rb"-?\d+:\d+:": "is the index of a dump; give the dump itself, and keep the index beside it",
    rb"7z\xbc\xaf": "is a 7z archive; unpack it first",
    b"|".join(map(re.escape, MAGIC_BYTES.values())): "is compressed twice; unpack it once",
}


@dataclass(frozen=True, slots=True)
class Part:
    file: DumpFile
    index: DumpFile | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class SkippedPage(Page):
    """What a reader gives for a record that is no page to keep. It is counted under its reason."""

    reason: str


@dataclass(frozen=True, slots=True)
class Inspection:
    part: Part
    site: Site
    first_page: Page | None
    has_text: bool | None = True  # false if pages lack their text and the others are blank; None if all are blank


def id_from_title(title: str) -> int:
    """For a source without page ids. It depends on the title alone, so the next month's file gives it again."""
    return xxhash.xxh3_64_intdigest(title.encode()) >> 64 - ID_BITS


def inspect_xml(file: DumpFile) -> Inspection:
    site = parse_site(_read_header(file), file)
    if file.is_seekable:
        _check_ending(file)
    first_page, has_text = first_of(read_page(raw, site) for raw in split_pages(read_from_start(file, PAGE_END), file))
    return Inspection(_with_layout(file, first_page), site, first_page, has_text)


def first_of(pages: Iterable[Page]) -> tuple[Page | None, bool | None]:
    """The first page, and `Inspection.has_text`. A stub dump has pages that are blank in truth, too."""
    first, lacks_text = None, False
    for page in islice(pages, PAGES_TO_TRY):
        first = first or page
        if page.wikitext:
            return first, True
        lacks_text = lacks_text or not page.has_text
    return first, False if lacks_text else None


def looks_like_xml(path: Path) -> bool:
    try:
        return path.is_file() and _read_header(probe(path)).lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<")
    except InputError:
        return False


def _read_header(file: DumpFile) -> bytes:
    head = b""
    with file.open() as reader:
        for _, piece in text_pieces(file, reader):
            head += piece
            if len(head) > MAX_HEADER_BYTES or PAGE_START.search(head):
                break
    start = head.removeprefix(b"\xef\xbb\xbf").lstrip()
    for sign, verdict in MISTAKES.items():
        if re.match(sign, start):
            raise InputError(f"{file.path} {verdict}")
    if b"<mediawiki" not in head:
        raise InputError(f"{file.path} does not start with <mediawiki>; {WANTED}")
    if page := PAGE_START.search(head):
        return head[: page.start()]
    if ROOT_END in head:
        return head.partition(ROOT_END)[0]
    if len(head) > MAX_HEADER_BYTES:
        raise file.fault(0, f"no <page> starts within the limit of {MAX_HEADER_BYTES >> 20} MB", WANTED)
    raise file.cut_short()


def _check_ending(file: DumpFile) -> None:
    """Refuse an unfinished download now, not hours into a run. The pass checks the end exactly."""
    with file.open() as reader:
        reader.seek(max(0, file.size - TAIL_BYTES))
        tail = reader.read()
    if file.compression:
        if bzip2.stream_end(tail) is None:
            raise file.cut_short()
        tail = _last_bytes(file, len(ROOT_END) + 16)
    if ROOT_END not in tail and not tail.rstrip().endswith(b"-->") and tail.strip():
        raise file.cut_short()


def _last_bytes(file: DumpFile, count: int) -> bytes:
    """At least the last `count` bytes of a bzip2 file's text, from as few blocks as will do."""
    reach = 256
    with file.open() as reader:
        while True:
            start = max(0, file.size - reach)
            tail = b"".join(piece for _, piece in deque(bzip2.inflate_blocks(reader, start), maxlen=3))
            if len(tail) >= count or ROOT_END in tail or start == 0:
                return tail
            reach *= 2


def _with_layout(file: DumpFile, first_page: Page | None) -> Part:
    """A multistream dump has its header in a stream of its own, and whole pages in each further stream."""
    if file.compression != "bz2" or not file.is_seekable or first_page is None:
        return Part(file)
    with file.open() as reader:
        first_offset = bzip2.next_stream(reader, 1, reach=TAIL_BYTES)
        if first_offset is None or any(b"<page" in piece for piece in bzip2.inflate(bzip2.read_stream(reader, 0))):
            return Part(file)
        multistream = replace(file, multistream=True)
        if index_path := find_index(file.path):
            index = probe(index_path)
            _check_index(index, file, (first_offset, first_page.id, first_page.title))
            return Part(multistream, index)
        return Part(multistream if _holds_a_few_whole_pages(reader, first_offset, file) else file)


def _holds_a_few_whole_pages(reader: IO[bytes], offset: int, file: DumpFile) -> bool:
    """Other dumps have streams too: one for each part that was joined, of any size, or one for each 900 kB."""
    if bzip2.next_stream(reader, offset + 1, reach=USUAL_STREAM_BYTES) is None:
        return False
    pages = 0
    for chunk in cut(((offset, piece) for piece in bzip2.inflate(bzip2.read_stream(reader, offset))), PAGE_END, file):
        pages += chunk.data.count(PAGE_END)
        if pages > PAGES_IN_A_STREAM:
            return False
    return not chunk.data.strip()


def _check_index(index: DumpFile, file: DumpFile, first_line: tuple[int, int, str]) -> None:
    if next(read_index(read_from_start(index, LINE_END), index, file), None) != first_line:
        raise mismatch(index, file, f"its first line should be {':'.join(map(str, first_line))!r}")
