"""The cache folder: where each thing goes, which lock guards it, and how it is listed and deleted.

    downloads/ambignq.zip        the official questions
    dumps/.lock                  held to start using a store, and to delete one
    dumps/IDENTITY.format-N/     the page store of a dump
        summary                  what inspecting the dump found
        pages.sqlite             its pages, from one pass, if it cannot be entered in the middle
        places-VERSION.sqlite    where each article lies, from one pass, and the pages fetched from there
        blocks/                  decompressed bzip2 blocks, until the run that needs them again ends
        index.sqlite             its multistream index, and the pages fetched through it
        survey.sqlite            its templates and modules, or for a snapshot the pages that it repeats
        writer.lock              held to fill any of these databases
        user-TOKEN.lock          held by each run that has the store open
        search-VERSION/          a search index, written under search-VERSION.lock
    indexes/KEY/                 the index of a corpus, used under indexes/KEY.lock
    runs/KEY/XX/KEY              the checkpoints of an unfinished build, used under runs/KEY.lock

The system frees a lock when its process dies. The folder may also hold a user's own files, which are never touched.
"""

import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import orjson
from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from ambigqa_evidence.io import PathLike, atomic_output, explaining_write_errors
from ambigqa_evidence.runtime.checksums import DamageError, seal, unseal
from ambigqa_evidence.runtime.progress import Progress

CACHE_VARIABLE = "AMBIGQA_EVIDENCE_CACHE"
DOWNLOAD_NAME = "ambignq.zip"
STORES = "dumps"
INDEXES = "indexes"
RUNS = "runs"
SUMMARY = "summary"
PAGES_DATABASE = "pages.sqlite"
INDEX_DATABASE = "index.sqlite"
PLACES_DATABASE = "places-1.sqlite"  # raise the number with any change to what it holds
KEPT_BLOCKS = "blocks"
SURVEY_DATABASE = "survey.sqlite"
WRITER_LOCK = "writer.lock"

KEY = re.compile(r"[0-9a-f]{32}")
STORE_NAME = re.compile(rf"{KEY.pattern}\.format-[0-9]+")
CHECKPOINT_FOLDER = re.compile(r"[0-9a-f]{2}")
SECONDS_BEFORE_A_NOTE = 2


@dataclass(frozen=True, slots=True)
class CacheEntry:
    kind: str  # a key of `DELETERS`
    name: str
    path: Path
    size: int
    in_use: bool = False


def cache_folder(chosen: PathLike | None = None) -> Path:
    """The folder that the user chose, else the environment's, else the platform's."""
    folder = chosen or os.environ.get(CACHE_VARIABLE) or user_cache_path("ambigqa-evidence")
    return Path(os.path.expanduser(folder))  # noqa: PTH111 - Path's own raises on an unknown user


def download_path(cache: PathLike | None) -> Path:
    return cache_folder(cache) / "downloads" / DOWNLOAD_NAME


def store_path(cache: PathLike | None, identity: str, store_format: int) -> Path:
    """Each format has a folder of its own, so releases that share a cache never write to each other's stores."""
    return cache_folder(cache) / STORES / f"{identity}.format-{store_format}"


def later_formats(store: Path) -> list[Path]:
    """The stores that later releases have made of the same dump."""

    def number(path: Path) -> int:
        return int(path.name.rpartition("-")[2])

    return [
        path for path in _folders(store.parent, STORE_NAME) if path.stem == store.stem and number(path) > number(store)
    ]


def search_path(store: Path, version: str) -> Path:
    return store.absolute() / f"search-{version}"


def index_path(cache: PathLike | None, key: str) -> Path:
    return cache_folder(cache).absolute() / INDEXES / key


def run_path(cache: PathLike | None, key: str) -> Path:
    return cache_folder(cache).absolute() / RUNS / key


def checkpoint_file(run: Path, key: str) -> Path:
    return run / key[:2] / key


def read_summary(store: Path) -> dict[str, Any]:
    """A store's summary, or nothing if it is absent or damaged. Its `name` is that of the dump's first file."""
    try:
        return dict(orjson.loads(unseal(store.stem, (store / SUMMARY).read_bytes())))
    except (OSError, DamageError):
        return {}


def write_summary(store: Path, summary: dict[str, Any]) -> None:
    with atomic_output(store / SUMMARY) as file:
        file.write(seal(store.stem, orjson.dumps(summary)))


def lock_of(folder: Path) -> FileLock:
    """The lock beside the folder of a run or of an index."""
    return FileLock(folder.with_suffix(".lock"))


