"""`extract`: a dump's articles in one file."""

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ambigqa_evidence.cli.progress import TerminalProgress
from ambigqa_evidence.cli.shared import (
    CacheOption,
    DumpOption,
    ExpandOption,
    LanguageOption,
    SchedulerOption,
    TablesOption,
    WorkersOption,
    counted,
    gap_lines,
    printable,
)

if TYPE_CHECKING:
    from ambigqa_evidence.extract import ExtractSummary

NAMES_SHOWN = 10

TitlesOption = Annotated[
    Path | None,
    typer.Option("--titles", metavar="FILE", help="Only these articles: a title or an address on each line."),
]


def extract(
    dump: DumpOption,
    output: Annotated[
        str,
        typer.Option(
            "--output",
            "-o",
            metavar="ARTICLES.jsonl",
            help="The file to write. It may end in .gz, .zst or .parquet; - is standard output.",
        ),
    ],
    fields: Annotated[
        list[str] | None,
        typer.Option(
            "--fields",
            metavar="NAMES",
            help="Any of id, title, markdown, html, text, url, revision_id and links, separated by commas.",
            show_default="id,title,markdown,html",
        ),
    ] = None,
    titles: TitlesOption = None,
    tables: TablesOption = False,
    expand: ExpandOption = None,
    language: LanguageOption = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    cache: CacheOption = None,
) -> None:
    """Write every article of a dump as Markdown, HTML or plain text, a record each.

    Example: ambigqa-evidence extract --dump enwiki -o articles.jsonl.gz --fields title,text
    """
    from ambigqa_evidence.extract import DEFAULT_FIELDS, STANDARD_OUTPUT, extract_articles

    summary = extract_articles(
        dump,
        output,
        fields=fields or DEFAULT_FIELDS,
        tables=tables,
        expand=expand,
        language=language,
        workers=workers,
        scheduler=scheduler,
        cache=cache,
        progress=TerminalProgress(),
        titles=titles,
    )
    is_stdout = output == STANDARD_OUTPUT
    lines = [f"Wrote {counted(summary.articles, 'article')} to {'standard output' if is_stdout else output}"]
    # If the articles went down a pipe, that may be stdout.
    is_file = not is_stdout and Path(output).is_file()
    print(printable("\n".join(lines + page_lines(summary))), file=sys.stdout if is_file else sys.stderr)


def page_lines(summary: "ExtractSummary") -> list[str]:
    """What a pass over a dump skipped, and how its templates fared."""
    lines = []
    if (summary.language, summary.expand) != ("en", "lua"):
        lines.append(f"Language: {summary.language}, expansion: {summary.expand}")
    if summary.skipped:
        lines.append(f"Skipped pages: {listed_counts(summary.skipped)}")
    if summary.unknown_templates:
        lines.append(f"Commonest unknown templates: {listed_counts(summary.unknown_templates)}")
    return lines + gap_lines(summary.template_gaps)


def listed_counts(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{name} ({count:,})" for name, count in list(counts.items())[:NAMES_SHOWN])
