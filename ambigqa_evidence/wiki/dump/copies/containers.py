"""The files in which a copy keeps its records. Workers read the three commonest kinds by shard."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, repeat
from typing import Any, NamedTuple
from urllib.parse import unquote

import orjson

from ambigqa_evidence.io import column_name, is_parquet, parse_records, parse_rows, read_chunks, starts_as_json
from ambigqa_evidence.io.inputs import explaining_damage
from ambigqa_evidence.options import import_extra
from ambigqa_evidence.wiki.dump import shards
from ambigqa_evidence.wiki.dump.files import DumpFile
from ambigqa_evidence.wiki.dump.index import LINE_END
from ambigqa_evidence.wiki.dump.json_lines import filled_lines, json_records, parse_line
from ambigqa_evidence.wiki.dump.shards import Chunk, Shard, plan_shards, read_from_start, read_shard
from ambigqa_evidence.wiki.finished import MARKDOWN_NAME

Row = dict[str, Any]
Rows = Iterator[tuple[Chunk, Any]]  # each with the chunk that holds it, for an error
Skimmed = Iterator[tuple[Chunk, bytes, Any]]  # also with a line that `parse` reads as the whole record

# All that any shape reads. A file's other fields, such as embeddings, are not decoded or stored.
FIELDS = frozenset({
    "id", "_id", "docid", "page_id", "wikipedia_id", "title", "wikipedia_title", "text", "contents", "markdown", "html",
    "section", "url", "metadata", "text_with_links", "anchors", "links", "history", "revid", "revision_id", "version",
    "date_modified", "in_language", "wikiname", "categories", "name", "document",
})  # fmt: skip
NEEDED_COLUMNS = ("title", "text", "contents", "markdown")
ROWS_AT_A_TIME = 256
SHORT_LINE = 200
SHORT_RECORD = 1000  # bytes. A longer one holds more than a title, an address and the like
LINES_TO_TRY = 50
DOC_END = b"\n</doc>"
DOC_START = re.compile(r'\s*<doc((?: \w+="[^"\n]*")*?) title="(.*)">[ \r]*$', re.MULTILINE)  # a title is not escaped
# Most bytes of KILT's records are anchors, and most of HotpotQA's are offsets. Neither is parsed in a first pass.
KILT_HEAD = re.compile(rb'\{(?:"_id": "\w+", )?"wikipedia_id": "\w+", "wikipedia_title": "[^"]+"(?=, "text": \[)')
OFFSETS = re.compile(rb', "charoffset(?:_with_links)?": \[')
ATTRIBUTE = re.compile(r'(\w+)="([^"]*)"')


class Batch(NamedTuple):
    rows: list[Any]
    size: int  # about how many bytes they hold
    end: int  # about where in the file


@dataclass(frozen=True, slots=True)
class Container:
    parse: Callable[[Iterable[Chunk], DumpFile], Rows]
    terminator: bytes = LINE_END
    read: Callable[[DumpFile], Iterator[Batch]] | None = None  # if no worker can enter the file in the middle
    skim: Callable[[Iterable[Chunk], DumpFile], Skimmed] | None = None  # if its records are lines


def container_of(file: DumpFile) -> tuple[str, tuple[str, ...]] | None:
    """A key of `CONTAINERS` and a table's header, or None if the file cannot be a copy."""
    if MARKDOWN_NAME.search(file.path.name):
        return "markdown", ()
    if is_parquet(file.path):
        return "parquet", ()
    lines = _head(file).decode(errors="replace").lstrip("\ufeff \t\r\n").split("\n")[:LINES_TO_TRY]
    if lines[0].startswith("<"):
        return ("docs", ()) if lines[0].startswith("<doc ") else None
    is_one_line = "\r" not in lines[0].rstrip()
    if is_one_line and lines[0].startswith("{") and (len(lines) == 1 or lines[0].rstrip().endswith("}")):
        return "json lines", ()
    header = tuple(column_name(_unquoted(cell)) for cell in lines[0].rstrip("\r").split("\t"))
    is_regular = all(
        line.count("\t") == len(header) - 1 and "\ufffd" not in line for line in lines[:-1] if line.strip()
    )
    if is_regular and is_one_line and not set(header).isdisjoint(NEEDED_COLUMNS) and len(header) > 1:
        return "tsv", header
    has_header = any(name in line.lower() for line in lines for name in NEEDED_COLUMNS)
    return ("records", ()) if has_header and not file.is_tar else None


