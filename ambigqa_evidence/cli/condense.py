"""`condense`: evidence cut to a word budget, or what each budget would cost."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ambigqa_evidence.cli.progress import TerminalProgress
from ambigqa_evidence.cli.shared import (
    JsonOption,
    LanguageOption,
    MatcherOption,
    WorkersOption,
    print_json,
    print_table,
    printable,
)
from ambigqa_evidence.errors import OptionError

if TYPE_CHECKING:
    from ambigqa_evidence.condense import Condensed, Curve

FORMAT_VERSION = 1
METHOD_HELP = (
    "question, lead, centroid, luhn, lsa, textrank, lexrank, bigramrank, bigramrank-ends or bigramrank-middle. "
    "Repeat it with --curve."
)


def condense(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="An evidence file, a folder of them, or the official zip.")
    ],
    words: Annotated[
        list[int] | None,
        typer.Option("--words", min=1, metavar="N", help="The most words for a question. Repeat it with --curve."),
    ] = None,
    method: Annotated[
        list[str] | None,
        typer.Option("--method", metavar="M", help=METHOD_HELP, show_default="question, or all with --curve"),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="OUT.json", help="The file to write; for several splits, a folder."),
    ] = None,
    curve: Annotated[bool, typer.Option("--curve", help="Print coverage against budget for each method.")] = False,
    plot: Annotated[Path | None, typer.Option("--plot", metavar="FILE.svg", help="Draw the curve too.")] = None,
    matcher: MatcherOption = "exact",
    language: LanguageOption = None,
    workers: WorkersOption = None,
    as_json: JsonOption = False,
) -> None:
    """Cut evidence to a word budget, or show what each budget costs.

    Example: ambigqa-evidence condense evidence --words 1000 -o short
    """
    if curve or plot:
        if output:
            raise OptionError("--curve writes no evidence; leave out -o, or draw the curve with --plot FILE.svg")
        measured = _measure(file, words, method, plot, matcher, language, workers)
        if as_json:
            print_json({"format_version": FORMAT_VERSION, **asdict(measured)})
        else:
            _print_curve(measured)
        return

    from ambigqa_evidence.condense import condense_evidence

    if not words or not output:
        raise OptionError("give --words N and -o OUT.json, or see what each budget costs with --curve")
    methods = method or ["question"]
    if len(words) > 1 or len(methods) > 1:
        raise OptionError("an output has one budget and one method; several go only with --curve")
    progress = TerminalProgress()
    written = condense_evidence(
        file, output, words=words[0], method=methods[0], language=language, workers=workers, progress=progress
    )
    if as_json:
        files = [{**asdict(done), "path": str(done.path)} for done in written]
        print_json({"format_version": FORMAT_VERSION, "files": files})
        return
    for done in written:
        # If the evidence went down a pipe, that may be stdout.
        print(printable(_describe(done)), file=sys.stdout if done.path.is_file() else sys.stderr)


def _measure(
    file: Path,
    budgets: list[int] | None,
    methods: list[str] | None,
    plot: Path | None,
    matcher: str,
    language: str | None,
    workers: int | None,
) -> "Curve":
    from ambigqa_evidence.condense import coverage_curve
    from ambigqa_evidence.condense.drawing import check_picture, draw_curve
    from ambigqa_evidence.io import refuse_overwriting

    if plot:
        refuse_overwriting(plot, [file])
        check_picture(plot)
    progress = TerminalProgress()
    curve = coverage_curve(
        file, budgets=budgets, methods=methods, matcher=matcher, language=language, workers=workers, progress=progress
    )
    if plot:
        draw_curve(curve, plot)
        progress.note(printable(f"Drew the curve in {plot}"))
    return curve


def _describe(done: "Condensed") -> str:
    before, after = (words / done.questions for words in (done.words_before, done.words_after))
    return (
        f"Shortened {done.shortened:,} of {done.questions:,} questions, "
        f"from {before:,.0f} to {after:,.0f} words on average\n  {done.path}\n{done.signature}"
    )


def _print_curve(curve: "Curve") -> None:
    def cell(percent: float) -> str:
        return f"{percent:.1f} ({percent / curve.full_coverage:4.0%})" if curve.full_coverage else "0.0"

    rows = ([method, *map(cell, row.values())] for method, row in curve.coverage.items())
    header = ["method", *(f"{budget:,}" for budget in curve.budgets)]
    print_table("Coverage in % (and its share of the full coverage), by words a question", header, rows)
    print(f"Full coverage: {curve.full_coverage:.1f}% over {curve.questions:,} questions, {curve.matcher} matcher")
    print(curve.signature)
