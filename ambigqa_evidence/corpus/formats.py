"""The formats of a corpus: each one's line for a passage, and its files."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import orjson

from ambigqa_evidence.dataset.passages import BEIR_NAME, CONTENTS_FOLDER, TSV_HEADER, TSV_NAME, tsv_row
from ambigqa_evidence.extract import Column

Row = dict[str, Any]  # a passage, with the keys of `COLUMNS`

COLUMNS: dict[str, Column] = {
    "id": "text",
    "title": "text",
    "section": "texts",
    "text": "text",
    "page_id": "integer",
    "revision_id": "integer",
    "url": "text",
}
SHARD_NUMBER = "{:05}"


@dataclass(frozen=True, slots=True)
class CorpusFormat:
    name_pattern: str  # without `SHARD_NUMBER` if the format's tools take only one file
    line: Callable[[Row], bytes]
    header: bytes = b""

    @property
    def is_sharded(self) -> bool:
        return SHARD_NUMBER in self.name_pattern


def _json_line(row: Row) -> bytes:
    return orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE)


def _contents_line(row: Row) -> bytes:
    return _json_line({"id": row["id"], "contents": f"{row['title']}\n{row['text']}"})


def _dpr_line(row: Row) -> bytes:
    return tsv_row(row["id"], row["text"], row["title"]).encode()


def _beir_line(row: Row) -> bytes:
    return _json_line({"_id": row["id"], "title": row["title"], "text": row["text"]})


FORMATS = {
    "jsonl": CorpusFormat(f"passages-{SHARD_NUMBER}.jsonl", _json_line),
    "contents": CorpusFormat(f"{CONTENTS_FOLDER}/passages-{SHARD_NUMBER}.jsonl", _contents_line),
    "dpr": CorpusFormat(TSV_NAME, _dpr_line, TSV_HEADER.encode()),
    "beir": CorpusFormat(BEIR_NAME, _beir_line),
    "parquet": CorpusFormat(f"passages-{SHARD_NUMBER}.parquet", _json_line),
}
