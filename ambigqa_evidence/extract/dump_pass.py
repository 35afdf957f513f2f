"""The pass over a whole dump that `extract` and `corpus` share: opening it, its workers, and its summary."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ambigqa_evidence.extract.batches import Conversion, Convert, convert_all
from ambigqa_evidence.extract.counts import NAMES_REPORTED, Counts, commonest
from ambigqa_evidence.extract.portions import Portions, of_pages, of_shards
from ambigqa_evidence.extract.titles import Titles, choose_pages, chosen_pages, missing_warnings, read_titles
from ambigqa_evidence.io import PathLike, listed
from ambigqa_evidence.render import BUILTIN, Handler, Renderer, gap_warnings
from ambigqa_evidence.runtime import Progress, Workers, start_workers
from ambigqa_evidence.wiki.dump import Dump, open_dump
from ambigqa_evidence.wiki.store import ArticleReader, StoredDump, open_articles, open_store, template_pages


@dataclass(frozen=True, slots=True)
class ExtractSummary:
    """The articles that were read from a dump, the pages that were skipped, and the templates that gave no text."""

    articles: int
    skipped: Mapping[str, int]  # pages, by reason
    unknown_templates: Mapping[str, int]  # calls of the commonest, in falling order
    language: str = "en"
    expand: str = BUILTIN
    template_gaps: Mapping[str, int] = field(default_factory=dict)  # calls of the wiki's own templates, by reason
    timed_out_pages: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()  # about the dump's parts and its templates
    pages_without_modules: tuple[str, ...] = ()  # those whose modules killed a worker


@dataclass(frozen=True, slots=True)
class DumpPass:
    dump: Dump
    renderer: Renderer
    cache: PathLike | None
    progress: Progress
    titles: tuple[str, ...] | None = None  # normalised; None for the whole dump
    counts: Counts = field(default_factory=Counts)  # of the batches given so far

    @classmethod
    def open(
        cls,
        path: PathLike,
        *,
        tables: bool,
        templates: Mapping[str, Handler] | None,
        expand: str | None,
        language: str | None,
        cache: PathLike | None,
        progress: Progress,
        titles: Titles | None = None,
    ) -> "DumpPass":
        dump = open_dump(path, cache, progress, language=language)
        renderer = Renderer.create(dump.site, tables, templates, expand, template_pages(dump, cache))
        opened = cls(dump, renderer, cache, progress, None if titles is None else read_titles(titles, dump.site))
        if tables and not dump.source.has_tables:
            opened.warn(f"--tables adds nothing, since {path} has no tables or infoboxes")
        return opened

    @property
    def identity(self) -> tuple[object, ...]:
        """Differs between passes that may parse different articles."""
        return self.dump.identity, self.renderer.identity, self.titles

    @property
    def input_files(self) -> list[Path]:
        return [file.path for file in self.dump.files]

    def warn(self, message: str) -> None:
        self.progress.warn(message)
        self.counts.warnings.append(message)

    def describe(self) -> dict[str, Any]:
        """What a manifest says of the dump."""
        return self.dump.describe() if self.titles is None else StoredDump(self.dump, self.cache).describe()

    @contextmanager
    def run(
        self, convert: Convert, checkpoints: Path | None, workers: int | None, scheduler: str | None
    ) -> Iterator[Iterator[bytes | bytearray]]:
        """Start the workers, and give the converted articles in order, some whole lines at a time."""
        with start_workers(workers, scheduler, self.progress) as pool, self._open_portions(pool) as portions:

            def chunks() -> Iterator[bytes | bytearray]:
                conversion = Conversion(self.renderer, convert)
                for batch in convert_all(portions, conversion, checkpoints, pool, self.progress):
                    self.counts.add(batch.counts)
                    for warning in batch.counts.warnings:
                        self.progress.warn(warning)
                    yield batch.data

            yield chunks()
        if self.counts.repeats:
            self.warn(
                f"some pages have the id of an earlier one, such as {listed(self.counts.repeats)}; "
                "only the first of each is written, which need not be the newest"
            )
        for warning in gap_warnings(
            self.counts.template_gaps, self.counts.timed_out_pages, self.counts.pages_without_modules
        ):
            self.warn(warning)

    @contextmanager
    def _open_portions(self, pool: Workers) -> Iterator[Portions]:
        """Chosen titles come from the store, and so do articles that must be joined from passages."""
        dump, source = self.dump, self.dump.source
        templates = self.renderer.expand != BUILTIN and source.has_templates
        if self.titles is None and not source.has_passages:
            with open_articles(dump, self.cache, pool, self.progress, templates=templates) as reader:
                yield of_shards(dump, reader)
            return
        with open_store(
            dump, self.cache, pool, self.progress, templates=templates, expected=self.titles or ()
        ) as store:
            findings = store.findings()
            self.counts.warnings += findings.warnings
            if self.titles is None:
                self.counts.skipped.update(findings.skipped)
                yield of_pages(map(ArticleReader(dump.site).judge, store.joined_pages()), store.count_articles())
                return
            chosen = choose_pages(self.titles, store, dump.site)
            for warning in missing_warnings(chosen, has_redirects=source.has_redirects):
                self.warn(warning)
            yield of_pages(chosen_pages(chosen, store), len(chosen))

    def summary(self) -> ExtractSummary:
        return ExtractSummary(
            articles=self.counts.articles,
            skipped=dict(sorted(self.counts.skipped.items())),
            unknown_templates=commonest(self.counts.unknown_templates, NAMES_REPORTED),
            language=self.dump.site.language,
            expand=self.renderer.expand,
            template_gaps=commonest(self.counts.template_gaps),
            timed_out_pages=tuple(sorted(self.counts.timed_out_pages)),
            warnings=(*self.dump.warnings, *self.counts.warnings),
            pages_without_modules=tuple(sorted(self.counts.pages_without_modules)),
        )
