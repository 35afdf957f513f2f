"""Reads the files under data/. Only the lines of the languages in use are parsed."""

from functools import cache
from pathlib import Path
from typing import Any

import orjson

from ambigqa_evidence.language import read_language

_FOLDER = Path(__file__).with_name("data")
MEDIAWIKI_FILE = _FOLDER / "mediawiki.jsonl"  # scripts/reproduce/wiki_languages.py writes it

# Wikis whose address is not their language's code.
_CODES = {
    "no": "nb", "als": "gsw", "bh": "bho", "be-x-old": "be-tarask", "bat-smg": "sgs", "fiu-vro": "vro",
    "roa-rup": "rup", "zh-classical": "lzh", "zh-min-nan": "nan", "zh-yue": "yue", "cbk": "cbk-zam",
}  # fmt: skip


def mediawiki_code(tag: str) -> str:
    """MediaWiki's code for a wiki's code or a language tag: `no` gives `nb`, and `de-AT` gives `de`."""
    code = read_language(tag) or tag
    code = _CODES.get(code, code)
    base = code.partition("-")[0]
    return code if base not in ("en", "zh", "sr") and len(_record(code)) > 2 else base


def own_name(code: str) -> str:
    """A language's name for itself, such as `Deutsch`, or nothing."""
    return str(_record(code.lower()).get("name", ""))


def mediawiki_codes() -> list[str]:
    """The codes of all languages that MediaWiki knows."""
    return list(_mediawiki_lines())


def mediawiki_records(code: str) -> list[dict[str, Any]]:
    """The records of a language, of those that it falls back on, and of English, in that order."""
    codes = dict.fromkeys([code, *_record(code).get("fallbacks", ()), "en"])
    return list(filter(None, map(_record, codes)))


def customs(table: str, codes: list[str]) -> list[str]:
    """The entries of some languages in a table of lines such as `de | Weblinks | Literatur`."""
    rows = ([cell.strip() for cell in line.split("|")] for line in _lines(table) if line.partition(" ")[0] in codes)
    return [entry for _, *entries in rows for entry in entries]


def _record(code: str) -> dict[str, Any]:
    return dict(orjson.loads(_mediawiki_lines().get(code, b"{}")))


@cache
def _mediawiki_lines() -> dict[str, bytes]:
    """Each line starts with `{"code":"de"`."""
    return {line.split(b'"', 4)[3].decode(): line for line in MEDIAWIKI_FILE.read_bytes().splitlines()}


@cache
def _lines(table: str) -> list[str]:
    return (_FOLDER / table).read_text(encoding="utf-8").splitlines()
