"""What a pass hands to its workers: the shards of a dump, or pages that its store has given."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Protocol

from ambigqa_evidence.model import Page
from ambigqa_evidence.wiki.dump import Dump, Shard
from ambigqa_evidence.wiki.store import ArticleReader

CHARACTERS_IN_A_PORTION = 2 << 20


class Portion(Protocol):
    @property
    def size(self) -> int: ...

    @property
    def warnings(self) -> tuple[str, ...]: ...

    def read(self) -> Iterator[Page | str]:
        """For each page, the page if it is an article, else the reason to skip it."""


@dataclass(frozen=True, slots=True)
class Portions:
    """The same in every run."""

    each: Callable[[], Iterator[Portion]]
    size: int
    unit: str
    may_repeat: bool = False  # two of their pages may have one id


@dataclass(frozen=True, slots=True)
class _OfShard:
    shard: Shard
    reader: ArticleReader
    size: int
    warnings: tuple[str, ...]

    def read(self) -> Iterator[Page | str]:
        return self.reader.read(self.shard)


@dataclass(frozen=True, slots=True)
class _OfPages:
    pages: list[Page | str]
    size: int
    warnings: tuple[str, ...] = ()

    def read(self) -> Iterator[Page | str]:
        return iter(self.pages)


def of_shards(dump: Dump, reader: ArticleReader) -> Portions:
    def each() -> Iterator[Portion]:
        return (_OfShard(shard, reader, shard.size, shard.warnings) for shard in dump.shards())

    return Portions(each, dump.size, "B", may_repeat=not (dump.source.entries or dump.source.read_versions))


def of_pages(pages: Iterable[Page | str], count: int) -> Portions:
    def each() -> Iterator[Portion]:
        taken: list[Page | str] = []
        characters = 0
        for page in pages:
            taken.append(page)
            characters += len(page if isinstance(page, str) else page.wikitext)
            if characters >= CHARACTERS_IN_A_PORTION:
                yield _OfPages(taken, len(taken))
                taken, characters = [], 0
        yield _OfPages(taken, len(taken))

    return Portions(each, count, "pages")
