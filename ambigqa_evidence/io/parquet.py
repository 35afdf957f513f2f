"""Reading the rows of a Parquet file."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Any

from ambigqa_evidence.errors import InputError
from ambigqa_evidence.io.inputs import InputFile, ZipMember, explaining_damage, open_stored
from ambigqa_evidence.io.record import Record
from ambigqa_evidence.options import import_extra

PARQUET_START = b"PAR1\x15"
ROWS_AT_A_TIME = 256
NOT_IN_JSON = re.compile(r"\b((large_|fixed_size_)?binary|date32|date64|timestamp|decimal)")


def is_parquet(file: InputFile) -> bool:
    if not isinstance(file, ZipMember) and not Path(file).is_file():  # looking into a pipe would use it up
        return False
    with explaining_damage(file), open_stored(file) as stream:
        return stream.read(len(PARQUET_START)) == PARQUET_START


def read_parquet(file: InputFile) -> Iterator[Record]:
    """Stream the rows, each a dictionary from column name to value."""
    parquet = import_extra("pyarrow.parquet", "parquet")
    with explaining_damage(file), open_stored(file) as stream:
        table = parquet.ParquetFile(stream)
        if len(set(table.schema_arrow.names)) < len(table.schema_arrow.names):
            raise InputError(f"{file}: two columns have one name; rename one")
        rows = (row for batch in table.iter_batches(ROWS_AT_A_TIME, use_threads=False) for row in batch.to_pylist())
        if NOT_IN_JSON.search(" ".join(map(str, table.schema_arrow.types))):
            rows = (_as_json(row) for row in rows)
        yield from (Record(row, str(file), f"row {number}") for number, row in enumerate(rows, 1))


def _as_json(value: Any) -> Any:
    """Bytes, dates and decimals as the text that a CSV of the same table would hold."""
    if isinstance(value, dict):
        return {name: _as_json(each) for name, each in value.items()}
    if isinstance(value, list):
        return list(map(_as_json, value))
    if isinstance(value, bytes):
        with suppress(UnicodeDecodeError):  # such as a picture
            return value.decode()
    return str(value).removesuffix(" 00:00:00") if isinstance(value, date | Decimal) else value
