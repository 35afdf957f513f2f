"""What the numbers in the names of a snapshot's files show, be they in a folder or in a tar archive."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

from ambigqa_evidence.io import listed
from ambigqa_evidence.wiki.dump.files import MEMBER

ADVICE = "so those pages count as absent; add the missing parts, unless you left them out on purpose"
NUMBERED = re.compile(r"(.*_namespace_[0-9]+_|(?:.*_)?chunk_)([0-9]{1,4})(\.ndjson|\.tar(?:\.\w+)?|\.tgz)")
NO_DATA = re.compile(r"(?i)\.|readme|licen[cs]e|.*(?:sums?(?:\.txt)?|\.md5|\.sha[0-9]+)$")


def skipped_numbers(names: Sequence[str]) -> list[str]:
    """The files that are missing among these. A snapshot's files and its chunks are numbered from 0."""
    numbered = list(filter(None, map(NUMBERED.match, names)))
    numbers = {int(found[2]) for found in numbered}
    missing = (number for number in range(max(numbers, default=0)) if number not in numbers)
    return [f"{numbered[0][1]}{number}{numbered[0][3]}" for number in missing]


def archive_warnings(archive: Path, members: Sequence[str]) -> Iterator[str]:
    """An archive with one file is a chunk, whose number says nothing of the others."""
    names = {member: PurePosixPath(member).name for member in members}
    read = [name for member, name in names.items() if MEMBER.fullmatch(member)]
    if unread := [member for member, name in names.items() if not MEMBER.fullmatch(member) and not NO_DATA.match(name)]:
        yield f"{archive.name} also holds {listed(unread)}, which is not read; if that holds pages, unpack the archive"
    if len(read) > 1 and (missing := skipped_numbers(read)):
        yield f"{archive.name} lacks {listed(missing)}, as the numbers of its other files show, {ADVICE}"
