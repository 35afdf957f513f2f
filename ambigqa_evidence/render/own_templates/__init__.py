"""Runs a wiki's own Template: and Module: pages, as MediaWiki does.

`definitions.py` fetches a template and `syntax.py` parses it. `article.py` hands each of an article's calls to
`evaluator.py`, which runs them and `lua/` within `limits.py`. `pruning.py` leaves out what is not prose.
"""

from ambigqa_evidence.render.own_templates.article import expander_for
from ambigqa_evidence.render.own_templates.modes import BUILTIN, PageSource, choose_expansion
from ambigqa_evidence.render.templates.mediawiki.gaps import KILLED_WORKER, NEEDS_MODULE, TIME_LIMIT, gap_warnings

__all__ = [
    "BUILTIN",
    "KILLED_WORKER",
    "NEEDS_MODULE",
    "TIME_LIMIT",
    "PageSource",
    "choose_expansion",
    "expander_for",
    "gap_warnings",
]
