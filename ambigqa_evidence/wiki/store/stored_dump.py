"""A dump as the source of a build."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import orjson

from ambigqa_evidence.io import PathLike, atomic_output
from ambigqa_evidence.runtime import SILENT, Progress, Workers
from ambigqa_evidence.runtime.cache import INDEX_DATABASE, PAGES_DATABASE, PLACES_DATABASE, store_path
from ambigqa_evidence.runtime.checksums import DamageError, seal, unseal
from ambigqa_evidence.wiki.dump import Dump, store_folder
from ambigqa_evidence.wiki.store.findings import Findings
from ambigqa_evidence.wiki.store.folder import open_folder
from ambigqa_evidence.wiki.store.included import IncludablePages
from ambigqa_evidence.wiki.store.interface import Wiki
from ambigqa_evidence.wiki.store.lookup import Store, open_store
from ambigqa_evidence.wiki.store.places import files_of
from ambigqa_evidence.wiki.store.templates import TemplatePages, template_pages

HASHES = "hashes"


class StoredDump(Wiki):
    """A dump, with the cache that keeps its store. `is_searched` says that it is read whole even if it has an index."""

    def __init__(self, dump: Dump, cache: PathLike | None = None, *, is_searched: bool = False) -> None:
        self.dump, self.cache = dump, cache
        self.source, self.site, self.identity, self.warnings = dump.source, dump.site, dump.identity, dump.warnings
        self._is_read_whole = is_searched or not dump.has_index
        self._findings = Findings()

    def describe(self) -> dict[str, Any]:
        skipped = {"skipped": self._findings.skipped} if self._findings.skipped else {}
        return self.dump.describe(self._whole_hashes(SILENT)) | skipped

    @contextmanager
    def open_pages(
        self, workers: Workers, progress: Progress, *, templates: bool, expected: Iterable[str] = ()
    ) -> Iterator[Store]:
        with open_store(self.dump, self.cache, workers, progress, templates=templates, expected=expected) as store:
            self._whole_hashes(progress)  # now, while its progress can be shown
            self._findings = store.findings()
            self.warnings = (*self.dump.warnings, *self._findings.warnings)
            yield store

    def template_pages(self) -> TemplatePages:
        templates = template_pages(self.dump, self.cache)
        if not self.source.has_templates:
            return templates
        own, earlier = store_folder(self.identity, self.cache).absolute(), store_path(self.cache, self.identity, 1)
        whole, parts = (own / PAGES_DATABASE, earlier.absolute() / PAGES_DATABASE), tuple(self.dump.indexed_parts)
        index, places, files = own / INDEX_DATABASE, own / PLACES_DATABASE, files_of(self.dump, own)
        return IncludablePages(f"{self.identity} articles", templates, whole, index, places, self.site, parts, files)

    def _whole_hashes(self, progress: Progress) -> dict[Path, str]:
        """Of the sampled files that a build reads whole. The store keeps them, since they take a pass."""
        in_part = set() if self._is_read_whole else {part.file.path for part in self.dump.parts}
        numbers = {file.path: str(number) for number, file in enumerate(self.dump.files)}
        wanted = [file.path for file in self.dump.files if not file.is_whole and file.path not in in_part]
        if not wanted:
            return {}
        with open_folder(self.dump, self.cache, progress) as (folder, _):
            known: dict[str, str] = {}
            with suppress(OSError, DamageError):
                known = orjson.loads(unseal(HASHES, (folder / HASHES).read_bytes()))
            if missing := [path for path in wanted if numbers[path] not in known]:
                known |= {numbers[path]: digest for path, digest in self.dump.hash_whole(missing, progress).items()}
                with atomic_output(folder / HASHES) as file:
                    file.write(seal(HASHES, orjson.dumps(known)))
        return {path: known[numbers[path]] for path in wanted}
