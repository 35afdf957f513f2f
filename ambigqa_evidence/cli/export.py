"""`export`: evidence in other tools' formats."""

from pathlib import Path
from typing import Annotated, Any

import typer

from ambigqa_evidence.cli.progress import TerminalProgress
from ambigqa_evidence.cli.shared import (
    JudgeOption,
    LanguageOption,
    MatcherOption,
    MinSupportOption,
    ModelOption,
    printable,
)


def _cutting(name: str, metavar: str, help: str) -> Any:
    return typer.Option(name, metavar=metavar, help=help, rich_help_panel="Cutting passages, without --corpus")


def export(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="An evidence file, or a folder or zip of them.")],
    format: Annotated[
        str, typer.Option("--format", metavar="FORMAT", help="dpr, fid, beir, trec, triplets, parquet or passages.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder to write to.")],
    corpus: Annotated[
        Path | None,
        typer.Option("--corpus", metavar="PATH", help="Label the passages of this corpus, and use its ids."),
    ] = None,
    negatives: Annotated[
        int | None,
        typer.Option(
            "--negatives", metavar="N", help="Hard negatives to keep.", show_default="30 for dpr, 1 for triplets"
        ),
    ] = None,
    contexts: Annotated[
        int | None,
        typer.Option("--contexts", metavar="N", help="For fid: cut or pad each question to N passages."),
    ] = None,
    length: Annotated[int, _cutting("--length", "WORDS", "Words in a passage.")] = 100,
    split: Annotated[
        str, _cutting("--split", "words|sentences", "Cut DPR's windows, or whole sentences as corpus does.")
    ] = "words",
    overlap: Annotated[int, _cutting("--overlap", "WORDS", "The most words to repeat from the passage before.")] = 0,
    stride: Annotated[int | None, _cutting("--stride", "WORDS", "The length less the overlap.")] = None,
    ids: Annotated[
        str, _cutting("--ids", "serial|content", "Passage ids: 1, 2, 3 ..., or made from the passage.")
    ] = "serial",
    matcher: MatcherOption = "exact",
    min_support: MinSupportOption = None,
    judge: JudgeOption = "words",
    model: ModelOption = None,
    language: LanguageOption = None,
) -> None:
    """Write evidence for DPR, FiD, BEIR, TREC tools, sentence-transformers or Hugging Face datasets.

    Example: ambigqa-evidence export evidence --format dpr -o training
    """
    from ambigqa_evidence.export import FORMATS, export_evidence

    result = export_evidence(
        file,
        output,
        format=format,
        length=length,
        stride=stride,
        split=split,
        overlap=overlap,
        ids=ids,
        corpus=corpus,
        matcher=matcher,
        min_support=min_support,
        judge=judge,
        model=model,
        negatives=negatives,
        contexts=contexts,
        language=language,
        progress=TerminalProgress(),
    )
    passages = f", passages: {result.passages:,}" if result.passages else ""
    print(f"Questions: {result.questions:,}{passages}")
    fate = "Without judgements" if FORMATS[format].is_collection else "Left out"
    for reason, count in result.left_out.items():
        print(f"{fate}: {count:,} ({reason})")
    if result.fewest_contexts:
        remedy = "" if contexts else "; --contexts N cuts or pads every question to N passages"
        print(f"The largest n_context that FiD can batch is {result.fewest_contexts}{remedy}")
    print(printable(f"Signature: {result.signature}"))
    for path in result.files:
        print(f"Wrote {printable(str(path))}")
