"""`retrieve`: BM25 over a passage corpus."""

from pathlib import Path
from typing import Annotated

import typer

from ambigqa_evidence.cli.progress import TerminalProgress
from ambigqa_evidence.cli.shared import CacheOption, FieldOption, WorkersOption, counted, parse_fields, printable


def retrieve(
    corpus: Annotated[
        Path, typer.Option(metavar="PATH", help="A passage file, or a folder that corpus or export wrote.")
    ],
    questions: Annotated[list[Path], typer.Option(metavar="FILE", help="Questions in any layout. Repeatable.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The TREC run to write.")],
    depth: Annotated[int, typer.Option(metavar="K", help="Passages for each question.")] = 100,
    field: FieldOption = None,
    language: Annotated[
        str | None,
        typer.Option(metavar="CODE", help="The passages' language, such as de or zh.", show_default="the corpus's"),
    ] = None,
    workers: WorkersOption = None,
    cache: CacheOption = None,
) -> None:
    """Rank a corpus's passages for each question by BM25 (the search extra).

    Example: ambigqa-evidence retrieve --corpus wiki --questions dev.json -o bm25.run
    """
    from ambigqa_evidence.retrieve import retrieve_passages

    summary = retrieve_passages(
        corpus,
        questions,
        output,
        depth=depth,
        fields=parse_fields(field),
        language=language,
        workers=workers,
        cache=cache,
        progress=TerminalProgress(),
    )
    ranked = f"{counted(summary.passages, 'passage')} for {counted(summary.questions, 'question')}"
    print(printable(f"Ranked {ranked} into {summary.run}"))
    print(f"Fingerprint: {summary.fingerprint}\nSignature: {summary.signature}")
