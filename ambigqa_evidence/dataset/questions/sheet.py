"""Questions in a spreadsheet: a row each, with answers in columns, and `|` between an answer's aliases."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from ambigqa_evidence.dataset.questions.layouts import LAYOUTS, PLAIN, PLAIN_LAYOUTS, recognise
from ambigqa_evidence.dataset.questions.layouts.layout import ID_FIELDS, QUESTION_FIELDS
from ambigqa_evidence.dataset.questions.layouts.pages import is_page_field
from ambigqa_evidence.dataset.questions.parser import NAME_THE_FIELDS
from ambigqa_evidence.errors import InputError
from ambigqa_evidence.io import Record, column_name, parse_rows, shown, split_lines, without_added_decimals
from ambigqa_evidence.io.field_paths import find, parse_literal

TABLE, TOPICS = "table", "MIRACL topics"
QUESTION_COLUMNS = (*QUESTION_FIELDS, "questions")
BENCHMARK_COLUMNS = tuple(path for layout in LAYOUTS.values() for path in layout.question)
KNOWN_COLUMNS = (*QUESTION_COLUMNS, *BENCHMARK_COLUMNS, *ID_FIELDS, "answer", "answers", "answer_1", "answer1")
_NUMBER = r"(?:[\W_]*(?:n[or][\W_]*)?(?P<number>\d{1,6})\W?)?"
ANSWER_COLUMN = re.compile(rf"(?:(?:gold|golden|short|correct|expected|reference)_?)?answer(?:s|\(s\)|_?key)?{_NUMBER}")
# "aliases" or "alias 2" spell the only answer; "answer 2 aliases" spell the second.
ALIAS_COLUMN = re.compile(rf"(?:answer{_NUMBER}_?)?alias(?:es|\(es\))?[\W_]*\d*\W?")
ANSWER_BREAK = re.compile(r"[;\n]")
ALIAS_BREAK = re.compile(r"[|\n]")
LIST_LITERAL = re.compile(r"""\[[\s\[]*(["'].*|\d.*)?\]""", re.DOTALL)
PAGE_BREAK = re.compile(r";\s")  # "Steins;Gate" is one title
SCIENTIFIC_NOTATION = re.compile(r"-?\d([.,]\d+)?[eE]\+\d+|-?\d[.,]\d+[eE]\d+")
# Spreadsheets keep 15 digits of a number and pad it with zeros.
PADDED_NUMBER = re.compile(r"-?[1-9]\d{14}0+")
LONG_NUMBER = re.compile(r"-?\d{16,}")
PADDED_DIGITS_BEYOND_CHANCE = 3
GROUPED_NUMBER = re.compile(r"-?\d{1,3}([,.' \xa0\u202f])\d{3}(\1\d{3}){4,}|-?\d{16,}[.,]0+")
DPR_ROW = re.compile(r"""[^\t\n]+\t"?\[["'].*\]"?$""", re.MULTILINE)  # NQ-open as DPR ships it, with no header
TOPIC_ROW = re.compile(r"\s*(?=[!-~]*\d)[!-~]+ *\t[^\t\n]+[\t\r]*$", re.MULTILINE)  # MIRACL's and TREC's: no header
QUOTED_CELL = re.compile(r'"([^"]|"")*"')
QRELS_ROW = re.compile(r"\s*\S+[ \t]+(Q0|0)[ \t]+\S+[ \t]+-?\d+$", re.MULTILINE)
NO_HEADER = (
    'neither JSON nor a table with a "question" column (found {found}); add a header, or if it has one, '
    + NAME_THE_FIELDS
)
ROUNDED = "a spreadsheet has rounded the id {}; import the original again with the id column as text"


def parse_sheet(chunks: Iterator[str], file: str, fields: Mapping[str, str]) -> tuple[str, list[Record]]:
    """What to call the table's layout unless it is a benchmark's, and its rows as JSON would give them."""
    head = next(chunks, "")
    chunks = chain([head], chunks)
    columns = {*KNOWN_COLUMNS, *(column_name(name) for path in fields.values() for name in (path, path.split(".")[0]))}
    if QRELS_ROW.match(head):
        raise InputError(f"{file}: these are relevance judgements (qrels), not questions; give the file of topics")
    if DPR_ROW.match(head):
        return PLAIN, _as_json(list(parse_rows(chunks, file, implied_header="question\tanswer")), fields)
    if (topic := TOPIC_ROW.match(head)) and columns.isdisjoint(
        map(column_name, topic[0].replace('"', "").strip().split("\t"))
    ):
        return TOPICS, list(_topics(chunks, file))
    rows = list(parse_rows(chunks, file, columns, NO_HEADER, index_column="unnamed_0"))
    return TABLE, _as_json(without_added_decimals(_with_sound_ids(rows, fields)), fields)


def _topics(chunks: Iterator[str], file: str) -> Iterator[Record]:
    """Lines of id, tab and question. Quotes are part of the text, unless a spreadsheet has plainly added them."""
    for number, line in enumerate(split_lines(chunks, file), 1):
        cells = [cell.strip() for cell in line.strip().split("\t")]
        if cells[0].startswith('"') or '""' in line:
            cells = [cell[1:-1].replace('""', '"') if QUOTED_CELL.fullmatch(cell) else cell for cell in cells]
        row = Record(dict(zip(("id", "question"), cells, strict=False)), file, f"line {number}")
        if len(cells) == 2:
            yield row
        elif any(cells):
            raise row.error("this is not an id, a tab and a question, as the first line is; correct it")


def _as_json(rows: Sequence[Record], fields: Mapping[str, str]) -> list[Record]:
    """The rows with lists in the place of the cells that hold several answers, aliases or pages."""
    if not rows or not find(rows[0], fields.get("question", "question"), *QUESTION_COLUMNS, *BENCHMARK_COLUMNS):
        return list(rows)  # as they are, so that the error lists their columns
    is_benchmark = recognise(rows[0]) not in PLAIN_LAYOUTS
    if not is_benchmark and "answers" not in fields:
        named = set(map(column_name, fields.values()))
        rows = [_with_answers(row, named) for row in rows]
    return [_with_named_lists(row, fields) for row in rows]


def _with_answers(row: Record, named: set[str]) -> Record:
    """The row with all its answer and alias columns gathered under "answer"."""
    cells = {name: cell for name, cell in row.entries() if name not in named}
    numbered = [(int(match["number"] or 0), name) for name in cells if (match := ANSWER_COLUMN.fullmatch(name))]
    columns = [(number, _answers(cells[name], name == "answers")) for number, name in sorted(numbered)]
    for name, cell in cells.items():
        if (match := ALIAS_COLUMN.fullmatch(name)) and (spellings := _answers(cell, several=False)):
            meant = (
                answers for number, answers in columns if not match["number"] or (number or 1) == int(match["number"])
            )
            _add_aliases([aliases for answers in meant for aliases in answers], spellings, cell)
    gathered = {name for name in cells if ANSWER_COLUMN.fullmatch(name) or ALIAS_COLUMN.fullmatch(name)}
    kept = {name: value for name, value in row.value.items() if name not in gathered}
    if "questions" in kept:
        kept.setdefault("question", kept["questions"])
    return replace(row, value={**kept, "answer": [aliases for _, answers in columns for aliases in answers]})


def _add_aliases(answers: list[list[Any]], spellings: list[list[Any]], cell: Record) -> None:
    if len(answers) != 1:
        raise cell.error("it is not clear which answer these spell; write each as answer|alias")
    answers[0] += [alias for aliases in spellings for alias in aliases if alias not in answers[0]]


def _with_named_lists(row: Record, fields: Mapping[str, str]) -> Record:
    """A column that --field names is written as the usual columns are."""
    cells = dict(row.entries())
    lists: dict[str, list[Any]] = {}
    if (name := column_name(fields.get("answers", ""))) in cells:
        lists[name] = _answers(cells[name], several=name == "answers")
    for name in [column_name(fields["pages"])] if "pages" in fields else filter(is_page_field, cells):
        if name in cells and not cells[name].value.startswith(("[", "{")):
            lists[name] = PAGE_BREAK.split(cells[name].value)
    return replace(row, value={**row.value, **lists})


def _answers(cell: Record, several: bool) -> list[list[Any]]:
    """The aliases of each answer in a cell."""
    if LIST_LITERAL.fullmatch(cell.value):
        listed = _parse_list(cell)
        return listed if all(isinstance(item, list) for item in listed) else [listed]
    parts = ANSWER_BREAK.split(cell.value) if several else [cell.value]
    answers = ([alias.strip() for alias in ALIAS_BREAK.split(part) if alias.strip()] for part in parts)
    return [aliases for aliases in answers if aliases]


def _parse_list(cell: Record) -> list[Any]:
    listed = parse_literal(cell.value)
    if not isinstance(listed, list):
        raise cell.error(f"{shown(cell.value)} starts like a list but is none; write the aliases with | between them")
    return listed


def _with_sound_ids(rows: list[Record], fields: Mapping[str, str]) -> list[Record]:
    """Refuse ids that a spreadsheet has rounded."""
    paths = [fields["id"]] if "id" in fields else ID_FIELDS
    if column := next((name for name in map(column_name, paths) if rows and name in rows[0].value), None):
        _refuse_rounded_ids([(row, row.value[column]) for row in rows])
    return rows


def _refuse_rounded_ids(ids: list[tuple[Record, str]]) -> None:
    for row, identifier in ids:
        if SCIENTIFIC_NOTATION.fullmatch(identifier) or GROUPED_NUMBER.fullmatch(identifier):
            raise row.error(ROUNDED.format(identifier))
    long = [(row, identifier) for row, identifier in ids if LONG_NUMBER.fullmatch(identifier)]
    padding = sum(len(identifier.lstrip("-")) - 15 for _, identifier in long)
    if padding >= PADDED_DIGITS_BEYOND_CHANCE and all(PADDED_NUMBER.fullmatch(identifier) for _, identifier in long):
        row, identifier = long[0]
        raise row.error(ROUNDED.format(identifier))