def is_blank(file: DumpFile) -> bool:
    return not _head(file).strip()


def _head(file: DumpFile) -> bytes:
    with file.open() as reader:
        return next(shards.text_pieces(file, reader), (0, b""))[1]


def copy_shards(file: DumpFile) -> Iterator[Shard]:
    container = CONTAINERS[file.container]
    if container.read is None:
        yield from plan_shards(file, container.terminator)
        return
    rows: list[Any] = []
    start = size = 0
    for batch in container.read(file):
        rows += batch.rows
        size += batch.size
        if size >= shards.PLAIN_SHARD_BYTES:
            file.check_unchanged()
            yield Shard(file, start, batch.end, rows=rows)
            rows, start, size = [], batch.end, 0
    file.check_unchanged()
    yield Shard(file, start, file.size, is_last=True, rows=rows)


def read_rows(shard: Shard) -> Rows:
    container = CONTAINERS[shard.file.container]
    if container.read:
        return zip(repeat(Chunk(shard.start, b"")), shard.rows)
    return container.parse(read_shard(shard, container.terminator), shard.file)


def skim_rows(shard: Shard) -> Skimmed:
    """Enough of each record to tell its title, and whether it has a text."""
    container = CONTAINERS[shard.file.container]
    if container.skim:
        return container.skim(read_shard(shard, container.terminator), shard.file)
    return ((chunk, _json_line(row), row) for chunk, row in read_rows(shard))


def parse_lines(lines: bytes, file: DumpFile) -> list[Row]:
    """The records of lines that `skim_rows` gave."""
    container = CONTAINERS[file.container]
    return [row for _, row in (container.parse if container.skim else json_records)([Chunk(0, lines)], file)]


def first_rows(file: DumpFile, count: int) -> list[Any]:
    container = CONTAINERS[file.container]
    if container.read:
        return list(islice((row for batch in container.read(file) for row in batch.rows), count))
    return [row for _, row in islice(container.parse(read_from_start(file, container.terminator), file), count)]


def _json_line(row: object) -> bytes:
    known = {name: value for name, value in row.items() if name in FIELDS} if isinstance(row, dict) else row
    return orjson.dumps(known, default=str)


def _decoded(chunk: Chunk, file: DumpFile) -> str:
    try:
        return chunk.data.decode().replace("\ufeff", "")
    except UnicodeError as error:
        raise file.fault(chunk.offset, "the text is not UTF-8", "save the file as UTF-8") from error


def _tsv_rows(chunks: Iterable[Chunk], file: DumpFile) -> Rows:
    """Several times as fast as the csv module, since no cell holds a line break."""
    for chunk in chunks:
        for line in _decoded(chunk, file).split("\n"):
            if row := _tsv_row(line, chunk, file):
                yield chunk, row


def _tsv_row(line: str, chunk: Chunk, file: DumpFile) -> Row | None:
    """None for an empty row, and for the header, which joined files repeat."""
    cells = list(map(_unquoted, line.rstrip("\r").split("\t")))
    if len(cells) != len(file.fields):
        cells = _mended(line, chunk, file)
    is_row = any(cells) and (len(line) > SHORT_LINE or tuple(map(column_name, cells)) != file.fields)
    return dict(zip(file.fields, cells, strict=True)) if is_row else None


def _skim_tsv(chunks: Iterable[Chunk], file: DumpFile) -> Skimmed:
    """Dots stand for a long text, which is most of the work."""
    names, text_at = file.fields, file.fields.index("text") if "text" in file.fields else None
    for chunk in chunks:
        _decoded(chunk, file)
        for line in chunk.data.split(LINE_END):
            cells = line.split(b"\t")
            if text_at is not None and len(cells) == len(names) and len(cells[text_at]) > SHORT_LINE:
                cells[text_at] = b"..."
                short = b"\t".join(cells)
                yield (
                    chunk,
                    line,
                    dict(zip(names, map(_unquoted, short.decode().rstrip("\r").split("\t")), strict=True)),
                )
            elif row := _tsv_row(line.decode("utf-8-sig"), chunk, file):
                yield chunk, line, row


