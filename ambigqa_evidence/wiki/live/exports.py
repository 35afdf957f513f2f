"""A whole wiki, from Wikimedia's monthly Content File Exports or a mirror of them."""

import re
import shutil
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from datetime import date, datetime, timedelta, timezone
from functools import partial
from pathlib import Path

from rich.filesize import decimal

from ambigqa_evidence.errors import InputError, OptionError, RunError
from ambigqa_evidence.io import PathLike, atomic_output, check_writable
from ambigqa_evidence.runtime import SILENT, Progress
from ambigqa_evidence.web import Client, WebError, bytes_in, draft_of, is_intact, without_password
from ambigqa_evidence.wiki.live.dates import AsOf, read_time
from ambigqa_evidence.wiki.live.hosts import contact_for, database_name, web_address

WIKIMEDIA = "https://dumps.wikimedia.org"
EXPORTS = "/other/mediawiki_content_current"
CHECKSUMS = "SHA256SUMS"  # it appears once an export is whole
MONTHS_TO_TRY = 6  # Wikimedia keeps about three
LARGEST_LIST = 1 << 20
LINE = re.compile(r"([0-9a-fA-F]{64})\s+\*?(?:\./)?(.*\S)")
PLAIN_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._+-]{0,199}")
PART = re.compile(r"\.?(?P<wiki>[a-z0-9_]+)-(?P<date>[0-9]{4}-[0-9]{2}-01)\b.*\.xml\b.*")
GO_ON = "run the same command again to go on, or try a --mirror"


@dataclass(frozen=True, slots=True)
class Downloaded:
    """The result of `download_wiki`."""

    folder: Path  # which is a dump
    wiki: str  # such as "enwiki"
    date: date
    parts: tuple[Path, ...]
    size: int  # of all parts, in bytes
    fetched: int  # the parts that were not there yet


def download_wiki(
    wiki: str,
    output: PathLike | None = None,
    *,
    date: AsOf | None = None,
    contact: str | None = None,
    mirror: str | None = None,
    progress: Progress = SILENT,
) -> Downloaded:
    """Fetch a wiki's newest whole export, or that of `date`, into a folder that serves as a dump.

    The folder defaults to the wiki's name, such as "enwiki". The same call goes on from where it broke off.
    """
    name = database_name(wiki)
    folder, root = Path(output or name), exports_address(name, mirror)
    month = _month_to_fetch(folder, name, None if date is None else _read_month(date), progress)
    with closing(Client(progress, contact_for(root, contact))) as client:
        month, listing = _find_export(client, root, [month] if month else list(_recent_months()))
        address = _folder_address(root, month)
        parts = {folder / part: checksum for part, checksum in _read_checksums(listing, address + CHECKSUMS).items()}
        check_writable(folder)
        fetched = _fetch_parts(client, address, parts, listing, f"{name} of {month}")
    return Downloaded(folder, name, month, tuple(parts), sum(map(bytes_in, parts)), fetched)


def exports_address(database: str, mirror: str | None) -> str:
    site = web_address(mirror, "--mirror").geturl().rstrip("/") if mirror else WIKIMEDIA
    return f"{site.removesuffix(f'{EXPORTS}/{database}').removesuffix(EXPORTS)}{EXPORTS}/{database}"


def _folder_address(root: str, month: date) -> str:
    return f"{root}/{month}/xml/bzip2/"


def _read_month(given: AsOf) -> date:
    is_month = isinstance(given, str) and re.fullmatch(r"[0-9]{4}-[0-9]{2}", given.strip())
    day = read_time(f"{str(given).strip()}-01" if is_month else given, "--date", "2026-07-01").date()
    if day.day != 1:
        raise OptionError(f"exports are dated the first of a month; give --date {day.replace(day=1)}, not {day}")
    return day


def _recent_months() -> Iterator[date]:
    month = datetime.now(timezone.utc).date().replace(day=1)
    for _ in range(MONTHS_TO_TRY):
        yield month
        month = (month - timedelta(days=1)).replace(day=1)


