"""The store of a processed copy. It keeps the records, and makes a page of them only when that is asked for.

The records that a shard has of one title are a piece. Pieces are compressed in blocks, and the catalog lists each, so
sorting the titles brings an article's passages together, in memory that does not grow with the copy.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

import zstandard

from ambigqa_evidence.model import Page
from ambigqa_evidence.wiki.dump import group_passages, join_passages
from ambigqa_evidence.wiki.store import catalog
from ambigqa_evidence.wiki.store.catalog import Listing
from ambigqa_evidence.wiki.store.findings import Findings
from ambigqa_evidence.wiki.store.packers import PLACES_IN_A_SHARD, Packed, Task
from ambigqa_evidence.wiki.store.packing import encode_page, new_compressor
from ambigqa_evidence.wiki.store.storage import Storage

BLOCK_BYTES = 32 << 10
PIECES_IN_A_BLOCK = 1 << 10
BLOCKS_IN_A_READ = 16
PIECE_END = b"\n\n"
REVISION = re.compile(rb'"(?:revid|revision_id|version)": ?"?([0-9]{1,18})')  # as the shapes name it


def pack_passages(task: Task) -> Packed:
    """A piece is a line with its title, and then its records' lines. An empty line parts two pieces."""
    shard, site = task
    compressor = new_compressor()
    blocks: list[list[bytes]] = []
    listings, size, first_key = [], BLOCK_BYTES, shard.number * PLACES_IN_A_SHARD // PIECES_IN_A_BLOCK
    skipped: Counter[str] = Counter()
    for title, page_id, lines in group_passages(shard, site, skipped):
        if size >= BLOCK_BYTES or len(blocks[-1]) == PIECES_IN_A_BLOCK:
            blocks.append([])
            size = 0
        place = (first_key + len(blocks) - 1) * PIECES_IN_A_BLOCK + len(blocks[-1])
        listings.append(catalog.encode_listing(title, place, page_id))
        blocks[-1].append(b"%s\n%s" % (title.encode(), lines))
        size += len(lines)
    pages = [(key, compressor.compress(PIECE_END.join(block))) for key, block in enumerate(blocks, first_key)]
    run = catalog.sort_into_run(listings)
    return Packed(shard.size, run=run, pages=pages, findings=Findings(skipped, shard.warnings))


@dataclass(frozen=True)
class PassageStorage(Storage):
    """Holds every record, and joins an article when it is asked for."""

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
            for place, piece in enumerate(zstandard.decompress(block).split(PIECE_END), key * PIECES_IN_A_BLOCK):
                listings = catalog.find_all(self.database, piece.partition(b"\n")[0].decode())
                if listings[0].place == place:
                    yield self._join(listings)

    def titles_of_revisions(self, numbers: Collection[int]) -> dict[int, str]:
        """For addresses that have an `oldid` and no title. This reads every block, so ask once."""
        blocks = self.database.items("pages", -1, BLOCKS_IN_A_READ) if numbers else ()
        return {
            number: piece.partition(b"\n")[0].decode()
            for _, block in blocks
            for piece in zstandard.decompress(block).split(PIECE_END)
            for number in map(int, REVISION.findall(piece))
            if number in numbers
        }

    def _join(self, listings: list[Listing]) -> Page:
        lines = b"\n".join(self._lines_at(listing.place) for listing in listings)
        return join_passages(lines, self.loader.dump.parts[0].file, self.loader.dump.site)

    def _lines_at(self, place: int) -> bytes:
        key, position = divmod(place, PIECES_IN_A_BLOCK)
        return zstandard.decompress(self.database.require("pages", key)).split(PIECE_END)[position].partition(b"\n")[2]
