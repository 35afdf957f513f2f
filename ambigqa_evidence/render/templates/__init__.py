"""Handlers that give the text of Wikipedia's templates and parser functions.

Each family of templates has a file that ends with its names. `registry.py` gathers them.
"""

from ambigqa_evidence.render.templates.call import Call, Handler
from ambigqa_evidence.render.templates.english.tables.writing import EDGE_TEMPLATES, SUMMARY
from ambigqa_evidence.render.templates.mediawiki.clock import format_time
from ambigqa_evidence.render.templates.registry import find_built_in, find_handler, find_table_handler, normalize_name
from ambigqa_evidence.render.templates.silence import INVISIBLE, silent

__all__ = [
    "EDGE_TEMPLATES", "INVISIBLE", "SUMMARY", "Call", "Handler", "find_built_in", "find_handler", "find_table_handler",
    "format_time", "normalize_name", "silent",
]  # fmt: skip
