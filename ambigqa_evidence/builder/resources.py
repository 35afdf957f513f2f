"""The page store, workers and checkpoint folder of a build, and how a stage spreads its work over them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from ambigqa_evidence.builder.inputs import Inputs
from ambigqa_evidence.io import PathLike
from ambigqa_evidence.model import Page
from ambigqa_evidence.runtime import Progress, Workers, start_workers
from ambigqa_evidence.runtime.checkpoints import Keep, checkpoint_path, checkpointed, run_folder, sound_checkpoints
from ambigqa_evidence.wiki.store import PackedPage, Store, open_store

WIKITEXT_PER_SHARD = 2 << 20
ARTICLES_PER_SHARD = 200
QUESTIONS_PER_SHARD = 25

Argument = TypeVar("Argument")
Result = TypeVar("Result")


@dataclass(frozen=True, slots=True)
class Resources:
    store: Store
    workers: Workers
    folder: Path  # for checkpoints
    progress: Progress


@contextmanager
def open_resources(
    inputs: Inputs, workers: int | None, scheduler: str | None, cache: PathLike | None, progress: Progress
) -> Iterator[Resources]:
    with (
        start_workers(workers, scheduler, progress) as started,
        run_folder(cache, inputs.identity, progress) as folder,
        open_store(inputs.dump, cache, started, progress, templates=inputs.settings.expand != "builtin") as store,
    ):
        yield Resources(store, started, folder, progress)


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
    label: str, function: Callable[[Argument], Any], arguments: Mapping[str, Argument], resources: Resources
) -> Iterator[tuple[str, Any]]:
    """Call the function in the workers with each title's argument, and checkpoint its JSON result."""
    titles = sorted(arguments)
    shards = (
        {title: arguments[title] for title in titles[at : at + ARTICLES_PER_SHARD]}
        for at in range(0, len(titles), ARTICLES_PER_SHARD)
    )
    with resources.progress.step(label, len(titles), "articles") as advance:
        for results in resources.workers.map(partial(_run_articles, label, function, resources.folder), shards):
            yield from results.items()
            advance(len(results))


def map_pages(
    label: str,
    function: Callable[[Page, Argument, Keep], Any],
    arguments: Mapping[str, Argument],
    resources: Resources,
    lasting: Path | None = None,
) -> Iterator[tuple[str, Any, Path]]:
    """Call the function in the workers with each title's page and argument, and checkpoint what it returns.

    Yields the title, the function's JSON result, and the checkpoint that holds the bytes which the function kept.
    With a `lasting` folder, the checkpoints go there, and a page that any earlier build left there is not done again.
    """
    pending = set(arguments)
    for checkpoint, results in sound_checkpoints(lasting) if lasting else ():
        yield from ((title, results[title], checkpoint) for title in results if title in pending)
        pending.difference_update(results)
    pages = resources.store.packed_all(sorted(pending))
    shards = ([(page, arguments[page.title]) for page in shard] for shard in in_shards(pages))
    run = partial(_run_pages, label, function, lasting or resources.folder)
    with resources.progress.step(label, len(pending), "articles") as advance:
        for checkpoint, results in resources.workers.map(run, shards):
            yield from ((title, result, checkpoint) for title, result in results.items())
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
    label: str,
    function: Callable[[Page, Argument, Keep], Any],
    folder: Path,
    shard: Sequence[tuple[PackedPage, Argument]],
) -> tuple[Path, dict[str, Any]]:
    checkpoint = checkpoint_path(folder, [label, *(page.title for page, _ in shard)])
    return checkpoint, checkpointed(
        checkpoint, lambda keep: {page.title: function(page.unpack(), argument, keep) for page, argument in shard}
    )
