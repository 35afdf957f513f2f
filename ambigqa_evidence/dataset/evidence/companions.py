"""Finding the manifest and the provenance of an evidence file, in its folder or its zip."""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from ambigqa_evidence.dataset.evidence.files import COMPANION_NAME, EvidenceFile, companion_name
from ambigqa_evidence.dataset.evidence.manifest import Manifest, manifest_path, read_manifests
from ambigqa_evidence.dataset.evidence.provenance import provenance_path
from ambigqa_evidence.dataset.questions.names import stem
from ambigqa_evidence.errors import InputError
from ambigqa_evidence.io import InputFile, PathLike, read_blocks, siblings, size_of
from ambigqa_evidence.runtime import SILENT, Progress

BLOCK_BYTES = 1 << 20

Pair = dict[str, InputFile]  # the companions of one name, by kind: "manifest" and "provenance"


class Companions:
    """The companions that bear an evidence file's name, or else those whose manifest has its hash."""

    def __init__(self, file: EvidenceFile, progress: Progress) -> None:
        self._file, self._progress = file, progress
        places = list(dict.fromkeys([file.input_file, file.path]))  # a zip's companions may also lie beside it
        pairs = [(place, name, pair) for place in places for name, pair in _pairs_beside(place).items()]
        self.files: Pair = next((pair for place, name, pair in pairs if name == companion_name(place)), {})
        forms = read_manifests(self.files["manifest"]) if "manifest" in self.files else []
        self.manifest = next((form for form in forms if stem(form.file_name) in map(stem, places)), None)
        self.is_verified = self.manifest is not None and self._has_our_hash(self.manifest)
        if not self.is_verified:
            for pair, manifest in _manifests_in(pair for _, _, pair in pairs):
                if self._has_our_hash(manifest):
                    self.files, self.manifest, self.is_verified = pair, manifest, True
                    break

    def _has_our_hash(self, manifest: Manifest) -> bool:
        return self._size in (None, manifest.evidence.get("bytes")) and self._hash == manifest.evidence.get("sha256")

    @cached_property
    def _size(self) -> int | None:
        return size_of(self._file.input_file)

    @cached_property
    def _hash(self) -> str | None:
        if not self._file.path.is_file():  # hashing a pipe would use it up
            return None
        return content_hash(self._file.input_file, f"Checking {self._file.name}", self._progress)


def content_hash(file: InputFile, label: str = "", progress: Progress = SILENT) -> str:
    """The SHA-256 of a file, once decompressed."""
    digest = hashlib.sha256()
    with progress.step(label, size_of(file), "B") as advance:
        for block in read_blocks(file, BLOCK_BYTES):
            digest.update(block)
            advance(len(block))
    return digest.hexdigest()


def companion_paths(path: PathLike) -> tuple[Path, Path]:
    """Where the provenance and the manifest of evidence at this path are written."""
    folder, name = Path(path).parent, companion_name(path)
    return provenance_path(folder, name), manifest_path(folder, name)


def with_companions(files: Iterable[EvidenceFile]) -> list[Path]:
    """What no output may overwrite: evidence files, and the paths of their provenance and manifests."""
    return [path for file in files for path in (file.path, *companion_paths(file.path))]


def _pairs_beside(file: InputFile) -> dict[str, Pair]:
    pairs: dict[str, Pair] = {}
    for name, sibling in siblings(file).items():
        if found := COMPANION_NAME.fullmatch(name):
            pairs.setdefault(found["name"], {}).setdefault(found["kind"], sibling)
    return pairs


def _manifests_in(pairs: Iterable[Pair]) -> Iterator[tuple[Pair, Manifest]]:
    for pair in pairs:
        with suppress(InputError):  # another program's manifest, or an export's
            yield from ((pair, form) for form in (read_manifests(pair["manifest"]) if "manifest" in pair else ()))
