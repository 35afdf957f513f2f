"""The real command line, with small shards and a fault that strikes at an exact moment.

    TRIPWIRE="kill:writing" python tripwire.py build ...

Spawned workers import this file too, so a fault can strike in one of them.
"""

import os
import pkgutil
import resource
import signal
import sys
import threading
from itertools import count

PACKAGE = "ambigqa_evidence"
SMALL_SHARDS = {
    "wiki.dump.shards.PLAIN_SHARD_BYTES": 5000,
    "wiki.dump.shards.STREAMS_SHARD_BYTES": 500,
    "builder.resources.WIKITEXT_PER_SHARD": 2500,
    "builder.resources.ARTICLES_PER_SHARD": 5,
    "builder.resources.QUESTIONS_PER_SHARD": 2,
}
SMALL_COMMITS = {"search.index.CHARACTERS_PER_COMMIT": 5000}

# A function, and before which of its calls in a process the fault strikes.
MOMENTS = {
    "importing": ("typer:Typer.command", 1),
    "starting a worker": None,
    "storing": (f"{PACKAGE}.wiki.store.database:seal", 25),  # inside a transaction
    "rendering": (f"{PACKAGE}.render.renderer:Renderer.parse", 15),
    "indexing": ("tantivy:Document", 25),
    "writing": (f"{PACKAGE}.builder.write:encode_provenance", 5),
    "appending": (f"{PACKAGE}.runtime.checkpoints:atomic_output", 4),
    "saving": (f"{PACKAGE}.extract.batches:write_checkpoint", 4),  # after lines that no checkpoint covers
}


def pause():
    """Until the test has read this line and closed the input."""
    os.write(sys.stdout.fileno(), b"paused\n")
    sys.stdin.read()


def signal_all(number):
    os.killpg(0, number)
    if __name__ == "__main__":
        threading.Event().wait()


def kill_parent():
    os.kill(os.getpgid(0), signal.SIGKILL)
    threading.Event().wait()  # a worker that is busy for ever must go too


FAULTS = {
    "kill": kill_parent,
    "ctrl-c": lambda: signal_all(signal.SIGINT),
    "sigterm": lambda: os.kill(os.getpgid(0), signal.SIGTERM) or threading.Event().wait(),
    "crash": lambda: os.kill(os.getpid(), signal.SIGKILL),
    "full disk": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)),
    "pause": pause,
}


def set_constants(constants, assign=setattr):
    for path, value in constants.items():
        module, _, name = f"{PACKAGE}.{path}".rpartition(".")
        assert hasattr(pkgutil.resolve_name(module), name), path
        assign(pkgutil.resolve_name(module), name, value)


def arm(fault, target, call):
    module, _, path = target.partition(":")
    owner_name, _, name = path.rpartition(".")
    owner = pkgutil.resolve_name(f"{module}:{owner_name}")
    original, calls = getattr(owner, name), count(1)

    def tripping(*arguments, **options):
        if next(calls) == call:
            fault()
        return original(*arguments, **options)

    setattr(owner, name, tripping)


if __name__ in ("__main__", "__mp_main__"):
    fault, _, moment = os.environ["TRIPWIRE"].partition(":")
    if MOMENTS.get(moment):
        arm(FAULTS[fault], *MOMENTS[moment])
    elif moment and __name__ == "__mp_main__":
        FAULTS[fault]()

if __name__ == "__main__":
    from ambigqa_evidence.cli import main

    set_constants(SMALL_SHARDS | (SMALL_COMMITS if "--search" in sys.argv else {}))
    main()
