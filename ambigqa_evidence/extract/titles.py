"""`--titles`: a few chosen pages of a dump, which come from its store as a build's do."""

import os
from collections.abc import Iterable, Iterator, Sequence

from ambigqa_evidence.errors import InputError, OptionError
from ambigqa_evidence.io import PathLike, listed, read_chunks, split_lines
from ambigqa_evidence.model import Page, Site
from ambigqa_evidence.wiki import decode_title, namespace_of, normalize_title, parse_address
from ambigqa_evidence.wiki.store import PageEntry, Store

Titles = PathLike | Iterable[str]  # a file with a title on each line, or the titles themselves
Chosen = dict[str, PageEntry | str]  # for each title its article, or the reason to skip it

NOT_FOUND = "not in the dump"
MOST_REDIRECTS = 3
HEADERS = ("title", "titles")


def read_titles(titles: Titles, site: Site) -> tuple[str, ...]:
    """The normalised titles, once each, in order. An article's address stands for its title."""
    lines = _lines_of(titles) if isinstance(titles, str | os.PathLike) else titles
    names = (normalize_title(_title_in(line.strip(), site), site) for line in lines)
    if found := tuple(filter(None, dict.fromkeys(names))):
        return found
    if isinstance(titles, str | os.PathLike):
        raise InputError(f"{titles} holds no title; write one on each line")
    raise OptionError("no title is given")


def choose_pages(titles: Sequence[str], store: Store, site: Site) -> Chosen:
    """Redirects are followed, and an article is given only once."""
    chosen: Chosen = {}
    seen: set[str] = set()
    for title, entry in _follow_redirects(titles, store, site).items():
        if entry is None:
            chosen[title] = "other namespace" if namespace_of(title, site) else NOT_FOUND
        elif not entry.is_article:
            chosen[title] = "redirect" if entry.redirect else "disambiguation" if entry.has_text else "no text"
        else:
            chosen[title] = "repeated" if entry.title in seen else entry
            seen.add(entry.title)
    return chosen


def chosen_pages(chosen: Chosen, store: Store) -> Iterator[Page | str]:
    return (page if isinstance(page, str) else store.packed(page.title).unpack() for page in chosen.values())


def missing_warnings(chosen: Chosen, *, has_redirects: bool) -> list[str]:
    missing = [title for title, page in chosen.items() if page == NOT_FOUND]
    cause = "" if has_redirects else "; it has no redirects, so only an article's own title finds it"
    return [f"the dump lacks {len(missing):,} of the titles ({listed(missing)}){cause}"] if missing else []


def _lines_of(file: PathLike) -> list[str]:
    """A spreadsheet's column may have a header, and has quotation marks around a title with a comma or one of them."""
    lines = [line.strip() for line in split_lines(read_chunks(file), str(file)) if line.strip()]
    if len(lines) > 1 and lines[0].strip('"').lower() in HEADERS:
        del lines[0]
    all_quoted = len(lines) > 1 and all(map(_is_quoted, lines))
    return [
        line[1:-1].replace('""', '"') if _is_quoted(line) and (all_quoted or "," in line or '""' in line) else line
        for line in lines
    ]


def _is_quoted(line: str) -> bool:
    return len(line) > 1 and line[0] == line[-1] == '"' and '"' not in line[1:-1].replace('""', "")


def _follow_redirects(titles: Sequence[str], store: Store, site: Site) -> dict[str, PageEntry | None]:
    ends = dict.fromkeys(titles) | store.lookup(titles)
    for _ in range(MOST_REDIRECTS):
        targets = {title: normalize_title(end.redirect, site) for title, end in ends.items() if end and end.redirect}
        found = store.lookup(targets.values())
        ends |= {title: found.get(target) for title, target in targets.items()}
    return ends


def _title_in(line: str, site: Site) -> str:
    address = parse_address(line, site.url)
    return address.title if address else decode_title(line)
