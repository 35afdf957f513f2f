"""Opening a dump: one file or a folder of parts, of any kind and in any packaging."""

import os
from collections.abc import Iterator
from dataclasses import astuple, dataclass, replace
from itertools import chain
from pathlib import Path
from typing import Any

import xxhash

from ambigqa_evidence.errors import InputError
from ambigqa_evidence.io import PathLike
from ambigqa_evidence.language import check_language
from ambigqa_evidence.model import Site
from ambigqa_evidence.runtime import SILENT, Progress
from ambigqa_evidence.runtime.cache import read_summary, store_path
from ambigqa_evidence.wiki.dump.completeness import folder_warnings
from ambigqa_evidence.wiki.dump.files import WANTED, DumpFile, probe
from ambigqa_evidence.wiki.dump.folder import list_parts
from ambigqa_evidence.wiki.dump.formats import FORMATS, Format
from ambigqa_evidence.wiki.dump.identity import HashedFile, identify
from ambigqa_evidence.wiki.dump.index import find_index
from ambigqa_evidence.wiki.dump.parts import Inspection, Part
from ambigqa_evidence.wiki.dump.shards import Shard
from ambigqa_evidence.wiki.dump.streams import IndexedPart
from ambigqa_evidence.wiki.dump.xml_pages import WANTED_DUMP

# Raise it with any change to what is stored, or to how a dump is cut into shards, and go on reading the earlier ones.
STORE_FORMAT = 2
ONE_DUMP = "keep one dump in a folder"


@dataclass(frozen=True, slots=True)
class Dump:
    site: Site
    identity: str
    parts: tuple[Part, ...]
    files: tuple[HashedFile, ...]  # the parts and their indexes
    warnings: tuple[str, ...] = ()  # of parts that seem to be missing or mixed; `open_dump` has noted them

    @property
    def size(self) -> int:
        return sum(part.file.size for part in self.parts)

    @property
    def source(self) -> Format:
        return FORMATS[self.parts[0].file.kind]

    @property
    def is_indexed(self) -> bool:
        return all(part.index for part in self.parts)

    @property
    def indexed_parts(self) -> list[IndexedPart]:
        return [IndexedPart(part.file, part.index) for part in self.parts if part.index]

    def describe(self) -> dict[str, Any]:
        """What tells this dump from others on any machine."""
        files = [{"name": file.name, "bytes": file.size, "xxh128": file.digest} for file in self.files]
        return {"language": self.site.language, "files": files}

    def shards(self) -> Iterator[Shard]:
        """The whole dump in order, in the same shards in every run."""
        shards = chain.from_iterable(self.source.shards(part.file) for part in self.parts)
        return (replace(shard, number=number) for number, shard in enumerate(shards))


def open_dump(
    path: PathLike, cache: PathLike | None = None, progress: Progress = SILENT, language: str | None = None
) -> Dump:
    """Identify a dump and check its two ends. If `cache` holds its store, nothing is decompressed.

    `language` overrides the one that the dump declares.
    """
    # `Path.expanduser` raises for an unknown user. A cluster's workers have another working folder.
    given = Path(os.path.expanduser(path)).absolute()  # noqa: PTH111
    paths = list_parts(given)
    warnings = tuple(folder_warnings(paths)) if given.is_dir() else ()
    for warning in warnings:
        progress.warn(warning)
    indexes = [find_index(part) for part in paths]
    files, identity = identify(paths + [index for index in indexes if index])
    summary = read_summary(store_folder(identity, cache))
    site, parts = _recall(summary, files, paths, indexes) if summary else _inspect(paths)
    for file in files:
        file.stamp.check(file.path)
    language = None if language is None else check_language(language, own=site.language)
    if language and language != site.language:  # it decides what counts as a redirect, so it has its own store
        site, identity = replace(site, language=language), xxhash.xxh3_128_hexdigest(f"{identity} {language}".encode())
    return Dump(site, identity, parts, files, warnings)


def store_folder(identity: str, cache: PathLike | None) -> Path:
    return store_path(cache, identity, STORE_FORMAT)


def summary_of(dump: Dump) -> dict[str, Any]:
    """What inspecting a dump found, as its store keeps it."""

    def layout(file: DumpFile | None) -> list[object] | None:
        return [file.size, file.compression, file.encoding, file.multistream, file.kind, file.is_tar] if file else None

    namespaces, *others = astuple(dump.site)
    return {
        "name": dump.files[0].name,
        "site": [list(namespaces.items()), *others],
        "parts": [[layout(part.file), layout(part.index)] for part in dump.parts],
    }


def _recall(
    summary: dict[str, Any], files: tuple[HashedFile, ...], paths: list[Path], indexes: list[Path | None]
) -> tuple[Site, tuple[Part, ...]]:
    stamps = {file.path: file.stamp for file in files}

    def recalled(path: Path, layout: list[Any]) -> DumpFile:
        return replace(DumpFile(path, *layout), stamp=stamps[path])

    parts = tuple(
        Part(recalled(path, layout), recalled(index, index_layout) if index and index_layout else None)
        for path, index, (layout, index_layout) in zip(paths, indexes, summary["parts"], strict=True)
    )
    namespaces, *others = summary["site"]
    return Site(dict(namespaces), *others), parts


def _inspect(paths: list[Path]) -> tuple[Site, tuple[Part, ...]]:
    inspections = [FORMATS[file.kind].inspect(file) for file in map(probe, paths)]
    filled = [found for found in inspections if found.first_page]
    if not filled:
        raise InputError(f"{paths[0]} holds no pages; {WANTED}")
    _check_one_dump(filled)
    stub = next((found for found in filled if found.has_text is False), None)
    if stub and stub.first_page and not any(found.has_text for found in filled):
        raise InputError(
            f"{stub.part.file.path}: {stub.first_page.title!r} has no text, nor have the pages after it, "
            f"as in a stub dump; {WANTED_DUMP}"
        )
    return filled[0].site, tuple(found.part for found in inspections)


def _check_one_dump(inspections: list[Inspection]) -> None:
    first, site = inspections[0].part.file, inspections[0].site
    source = FORMATS[first.kind]
    starts: dict[tuple[int, str], Path] = {}
    for found in inspections:
        file = found.part.file
        if file.kind != first.kind or (file != first and (source.entries or file.is_tar != first.is_tar)):
            raise InputError(f"{file.path} and {first.path.name} are two dumps; {ONE_DUMP}, or name one of the files")
        if found.site.language != site.language or len({found.site.url, site.url} - {None}) > 1:
            raise InputError(f"{file.path} and {first.path.name} are of different wikis; {ONE_DUMP}")
        if (page := found.first_page) and not source.read_versions:
            twin = starts.setdefault((page.id, page.title), file.path)
            if twin != file.path:
                raise InputError(f"{file.path} and {twin.name} both start with {page.title!r}; {ONE_DUMP}")
