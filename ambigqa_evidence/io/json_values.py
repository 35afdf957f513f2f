"""Streaming the values of JSON arrays and JSON Lines, with the standard library's parser over a moving window.

ijson 3.6 cannot keep this reader's limits and errors. Its C backend crashes the interpreter on a number of 5,000 digits
(or, with `use_float`, refuses ids over 63 bits), and gives no line or column for a record or an error. It also refuses
the NaN that Python writes, and turns half a surrogate pair into another character. Its Python backend takes eight times
as long as this reader.
"""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

import orjson

from ambigqa_evidence.errors import InputError
from ambigqa_evidence.io.inputs import InputFile, ZipMember, unpack
from ambigqa_evidence.io.record import MAX_RECORD_CHARACTERS, Record, shown
from ambigqa_evidence.io.text import CHUNK_BYTES, read_chunks

MAX_DEPTH = 100
MAX_CONTAINERS = 3_000_000  # in one record; an empty object is two characters in a file and 70 bytes in memory
# TriviaQA keeps its records in one object, which can be many times the limit on a record.
DATA_WRAPPER = re.compile(r'\{\s*"Data"\s*:\s*(?=\[)')
LONGEST_TOKEN = len(r"\ud83d\ude00")  # a fault this near the window's end may only be the end
BLANKS = re.compile(r"[\s\ufeff]*")
SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
SURROGATE = re.compile("[\ud800-\udfff]")


def read_records(file: InputFile) -> Iterator[Record]:
    """The elements of a JSON array, or the values of JSON Lines."""
    return parse_records(read_chunks(file), str(file))


def read_large_records(file: InputFile, advance: Callable[[int], object]) -> Iterator[Record]:
    """`read_records`, twice as fast for as long as a plain file is an array with a compact record on each line."""
    records = length = 0
    if not isinstance(file, ZipMember) and Path(file).is_file():
        for line, value in _compact_lines(Path(file)):
            advance(len(line))
            if value is None:
                return
            records, length = records + 1, length + len(line)
            yield Record(value, str(file), f"record {records} (line {records + 1})")

    def advance_further(count: int) -> None:
        nonlocal length
        advance(max(count - length, 0))
        length = max(length - count, 0)

    yield from islice(parse_records(read_chunks(file, advance_further), str(file)), records, None)


def _compact_lines(path: Path) -> Iterator[tuple[bytes, dict[str, Any] | None]]:
    """Each line with its object, and None at the array's end. It stops at anything else, for the full reader to judge.

    A line that orjson writes back as it was has no repeated key, and no number that it reads otherwise.
    """
    with suppress(OSError, ValueError, TypeError), path.open("rb", CHUNK_BYTES) as lines:
        has_more = lines.read(2) == b"[\n"
        while has_more:
            line = lines.readline(MAX_CONTAINERS)
            has_more = line.endswith(b",\n")
            text = memoryview(line)[: -2 if has_more else -1]
            value = orjson.loads(text)
            if type(value) is not dict or _is_too_deep(value) or not line.endswith(b"\n"):
                return
            if len(written := orjson.dumps(value)) != len(text) or not line.startswith(written):
                return
            yield line, value
            if not has_more and lines.read(3) == b"]\n":
                yield b"[\n]\n", None


def read_json(file: InputFile) -> Record:
    """The one value of a small JSON file."""
    window = _Window(read_chunks(file), str(file))
    window.require_content()
    value = window.take_value()
    if window.peek():
        raise window.error("more follows the first JSON value; give a file with one value")
    return Record(value, window.file)


def first_fields(file: InputFile) -> set[str]:
    """The names in the first record of a file, or of a zip's first member. Empty unless that is a JSON object."""
    try:
        first = file if isinstance(file, ZipMember) else unpack(file)[0]
        return {name for record in islice(read_records(first), 1) for name in record.mapping()}
    except InputError:
        return set()


def parse_records(chunks: Iterable[str], file: str) -> Iterator[Record]:
    window = _Window(chunks, file)
    window.require_content()
    if window.peek() == "[":
        yield from _elements(window)
    elif window.take_match(DATA_WRAPPER):
        yield from _elements(window)
        while window.take(",") or window.take(":"):  # its other fields name the split and the version
            window.take_value()
        if not window.take("}"):
            raise window.error("cut short after its records; download or write the file again")
    else:
        yield from _lines(window)
    if window.peek():
        raise window.error("more follows the end of the JSON array; give one array, or one object a line")


def _lines(window: "_Window") -> Iterator[Record]:
    while window.peek():
        place = f"line {window.line}"
        yield Record(window.take_value(), window.file, place)