def _month_to_fetch(folder: Path, wiki: str, wanted: date | None, progress: Progress) -> date | None:
    """A folder holds one export, so one that is begun is finished, though a newer one may have appeared."""
    names = (PART.fullmatch(path.name) for path in folder.iterdir()) if folder.is_dir() else ()
    held = sorted({(found["wiki"], found["date"]) for found in names if found})
    if not held:
        if (listing := folder / CHECKSUMS).is_file() and f"{wiki}-".encode() not in listing.read_bytes():
            raise OptionError(f"{listing} lists other files, and would be replaced; choose another folder with -o")
        return wanted
    if held != [(wiki, str(wanted or held[0][1]))]:
        exports = " and ".join(f"{name} of {day}" for name, day in held)
        raise OptionError(f"{folder} holds {exports}, and a folder holds one export; choose another with -o")
    if not wanted:
        progress.note(f"{folder} holds the export of {held[0][1]}; for a newer one, choose another folder")
    return date.fromisoformat(held[0][1])


def _find_export(client: Client, root: str, months: list[date]) -> tuple[date, bytes]:
    def listing(address: str) -> bytes:
        content = bytearray()
        with client.request("GET", address) as reply:
            for chunk in reply.iter_content(LARGEST_LIST):
                content += chunk
                if len(content) > LARGEST_LIST:
                    raise WebError("it is too large for a list of checksums")
        return bytes(content)

    for month in months:
        address = _folder_address(root, month) + CHECKSUMS
        try:
            return month, client.persist(partial(listing, address))
        except WebError as error:
            if error.status not in (404, 410):
                raise _failure(address, error, "check the network and the address, or try a --mirror") from error
    when = f"of {months[0]}" if len(months) == 1 else f"since {months[-1]}"
    raise InputError(
        f"{without_password(root)} has no whole export {when}; check the wiki's name. About three months are kept: "
        "for an earlier date, use `build --wiki` with --as-of"
    )


def _read_checksums(listing: bytes, address: str) -> dict[str, str]:
    text = listing.decode("utf-8-sig", "replace")
    lines = [LINE.fullmatch(line.strip()) for line in text.splitlines() if line.strip()]
    checksums = {line[2]: line[1].lower() for line in lines if line and line[2] != CHECKSUMS}
    if not checksums or not all(lines):
        raise InputError(f"{without_password(address)} is no list of checksums; check the address, or try a --mirror")
    for name in checksums:
        if not PLAIN_NAME.fullmatch(name):
            raise InputError(
                f"{without_password(address)} lists {name[:80]!r}, which is no plain file name; use another --mirror"
            )
    return checksums


def _fetch_parts(client: Client, address: str, parts: dict[Path, str], listing: bytes, label: str) -> int:
    progress, folder = client.progress, next(iter(parts)).parent
    sizes: dict[Path, int | None] = {}
    with progress.step("Checking parts", len(parts), "parts") as advance:
        for part, checksum in parts.items():
            if not is_intact(part, checksum):
                if part.exists():
                    progress.warn(f"{part} has the wrong checksum; downloading it again")
                try:
                    sizes[part] = client.size_of(address + part.name)
                except WebError as error:
                    raise _failure(address + part.name, error, GO_ON) from error
            advance(1)
    _check_room(folder, parts, sizes, label, progress)
    with atomic_output(folder / CHECKSUMS) as stream:  # first, so that whoever reads the folder sees what it lacks
        stream.write(listing)
    total = sum(filter(None, sizes.values())) if all(sizes.values()) else None
    with progress.step(f"Downloading {label}", total, "B") as advance:
        for number, (part, size) in enumerate(sizes.items(), len(parts) - len(sizes) + 1):
            try:
                client.download(address + part.name, part, parts[part], size, advance)
            except WebError as error:
                raise _failure(address + part.name, error, GO_ON) from error
            progress.note(f"{part.name} is right ({number} of {len(parts)})")  # a log file gets no bar
    return len(sizes)


def _check_room(
    folder: Path, parts: dict[Path, str], sizes: dict[Path, int | None], label: str, progress: Progress
) -> None:
    whole = sum((sizes[part] or 0) if part in sizes else bytes_in(part) for part in parts)
    needed = sum(max(0, size - bytes_in(draft_of(part))) for part, size in sizes.items() if size)
    count = f"{len(parts)} part{'s' * (len(parts) != 1)}"
    progress.note(f"{label}: {count}, {decimal(whole)}, of which {decimal(needed)} are still to download")
    if unknown := sum(size is None for size in sizes.values()):
        progress.warn(f"the server gives no size for {unknown} of the parts, so more room is needed than that")
    if needed > (free := shutil.disk_usage(folder).free):
        raise RunError(f"{folder} has {decimal(free)} free, but {decimal(needed)} are needed; make room, or change -o")


def _failure(address: str, error: WebError, remedy: str) -> RunError:
    return RunError(f"cannot download {without_password(address)} ({error}); {remedy}")
