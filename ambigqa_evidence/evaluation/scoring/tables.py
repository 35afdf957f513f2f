"""The tables that `evaluate` prints."""

from ambigqa_evidence.errors import without_controls
from ambigqa_evidence.evaluation.scoring.groups import Group, value_text
from ambigqa_evidence.evaluation.scoring.predictions import SHORT_ANSWER_METRICS, Scores
from ambigqa_evidence.evaluation.scoring.retrieval import RunScores
from ambigqa_evidence.evaluation.stats.tables import Table, figure, interval_text, signed

DECIMALS = 2
INTERVAL = "95% interval"
REWRITE_LABELS = {**{f"f1_bleu{order}": f"BLEU-{order} F1" for order in (1, 2, 3, 4)}, "f1_edit": "EDIT-F1"}
RUN_LABELS = {
    "answer_recall": "answer recall, all",
    "answer_recall_multi": "answer recall, multi",
    "mrecall": "MRecall, all",
    "mrecall_multi": "MRecall, multi",
    "success": "any answer, all",
    "success_multi": "any answer, multi",
}
LABELS = {
    "f1_answer_all": "answer F1, all",
    "f1_answer_multi": "answer F1, multi",
    **REWRITE_LABELS,
    "exact_match": "exact match",
    "token_f1": "token F1",
    "answer_in_prediction": "answer in prediction",
    "r_precision": "R-precision",
    **RUN_LABELS,
}


def prediction_tables(scores: Scores) -> list[Table]:
    """AmbigQA's official figures, and apart from them any others."""
    names = [("answer F1", "f1_answer_all", "f1_answer_multi")]
    names += [(label, "", name) for name, label in REWRITE_LABELS.items() if scores.f1_edit is not None]
    rows = [
        (label, *(_figure(scores, name) for name in pair), *(_interval(scores, name) for name in pair))
        for label, *pair in names
    ]
    header = ("", "all", "multi", f"{INTERVAL}, all", f"{INTERVAL}, multi")
    tables = [Table(f"Official scores (%) on {_counted(scores)}", header, rows)]
    if scores.upper_bound_all is not None:
        bounds = {"upper bound": "upper_bound", "share of the bound": "share_of_bound"}
        rows = [
            (label, _figure(scores, f"{name}_all"), _figure(scores, f"{name}_multi")) for label, name in bounds.items()
        ]
        tables.append(Table("Answer F1 against the evidence (%)", header[:3], rows))
    if scores.similarity:
        rows = [(f"{metric} F1", figure(None), figure(f1, DECIMALS)) for metric, f1 in scores.similarity.items()]
        tables.append(Table("Not official: a similarity in the place of BLEU (%)", header[:3], rows))
    tables.append(_means("Each question's first answer (%)", scores, SHORT_ANSWER_METRICS))
    return [*tables, *_page_tables(scores), *_baseline_tables(scores), *_group_tables(scores)]


def run_tables(scores: RunScores) -> list[Table]:
    tables = []
    if scores.questions and scores.mrecall:
        depths = scores.mrecall
        header = ("", *(f"@{depth}" for depth in depths))
        rows = [
            (label, *(figure(value, DECIMALS) for value in getattr(scores, name).values()))
            for name, label in RUN_LABELS.items()
        ]
        intervals = [
            (label, *(_interval(scores, f"{name}@{depth}") for depth in depths)) for name, label in RUN_LABELS.items()
        ]
        tables = [
            Table(f"Answers in the top k passages (%) of {_counted(scores)}", header, rows),
            Table(f"Their {INTERVAL}s", header, intervals),
        ]
    return [*tables, *_page_tables(scores), *_baseline_tables(scores), *_group_tables(scores)]


def _page_tables(scores: Scores | RunScores) -> list[Table]:
    title = f"Gold pages (%) of the {scores.questions_with_gold_pages:,} questions that have them"
    return [] if scores.r_precision is None else [_means(title, scores, ("r_precision",))]


def _baseline_tables(scores: Scores | RunScores) -> list[Table]:
    rows = [
        (
            _label(name),
            figure(each.before, DECIMALS),
            figure(each.after, DECIMALS),
            signed(each.difference, DECIMALS),
            interval_text(each.interval, DECIMALS, is_difference=True),
            figure(each.p_value, 4),
        )
        for name, each in scores.baseline.items()
    ]
    header = ("", "baseline", "system", "difference", INTERVAL, "p")
    return [Table("Against the baseline (%), paired by question", header, rows)] if rows else []


def _group_tables(scores: Scores | RunScores) -> list[Table]:
    if not scores.by:
        return []
    fields = list(scores.by[0].values)
    header = ("", *fields, "questions", "mean", INTERVAL, *(("difference", "p") if scores.baseline else ()))
    rows = [
        _group_row(name, group)[: len(header)]
        for name in scores.intervals
        for group in scores.by
        if name in group.figures
    ]
    return [Table(f"By {' and '.join(fields)} (%)", header, rows)]


def _group_row(name: str, group: Group) -> tuple[str, ...]:
    change = group.baseline.get(name)
    return (
        _label(name),
        *(without_controls(value_text(value)) for value in group.values.values()),
        f"{group.counts[name]:,}",
        figure(group.figures[name], DECIMALS),
        interval_text(group.intervals[name], DECIMALS),
        *((signed(change.difference, DECIMALS), figure(change.p_value, 4)) if change else ("", "")),
    )


def _means(title: str, scores: Scores | RunScores, names: tuple[str, ...]) -> Table:
    return Table(
        title,
        ("", "mean", INTERVAL),
        [(LABELS[name], _figure(scores, name), _interval(scores, name)) for name in names],
    )


def _label(name: str) -> str:
    measure, _, depth = name.partition("@")
    return f"{LABELS[measure]} @{depth}" if depth else LABELS[measure]


def _figure(scores: Scores | RunScores, name: str) -> str:
    return figure(getattr(scores, name) if name else None, DECIMALS)


def _interval(scores: Scores | RunScores, name: str) -> str:
    return interval_text(scores.intervals.get(name), DECIMALS)


def _counted(scores: Scores | RunScores) -> str:
    return f"{scores.questions:,} question{'s' * (scores.questions != 1)}, {scores.multi_questions:,} of them multi"
