"""`diff`: what changed between two builds."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ambigqa_evidence.cli.progress import TerminalProgress
from ambigqa_evidence.cli.shared import (
    JsonOption,
    JudgeOption,
    LanguageOption,
    MatcherOption,
    ModelOption,
    counted,
    print_json,
    print_table,
    printable,
)

if TYPE_CHECKING:
    from ambigqa_evidence.evaluation.diff import Diff, QuestionChange

LISTED = 20


def diff(
    before: Annotated[Path, typer.Argument(metavar="BEFORE", help="An evidence file, folder or zip.")],
    after: Annotated[Path, typer.Argument(metavar="AFTER", help="Another, with the same question ids.")],
    as_json: JsonOption = False,
    everything: Annotated[
        bool, typer.Option("--all", help=f"List every question and article, not {LISTED} of each kind.")
    ] = False,
    matcher: MatcherOption = "exact",
    language: LanguageOption = None,
    judge: JudgeOption = "words",
    model: ModelOption = None,
) -> None:
    """Show what changed between two builds, and whether it is more than noise.

    Example: ambigqa-evidence diff evidence evidence-with-tables
    """
    from ambigqa_evidence.evaluation.diff import diff_evidence, diff_notes

    result = diff_evidence(
        before, after, matcher=matcher, language=language, judge=judge, model=model, progress=TerminalProgress()
    )
    if as_json:
        print_json({**asdict(result), "notes": diff_notes(result)})
    else:
        _print_diff(result, None if everything else LISTED)


def _print_diff(result: "Diff", limit: int | None) -> None:
    from ambigqa_evidence.evaluation.diff import (
        articles_table,
        detail_tables,
        diff_notes,
        means_table,
        settings_table,
        texts_table,
    )

    for side, build in (("before", result.before), ("after", result.after)):
        _say(f"{side + ':':7} {build.path}, {counted(build.questions, 'question')}  {build.signature or ''}")
    print(
        f"{result.questions:,} paired by id; {len(result.only_before):,} only before and "
        f"{len(result.only_after):,} only after, which no figure counts\n"
    )
    if (settings := settings_table(result)).rows:
        print_table(settings.title, settings.header, settings.rows, text_columns=3)
    for table in (means_table(result), *detail_tables(result)):
        if table.rows:
            print_table(table.title, table.header, table.rows)
    only_support = [each for each in result.changes if each.support and not each.direction]
    for verb, direction in (("rose", 1), ("fell", -1)) if result.coverage else ():
        changes = [each for each in result.changes if each.direction == direction]
        _print_questions(f"Coverage {verb}", changes, attrgetter("coverage_before", "coverage_after"), limit)
    if only_support:
        _print_questions("Only support changed", only_support, attrgetter("supported_before", "supported_after"), limit)
    for verb, articles in (("came", result.articles_came), ("went", result.articles_went)):
        if articles:
            table = articles_table(f"Articles that {verb}", articles, limit)
            print_table(table.title, table.header, table.rows)
    if (texts := texts_table(result, limit)).rows:
        print_table(texts.title, texts.header, texts.rows, text_columns=2)
    for note in diff_notes(result):
        _say(note)
    lists = (
        result.gained,
        result.lost,
        result.articles_came,
        result.articles_went,
        only_support,
        texts_table(result, None).rows,
    )
    if limit and any(len(each) > limit for each in lists):
        print("--all and --json list every question and article.")


def _print_questions(
    what: str,
    changes: "Sequence[QuestionChange]",
    figures: "Callable[[QuestionChange], Sequence[float | None]]",
    limit: int | None,
) -> None:
    from ambigqa_evidence.evaluation.diff import change_reasons
    from ambigqa_evidence.evaluation.stats import figure

    print(f"{what} for {counted(len(changes), 'question')}")
    for each in changes[:limit]:
        _say(f"  {each.id}  {' to '.join(map(figure, figures(each)))}  {each.question}")
        for reason in change_reasons(each):
            _say(f"      {reason}")
    print(f"  and {len(changes) - limit:,} more\n" if limit and len(changes) > limit else "")


def _say(line: str) -> None:
    print(printable(line).replace("\n", " ").rstrip())
