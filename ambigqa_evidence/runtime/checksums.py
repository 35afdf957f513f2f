"""Checksums that keep the cache right: of each value, to notice damage, and of the code that made it."""

from functools import cache
from pathlib import Path

import xxhash

Key = int | bytes

CHECKSUM_BYTES = 8
PACKAGE = Path(__file__).parents[1]
SOURCE_SUFFIXES = (".py", ".lua", ".txt", ".json", ".jsonl")


class DamageError(Exception):
    """The cache does not hold what was written to it."""


@cache
def code_digest() -> str:
    """A digest of the package's code and data files, for the key of anything cached that the code made."""
    digest = xxhash.xxh3_64()
    for path in sorted(path for path in PACKAGE.rglob("*") if path.suffix in SOURCE_SUFFIXES):
        digest.update(seal(path.relative_to(PACKAGE).as_posix(), path.read_bytes()))
    return digest.hexdigest()


def seal(key: Key | str, value: bytes) -> bytes:
    return _checksum(key, value) + value


def unseal(key: Key | str, sealed: object) -> bytes:
    if not isinstance(sealed, bytes) or sealed[:CHECKSUM_BYTES] != _checksum(key, sealed[CHECKSUM_BYTES:]):
        raise DamageError("a checksum differs")
    return sealed[CHECKSUM_BYTES:]


def _checksum(key: Key | str, value: bytes) -> bytes:
    return xxhash.xxh3_64_digest(value, seed=xxhash.xxh3_64_intdigest(repr(key).encode()))
