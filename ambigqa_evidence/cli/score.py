"""`score`: measure texts against their references or sources."""

from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ambigqa_evidence.cli.progress import TerminalProgress
from ambigqa_evidence.cli.scoring import Scoring, with_scoring_options
from ambigqa_evidence.cli.shared import JsonOption, counted, print_json, print_table, printable

if TYPE_CHECKING:
    from ambigqa_evidence.metrics import Models


@with_scoring_options
def score(
    pairs: Annotated[Path, typer.Argument(metavar="PAIRS.jsonl", help="JSON Lines or a JSON array, a record a pair.")],
    metric: Annotated[
        list[str],
        typer.Option(
            "--metric",
            metavar="M[,M...]",
            help="rouge (rouge1, rouge2, rougeL), bias (coverage, copy-length, novelty, repetition, fusion), "
            "wmd, wmdo, bertscore, cosine, factuality, or a compound like cosine+bertscore.",
        ),
    ],
    scoring: Scoring,
    human: Annotated[
        str | None, typer.Option("--human", metavar="FIELD", help="Add the Pearson correlation with this score.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Score summaries, translations or rewritten questions.

    Example: ambigqa-evidence score pairs.jsonl --metric rouge
    """
    from ambigqa_evidence import metrics
    from ambigqa_evidence.metrics.names import parse_metrics
    from ambigqa_evidence.metrics.pairs import read_pairs

    wanted = parse_metrics(metric)
    models = scoring.models(wanted)
    texts = read_pairs(pairs, scoring.fields(human))
    results = metrics.score(texts, wanted, pool=scoring.pool, models=models, progress=TerminalProgress())
    if as_json:
        print_json({name: {"mean": scores.mean, "pearson": scores.pearson} for name, scores in results.items()})
        return
    header = ["metric", "mean", "pearson"] if human else ["metric", "mean"]
    rows = [
        [name, f"{scores.mean:.4f}", "-" if scores.pearson is None else f"{scores.pearson:.4f}"][: len(header)]
        for name, scores in results.items()
    ]
    print_table(f"{pairs.name}: {counted(len(texts), 'pair')}", header, rows)
    print(printable(_signature(wanted, scoring.pool, models)))


def _signature(metrics: Collection[str], pool: str, models: "Models") -> str:
    """The settings that the figures depend on, to quote beside them."""
    from ambigqa_evidence.metrics.names import model_roles
    from ambigqa_evidence.signature import signature_of

    chosen = {role: getattr(models, role) for role in model_roles(metrics)}
    return signature_of({"pool": pool, **chosen, "layer": models.layer if "tokens" in chosen else None})
