"""A folder of parts: which files are the dump's, and their order."""

import re
from pathlib import Path

from ambigqa_evidence.errors import InputError
from ambigqa_evidence.wiki.dump.copies import copy_files
from ambigqa_evidence.wiki.dump.files import WANTED
from ambigqa_evidence.wiki.dump.index import INDEX_NAME
from ambigqa_evidence.wiki.dump.parts import looks_like_xml
from ambigqa_evidence.wiki.finished import MARKDOWN_NAME

NUMBER = re.compile(r"(\d+)")
DUMP_NAME = re.compile(r"\.xml(?!\w)")
HTML_SOURCE_NAME = re.compile(r"\.(?:ndjson(?:\.\w+)?|zim|tar(?:\.\w+)?|tgz)$")
NOT_A_PART = re.compile(rf"^\.|-rss\.xml$|\.(?:md5|sha1|sha256|torrent|aria2)$|{INDEX_NAME.pattern}")


def list_parts(path: Path) -> list[Path]:
    """The file at `path`, or the dump files in that folder, in the order of the numbers in their names."""
    if not path.is_dir():
        if path.exists() and not path.is_file():
            raise InputError(f"{path} is a pipe or a device, but a dump is read more than once; save it to a file")
        return [path]
    try:
        files = [file for file in path.iterdir() if not file.is_dir() and not NOT_A_PART.search(file.name)]
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}; check the path") from error
    parts = [
        file
        for file in files
        if DUMP_NAME.search(file.name) or (not MARKDOWN_NAME.search(file.name) and looks_like_xml(file))
    ]
    parts = parts or [file for file in files if HTML_SOURCE_NAME.search(file.name)]
    parts = parts or copy_files(path)[0]
    if not parts:
        raise InputError(f"{path} holds no dump; {WANTED}, or a folder of its parts")
    return sorted(parts, key=lambda part: list(map(_natural_order, part.relative_to(path).parts)))


def _natural_order(name: str) -> tuple[list[str | int], str]:
    return [int(run) if position % 2 else run for position, run in enumerate(NUMBER.split(name))], name
