"""`explain`: one question, from its log to its answers."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ambigqa_evidence.cli.progress import TerminalProgress
from ambigqa_evidence.cli.shared import ANSWERS, JudgeOption, LanguageOption, ModelOption, print_table, printable

if TYPE_CHECKING:
    from ambigqa_evidence.dataset.evidence import Candidate, Provenance
    from ambigqa_evidence.model import Question
    from ambigqa_evidence.report import ExplainedAnswer, Explanation

CONTEXT_SETTINGS = {"ignore_unknown_options": True}  # half of AmbigNQ's ids start with a minus
OTHERS_LISTED = 10
SOURCE_ORDER = ("gold", "clicked", "linked", "retrieved", "seen", "outlink")


def explain(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="An evidence file, folder or zip.")],
    query: Annotated[list[str], typer.Argument(metavar="ID-or-words", help="A question's id, or some of its words.")],
    matcher: Annotated[
        str | None,
        typer.Option(
            "--matcher",
            metavar="exact|lenient|dpr",
            help="What counts as containing an answer.",
            show_default="the build's",
            rich_help_panel=ANSWERS,
        ),
    ] = None,
    language: LanguageOption = None,
    judge: JudgeOption = "words",
    model: ModelOption = None,
) -> None:
    """Show one question: its log, its candidates, and each answer in context or why it is missing.

    Example: ambigqa-evidence explain evidence who built the lighthouse
    """
    from ambigqa_evidence.report import explain_question

    lookup = explain_question(
        file, " ".join(query), matcher=matcher, language=language, judge=judge, model=model, progress=TerminalProgress()
    )
    explanation = lookup.explanation
    _say((explanation.question.text, "bold"))
    _say((f"id {explanation.question.id}, in {lookup.file}, {lookup.matcher} matcher", "dim"))
    print()
    if explanation.provenance:
        _print_log(explanation.provenance)
        _print_candidates(explanation, explanation.provenance)
    else:
        rows = [(title, f"{words:,}") for title, words in zip(explanation.titles, explanation.word_counts, strict=True)]
        print_table("Articles (the log and the candidates need this file's provenance)", ("title", "words"), rows)
    _print_answers(explanation, lookup.language)
    _print_others(lookup.others)


def _print_log(provenance: "Provenance") -> None:
    from ambigqa_evidence.dataset.evidence import SKIP_REASONS

    if provenance.queries:
        _say(("Searches", "bold"))
        for query in provenance.queries:
            _say(query, indent=2)
        print()
    outcomes = [
        *(
            (each.source, each.title, "a candidate" if each.article == each.title else f"leads to {each.article}")
            for each in provenance.resolved
        ),
        *(
            (each.source, each.title, f"skipped: {SKIP_REASONS.get(each.reason, each.reason)}")
            for each in provenance.skipped
        ),
    ]
    rows = [row for source in SOURCE_ORDER for row in outcomes if row[0] == source]
    print_table("Titles", ("source", "title", "what became of it"), rows, text_columns=3)


def _print_candidates(explanation: "Explanation", provenance: "Provenance") -> None:
    from ambigqa_evidence.evaluation.stats import ABSENT, figure

    has_support = any(each.support is not None for each in (*provenance.articles, *provenance.other_candidates))

    def row(candidate: "Candidate", place: str, words: int | None) -> tuple[str, ...]:
        probability = ABSENT if candidate.probability is None else f"{candidate.probability:#.3g}"
        figures = figure(candidate.score, 2), probability, figure(words, 0)
        support = [figure(candidate.support, 2)] * has_support
        return place, candidate.title, candidate.source, candidate.role, *figures, *support

    chosen = enumerate(zip(provenance.articles, explanation.word_counts, strict=True), 1)
    others = sorted(provenance.other_candidates, key=lambda each: (each.score is None, -(each.score or 0)))
    print_table(
        "Candidates (the numbered ones are the evidence; a probability is that of the first draw)",
        ("", "title", "source", "role", "BM25", "probability", "words", *["support"] * has_support),
        [*(row(each, str(place), words) for place, (each, words) in chosen), *(row(each, "", None) for each in others)],
        text_columns=4,
    )


def _print_answers(explanation: "Explanation", language: str | None) -> None:
    from ambigqa_evidence.text import SUPPORTED, support_caveat

    if not explanation.question.annotations:
        print("The file has no annotations for this question, so there are no answers to look for.\n")
    elif not explanation.answers:
        _say(f"The answer is {' | '.join(explanation.question.aliases)}. With gold pages, that is not looked for.")
        print()
    best = explanation.best
    for position, answers in enumerate(explanation.answers):
        heading = f"Annotation {position + 1}: {sum(each.found for each in answers)} of {len(answers)} found"
        if position == best.annotation:
            heading += f", for coverage {100 * best.share:.1f} and an upper bound of {100 * best.upper_bound:.1f}"
        _say((heading, "bold"))
        for answer in answers:
            _print_answer(answer)
        print()
    if explanation.found:
        meaning = f"Support is from 0 to 1. At {SUPPORTED} or more, the passage seems to answer the question."
        _say((" ".join(filter(None, (meaning, support_caveat(language)))), "dim"))
        print()


def _print_answer(each: "ExplainedAnswer") -> None:
    verdict = ("found   ", "green") if each.found else ("missing ", "red")
    _say(verdict, (" | ".join(each.answer.aliases), "bold"), indent=2)
    if each.answer.question:
        _say((each.answer.question, "italic"), indent=10)
    if not each.found:
        _say((each.why_missed, "red"), indent=10)
    if each.remedy:
        _say((each.remedy, "dim"), indent=10)
    for context in each.contexts:
        place = " > ".join(filter(None, (context.article, context.section)))
        span = (f"[[{context.span}]]", "bold yellow")
        support = "marked as supporting by the benchmark" if context.is_marked else f"support {context.support:.2f}"
        _say(
            (f"{place}: ", "cyan"),
            context.before,
            span,
            context.after,
            *[(f"  ({support})", "dim")] * each.found,
            indent=10,
        )


def _print_others(others: "Sequence[Question]") -> None:
    if others:
        rows = [(question.id, question.text) for question in others[:OTHERS_LISTED]]
        shown = f" (the closest {OTHERS_LISTED} of {len(others):,})" if len(others) > OTHERS_LISTED else ""
        print_table(f"Other questions with these words{shown}", ("id", "question"), rows, text_columns=2)


def _say(*parts: str | tuple[str, str], indent: int = 0) -> None:
    """Print styled texts as one line, which wraps under its indent in a terminal and stays whole in a file."""
    from rich.console import Console
    from rich.text import Text

    console = Console()
    styled = ((part, "") if isinstance(part, str) else part for part in parts)
    text = Text.assemble(*((printable(words).replace("\n", " "), style) for words, style in styled))
    for line in text.wrap(console, max(console.width - indent, 20)) if console.is_terminal else [text]:
        console.print(Text(" " * indent) + line, soft_wrap=True)
