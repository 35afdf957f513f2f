"""The splitter, which cuts an article into passages for `corpus` and `export`."""

from ambigqa_evidence.render.passages.cuts import word_windows
from ambigqa_evidence.render.passages.rows import with_ended_facts
from ambigqa_evidence.render.passages.sections import without_link_sections
from ambigqa_evidence.render.passages.splitter import Splitter, as_read

__all__ = ["Splitter", "as_read", "with_ended_facts", "without_link_sections", "word_windows"]