def _elements(window: "_Window") -> Iterator[Record]:
    window.take("[")
    number = 0
    while not window.take("]"):
        if number and not window.take(",") and window.peek():
            raise window.error(f"not valid JSON (no comma after record {number}); correct it")
        if not window.peek():
            raise window.error(f"cut short after record {number}; download or write the file again")
        number += 1
        place = f"record {number}" if window.line == 1 else f"record {number} (line {window.line})"
        yield Record(window.take_value(), window.file, place)


class _Window:
    """The part of a text that has been read and not yet parsed."""

    def __init__(self, chunks: Iterable[str], file: str) -> None:
        self.file = file
        self.line = 1
        self._column = 1
        self._chunks = iter(chunks)
        self._text = ""
        self._start = 0
        self._decoder = json.JSONDecoder(object_pairs_hook=self._object)

    def error(self, problem: str) -> InputError:
        return InputError(f"{self.file}, line {self.line}, column {self._column}: {problem}")

    def require_content(self) -> None:
        if not self.peek():
            raise InputError(f"{self.file}: the file is empty; check the step that wrote it")

    def peek(self) -> str:
        """The next visible character, or nothing at the end."""
        while True:
            if blanks := BLANKS.match(self._text, self._start):
                self._advance(blanks.end())
            if self._start < len(self._text) or not self._widen():
                return self._text[self._start : self._start + 1]

    def take(self, character: str) -> bool:
        found = self.peek() == character
        if found:
            self._advance(self._start + 1)
        return found

    def take_match(self, pattern: re.Pattern[str]) -> bool:
        if found := pattern.match(self._text, self._start):
            self._advance(found.end())
        return found is not None

    def take_value(self) -> Any:
        self.peek()
        value, end = self._parse()
        self._limit_containers(end)
        if _is_too_deep(value):
            raise self._too_deep()
        if SURROGATE_ESCAPE.search(self._text, self._start, end):
            # Half of a pair, as where an emoji was cut, cannot be written as UTF-8.
            value = self._decoder.decode(SURROGATE.sub("\ufffd", json.dumps(value, ensure_ascii=False)))
        self._advance(end)
        return value

    def _parse(self) -> tuple[Any, int]:
        while True:
            try:
                value, end = self._decoder.raw_decode(self._text, self._start)
            except json.JSONDecodeError as error:
                unterminated = error.msg.startswith("Unterminated")
                if not ((unterminated or self._near_end(error.pos)) and self._widen()):
                    raise self._invalid(error, unterminated or error.pos == len(self._text)) from error
            except RecursionError:
                raise self._too_deep() from None
            except ValueError as error:
                raise self.error("a number has thousands of digits; write it as a string") from error
            else:
                if not (self._near_end(end) and self._widen()):  # a number may go on
                    return value, end

    def _near_end(self, position: int) -> bool:
        return len(self._text) - position <= LONGEST_TOKEN

    def _widen(self) -> bool:
        """Double the window at least, so that a long value is scanned only a few times. False at the end."""
        held = len(self._text) - self._start
        if held > MAX_RECORD_CHARACTERS + LONGEST_TOKEN:
            raise self.error(f"a record is over {MAX_RECORD_CHARACTERS:,} characters; write it as several records")
        self._limit_containers(len(self._text))
        pieces, added = [self._text[self._start :]], 0
        for chunk in self._chunks:
            pieces.append(chunk)
            added += len(chunk)
            if added >= held or held + added > MAX_RECORD_CHARACTERS:
                break
        if added:
            self._text, self._start = "".join(pieces), 0
        return bool(added)

    def _limit_containers(self, end: int) -> None:
        start = self._start
        if end - start > MAX_CONTAINERS and sum(self._text.count(sign, start, end) for sign in "{[") > MAX_CONTAINERS:
            raise self.error(f"a record holds over {MAX_CONTAINERS:,} objects and lists; write it as several records")

    def _advance(self, position: int) -> None:
        last_break = self._text.rfind("\n", self._start, position)
        if last_break < 0:
            self._column += position - self._start
        else:
            self.line += self._text.count("\n", self._start, position)
            self._column = position - last_break
        self._start = position

    def _object(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        fields = dict(pairs)
        if len(fields) < len(pairs):
            [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
            raise self.error(f"the key {shown(key)} is repeated in the value that starts here; keep one")
        return fields

    def _invalid(self, error: json.JSONDecodeError, at_end: bool) -> InputError:
        self._advance(error.pos)
        if at_end:
            return self.error("cut short in the middle of a record; download or write the file again")
        found = shown(self._text[error.pos : error.pos + 20])
        return self.error(f"not valid JSON ({error.msg.removesuffix(' at')} at {found}); correct it, or check the path")

    def _too_deep(self) -> InputError:
        return self.error(f"nested more than {MAX_DEPTH} deep; check that this is the right file")


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(MAX_DEPTH + 1):
        containers = [item for item in level if type(item) in (dict, list)]
        if not containers:
            return False
        level = [child for item in containers for child in (item.values() if type(item) is dict else item)]
    return True
