"""One pass over a dump's articles, which workers turn into bytes a batch at a time. A stopped pass resumes."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import count, islice
from pathlib import Path

from ambigqa_evidence.extract.counts import Counts
from ambigqa_evidence.extract.portions import Portion, Portions
from ambigqa_evidence.model import Page
from ambigqa_evidence.render import ParsedPage, Renderer
from ambigqa_evidence.runtime import Progress, Workers
from ambigqa_evidence.runtime.checkpoints import checkpoint_path, read_checkpoint, read_kept, write_checkpoint

MAX_BATCH_BYTES = 32 << 20  # a shard of repetitive text can be a thousand times its compressed size
IDS_IN_THE_BITMAP = 1 << 28  # English Wikipedia's are below 1 << 27

Convert = Callable[[Page, ParsedPage, Counts], bytes | bytearray]  # an article's lines; it may add to the counts


@dataclass(frozen=True, slots=True)
class Conversion:
    """What a worker does with a portion. Each article is parsed once, whatever `convert` makes of it."""

    renderer: Renderer
    convert: Convert


@dataclass(frozen=True, slots=True)
class Batch:
    data: bytes | bytearray
    counts: Counts
    portion_size: int
    next_page: int | None  # where the portion's next batch starts, if it did not fit into this one
    page_ids: list[int]  # of its articles, if they may repeat


@dataclass(frozen=True, slots=True)
class _Task:
    conversion: Conversion
    portion: Portion
    first_page: int
    written: frozenset[int] | None  # ids that earlier batches have; None if no page repeats


class _PageIds:
    """A set of page ids, most of which take a bit."""

    def __init__(self) -> None:
        self._bits = bytearray()
        self._others: set[int] = set()

    def __contains__(self, number: int) -> bool:
        is_in_bits = 0 <= number < 8 * len(self._bits)
        return bool(self._bits[number >> 3] >> (number & 7) & 1) if is_in_bits else number in self._others

    def update(self, numbers: Iterable[int]) -> None:
        for number in numbers:
            if 0 <= number < IDS_IN_THE_BITMAP:
                self._bits += bytes(max(0, (number >> 3) + 1 - len(self._bits)))
                self._bits[number >> 3] |= 1 << (number & 7)
            else:
                self._others.add(number)


def convert_all(
    portions: Portions, conversion: Conversion, checkpoints: Path | None, workers: Workers, progress: Progress
) -> Iterator[Batch]:
    """The batches in order: first those that an earlier run left in `checkpoints`, then the others."""
    batches_done = portions_done = size_done = articles_done = first_page = 0
    written = _PageIds()
    for batch in _saved_batches(checkpoints) if checkpoints else ():
        yield batch
        written.update(batch.page_ids)
        batches_done += 1
        articles_done += batch.counts.articles
        first_page = batch.next_page or 0
        if batch.next_page is None:
            portions_done += 1
            size_done += batch.portion_size
    if batches_done:
        progress.note(f"Going on after the {articles_done:,} articles of an earlier run.")
    tasks = (
        _Task(conversion, portion, 0 if position else first_page, frozenset() if portions.may_repeat else None)
        for position, portion in enumerate(islice(portions.each(), portions_done, None))
    )
    with progress.step("Extracting", portions.size - size_done, portions.unit) as advance:
        for number, batch in enumerate(_run_all(tasks, workers, written), batches_done):
            if checkpoints:
                _save(batch, checkpoint_path(checkpoints, number))
            yield batch
            if batch.next_page is None:
                advance(batch.portion_size)


def _save(batch: Batch, path: Path) -> None:
    """The main process saves, since a cluster's workers need not see the output's disk."""
    others = batch.counts, batch.portion_size, batch.next_page, batch.page_ids
    write_checkpoint(path, lambda keep: [keep(batch.data), *others])


def _saved_batches(folder: Path) -> Iterator[Batch]:
    for number in count():
        path = checkpoint_path(folder, number)
        if (saved := read_checkpoint(path)) is None:
            return
        extent, counts, *others = saved
        yield Batch(read_kept(path, extent), Counts(**counts), *others)


def _run_all(tasks: Iterator[_Task], workers: Workers, written: _PageIds) -> Iterator[Batch]:
    """A worker cannot know what the others wrote, so the rare batch that repeats a page is made again without it."""
    started: deque[_Task] = deque()

    def starting() -> Iterator[_Task]:
        for task in tasks:
            started.append(task)
            yield task

    for first in workers.map(_run, starting()):
        task, batch = started.popleft(), first
        while True:
            if repeated := frozenset(filter(written.__contains__, batch.page_ids)):
                task = replace(task, written=repeated.union(task.written or ()))
            else:
                written.update(batch.page_ids)
                yield batch
                if batch.next_page is None:
                    break
                task = replace(task, first_page=batch.next_page)
            (batch,) = workers.map(_run, [task])


def _run(task: _Task) -> Batch:
    data = bytearray()  # not a list: orjson leaves each line in a buffer several times its size
    counts, conversion, portion = Counts(), task.conversion, task.portion
    page_ids: dict[int, None] = {}
    for position, page in islice(enumerate(portion.read()), task.first_page, None):
        if len(data) >= MAX_BATCH_BYTES:
            return Batch(data, counts, portion.size, position, list(page_ids))
        if isinstance(page, str):
            counts.skipped[page] += 1
        elif task.written is not None and (page.id in page_ids or page.id in task.written):
            counts.add_repeat(page.title)
        else:
            parsed = conversion.renderer.parse(page)
            counts.add_article(page.title, parsed)
            data += conversion.convert(page, parsed, counts)
            if task.written is not None:
                page_ids[page.id] = None
    counts.warnings += portion.warnings
    return Batch(data, counts, portion.size, None, list(page_ids))
