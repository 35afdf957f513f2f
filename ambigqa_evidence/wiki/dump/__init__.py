"""Reading the pages of a dump, which is XML, an Enterprise snapshot, a Kiwix ZIM file or a processed copy.

All pages come shard by shard. Single ones come through a multistream index, from the spots that a pass has noted, or as
entries of a ZIM file.
"""

from ambigqa_evidence.wiki.dump.copies import group_passages, join_passages
from ambigqa_evidence.wiki.dump.files import DumpFile
from ambigqa_evidence.wiki.dump.formats import FORMATS, read_pages, read_wanted_pages
from ambigqa_evidence.wiki.dump.identity import identify
from ambigqa_evidence.wiki.dump.opening import Dump, open_dump, store_folder, summary_of
from ambigqa_evidence.wiki.dump.parts import Part, SkippedPage, looks_like_xml
from ambigqa_evidence.wiki.dump.shards import Shard
from ambigqa_evidence.wiki.dump.snapshot import SnapshotPage
from ambigqa_evidence.wiki.dump.spots import Locator, Spot, read_spots
from ambigqa_evidence.wiki.dump.streams import IndexedPart, check_index_end, index_shards, list_pages, read_stream_pages
from ambigqa_evidence.wiki.dump.xml_pages import read_page, read_raw_pages, redirect_in

__all__ = [
    "FORMATS",
    "Dump",
    "DumpFile",
    "IndexedPart",
    "Locator",
    "Part",
    "Shard",
    "SkippedPage",
    "SnapshotPage",
    "Spot",
    "check_index_end",
    "group_passages",
    "identify",
    "index_shards",
    "join_passages",
    "list_pages",
    "looks_like_xml",
    "open_dump",
    "read_page",
    "read_pages",
    "read_raw_pages",
    "read_spots",
    "read_stream_pages",
    "read_wanted_pages",
    "redirect_in",
    "store_folder",
    "summary_of",
]
