"""Statistics of evidence files."""

from ambigqa_evidence.evaluation.stats.figures import COUNT_BINS, MEANS, WORD_BINS
from ambigqa_evidence.evaluation.stats.measure import Oracle, Paths, measure_evidence, measure_files, write_oracle
from ambigqa_evidence.evaluation.stats.measured_file import MeasuredFile
from ambigqa_evidence.evaluation.stats.statistics import Statistics, Tally, mean_percent
from ambigqa_evidence.evaluation.stats.tables import (
    ABSENT,
    Table,
    figure,
    interval_text,
    signed,
    statistics_notes,
    statistics_tables,
)

__all__ = [
    "ABSENT",
    "COUNT_BINS",
    "MEANS",
    "WORD_BINS",
    "MeasuredFile",
    "Oracle",
    "Paths",
    "Statistics",
    "Table",
    "Tally",
    "figure",
    "interval_text",
    "mean_percent",
    "measure_evidence",
    "measure_files",
    "signed",
    "statistics_notes",
    "statistics_tables",
    "write_oracle",
]
