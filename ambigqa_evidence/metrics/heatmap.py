"""Cross-dataset matrices as a picture."""

import math
from collections.abc import Mapping
from itertools import product
from typing import Any

from ambigqa_evidence.io import PathLike
from ambigqa_evidence.io.pictures import legible, picture
from ambigqa_evidence.metrics.crossdataset import Standing, relative_to_diagonal

PANELS_IN_A_ROW = 3
INCHES_A_CELL = 0.6
INCHES_OF_LABELS = 1.5
SMALLEST_REACH = 5  # in percentage points, so that noise gets no strong colour
DARK_FROM = 0.6  # the share of the reach at which a cell needs white figures


def draw_heat_map(standings: Mapping[str, Standing], path: PathLike) -> None:
    """Draw a panel a system. A cell shows its score, and is coloured by how that compares with the diagonal."""
    with picture(path) as figure:
        _draw_panels(figure, standings)


def _draw_panels(figure: Any, standings: Mapping[str, Standing]) -> None:
    rows = [row for standing in standings.values() for row in relative_to_diagonal(standing.matrix).values()]
    reach = max(SMALLEST_REACH, *(abs(percent - 100) for row in rows for percent in row.values()))
    across = min(len(standings), PANELS_IN_A_ROW)
    down = math.ceil(len(standings) / across)
    side = INCHES_A_CELL * len(rows[0]) + INCHES_OF_LABELS
    figure.set_size_inches(side * across + INCHES_OF_LABELS, side * down)
    for position, (system, standing) in enumerate(standings.items(), 1):
        image = _draw_panel(figure.add_subplot(down, across, position), system, standing, reach)
    figure.colorbar(image, ax=figure.axes, shrink=0.8 / down, label="% of the score on the diagonal")


def _draw_panel(axes: Any, system: str, standing: Standing, reach: float) -> Any:
    names = list(standing.matrix)
    labels = list(map(legible, names))
    percents = [list(row.values()) for row in relative_to_diagonal(standing.matrix).values()]
    image = axes.imshow(percents, cmap="RdBu", vmin=100 - reach, vmax=100 + reach)
    for (y, train), (x, test) in product(enumerate(names), repeat=2):
        colour = "white" if abs(percents[y][x] - 100) > DARK_FROM * reach else "black"
        axes.text(x, y, f"{standing.matrix[train][test]:#.3g}", ha="center", va="center", color=colour)
    axes.set_xticks(range(len(names)), labels, rotation=30, ha="right")
    axes.set_yticks(range(len(names)), labels)
    axes.set(xlabel="tested on", ylabel="trained on")
    axes.set_title(f"{legible(system)}\nstiffness {standing.stiffness:#.3g}, stableness {standing.stableness:.1f}")
    return image
