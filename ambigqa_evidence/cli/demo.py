"""The `demo` command."""

import os
import shlex
import shutil
import sysconfig
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ambigqa_evidence.cli.build import print_summary
from ambigqa_evidence.cli.shared import DEMO_FOLDER
from ambigqa_evidence.cli.stats import print_statistics

if TYPE_CHECKING:
    from ambigqa_evidence.builder import BuildResult

PROGRAM = "ambigqa-evidence"
SHOWN_QUESTION = "disambiguation"


def demo(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="Where to write.")] = DEMO_FOLDER,
) -> None:
    """Build evidence offline from a tiny invented wiki, and show one question and the statistics.

    Example: ambigqa-evidence demo
    """
    from ambigqa_evidence.demo import build_demo

    result = build_demo(output)
    _print_question(result)
    print_summary(result)
    print()
    print_statistics({result.name: result.statistics})
    print(
        f"\nNext, see why a question got its articles: {shlex.join([_program(), 'explain', str(output), 'redirects'])}"
    )


def _print_question(result: "BuildResult") -> None:
    from ambigqa_evidence.dataset.evidence import EvidenceReader

    pairs = EvidenceReader(result.evidence).with_provenance()
    evidence, provenance = next(pair for pair in pairs if pair[0].question.id == SHOWN_QUESTION)
    assert provenance
    print(f"Question: {evidence.question.text}")
    print(f"Answers: {', '.join(evidence.question.aliases)}")
    for number, (article, markdown) in enumerate(zip(provenance.articles, evidence.markdown, strict=True), 1):
        print(f"\nArticle {number}, a {article.role}:")
        for line in filter(None, markdown.splitlines()):
            print(textwrap.fill(line, 100, initial_indent="    ", subsequent_indent="    "))
    print()


def _program() -> str:
    """What the user must type to run this command: its path, if its environment is not active."""
    installed = shutil.which(PROGRAM, path=sysconfig.get_path("scripts"))
    if installed is None or installed == shutil.which(PROGRAM):
        return PROGRAM
    return os.path.relpath(installed) if Path.cwd() in Path(installed).parent.parents else installed
