"""What the names in a folder show of parts that are missing, or that are of another dump.

These are warnings, since a user may leave parts out on purpose.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from ambigqa_evidence.wiki.dump.archives import ADVICE, skipped_numbers
from ambigqa_evidence.wiki.dump.index import INDEX_NAME, find_index

DATE = re.compile(r"(?<=-)(?:20[0-9]{2}-?[01][0-9]-?[0-3][0-9]|latest)(?=[-.])")
COMPRESSION = re.compile(r"\.(?:bz2|gz|xz|zst|7z)$")
PART_NUMBERS = re.compile(r"-p[0-9]+p[0-9]+|[0-9]+(?=\.xml|\.ndjson)")
CHECKSUM_LIST = re.compile(r"(?:md5|sha[0-9]+)sums?(?:\.txt)?$|\.(?:md5|sha1|sha256)$", re.IGNORECASE)
CHECKSUM_LINE = re.compile(r"^\W?[0-9a-f]{32,128}\s+\*?(?:\S*/)?(\S+)\s*$", re.IGNORECASE | re.MULTILINE)
MAX_LIST_BYTES = 4 << 20
NAMES_SHOWN = 10
PAGE_IDS = re.compile(r"-p([0-9]{1,18})p([0-9]{1,18})(?!\w)")
# Real parts' ranges skip the ids of deleted pages, and may share an end.
MAX_SLACK = 1000
# A content export names a part after the pages that it holds, and a wiki's first page may have any id.
CONTENT_EXPORT = re.compile(r"-20[0-9]{2}-[01][0-9]-[0-3][0-9]-p[0-9]+p[0-9]+\.xml")
FEWEST_IDS_IN_AN_EXPORTS_PART = 100_000


class _Span(NamedTuple):
    first: int
    last: int
    name: str

    @property
    def slack(self) -> int:
        return min(MAX_SLACK, (self.last - self.first) // 10)


def folder_warnings(parts: Sequence[Path]) -> Iterator[str]:
    folder = parts[0].parent
    if len(dates := sorted({found[0] for part in parts if (found := DATE.search(part.name))})) > 1:
        yield f"{folder} mixes parts of the dumps of {' and '.join(dates)}; keep one dump in a folder"
    others = sorted(file for file in folder.iterdir() if file not in parts and not file.name.startswith("."))
    names = {COMPRESSION.sub("", part.name) for part in parts}
    if not any(names == {COMPRESSION.sub("", name) for name in _listed(file)} for file in others):
        yield from _range_warnings(parts)
    signs = dict.fromkeys(skipped_numbers([part.name for part in parts]), "the numbers of the other parts show")
    signs |= {name: f"{file.name} lists" for file in others for name in _listed_but_absent(file, parts)}
    signs |= dict.fromkeys(_parts_of_lone_indexes(others, parts), "an index there shows")
    for sign in dict.fromkeys(signs.values()):
        lost = [name for name in signs if signs[name] == sign]
        shown = ", ".join(lost[:NAMES_SHOWN]) + (f" and {len(lost) - NAMES_SHOWN} more" * (len(lost) > NAMES_SHOWN))
        yield f"{folder} lacks {shown}, as {sign}, {ADVICE}"


def _listed(file: Path) -> list[str]:
    """The names in a list of checksums."""
    if CHECKSUM_LIST.search(file.name):
        with suppress(OSError), file.open("rb") as stream:
            return CHECKSUM_LINE.findall(stream.read(MAX_LIST_BYTES).decode(errors="replace"))
    return []


def _listed_but_absent(file: Path, parts: Sequence[Path]) -> list[str]:
    """Wikimedia's lists name the files of other dumps too. Ours differ from a part's name only in their numbers."""
    is_undated = any("-latest-" in part.name for part in parts)  # the list has the date all the same

    def spelling(name: str) -> str:
        return COMPRESSION.sub("", DATE.sub("latest", name) if is_undated else name)

    present = {spelling(part.name) for part in parts}
    families = set(map(_family, present))
    return [name for name in _listed(file) if spelling(name) not in present and _family(spelling(name)) in families]


def _family(name: str) -> tuple[str, bool]:
    """Equal for the parts of a dump, but not for the same dump in one file."""
    family = PART_NUMBERS.sub("", name)
    return family, family != name


def _parts_of_lone_indexes(others: Sequence[Path], parts: Sequence[Path]) -> Iterator[str]:
    present = {COMPRESSION.sub("", file.name) for part in parts if (file := find_index(part))}
    for file in others:
        stem = COMPRESSION.sub("", file.name)
        if re.search(rf"{INDEX_NAME.pattern}(?:-p[0-9]+p[0-9]+)?$", stem) and stem not in present:
            yield re.sub(r"-index([0-9]*)\.txt", r"\1.xml", stem) + ".bz2"


def _range_warnings(parts: Sequence[Path]) -> Iterator[str]:
    """The gaps and overlaps between the pNpM in the parts' names."""
    names = [PAGE_IDS.search(part.name) for part in parts]
    spans = sorted(_Span(int(ids[1]), int(ids[2]), ids.string) for ids in names if ids)
    if len(spans) < len(parts):
        return
    folder = parts[0].parent
    latest_start = FEWEST_IDS_IN_AN_EXPORTS_PART if CONTENT_EXPORT.search(spans[0].name) else MAX_SLACK
    gaps = [(1, spans[0].first - 1)] if spans[0].first > latest_start else []
    for before, after in pairwise(spans):
        slack = max(1, min(before.slack, after.slack))
        if after.first - before.last - 1 > slack:
            gaps.append((before.last + 1, after.first - 1))
        elif before.last - after.first > slack:
            yield f"{before.name} and {after.name} in {folder} overlap in page ids; keep one dump in a folder"
    if gaps:
        ranges = ", ".join(f"{first:,} to {last:,}" for first, last in gaps)
        yield f"{folder} has no part for the page ids {ranges}, {ADVICE}"
