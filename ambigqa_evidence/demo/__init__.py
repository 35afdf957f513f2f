"""A whole build on a tiny wiki of invented subjects. Each question's id names the case that it shows."""

from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from ambigqa_evidence.builder import BuildResult, build_evidence
from ambigqa_evidence.io import atomic_output


def build_demo(folder: Path) -> BuildResult:
    """Write the evidence to the folder, and the dump and the questions in `inputs/` below it."""
    dump, questions = folder / "inputs" / "demo.xml", folder / "inputs" / "demo.json"
    for path in (dump, questions):
        with atomic_output(path) as stream:
            stream.write((files(__name__) / "inputs" / path.name).read_bytes())
    with TemporaryDirectory() as cache:
        (result,) = build_evidence(dump, questions, folder, cache=cache)
    return result
