"""What MediaWiki itself answers on every wiki: parser functions and variables.

`functions.py` holds the one table of them, which serves every value of `--expand`.
"""

from ambigqa_evidence.render.templates.mediawiki.calls import FunctionCall
from ambigqa_evidence.render.templates.mediawiki.clock import format_time
from ambigqa_evidence.render.templates.mediawiki.functions import FUNCTIONS, Function, find_function, wordless

__all__ = ["FUNCTIONS", "Function", "FunctionCall", "find_function", "format_time", "wordless"]
