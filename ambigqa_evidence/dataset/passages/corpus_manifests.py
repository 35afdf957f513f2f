"""The manifests of `corpus` and `export`: how a folder's files were made, and whose passages they hold or name."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ambigqa_evidence.dataset.manifests import ListedFile, ManifestFormat, describe_file
from ambigqa_evidence.errors import InputError
from ambigqa_evidence.io import PathLike, read_json

CORPUS_MANIFEST = "manifest.json"
EXPORT_MANIFEST = "export.manifest.json"
CONTENTS_FOLDER = "contents"  # Pyserini reads every file of a folder, so these shards are kept from the manifest
TSV_NAME, BEIR_NAME = "passages.tsv", "corpus.jsonl"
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
    files: list[ListedFile]
    counts: dict[str, Any]
    licence: str | None = None  # of the text


CORPUS_MANIFESTS = ManifestFormat(FolderManifest, 1, "run `ambigqa-evidence corpus` again")
EXPORT_MANIFESTS = ManifestFormat(FolderManifest, 1, "export again")


def read_corpus_manifest(folder: Path) -> FolderManifest | None:
    """The manifest of a folder that `corpus` wrote. Other tools' files of that name give None."""
    path = folder / CORPUS_MANIFEST
    if not path.is_file():
        return None
    record = read_json(path)
    is_ours = isinstance(record.value, dict) and record.value.get("command") == "corpus"
    return CORPUS_MANIFESTS.read(path)[0] if is_ours else None


def corpus_manifest_of(corpus: PathLike) -> FolderManifest | None:
    """The manifest of the `corpus` or `export` that wrote these passages: a folder, or an unchanged file of one."""
    path = Path(corpus).absolute()
    folder = path if path.is_dir() else path.parent
    if folder.name == CONTENTS_FOLDER and not (folder / CORPUS_MANIFEST).exists():
        folder = folder.parent
    manifest = read_corpus_manifest(folder)
    if manifest and path.is_dir():
        return manifest
    passages = [path / TSV_NAME, path / BEIR_NAME] if path.is_dir() else [path]
    sizes = {file: file.stat().st_size for file in passages if file.is_file()}
    for each in filter(None, [manifest, *EXPORT_MANIFESTS.read(folder / EXPORT_MANIFEST)]):
        if any(sizes.get(folder / file["name"]) == file["bytes"] for file in each.files):
            return each
    return None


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
    for manifest in EXPORT_MANIFESTS.read(path.parent / EXPORT_MANIFEST):
        for file in manifest.files:
            if file["name"] == path.name and file == describe_file(path.name, path):
                return manifest.corpus
    return None
