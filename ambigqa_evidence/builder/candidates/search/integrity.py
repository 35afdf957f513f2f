"""Checking an index's files. tantivy ends each with a CRC, but its Python binding has no call that checks them."""

import struct
import zlib
from pathlib import Path

import orjson

TAIL = struct.Struct("<II")  # the length of the JSON footer before it, and a magic number
SEGMENT_FILES = ("fast", "fieldnorm", "idx", "pos", "store", "term")
BLOCK = 1 << 20


def is_sound(folder: Path) -> bool:
    """Whether every committed segment is there and unchanged."""
    try:
        segments = orjson.loads((folder / "meta.json").read_bytes())["segments"]
        names = [segment["segment_id"].replace("-", "") for segment in segments]
        return all(_matches_its_crc(folder / f"{name}.{kind}") for name in names for kind in SEGMENT_FILES)
    except (OSError, ValueError, KeyError, TypeError):
        return False


def _matches_its_crc(path: Path) -> bool:
    with path.open("rb") as stream:
        footer_end = stream.seek(path.stat().st_size - TAIL.size)
        footer_size, _ = TAIL.unpack(stream.read())
        body_size = stream.seek(footer_end - footer_size)
        expected: int = orjson.loads(stream.read(footer_size))["crc"]
        stream.seek(0)
        crc = 0
        for start in range(0, body_size, BLOCK):
            crc = zlib.crc32(stream.read(min(BLOCK, body_size - start)), crc)
    return crc == expected
