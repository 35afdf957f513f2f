"""Traces a worker's death to what it was working on, which the worker notes in memory that its parent can read."""

from collections.abc import Container, Iterator
from contextlib import contextmanager
from ctypes import Array, c_char
from dataclasses import dataclass

NOTE_BYTES = 1024  # a title has at most 255


@dataclass(slots=True)
class Watch:
    note: "Array[c_char] | None" = None  # only a worker process has one
    killers: Container[str] = ()  # what has killed a worker twice in the running task


WATCH = Watch()


@contextmanager
def working_on(name: str) -> Iterator[bool]:
    """If the worker dies meanwhile, its task runs again. Gives True if that has happened twice: then take less risk."""
    if WATCH.note is None:
        yield False
        return
    WATCH.note.value = name.encode(errors="replace").replace(b"\0", b"")[:NOTE_BYTES]
    try:
        yield noted(WATCH.note) in WATCH.killers
    finally:
        WATCH.note.value = b""


def noted(note: "Array[c_char]") -> str:
    return note.value.decode(errors="replace")
