"""Question files, recognised by their content."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

from ambigqa_evidence.dataset.questions.doubts import warn_of_patterns, warn_of_verdicts
from ambigqa_evidence.dataset.questions.layouts import PLAIN, check_fields, recognise
from ambigqa_evidence.dataset.questions.names import safe_name, stem
from ambigqa_evidence.dataset.questions.parser import NAME_THE_FIELDS, QuestionParser
from ambigqa_evidence.dataset.questions.sheet import parse_sheet
from ambigqa_evidence.errors import InputError
from ambigqa_evidence.io import (
    InputFile,
    PathLike,
    Record,
    is_parquet,
    listed,
    parse_records,
    read_chunks,
    read_parquet,
    require_file,
    sha256_of,
    starts_as_json,
    unpack,
)
from ambigqa_evidence.io.field_paths import find
from ambigqa_evidence.language import check_language, read_language
from ambigqa_evidence.model import Question

WRAPPERS = ("data", "questions", "examples", "items", "records")
SPLIT_NAME = re.compile("train|dev|val|test", re.IGNORECASE)
QUESTION_MARKS = ("question", "query", "question_text", "annotations", "answer", "id")  # any one shows a question

KeyedRecords = Iterable[tuple[str, Record]]  # each with the key that it stands under, which is empty in a list


@dataclass(frozen=True, slots=True)
class QuestionSet:
    """One split of a data set. Iterating over it gives its questions."""

    name: str  # such as "dev"; safe in a file name
    questions: tuple[Question, ...]
    path: Path  # the file that was given, which may hold other sets too
    sha256: str  # of that file's bytes
    layout: str = PLAIN  # a key of `LAYOUTS`, or "table", "MIRACL topics" or "custom"
    left_out: Mapping[str, int] = field(default_factory=dict)  # counts by reason
    language: str | None = None  # that was asked for
    kept: Mapping[str, Mapping[str, Any]] = field(default_factory=dict, repr=False)  # further fields, by question id

    def __iter__(self) -> Iterator[Question]:
        return iter(self.questions)

    def __len__(self) -> int:
        return len(self.questions)

    @property
    def description(self) -> str:
        """One line that says how the file was read."""
        counts = {
            "question" if len(self.questions) == 1 else "questions": len(self.questions),
            "with gold pages": sum(bool(question.gold_pages) for question in self.questions),
            "without answers": sum(not question.annotations for question in self.questions),
        }
        read = ", ".join(f"{count:,} {label}" for label, count in counts.items() if count)
        left_out = "".join(f"; {reason}, left out: {count:,}" for reason, count in self.left_out.items())
        return f"{self.name}: {self.layout} layout, {read}{left_out}"


def read_questions(
    path: PathLike, *, fields: Mapping[str, str] | None = None, language: str | None = None, url: str | None = None
) -> list[QuestionSet]:
    """Read a benchmark's file, or one's own, in any known layout: `(dev,) = read_questions("dev.json")`.

    Most files hold one set. A zip has one for each member, and ASQA's file one for each split.

    `fields` gives the paths of "id", "question", "answers" or "pages", in the place of the layout's own. `language` is
    a wiki's code. It picks the questions of a multilingual file, and the addresses that count as gold pages.
    Addresses on a wiki that is no Wikipedia count if `url` is what precedes a title there: "https://example.org/wiki/".
    """
    sets = read_question_sets(path, fields, language, url=url)
    for each in sets:
        warn_of_patterns(str(path), each.questions)
        warn_of_verdicts(str(path), each.questions)
    return sets


def read_question_sets(
    path: PathLike,
    fields: Mapping[str, str] | None,
    language: str | None,
    keep: Sequence[str] = (),
    url: str | None = None,
) -> list[QuestionSet]:
    """As `read_questions`, with the values at the paths in `keep`. The answers may be patterns."""
    file, fields = Path(path), fields or {}
    language = language and (read_language(language) or check_language(language))  # a wiki may have any code
    check_fields(fields)
    require_file(file, "questions")
    sets: dict[str, QuestionSet] = {}
    for input_file in unpack(file):
        for split in _read_splits(input_file, fields):
            name = safe_name(f"{stem(input_file)}_{split.name}" if split.name else stem(input_file))
            if name.casefold() in sets:
                raise InputError(f"{input_file}: a second set of questions is called {name!r}; unpack or rename it")
            parser = QuestionParser(str(input_file), fields, language, keep, url)
            questions = parser.parse(split.records)
            layout = parser.layout if parser.layout != PLAIN else "custom" if fields else split.plain_layout
            left_out = dict(+parser.left_out)
            sets[name.casefold()] = QuestionSet(name, questions, file, "", layout, left_out, language, parser.kept)
    sha256 = sha256_of(file)
    return [replace(each, sha256=sha256) for each in sets.values()]


@dataclass(frozen=True, slots=True)
class _Split:
    name: str  # empty for a file without splits
    records: KeyedRecords
    plain_layout: str = PLAIN  # what to call the layout if it is no benchmark's


def _read_splits(input_file: InputFile, fields: Mapping[str, str]) -> list[_Split]:
    if is_parquet(input_file):
        return [_Split("", _listed(read_parquet(input_file)))]
    is_json, chunks = starts_as_json(read_chunks(input_file))
    if not is_json:
        layout, rows = parse_sheet(chunks, str(input_file), fields)
        return [_Split("", _listed(rows), layout)]
    records = parse_records(chunks, str(input_file))
    top = list(islice(records, 2))
    is_wrapper = len(top) == 1 and isinstance(top[0].value, dict) and not _is_question(top[0], fields)
    splits = _nested_splits(replace(top[0], place=""), fields) if is_wrapper else {}
    return [_Split(name, each) for name, each in (splits or {"": _listed(chain(top, records))}).items()]


def _nested_splits(document: Record, fields: Mapping[str, str]) -> dict[str, KeyedRecords]:
    """The questions in one object: keyed by id, or under each split's name, either by id or in a list."""
    if _is_keyed_by_id(document, fields):
        return {"": _keyed(document)}
    splits: dict[str, KeyedRecords] = {}
    for name, holder in document.entries():
        split = "" if name.lower() in WRAPPERS else name
        if _is_keyed_by_id(holder, fields):
            splits[split] = _keyed(holder)
        elif isinstance(holder.value, list) and holder.value:
            is_named = "question" in fields and _is_question(holder.elements()[0], fields)
            if not split or SPLIT_NAME.search(name) or is_named:
                splits[split] = _listed(holder.elements())
    if not splits and document.value and all(isinstance(value, str | list) for value in document.value.values()):
        raise document.error(
            f'no "question" among its fields ({listed(document.value)}). If it looks like predictions, '
            f"check the order of the arguments; otherwise {NAME_THE_FIELDS}"
        )
    return splits


def _is_question(record: Record, fields: Mapping[str, str]) -> bool:
    if not isinstance(record.value, dict):
        return False
    if "question" in fields:
        return find(record, fields["question"]) is not None
    return find(record, *QUESTION_MARKS) is not None or recognise(record) != PLAIN


def _is_keyed_by_id(holder: Record, fields: Mapping[str, str]) -> bool:
    return isinstance(holder.value, dict) and any(_is_question(record, fields) for _, record in holder.entries())


def _listed(records: Iterable[Record]) -> KeyedRecords:
    return (("", record) for record in records)


def _keyed(holder: Record) -> KeyedRecords:
    return ((key.strip(), record) for key, record in holder.entries())
