"""Workers on this machine: spawned processes, each with a pipe and a thread of its own in the parent.

The libraries' pools share one pipe among their workers, which is why none is used:
- `ProcessPoolExecutor` and loky wait for ever if a worker is killed halfway through a result.
- pebble 5.2 survives that, but hangs if a worker is killed while it takes a task, since the pipe's lock dies with it.
  It also gives no exit code for a worker that dies as it starts, which is how a missing main guard is recognised,
  and its locks cause warnings about leaked semaphores when the parent is killed.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from ctypes import Array, c_char
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import NamedTuple

from ambigqa_evidence.errors import RunError
from ambigqa_evidence.runtime.workers.deaths import NOTE_BYTES, WATCH, noted
from ambigqa_evidence.runtime.workers.remote import RemoteWorkers, run_task

WORKER_NAME = "ambigqa-evidence worker"
EXIT_UNGUARDED_SCRIPT = 86
LARGEST_REUSED_BLOCK = 30 << 20  # glibc's limit is 32 MB
DEATHS_BORNE = 2  # over one page, since the first may be chance


class _Worker(NamedTuple):
    process: BaseProcess
    pipe: Connection
    note: "Array[c_char]"


class ProcessWorkers(RemoteWorkers[Future[bytes]]):
    """Local processes. Each starts when there is a shard for it, so a small job starts few."""

    def __init__(self, count: int) -> None:
        self.count = count
        self._threads = ThreadPoolExecutor(count)
        self._started: dict[int, _Worker] = {}  # by thread
        self._starting = threading.Lock()
        self._failure: RunError | None = None

    def submit(self, task: bytes) -> Future[bytes]:
        return self._threads.submit(self._exchange, task)

    def collect(self, ticket: Future[bytes]) -> bytes:
        return ticket.result()

    def stop(self) -> None:
        """Kill the workers without waiting for their shards."""
        with self._starting:
            self._failure = RunError("the workers were stopped")
            for worker in self._started.values():
                worker.process.kill()
        self._threads.shutdown(cancel_futures=True)
        for process, pipe, _ in self._started.values():
            process.join()
            pipe.close()

    def _exchange(self, task: bytes) -> bytes:
        deaths: Counter[str] = Counter()  # by what the worker was working on
        while True:
            process, pipe, note = self._worker()
            try:
                pipe.send({name for name, count in deaths.items() if count == DEATHS_BORNE})
                pipe.send_bytes(task)
                return pipe.recv_bytes()
            except (EOFError, OSError):
                process.join()
            name = noted(note)
            with self._starting:
                if not name or deaths[name] == DEATHS_BORNE:
                    self._failure = _death_error(process.exitcode, name)
                if self._failure:
                    raise self._failure
                del self._started[threading.get_ident()]
            pipe.close()
            deaths[name] += 1

    def _worker(self) -> _Worker:
        thread = threading.get_ident()
        with self._starting:
            if self._failure:
                raise self._failure
            if thread not in self._started:
                self._started[thread] = _start()
            return self._started[thread]


@contextmanager
def process_workers(count: int) -> Iterator[ProcessWorkers]:
    workers = ProcessWorkers(count)
    try:
        yield workers
    finally:
        workers.stop()


def exit_if_in_a_worker() -> None:
    """A spawned worker imports the main script. One without a guard would start the whole job again."""
    if multiprocessing.current_process().name == WORKER_NAME:
        sys.exit(EXIT_UNGUARDED_SCRIPT)


def reuse_freed_memory() -> None:
    """glibc maps each large buffer afresh, page by page, until a larger one has been freed: see mallopt(3)."""
    bytes(LARGEST_REUSED_BLOCK)


def _start() -> _Worker:
    context = multiprocessing.get_context("spawn")
    try:
        if sys.platform != "win32":
            # Only the parent handles Ctrl-C. A worker inherits this thread's mask, so it ignores it from the start.
            resource_tracker.ensure_running()  # which unblocks the signal
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        note = context.RawArray(c_char, NOTE_BYTES)
        ours, theirs = context.Pipe()
        with theirs:
            process = context.Process(target=_serve, args=(theirs, note), name=WORKER_NAME, daemon=True)
            process.start()
    except OSError as error:
        raise RunError(f"cannot start a worker process: {error.strerror or error}; use fewer workers") from error
    return _Worker(process, ours, note)


def _death_error(exit_code: int | None, name: str) -> RunError:
    if exit_code == EXIT_UNGUARDED_SCRIPT:
        return RunError('a script that starts workers must do so under `if __name__ == "__main__":`; add that line')
    how = f"signal {-exit_code}" if exit_code and exit_code < 0 else f"exit code {exit_code}"
    where = f" each time that it reached {name!r}" if name else ""
    return RunError(
        f"a worker process died ({how}){where}, perhaps for lack of memory; "
        "run the same command again to go on, with fewer workers if it recurs"
    )


def _serve(pipe: Connection, note: "Array[c_char]") -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows has no masks
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # or numpy starts a thread a core in every worker
    reuse_freed_memory()
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    WATCH.note = note
    with suppress(EOFError, OSError):
        while True:
            WATCH.killers = pipe.recv()
            outcome = run_task(pipe.recv_bytes())
            _flush_output()
            pipe.send_bytes(outcome)


def _flush_output() -> None:
    """A worker ends by being killed, which would lose what a template's handler printed."""
    with suppress(AttributeError, OSError):
        sys.stdout.flush()


def _exit_with_parent() -> None:
    """End this worker when its parent ends, even in the middle of a shard or after `kill -9`."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
