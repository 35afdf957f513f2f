"""`report`: the evidence as a page to browse."""

from pathlib import Path
from typing import Annotated

import typer

from ambigqa_evidence.cli.progress import TerminalProgress
from ambigqa_evidence.cli.shared import (
    JudgeOption,
    LanguageOption,
    MatcherOption,
    ModelOption,
    counted,
    default_evidence,
    printable,
)
from ambigqa_evidence.cli.stats import EvidenceArgument

DEFAULT_PAGE = Path("report.html")


def report(
    paths: EvidenceArgument = None,
    output: Annotated[Path, typer.Option("-o", "--output", metavar="FILE", help="The page to write.")] = DEFAULT_PAGE,
    matcher: MatcherOption = "exact",
    language: LanguageOption = None,
    judge: JudgeOption = "words",
    model: ModelOption = None,
    embed: Annotated[
        float, typer.Option("--embed", min=0, metavar="MB", help="The most text of whole articles to put in the page.")
    ] = 10,
) -> None:
    """Write one offline page: figures, causes of misses, every answer in its article, and builds side by side.

    Example: ambigqa-evidence report evidence -o report.html
    """
    from ambigqa_evidence.report import write_report

    progress = TerminalProgress()
    questions = write_report(
        paths or default_evidence(),
        output,
        matcher=matcher,
        language=language,
        judge=judge,
        model=model,
        embed=embed,
        progress=progress,
    )
    total = counted(questions, "question") + (", summed over its files" if paths and len(paths) > 1 else "")
    progress.note(printable(f"Wrote {output}, with {total}. Open it in a browser."))
