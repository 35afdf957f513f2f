"""`NAME.manifest.json`: what a build was given, how it was set, and what came out."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any

from ambigqa_evidence.dataset.manifests import ManifestFormat
from ambigqa_evidence.io import InputFile, PathLike, sha256_of

FORMAT_VERSION = 3


@dataclass(frozen=True, slots=True)
class Manifest:
    """The inputs, settings and counts of the build that wrote one evidence file."""

    package_version: str
    signature: str  # the version and settings on one line, to quote beside a result
    settings: dict[str, Any]
    inputs: dict[str, Any]
    evidence: dict[str, Any]  # the file's "name", "bytes" and "sha256"
    counts: dict[str, Any]
    unknown_templates: dict[str, int]  # the commonest in prose
    template_gaps: dict[str, int] = field(default_factory=dict)  # calls that failed or passed a limit, by reason
    timed_out_pages: tuple[str, ...] = ()  # whose templates the time limit stopped, so that a rebuild may differ
    pages_without_modules: tuple[str, ...] = ()  # rendered without Lua, since it ended their worker twice
    licence: str | None = None  # of the text

    @property
    def file_name(self) -> str:
        return str(self.evidence.get("name", ""))

    # Version 1 has no language, judge or model among its settings.

    @property
    def matcher(self) -> str:
        return str(self.settings.get("matcher", "exact"))

    @property
    def language(self) -> str:
        return str(self.settings.get("language", "en"))

    @property
    def judge(self) -> str:
        return str(self.settings.get("judge", "words"))

    @property
    def model(self) -> str | None:
        return self.settings.get("model")

    @property
    def layout(self) -> str | None:
        return self._input("questions").get("layout")

    @property
    def dump(self) -> dict[str, Any]:
        return self._input("dump")

    @property
    def hides_answers(self) -> bool:
        return bool(self.settings.get("hide_answers"))

    @property
    def has_gold_pages(self) -> bool:
        return bool(self.counts.get("questions_with_gold_pages"))

    def _input(self, role: str) -> dict[str, Any]:
        described = self.inputs.get(role)
        return described if isinstance(described, dict) else {}


MANIFESTS = ManifestFormat(Manifest, FORMAT_VERSION, "build again", others_key="other_form", has_one_other=True)


def manifest_path(folder: PathLike, name: str) -> Path:
    return Path(folder, f"{name}.manifest.json")


def describe_drafts(name: str, evidence: IO[bytes], provenance: IO[bytes] | None) -> dict[str, Any]:
    """A manifest's `evidence`, from the two files as they have been written but not yet renamed."""

    def sha256(draft: IO[bytes]) -> str:
        draft.flush()
        return sha256_of(draft.name)

    hashes = {"sha256": sha256(evidence), "provenance_sha256": sha256(provenance) if provenance else None}
    return {"name": name, "bytes": evidence.tell(), **hashes}


def read_manifests(path: InputFile) -> list[Manifest]:
    """The manifest of the last build, then that of the other form (with or without answers) if it was built too."""
    return MANIFESTS.read(path)


def encode_manifest(manifest: Manifest, path: Path) -> bytes:
    """What to write at `path`. Both forms of a split share that name, so the other form's manifest is kept inside."""
    others = (each for each in MANIFESTS.read_before_replacing(path) if each.file_name not in ("", manifest.file_name))
    return MANIFESTS.encode(manifest, [each for each in others if (path.parent / each.file_name).exists()])
