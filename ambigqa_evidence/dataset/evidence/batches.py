"""Sharing the work on a stream of questions among workers."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from functools import partial
from itertools import chain, islice
from typing import TypeVar

from ambigqa_evidence.runtime import Workers, start_workers
from ambigqa_evidence.text import Judge

Item = TypeVar("Item")
Result = TypeVar("Result")

QUESTIONS_BEFORE_WORKERS = 200  # a worker takes about as long to start
QUESTIONS_IN_A_BATCH = 16


def workers_for(judge: Judge, count: int | None) -> AbstractContextManager[Workers]:
    """A model uses every core or the GPU itself, and a user's function may not be importable, so neither gets any."""
    return start_workers(count if judge == Judge() else 1)


def map_questions(function: Callable[[Item], Result], items: Iterable[Item], workers: Workers) -> Iterator[Result]:
    """The results of a pure, importable function, in order. A short stream starts no worker."""
    rest = iter(items)
    yield from map(function, islice(rest, QUESTIONS_BEFORE_WORKERS if workers.count > 1 else None))
    batches = iter(lambda: list(islice(rest, QUESTIONS_IN_A_BATCH)), [])
    yield from chain.from_iterable(workers.map(partial(_each, function), batches))


def _each(function: Callable[[Item], Result], batch: list[Item]) -> list[Result]:
    return list(map(function, batch))
