"""Processed copies of Wikipedia: finished text that someone else has made of a dump.

`shapes.py` declares each producer's records, `containers.py` reads records from files, and `pages.py` recognises a
file and makes pages. A copy of passages gives pages only through the store, which brings each title's together.
"""

from ambigqa_evidence.wiki.dump.copies.containers import copy_shards
from ambigqa_evidence.wiki.dump.copies.folders import copy_files, folder_warnings, hinted_language
from ambigqa_evidence.wiki.dump.copies.pages import (
    group_passages,
    inspect_copy,
    join_passages,
    read_copy_pages,
    recognise,
)
from ambigqa_evidence.wiki.dump.copies.shapes import SHAPES

__all__ = [
    "SHAPES",
    "copy_files",
    "copy_shards",
    "folder_warnings",
    "group_passages",
    "hinted_language",
    "inspect_copy",
    "join_passages",
    "read_copy_pages",
    "recognise",
]
