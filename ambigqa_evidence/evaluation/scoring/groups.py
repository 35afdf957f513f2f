"""`--by`: the figures for each value of a field of the question file."""

import json
import math
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from ambigqa_evidence.errors import OptionError
from ambigqa_evidence.evaluation.intervals import Interval
from ambigqa_evidence.evaluation.scoring.columns import Columns, Comparison, compare_columns, intervals_of
from ambigqa_evidence.evaluation.scoring.gold import Gold

MOST_GROUPS = 1000

Value = str | float | bool | None


@dataclass(frozen=True, slots=True)
class Group:
    """The questions that agree in some fields, and their figures in per cent."""

    values: Mapping[str, Value]  # by field; None where it is null or absent
    questions: int
    figures: Mapping[str, float]
    counts: Mapping[str, int]  # of the questions that each figure is over
    intervals: Mapping[str, Interval]
    baseline: Mapping[str, Comparison]


def field_names(by: str | Iterable[str]) -> list[str]:
    """Each may be several, with commas between them."""
    names = (name.strip() for each in ([by] if isinstance(by, str) else by) for name in each.split(","))
    return list(dict.fromkeys(filter(None, names)))


def groups_of(gold: Gold, fields: Sequence[str], columns: Columns, baseline: Columns) -> tuple[Group, ...]:
    """A group for each combination of values that a scored question has, in the order of the values."""
    members: dict[tuple[Value, ...], list[str]] = {}
    for identifier in dict.fromkeys(key for column in columns.values() for key in column) if fields else ():
        kept = gold.kept.get(identifier, {})
        members.setdefault(tuple(_value(kept.get(name)) for name in fields), []).append(identifier)
    if len(members) > MOST_GROUPS:
        raise OptionError(
            f"{gold.name}: {', '.join(fields)} makes {len(members):,} groups, and at most {MOST_GROUPS:,} are scored; "
            "choose a field with few values, such as a type"
        )
    origins, groups = gold.origins, []
    for values in sorted(members, key=lambda values: list(map(_order, values))):
        own, other = _only(members[values], columns), _only(members[values], baseline)
        figures = {name: 100 * fmean(column.values()) for name, column in own.items()}
        counts = {name: len(column) for name, column in own.items()}
        intervals, comparisons = intervals_of(own, origins), compare_columns(other, own, origins)
        groups.append(
            Group(dict(zip(fields, values, strict=True)), len(members[values]), figures, counts, intervals, comparisons)
        )
    return tuple(groups)


def value_text(value: Value) -> str:
    if value is None or isinstance(value, bool):
        return str(value).lower()
    return value if isinstance(value, str) else str(value).removesuffix(".0")


def _only(identifiers: Sequence[str], columns: Columns) -> Columns:
    parts = {name: {key: column[key] for key in identifiers if key in column} for name, column in columns.items()}
    return {name: column for name, column in parts.items() if column}


def _value(value: object) -> Value:
    if isinstance(value, str):
        return unicodedata.normalize("NFC", " ".join(value.split())) or None
    if value is None or isinstance(value, int | float):
        return value
    return json.dumps(value, ensure_ascii=False, sort_keys=True, default=str)


def _order(value: Value) -> tuple[bool, float, str]:
    """Numbers by size, also in a table's cells; then words; then no value."""
    try:
        number = float(value_text(value))
    except ValueError:
        number = math.inf
    return value is None, number if math.isfinite(number) else math.inf, value_text(value)
