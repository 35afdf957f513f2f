"""CSV and TSV as spreadsheets save them: any usual delimiter, a title above the header, empty rows and columns."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, zip_longest

from ambigqa_evidence.errors import InputError, warn
from ambigqa_evidence.io.record import MAX_RECORD_CHARACTERS, Record, listed, shown
from ambigqa_evidence.io.text import split_lines

DELIMITERS = "\t,;|"
LINES_TO_FIND_A_HEADER = 30
WORD_BREAK = re.compile(r"[\s-]+")
WHOLE_DECIMAL = re.compile(r"-?\d+\.0")


def parse_rows(
    chunks: Iterable[str],
    file: str,
    columns: Collection[str] = (),
    headless: str = "",
    implied_header: str = "",
    index_column: str = "",
) -> Iterator[Record]:
    """The rows below the header, each a dictionary from column name to stripped cell.

    Names are lower case, with underscores for spaces. The header is the line that has most of the names in `columns`,
    else the first with several cells. `headless` is the problem to report when no line has any of the `columns`;
    the names that were found replace `{found}` in it. `index_column` names a first column that has no name.
    `implied_header` stands in for the first line of a file that is known to have no header.
    """
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_CHARACTERS))
    lines = enumerate(split_lines(chunks, file), 1)
    filled = ((number, line) for number, line in lines if line.strip())
    top = [(0, implied_header)] if implied_header else list(islice(filled, 1))
    if not top:
        raise InputError(f"{file}: the file is empty; check the step that wrote it")
    top += islice(lines, LINES_TO_FIND_A_HEADER)
    position, delimiter = _find_header([line for _, line in top], columns)
    if headless and _names_in(top[position][1], delimiter).isdisjoint(columns):
        found = listed(filter(None, _cells_in(top[position][1], delimiter)))
        raise InputError(f"{file}, line {top[0][0]}: {headless.replace('{found}', found)}")
    rows = _split_rows(chain(top[position:], lines), delimiter, file)
    header = next(rows)
    names = [column_name(cell) for cell in header.value]
    names[0] = names[0] or index_column
    while names and not names[-1]:
        names.pop()
    if repeated := [name for name, count in Counter(names).items() if name and count > 1]:
        raise header.error(f"two columns are called {shown(repeated[0])}; rename or number them")
    for row in rows:
        if any(row.value[len(names) :]):
            raise row.error(
                f"more cells than the header's {len(names)}; "
                f"name every column, and put cells that hold {delimiter!r} in double quotes"
            )
        if any(row.value) and row.value != header.value:  # joined files repeat the header
            cells = {name: cell for name, cell in zip_longest(names, row.value, fillvalue="") if name}
            yield Record(cells, file, row.place)


def without_added_decimals(rows: Sequence[Record]) -> list[Record]:
    """The rows without the ".0" that pandas adds to a column of whole numbers. A lone "2.0" may be meant, and stays."""

    def is_padded(name: str) -> bool:
        filled = [row.value[name] for row in rows if row.value[name]]
        is_likely = len(rows) > 1 or any(len(cell) > len("10.0") for cell in filled)
        return is_likely and all(map(WHOLE_DECIMAL.fullmatch, filled))

    padded = list(filter(is_padded, rows[0].value)) if rows else []
    return [replace(row, value=row.value | {name: row.value[name][:-2] for name in padded}) for row in rows]


def column_name(cell: str) -> str:
    return WORD_BREAK.sub("_", cell.strip(" \t\xa0#:*").lower())


def with_known_names(record: Record, known: Collection[str]) -> Record:
    """An object with its fields named as a table's columns are, where that makes them known: "ID" becomes "id"."""
    fields = record.value if isinstance(record.value, dict) else {}
    names = {name: column_name(name) for name in fields if not name.islower()}
    if renamed := {name: plain for name, plain in names.items() if plain in known and plain not in fields}:
        return replace(record, value={renamed.get(name, name): value for name, value in fields.items()})
    return record


def _cells_in(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))


def _names_in(line: str, delimiter: str) -> set[str]:
    return set(map(column_name, _cells_in(line, delimiter))) - {""}


def _find_header(lines: list[str], columns: Collection[str]) -> tuple[int, str]:
    """The header's position among the lines, and the delimiter. `csv.Sniffer` cannot pass over a title."""

    def likelihood(candidate: tuple[int, str]) -> tuple[int, bool, int, int]:
        position, delimiter = candidate
        names = _names_in(lines[position], delimiter)
        return len(names.intersection(columns)), len(names) > 1, -position, len(names)

    return max(((position, delimiter) for position in range(len(lines)) for delimiter in DELIMITERS), key=likelihood)


def _split_rows(lines: Iterator[tuple[int, str]], delimiter: str, file: str) -> Iterator[Record]:
    taken: list[tuple[int, str]] = []  # the numbered lines of the row that is being read

    def feed() -> Iterator[str]:
        for number, line in lines:
            taken.append((number, line))
            yield line + "\n"

    reader = csv.reader(feed(), delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        taken.clear()
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if delimiter != "\t" or len(taken) > 1:
                raise InputError(
                    f"{file}, line {taken[0][0]}: a quoted cell does not end properly ({error}); "
                    'close it, and write a quotation mark inside it as ""'
                ) from error
            # Scripts write TSV without quoting, so there a cell may simply start with a quotation.
            cells = taken[0][1].split(delimiter)
        row = Record([cell.strip() for cell in cells], file, f"line {taken[0][0]}")
        if len(taken) > 1:
            _check_swallowed_rows(row, [line for _, line in taken], delimiter)
        yield row


def _check_swallowed_rows(row: Record, lines: list[str], delimiter: str) -> None:
    """A stray quotation mark, and another further down, make one cell of the rows between them."""
    if not any(delimiter in cell and "\n" in cell for cell in row.value):
        return
    problem = (
        f"a quoted cell runs over {len(lines)} lines that look like rows; if its quotation marks are part of the text, "
        'put each such cell in quotes, and write the mark inside it as ""'
    )
    if delimiter == "\t":
        raise row.error(problem)
    if all(line.count(delimiter) == len(row.value) - 1 for line in lines if line.strip()):  # prose has commas too
        warn(f"{row.where}: {problem}")
