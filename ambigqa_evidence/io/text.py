"""Reading an input file as text, whatever its encoding and line endings."""

import codecs
import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

from ambigqa_evidence.errors import InputError, warn
from ambigqa_evidence.io.inputs import InputFile, read_blocks
from ambigqa_evidence.io.record import MAX_RECORD_CHARACTERS, shown

CHUNK_BYTES = 1 << 20
BYTE_ORDER_MARK = "\ufeff"
WORD_BEYOND_ASCII = re.compile(r"\w{0,20}[^\x00-\x7f]+\w{0,20}")
WORDS_TO_CHOOSE_FROM = 5
# Files that users give by mistake, by how they start.
OTHER_FORMATS = {
    re.compile(
        rb"PAR1[\x00-\x1f]"
    ): "this is Parquet, which is not read here or when compressed again; convert it to JSON Lines",
    re.compile(rb"\xd0\xcf\x11\xe0"): "this is an Excel workbook; save it as CSV UTF-8",
    re.compile(rb"7z\xbc\xaf"): "this is compressed with 7z; unpack it first",
    re.compile(rb"\s*(<\?xml[^>]*>\s*)?<mediawiki\b"): (
        "this is a Wikipedia dump, which only --dump takes; check the order of the arguments"
    ),
    re.compile(rb"\s*<!doctype html", re.IGNORECASE): "this is a web page, perhaps an error page; download it again",
    re.compile(rb"version https://git-lfs"): "this is a Git LFS pointer; fetch the file itself with: git lfs pull",
}


def read_chunks(file: InputFile, advance: Callable[[int], object] = lambda count: None) -> Iterator[str]:
    """Stream the text in chunks, none empty, with line feeds for line endings. `advance` counts the bytes read."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    for text in _decode(file, advance):
        if translated := newlines.decode(text):
            yield translated
    if rest := newlines.decode("", final=True):
        yield rest


def starts_as_json(chunks: Iterator[str]) -> tuple[bool, Iterator[str]]:
    """Whether the text opens an array or an object, and all its chunks again: a pipe can be read only once."""
    taken = []
    for chunk in chunks:
        taken.append(chunk)
        if not chunk.isspace():
            break
    return "".join(taken[-1:]).lstrip().startswith(("[", "{")), chain(taken, chunks)


def split_lines(chunks: Iterable[str], file: str) -> Iterator[str]:
    unfinished = ""
    number = 1
    for chunk in chunks:
        first, *others = chunk.split("\n")
        unfinished += first
        if len(unfinished) > MAX_RECORD_CHARACTERS:
            raise InputError(
                f"{file}, line {number}: longer than {MAX_RECORD_CHARACTERS:,} characters; "
                "check that this is the right file"
            )
        for line in others:
            yield unfinished.removeprefix(BYTE_ORDER_MARK)  # joined files have a mark each
            unfinished = line
        number += len(others)
    if unfinished:
        yield unfinished.removeprefix(BYTE_ORDER_MARK)


def _decode(file: InputFile, advance: Callable[[int], object]) -> Iterator[str]:
    blocks = read_blocks(file, CHUNK_BYTES)
    decoder = None
    offset = 0
    for block in chain(blocks, [b""]):
        if not offset:
            _refuse_other_formats(file, block.removeprefix(codecs.BOM_UTF8))
        # Plain ASCII tells chardet nothing, and the first accent of a large file may come late.
        if decoder is None and (not block.isascii() or b"\0" in block):
            block += next(blocks, b"")  # so that it sees more than the first byte of a character
            encoding = _encoding_of(block, file)
            _warn_of_code_page(encoding, block, file)
            decoder = codecs.getincrementaldecoder(encoding)()
        try:
            yield decoder.decode(block, final=not block) if decoder else block.decode("ascii")
        except UnicodeDecodeError as error:
            raise InputError(
                f"{file}, near byte {offset + error.start:,}: the text changes its encoding, or is damaged; "
                "save the file as UTF-8, or check that it is the right one"
            ) from error
        advance(len(block))
        offset += len(block)


def _encoding_of(sample: bytes, file: InputFile) -> str:
    import chardet

    # Among the encodings of every era, chardet takes some short Windows-1252 files for DOS or Macintosh text.
    found = chardet.detect(
        sample, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(sample), prefer_superset=True
    )
    if found["encoding"] is None:
        raise InputError(f"{file}: this is not a text file; check that it is the right one")
    return found["encoding"]


def _warn_of_code_page(encoding: str, sample: bytes, file: InputFile) -> None:
    """chardet can be wrong about a short file, which only its author can tell."""
    if not codecs.lookup(encoding).name.startswith("utf"):
        words = WORD_BEYOND_ASCII.finditer(sample.decode(encoding, errors="replace"))
        word = max((found[0] for found in islice(words, WORDS_TO_CHOOSE_FROM)), key=len, default="")
        warn(f"{file}: read as {encoding}, which gives {shown(word)}; if that is wrong, save the file as UTF-8")


def _refuse_other_formats(file: InputFile, head: bytes) -> None:
    for start, problem in OTHER_FORMATS.items():
        if start.match(head):
            raise InputError(f"{file}: {problem}")
