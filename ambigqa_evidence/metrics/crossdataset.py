"""Stiffness and stableness (Chen et al. 2020): how systems hold up on data that they were not trained on."""

import math
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from itertools import islice, product

from ambigqa_evidence.errors import InputError, warn

Cell = tuple[str, str, str]  # system, training set, test set
Matrix = dict[str, dict[str, float]]  # by training set, then test set

CELLS_IN_A_MESSAGE = 5
LOWEST_PERCENTAGE = 2  # up to here a score may be a ratio, or a share with a rounding error


@dataclass(frozen=True, slots=True)
class Standing:
    """One system's results. Rank 1 is the highest, and equal figures share a rank."""

    matrix: Matrix
    stiffness: float
    stableness: float
    stiffness_rank: int
    stableness_rank: int


def compare(scores: Mapping[Cell, float]) -> dict[str, Standing]:
    """Each system's standing, stiffest first, from its scores by (system, training set, test set)."""
    systems, datasets = complete_grid(scores)
    _check_diagonal(scores, systems, datasets)
    matrices = {
        system: {train: {test: scores[system, train, test] for test in datasets} for train in datasets}
        for system in systems
    }
    stiffness = {system: _mean(matrix) for system, matrix in matrices.items()}
    stableness = {system: _mean(relative_to_diagonal(matrix)) for system, matrix in matrices.items()}
    if overflowed := [system for system in systems if not math.isfinite(stiffness[system] + stableness[system])]:
        raise InputError(f"the scores of {overflowed[0]!r} are not finite, or too far apart to divide; check them")
    _warn_of_mixed_scales(scores)
    return {
        system: Standing(
            matrices[system], stiffness[system], stableness[system], _rank(system, stiffness), _rank(system, stableness)
        )
        for system in sorted(systems, key=lambda system: _rank(system, stiffness))
    }


def relative_to_diagonal(matrix: Matrix) -> Matrix:
    """Each score as a percentage of what training on its own test set gives."""
    return {
        train: {test: 100 * (score / matrix[test][test]) for test, score in row.items()}
        for train, row in matrix.items()
    }


def describe_cell(cell: Cell) -> str:
    return "{!r} trained on {!r} and tested on {!r}".format(*cell)


def complete_grid(cells: Collection[Cell]) -> tuple[list[str], list[str]]:
    """The systems and the data sets that these cells name, if no cell of theirs is missing."""
    if not cells:
        raise InputError("no scores; give one for each system, training set and test set")
    systems = list(dict.fromkeys(system for system, _, _ in cells))
    datasets = list(dict.fromkeys(name for _, train, test in cells for name in (train, test)))
    if absent := len(systems) * len(datasets) ** 2 - len(cells):
        missing = (cell for cell in product(systems, datasets, datasets) if cell not in cells)
        raise InputError(
            f"no score for {_some(missing, absent)}; every system needs one for each pair of the data sets"
        )
    return systems, datasets


def _check_diagonal(scores: Mapping[Cell, float], systems: list[str], datasets: list[str]) -> None:
    diagonal = [(system, name, name) for system in systems for name in datasets]
    if unusable := [cell for cell in diagonal if scores[cell] <= 0]:
        raise InputError(
            f"zero or less on the diagonal for {_some(unusable, len(unusable))}; "
            "stableness divides by that score, so check it or leave the system out"
        )


def _warn_of_mixed_scales(scores: Mapping[Cell, float]) -> None:
    """Warn if the scores of some systems or test sets look like shares, and others' like per cent."""
    for kind, part in (("", 0), ("the test set ", 2), ("the training set ", 1)):
        highest: dict[str, float] = {}
        for cell, score in scores.items():
            highest[cell[part]] = max(highest.get(cell[part], 0), abs(score))
        low, high = min(highest, key=highest.__getitem__), max(highest, key=highest.__getitem__)
        if highest[low] <= 1 < LOWEST_PERCENTAGE <= highest[high]:
            warn(
                f"the scores of {kind}{low!r} look like a scale of 0 to 1, and those of {kind}{high!r} like 0 to 100; "
                "put all on one scale, or the ranks mean nothing"
            )
            return


def _some(cells: Iterable[Cell], count: int) -> str:
    named = ", ".join(map(describe_cell, islice(cells, CELLS_IN_A_MESSAGE)))
    return named if count <= CELLS_IN_A_MESSAGE else f"{named} and {count - CELLS_IN_A_MESSAGE:,} more"


def _mean(matrix: Matrix) -> float:
    scores = [score for row in matrix.values() for score in row.values()]
    return sum(scores) / len(scores)


def _rank(system: str, figures: Mapping[str, float]) -> int:
    own = figures[system]
    return 1 + sum(other > own and not math.isclose(other, own) for other in figures.values())
