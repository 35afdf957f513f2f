"""All titles of the article namespace, sorted, with the place of each page.

Workers sort the titles of their shards into runs, and one merge turns the runs into compressed leaves. That is several
times faster and smaller than a row for each title. Since a leaf states the range that it covers, "no such title" is an
answer with a checksum too.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import NamedTuple

import zstandard

from ambigqa_evidence.runtime.checksums import DamageError
from ambigqa_evidence.wiki.store.database import Database
from ambigqa_evidence.wiki.store.packing import new_compressor

LINES_IN_A_SLICE = 128  # the merge holds about a slice of every run
LINES_IN_A_LEAF = 256
LINES_IN_A_MERGE_STEP = 200_000
PAST_ALL_TITLES = b"\xff"  # no UTF-8 holds this byte


class Listing(NamedTuple):
    title: str
    place: int  # rises through the dump
    page_id: int


def encode_listing(title: str, place: int, page_id: int, digits: int = 16) -> bytes:
    """Lines sort by title, then by place, because a tab sorts before every character of a title."""
    return b"%s\t%0*x\t%d" % (title.encode(), digits, place, page_id)


def sort_into_run(lines: list[bytes]) -> list[bytes]:
    """A shard's lines in compressed slices, each after a plain copy of its first line."""
    lines.sort()
    compressor = new_compressor()
    return [
        lines[start] + b"\n" + compressor.compress(b"\n".join(lines[start : start + LINES_IN_A_SLICE]))
        for start in range(0, len(lines), LINES_IN_A_SLICE)
    ]


def merge_runs(
    database: Database, slices: int, advance: Callable[[int], object], keeps: Callable[[int], bool] | None
) -> None:
    """Write the leaves from the rows 0 to `slices` of the table `runs`. `keeps` chooses among them by place."""
    compressor = new_compressor()
    with database.transaction():
        database.clear("leaves")
    low = b""
    waiting: list[bytes] = []
    for merged in _merged(database, slices, advance):
        waiting += merged if keeps is None else (line for line in merged if keeps(_decode(line).place))
        leaves = []
        start = 0
        while (end := _leaf_end(waiting, start)) < len(waiting):
            high = _title(waiting[end])
            leaves.append((low, compressor.compress(b"\n".join([high, *waiting[start:end]]))))
            low, start = high, end
        del waiting[:start]
        with database.transaction():
            database.put("leaves", leaves)
    with database.transaction():
        database.put("leaves", [(low, compressor.compress(b"\n".join([PAST_ALL_TITLES, *waiting])))])


def find(database: Database, titles: Iterable[str]) -> dict[str, Listing]:
    """The listings of those titles that exist. Of two pages with one title, the later counts."""
    found = {}
    high = b""
    lines: list[bytes] = []
    for title in sorted(titles):
        key = _key(title)
        if key >= high:
            high, lines = _leaf_of(database, key)
        position = bisect_left(lines, key + b"\n") - 1
        if position >= 0 and _title(lines[position]) == key:
            found[title] = _decode(lines[position])
    return found


def find_all(database: Database, title: str) -> list[Listing]:
    """Every listing with this title, in the dump's order."""
    key = _key(title)
    _, lines = _leaf_of(database, key)
    return list(map(_decode, lines[bisect_left(lines, key + b"\t") : bisect_left(lines, key + b"\n")]))


def listings_from(database: Database, title: str) -> Iterator[Listing]:
    """Every listing from a title on, in order."""
    key = _key(title)
    for lines in _leaves_from(database, key):
        yield from map(_decode, _latest(lines[bisect_left(lines, key) :]))


def titles_of(database: Database, page_ids: Iterable[int]) -> dict[int, str]:
    """Reads every leaf, which takes seconds for all of Wikipedia. Of two titles with one id, the later counts."""
    wanted = {b"%d" % page_id for page_id in page_ids}
    lines = chain.from_iterable(_leaves_from(database, b"")) if wanted else ()
    listings = (_decode(line) for line in lines if line.rpartition(b"\t")[2] in wanted)
    return {listing.page_id: listing.title for listing in sorted(listings, key=lambda listing: listing.place)}


def _merged(database: Database, slices: int, advance: Callable[[int], object]) -> Iterator[list[bytes]]:
    """All lines in order. Slices come in the order of their first lines, so what sorts before the next is final."""
    firsts = sorted((database.require("runs", number).partition(b"\n")[0], number) for number in range(slices))
    decompressor = zstandard.ZstdDecompressor()
    lines: list[bytes] = []
    step_end = LINES_IN_A_MERGE_STEP
    for first, number in firsts:
        if len(lines) >= step_end:
            lines.sort()
            final = bisect_left(lines, first)
            yield lines[:final]
            del lines[:final]
            step_end = 2 * len(lines) + LINES_IN_A_MERGE_STEP
        lines += decompressor.decompress(database.require("runs", number).partition(b"\n")[2]).split(b"\n")
        advance(1)
    lines.sort()
    yield lines


def _leaf_end(lines: list[bytes], start: int) -> int:
    """A leaf never parts two lines with one title."""
    end = start + LINES_IN_A_LEAF
    return bisect_left(lines, _title(lines[end - 1]) + b"\n", end) if end < len(lines) else len(lines)


def _leaf_of(database: Database, key: bytes) -> tuple[bytes, list[bytes]]:
    """The title at which the next leaf starts, and the lines of the leaf that covers `key`."""
    high, *lines = zstandard.decompress(database.floor("leaves", key)).split(b"\n")
    if key >= high:
        raise DamageError("a leaf of titles is missing")
    return high, lines


def _leaves_from(database: Database, key: bytes) -> Iterator[list[bytes]]:
    while key != PAST_ALL_TITLES:
        key, lines = _leaf_of(database, key)
        yield lines


def _latest(lines: list[bytes]) -> Iterable[bytes]:
    return {_title(line): line for line in lines}.values()


def _key(title: str) -> bytes:
    return title.encode(errors="surrogatepass")


def _title(line: bytes) -> bytes:
    return line.partition(b"\t")[0]


def _decode(line: bytes) -> Listing:
    title, place, page_id = line.split(b"\t")
    return Listing(title.decode(), int(place, 16), int(page_id))
