"""The store of a copy whose articles come in passages, which may lie anywhere in it.

The passages that a shard has of one title are a piece. Pieces are compressed in blocks, and the catalog lists each, so
sorting the titles brings an article together, in memory that does not grow with the copy.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import orjson
import zstandard

from ambigqa_evidence.model import Page
from ambigqa_evidence.wiki.dump import SkippedPage, group_passages, join_passages
from ambigqa_evidence.wiki.store import catalog
from ambigqa_evidence.wiki.store.catalog import Listing
from ambigqa_evidence.wiki.store.findings import Findings
from ambigqa_evidence.wiki.store.packers import PLACES_IN_A_SHARD, Packed, Task
from ambigqa_evidence.wiki.store.packing import encode_page, new_compressor
from ambigqa_evidence.wiki.store.storage import Storage

BLOCK_BYTES = 32 << 10
PIECES_IN_A_BLOCK = 1 << 10
BLOCKS_IN_A_READ = 16


def pack_passages(task: Task) -> Packed:
    """A block has a line of JSON for each piece: its title and its records."""
    shard, site = task
    compressor = new_compressor()
    blocks: list[list[bytes]] = []
    listings, size, first_key = [], BLOCK_BYTES, shard.number * PLACES_IN_A_SHARD // PIECES_IN_A_BLOCK
    skipped: Counter[str] = Counter()
    for page, rows in group_passages(shard, site):
        if isinstance(page, SkippedPage):
            skipped[page.reason] += len(rows)
            continue
        if size >= BLOCK_BYTES or len(blocks[-1]) == PIECES_IN_A_BLOCK:
            blocks.append([])
            size = 0
        place = (first_key + len(blocks) - 1) * PIECES_IN_A_BLOCK + len(blocks[-1])
        listings.append(catalog.encode_listing(page.title, place, page.id))
        blocks[-1].append(orjson.dumps([page.title, rows]))
        size += len(blocks[-1][-1])
    pages = [(key, compressor.compress(b"\n".join(block))) for key, block in enumerate(blocks, first_key)]
    run = catalog.sort_into_run(listings)
    return Packed(shard.size, run=run, pages=pages, findings=Findings(skipped, shard.warnings))


@dataclass(frozen=True)
class PassageStorage(Storage):
    """Holds every passage, and joins an article when it is asked for."""

    compressor: zstandard.ZstdCompressor = field(default_factory=new_compressor)

    def load(self) -> None:
        self.loader.load_pages(self.database, None, pack_passages)

    def record(self, listing: Listing) -> bytes:
        page = self._join(catalog.find_all(self.database, listing.title))
        return encode_page(page, self.loader.dump.site, self.compressor)

    def count_articles(self) -> int:
        return sum(1 for _ in catalog.listings_from(self.database, ""))

    def pages_in_order(self) -> Iterator[Page]:
        """Every article, where the copy has its first passage."""
        for key, block in self.database.items("pages", -1, BLOCKS_IN_A_READ):
            for place, piece in enumerate(zstandard.decompress(block).split(b"\n"), key * PIECES_IN_A_BLOCK):
                listings = catalog.find_all(self.database, orjson.loads(piece)[0])
                if listings[0].place == place:
                    yield self._join(listings)

    def _join(self, listings: list[Listing]) -> Page:
        rows = [row for listing in listings for row in self._piece(listing.place)]
        return join_passages(rows, self.loader.dump.parts[0].file, self.loader.dump.site)

    def _piece(self, place: int) -> Any:
        key, position = divmod(place, PIECES_IN_A_BLOCK)
        return orjson.loads(zstandard.decompress(self.database.require("pages", key)).split(b"\n")[position])[1]
