"""What a manifest says of a dump: its files' hashes, and the date in their names."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any

import xxhash

from ambigqa_evidence.runtime import Progress
from ambigqa_evidence.wiki.dump.files import DumpFile
from ambigqa_evidence.wiki.dump.identity import HashedFile

WHOLE, SAMPLED = "xxh128", "sampled_xxh128"
MOST_FILES_LISTED = 200  # English Wikipedia's parts and their indexes are fewer
READ_BYTES = 1 << 20
DAY = re.compile(r"(?<![0-9p])(20[0-9]{2})-?([01][0-9])-?([0-3][0-9])(?![0-9])")  # p20200101 is a page id
MONTH = re.compile(r"_(20[0-9]{2}-[01][0-9])[a-z]?\.zim$")
HUGGING_FACE_FOLDER = re.compile(r"[0-9]{8}\.[a-z-]+")
# Published copies whose names hold no date.
KNOWN_DATES = {"kilt_knowledgesource": "2019-08-01", "psgs_w100": "2018-12-20", "wiki18_100w": "2018-12-20"}


def hash_whole(files: Sequence[HashedFile], progress: Progress) -> dict[Path, str]:
    """A hash of all the bytes of each file."""
    hashes = {}
    with progress.step("Hashing the dump", sum(file.size for file in files), "B") as advance:
        for file in files:
            digest = xxhash.xxh3_128()
            with DumpFile(file.path, file.size, None, stamp=file.stamp).open() as reader:
                while block := reader.read(READ_BYTES):
                    digest.update(block)
                    advance(len(block))
            hashes[file.path] = digest.hexdigest()
    return hashes


def describe_files(files: Sequence[HashedFile], whole_hashes: dict[Path, str]) -> list[dict[str, Any]]:
    """An entry for each file, or one for them all if they are many. A sampled hash has a name of its own."""
    kinds = [WHOLE if file.is_whole or file.path in whole_hashes else SAMPLED for file in files]
    hashes = [whole_hashes.get(file.path, file.digest) for file in files]
    if len(files) <= MOST_FILES_LISTED:
        entries = zip(files, kinds, hashes, strict=True)
        return [{"name": file.name, "bytes": file.size, kind: digest} for file, kind, digest in entries]
    name, digest = f"{files[0].name} and {len(files) - 1} more", xxhash.xxh3_128_hexdigest("".join(hashes).encode())
    return [{"name": name, "bytes": sum(file.size for file in files), SAMPLED if SAMPLED in kinds else WHOLE: digest}]


def date_of(given: Path, parts: Iterable[Path]) -> str | None:
    """The date on which the parts' names agree, else the one in a folder's name that the publisher chose."""
    dates = {_date_in(part.name) or _date_of_folder(part.parent) for part in parts}
    if dates == {None} and "wiki-" in given.name:
        return _date_in(given.name)
    return dates.pop() if len(dates) == 1 else None


def _date_of_folder(folder: Path) -> str | None:
    return _date_in(folder.name) if HUGGING_FACE_FOLDER.fullmatch(folder.name) else None


def _date_in(name: str) -> str | None:
    for found in DAY.finditer(name):
        with suppress(ValueError):
            return date(*map(int, found.groups())).isoformat()
    month = MONTH.search(name)
    return month[1] if month else KNOWN_DATES.get(name.partition(".")[0])
