"""Texts to score, and the files that hold them."""

import unicodedata
from dataclasses import dataclass

from ambigqa_evidence.errors import InputError
from ambigqa_evidence.io import PathLike, Record, read_records
from ambigqa_evidence.io.field_paths import field_at
from ambigqa_evidence.metrics.numbers import number_in


@dataclass(frozen=True, slots=True)
class Pair:
    """A candidate text and the reference or references that it is scored against."""

    candidate: str
    reference: str | tuple[str, ...]
    source: str | None = None  # for bias and factuality, if it is not the reference
    human: float | None = None

    @property
    def references(self) -> tuple[str, ...]:
        return (self.reference,) if isinstance(self.reference, str) else tuple(self.reference)

    @property
    def source_text(self) -> str:
        return "\n".join(self.references) if self.source is None else self.source

    def composed(self) -> "Pair":
        """The pair in NFC, so that an accent is the same whether or not it was saved as a character of its own."""
        source = self.source and composed(self.source)
        return Pair(composed(self.candidate), tuple(map(composed, self.references)), source, self.human)


def composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


@dataclass(frozen=True, slots=True)
class Fields:
    """Where each record keeps the parts of a pair. A dotted name reaches inside, as in `references.0`."""

    candidate: str = "candidate"
    reference: str = "reference"
    source: str | None = None
    human: str | None = None


USUAL_FIELDS = Fields()


def read_pairs(path: PathLike, fields: Fields = USUAL_FIELDS) -> list[Pair]:
    """The pairs in a file of JSON Lines or a JSON array."""
    pairs = [_pair(record, fields) for record in read_records(path)]
    if not pairs:
        raise InputError(f"{path}: no pairs to score; check the step that wrote it")
    return pairs


def _pair(record: Record, fields: Fields) -> Pair:
    candidate = field_at(record, fields.candidate)
    if isinstance(candidate.value, list):
        raise candidate.error(f"a candidate is one text, not a list; choose one, as in {fields.candidate}.0")
    return Pair(
        candidate.label(),
        _texts(field_at(record, fields.reference)),
        "\n".join(_texts(field_at(record, fields.source))) if fields.source else None,
        number_in(field_at(record, fields.human)) if fields.human else None,
    )


def _texts(field: Record) -> tuple[str, ...]:
    if field.value == []:
        raise field.error("the list is empty; give at least one text")
    return field.labels()
