"""Passage corpora: DPR's TSV, BEIR's and Pyserini's JSON Lines, and the folders that `corpus` and `export` write."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any

import orjson

from ambigqa_evidence.dataset.passages.corpus_manifests import (
    BEIR_NAME,
    CONTENTS_FOLDER,
    TSV_NAME,
    corpus_files,
    recorded_corpus,
)
from ambigqa_evidence.errors import InputError
from ambigqa_evidence.io import (
    PathLike,
    Record,
    is_parquet,
    parse_records,
    parse_rows,
    read_chunks,
    read_parquet,
    starts_as_json,
    with_known_names,
)
from ambigqa_evidence.io.inputs import DATA_EXTENSION
from ambigqa_evidence.options import import_extra
from ambigqa_evidence.runtime import SILENT, Progress

ID_FIELDS = ("id", "_id", "docid", "doc_id", "pid", "passage_id")
TEXT_FIELDS = ("text", "contents", "passage")
TITLE_FIELDS = ("title", "wikipedia_title", "page_title", "document_title", "doc_title")
COLUMNS = (*ID_FIELDS, *TEXT_FIELDS, *TITLE_FIELDS)
NO_CORPUS = 'neither JSON Lines nor a table with the header "id, text, title"; check that this is the corpus'
PAGE_PASSAGE_ID = re.compile(r"([0-9]+)-[0-9a-f]{16}")  # as `corpus` writes it
QUOTED_TITLE = re.compile(r'"(.+)"')  # FlashRAG's copy of Wikipedia quotes only the titles of several words
LINE_BREAK = re.compile("\r?\n")
TITLE_LINE = re.compile(r".{0,254}[^.!?:;,。]")
RECORDS_TO_TELL_THE_TITLES = 200
SHARE_OF_PLAIN_TITLES = 0.6  # others end as a sentence does: "Apple Inc."
SHARD_NAME = re.compile(r"passages-[0-9]{5,}\.(jsonl|parquet)")
NUMBER = re.compile("[0-9]+")
PARQUET_BATCH_ROWS = 10_000


@dataclass(frozen=True, slots=True)
class Passage:
    """A piece of an article, as a retriever indexes it. Its title is empty if the corpus gives none."""

    id: str
    title: str
    text: str
    section: tuple[str, ...] = ()  # the path of headings, where it is known


def read_passages(path: PathLike, *, progress: Progress = SILENT) -> Iterator[Passage]:
    """Stream a corpus's passages, in its order.

    `path` is a folder that `corpus` or `export` wrote, or one file or a folder of numbered ones: DPR's TSV, BEIR's or
    Pyserini's JSON Lines, or Parquet. A text file may be compressed.
    """
    return _counted(_read_path(path), progress)


def passage_files(path: PathLike) -> list[Path]:
    """The files that `read_passages` reads."""
    return (corpus_files(Path(path)) or _files_in(Path(path))) if Path(path).is_dir() else [Path(path)]


def _counted(passages: Iterator[Passage], progress: Progress) -> Iterator[Passage]:
    with progress.step("Reading the corpus", unit="passages") as advance:
        for passage in passages:
            advance(1)
            yield passage


def _read_path(path: PathLike) -> Iterator[Passage]:
    if not Path(path).is_dir():
        is_shard = Path(path).parent.name == CONTENTS_FOLDER and Path(path) in (corpus_files(Path(path).parent) or ())
        return _read_shard(Path(path)) if is_shard else _read_file(path)
    shards = corpus_files(Path(path))
    if shards is None:
        return chain.from_iterable(map(_read_file, _files_in(Path(path))))
    return (passage for shard in shards for passage in _read_shard(shard))


def _read_file(file: PathLike) -> Iterator[Passage]:
    if is_parquet(file):
        is_table, records = False, read_parquet(file)
    else:
        is_json, chunks = starts_as_json(read_chunks(file))
        is_table = not is_json
        records = parse_rows(chunks, str(file), COLUMNS, NO_CORPUS) if is_table else parse_records(chunks, str(file))
    if not is_table:
        records = (with_known_names(record, COLUMNS) for record in records)
    passage = None
    first = list(islice(records, RECORDS_TO_TELL_THE_TITLES))
    has_title_lines = _start_with_titles(first)
    for record in chain(first, records):
        passage = _passage(record, has_title_lines)
        if is_table and not (passage.text or passage.title):  # some BEIR corpora do have empty documents
            raise record.error("the row has only an id; complete it or remove it")
        yield passage
    if passage is None:
        raise InputError(f"{file}: it holds no passages; check that this is the right file")


def _files_in(folder: Path) -> list[Path]:
    files = [folder / name for name in (TSV_NAME, BEIR_NAME) if (folder / name).is_file()]
    if not files and (parts := _numbered_parts(folder)):
        return parts
    if not files:
        raise InputError(
            f"{folder}: no {TSV_NAME} or {BEIR_NAME} in this folder, and no finished corpus; name the corpus file"
        )
    if len(files) > 1 and len(set(map(recorded_corpus, files))) > 1:
        raise InputError(f"{folder}: its {TSV_NAME} and {BEIR_NAME} are different corpora; name one of the two files")
    return files[:1]


def _numbered_parts(folder: Path) -> list[Path]:
    """Another tool's shards, such as MIRACL's `docs-0.jsonl.gz`. Ours without their manifest may be unfinished."""
    files = [path for path in folder.iterdir() if DATA_EXTENSION.search(path.name) and path.name[0] != "."]
    parts = [path for path in files if NUMBER.search(path.name) and not SHARD_NAME.fullmatch(path.name)]
    if len({NUMBER.sub("", path.name) for path in parts}) != 1:
        return []
    return sorted(parts, key=lambda path: list(map(int, NUMBER.findall(path.name))))


def _passage(record: Record, has_title_lines: bool) -> Passage:
    given = record.get(*TITLE_FIELDS)
    title, text = given.label() if given and not given.is_nan else "", record.field(*TEXT_FIELDS).answer()
    identifier = record.field(*ID_FIELDS).identifier()
    if record.value.get("text") is None and "\n" in text:
        line, rest = LINE_BREAK.split(text, 1)
        quoted = QUOTED_TITLE.fullmatch(line)
        named = quoted[1] if quoted and not PAGE_PASSAGE_ID.fullmatch(identifier) else line
        if title in (line, named) if title else quoted or has_title_lines or PAGE_PASSAGE_ID.fullmatch(identifier):
            title, text = title or named, rest
    section = record.value.get("section")
    is_path = isinstance(section, list) and all(isinstance(heading, str) for heading in section)
    return Passage(identifier, title, text, tuple(section or ()) if is_path else ())


def _start_with_titles(records: Sequence[Record]) -> bool:
    """Whether the first line of `contents` is a title, as Pyserini and FlashRAG have it, or an opening paragraph."""
    contents = [each.value.get("contents") for each in records if isinstance(each.value, dict)]
    parts = [text.partition("\n") for text in contents if isinstance(text, str)]
    titles = sum(bool(newline and TITLE_LINE.fullmatch(line)) for line, newline, _ in parts)
    return titles > SHARE_OF_PLAIN_TITLES * len(records)


def _read_shard(path: Path) -> Iterator[Passage]:
    """A file that `corpus` wrote. Its shape is known, so its millions of rows are not checked one by one."""
    try:
        if path.suffix == ".jsonl":
            with path.open("rb") as lines:
                yield from map(_our_passage, map(orjson.loads, lines))
        elif path.suffix == ".parquet":
            with import_extra("pyarrow.parquet", "parquet").ParquetFile(path) as table:
                for rows in table.iter_batches(PARQUET_BATCH_ROWS, columns=["id", "title", "text", "section"]):
                    yield from map(_our_passage, rows.to_pylist())
        else:
            yield from _read_file(path)
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path}: damaged ({error}); copy it again, or run `ambigqa-evidence corpus` again") from error


def _our_passage(row: dict[str, Any]) -> Passage:
    if "contents" in row:
        title, _, text = row["contents"].partition("\n")
        return Passage(row["id"], title, text)
    return Passage(row.get("id") or row["_id"], row["title"], row["text"], tuple(row.get("section", ())))
