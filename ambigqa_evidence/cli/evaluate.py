"""`evaluate`: a reader's predictions, or a retriever's run."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ambigqa_evidence.cli.progress import TerminalProgress
from ambigqa_evidence.cli.shared import (
    FieldOption,
    JsonOption,
    LanguageOption,
    parse_fields,
    print_json,
    print_table,
    printable,
)
from ambigqa_evidence.errors import OptionError

if TYPE_CHECKING:
    from ambigqa_evidence.evaluation.scoring.predictions import Scores
    from ambigqa_evidence.evaluation.scoring.retrieval import RunScores

IDS_NAMED = 10
READER, RETRIEVER = "Score a reader", "Score a retriever"


def _option(name: str, metavar: str, help: str, panel: str | None = None) -> object:
    return typer.Option(name, metavar=metavar, help=help, rich_help_panel=panel, show_default=False)


def evaluate(
    questions: Annotated[
        Path | None, _option("--questions", "FILE", "Questions with their answers, or an evidence file.")
    ] = None,
    predictions: Annotated[
        Path | None, _option("--predictions", "FILE", "Predictions: AmbigQA's format, records, or FiD's lines.", READER)
    ] = None,
    evidence: Annotated[
        Path | None, _option("--evidence", "FILE", "Also show the score as a share of its upper bound.", READER)
    ] = None,
    plot: Annotated[
        Path | None, _option("--plot", "FILE", "Draw a haystack's scores by place and length (the plot extra).", READER)
    ] = None,
    similarity: Annotated[
        str | None, _option("--similarity", "METRIC", "Also put a semantic metric in the place of BLEU.", READER)
    ] = None,
    model: Annotated[str | None, _option("--model", "NAME", "The model for token vectors.", READER)] = None,
    sentence_model: Annotated[str | None, _option("--sentence-model", "NAME", "The model for cosine.", READER)] = None,
    run: Annotated[
        Path | None, _option("--run", "RUN", "A TREC or JSON run, of passages or of pages.", RETRIEVER)
    ] = None,
    passages: Annotated[
        Path | None,
        typer.Option(
            "--corpus",
            "--passages",
            metavar="CORPUS",
            help="Its passages: a folder of `corpus` or `export`, or a file.",
            rich_help_panel=RETRIEVER,
        ),
    ] = None,
    k: Annotated[
        list[str] | None, _option("--k", "K[,K...]", "The depths to score; 1,5,10,20,100 if not given.", RETRIEVER)
    ] = None,
    baseline: Annotated[
        Path | None, _option("--baseline", "FILE", "Another system's predictions or run, to test against in pairs.")
    ] = None,
    by: Annotated[
        list[str] | None, _option("--by", "FIELD[,FIELD...]", "Also score each value of this field of the questions.")
    ] = None,
    per_question: Annotated[
        Path | None, _option("--per-question", "FILE", "Write each question's scores here, as JSON Lines.")
    ] = None,
    field: FieldOption = None,
    language: LanguageOption = None,
    matcher: Annotated[
        str,
        typer.Option(
            "--matcher",
            metavar="NAME",
            help="How an answer is found in a text: exact, lenient, dpr, or regex for answers that are patterns.",
        ),
    ] = "exact",
    as_json: JsonOption = False,
) -> None:
    """Score predictions by answer F1, exact match and token F1, or a run by answer recall and R-precision.

    Example: ambigqa-evidence evaluate --questions dev.json --predictions mine.json
    """
    from ambigqa_evidence.dataset.evidence import find_evidence, is_evidence, with_companions
    from ambigqa_evidence.dataset.passages import passage_files
    from ambigqa_evidence.evaluation.scoring.predictions import evaluate_predictions, write_question_scores
    from ambigqa_evidence.evaluation.scoring.retrieval import DEFAULT_DEPTHS, evaluate_run
    from ambigqa_evidence.io import refuse_overwriting

    progress = TerminalProgress()
    gold = questions or evidence
    if gold is None:
        raise OptionError("give --questions: a file of questions with their answers, or an evidence file")
    fields = parse_fields(field)
    reader_options = {"--evidence": questions and evidence, "--similarity": similarity, "--plot": plot}
    reader_options |= {"--model": model, "--sentence-model": sentence_model}
    if bool(predictions) == bool(run):
        raise OptionError("give either --predictions, or --run with --corpus; --help shows the options of each")
    others = {"--corpus": passages, "--k": k} if predictions else reader_options
    if unused := next((name for name, value in others.items() if value), None):
        given, other = ("--predictions", "--run") if predictions else ("--run", "--predictions")
        raise OptionError(f"{unused} goes with {other}, and not with {given}; leave it out")
    if per_question or plot:
        inputs = [*filter(None, (gold, predictions, run, baseline)), *(passage_files(passages) if passages else ())]
        inputs += with_companions(find_evidence(evidence or (gold if is_evidence(gold) else ())))
        for output in filter(None, (per_question, plot)):
            refuse_overwriting(output, inputs)
    if predictions:
        scores = evaluate_predictions(
            gold,
            predictions,
            evidence=evidence,
            matcher=matcher,
            similarity=similarity,
            model=model,
            sentence_model=sentence_model,
            baseline=baseline,
            fields=fields,
            language=language,
            progress=progress,
            by=by or (),
            plot=plot,
        )
        if per_question:
            write_question_scores(per_question, scores.per_question)
        _report_predictions(scores, as_json)
    elif run:
        if k and not passages:
            raise OptionError("--k counts passages; give their --corpus (or --passages), or leave it out")
        run_scores = evaluate_run(
            gold,
            run,
            passages,
            k=_depths(k) if k else DEFAULT_DEPTHS,
            matcher=matcher,
            baseline=baseline,
            fields=fields,
            language=language,
            progress=progress,
            by=by or (),
        )
        if per_question:
            write_question_scores(per_question, run_scores.per_question)
        _report_run(run_scores, as_json)


def _depths(options: Sequence[str]) -> list[int]:
    try:
        return [int(depth) for option in options for depth in option.replace(",", " ").split()]
    except ValueError:
        raise OptionError(f"--k takes whole numbers, such as 5,20,100, not {' '.join(options)!r}") from None


def _report_predictions(scores: "Scores", as_json: bool) -> None:
    from ambigqa_evidence.evaluation.scoring.tables import prediction_tables

    _name_ids("no prediction, scored 0", scores.missing_ids)
    _name_ids("an empty prediction, scored 0", scores.empty_ids)
    _name_ids("a prediction but no question, ignored", scores.unknown_ids)
    _name_ids("no gold answer, left out", scores.ids_without_answers)
    _name_ids("no prediction in the baseline, scored 0", scores.baseline_missing_ids)
    if as_json:
        _print_figures(scores)
    else:
        for table in prediction_tables(scores):
            print_table(table.title, table.header, table.rows)


def _report_run(scores: "RunScores", as_json: bool) -> None:
    from ambigqa_evidence.evaluation.scoring.tables import run_tables

    _name_ids("no passages in the run, scored 0", scores.missing_ids)
    _name_ids("passages in the run but no question, ignored", scores.unknown_ids)
    _name_ids("no answer to look for, left out of answer recall", scores.ids_without_answers)
    _name_ids("no passages in the baseline, scored 0", scores.baseline_missing_ids)
    if as_json:
        _print_figures(scores)
    else:
        for table in run_tables(scores):
            print_table(table.title, table.header, table.rows)


def _print_figures(scores: "Scores | RunScores") -> None:
    print_json({key: value for key, value in asdict(scores).items() if key != "per_question"})


def _name_ids(problem: str, ids: Sequence[str]) -> None:
    if ids:
        subject = "1 id has" if len(ids) == 1 else f"{len(ids):,} ids have"
        rest = " ... (--json lists them all)" if len(ids) > IDS_NAMED else ""
        TerminalProgress().warn(printable(f"{subject} {problem}: {', '.join(ids[:IDS_NAMED])}{rest}"))
