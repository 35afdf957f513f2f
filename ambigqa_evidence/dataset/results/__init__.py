"""What a system gives: a reader's predictions and a retriever's runs."""

from ambigqa_evidence.dataset.results.predictions import (
    PLACEHOLDER,
    SystemOutput,
    read_system_output,
    write_predictions,
)
from ambigqa_evidence.dataset.results.runs import (
    ARTICLE_FIELDS,
    DPR_PREFIX,
    by_score,
    names_in_a_run,
    ranking_of,
    read_run,
    read_scored_run,
    trec_id,
)

__all__ = [
    "ARTICLE_FIELDS",
    "DPR_PREFIX",
    "PLACEHOLDER",
    "SystemOutput",
    "by_score",
    "names_in_a_run",
    "ranking_of",
    "read_run",
    "read_scored_run",
    "read_system_output",
    "trec_id",
    "write_predictions",
]
