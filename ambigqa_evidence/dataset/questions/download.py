"""The official AmbigNQ zip, downloaded once into the cache."""

import io
import logging
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ambigqa_evidence.errors import RunError
from ambigqa_evidence.io import PathLike
from ambigqa_evidence.runtime import SILENT, Progress

MIRROR_VARIABLE = "AMBIGQA_EVIDENCE_MIRROR"
OFFICIAL_FOLDER = "https://nlp.cs.washington.edu/ambigqa/data/"
SIZE = 18_639_517
SHA256 = "e85cec5909f076c6f584322c7f05cae44dcacaec93758c110a26fcceaa8da0ce"
TIMEOUT_SECONDS = 30
CHUNK_BYTES = 1 << 16
USER_AND_PASSWORD = re.compile(r"(?<=//)[^/]*@")


def fetch_ambignq(cache: PathLike | None = None, progress: Progress = SILENT) -> Path:
    """The verified zip in `downloads/` of the cache. It appears there whole, so runs may share a cache."""
    import pooch  # both are slow to import

    from ambigqa_evidence.runtime.cache import download_path

    def download(address: str, draft: str, _: object) -> None:
        if target.exists():
            progress.note(f"{target} has the wrong checksum; downloading it again")
        with progress.step("Downloading AmbigNQ", SIZE, "B") as advance, _CountingFile(draft, advance) as file:
            pooch.HTTPDownloader(chunk_size=CHUNK_BYTES, timeout=TIMEOUT_SECONDS)(address, file, None)

    target = download_path(cache)
    pooch.get_logger().setLevel(logging.WARNING)  # it would print the address, with any password in it
    try:
        pooch.retrieve(_address(target.name), SHA256, target.name, target.parent, downloader=download)
    except (OSError, ValueError) as error:  # the errors of requests are among these
        raise _failure(_address(target.name), _cause(error), target) from error
    return target


class _CountingFile(io.BufferedWriter):
    """Reports progress, and stops a download that outgrows the official file."""

    def __init__(self, path: str, advance: Callable[[int], object]) -> None:
        super().__init__(io.FileIO(path, "w"))
        self._advance = advance

    def write(self, data: Any) -> int:
        if self.tell() + len(data) > SIZE:
            raise ValueError(f"it is larger than the official {SIZE:,} bytes, so its checksum is wrong")
        self._advance(len(data))
        return super().write(data)


def _address(name: str) -> str:
    """The address to download from. A mirror may name the zip or its folder."""
    place = os.environ.get(MIRROR_VARIABLE, "").strip() or OFFICIAL_FOLDER
    return place if place.partition("?")[0].endswith(".zip") else f"{place.rstrip('/')}/{name}"


def _cause(error: BaseException) -> str:
    """The first cause, such as "Connection refused", without the layers that requests puts around it."""
    while earlier := error.__cause__ or error.__context__:
        error = earlier
    if str(error).startswith("SHA256 hash"):  # pooch's own message is a paragraph of advice for developers
        return "what came has the wrong checksum"
    return getattr(error, "strerror", None) or str(error)


def _failure(address: str, cause: str, target: Path) -> RunError:
    problem = USER_AND_PASSWORD.sub("", f"cannot download {address}") + f" ({USER_AND_PASSWORD.sub('', cause)})"
    return RunError(
        f"{problem}; download {OFFICIAL_FOLDER}{target.name} elsewhere and save it as {target}, "
        f"or set {MIRROR_VARIABLE} to a mirror's address, or give --questions"
    )
