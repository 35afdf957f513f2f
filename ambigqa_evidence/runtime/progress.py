"""Progress reporting for long jobs."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ambigqa_evidence.errors import warn


class Progress:
    """Receives a long job's progress, notes and warnings. Override `step` and `note` to show them."""

    @contextmanager
    def step(self, label: str, total: int | None = None, unit: str = "it") -> Iterator[Callable[[int], object]]:
        """Open a step, and give the function that adds to its count. The unit "B" means bytes."""
        yield lambda amount: None

    def note(self, message: str) -> None:
        """Something that the user should know before the job ends."""

    def warn(self, message: str) -> None:
        """Something that may be wrong. It is an `InputWarning`, or a note for a subclass that overrides `note`."""
        if getattr(self.note, "__func__", None) is Progress.note:
            warn(message)
        else:
            self.note(f"warning: {message}")


SILENT = Progress()
