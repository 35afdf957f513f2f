"""The `build` command."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ambigqa_evidence.cli.download import ContactOption
from ambigqa_evidence.cli.progress import TerminalProgress
from ambigqa_evidence.cli.shared import (
    DEFAULT_FOLDER,
    CacheOption,
    ExpandOption,
    FieldOption,
    JudgeOption,
    LanguageOption,
    MatcherOption,
    MinSupportOption,
    ModelOption,
    SchedulerOption,
    TablesOption,
    WorkersOption,
    counted,
    gap_lines,
    parse_fields,
    printable,
)

if TYPE_CHECKING:
    from ambigqa_evidence.builder import BuildResult

LIVE = "A live wiki, in place of --dump"
CANDIDATES = "Candidates beyond logs and gold pages"
DRAW = "Choosing the articles"


def build(
    dump: Annotated[
        Path | None,
        typer.Option("--dump", metavar="PATH", help="A dump or a processed copy of Wikipedia: a file or a folder."),
    ] = None,
    questions: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE",
            help="Questions with logs or gold pages, or any with --run or --search. Repeatable.",
            show_default="download AmbigNQ",
        ),
    ] = None,
    field: FieldOption = None,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="Where to write.")] = DEFAULT_FOLDER,
    wiki: Annotated[
        str | None,
        typer.Option(
            "--wiki", metavar="CODE|URL", help="A Wikipedia such as en, or any wiki's api.php.", rich_help_panel=LIVE
        ),
    ] = None,
    as_of: Annotated[
        str | None,
        typer.Option(
            "--as-of",
            metavar="DATE",
            help="Pages as they were at this date or time (UTC), or now.",
            rich_help_panel=LIVE,
        ),
    ] = None,
    contact: ContactOption = None,
    run: Annotated[
        Path | None,
        typer.Option(
            "--run", metavar="RUN", help="Take candidates from a retriever's run.", rich_help_panel=CANDIDATES
        ),
    ] = None,
    search: Annotated[
        bool,
        typer.Option(
            "--search", help="Find candidates by full-text search (the search extra).", rich_help_panel=CANDIDATES
        ),
    ] = False,
    links: Annotated[
        bool,
        typer.Option(
            "--links", help="Draw distractors from the gold or clicked pages' links.", rich_help_panel=CANDIDATES
        ),
    ] = False,
    depth: Annotated[
        int | None,
        typer.Option(
            min=1,
            metavar="K",
            help="Ranks that count as examined, or links to follow.",
            show_default="20",
            rich_help_panel=CANDIDATES,
        ),
    ] = None,
    positives: Annotated[
        str,
        typer.Option(
            metavar="clicked|seen", help="With seen, unclicked results may add answers.", rich_help_panel=CANDIDATES
        ),
    ] = "clicked",
    seed: Annotated[int, typer.Option(help="Seeds the draw, with each question's id.", rich_help_panel=DRAW)] = 0,
    articles: Annotated[int, typer.Option(min=1, help="Articles a question.", rich_help_panel=DRAW)] = 3,
    matcher: MatcherOption = "exact",
    bm25: Annotated[
        str, typer.Option(metavar="okapi|l|plus", help="What scores the negatives.", rich_help_panel=DRAW)
    ] = "okapi",
    temperature: Annotated[
        float, typer.Option(help="Of the softmax. Lower draws harder negatives.", rich_help_panel=DRAW)
    ] = 1.0,
    shuffle: Annotated[
        bool, typer.Option("--shuffle", help="Don't put the positives first.", rich_help_panel=DRAW)
    ] = False,
    hide_answers: Annotated[
        bool, typer.Option("--hide-answers", help="Write the shuffled form without answers.", rich_help_panel=DRAW)
    ] = False,
    tables: TablesOption = False,
    min_support: MinSupportOption = None,
    judge: JudgeOption = "words",
    model: ModelOption = None,
    language: LanguageOption = None,
    expand: ExpandOption = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    cache: CacheOption = None,
) -> None:
    """Build evidence for questions from Wikipedia.

    Example: ambigqa-evidence build --dump enwiki --questions dev.json -o evidence

    Without a dump: ambigqa-evidence build --wiki en --as-of 2023-06-01 --contact you@example.org --questions frames.tsv
    """
    from ambigqa_evidence.builder import build_evidence

    results = build_evidence(
        dump,
        questions or None,
        output,
        wiki=wiki,
        as_of=as_of,
        contact=contact,
        seed=seed,
        articles=articles,
        matcher=matcher,
        bm25=bm25,
        temperature=temperature,
        shuffle=shuffle,
        hide_answers=hide_answers,
        tables=tables,
        positives=positives,
        run=run,
        search=search,
        depth=depth,
        links=links,
        min_support=min_support,
        judge=judge,
        model=model,
        fields=parse_fields(field),
        language=language,
        expand=expand,
        workers=workers,
        scheduler=scheduler,
        cache=cache,
        progress=TerminalProgress(),
    )
    for result in results:
        print_summary(result)


def print_summary(result: "BuildResult") -> None:
    figures = result.statistics
    parts = [counted(figures.questions, "question"), f"{figures.mean_words:,.0f} words each"]
    if figures.coverage is not None:
        chance = "" if figures.chance_coverage is None else f" ({figures.chance_coverage:.1f}% by chance)"
        parts += [
            f"coverage {figures.coverage:.1f}%{chance}",
            f"upper bound {figures.upper_bound_all:.1f} F1",
            f"supported coverage {figures.supported_coverage:.1f}%",
        ]
    if figures.all_gold_pages is not None:
        parts.append(f"all gold pages for {figures.all_gold_pages:.1f}%")
    print(f"{printable(result.name)}: {', '.join(parts)}")
    for line in (*figures.support_caveats, *gap_lines(result.template_gaps)):
        print(f"  {line}")
    for path in (result.evidence, result.provenance, result.manifest, result.pages):
        if path:
            print(f"  {printable(str(path))}")
