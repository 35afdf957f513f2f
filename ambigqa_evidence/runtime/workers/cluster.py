"""The workers of a Dask scheduler. They share a file system with this process, which alone writes the store."""

import logging
import socket
import time
import uuid
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any

from ambigqa_evidence.errors import RunError
from ambigqa_evidence.options import import_extra
from ambigqa_evidence.runtime.progress import Progress
from ambigqa_evidence.runtime.workers.in_process import Workers
from ambigqa_evidence.runtime.workers.processes import process_workers
from ambigqa_evidence.runtime.workers.remote import RemoteWorkers
from ambigqa_evidence.version import __version__

SECONDS_TO_CONNECT = 10
SECONDS_BETWEEN_COUNTS = 1
SECONDS_BETWEEN_POLLS = 0.005


class ClusterWorkers(RemoteWorkers[tuple[bytes, Any]]):
    """Workers may come and go: Dask runs a lost one's shards again. A result stays with its worker until its turn."""

    def __init__(self, client: Any, address: str, progress: Progress) -> None:
        self._client = client
        self._address = address
        self._progress = progress
        self._run = _task_runner()
        self._next_count = 0.0
        self._has_no_workers = False

    def submit(self, task: bytes) -> tuple[bytes, Any]:
        self.update_count()
        with self._explaining_errors(), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")  # a shard of a gzip dump carries its text
            return task, self._client.submit(self._run, task, key=f"shard-{uuid.uuid4().hex}")

    def collect(self, ticket: tuple[bytes, Any]) -> bytes:
        from distributed import KilledWorker

        task, future = ticket
        while not future.done():
            self.update_count()
            time.sleep(SECONDS_BETWEEN_POLLS)
        try:
            with self._explaining_errors():
                outcome: bytes | str = future.result()
        except KilledWorker as error:
            return self._run_here(task, error.last_worker.address)
        if isinstance(outcome, str):
            raise RunError(f"{outcome}; install ambigqa-evidence {__version__} for every Dask worker, and restart them")
        return outcome

    def _run_here(self, task: bytes, last_worker: str) -> bytes:
        """Only a local worker's death can be traced to a page."""
        self._progress.note(
            f"Every Dask worker that tried one shard died, the last at {last_worker}; running it on this machine. "
            "See their logs, and give each at least 1 GB."
        )
        with process_workers(1) as local:
            return local.collect(local.submit(task))

    def update_count(self) -> None:
        if time.monotonic() < self._next_count:
            return
        with self._explaining_errors():
            if self._client.status != "running":
                raise ConnectionError
            threads = sum(self._client.nthreads().values())
        if not threads and not self._has_no_workers:
            self._progress.note(f"The Dask scheduler at {self._address} has no workers; waiting for one to join.")
        self.count, self._has_no_workers = max(1, threads), not threads
        self._next_count = time.monotonic() + SECONDS_BETWEEN_COUNTS

    @contextmanager
    def _explaining_errors(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if self._client.status == "running" and not isinstance(error, OSError | CancelledError):
                raise
            raise RunError(
                f"lost the Dask scheduler at {self._address}; once it is back, run the same command again to go on"
            ) from error


@contextmanager
def cluster_workers(address: str, progress: Progress) -> Iterator[Workers]:
    distributed = import_extra("distributed", "cluster")
    # Each has a level of its own. Tornado runs the client's loop, and logs a message that a lost scheduler can't take.
    with _without_log("distributed"), _without_log("distributed.client"), _without_log("tornado.application"):
        try:
            client = distributed.Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError, AssertionError) as error:
            raise RunError(
                f"no Dask scheduler answers at {address} ({str(error) or 'timed out'}); "
                "give the address that the scheduler printed, such as tcp://HOST:8786"
            ) from error
        with client:
            workers = ClusterWorkers(client, address, progress)
            workers.update_count()
            yield workers


def explain_on_worker(error: Exception) -> Exception:
    """The client has opened every input, so a file that a worker cannot open is not shared with it."""
    cause = error.__cause__ or error
    if not isinstance(cause, FileNotFoundError | PermissionError) or not cause.filename:
        return error
    return RunError(
        f"the Dask worker on {socket.gethostname()} cannot open {cause.filename}: {cause.strerror}; "
        "the dump and --cache must have the same paths on every machine"
    )


def _task_runner() -> Callable[[bytes], bytes | str]:
    """A nested function is pickled whole, so it reaches a scheduler or a worker that lacks this package."""
    expected = __version__

    def run(task: bytes) -> bytes | str:
        try:
            from ambigqa_evidence.version import __version__ as found

            if found != expected:  # it could render other text
                return f"the Dask worker on {socket.gethostname()} has version {found}"
            from ambigqa_evidence.runtime.workers import cluster, remote
        except ImportError as error:
            return f"the Dask worker on {socket.gethostname()} fails to start a shard ({error})"
        return remote.run_task(task, cluster.explain_on_worker)

    return run


@contextmanager
def _without_log(name: str) -> Iterator[None]:
    """Dask logs tracebacks for what ends here as an error of one line."""
    logger = logging.getLogger(name)
    level = logger.level
    logger.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        logger.setLevel(level)
