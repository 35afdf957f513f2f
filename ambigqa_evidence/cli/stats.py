"""`stats`: the release's tables for any evidence file."""

import math
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ambigqa_evidence.cli.progress import TerminalProgress
from ambigqa_evidence.cli.shared import (
    JsonOption,
    JudgeOption,
    LanguageOption,
    MatcherOption,
    ModelOption,
    WorkersOption,
    default_evidence,
    print_json,
    print_table,
    printable,
)

if TYPE_CHECKING:
    from ambigqa_evidence.evaluation.stats import Oracle, Statistics

EvidenceArgument = Annotated[
    list[Path] | None,
    typer.Argument(metavar="[FILE or DIR]...", help="Evidence files, folders or zips.", show_default="evidence/"),
]


def stats(
    paths: EvidenceArgument = None,
    as_json: JsonOption = False,
    matcher: MatcherOption = "exact",
    oracle: Annotated[
        Path | None,
        typer.Option("--oracle", metavar="PREDICTIONS.json", help="Write spans that reach the upper bound here."),
    ] = None,
    language: LanguageOption = None,
    judge: JudgeOption = "words",
    model: ModelOption = None,
    workers: WorkersOption = None,
) -> None:
    """Show the coverage, upper bound and size of evidence, ours or the official release's.

    Example: ambigqa-evidence stats evidence --matcher lenient
    """
    from ambigqa_evidence.evaluation.stats import measure_files, statistics_notes, write_oracle

    paths, progress = paths or [default_evidence()], TerminalProgress()
    if oracle is None:
        files = measure_files(
            paths, matcher=matcher, language=language, judge=judge, model=model, progress=progress, workers=workers
        )
    else:
        written = write_oracle(
            paths, oracle, matcher=matcher, language=language, judge=judge, model=model, progress=progress
        )
        progress.note(printable(_describe_oracle(written, oracle, matcher)))
        files = written.statistics
    if as_json:
        print_json({name: {**asdict(each), "notes": statistics_notes(each)} for name, each in files.items()})
    else:
        print_statistics(files)


def print_statistics(files: "Mapping[str, Statistics]") -> None:
    """Print the tables, with a row for each name, and then the signatures."""
    from ambigqa_evidence.evaluation.stats import statistics_notes, statistics_tables

    for table in statistics_tables(files):
        print_table(table.title, table.header, table.rows)
    for name, each in files.items():
        for line in filter(None, (*statistics_notes(each), each.signature)):
            print(printable(f"{name}: {line}"))


def _describe_oracle(oracle: "Oracle", path: Path, matcher: str) -> str:
    lines = [f"Wrote the oracle's spans to {path}"]
    for name, f1 in oracle.f1_answer.items():
        bound = oracle.statistics[name].upper_bound_all
        if f1 is None or bound is None:
            lines.append(f"  {name}: left out, since it has no annotations")
        else:
            verdict = "the upper bound" if math.isclose(f1, bound) else f"against a bound of {bound:.2f}"
            lines.append(f"  {name}: official answer F1 {f1:.2f}, {verdict}")
    if matcher != "exact":
        lines.append(
            f"The {matcher} matcher accepts spellings that the official script does not; "
            "only --matcher exact promises that the spans reach the bound."
        )
    return "\n".join(lines)
