"""Options and output that several commands have in common."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Annotated

import typer

from ambigqa_evidence.errors import OptionError

DEFAULT_FOLDER = Path("evidence")
DEMO_FOLDER = Path("demo-evidence")  # apart, so that it does not turn up in the statistics of a real build
UNBOUNDED_WIDTH = 10_000
CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")

# The panels of `--help`. Options without one come first.
ANSWERS = "Finding answers"
TEXT = "What the text keeps"
RUNNING = "Running"

DumpOption = Annotated[
    Path,
    typer.Option(
        "--dump",
        metavar="PATH",
        help="A Wikipedia: an XML dump, a snapshot, a ZIM file or a processed copy, or a folder of its parts.",
    ),
]
MatcherOption = Annotated[
    str,
    typer.Option(
        "--matcher", metavar="exact|lenient|dpr", help="What counts as containing an answer.", rich_help_panel=ANSWERS
    ),
]
LanguageOption = Annotated[
    str | None,
    typer.Option(
        "--language",
        metavar="CODE",
        help="The text's language, such as de or zh.",
        show_default="the wiki's",
        rich_help_panel=TEXT,
    ),
]
JudgeOption = Annotated[
    str,
    typer.Option(
        "--judge",
        metavar="words|model|reader",
        help="What measures support: word features, also a reranker, or also a model that reads (the semantic extra).",
        rich_help_panel=ANSWERS,
    ),
]
ModelOption = Annotated[
    str | None,
    typer.Option(
        "--model",
        metavar="NAME",
        help="Another reranker for --judge model, or reader for --judge reader: a name on the hub, or a folder.",
        rich_help_panel=ANSWERS,
    ),
]
MinSupportOption = Annotated[
    float | None,
    typer.Option(
        "--min-support",
        metavar="X",
        help="A match with less support (0 to 1) is no positive or negative.",
        rich_help_panel=ANSWERS,
    ),
]
WorkersOption = Annotated[
    int | None,
    typer.Option(
        "--workers", min=1, metavar="N", help="Processes to use.", show_default="one a core", rich_help_panel=RUNNING
    ),
]
SchedulerOption = Annotated[
    str | None,
    typer.Option(
        "--scheduler",
        metavar="ADDRESS",
        help="Run on this Dask scheduler (the cluster extra).",
        rich_help_panel=RUNNING,
    ),
]
CacheOption = Annotated[
    Path | None,
    typer.Option(
        "--cache",
        metavar="DIR",
        help="Where pages and downloads are kept.",
        show_default="the user's cache",
        rich_help_panel=RUNNING,
    ),
]
TablesOption = Annotated[bool, typer.Option("--tables", help="Keep tables and infoboxes.", rich_help_panel=TEXT)]
ExpandOption = Annotated[
    str | None,
    typer.Option(
        "--expand",
        metavar="builtin|templates|lua",
        help="How templates become text: by built-in English rules alone (fastest), also by the wiki's Template: "
        "pages, or also by its Lua modules.",
        show_default="lua",
        rich_help_panel=TEXT,
    ),
]
FieldOption = Annotated[
    list[str] | None,
    typer.Option(
        "--field",
        metavar="NAME=PATH",
        help="Where the questions keep their id, question, answers or pages: a column or a dotted path. Repeatable.",
        show_default=False,
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON instead of tables.")]


def default_evidence() -> Path:
    """The folder that a command reads when it is given none: that of `build`, or else that of `demo`."""
    return DEMO_FOLDER if DEMO_FOLDER.is_dir() and not DEFAULT_FOLDER.exists() else DEFAULT_FOLDER


def parse_fields(options: Sequence[str] | None) -> dict[str, str]:
    """The paths of `--field`, by name."""
    fields: dict[str, str] = {}
    for option in options or ():
        name, equals, path = (part.strip() for part in option.partition("="))
        if not equals:
            raise OptionError(f"--field takes NAME=PATH, such as pages=gold.wiki, not {option!r}")
        if fields.setdefault(name.lower(), path) != path:
            raise OptionError(f"--field {name} is given twice; keep one")
    return fields


def printable(text: str) -> str:
    """Text from a user's file, without the control characters that a terminal would obey."""
    return CONTROL_CHARACTER.sub("\ufffd", text)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def gap_lines(template_gaps: Mapping[str, int]) -> list[str]:
    """A summary's line about the template calls that left a gap, if any did."""
    commonest = sorted(template_gaps.items(), key=lambda item: (-item[1], item[0]))
    reasons = ", ".join(f"{reason} ({calls:,})" for reason, calls in commonest)
    return [f"Template calls that left a gap: {reasons}"] if reasons else []


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2, allow_nan=False))


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]], text_columns: int = 1) -> None:
    """Print a table whose first columns are text and whose others are figures. No cell is cut or read as markup."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for position, name in enumerate(header):
        table.add_column(Text(printable(name)), justify="left" if position < text_columns else "right")
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    console = Console(width=UNBOUNDED_WIDTH)
    with console.capture() as captured:
        console.print(Text(printable(title), style="bold"), table, sep="\n")
    print(*(line.rstrip() for line in captured.get().split("\n")), sep="\n")  # padding would wrap in a narrow terminal
