"""Handlers that give the text of Wikipedia's templates. `mediawiki/` has the parser functions.

Each family of templates has a file that ends with its names. `registry.py` gathers them.
"""

from ambigqa_evidence.render.templates.call import Call, Handler
from ambigqa_evidence.render.templates.english.silence import INVISIBLE
from ambigqa_evidence.render.templates.english.tables.writing import EDGE_TEMPLATES, SUMMARY
from ambigqa_evidence.render.templates.markup import silent
from ambigqa_evidence.render.templates.registry import find_handler, find_table_handler, normalize_name

__all__ = [
    "EDGE_TEMPLATES", "INVISIBLE", "SUMMARY", "Call", "Handler", "find_handler", "find_table_handler",
    "normalize_name", "silent",
]  # fmt: skip
