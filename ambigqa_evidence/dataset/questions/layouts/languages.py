"""The languages of multilingual benchmarks, as Wikipedia's codes."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from ambigqa_evidence.dataset.questions.paths import find
from ambigqa_evidence.io import Record

TYDI_LANGUAGES = {
    "arabic": "ar",
    "bengali": "bn",
    "english": "en",
    "finnish": "fi",
    "indonesian": "id",
    "japanese": "ja",
    "korean": "ko",
    "russian": "ru",
    "swahili": "sw",
    "telugu": "te",
    "thai": "th",
}
MKQA_NAMES = {"zh": "zh_cn", "yue": "zh_hk", "zh-yue": "zh_hk", "nb": "no"}
SAME_LANGUAGE = {"simple": "en", "nb": "no"}
LONGEST_CODE = 3
REGION = re.compile(r"[-_].*")


def base_language(name: str) -> str:
    """A code without its region, for comparing the language of a question, an address and a dump."""
    code = REGION.sub("", name.strip().lower())
    return TYDI_LANGUAGES.get(code) or SAME_LANGUAGE.get(code, code)


def stated_language(record: Record) -> str | None:
    field = find(record, "lang", "language")
    if field is None:
        return None
    code = base_language(field.label())
    return code if len(code) <= LONGEST_CODE else _codes_by_name().get(code, code)


@cache
def _codes_by_name() -> dict[str, str]:
    from babel import Locale

    return {name.lower(): code for code, name in Locale("en").languages.items()}


def language_in_id(record: Record) -> str | None:
    """TyDi QA's gold-passage task has ids such as `finnish-123-0`."""
    field = find(record, "id")
    return TYDI_LANGUAGES.get(str(field.value).partition("-")[0]) if field else None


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
