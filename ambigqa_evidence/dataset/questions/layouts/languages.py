"""The languages of multilingual benchmarks, as Wikipedia's codes."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ambigqa_evidence.io import Record
from ambigqa_evidence.io.field_paths import find
from ambigqa_evidence.language import base_language

MKQA_NAMES = {"zh": "zh_cn", "yue": "zh_hk", "zh-yue": "zh_hk", "nb": "no"}
NAME_IN_ID = re.compile(r"([a-z]{4,})--?\d")  # TyDi QA's gold-passage task has ids such as finnish-123-0
TYDI_LANGUAGES = ("ar", "bn", "en", "fi", "id", "ja", "ko", "ru", "sw", "te", "th")


def stated_language(record: Record) -> str | None:
    field = find(record, "lang", "language")
    return base_language(field.label()) if field else None


def language_in_id(record: Record) -> str | None:
    field = find(record, "id")
    name = NAME_IN_ID.match(str(field.value)) if field else None
    return code if name and (code := base_language(name[1])) in TYDI_LANGUAGES else None


def mkqa_translation(record: Record, language: str | None) -> Iterator[Record]:
    """The record with the question and answers of one language, by default English."""
    queries, wanted = record.field("queries"), (language or "en").lower()
    for name in (MKQA_NAMES.get(wanted, wanted).replace("-", "_"), base_language(wanted)):
        if query := queries.get(name):
            answers = find(record, f"answers.{name}")
            yield replace(record, value={**record.value, "question": query.value, "answers": answers and answers.value})
            return
    present = ", ".join(sorted(queries.mapping()))
    raise queries.error(f"no question in {wanted!r}, only in {present}; use a dump in one of these, or give --language")
