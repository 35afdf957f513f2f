"""`corpus`: a dump's articles as passages."""

from pathlib import Path
from typing import Annotated

import typer

from ambigqa_evidence.cli.extract import TitlesOption, listed_counts, page_lines
from ambigqa_evidence.cli.progress import TerminalProgress
from ambigqa_evidence.cli.shared import (
    TEXT,
    CacheOption,
    DumpOption,
    ExpandOption,
    LanguageOption,
    SchedulerOption,
    TablesOption,
    WorkersOption,
    counted,
    printable,
)


def corpus(
    dump: DumpOption,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder to write to.")],
    format: Annotated[
        str,
        typer.Option(
            "--format", metavar="FORMAT", help="jsonl, contents (Pyserini, FlashRAG, Search-R1), dpr, beir or parquet."
        ),
    ] = "jsonl",
    length: Annotated[int, typer.Option("--length", metavar="WORDS", help="The most words in a passage.")] = 100,
    split: Annotated[
        str,
        typer.Option(
            "--split",
            metavar="sentences|words",
            help="End passages at a sentence or list item, within a section; or cut DPR's plain windows.",
        ),
    ] = "sentences",
    overlap: Annotated[
        int, typer.Option("--overlap", metavar="WORDS", help="The most words to repeat from the passage before.")
    ] = 0,
    tokenizer: Annotated[
        str | None,
        typer.Option(
            "--tokenizer",
            metavar="NAME",
            help="Count this model's tokens, and not words: a hub name or a tokenizer.json (the tokenizer extra).",
        ),
    ] = None,
    titles: TitlesOption = None,
    tables: TablesOption = False,
    keep_link_sections: Annotated[
        bool,
        typer.Option(
            "--keep-link-sections",
            help="Keep See also, References, External links and their kin.",
            rich_help_panel=TEXT,
        ),
    ] = False,
    shard_size: Annotated[
        int, typer.Option("--shard-size", metavar="N", help="Passages in a file. dpr and beir are always one file.")
    ] = 100_000,
    expand: ExpandOption = None,
    language: LanguageOption = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    cache: CacheOption = None,
) -> None:
    """Cut every article of a dump into passages, for a retriever to index.

    Example: ambigqa-evidence corpus --dump enwiki.xml.bz2 -o wiki
    """
    from ambigqa_evidence.corpus import build_corpus

    summary = build_corpus(
        dump,
        output,
        format=format,
        length=length,
        split=split,
        overlap=overlap,
        tokenizer=tokenizer,
        titles=titles,
        tables=tables,
        keep_link_sections=keep_link_sections,
        shard_size=shard_size,
        expand=expand,
        language=language,
        workers=workers,
        scheduler=scheduler,
        cache=cache,
        progress=TerminalProgress(),
    )
    passages, articles = counted(summary.passages, "passage"), counted(summary.pages.articles, "article")
    lines = [f"Wrote {passages} of {articles} to {counted(len(summary.files), 'file')} in {summary.files[0].parent}"]
    if summary.link_sections:
        total = sum(summary.link_sections.values())
        lines.append(f"Left out {counted(total, 'link section')}: {listed_counts(summary.link_sections)}")
    if summary.articles_without_passages:
        lines.append(f"Articles without a passage: {summary.articles_without_passages:,}")
    lines += [*page_lines(summary.pages), f"Fingerprint: {summary.fingerprint}", f"Signature: {summary.signature}"]
    print(printable("\n".join(lines)))
