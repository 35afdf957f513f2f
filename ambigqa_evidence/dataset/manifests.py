"""The versioned manifest that stands beside evidence, a corpus or an export, and says how its files were made."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import MISSING, asdict, dataclass, fields, is_dataclass
from pathlib import Path
from types import UnionType
from typing import Any, Generic, TypedDict, TypeVar, get_args, get_origin
from urllib.parse import urlsplit

from ambigqa_evidence.errors import InputError
from ambigqa_evidence.io import InputFile, PathLike, Record, ZipMember, read_json, sha256_of

M = TypeVar("M")

WIKIPEDIA_LICENCE = "CC BY-SA 4.0 (3.0 for text from before June 2023)"


class ListedFile(TypedDict):
    """A file as a manifest describes it."""

    name: str  # within the manifest's folder
    bytes: int
    sha256: str


def describe_file(name: str, path: PathLike) -> ListedFile:
    return {"name": name, "bytes": Path(path).stat().st_size, "sha256": sha256_of(path)}


def licence_of(dumps: Iterable[Mapping[str, Any]]) -> str:
    """The licence of the text that came from these sources, each as a manifest describes it."""
    hosts = [urlsplit(dump.get("url") or "").hostname or "" for dump in dumps] or [""]
    return "; ".join(dict.fromkeys(map(_licence_at, hosts)))


def _licence_at(host: str) -> str:
    if not host:
        return f"that of the source; Wikipedia's is {WIKIPEDIA_LICENCE}"
    return WIKIPEDIA_LICENCE if f".{host}".endswith(".wikipedia.org") else f"that of {host}"


@dataclass(frozen=True, slots=True)
class ManifestFormat(Generic[M]):
    """Reads and writes one kind of manifest, whose keys are the fields of a dataclass.

    A field that a later version adds needs a default. Several runs can have files in one folder, so a manifest also
    carries those of the other runs.
    """

    record: type[M]
    version: int
    remedy: str  # for a damaged manifest, such as "build again"
    others_key: str = "earlier"
    has_one_other: bool = False  # then the key holds an object, and not a list

    def read(self, path: InputFile) -> list[M]:
        """The manifest of the last run and then those of the others, or nothing if there is no such file."""
        if not isinstance(path, ZipMember) and not Path(path).is_file():
            return []
        try:
            record = read_json(path)
            if record.field("format_version").value in range(1, self.version + 1):
                records = [record]
                if others := record.get(self.others_key):
                    records += [others] if self.has_one_other else others.elements()
                return [_decode(each, self.record) for each in records]
        except InputError as error:
            problem = str(error).rpartition("; ")[0]
            raise InputError(f"{problem}; the manifest is damaged, so {self.remedy}, or remove it") from error
        raise InputError(f"{path}: written by a newer ambigqa-evidence; upgrade to read it")

    def read_before_replacing(self, path: InputFile) -> list[M]:
        """As `read`, but damage does not stop the run that mends it."""
        try:
            return self.read(path)
        except InputError:
            return []

    def encode(self, manifest: M, others: Sequence[M] = ()) -> bytes:
        record = {"format_version": self.version, **_encode(manifest)}
        if others:
            record[self.others_key] = _encode(others[0]) if self.has_one_other else list(map(_encode, others))
        # Not orjson, which refuses a seed beyond 64 bits, and an input whose name is not UTF-8.
        return f"{json.dumps(record, indent=2, ensure_ascii=False)}\n".encode(errors="replace")


def _encode(manifest: Any) -> dict[str, Any]:
    return asdict(manifest)


def _decode(record: Record, kind: Any) -> Any:
    """The record's value, checked against the annotation `kind`."""
    origin = get_origin(kind)
    if origin is UnionType:  # with None
        return _decode(record, get_args(kind)[0])
    if origin in (list, tuple):
        return origin(_decode(element, get_args(kind)[0]) for element in record.elements())
    if origin is dict:
        return dict(record.mapping())
    if kind is ListedFile:
        return _decode_file(record)
    if is_dataclass(kind):
        return _decode_fields(record, kind)
    return record.text() if kind is str else record.value


def _decode_fields(record: Record, kind: Any) -> Any:
    values = {}
    for field in fields(kind):
        if value := record.get(field.name):
            values[field.name] = _decode(value, field.type)
        elif isinstance(field.type, UnionType):
            values[field.name] = None
        elif field.default is MISSING and field.default_factory is MISSING:
            raise record.no_field(field.name, "add it")
    return kind(**values)


def _decode_file(record: Record) -> ListedFile:
    name = record.field("name").text()
    if Path(name).anchor or ".." in Path(name).parts:  # a new corpus deletes the files of the old one
        raise record.error("the file is outside the folder; correct its name")
    return {"name": name, "bytes": record.field("bytes").integer(), "sha256": record.field("sha256").text()}
