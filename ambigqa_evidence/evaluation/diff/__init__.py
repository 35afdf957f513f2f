"""What changed between two builds: `sides` reads each one, `questions` pairs them, and `figures` compares the means."""

from ambigqa_evidence.evaluation.diff.comparison import Diff, compare_sides, diff_evidence
from ambigqa_evidence.evaluation.diff.questions import CHANGE_CAUSES, AnswerChange, QuestionChange
from ambigqa_evidence.evaluation.diff.sides import DiffSide, SettingChange, Side, side_of
from ambigqa_evidence.evaluation.diff.states import QuestionState, question_state
from ambigqa_evidence.evaluation.diff.tables import (
    answer_change_text,
    articles_table,
    change_reasons,
    detail_tables,
    diff_notes,
    means_table,
    settings_table,
    texts_table,
)

__all__ = [
    "CHANGE_CAUSES",
    "AnswerChange",
    "Diff",
    "DiffSide",
    "QuestionChange",
    "QuestionState",
    "SettingChange",
    "Side",
    "answer_change_text",
    "articles_table",
    "change_reasons",
    "compare_sides",
    "detail_tables",
    "diff_evidence",
    "diff_notes",
    "means_table",
    "question_state",
    "settings_table",
    "side_of",
    "texts_table",
]
