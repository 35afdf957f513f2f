"""The official AmbigNQ zip, downloaded once into the cache."""

import os
from contextlib import closing, suppress
from pathlib import Path

from ambigqa_evidence.errors import RunError
from ambigqa_evidence.io import PathLike
from ambigqa_evidence.runtime import SILENT, Progress

MIRROR_VARIABLE = "AMBIGQA_EVIDENCE_MIRROR"
OFFICIAL_FOLDER = "https://nlp.cs.washington.edu/ambigqa/data/"
SIZE = 18_639_517
SHA256 = "e85cec5909f076c6f584322c7f05cae44dcacaec93758c110a26fcceaa8da0ce"


def fetch_ambignq(cache: PathLike | None = None, progress: Progress = SILENT) -> Path:
    """The verified zip in `downloads/` of the cache. It appears there whole, so runs may share a cache."""
    from ambigqa_evidence.runtime.cache import download_path  # both are slow to import
    from ambigqa_evidence.web import Client, WebError, draft_of, is_intact, without_password

    target = download_path(cache)
    if is_intact(target, SHA256):
        return target
    if target.exists():
        progress.note(f"{target} has the wrong checksum; downloading it again")
    address = _address(target.name)
    try:
        with closing(Client(progress)) as client, progress.step("Downloading AmbigNQ", SIZE, "B") as advance:
            client.download(address, target, SHA256, SIZE, advance)
    except WebError as error:
        with suppress(OSError):
            draft_of(target).unlink()  # it is small, and `cache --clear` would not know it
        raise RunError(
            f"cannot download {without_password(address)} ({error}); download {OFFICIAL_FOLDER}{target.name} elsewhere "
            f"and save it as {target}, or set {MIRROR_VARIABLE} to a mirror's address, or give --questions"
        ) from error
    return target


def _address(name: str) -> str:
    """The address to download from. A mirror may name the zip or its folder."""
    place = os.environ.get(MIRROR_VARIABLE, "").strip() or OFFICIAL_FOLDER
    return place if place.partition("?")[0].endswith(".zip") else f"{place.rstrip('/')}/{name}"
