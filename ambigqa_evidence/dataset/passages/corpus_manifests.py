"""The manifests of `corpus` and `export`: how a folder's files were made, and whose passages they hold or name."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from ambigqa_evidence.errors import InputError
from ambigqa_evidence.io import Record, read_json, sha256_of

FORMAT_VERSION = 1
CORPUS_MANIFEST = "manifest.json"
EXPORT_MANIFEST = "export.manifest.json"
CONTENTS_FOLDER = "contents"  # Pyserini reads every file of a folder, so these shards are kept from the manifest
SERIAL_IDS, CONTENT_IDS = "serial", "content"


@dataclass(frozen=True, slots=True)
class CorpusMark:
    """Which corpus a file belongs to."""

    ids: str  # "content" if an id names the same passage in every corpus, else "serial"
    fingerprint: str


@dataclass(frozen=True, slots=True)
class FolderManifest:
    """The inputs, settings and counts of one run of `corpus` or `export`, and the files that it wrote."""

    command: str
    package_version: str
    signature: str  # the version and settings on one line, to quote beside a result
    settings: dict[str, Any]
    inputs: dict[str, Any]
    corpus: CorpusMark | None  # None for an export without passages
    files: list[dict[str, Any]]  # each one's "name" within the folder, "bytes" and "sha256"
    counts: dict[str, Any]


def describe_file(name: str, path: Path) -> dict[str, Any]:
    """An entry of `FolderManifest.files`."""
    return {"name": name, "bytes": path.stat().st_size, "sha256": sha256_of(path)}


def encode_folder_manifest(manifest: FolderManifest, earlier: Sequence[FolderManifest] = ()) -> bytes:
    """`earlier` are the manifests of other exports that still have files in the folder."""
    record = {"format_version": FORMAT_VERSION, **asdict(manifest)}
    if earlier:
        record["earlier"] = list(map(asdict, earlier))
    # Not orjson, which refuses an input whose name is not UTF-8.
    return f"{json.dumps(record, indent=2, ensure_ascii=False)}\n".encode(errors="replace")


def read_corpus_manifest(folder: Path) -> FolderManifest | None:
    """The manifest of a folder that `corpus` wrote. Other tools' files of that name give None."""
    path = folder / CORPUS_MANIFEST
    if not path.is_file():
        return None
    record = read_json(path)
    is_ours = isinstance(record.value, dict) and record.value.get("command") == "corpus"
    return _decode_all(record, path)[0] if is_ours else None


def read_export_manifests(folder: Path) -> list[FolderManifest]:
    """The manifests of the exports that have files in a folder, newest first."""
    path = folder / EXPORT_MANIFEST
    return _decode_all(read_json(path), path) if path.is_file() else []


def corpus_files(folder: Path) -> list[Path] | None:
    """The shards in order, if `corpus` wrote this folder."""
    home = folder.parent if folder.name == CONTENTS_FOLDER and not (folder / CORPUS_MANIFEST).exists() else folder
    manifest = read_corpus_manifest(home)
    if manifest is None:
        return None
    for file in manifest.files:
        path = home / file["name"]
        if not path.is_file() or path.stat().st_size != file["bytes"]:
            raise InputError(
                f"{path}: missing, or not the file that {home / CORPUS_MANIFEST} lists; "
                "copy the whole folder, or run `ambigqa-evidence corpus` again"
            )
    return [home / file["name"] for file in manifest.files]


def recorded_corpus(path: Path) -> CorpusMark | None:
    """The corpus of an export's file, by the manifest beside it. None if there is none, or the file has changed."""
    for manifest in read_export_manifests(path.parent):
        for file in manifest.files:
            if file["name"] == path.name and file == describe_file(path.name, path):
                return manifest.corpus
    return None


def _decode_all(record: Record, path: Path) -> list[FolderManifest]:
    try:
        if record.field("format_version").value in range(1, FORMAT_VERSION + 1):
            earlier = record.get("earlier")
            return [_decode(each) for each in (record, *(earlier.elements() if earlier else ()))]
    except InputError as error:
        problem = str(error).rpartition("; ")[0]
        raise InputError(f"{problem}; the manifest is damaged, so write the folder again, or remove it") from error
    raise InputError(f"{path}: written by a newer ambigqa-evidence; upgrade to read it")


def _decode(record: Record) -> FolderManifest:
    def mapping(name: str) -> dict[str, Any]:
        return dict(record.field(name).mapping())

    corpus = record.get("corpus")
    return FolderManifest(
        command=record.field("command").text(),
        package_version=record.field("package_version").text(),
        signature=record.field("signature").text(),
        settings=mapping("settings"),
        inputs=mapping("inputs"),
        corpus=CorpusMark(corpus.field("ids").text(), corpus.field("fingerprint").text()) if corpus else None,
        files=[_decode_file(file) for file in record.field("files").elements()],
        counts=mapping("counts"),
    )


def _decode_file(record: Record) -> dict[str, Any]:
    name = record.field("name").text()
    if Path(name).anchor or ".." in Path(name).parts:  # a new corpus deletes the files of the old one
        raise record.error("the file is outside the folder; correct its name")
    return {"name": name, "bytes": record.field("bytes").value, "sha256": record.field("sha256").text()}
