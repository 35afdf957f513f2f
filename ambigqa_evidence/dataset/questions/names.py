"""Naming a set of questions after its file."""

import re

from ambigqa_evidence.io import InputFile, file_name

EXTENSIONS = re.compile(r"(\.(json|jsonl|ndjson|csv|tsv|txt|parquet))?(\.(gz|bz2|xz|zst|zip))?$", re.IGNORECASE)
UNSAFE_IN_A_FILE_NAME = re.compile(r'[\x00-\x1f\x7f-\x9f<>:"/\\|?*\ud800-\udfff]')
MAX_NAME_BYTES = 150  # leaves room for the longest ending in a file name of 255


def stem(file: InputFile) -> str:
    """The file's name without its extensions."""
    return EXTENSIONS.sub("", file_name(file), count=1)


def safe_name(name: str) -> str:
    """A name that can start a file's name on any system, and stays in its folder."""
    cleaned = UNSAFE_IN_A_FILE_NAME.sub("_", name).encode()[:MAX_NAME_BYTES].decode(errors="ignore")
    return cleaned.strip(". ") or "questions"
