"""The store's SQLite file: a few tables from keys to bytes.

Every value carries a checksum of itself and its key, so damage is noticed where it is read, at no cost beforehand.
"""

import os
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from ambigqa_evidence.errors import RunError
from ambigqa_evidence.runtime.checksums import DamageError, Key, seal, unseal

# Integer keys that rise keep a bulk load sequential.
TABLES = {"state": "BLOB", "runs": "INTEGER", "leaves": "BLOB", "pages": "INTEGER", "streams": "INTEGER"}
SURVEY_TABLES = {"state": "BLOB", "survey": "BLOB"}
KEYS_IN_A_READ = 10_000
ROWS_IN_AN_INSERT = 32
SECONDS_TO_WAIT = 600
# SQLite's words for trouble with the machine; Python 3.10 gives no error codes. Any other error is damage.
MACHINE_FAULTS = ("disk is full", "disk I/O error", "unable to open", "is locked")


class Database:
    """Any process may read. Whoever fills it holds the store's lock."""

    def __init__(self, path: Path, tables: Mapping[str, str] = TABLES) -> None:
        self.path = path
        self._tables = tables
        self._connection: sqlite3.Connection | None = None

    def get(self, table: str, key: Key) -> bytes | None:
        rows = self._run(f"SELECT value FROM {table} WHERE key = ?", key)
        return unseal(key, rows[0][0]) if rows else None

    def require(self, table: str, key: Key) -> bytes:
        if (value := self.get(table, key)) is None:
            raise DamageError(f"a row of {table} is missing")
        return value

    def floor(self, table: str, key: bytes) -> bytes:
        """The value with the greatest key up to `key`, which must exist."""
        rows = self._run(f"SELECT key, value FROM {table} WHERE key <= ? ORDER BY key DESC LIMIT 1", key)
        if not rows or not isinstance(rows[0][0], bytes) or rows[0][0] > key:
            raise DamageError(f"a row of {table} is missing")
        return unseal(*rows[0])

    def items(self, table: str, key: Key = b"", at_a_time: int = KEYS_IN_A_READ) -> Iterator[tuple[Any, bytes]]:
        """The rows of a table that follow `key`, in their order."""
        while rows := self._run(f"SELECT key, value FROM {table} WHERE key > ? ORDER BY key LIMIT ?", key, at_a_time):
            yield from ((row[0], unseal(*row)) for row in rows)
            key = rows[-1][0]

    def put(self, table: str, rows: Iterable[tuple[Key, bytes]]) -> None:
        sealed = (each for key, value in rows for each in (key, seal(key, value)))
        while values := list(islice(sealed, 2 * ROWS_IN_AN_INSERT)):
            self._run(f"INSERT OR REPLACE INTO {table} VALUES {','.join(['(?,?)'] * (len(values) // 2))}", *values)

    def clear(self, table: str) -> None:
        self._run(f"DELETE FROM {table}")

    def has_tables(self) -> bool:
        return bool(self._run("SELECT 1 FROM sqlite_master LIMIT 1"))

    def create_tables(self, state: Mapping[bytes, bytes]) -> None:
        with self.transaction():
            for table, key_type in self._tables.items():
                self._run(f"CREATE TABLE {table} (key {key_type} PRIMARY KEY, value BLOB)")
            self.put("state", state.items())

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self._run("BEGIN IMMEDIATE")
        try:
            yield
            self._run("COMMIT")
        except BaseException:
            self.close()  # which rolls back
            raise

    def erase(self) -> None:
        """Empty the file in place: other runs have it open, and SQLite's locks belong to the file, not to its name."""
        self.close()
        if self.path.exists():
            os.truncate(self.path, 0)

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None

    def _run(self, statement: str, *parameters: Key) -> list[Any]:
        try:
            if self._connection is None:
                # The default rollback journal stays: WAL needs shared memory, which a network file system lacks.
                self._connection = sqlite3.connect(self.path, timeout=SECONDS_TO_WAIT, isolation_level=None)
                self._connection.execute("PRAGMA secure_delete = OFF")
                # The journal covers a killed process. What a power cut may break, the checksums notice.
                self._connection.execute("PRAGMA synchronous = OFF")
            return self._connection.execute(statement, parameters).fetchall()
        except (sqlite3.DatabaseError, UnicodeDecodeError, MemoryError) as error:
            self.close()
            if any(fault in str(error) for fault in MACHINE_FAULTS):
                raise RunError(
                    f"cannot use {self.path}: {error}; make room or choose another --cache, "
                    "then run the same command again"
                ) from error
            raise DamageError(str(error)) from error
