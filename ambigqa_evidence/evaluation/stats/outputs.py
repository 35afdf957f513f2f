"""Checks that stop an output from overwriting an input."""

from collections.abc import Iterable
from pathlib import Path

from ambigqa_evidence.dataset.evidence import EvidenceFile, manifest_path, provenance_path
from ambigqa_evidence.errors import OptionError
from ambigqa_evidence.io import PathLike, first_fields


def refuse_overwriting_questions(output: PathLike) -> None:
    """Raise if `output` holds questions, as it does when a user mistakes the option for an input."""
    if Path(output).is_file() and "question" in first_fields(output):
        raise OptionError(f"{output} holds questions, and would be overwritten; choose another name for the output")


def with_companions(files: Iterable[EvidenceFile]) -> list[Path]:
    """The paths of evidence files, and those that their provenance and manifests would have."""
    return [
        path
        for file in files
        for path in (file.path, *(beside(file.path.parent, file.split) for beside in (provenance_path, manifest_path)))
    ]
