"""A picture of a reader's scores on a haystack, by the gold's place and the context's length."""

from collections.abc import Sequence
from typing import Any

from ambigqa_evidence.evaluation.scoring.groups import Group, value_text
from ambigqa_evidence.io import PathLike
from ambigqa_evidence.io.pictures import legible, picture

PLOTTED_FIELDS = PLACE, LENGTH = "gold_at", "budget"
PANELS = {"exact_match": "exact match", "token_f1": "token F1", "answer_in_prediction": "answer in prediction"}
INCHES = (10, 3.6)
SPREAD = 0.2  # how far apart the lengths stand at one place, so that their intervals do not hide each other


def draw_places(groups: Sequence[Group], path: PathLike) -> None:
    """A panel for each figure, with a line for each length. Contexts without the gold stand apart, at the right."""
    with picture(path) as figure:
        figure.set_size_inches(INCHES)
        panels = figure.subplots(1, len(PANELS), sharey=True)
        for axes, name in zip(panels, PANELS, strict=True):
            _draw_panel(axes, name, groups)
        panels[0].set(ylabel="%, with 95% intervals", ylim=(-3, 103))
        figure.legend(*panels[0].get_legend_handles_labels(), title="budget", loc="outside right upper")


def _draw_panel(axes: Any, name: str, groups: Sequence[Group]) -> None:
    places, lengths = (list(dict.fromkeys(group.values[each] for group in groups)) for each in PLOTTED_FIELDS)
    for number, length in enumerate(sorted(lengths, key=lambda each: value_text(each).zfill(12))):
        shift, colour = SPREAD * ((number + 0.5) / len(lengths) - 0.5), f"C{number}"
        own = [group for group in groups if group.values[LENGTH] == length and name in group.figures]
        xs = [places.index(group.values[PLACE]) + shift for group in own]
        ys = [group.figures[name] for group in own]
        placed = sum(group.values[PLACE] is not None for group in own)  # these come first
        axes.plot(xs[:placed], ys[:placed], "o-", color=colour, label=legible(value_text(length)))
        axes.plot(xs[placed:], ys[placed:], "o", color=colour, fillstyle="none")
        axes.vlines(xs, *([group.intervals[name][end] for group in own] for end in (0, 1)), color=colour, alpha=0.5)
    axes.set_xticks(range(len(places)), [legible(value_text(place)) for place in places])
    axes.set(title=PANELS[name], xlabel="place of the gold")
    axes.grid(axis="y", alpha=0.3)
