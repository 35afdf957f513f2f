"""A file of a dump: its compression, its encoding, and errors that name it."""

import codecs
import io
import json
import re
import tarfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO, Literal
from xml.parsers import expat

from xopen import xopen

from ambigqa_evidence.errors import InputError, UnreadableError
from ambigqa_evidence.wiki.dump import bzip2
from ambigqa_evidence.wiki.dump.identity import Stamp, stamp_of

DOWNLOAD_AGAIN = "download it again and compare its checksum"
WANTED = (
    "--dump takes a MediaWiki XML export, such as the folder that `ambigqa-evidence download` fills, "
    "a Wikimedia Enterprise snapshot, a Kiwix ZIM file, or a processed copy whose records have a title and a text"
)
HEAD_BYTES = 512
# xopen would trust a file's name, and a bzip2 file is read from the middle, so the compression is named here.
MAGIC_BYTES = {"bz2": b"BZh", "gzip": b"\x1f\x8b", "xz": b"\xfd7zXZ\x00", "zstd": b"(\xb5/\xfd", "zip": b"PK\x03\x04"}
XOPEN_FORMATS: dict[str, Literal["bz2", "gz", "xz", "zst"]] = {"bz2": "bz2", "gzip": "gz", "xz": "xz", "zstd": "zst"}
ZIM_MAGIC = b"ZIM\x04"
TAR_MAGIC = re.compile(rb".{257}ustar", re.DOTALL)
MEMBER = re.compile(r"(?:.*/)?(?:[^./][^/]*\.(?:ndjson|jsonl?)|wiki_[0-9]+)(?:\.(?:gz|bz2|xz|zst))?")


@dataclass(frozen=True, slots=True)
class DumpFile:
    """A part of a dump, or its index."""

    path: Path
    size: int
    compression: str | None
    encoding: str = "utf-8"
    multistream: bool = False  # each bzip2 stream holds whole records
    kind: str = "xml"  # a key of `FORMATS`
    is_tar: bool = False
    container: str = ""  # this and the next three are of a processed copy
    fields: tuple[str, ...] = ()  # a table's header
    has_links: bool = True
    has_page_ids: bool = True
    stamp: Stamp | None = None  # from when the dump was identified
    kept_blocks: Path | None = None  # see `bzip2.inflate_blocks`

    @property
    def is_seekable(self) -> bool:
        return self.encoding == "utf-8" and self.compression in (None, "bz2") and not self.is_tar

    @property
    def is_plain(self) -> bool:
        """Whether a position in the text is also one in the file."""
        return self.is_seekable and self.compression is None

    def fault(self, offset: int, problem: str, remedy: str = DOWNLOAD_AGAIN) -> InputError:
        return InputError(f"{self.path}, near byte {offset:,}: {problem}; {remedy}")

    def cut_short(self) -> InputError:
        return InputError(f"{self.path} is cut short at byte {self.size:,}; {DOWNLOAD_AGAIN}")

    def check_unchanged(self) -> None:
        if self.stamp is not None:
            self.stamp.check(self.path)

    def read(self, reader: IO[bytes], size: int, members: list[str] | None = None) -> Iterator[bytes]:
        """The content in pieces of `size` bytes, decompressed and unpacked. `reader` comes from `open`.

        The names of an archive's files are added to `members`.
        """
        stream = xopen(reader, "rb", threads=0, format=XOPEN_FORMATS[self.compression]) if self.compression else reader
        try:
            yield from (
                _untar(stream, size, [] if members is None else members)
                if self.is_tar
                else iter(lambda: stream.read(size), b"")
            )
        except (OSError, EOFError, MemoryError):
            raise
        except tarfile.ReadError as error:
            raise EOFError from error
        except Exception as error:  # each library that xopen may choose has an error class of its own
            raise bzip2.CorruptError from error

    @contextmanager
    def unchanged(self) -> Iterator[None]:
        """Refuse what the block has read if the file has been replaced. That is then also the cause of its errors."""
        try:
            yield
        except Exception:
            self.check_unchanged()
            raise
        self.check_unchanged()

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """The raw file. What goes wrong in reading or decompressing it becomes an `InputError`."""
        with _open_raw(self.path) as reader, self.unchanged():
            try:
                yield reader
            except EOFError as error:
                raise self.cut_short() from error
            except UnicodeError as error:
                raise self.fault(reader.tell(), f"the text is not {self.encoding}") from error
            except (OSError, bzip2.CorruptError) as error:
                if cause := getattr(error, "strerror", None):
                    raise UnreadableError(f"{self.path}: {cause}; check its disk, then run again") from error
                detail = f" ({error})" if isinstance(error, bzip2.CorruptError) and error.args else ""
                raise self.fault(
                    reader.tell(), f"the {self.compression or 'packed'} data is corrupt{detail}"
                ) from error


