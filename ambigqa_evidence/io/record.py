"""A value from a user's file. Asking it for the wrong type raises an error that names its place."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice
from typing import Any

from ambigqa_evidence.errors import InputError

MAX_RECORD_CHARACTERS = 64_000_000
WHOLE_NUMBER = re.compile(r"-?\d{1,18}")
SHOWN_CHARACTERS = 60
SHOWN_FIELDS = 30
EXACT_IN_A_FLOAT = 10**15
LIKENESS_OF_A_TYPO = 0.86  # "used_querys" is one for "used_queries"; "annotators" is none for "annotations"


@dataclass(frozen=True, slots=True)
class Record:
    value: Any
    file: str
    place: str = ""  # "line 3", "record 12" or "row 7"
    trail: str = ""  # the path from there to this value: "annotations[0].answer"

    @property
    def where(self) -> str:
        return ", ".join(part for part in (self.file, self.place, self.trail) if part)

    def error(self, problem: str) -> InputError:
        """The error to raise. `problem` says what is wrong and, after a semicolon, what to do."""
        return InputError(f"{self.where}: {problem}")

    def mistyped(self, expected: str) -> InputError:
        return self.error(f"expected {expected}, but found {describe(self.value)}; correct it")

    def get(self, *names: str) -> "Record | None":
        """The first of these fields that is there and not null."""
        fields = self.mapping()
        return next((self._field(name) for name in names if fields.get(name) is not None), None)

    def optional(self, name: str) -> "Record | None":
        """As `get`, but a field whose name looks like a typo for this one is refused."""
        if name not in self.mapping():
            keys = {key.lower(): key for key in self.value}
            if typos := get_close_matches(name, keys, 1, LIKENESS_OF_A_TYPO):
                raise self.error(f'no "{name}", but a field {shown(keys[typos[0]])}; correct that name, or remove it')
        return self.get(name)

    def field(self, name: str, *other_names: str) -> "Record":
        """As `get`, for a field that must be there."""
        found = self.get(name, *other_names)
        if found is not None:
            return found
        raise self.no_field(name, "add it, or check that this is the right file")

    def no_field(self, name: str, remedy: str) -> InputError:
        """The error for a field that is null or absent. It lists the fields that are there."""
        if self.mapping().get(name, "") is None:
            return self.error(f'"{name}" is null; give it a value')
        return self.error(f'no "{name}" among its fields ({listed(_field_names(self.value))}); {remedy}')

    def mapping(self) -> Mapping[str, Any]:
        if not isinstance(self.value, dict):
            raise self.mistyped("an object")
        return self.value

    def entries(self) -> Iterator[tuple[str, "Record"]]:
        """An object's keys, each with its value."""
        return ((name, self._field(name)) for name in self.mapping())

    def elements(self) -> list["Record"]:
        """A list's values."""
        if not isinstance(self.value, list):
            raise self.mistyped("a list")
        return [Record(value, self.file, self.place, f"{self.trail}[{n}]") for n, value in enumerate(self.value)]

    def text(self) -> str:
        if not isinstance(self.value, str):
            raise self.mistyped("a string")
        return self.value

    @property
    def is_nan(self) -> bool:
        """How pandas writes an empty cell."""
        return isinstance(self.value, float) and math.isnan(self.value)

    def label(self) -> str:
        """A string, or a whole number as its digits: tools write the answer or title "1984" also as 1984 or 1984.0."""
        return str(int(self.value)) if _is_whole(self.value) else self.text()

    def answer(self) -> str:
        """A label, or any other number. It is empty for NaN."""
        if isinstance(self.value, float) and not self.value.is_integer():
            return "" if self.is_nan else repr(self.value)
        return self.label()

    def integer(self) -> int:
        """A whole number, which tools also write as its digits."""
        if _is_whole(self.value) or (isinstance(self.value, str) and WHOLE_NUMBER.fullmatch(self.value)):
            return int(self.value)
        raise self.mistyped("a whole number")

    def labels(self) -> tuple[str, ...]:
        """A list of labels, or a lone one."""
        if isinstance(self.value, list):
            return tuple(element.label() for element in self.elements())
        if not isinstance(self.value, str | int | float):
            raise self.mistyped("a list of strings")
        return (self.label(),)

    def identifier(self) -> str:
        """An id with all its digits, whether it was written as a string or as a number."""
        if isinstance(self.value, float) and not _is_whole(self.value):
            raise self.error(
                f"the id {self.value!r} is a decimal number and may have lost digits; write ids as strings"
            )
        identifier = self.label().strip()
        if not identifier:
            raise self.error("the id is empty; give every record one")
        return identifier

    def _field(self, name: str) -> "Record":
        step = name if name.isidentifier() else shown(name)
        return Record(self.value[name], self.file, self.place, f"{self.trail}.{step}" if self.trail else step)


def shown(text: str) -> str:
    """A user's text for a message: quoted, short, on one line and without control characters."""
    return repr(text if len(text) <= SHOWN_CHARACTERS else text[:SHOWN_CHARACTERS] + "...")


def listed(names: Iterable[str]) -> str:
    return ", ".join(map(shown, islice(names, SHOWN_FIELDS))) or "none"


def _is_whole(value: object) -> bool:
    return type(value) is int or (isinstance(value, float) and value.is_integer() and abs(value) < EXACT_IN_A_FLOAT)


def _field_names(fields: Mapping[str, Any]) -> Iterator[str]:
    """The names in an object, and then the dotted names one level down."""
    yield from fields
    for name, value in fields.items():
        inner = value[0] if isinstance(value, list) and value else value
        if isinstance(inner, dict):
            yield from (f"{name}.{inner_name}" for inner_name in inner)


def describe(value: object) -> str:
    if isinstance(value, str):
        return f"the string {shown(value)}"
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if isinstance(value, int | float):
        return f"the number {value}"
    if isinstance(value, bytes):
        return "bytes that are not UTF-8"
    return "a list" if isinstance(value, list) else "an object"
