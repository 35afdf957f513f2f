"""The splitter, which cuts an article into passages for `corpus` and `export`."""

from ambigqa_evidence.render.passages.sections import without_link_sections
from ambigqa_evidence.render.passages.splitter import Splitter, as_read

__all__ = ["Splitter", "as_read", "without_link_sections"]
