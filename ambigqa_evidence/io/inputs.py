"""Reading the bytes of an input file, which may be compressed or inside a zip."""

import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO

from ambigqa_evidence.errors import EvidenceError, InputError
from ambigqa_evidence.io.files import PathLike

ZIP_START = b"PK\x03\x04"
# LICENSE, README.md or LICENSE-MIT.txt, but not license-questions.json or notice.csv.
PAPERWORK = re.compile(
    r"(readme|licen[cs]e|copying|notice)(\.txt|[-_.](mit|apache|bsd|l?gpl|cc|lesser|en)\b.*)?"
    r"|.*\.(md|rst|pdf|html)|thumbs\.db|desktop\.ini",
    re.IGNORECASE,
)
DATA_EXTENSION = re.compile(r"\.(jsonl?|ndjson|csv|tsv|parquet)\b", re.IGNORECASE)
SPREADSHEET_MEMBERS = {"[Content_Types].xml", "content.xml"}


@dataclass(frozen=True, slots=True)
class ZipMember:
    """A file inside a zip."""

    archive: Path
    name: str

    def __str__(self) -> str:
        return f"{self.archive} ({self.name if self.name.isprintable() else ascii(self.name)})"


InputFile = PathLike | ZipMember


def file_name(file: InputFile) -> str:
    """The name without its folders."""
    return PurePosixPath(file.name.replace("\\", "/")).name if isinstance(file, ZipMember) else Path(file).name


def require_file(path: PathLike, content: str) -> None:
    """Refuse a folder or a pipe, for an input that is read a second time for its checksum."""
    if Path(path).exists() and not Path(path).is_file():
        raise InputError(f"{path}: this is a folder or a pipe; name a file that holds {content}")


def unpack(path: PathLike) -> list[Path | ZipMember]:
    """A zip's data files, in its order, or else the file itself."""
    file = Path(path)
    if not _is_zip(file):
        return [file]
    with explaining_damage(file), zipfile.ZipFile(file) as archive:
        members = [ZipMember(file, entry.filename) for entry in archive.infolist() if not entry.is_dir()]
    if SPREADSHEET_MEMBERS.intersection(member.name for member in members):
        raise InputError(f"{file}: this is a workbook or an office document; save it as CSV UTF-8")
    data_files: list[Path | ZipMember] = [member for member in members if not _is_clutter(member)]
    if not data_files:
        raise InputError(f"{file}: the zip holds no data file; check that it is the right one")
    return data_files


def siblings(file: InputFile) -> dict[str, InputFile]:
    """The files in the same folder, on disk or inside the zip, by name."""
    if isinstance(file, ZipMember):
        folder = file.name.removesuffix(file_name(file))
        members = (each for each in unpack(file.archive) if isinstance(each, ZipMember))
        return {file_name(each): each for each in members if each.name == folder + file_name(each)}
    try:
        return {path.name: path for path in sorted(Path(file).parent.iterdir())}
    except OSError:  # a folder may allow reading without listing
        return {}


def size_of(file: InputFile) -> int | None:
    """How many bytes `read_blocks` will give, where that is known without reading them."""
    with explaining_damage(file):
        if isinstance(file, ZipMember):
            with zipfile.ZipFile(file.archive) as archive:
                return archive.getinfo(file.name).file_size
        if not Path(file).is_file():
            return None
        with open_stored(file) as stored, _decompress(stored) as stream:
            return Path(file).stat().st_size if stream is stored else None


def read_blocks(file: InputFile, size: int) -> Iterator[bytes]:
    """Stream a file's decompressed bytes, `size` at a time. A zip stands for its only data file."""
    if not isinstance(file, ZipMember):
        only, *others = unpack(file)
        if others:
            raise InputError(f"{file}: the zip holds {len(others) + 1} files; unpack it and name one")
        file = only
    with explaining_damage(file), open_stored(file) as stored, _decompress(stored) as stream:
        while block := stream.read(size):
            yield block


@contextmanager
def open_stored(file: InputFile) -> Iterator[IO[bytes]]:
    if isinstance(file, ZipMember):
        with zipfile.ZipFile(file.archive) as archive, archive.open(file.name) as stream:
            stream.name = ""  # type: ignore[misc]
            yield stream
        return
    try:
        named = Path(file).open("rb", buffering=0)  # noqa: SIM115 - errors in the caller's block are not about opening
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}; check the path") from error
    with named, open(named.fileno(), "rb", closefd=False) as stream:
        yield stream


def _decompress(stream: IO[bytes]) -> IO[bytes]:
    """`open_stored` gives streams without a name, so that xopen goes by the content and not by the extension."""
    from xopen import xopen

    return xopen(stream, "rb", threads=0)


@contextmanager
def explaining_damage(file: InputFile) -> Iterator[None]:
    try:
        yield
    except (EvidenceError, MemoryError):
        raise
    except Exception as error:  # each of xopen's decompressors has error types of its own
        raise InputError(f"{file}: cut short, damaged or locked ({error}); download or copy it again") from error


def _is_zip(file: Path) -> bool:
    """Unlike `zipfile.is_zipfile`, this knows a zip that was cut short."""
    try:
        if not file.is_file():  # looking into a pipe would use it up
            return False
        with file.open("rb") as stream:
            return stream.read(len(ZIP_START)) == ZIP_START
    except OSError:
        return False  # opening it to read says why


def _is_clutter(member: ZipMember) -> bool:
    name = file_name(member)
    is_paperwork = bool(PAPERWORK.fullmatch(name)) and not DATA_EXTENSION.search(name)
    return "__MACOSX" in member.name.split("/") or name.startswith(".") or is_paperwork
