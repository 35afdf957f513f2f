"""Finding a value in a record by a column's name or a dotted path, such as `gold.wiki`."""

import ast
import json
import re
import warnings
from dataclasses import replace
from functools import lru_cache
from typing import Any

from ambigqa_evidence.io.record import Record

SEPARATORS = re.compile(r"[\W_]+")
INDEX = re.compile(r"\[(\d*)\]")
PACKED = re.compile(r"""\s*(\[\s*\]|\[[\s\[{]*["'].*\]|\{\s*["'].*\})\s*""", re.DOTALL)
QUOTED_ITEM = re.compile(r"""('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")(?:\s*([,:]))?""")
MAX_LITERAL_CHARACTERS = 1_000_000  # Python's parser takes hundreds of bytes for each


def find(record: Record, *paths: str) -> Record | None:
    """The value at the first of these paths that has one.

    A path that passes through a list gives a list, unless its next step is a position (`answers.0` or `answers[0]`).
    """
    for path in paths:
        if (found := _follow(record, _steps(path))) is not None:
            return found
    return None


def field_at(record: Record, path: str) -> Record:
    """As `find`, for a value that must be there."""
    if (found := find(record, path)) is None:
        raise record.no_field(path, "check that name or path, in which positions count from 0")
    return found


def find_all(record: Record, *paths: str) -> list[Record]:
    """Every value at any of these paths, without the lists around them."""
    return [leaf for path in paths if (found := find(record, path)) for leaf in leaves(found)]


def leaves(field: Record) -> list[Record]:
    field = unpacked(field)
    if isinstance(field.value, list):
        return [leaf for element in field.elements() for leaf in leaves(element)]
    return [] if field.value is None else [field]


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    """A field's name without its case and separators, so that `QuestionId` finds `question_id`."""
    return SEPARATORS.sub("", name).lower()


def unpacked(field: Record) -> Record:
    """A list or an object in the place of a string that spells one, as a table's cells do."""
    if isinstance(field.value, str) and PACKED.fullmatch(field.value):
        value = parse_literal(field.value.strip())
        if isinstance(value, list | dict):
            return replace(field, value=value)
    return field


def parse_literal(text: str) -> Any:
    """A value as JSON writes it, or Python, or NumPy, which leaves out the commas. None if the text is none."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        if len(text) > MAX_LITERAL_CHARACTERS:
            return None
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about backslashes in the user's text
            return ast.literal_eval(QUOTED_ITEM.sub(lambda item: item[1] + (item[2] or ","), text))
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return None


@lru_cache(maxsize=1024)
def _steps(path: str) -> tuple[str, ...]:
    return tuple(step for step in INDEX.sub(r".\1", path).split(".") if step)


@lru_cache(maxsize=1024)
def _by_folded_name(names: tuple[Any, ...]) -> dict[str, str]:
    return {folded(name): name for name in reversed(names) if isinstance(name, str)}


def _follow(record: Record, steps: tuple[str, ...]) -> Record | None:
    if not steps:
        return None if record.value is None else record
    record = unpacked(record)
    if isinstance(record.value, list):
        return _follow_list(record, steps)
    if not isinstance(record.value, dict):
        return None
    for length in range(len(steps), 0, -1):  # a flattened table has dots in its column names
        name = ".".join(steps[:length])
        key = name if name in record.value else _by_folded_name(tuple(record.value)).get(folded(name))
        if key is not None and (field := record.get(key)):
            return _follow(field, steps[length:])
    return None


def _follow_list(record: Record, steps: tuple[str, ...]) -> Record | None:
    if steps[0].isdecimal():
        chosen = record.elements()[int(steps[0]) :]
        return _follow(chosen[0], steps[1:]) if chosen else None
    found = [field.value for element in record.elements() if (field := _follow(element, steps))]
    return replace(record, value=found, trail=f"{record.trail}[].{'.'.join(steps)}") if found else None