def _skim_json(chunks: Iterable[Chunk], file: DumpFile) -> Skimmed:
    for chunk, line in filled_lines(chunks):
        if len(line) >= SHORT_RECORD and (head := KILT_HEAD.match(line)) and line.endswith(b"}") and _is_closed(chunk):
            yield chunk, line, parse_line(head[0] + b"}", chunk, file)
            continue
        lean = _without_offsets(line) if file.has_links and _is_closed(chunk) else line
        row = parse_line(lean, chunk, file)
        yield chunk, lean if isinstance(row, dict) and FIELDS.issuperset(row) else _json_line(row), row


def _is_closed(chunk: Chunk) -> bool:
    """A last line without a line break may be cut short anywhere."""
    return chunk.data.endswith(LINE_END)


def _without_offsets(line: bytes) -> bytes:
    """Such a field holds only numbers, so it ends where the next one starts."""
    while (start := line.find(b'"charoffset')) > 0 and (found := OFFSETS.match(line, start - 2)):
        end = line.find(b'"', found.end())
        line = line[: found.start()] + (b"}" if end < 0 else b", " + line[end:])
    return line


def _mended(line: str, chunk: Chunk, file: DumpFile) -> list[str]:
    """The cells of a line that is blank, or has a tab within quotation marks."""
    cells = next(csv.reader([line.rstrip("\r")], delimiter="\t")) if line.strip() else []
    if not cells or len(cells) == len(file.fields):
        return cells
    if chunk.ends_file:
        raise file.cut_short()
    problem = f"the line {line[:30]!r} does not have the header's {len(file.fields)} cells"
    raise file.fault(chunk.offset, problem, "keep each row on one line, or save the table as CSV or JSON Lines")


def _unquoted(cell: str) -> str:
    """Scripts write TSV without quoting too, so a cell may simply start and end with quotations."""
    if len(cell) < 2 or cell[0] != '"' or cell[-1] != '"':
        return cell
    inner = cell[1:-1]
    if '"' not in inner:
        return inner
    return inner.replace('""', '"') if inner.count('"') == 2 * inner.count('""') else cell


def _docs(chunks: Iterable[Chunk], file: DumpFile) -> Rows:
    """wikiextractor's blocks, which only look like XML."""
    for chunk in chunks:
        *docs, rest = _decoded(chunk, file).split(DOC_END.decode())
        for doc in docs:
            if not (start := DOC_START.match(doc)):
                raise file.fault(chunk.offset, f"expected a <doc> with a title, not {doc.strip()[:30]!r}")
            text = doc[start.end() + 1 :].replace("\r", "")
            yield chunk, {**dict(ATTRIBUTE.findall(start[1])), "title": start[2], "text": text}
        if rest.strip():
            raise file.cut_short()


def _parquet_rows(file: DumpFile) -> Iterator[Batch]:
    """In order and in one process, since a row group may be of any size."""
    parquet = import_extra("pyarrow.parquet", "parquet")
    with explaining_damage(file.path), parquet.ParquetFile(file.path, buffer_size=1 << 20, pre_buffer=False) as table:
        columns = [column.path for column in table.schema if _is_read(column.path.split("."))] or None
        done = 0
        for batch in table.iter_batches(ROWS_AT_A_TIME, columns=columns, use_threads=False):
            done += len(batch)
            yield Batch(batch.to_pylist(), batch.nbytes, file.size * done // table.metadata.num_rows)


def _is_read(path: list[str]) -> bool:
    return path[0] in FIELDS and (path[0] != "anchors" or "href" in path)


def _other_records(file: DumpFile) -> Iterator[Batch]:
    """A JSON array, or a table as a spreadsheet saves it."""
    is_json, chunks = starts_as_json(read_chunks(file.path))
    records = parse_records(chunks, str(file.path)) if is_json else parse_rows(chunks, str(file.path), FIELDS)
    return (Batch([record.value], len(str(record.value)), 0) for record in records)


def _markdown_file(file: DumpFile) -> Iterator[Batch]:
    name = unquote(MARKDOWN_NAME.sub("", file.path.name).encode(errors="replace").decode())
    document = "".join(read_chunks(file.path)) if file.size else ""
    yield Batch([{"name": name, "document": document}], file.size, file.size)


CONTAINERS = {
    "json lines": Container(json_records, skim=_skim_json),
    "tsv": Container(_tsv_rows, skim=_skim_tsv),
    "docs": Container(_docs, DOC_END),
    "parquet": Container(json_records, read=_parquet_rows),
    "records": Container(json_records, read=_other_records),
    "markdown": Container(json_records, read=_markdown_file),
}
