"""The pass over a whole dump that `extract` and `corpus` share: opening it, its workers, and its summary."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from ambigqa_evidence.extract.batches import Conversion, Convert, convert_dump
from ambigqa_evidence.extract.counts import NAMES_REPORTED, Counts, commonest
from ambigqa_evidence.io import PathLike
from ambigqa_evidence.render import BUILTIN, Handler, Renderer, gap_warnings
from ambigqa_evidence.runtime import Progress, start_workers
from ambigqa_evidence.wiki.dump import Dump, open_dump
from ambigqa_evidence.wiki.store import open_articles, template_pages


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


@dataclass(frozen=True, slots=True)
class DumpPass:
    dump: Dump
    renderer: Renderer
    cache: PathLike | None
    progress: Progress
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
    ) -> "DumpPass":
        dump = open_dump(path, cache, progress, language=language)
        renderer = Renderer.create(dump.site, tables, templates, expand, template_pages(dump, cache))
        return cls(dump, renderer, cache, progress)

    @property
    def identity(self) -> tuple[str, str]:
        """Differs between passes that may parse different articles."""
        return self.dump.identity, self.renderer.identity

    @property
    def input_files(self) -> list[Path]:
        return [file.path for file in self.dump.files]

    @contextmanager
    def run(
        self, convert: Convert, checkpoints: Path | None, workers: int | None, scheduler: str | None
    ) -> Iterator[Iterator[bytes | bytearray]]:
        """Start the workers, and give the converted articles in the dump's order, some whole lines at a time."""
        needs_templates = self.renderer.expand != BUILTIN and self.dump.source.has_templates
        with (
            start_workers(workers, scheduler, self.progress) as pool,
            open_articles(self.dump, self.cache, pool, self.progress, templates=needs_templates) as reader,
        ):

            def chunks() -> Iterator[bytes | bytearray]:
                conversion = Conversion(reader, self.renderer, convert)
                for batch in convert_dump(self.dump, conversion, checkpoints, pool, self.progress):
                    self.counts.add(batch.counts)
                    yield batch.data

            yield chunks()
        for warning in gap_warnings(self.counts.template_gaps, self.counts.timed_out_pages):
            self.progress.warn(warning)

    def summary(self) -> ExtractSummary:
        return ExtractSummary(
            articles=self.counts.articles,
            skipped=dict(sorted(self.counts.skipped.items())),
            unknown_templates=commonest(self.counts.unknown_templates, NAMES_REPORTED),
            language=self.dump.site.language,
            expand=self.renderer.expand,
            template_gaps=commonest(self.counts.template_gaps),
            timed_out_pages=tuple(sorted(self.counts.timed_out_pages)),
            warnings=(*self.dump.warnings, *gap_warnings(self.counts.template_gaps, self.counts.timed_out_pages)),
        )
