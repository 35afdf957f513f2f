"""Reading users' files and writing files atomically.

Readers stream. They take any usual compression, encoding and line ending, and give records that know their place in
the file, so that an error can name it.
"""

from ambigqa_evidence.io.files import (
    PathLike,
    atomic_output,
    atomic_outputs,
    check_writable,
    explaining_write_errors,
    refuse_overwriting,
    sha256_of,
)
from ambigqa_evidence.io.inputs import (
    InputFile,
    ZipMember,
    file_name,
    read_blocks,
    require_file,
    siblings,
    size_of,
    unpack,
)
from ambigqa_evidence.io.json_values import first_fields, parse_records, read_json, read_records
from ambigqa_evidence.io.parquet import is_parquet, read_parquet
from ambigqa_evidence.io.record import Record, listed, shown
from ambigqa_evidence.io.rows import column_name, parse_rows, with_known_names, without_added_decimals
from ambigqa_evidence.io.text import read_chunks, split_lines, starts_as_json

__all__ = [
    "InputFile",
    "PathLike",
    "Record",
    "ZipMember",
    "atomic_output",
    "atomic_outputs",
    "check_writable",
    "column_name",
    "explaining_write_errors",
    "file_name",
    "first_fields",
    "is_parquet",
    "listed",
    "parse_records",
    "parse_rows",
    "read_blocks",
    "read_chunks",
    "read_json",
    "read_parquet",
    "read_records",
    "refuse_overwriting",
    "require_file",
    "sha256_of",
    "shown",
    "siblings",
    "size_of",
    "split_lines",
    "starts_as_json",
    "unpack",
    "with_known_names",
    "without_added_decimals",
]
