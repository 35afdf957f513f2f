"""The commands, in the order of `--help`, and what becomes of their errors."""

import io
import sys
from collections.abc import Callable
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from ambigqa_evidence.cli.build import build
from ambigqa_evidence.cli.cache import cache
from ambigqa_evidence.cli.compare import compare
from ambigqa_evidence.cli.condense import condense
from ambigqa_evidence.cli.corpus import corpus
from ambigqa_evidence.cli.demo import demo
from ambigqa_evidence.cli.diff import diff
from ambigqa_evidence.cli.download import download
from ambigqa_evidence.cli.evaluate import evaluate
from ambigqa_evidence.cli.explain import CONTEXT_SETTINGS, explain
from ambigqa_evidence.cli.export import export
from ambigqa_evidence.cli.extract import extract
from ambigqa_evidence.cli.progress import printing_input_warnings
from ambigqa_evidence.cli.report import report
from ambigqa_evidence.cli.retrieve import retrieve
from ambigqa_evidence.cli.score import score
from ambigqa_evidence.cli.stats import stats
from ambigqa_evidence.errors import EvidenceError, OptionError, without_controls
from ambigqa_evidence.version import __version__

COMMAND_GROUPS: dict[str, tuple[Callable[..., None], ...]] = {
    "Start here": (demo, build, stats),
    "Look at evidence, or pass it on": (explain, report, diff, export, condense),
    "A whole Wikipedia": (download, corpus, retrieve, extract, cache),
    "Score systems": (evaluate, score, compare),
}


class Command(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return with_bare_flags(super().get_params(ctx))


class Group(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return with_bare_flags(super().get_params(ctx))


def with_bare_flags(parameters: list[Any]) -> list[Any]:
    """Blank each flag's type in the help, where `--tables <bool>` would read as if it took a value."""
    for parameter in parameters:
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""
    return parameters


app = typer.Typer(cls=Group, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for group, commands in COMMAND_GROUPS.items():
    for command in commands:
        settings = CONTEXT_SETTINGS if command is explain else None
        app.command(cls=Command, rich_help_panel=group, context_settings=settings)(command)


def show_version(asked: bool) -> None:
    if asked:
        print(f"ambigqa-evidence {__version__}")
        raise typer.Exit


@app.callback()
def options(
    version: Annotated[
        bool, typer.Option("--version", callback=show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Make evidence for a question-answering benchmark, a passage corpus and hard negatives from any Wikipedia.

    Example: ambigqa-evidence demo
    """


def run(arguments: list[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # any title must print in any locale
    try:
        with printing_input_warnings():
            app(arguments, prog_name="ambigqa-evidence")
    except (EvidenceError, OSError) as error:
        print(f"error: {without_controls(str(error))}", file=sys.stderr)
        sys.exit(2 if isinstance(error, OptionError) else 1)
