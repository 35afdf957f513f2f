"""`export`: evidence in other tools' formats."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from ambigqa_evidence.cli.progress import TerminalProgress
from ambigqa_evidence.cli.shared import (
    JudgeOption,
    LanguageOption,
    MatcherOption,
    MinSupportOption,
    ModelOption,
    WorkersOption,
    printable,
)
from ambigqa_evidence.errors import OptionError

T = TypeVar("T")

NEGATIVES = "Negatives and distractors"
READERS = "Contexts for readers"
CUTTING = "Cutting passages, without --corpus"


def _option(name: str, metavar: str, help: str, panel: str | None = None, default: str | bool = True) -> Any:
    return typer.Option(name, metavar=metavar, help=help, rich_help_panel=panel, show_default=default)


def export(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="An evidence file, or a folder or zip of them.")],
    format: Annotated[
        str,
        _option("--format", "FORMAT", "dpr, triplets, flagembedding, fid, haystack, beir, trec, passages or parquet."),
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder to write to.")],
    corpus: Annotated[
        Path | None, _option("--corpus", "PATH", "Label the passages of this corpus, and use its ids.")
    ] = None,
    run: Annotated[
        Path | None,
        _option("--run", "FILE", "Take negatives, distractors or fid's passages from this run of the corpus."),
    ] = None,
    tokenizer: Annotated[
        str | None, _option("--tokenizer", "NAME", "Count --length and --budget in its tokens: a hub name or a file.")
    ] = None,
    negatives: Annotated[
        int | None,
        _option(
            "--negatives", "N", "Hard negatives to keep.", NEGATIVES, "30 for dpr, 15 for flagembedding, 1 for triplets"
        ),
    ] = None,
    skip: Annotated[int, _option("--skip", "N", "Pass over the first N ranks.", NEGATIVES)] = 0,
    margin: Annotated[
        float | None, _option("--margin", "X", "Keep those that score this share below the best positive.", NEGATIVES)
    ] = None,
    budget: Annotated[
        list[str] | None, _option("--budget", "N[,N...]", "For haystack: the words in a context.", READERS, "2000")
    ] = None,
    gold_at: Annotated[
        list[str] | None,
        _option("--gold-at", "X[,X...]", "For haystack: the gold's place from 0 to 1, or none.", READERS, "0,0.5,1"),
    ] = None,
    contexts: Annotated[
        int | None, _option("--contexts", "N", "For fid: cut or pad each question to N passages.", READERS)
    ] = None,
    length: Annotated[int, _option("--length", "WORDS", "Words in a passage.", CUTTING)] = 100,
    split: Annotated[
        str, _option("--split", "words|sentences", "Cut DPR's windows, or whole sentences as corpus does.", CUTTING)
    ] = "words",
    overlap: Annotated[int, _option("--overlap", "WORDS", "The most to repeat from the passage before.", CUTTING)] = 0,
    stride: Annotated[int | None, _option("--stride", "WORDS", "The length less the overlap.", CUTTING)] = None,
    ids: Annotated[
        str, _option("--ids", "serial|content", "Passage ids: 1, 2, 3 ..., or made from the passage.", CUTTING)
    ] = "serial",
    matcher: MatcherOption = "exact",
    min_support: MinSupportOption = None,
    judge: JudgeOption = "words",
    model: ModelOption = None,
    language: LanguageOption = None,
    workers: WorkersOption = None,
) -> None:
    """Write evidence as training files, test collections or long contexts, in other tools' formats.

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
        run=run,
        skip=skip,
        margin=margin,
        budget=_listed(budget, _budget, "--budget takes whole numbers, such as 2000,8000"),
        gold_at=_listed(gold_at, _place, "--gold-at takes shares or none, such as 0,0.5,1,none"),
        tokenizer=tokenizer,
        workers=workers,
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


def _listed(options: list[str] | None, read: Callable[[str], T], expected: str) -> list[T] | None:
    """The values of an option that is repeated, or separated by commas."""
    try:
        return [read(each.strip()) for each in ",".join(options).split(",")] if options else None
    except ValueError:
        raise OptionError(f"{expected}, not {','.join(options or ())!r}") from None


def _budget(text: str) -> int:
    if text.startswith("0"):  # "8,000" is not the two budgets 8 and 0
        raise ValueError(text)
    return int(text)


def _place(text: str) -> float | None:
    return None if text.lower() in ("none", "null") else float(text)
