"""Templates that add nothing to an article's prose: citations, boxes, hatnotes, tags and pronunciations."""

from functools import cache, lru_cache

from ambigqa_evidence.render.templates.call import Handler
from ambigqa_evidence.render.templates.english.data import read_table
from ambigqa_evidence.render.templates.english.typography import tagged_text
from ambigqa_evidence.render.templates.markup import silent

# These show nothing on Wikipedia either, so they may stand inside a word.
INVISIBLE = frozenset({
    "Anchor", "Anchors", "0", "Hs", "Ntsh", "Dtsh", "Hidden sort key", "Void", "^", "Null", "Nowrap begin",
    "Nowrap end", "NAMESPACE", "DIRECTIONMARK", "defaultsort:", "displaytitle:", "shortdesc:",
})  # fmt: skip


def silent_handler(name: str, tables: bool) -> Handler | None:
    """The handler for a name that data/silent.txt lists, if that settles what the call shows."""
    if _is_listed(name, "tags"):
        return tagged_text
    return silent if _is_listed(name, "always") or (not tables and _is_listed(name, "tables")) else None


@lru_cache(maxsize=8192)
def looks_like_a_box(name: str, tables: bool) -> bool:
    """Whether a call that stands alone on its line is, by its name, a box that would have been dropped anyway."""
    return _is_listed(name, "likely navigation") or (not tables and _is_listed(name, "likely tables"))


def _is_listed(name: str, part: str) -> bool:
    """Case is ignored, as Wikipedia has redirects for most spellings."""
    names, prefixes, suffixes = _parts()[part]
    name = name.lower()
    return name in names or name.startswith(prefixes) or name.endswith(suffixes)


@cache
def _parts() -> dict[str, tuple[frozenset[str], tuple[str, ...], tuple[str, ...]]]:
    parts: dict[str, list[str]] = {}
    entries: list[str] = []
    for row in read_table("silent.txt"):
        if row[0].startswith("["):
            entries = parts.setdefault(row[0].strip("[]"), [])
        else:
            entries += row
    return {
        part: (
            frozenset(entries),
            tuple(entry[:-1] for entry in entries if entry.endswith("*")),
            tuple(entry[1:] for entry in entries if entry.startswith("*")),
        )
        for part, entries in parts.items()
    }
