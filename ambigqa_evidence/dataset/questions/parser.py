"""Turning the records of one split into questions, by their layout and the user's `--field` paths."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ambigqa_evidence.dataset.questions.doubts import warn_of_unread
from ambigqa_evidence.dataset.questions.fields import add_unique_id, parse_text
from ambigqa_evidence.dataset.questions.gold_pages import with_gold_pages
from ambigqa_evidence.dataset.questions.layouts import AMBIGNQ, LAYOUTS, PLAIN, PLAIN_LAYOUTS, recognise, with_fields
from ambigqa_evidence.dataset.questions.layouts.answers import ALIAS_FIELDS, ANSWER_FIELDS
from ambigqa_evidence.dataset.questions.layouts.choices import CHOICE_FIELDS
from ambigqa_evidence.dataset.questions.layouts.layout import Layout
from ambigqa_evidence.dataset.questions.layouts.pages import is_page_field, plain_pages
from ambigqa_evidence.errors import InputError, warn
from ambigqa_evidence.io import Record
from ambigqa_evidence.io.field_paths import find, folded
from ambigqa_evidence.language import base_language
from ambigqa_evidence.model import Question

MADE_ID_DIGITS = 16
NAME_THE_FIELDS = (
    "this is no known layout, so name its fields, as in --field question=text --field answers=gold.answer "
    "(the names are id, question, answers and pages)"
)
OTHER_LANGUAGES, REPEATS = "questions in other languages", "repeats of a question"


@dataclass(frozen=True, slots=True)
class _Entry:
    place: Record  # without its value, which may be a whole article
    question: Question
    layout: str
    language: str | None
    left_out: list[str]  # a reason for each of its gold pages that is left out
    kept: dict[str, Any]


@dataclass(slots=True)
class QuestionParser:
    """Parses one split. Afterwards it says which layout that had, and what it left out."""

    file: str
    fields: Mapping[str, str]
    language: str | None
    keep: Sequence[str] = ()  # the paths of further fields to read
    url: str | None = None  # of the wiki, as in `Site`
    kept: dict[str, dict[str, Any]] = field(default_factory=dict)  # those fields' values, by question id
    layout: str = PLAIN
    left_out: Counter[str] = field(default_factory=Counter)
    _layouts: dict[str, Layout] = field(default_factory=dict)
    _found_fields: set[str] = field(default_factory=set)
    _unread: dict[str, None] = field(default_factory=dict)

    def parse(self, records: Iterable[tuple[str, Record]]) -> tuple[Question, ...]:
        """Each record comes with the key that it stands under, which is its id unless it has one."""
        self._layouts = {name: with_fields(layout, self.fields) for name, layout in LAYOUTS.items()}
        entries: list[_Entry] = []
        first = None
        for key, record in records:
            first = first or record
            name = recognise(record)
            unfold = LAYOUTS[name].unfold
            entries += [
                self._entry(each, key, name) for each in (unfold(record, self.language) if unfold else [record])
            ]
        if first is None or not entries:
            raise InputError(f"{self.file}: it holds no questions; check that this is the right file")
        for name, path in self.fields.items():
            if name not in self._found_fields:
                raise first.no_field(path, f"no record has it, so correct --field {name}={path}")
        for path in self.keep:
            if all(path not in entry.kept for entry in entries) and path not in first.value:
                raise first.no_field(path, "no record has it, so name another")
        warn_of_unread(self.file, self._unread, self.fields, any(entry.question.annotations for entry in entries))
        self.layout = min((entry.layout for entry in entries), key=list(LAYOUTS).index)
        entries = self._in_language(entries)
        self.left_out.update(reason for entry in entries for reason in entry.left_out)
        return self._with_ids(entries)

    def _entry(self, record: Record, key: str, name: str) -> _Entry:
        layout = self._layouts[name]
        text = find(record, *layout.question)
        if text is None:
            remedy = "correct --field question, or the record" if "question" in self.fields else NAME_THE_FIELDS
            raise record.no_field(layout.question[0], remedy)
        identifier = find(record, *layout.id)
        if name == AMBIGNQ and not (identifier or key or self.fields):
            raise record.no_field("id", "add it, or name its field with --field id=PATH")
        question = Question(
            identifier.identifier() if identifier else key,
            parse_text(text),
            layout.answers(record, text.value),
            layout.log(record) if layout.log else None,
        )
        self._note_fields(record, name)
        question, reasons = with_gold_pages(question, layout.pages(record), self.language, self.url)
        language = layout.language(record) if layout.language else None
        paths = (*self.keep, *layout.kept)
        kept = {path: found.value for path in paths if (found := find(record, path)) and not found.is_nan}
        return _Entry(replace(record, value=None), question, name, language, reasons, kept)

    def _note_fields(self, record: Record, layout: str) -> None:
        self._found_fields.update(name for name, path in self.fields.items() if find(record, path))
        if layout in PLAIN_LAYOUTS:
            answers = next((name for name in ANSWER_FIELDS if find(record, name)), "")
            paths = (answers, *ALIAS_FIELDS, *CHOICE_FIELDS, *self.fields.values(), *self.keep)
            read = {folded(name) for path in paths for name in (path, path.partition(".")[0])}
            filled = (name for name, value in record.value.items() if value not in (None, "", []))
            unread = (name for name in filled if folded(name) not in read)
            self._unread.update((name, None) for name in unread if "pages" in self.fields or not is_page_field(name))
        elif LAYOUTS[layout].pages is not plain_pages and "pages" not in self.fields:
            self._unread.update(dict.fromkeys(filter(is_page_field, record.value)))

    def _in_language(self, entries: list[_Entry]) -> list[_Entry]:
        """The questions of a multilingual file that are in the wanted language."""
        present = sorted({entry.language for entry in entries if entry.language})
        if not self.language or not present:
            return entries
        wanted = base_language(self.language)
        if wanted in present:
            kept = [entry for entry in entries if entry.language in (wanted, None, "")]
            self.left_out[OTHER_LANGUAGES] = len(entries) - len(kept)
            return kept
        problem = f"{self.file}: no question is in {wanted!r}, only in {', '.join(present)}"
        if len(present) > 1 and not (wanted == "en" and LAYOUTS[self.layout].searches_english):
            raise InputError(f"{problem}; use a dump in one of these, or give --language")
        warn(f"{problem}; all are kept, though their words and answers may not be found")
        return entries

    def _with_ids(self, entries: Iterable[_Entry]) -> tuple[Question, ...]:
        """Check that ids are distinct, or make them if the file has none."""
        questions: dict[str, Question] = {}
        places: dict[str, str] = {}
        unnamed: Record | None = None
        occurrences: Counter[str] = Counter()
        for entry in entries:
            question = entry.question
            earlier = questions.get(question.id)
            if earlier and earlier.text == question.text and LAYOUTS[entry.layout].repeats:
                first, second = (earlier, question) if earlier.annotations else (question, earlier)
                question, _ = with_gold_pages(first, [second.gold_pages], None)
                self.left_out[REPEATS] += 1
            elif question.id:
                add_unique_id(question.id, entry.place, places)
            else:
                unnamed = unnamed or entry.place
                first_id = _make_id(question.text, 1)
                occurrences[first_id] += 1
                question = replace(question, id=_make_id(question.text, occurrences[first_id]))
            if unnamed and places:
                raise unnamed.error('no "id", though other records have one; give every record an id, or none')
            questions[question.id] = question
            if entry.kept:
                self.kept.setdefault(question.id, entry.kept)
        return tuple(questions.values())


def _make_id(text: str, occurrence: int) -> str:
    """An id that depends on the question's text alone, and on how many of that text came before."""
    digest = hashlib.sha256(" ".join(text.split()).encode()).hexdigest()[:MADE_ID_DIGITS]
    return f"q{digest}" if occurrence == 1 else f"q{digest}-{occurrence}"
