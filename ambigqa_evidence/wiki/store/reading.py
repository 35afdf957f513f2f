"""Reading a finished database of the store from any process that sees the cache."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ambigqa_evidence.errors import RunError
from ambigqa_evidence.wiki.store.database import Database
from ambigqa_evidence.wiki.store.state import emptying_if_damaged, is_loaded

MOST_CONNECTIONS = 4


class _Connections(threading.local):
    """A connection costs far more than a query, and belongs to the thread that made it."""

    def __init__(self) -> None:
        self.open: dict[tuple[Path, int, int], Database] = {}


_connections = _Connections()


@contextmanager
def read_finished(path: Path) -> Iterator[Database]:
    if database := _connect(path):
        with emptying_if_damaged(database):
            if is_loaded(database):
                yield database
                return
    raise RunError(f"{path} is missing or unfinished; choose a --cache that every worker sees, and run again")


def close_connections() -> None:
    """Close this thread's, since Windows deletes no open file."""
    while _connections.open:
        _connections.open.popitem()[1].close()


def _connect(path: Path) -> Database | None:
    try:
        key = path, os.getpid(), path.stat().st_ino  # a cluster's worker outlives the clearing of the cache
    except FileNotFoundError:
        return None
    if key not in _connections.open:
        if len(_connections.open) >= MOST_CONNECTIONS:
            close_connections()
        _connections.open[key] = Database(path)
    return _connections.open[key]
