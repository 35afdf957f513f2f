"""Checkpoints: a job's finished pieces of work, kept on disk so that a stopped job can resume.

A job holds a locked folder, named after the package's code and its inputs, and deletes it when it succeeds. Run
again, it reads each sound checkpoint in place of doing that work. Outputs are always written from their start, so a
resumed job gives the same bytes in any file format.

A checkpoint is one file: zstd frames of kept bytes, a JSON result, the result's length and a hash of all that.
"""

import shutil
import struct
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import orjson
import zstandard
from filelock import Timeout
from xxhash import xxh3_64_intdigest, xxh3_128_hexdigest

from ambigqa_evidence.errors import InputError, RunError, UnreadableError
from ambigqa_evidence.io import PathLike, atomic_output, explaining_write_errors
from ambigqa_evidence.runtime.cache import checkpoint_file, lock_of, run_path
from ambigqa_evidence.runtime.checksums import code_digest
from ambigqa_evidence.runtime.progress import Progress

FOOTER = struct.Struct("<QQ")
ZSTD_LEVEL = -3  # twice as fast as level 1, and two fifths larger

Extent = tuple[int, int]  # offset and size of a frame
Keep = Callable[[bytes | bytearray], Extent]


@contextmanager
def run_folder(cache: PathLike | None, identity: object, progress: Progress) -> Iterator[Path]:
    """A folder in the cache for a build's checkpoints. A second build with this identity waits for the first."""
    folder = run_path(cache, _key_of((code_digest(), identity)))
    with _claimed(folder, lambda: progress.note("The same build is running in another process; waiting for it.")):
        if folder.exists():
            progress.note("Going on from an interrupted build.")
        yield folder


@contextmanager
def folder_beside(output: Path, identity: object) -> Iterator[Path]:
    """A hidden folder for the checkpoints of `output`, on its disk. A second writer of `output` is refused."""

    def refuse() -> None:
        raise RunError(f"another run is writing {output}; wait for it, or choose another output")

    target = output.resolve()
    root = target.with_name(f".{target.name}.checkpoints")
    with _claimed(root, refuse):
        folder = root / _key_of((code_digest(), identity))
        if not folder.exists():
            shutil.rmtree(root, ignore_errors=True)  # what a job with other inputs left
        try:
            yield folder
        except InputError as error:
            if not isinstance(error, UnreadableError):  # only another input will help, and that starts afresh
                shutil.rmtree(root, ignore_errors=True)
            raise


@contextmanager
def sole_writer(output: Path, progress: Progress) -> Iterator[None]:
    """Wait until no other process writes `output` and the files that belong with it, and make others wait."""
    target = output.resolve()
    claim = target.with_name(f".{target.name}.writing")
    with _claimed(claim, lambda: progress.note(f"Another run is writing {output}; waiting for it.")):
        yield


def checkpoint_path(folder: Path, identity: object) -> Path:
    return checkpoint_file(folder, _key_of(identity))


def checkpointed(path: Path, work: Callable[[Keep], Any]) -> Any:
    """The JSON result of `work`, which runs only if no sound checkpoint is there. It may keep bytes for `read_kept`."""
    result = read_checkpoint(path)
    return orjson.loads(write_checkpoint(path, work)) if result is None else result


def read_checkpoint(path: Path) -> Any:
    """The result in a checkpoint, or None if it is absent or damaged."""
    with suppress(OSError, struct.error):
        data = memoryview(path.read_bytes())
        content, (length, expected_hash) = data[: -FOOTER.size], FOOTER.unpack(data[-FOOTER.size :])
        if xxh3_64_intdigest(content) == expected_hash:
            return orjson.loads(content[-length:])
    return None


def write_checkpoint(path: Path, work: Callable[[Keep], Any]) -> bytes:
    """Run `work`, and save its result with the bytes that it keeps. Gives the result as JSON."""
    content = bytearray()
    compressor = zstandard.ZstdCompressor(level=ZSTD_LEVEL, write_checksum=True)

    def keep(data: bytes | bytearray) -> Extent:
        offset = len(content)
        content.extend(compressor.compress(data))
        return offset, len(content) - offset

    result = orjson.dumps(work(keep))
    content += result
    with atomic_output(path) as stream:
        stream.write(content)
        stream.write(FOOTER.pack(len(result), xxh3_64_intdigest(content)))
    return result


def read_kept(path: Path, extent: Extent) -> bytes:
    offset, size = extent
    try:
        with path.open("rb", buffering=0) as stream:
            stream.seek(offset)
            return _decompressor(threading.get_ident()).decompress(stream.read(size))
    except (OSError, zstandard.ZstdError) as error:
        raise RunError(
            f"{path}: this checkpoint is gone or damaged ({error}); run the same command again "
            "(on a cluster, --cache must be a folder that all workers share)"
        ) from error


@lru_cache(maxsize=64)
def _decompressor(_thread: int) -> zstandard.ZstdDecompressor:
    """Making one takes as long as reading a short article, and threads cannot share it."""
    return zstandard.ZstdDecompressor()


def _key_of(identity: object) -> str:
    return xxh3_128_hexdigest(repr(identity).encode(errors="surrogatepass"))


@contextmanager
def _claimed(folder: Path, before_waiting: Callable[[], None]) -> Iterator[None]:
    """Hold a folder's lock. The folder stays only if the job fails, and the lock file only if it is killed."""
    lock = lock_of(folder)
    with explaining_write_errors(folder):
        folder.parent.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            before_waiting()
            lock.acquire()
    try:
        yield
        shutil.rmtree(folder, ignore_errors=True)
    finally:
        with suppress(OSError):  # Windows deletes no open file, but there filelock tidies up
            Path(lock.lock_file).unlink()
        lock.release()
