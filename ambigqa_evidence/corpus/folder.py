"""A corpus's folder. Its shards are written out of sight, and replace an earlier corpus only once all are whole."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain, groupby
from pathlib import Path

from ambigqa_evidence.corpus.formats import CorpusFormat
from ambigqa_evidence.dataset.manifests import ListedFile, describe_file
from ambigqa_evidence.dataset.passages import (
    CONTENTS_FOLDER,
    CORPUS_MANIFEST,
    CORPUS_MANIFESTS,
    EXPORT_MANIFEST,
    EXPORT_MANIFESTS,
    SHARD_NAME,
    FolderManifest,
    read_corpus_manifest,
)
from ambigqa_evidence.errors import OptionError
from ambigqa_evidence.extract import STANDARD_OUTPUT, Chunks, Writer
from ambigqa_evidence.io import atomic_output, explaining_write_errors


def earlier_corpus(folder: Path) -> FolderManifest | None:
    """The manifest of the corpus that a new one would replace. Raises an error if no corpus can go there."""
    if str(folder) == STANDARD_OUTPUT:
        raise OptionError("a corpus needs a folder, and cannot go to standard output; choose another output")
    if folder.exists() and not folder.is_dir():
        raise OptionError(f"{folder} is a file, and a corpus needs a folder; choose another output")
    manifest = read_corpus_manifest(folder)
    if manifest is None and (folder / CORPUS_MANIFEST).exists():
        raise OptionError(f"{folder / CORPUS_MANIFEST} is not the manifest of a corpus; choose another output")
    return manifest


def refuse_other_passages(folder: Path, form: CorpusFormat) -> None:
    """Files that `corpus` did not write are not replaced: an export's qrels would no longer fit its `corpus.jsonl`."""
    ours = _listed_files(folder)
    for path in (folder / form.name_pattern.format(0), *_shards(folder)):
        if path.exists() and path not in ours:
            raise OptionError(
                f"{path} is no part of an earlier corpus, and would be lost; move it, or choose another output"
            )


@contextmanager
def drafts_in(checkpoints: Path) -> Iterator[Path]:
    """A folder for the unfinished shards. A resumed run writes them again from its checkpoints."""
    drafts = checkpoints / "drafts"
    try:
        yield drafts
    finally:
        shutil.rmtree(drafts, ignore_errors=True)


def write_shards(chunks: Chunks, drafts: Path, form: CorpusFormat, write: Writer, size: int) -> list[ListedFile]:
    """Write `size` passages to each file, and describe the files for the manifest."""
    numbered = _numbered_by_shard(chunks, size) if form.is_sharded else ((0, chunk) for chunk in chunks if chunk)
    files = []
    for number, group in groupby(numbered, key=lambda pair: pair[0]):
        name = form.name_pattern.format(number)
        with atomic_output(drafts / name) as stream:
            write(stream, chain([form.header], (chunk for _, chunk in group)))
        files.append(describe_file(name, drafts / name))
    return files


def install(manifest: FolderManifest, drafts: Path, folder: Path) -> None:
    """Move the shards into place. The folder has no manifest meanwhile, so nothing takes a mixture for a corpus."""
    with explaining_write_errors(folder):
        for path in (folder / CORPUS_MANIFEST, *_listed_files(folder), *_shards(folder)):
            path.unlink(missing_ok=True)
        with suppress(OSError):  # absent, or holds a user's files
            (folder / CONTENTS_FOLDER).rmdir()
        for file in manifest.files:
            (folder / file["name"]).parent.mkdir(exist_ok=True)
            (drafts / file["name"]).replace(folder / file["name"])
    with atomic_output(folder / CORPUS_MANIFEST) as stream:
        stream.write(CORPUS_MANIFESTS.encode(manifest))


def outdated_exports(folder: Path, fingerprint: str) -> list[str]:
    """The files of exports in this folder whose passages are of another corpus."""
    exports = EXPORT_MANIFESTS.read_before_replacing(folder / EXPORT_MANIFEST)
    others = (each for each in exports if each.corpus and each.corpus.fingerprint != fingerprint)
    return [file["name"] for each in others for file in each.files if (folder / file["name"]).exists()]


def _listed_files(folder: Path) -> list[Path]:
    earlier = earlier_corpus(folder)
    return [folder / file["name"] for file in earlier.files] if earlier else []


def _shards(folder: Path) -> list[Path]:
    paths = (path for pattern in ("*", f"{CONTENTS_FOLDER}/*") for path in folder.glob(pattern))
    return sorted(path for path in paths if SHARD_NAME.fullmatch(path.name))


def _numbered_by_shard(chunks: Chunks, size: int) -> Iterator[tuple[int, bytes | bytearray]]:
    """The chunks, cut wherever a shard ends, each with its shard's number."""
    lines_done = 0
    for chunk in chunks:
        start, lines_left = 0, chunk.count(b"\n")
        while lines_left:
            lines = min(lines_left, size - lines_done % size)
            end = len(chunk) if lines == lines_left else _after_lines(chunk, start, lines)
            yield lines_done // size, chunk[start:end]
            start, lines_done, lines_left = end, lines_done + lines, lines_left - lines


def _after_lines(chunk: bytes | bytearray, position: int, lines: int) -> int:
    for _ in range(lines):
        position = chunk.index(b"\n", position) + 1
    return position
