"""Errors that a user can act on. The command line prints them as one line, without a traceback."""

import re
import warnings

CONTROL_CHARACTER = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def without_controls(message: str) -> str:
    """The message with its control characters spelt out, since a terminal would obey them."""
    return CONTROL_CHARACTER.sub(lambda found: repr(found[0])[1:-1], message)


class EvidenceError(Exception):
    """Base of every error that this package raises on purpose."""

    def __str__(self) -> str:
        return without_controls(super().__str__())


class InputError(EvidenceError):
    """A file cannot be used. The message names the file, the place in it and the remedy."""


class UnreadableError(InputError):
    """The system would not give a file's bytes. The file itself may be sound, so a later run can succeed."""


class OptionError(EvidenceError, ValueError):
    """An argument is out of range, or does not go with another."""


class MissingExtraError(EvidenceError, ImportError):
    """A feature needs an optional dependency. The message gives the install command."""


class RunError(EvidenceError):
    """The machine stopped a run: a full disk, a dead worker, a failed download."""


class InputWarning(UserWarning):
    """A job went on, but its result may not be what was meant. The command line prints each such warning once."""


def warn(message: str) -> None:
    """Give an `InputWarning`. Code that has a `Progress` calls its `warn` instead."""
    warnings.warn(without_controls(message), InputWarning, stacklevel=3)
