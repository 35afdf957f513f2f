"""Templates that add nothing to an article's prose: citations, boxes, hatnotes, tags and pronunciations."""

from functools import cache

from ambigqa_evidence.render.templates.english.data import read_table

# These show nothing on Wikipedia either, so they may stand inside a word.
INVISIBLE = frozenset({
    "Anchor", "Anchors", "0", "Hs", "Ntsh", "Dtsh", "Hidden sort key", "Void", "^", "Null", "Nowrap begin",
    "Nowrap end", "Wrap", "NAMESPACE", "DIRECTIONMARK", "defaultsort:", "displaytitle:", "shortdesc:",
})  # fmt: skip


def is_silent(name: str) -> bool:
    """Whether data/silent.txt lists the name. Case is ignored, as Wikipedia has redirects for most spellings."""
    names, prefixes, suffixes = _silent_names()
    name = name.lower()
    return name in names or name.startswith(prefixes) or name.endswith(suffixes)


@cache
def _silent_names() -> tuple[frozenset[str], tuple[str, ...], tuple[str, ...]]:
    entries = [entry for row in read_table("silent.txt") for entry in row]
    prefixes = tuple(entry[:-1] for entry in entries if entry.endswith("*"))
    suffixes = tuple(entry[1:] for entry in entries if entry.startswith("*"))
    return frozenset(entries), prefixes, suffixes
