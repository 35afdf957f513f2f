"""The reasons for which a call leaves a gap, and the warnings about them."""

from collections.abc import Iterable, Mapping

NEEDS_MODULE = "needs a module"
NEEDS_WIKIDATA = "needs Wikidata"
NEEDS_OTHER_PAGE = "needs another page"  # an article, an interface message or a page on Commons
NEEDS_DATE = "needs the revision's date"
NEEDS_GRAMMAR = "needs grammar"
MISSING_MODULE = "missing module"
MODULE_ERROR = "module error"
FUNCTION_ERROR = "parser function error"
UNKNOWN_FUNCTION = "unknown parser function"
INVALID_NAME = "invalid name"
TEMPLATE_LOOP = "template loop"

DEPTH_LIMIT = "depth limit"
SIZE_LIMIT = "size limit"
INSTRUCTION_LIMIT = "instruction limit"
MEMORY_LIMIT = "memory limit"
TIME_LIMIT = "time limit"
KILLED_WORKER = "killed its worker"

_PAGES_NAMED = 20


def gap_warnings(
    gaps: Mapping[str, int], timed_out_pages: Iterable[str] = (), pages_without_modules: Iterable[str] = ()
) -> list[str]:
    """What a user should know about a run's gaps: that Lua would fill some, and which pages were cut short."""
    warnings = []
    if calls := gaps.get(NEEDS_MODULE):
        counted = "1 template call" if calls == 1 else f"{calls:,} template calls"
        warnings.append(f"{counted} needed a Lua module and left a gap; --expand lua runs modules.")
    if named := _named(timed_out_pages):
        warnings.append(f"The time limit stopped the templates of {named}; another run may give other text.")
    if named := _named(pages_without_modules):
        warnings.append(f"A worker died twice while it rendered {named}; their Lua modules were left out.")
    return warnings


def _named(pages: Iterable[str]) -> str:
    titles = sorted(pages)
    others = f" and {len(titles) - _PAGES_NAMED:,} more" if len(titles) > _PAGES_NAMED else ""
    return ", ".join(map(repr, titles[:_PAGES_NAMED])) + others
