"""Opening a dump: one file or a folder of parts, of any kind and in any packaging."""

import os
from collections.abc import Collection, Iterator
from dataclasses import astuple, dataclass, replace
from functools import cached_property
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
from ambigqa_evidence.wiki.dump import copies
from ambigqa_evidence.wiki.dump.completeness import folder_warnings
from ambigqa_evidence.wiki.dump.describing import date_of, describe_files, hash_whole
from ambigqa_evidence.wiki.dump.files import WANTED, DumpFile, like, probe
from ambigqa_evidence.wiki.dump.folder import list_parts
from ambigqa_evidence.wiki.dump.formats import FORMATS, Format
from ambigqa_evidence.wiki.dump.identity import HashedFile, identify
from ambigqa_evidence.wiki.dump.index import find_index
from ambigqa_evidence.wiki.dump.parts import Inspection, Part
from ambigqa_evidence.wiki.dump.shards import Shard
from ambigqa_evidence.wiki.dump.streams import IndexedPart
from ambigqa_evidence.wiki.dump.xml_pages import WANTED_DUMP
from ambigqa_evidence.wiki.finished import MARKDOWN_NAME

# Raise it with any change to what is stored, or to how a dump is cut into shards, and go on reading the earlier ones.
STORE_FORMAT = 2
FILES_TO_INSPECT = 32
ONE_DUMP = "keep one dump in a folder"


@dataclass(frozen=True)
class Dump:
    site: Site
    identity: str
    parts: tuple[Part, ...]
    files: tuple[HashedFile, ...]  # the parts and their indexes
    warnings: tuple[str, ...] = ()  # about the dump itself; `open_dump` has warned of them
    date: str | None = None  # as the names of its files give it

    @property
    def size(self) -> int:
        return sum(part.file.size for part in self.parts)

    @cached_property
    def source(self) -> Format:
        source, files = FORMATS[self.parts[0].file.kind], [part.file for part in self.parts]
        if not source.is_copy:
            return source
        return replace(
            source,
            has_links=any(file.has_links for file in files),
            has_page_ids=any(file.has_page_ids for file in files),
        )

    @property
    def is_indexed(self) -> bool:
        return all(part.index for part in self.parts)

    @property
    def indexed_parts(self) -> list[IndexedPart]:
        return [IndexedPart(part.file, part.index) for part in self.parts if part.index]

    @property
    def has_index(self) -> bool:
        """Whether single pages can be read without a pass."""
        return self.is_indexed or self.source.entries is not None

    @property
    def can_be_located(self) -> bool:
        """Whether it lacks an index, but one pass can make one."""
        return self.source.has_spots and not self.is_indexed and all(part.file.is_seekable for part in self.parts)

    def describe(self, whole_hashes: dict[Path, str] | None = None) -> dict[str, Any]:
        """What tells this dump from others on any machine. Without `whole_hashes`, this makes them for every file."""
        if whole_hashes is None:
            whole_hashes = self.hash_whole([file.path for file in self.files if not file.is_whole], SILENT)
        described = {"kind": self.source.name, "language": self.site.language, "url": self.site.url, "date": self.date}
        return {**described, "files": describe_files(self.files, whole_hashes)}

    def hash_whole(self, paths: Collection[Path], progress: Progress) -> dict[Path, str]:
        wanted = set(paths)
        return hash_whole([file for file in self.files if file.path in wanted], progress)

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
    indexes = [find_index(part) for part in paths]
    files, identity = identify(paths + [index for index in indexes if index])
    if MARKDOWN_NAME.search(paths[0].name):  # a file's name may be its title
        identity = _joined(identity, [file.name for file in files])
    summary = _find_summary(identity, cache)
    site, parts = _recall(summary, files, paths, indexes) if summary else _inspect(paths)
    for file in files:
        file.stamp.check(file.path)
    source = FORMATS[parts[0].file.kind]
    identity = _as_read(identity, source.reading)
    warnings = [each for part in parts if source.warnings for each in source.warnings(part.file)]
    if given.is_dir():
        warnings += copies.folder_warnings(given, paths) if source.is_copy else folder_warnings(paths)
    for warning in warnings:
        progress.warn(warning)
    if source.is_copy:
        language = language or (None if site.url else copies.hinted_language(given))
        guess = "" if language or site.url else " It names no language, so English is assumed; --language sets another."
        progress.note(f"Reading {given.name} as {source.name}.{guess}")
    language = None if language is None else check_language(language, own=site.language)
    if language and language != site.language:  # it decides what counts as a redirect, so it has its own store
        site, identity = replace(site, language=language), _joined(identity, language)
    return Dump(site, identity, parts, files, tuple(warnings), date_of(given, paths))


