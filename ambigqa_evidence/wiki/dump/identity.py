"""Telling one dump from another by its files' bytes, and noticing that a file changes during a run."""

import platform
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import orjson
import xxhash

from ambigqa_evidence.errors import InputError

HASH_WHOLE_BYTES = 256 << 20
SAMPLES_IN_A_FILE = 32
MOST_SAMPLES = 8192
SAMPLE_BYTES = 1 << 16


@dataclass(frozen=True, slots=True)
class Stamp:
    """What the file system says of a file. Another machine may have a copy of it, which shares only its size."""

    machine: str
    size: int
    version: tuple[int, int, int]  # the inode and its two times

    def check(self, path: Path) -> None:
        with suppress(OSError):  # reported where the file is read
            now = stamp_of(path)
            if now.size != self.size or (now.machine == self.machine and now.version != self.version):
                raise InputError(
                    f"{path} changed while it was being read, so nothing read since then is kept; "
                    "let its download or copy finish, then run again"
                )


def stamp_of(path: Path) -> Stamp:
    stat = path.stat()
    return Stamp(platform.node(), stat.st_size, (stat.st_ino, stat.st_mtime_ns, stat.st_ctime_ns))


@dataclass(frozen=True, slots=True)
class HashedFile:
    path: Path
    size: int
    digest: str  # of evenly spread samples, unless `is_whole`
    stamp: Stamp
    is_whole: bool

    @property
    def name(self) -> str:
        """The file's name, without the bytes that are not UTF-8."""
        return self.path.name.encode(errors="surrogateescape").decode(errors="replace")


def identify(paths: list[Path]) -> tuple[tuple[HashedFile, ...], str]:
    """Each file's hash, and the dump's identity. A large dump is only sampled, so its dates count too."""
    try:
        stamps = [stamp_of(path) for path in paths]
        is_small = sum(stamp.size for stamp in stamps) <= HASH_WHOLE_BYTES
        samples = max(1, min(SAMPLES_IN_A_FILE, MOST_SAMPLES // len(paths)))
        steps = [SAMPLE_BYTES if is_small else max(SAMPLE_BYTES, stamp.size // samples) for stamp in stamps]
        files = tuple(
            HashedFile(path, stamp.size, _digest(path, stamp.size, step), stamp, is_whole=step == SAMPLE_BYTES)
            for path, stamp, step in zip(paths, stamps, steps, strict=True)
        )
        dates = [] if is_small else [path.stat().st_mtime_ns for path in paths]
    except OSError as error:
        raise InputError(f"{error.filename or paths[0]}: {error.strerror}; check the path") from error
    traits = [[(file.size, file.digest) for file in files], dates]
    return files, xxhash.xxh3_128_hexdigest(orjson.dumps(traits))


def _digest(path: Path, size: int, step: int) -> str:
    digest = xxhash.xxh3_128()
    with path.open("rb") as file:
        for offset in range(0, size, step):
            file.seek(offset)
            digest.update(file.read(SAMPLE_BYTES))
    return digest.hexdigest()