def probe(path: Path) -> DumpFile:
    """Tell a file's kind, compression and encoding from its content."""
    with _open_raw(path) as reader:
        start = reader.read(8)
        compression = _compression(start)
        file = DumpFile(path, reader.seek(0, 2), compression, stamp=stamp_of(path))
    if compression == "zip":
        raise InputError(f"{path} is a zip archive; if it holds the dump, unpack it first")
    if start.startswith(ZIM_MAGIC):
        return replace(file, kind="zim")
    with file.open() as reader:
        head = next(file.read(reader, HEAD_BYTES), b"")
    if TAR_MAGIC.match(head):
        return replace(file, kind="snapshot", is_tar=True)
    encoding = _encoding(head, file)
    is_json = head.decode(encoding, "ignore").lstrip("\ufeff \t\r\n").startswith("{")
    return replace(file, encoding=encoding, kind="snapshot" if is_json else "xml")


def like(model: DumpFile, path: Path) -> DumpFile:
    """Another file of a copy that has thousands, without decompressing it."""
    with _open_raw(path) as reader:
        compression = _compression(reader.read(8))
        return replace(model, path=path, size=reader.seek(0, 2), compression=compression, stamp=stamp_of(path))


def _compression(start: bytes) -> str | None:
    return next((name for name, magic in MAGIC_BYTES.items() if start.startswith(magic)), None)


def _untar(stream: IO[bytes], size: int, members: list[str]) -> Iterator[bytes]:
    """The files of records in an archive, decompressed, one after another."""
    with tarfile.open(fileobj=stream, mode="r|", bufsize=size) as archive:
        for member in archive:
            members += [member.name] * member.isfile()
            if member.isfile() and MEMBER.fullmatch(member.name) and (content := archive.extractfile(member)):
                if compression := XOPEN_FORMATS.get(_compression(content.peek(8)) or ""):  # type: ignore[attr-defined]
                    content = xopen(io.BytesIO(content.read()), "rb", threads=0, format=compression)
                yield from iter(partial(content.read, size), b"")
                yield b"\n"
    while stream.read(size):  # the checksum comes last
        pass


def _open_raw(path: Path) -> IO[bytes]:
    try:
        return path.open("rb")
    except OSError as error:
        raise UnreadableError(f"{path}: {error.strerror}; check the path, which every worker must see") from error


def _encoding(head: bytes, file: DumpFile) -> str:
    """The Unicode form that the first bytes show, or for single bytes the encoding in the XML declaration."""
    name = json.detect_encoding(head)  # XML and JSON both start with ASCII, so one rule serves
    declared: list[str | None] = []
    parser = expat.ParserCreate("utf-8")
    parser.XmlDeclHandler = lambda version, encoding, standalone: declared.append(encoding)
    with suppress(expat.ExpatError):  # what is wrong with the XML is reported where it is read
        parser.Parse(head)
    try:
        # A declaration that can be read as ASCII is not in UTF-16, whatever it says.
        if name == "utf-8" and declared and declared[0] and "<".encode(declared[0]) == b"<":
            return codecs.lookup(declared[0]).name
        return name.removesuffix("-sig")
    except (LookupError, UnicodeError) as error:
        raise file.fault(0, f"the encoding {declared[0]} is unknown", "save the file as UTF-8") from error
