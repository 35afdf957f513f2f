"""Handlers that give the text of Wikipedia's templates. `mediawiki/` has the parser functions.

`english/` has a file for each family of templates, and `registry.py` finds a name among them.
"""

from ambigqa_evidence.render.templates.call import Call, Handler
from ambigqa_evidence.render.templates.english.silence import INVISIBLE, looks_like_a_box
from ambigqa_evidence.render.templates.english.tables.writing import EDGE_TEMPLATES, SUMMARY
from ambigqa_evidence.render.templates.english.typography import tagged_text
from ambigqa_evidence.render.templates.markup import silent
from ambigqa_evidence.render.templates.registry import (
    find_handler,
    find_table_handler,
    normalize_name,
    template_of_module,
)

__all__ = [
    "EDGE_TEMPLATES", "INVISIBLE", "SUMMARY", "Call", "Handler", "find_handler", "find_table_handler",
    "looks_like_a_box", "normalize_name", "silent", "tagged_text", "template_of_module",
]  # fmt: skip
