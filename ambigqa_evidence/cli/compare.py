"""`compare`: how systems hold up on data sets that they were not trained on."""

import warnings
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ambigqa_evidence.cli.progress import TerminalProgress
from ambigqa_evidence.cli.scoring import Scoring, with_scoring_options
from ambigqa_evidence.cli.shared import JsonOption, print_json, print_table
from ambigqa_evidence.errors import InputError

if TYPE_CHECKING:
    from ambigqa_evidence.metrics import Standing

FORMAT_VERSION = 1


@with_scoring_options
def compare(
    results: Annotated[
        Path,
        typer.Argument(
            help="CSV or JSON Lines with system, train, test and score; or a folder of SYSTEM/TRAIN/TEST.jsonl."
        ),
    ],
    scoring: Scoring,
    metric: Annotated[
        str | None,
        typer.Option(
            "--metric", metavar="M", help="A table's column, or a folder's metric.", show_default="score, or rouge1"
        ),
    ] = None,
    heat_map: Annotated[
        Path | None,
        typer.Option("--heat-map", "--heatmap", metavar="FILE", help="Draw a PNG, SVG or PDF (the plot extra)."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Rank systems by stiffness and stableness across data sets.

    Example: ambigqa-evidence compare results.csv --heat-map ranks.png
    """
    from ambigqa_evidence import metrics
    from ambigqa_evidence.io import refuse_overwriting
    from ambigqa_evidence.io.pictures import check_picture
    from ambigqa_evidence.metrics.heatmap import draw_heat_map
    from ambigqa_evidence.metrics.results import read_scores, score_outputs

    if heat_map:
        refuse_overwriting(heat_map, [results])
        check_picture(heat_map)
    if results.is_dir():
        metric = metric or "rouge1"
        scores = score_outputs(
            results,
            metric,
            fields=scoring.fields(),
            pool=scoring.pool,
            models=scoring.models(metric),
            progress=TerminalProgress(),
        )
    else:
        scores = read_scores(results, column=metric)
    try:
        with warnings.catch_warnings(record=True) as doubts:
            warnings.simplefilter("always")
            standings = metrics.compare(scores)
    except InputError as error:
        raise InputError(f"{results}: {error}") from error
    for doubt in doubts:
        TerminalProgress().warn(f"{results}: {doubt.message}")
    if heat_map:
        draw_heat_map(standings, heat_map)
    if as_json:
        systems = {system: asdict(standing) for system, standing in standings.items()}
        print_json({"format_version": FORMAT_VERSION, "metric": metric, "systems": systems})
    else:
        print_standings(standings, metric)


def print_standings(standings: Mapping[str, "Standing"], metric: str | None) -> None:
    for system, standing in standings.items():
        rows = ([train, *(f"{score:.4f}" for score in row.values())] for train, row in standing.matrix.items())
        print_table(system, ["train \\ test", *standing.matrix], rows)
    ranking = (
        [system, f"{each.stiffness:.4f}", str(each.stiffness_rank), f"{each.stableness:.2f}", str(each.stableness_rank)]
        for system, each in standings.items()
    )
    header = ["system", "stiffness", "rank", "stableness", "rank"]
    print_table(f"Ranks by {metric}" if metric else "Ranks", header, ranking)
