"""The records of a dump in JSON Lines, and their fields, any of which may be absent or null."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

import orjson

from ambigqa_evidence.wiki.dump.files import DumpFile
from ambigqa_evidence.wiki.dump.index import LINE_END
from ambigqa_evidence.wiki.dump.shards import Chunk

Value = TypeVar("Value")

WHOLE_NUMBER = re.compile(r"([0-9]{1,18})(?:\.0)?")


def filled_lines(chunks: Iterable[Chunk]) -> Iterator[tuple[Chunk, bytes]]:
    for chunk in chunks:
        for written in io.BytesIO(chunk.data):  # several times as fast as `split`
            if (line := written.removeprefix(codecs.BOM_UTF8).removesuffix(LINE_END)) and not line.isspace():
                yield chunk, line


def json_records(chunks: Iterable[Chunk], file: DumpFile) -> Iterator[tuple[Chunk, Any]]:
    return ((chunk, parse_line(line, chunk, file)) for chunk, line in filled_lines(chunks))


def parse_line(line: bytes, chunk: Chunk, file: DumpFile) -> Any:
    try:
        return orjson.loads(line)
    except orjson.JSONDecodeError as error:
        if chunk.ends_file and chunk.data.endswith(line):
            raise file.cut_short() from error
        raise file.fault(chunk.offset, f"a line is not JSON ({error.msg})") from error


def field_in(record: object, kind: type[Value], *path: str) -> Value | None:
    for name in path:
        record = record.get(name) if isinstance(record, dict) else None
    return record if isinstance(record, kind) else None


def number_in(record: object, *path: str) -> int | None:
    """A tool that filters a dump may write a number as text, or as 7.0."""
    found = WHOLE_NUMBER.fullmatch(str(field_in(record, object, *path)))
    return int(found[1]) if found else None