@contextmanager
def writing(lock: FileLock, progress: Progress) -> Iterator[None]:
    """Hold a lock, and say so if that means waiting. Its holder may enter again."""
    with explaining_write_errors(lock.lock_file):
        try:
            lock.acquire(timeout=SECONDS_BEFORE_A_NOTE)
        except Timeout:
            progress.note(f"Waiting for another run that is filling {Path(lock.lock_file).parent}")
            lock.acquire()
    try:
        yield
    finally:
        lock.release()


@contextmanager
def using_store(store: Path) -> Iterator[None]:
    """Create a store's folder, and keep `cache --clear` away from it."""
    claim = store / f"user-{secrets.token_hex(8)}.lock"
    lock = FileLock(claim)
    with explaining_write_errors(store), _stores_lock(store):
        store.mkdir(exist_ok=True)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
        with suppress(OSError):
            claim.unlink()


def list_cache(cache: PathLike | None = None) -> list[CacheEntry]:
    root = cache_folder(cache)
    return [*_stores(root), *_downloads(root), *_indexes(root), *_runs(root)]


def clear_cache(cache: PathLike | None = None) -> list[CacheEntry]:
    """Delete every entry that no run is using. Gives all entries; those marked as in use are still there."""
    with explaining_write_errors(cache_folder(cache)):
        entries = [replace(entry, in_use=not DELETERS[entry.kind](entry.path)) for entry in list_cache(cache)]
        _delete_free_locks(cache_folder(cache))
    return entries


def _stores_lock(store: Path) -> FileLock:
    store.parent.mkdir(parents=True, exist_ok=True)
    return FileLock(store.parent / ".lock")


def _has_users(store: Path) -> bool:
    return any(_is_held(FileLock(claim)) for claim in store.glob("user-*.lock"))


def _is_held(lock: FileLock) -> bool:
    try:
        with lock.acquire(timeout=0):
            return False
    except Timeout:
        return True


def _stores(root: Path) -> Iterator[CacheEntry]:
    for store in _folders(root / STORES, STORE_NAME):
        names = {path.name for path in store.glob("*")}
        if names & {SUMMARY, WRITER_LOCK} or all(name.endswith(".lock") for name in names):
            yield CacheEntry(
                "dump", read_summary(store).get("name", store.name), store, _size(store), _has_users(store)
            )


def _downloads(root: Path) -> Iterator[CacheEntry]:
    if (path := download_path(root)).is_file():
        yield CacheEntry("download", path.name, path, path.stat().st_size)


def _indexes(root: Path) -> Iterator[CacheEntry]:
    for index in _folders(root / INDEXES, KEY):
        yield CacheEntry("index", index.name, index, _size(index), _is_held(lock_of(index)))


def _runs(root: Path) -> Iterator[CacheEntry]:
    for run in _folders(root / RUNS, KEY):
        with suppress(FileNotFoundError):  # its build has just ended
            if all(CHECKPOINT_FOLDER.fullmatch(child.name) for child in run.iterdir()):
                yield CacheEntry("unfinished build", run.name, run, _size(run), _is_held(lock_of(run)))


def _folders(parent: Path, name: re.Pattern[str]) -> list[Path]:
    return sorted(
        path for path in parent.glob("*") if name.fullmatch(path.name) and path.is_dir() and not path.is_symlink()
    )


def _size(folder: Path) -> int:
    size = 0
    for path in folder.rglob("*"):
        with suppress(FileNotFoundError):  # a running build's journal or draft
            size += path.stat().st_size if path.is_file() else 0
    return size


def _delete_store(store: Path) -> bool:
    with _stores_lock(store):
        if _has_users(store):
            return False
        with suppress(FileNotFoundError):
            shutil.rmtree(store)
    return True


def _delete_download(path: Path) -> bool:
    path.unlink(missing_ok=True)
    return True


def _delete_unless_locked(folder: Path) -> bool:
    try:
        with lock_of(folder).acquire(timeout=0), suppress(FileNotFoundError):
            shutil.rmtree(folder)
    except Timeout:
        return False
    return True


def _delete_free_locks(root: Path) -> None:
    for path in [*(root / RUNS).glob("*.lock"), *(root / INDEXES).glob("*.lock")]:
        with suppress(OSError):  # held by a build (`Timeout` is an `OSError`), or on Windows by ourselves
            if KEY.fullmatch(path.stem) and not path.stat().st_size:
                with FileLock(path, timeout=0):
                    path.unlink()


DELETERS = {
    "dump": _delete_store,
    "download": _delete_download,
    "index": _delete_unless_locked,
    "unfinished build": _delete_unless_locked,
}
