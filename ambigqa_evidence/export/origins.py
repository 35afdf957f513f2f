"""Noticing that a corpus was made from another dump than the evidence, or with other settings."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ambigqa_evidence.dataset.evidence import EvidenceReader, Manifest
from ambigqa_evidence.dataset.passages import FolderManifest, corpus_manifest_of
from ambigqa_evidence.io import PathLike

SHARED_SETTINGS = ("tables", "expand", "language", "templates")

Files = Sequence[Mapping[str, Any]]


def warn_of_other_origin(reader: EvidenceReader, corpus: PathLike) -> None:
    """Warn where both have a manifest, and the two differ in what decides an article's text."""
    manifest = corpus_manifest_of(corpus)
    if manifest and reader.recorded and (differences := list(_differences(reader.recorded, manifest))):
        reader.warn(
            f"the corpus {corpus} was not made as the evidence was, so its passages may lack the answers: "
            f"{'; '.join(differences)}. Make both from one dump with the same options"
        )


def _differences(build: Manifest, corpus: FolderManifest) -> Iterator[str]:
    dump = corpus.inputs.get("dump")
    if _share_a_file(_files_of(build.dump), corpus.files):
        return  # the corpus itself was the build's source
    if build.dump and isinstance(dump, dict) and not _share_a_file(_files_of(build.dump), _files_of(dump)):
        yield f"its dump ({_name_of(dump)}) is not the build's ({_name_of(build.dump)})"
    for name in SHARED_SETTINGS:
        ours, theirs = build.settings.get(name), corpus.settings.get(name)
        if ours is not None and theirs is not None and ours != theirs:
            yield f"{name} is {_shown(theirs)} in the corpus and {_shown(ours)} in the build"


def _name_of(dump: Mapping[str, Any]) -> object:
    """A live wiki has no files."""
    return next((file.get("name") for file in _files_of(dump)), dump.get("url") or "unknown")


def _files_of(dump: Mapping[str, Any]) -> Files:
    files = dump.get("files")
    return [file for file in files if isinstance(file, dict)] if isinstance(files, list) else []


def _share_a_file(files: Files, others: Files) -> bool:
    """Files are the same if their size is, and each hash that both give. Names may differ."""
    return any(
        all(file[key] == other[key] for key in (file.keys() & other.keys()) - {"name"})
        for file in files
        for other in others
    )


def _shown(setting: object) -> str:
    return ("on" if setting else "off") if isinstance(setting, bool) else str(setting or "none")
