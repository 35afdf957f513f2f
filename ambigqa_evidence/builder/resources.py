"""The page store and workers of a build, and how a stage spreads its work over them.

All that concerns checkpoints is here. A stage gives a pure function, and a stopped build does not call it twice.
"""

import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from ambigqa_evidence.builder.inputs import Inputs
from ambigqa_evidence.io import PathLike
from ambigqa_evidence.model import Page
from ambigqa_evidence.runtime import Progress, Workers, start_workers
from ambigqa_evidence.runtime.checkpoints import Keep, checkpoint_path, checkpointed, read_kept, run_folder
from ambigqa_evidence.wiki.store import PackedPage, Pages

WIKITEXT_PER_SHARD = 2 << 20
ARTICLES_PER_SHARD = 200
QUESTIONS_PER_SHARD = 25

Argument = TypeVar("Argument")
Result = TypeVar("Result")
PageWork = Callable[[Page, Argument], tuple[Any, Iterable[bytes]]]  # gives facts that fit in JSON, and long texts


@dataclass(frozen=True, slots=True)
class Resources:
    store: Pages
    workers: Workers
    folder: Path  # for checkpoints
    progress: Progress


class Stored(NamedTuple):
    """A long text that waits on disk, since a build's articles need not fit in memory. Any worker can read it."""

    checkpoint: Path
    offset: int
    size: int

    def read(self) -> bytes:
        return read_kept(self.checkpoint, (self.offset, self.size))

    def text(self) -> str:
        return self.read().decode()


@contextmanager
def open_resources(
    inputs: Inputs,
    expected: Iterable[str],
    workers: int | None,
    scheduler: str | None,
    cache: PathLike | None,
    progress: Progress,
) -> Iterator[Resources]:
    with (
        start_workers(workers, scheduler, progress) as started,
        run_folder(cache, inputs.identity, progress) as folder,
        inputs.wiki.open_pages(
            started, progress, templates=inputs.settings.expand != "builtin", expected=expected
        ) as store,
    ):
        try:
            yield Resources(store, started, folder, progress)
        finally:
            if not inputs.wiki.source.is_whole:  # a live wiki goes on from its cached pages, never from checkpoints
                shutil.rmtree(folder, ignore_errors=True)


def map_questions(
    label: str, function: Callable[[Argument], Result], arguments: Sequence[Argument], resources: Resources
) -> Iterator[Result]:
    """Call the function in the workers with each question's argument. The results keep their order."""
    shards = (arguments[at : at + QUESTIONS_PER_SHARD] for at in range(0, len(arguments), QUESTIONS_PER_SHARD))
    with resources.progress.step(label, len(arguments), "questions") as advance:
        for results in resources.workers.map(partial(_run_questions, function), shards):
            advance(len(results))
            yield from results


def map_articles(
    label: str,
    function: Callable[[Argument], Any],
    arguments: Mapping[str, Argument],
    resources: Resources,
    *,
    in_process: bool = False,
) -> Iterator[tuple[str, Any]]:
    """Call the function in the workers with each title's argument. Yields the title and the JSON result.

    `in_process` is for a user's function, which may not pickle, and may have changed since a checkpoint.
    """
    titles = sorted(arguments)
    shards = (
        {title: arguments[title] for title in titles[at : at + ARTICLES_PER_SHARD]}
        for at in range(0, len(titles), ARTICLES_PER_SHARD)
    )
    with resources.progress.step(label, len(titles), "articles") as advance:
        if in_process:
            done: Iterable[dict[str, Any]] = ({title: function(arguments[title])} for title in titles)
        else:
            done = resources.workers.map(partial(_run_articles, label, function, resources.folder), shards)
        for results in done:
            yield from results.items()
            advance(len(results))


def map_pages(
    label: str, function: PageWork[Argument], arguments: Mapping[str, Argument], resources: Resources
) -> Iterator[tuple[str, Any, list[Stored]]]:
    """Call the function in the workers with each name's page and argument. Yields the name, facts and texts."""
    pages = resources.store.packed_all(sorted(arguments))
    shards = ([(page, arguments[page.name]) for page in shard] for shard in in_shards(pages))
    with resources.progress.step(label, len(arguments), "articles") as advance:
        for checkpoint, results in resources.workers.map(
            partial(_run_pages, label, function, resources.folder), shards
        ):
            for title, (facts, extents) in results.items():
                yield title, facts, [Stored(checkpoint, *extent) for extent in extents]
            advance(len(results))


def in_shards(pages: Iterable[PackedPage]) -> Iterator[list[PackedPage]]:
    """Group pages by size. Shards do not depend on the number of workers, so any run can reuse their checkpoints."""
    shard: list[PackedPage] = []
    size = 0
    for page in pages:
        shard.append(page)
        size += page.size
        if size >= WIKITEXT_PER_SHARD:
            yield shard
            shard, size = [], 0
    if shard:
        yield shard


def _run_questions(function: Callable[[Argument], Result], shard: Sequence[Argument]) -> list[Result]:
    return [function(argument) for argument in shard]


def _run_articles(
    label: str, function: Callable[[Argument], Any], folder: Path, shard: Mapping[str, Argument]
) -> dict[str, Any]:
    checkpoint = checkpoint_path(folder, [label, *shard])
    return dict(checkpointed(checkpoint, lambda _: {title: function(each) for title, each in shard.items()}))


def _run_pages(
    label: str, function: PageWork[Argument], folder: Path, shard: Sequence[tuple[PackedPage, Argument]]
) -> tuple[Path, dict[str, Any]]:
    def work(keep: Keep) -> dict[str, Any]:
        results = ((page.name, *function(page.unpack(), argument)) for page, argument in shard)
        return {title: (facts, list(map(keep, texts))) for title, facts, texts in results}

    checkpoint = checkpoint_path(folder, [label, *(page.name for page, _ in shard)])
    return checkpoint, checkpointed(checkpoint, work)
