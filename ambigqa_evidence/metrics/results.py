"""Scores by system, training set and test set: read from a table, or computed from a folder of outputs."""

import re
from itertools import islice
from pathlib import Path
from statistics import fmean

from ambigqa_evidence.errors import InputError, OptionError
from ambigqa_evidence.io import PathLike, Record, parse_records, parse_rows, read_chunks, shown, starts_as_json
from ambigqa_evidence.io.field_paths import field_at
from ambigqa_evidence.metrics.crossdataset import Cell, complete_grid, describe_cell
from ambigqa_evidence.metrics.models import DEFAULT_MODELS, Models
from ambigqa_evidence.metrics.names import DISTANCES, parse_metrics, plain_name
from ambigqa_evidence.metrics.numbers import number_in
from ambigqa_evidence.metrics.pairs import USUAL_FIELDS, Fields, composed, read_pairs
from ambigqa_evidence.metrics.scoring import score
from ambigqa_evidence.runtime import SILENT, Progress

CELL_COLUMNS = (
    ("system", "model"),
    ("train", "training_set", "train_set", "trained_on"),
    ("test", "test_set", "tested_on"),
)
NAMING_COLUMNS = {name for names in CELL_COLUMNS for name in names}
OUTPUT_NAME = re.compile(r"(?P<test>.+)\.jsonl?(\.(bz2|gz|xz|zst))?", re.IGNORECASE)


def read_scores(path: PathLike, *, column: str | None = None) -> dict[Cell, float]:
    """The scores in a CSV, TSV or JSON Lines file: those in `column`, else in "score" or the only other column."""
    is_json, chunks = starts_as_json(read_chunks(path))
    rows = parse_records(chunks, str(path)) if is_json else parse_rows(chunks, str(path), NAMING_COLUMNS)
    scores: dict[Cell, float] = {}
    places: dict[Cell, str] = {}
    by_sign: dict[bool, Record] = {}  # the first score with a % sign, and the first without
    for row in rows:
        system, train, test = (_name(row.field(*names)) for names in CELL_COLUMNS)
        cell = system, train, test
        if cell in places:
            raise row.error(f"{describe_cell(cell)} was already scored at {places[cell]}; keep one")
        places[cell] = row.place
        column = _score_column(row, column)
        if plain_name(column) in DISTANCES:
            raise row.error(f"{shown(column)} is a distance, and ranks need more to be better; choose another score")
        if column in row.mapping() and row.value[column] in ("", None):
            raise row.error(f"no score for {describe_cell(cell)}; fill it in")
        field = field_at(row, column)
        scores[cell] = number_in(field)
        if scores[cell]:  # zero is the same on both scales
            by_sign.setdefault("%" in str(field.value), row)
        if len(by_sign) > 1:
            raise row.error(
                f"the score at {by_sign[True].place} has a % sign and the one at {by_sign[False].place} has none, "
                "so their scales are unclear; write it in every cell or in none"
            )
    if not scores:
        raise InputError(f"{path}: no scores; give a row for each system, train and test, with its score")
    return scores


def score_outputs(
    folder: PathLike,
    metric: str = "rouge1",
    *,
    fields: Fields = USUAL_FIELDS,
    pool: str = "best",
    models: Models = DEFAULT_MODELS,
    progress: Progress = SILENT,
) -> dict[Cell, float]:
    """The mean score of each file of pairs at `SYSTEM/TRAIN/TEST.jsonl` in a folder."""
    parts, *others = parse_metrics(metric).values()
    if others:
        raise OptionError(f"{metric!r} is several metrics; compare by one at a time")
    if len(parts) == 1 and parts[0] in DISTANCES:
        raise OptionError(f"{metric!r} is a distance, and stableness needs more to be better; use it in a compound")
    outputs = {cell: read_pairs(path, fields) for cell, path in _find_outputs(Path(folder)).items()}
    # Scored as one set, so that a compound has the same scale in every cell.
    pairs = (pair for output in outputs.values() for pair in output)
    [scores] = score(pairs, metric, pool=pool, models=models, progress=progress).values()
    values = iter(scores.values)
    return {cell: fmean(islice(values, len(output))) for cell, output in outputs.items()}


def _name(field: Record) -> str:
    if name := field.label().strip():
        return composed(name)
    raise field.error("the name is empty; fill it in on every row")


def _score_column(row: Record, chosen: str | None) -> str:
    others = [name for name in row.mapping() if name not in NAMING_COLUMNS]
    if chosen is None:
        if len(others) > 1 and "score" not in others:
            raise row.error(f"any of {', '.join(map(shown, others))} could be the score; choose one with --metric")
        return others[0] if len(others) == 1 else "score"
    if chosen in others:
        return chosen
    return next((name for name in others if plain_name(name) == plain_name(chosen)), chosen)


def _find_outputs(folder: Path) -> dict[Cell, Path]:
    outputs: dict[Cell, Path] = {}
    for path in sorted(folder.glob("*/*/*")):
        system, train, name = map(composed, path.relative_to(folder).parts)
        match = OUTPUT_NAME.fullmatch(name)
        if match and not any(part.startswith((".", "__MACOSX")) for part in (system, train, name)):
            cell = system, train, match["test"]
            if cell in outputs:
                raise InputError(f"{path}: {outputs[cell].name} beside it is for the same test set; keep one")
            outputs[cell] = path
    if not outputs:
        raise InputError(f"{folder}: no outputs to score; lay them out as SYSTEM/TRAIN/TEST.jsonl")
    try:
        complete_grid(outputs)  # now, rather than after hours of scoring
    except InputError as error:
        raise InputError(f"{folder}: {error}") from error
    return outputs
