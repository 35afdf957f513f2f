"""Which records of a snapshot a newer one supersedes: one of the same page, or one with the same title.

Each record gets two rows in the survey, one under its page id and one under its title. Their keys sort each group from
its oldest record to its newest, so no list of all pages is ever in memory. A row's value says when the record was sent,
and whether it deletes the page.
"""

import struct
from collections.abc import Iterator
from itertools import groupby

import orjson
import xxhash

from ambigqa_evidence.wiki.dump import Shard, SnapshotPage
from ambigqa_evidence.wiki.store.database import Database

SUPERSEDED = b"superseded"
RECORDS_IN_A_SHARD = 1 << 22
PLACES_IN_A_RECORD = 1 << 16
# Of two listings with one title the higher place counts, so a page comes before any redirect that claims its title.
PAGE_BIT = 1 << 62
KEY = struct.Struct(">cQ?Q20sQ")  # the group (a letter and a number), then what makes a record the newer
GROUP_BYTES = 9
DELETION = b"!"


def record_number(shard: Shard, position: int) -> int:
    return shard.number * RECORDS_IN_A_SHARD + position


def places(shard: Shard, position: int) -> Iterator[int]:
    """The places in the store of a record's page, and then of its redirects."""
    first = record_number(shard, position) * PLACES_IN_A_RECORD
    yield first | PAGE_BIT
    yield from range(first, first + PLACES_IN_A_RECORD)


def record_at(place: int) -> int:
    return (place & ~PAGE_BIT) // PLACES_IN_A_RECORD


def version_rows(each: SnapshotPage, shard: Shard, position: int) -> list[tuple[bytes, bytes]]:
    page = each.page
    age = page.has_text, page.revision_id or 0, each.modified.encode(), record_number(shard, position)
    title = xxhash.xxh3_64_intdigest(page.title.encode())
    event = each.sent.encode() + DELETION * each.is_deletion
    return [(KEY.pack(b"i", page.id, *age), event), (KEY.pack(b"t", title, *age), event)]


def settle(survey: Database) -> None:
    """Once every record has its rows, note which ones are superseded."""
    older: set[int] = set()
    for _, rows in groupby(survey.items("survey"), key=lambda row: row[0][:GROUP_BYTES]):
        events = {KEY.unpack(key)[-1]: event for key, event in rows}
        older |= events.keys() - {_standing(events)}
    survey.put("state", [(SUPERSEDED, orjson.dumps(sorted(older)))])


def _standing(events: dict[int, bytes]) -> int:
    """The record that counts in a group: a deletion if that came last, or else the newest version."""
    times = {record: event.removesuffix(DELETION) for record, event in events.items()}
    last = max(times, key=lambda record: (times[record], record)) if all(times.values()) else max(times)
    if events[last].endswith(DELETION):
        return last
    return next(record for record in reversed(events) if not events[record].endswith(DELETION))


def superseded(survey: Database) -> frozenset[int]:
    return frozenset(orjson.loads(survey.require("state", SUPERSEDED)))
