"""Saving matplotlib's figures, with the same bytes for the same figure. Needs the plot extra."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ambigqa_evidence.io.files import PathLike, atomic_output
from ambigqa_evidence.options import choose, import_extra

FORMATS: dict[str, dict[str, None]] = {".png": {}, ".svg": {"Date": None}, ".pdf": {"CreationDate": None}}
STYLE = {"font.size": 9, "svg.fonttype": "none", "svg.hashsalt": "", "text.parse_math": False, "text.usetex": False}


def check_picture(path: PathLike) -> None:
    """Fail now, rather than after the scoring, if this picture cannot be drawn."""
    choose("kind of picture", Path(path).suffix.lower(), FORMATS)
    import_extra("matplotlib", "plot")


@contextmanager
def picture(path: PathLike) -> Iterator[Any]:
    """An empty figure, which is saved once it is drawn."""
    check_picture(path)
    suffix = Path(path).suffix.lower()
    with import_extra("matplotlib", "plot").rc_context(STYLE):
        figure = import_extra("matplotlib.figure", "plot").Figure(layout="constrained")
        yield figure
        with atomic_output(path) as stream:
            figure.savefig(stream, format=suffix[1:], dpi=150, metadata=FORMATS[suffix])


def legible(name: str) -> str:
    """A name without the control characters that would make an SVG invalid."""
    return name if name.isprintable() else ascii(name)