def store_folder(identity: str, cache: PathLike | None) -> Path:
    return store_path(cache, identity, STORE_FORMAT)


def summary_of(dump: Dump) -> dict[str, Any]:
    """What inspecting a dump found, as its store keeps it."""

    def layout(file: DumpFile | None) -> list[object] | None:
        if file is None:
            return None
        of_a_copy = [file.container, file.fields, file.has_links, file.has_page_ids] if file.container else []
        return [file.size, file.compression, file.encoding, file.multistream, file.kind, file.is_tar, *of_a_copy]

    namespaces, *others = astuple(dump.site)
    return {
        "name": dump.files[0].name,
        "site": [list(namespaces.items()), *others],
        "parts": [[layout(part.file), layout(part.index)] for part in dump.parts],
    }


def _joined(identity: str, trait: object) -> str:
    return xxhash.xxh3_128_hexdigest(f"{identity} {trait}".encode())


def _as_read(identity: str, reading: int) -> str:
    return _joined(identity, reading) if reading else identity


def _find_summary(identity: str, cache: PathLike | None) -> dict[str, Any]:
    """The dump's kind is not known yet, so each kind's reading is tried."""
    readings = {source.reading for source in FORMATS.values()}
    summaries = {reading: read_summary(store_folder(_as_read(identity, reading), cache)) for reading in readings}
    for reading, summary in summaries.items():
        if summary and FORMATS[DumpFile(Path(), *summary["parts"][0][0]).kind].reading == reading:
            return summary
    return {}


def _recall(
    summary: dict[str, Any], files: tuple[HashedFile, ...], paths: list[Path], indexes: list[Path | None]
) -> tuple[Site, tuple[Part, ...]]:
    stamps = {file.path: file.stamp for file in files}

    def recalled(path: Path, layout: list[Any]) -> DumpFile:
        file = DumpFile(path, *layout)
        return replace(file, fields=tuple(file.fields), stamp=stamps[path])

    parts = tuple(
        Part(recalled(path, layout), recalled(index, index_layout) if index and index_layout else None)
        for path, index, (layout, index_layout) in zip(paths, indexes, summary["parts"], strict=True)
    )
    namespaces, *others = summary["site"]
    return Site(dict(namespaces), *others), parts


def _inspect(paths: list[Path]) -> tuple[Site, tuple[Part, ...]]:
    inspections: list[Inspection] = []
    for path in paths:
        last = inspections[-1].part.file if inspections else None
        if last and last.container and _may_follow(last, path, len(inspections)):
            inspections.append(Inspection(Part(like(last, path)), inspections[-1].site, None))
        else:
            file = copies.recognise(probe(path), last)
            inspections.append(FORMATS[file.kind].inspect(file))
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


def _may_follow(last: DumpFile, path: Path, inspected: int) -> bool:
    """Whether a file of a copy is taken to be like the one before. Its records are checked when they are read."""
    return inspected >= FILES_TO_INSPECT and path.parent == last.path.parent and not last.fields


def _check_one_dump(inspections: list[Inspection]) -> None:
    first, site = inspections[0].part.file, inspections[0].site
    source = FORMATS[first.kind]
    starts: dict[tuple[int, str], Path] = {}
    for found in inspections:
        file = found.part.file
        is_other_kind = (file.kind, file.fields) != (first.kind, first.fields)
        if is_other_kind or (file != first and (source.entries or file.is_tar != first.is_tar)):
            raise InputError(f"{file.path} and {first.path.name} are two dumps; {ONE_DUMP}, or name one of the files")
        if found.site.language != site.language or len({found.site.url, site.url} - {None}) > 1:
            raise InputError(f"{file.path} and {first.path.name} are of different wikis; {ONE_DUMP}")
        if (page := found.first_page) and not source.read_versions and not source.is_copy:
            twin = starts.setdefault((page.id, page.title), file.path)
            if twin != file.path:
                raise InputError(f"{file.path} and {twin.name} both start with {page.title!r}; {ONE_DUMP}")
