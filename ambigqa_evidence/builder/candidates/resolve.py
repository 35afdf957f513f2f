"""Looking titles up in rounds. Each round asks the store for all its titles at once, so that they share streams."""

import html
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

from ambigqa_evidence.builder.candidates.logged_titles import ParsedTitle, parse_title
from ambigqa_evidence.model import SearchResult
from ambigqa_evidence.runtime import Workers
from ambigqa_evidence.text import tokenize
from ambigqa_evidence.wiki import has_disambiguation_title, namespace_of, normalize_title, source_text
from ambigqa_evidence.wiki.store import PackedPage, PageEntry, Pages, Wiki

# A prefix that fits more pages than this is too short to be a cut-off title, and each would cost a stream.
MOST_FITTING_PAGES = 200
LEAST_SHARE_OF_WORDS = 0.5  # of a snippet, that its page must hold
TAG = re.compile(r"</?\w+ ?/?>")

PageOrReason = PageEntry | str  # the page that a title leads to, or a key of SKIP_REASONS


def resolve_titles(
    results: Collection[SearchResult], store: Pages, wiki: Wiki, workers: Workers
) -> dict[SearchResult, PageOrReason]:
    """Resolve titles as they were logged. A title is tried as it stands before it is taken for a cut-off one."""
    parsed = {title: parse_title(title, wiki.site) for title in {result.title for result in results}}
    named = follow_redirects({name for each in parsed.values() for name in each.names}, store, wiki)
    whole = {title: next((named[name] for name in each.names if name in named), None) for title, each in parsed.items()}
    prefixes = {title: each.prefix for title, each in parsed.items() if each.prefix and not whole[title]}
    cut_off = {result: prefixes[result.title] for result in results if result.title in prefixes}
    completed = _complete(cut_off, store, wiki, workers)

    def reason(title: ParsedTitle) -> str:
        return title.reason or (wiki.why_absent(title.names[-1]) if title.names else "not_in_dump")

    return {result: whole[result.title] or completed.get(result) or reason(parsed[result.title]) for result in results}


def follow_redirects(names: Collection[str], store: Pages, wiki: Wiki) -> dict[str, PageOrReason]:
    """Where each page name ends up. Names that the dump lacks are left out."""
    site = wiki.site
    entries: dict[str, PageEntry] = {}
    wanted, asked = set(names), set[str]()
    while wanted:
        found = store.lookup(sorted(wanted))
        entries |= found
        asked |= wanted
        targets = (normalize_title(entry.redirect, site) for entry in found.values() if entry.redirect is not None)
        wanted = {target for target in targets if namespace_of(target, site) == 0} - asked
    return {name: _end_of_chain(name, entries, wiki) for name in names if name in entries}


def _end_of_chain(name: str, entries: Mapping[str, PageEntry], wiki: Wiki) -> PageOrReason:
    site, chain = wiki.site, {name}
    while (target := entries[name].redirect) is not None:
        name = normalize_title(target, site)
        if name in chain:
            return "redirect_loop"
        if name not in entries:
            if namespace_of(name, site):
                return "other_namespace"
            return reason if (reason := wiki.why_absent(name)) in ("deleted", "hidden") else "broken_redirect"
        chain.add(name)
    page = entries[name]
    named_so = any(has_disambiguation_title(link, site) for link in chain)
    return replace(page, is_disambiguation=True) if named_so else page


def _complete(
    cut_off: Mapping[SearchResult, str], store: Pages, wiki: Wiki, workers: Workers
) -> dict[SearchResult, PageOrReason]:
    """The one page that each prefix fits, or of several the one that the snippet came from."""
    fitting = {prefix: _fitting_names(prefix, store) for prefix in set(cut_off.values())}
    named = follow_redirects({name for names in fitting.values() for name in names or ()}, store, wiki)
    completed: dict[SearchResult, PageOrReason] = {}
    undecided: list[tuple[SearchResult, dict[str, PageEntry]]] = []
    for result, prefix in cut_off.items():
        names = fitting[prefix]
        pages = _by_title(named[name] for name in names or () if name in named)
        if len(pages) == 1:
            (completed[result],) = pages.values()
        elif pages or names is None:
            completed[result] = "ambiguous_prefix"
            if pages and result.snippet:
                undecided.append((result, pages))

    shards = ((result.snippet, [store.packed(title) for title in pages]) for result, pages in undecided)
    winners = workers.map(partial(_page_of_snippet, wiki.site.language), shards)
    for (result, pages), winner in zip(undecided, winners, strict=True):
        if winner is not None:
            completed[result] = list(pages.values())[winner]
    return completed


def _fitting_names(prefix: str, store: Pages) -> list[str] | None:
    """None if too many fit. Titles are cut between words, so "Round 1 ..." fits "Round 12" only as a last resort."""
    names = store.titles_with_prefix(prefix, MOST_FITTING_PAGES + 1)
    if len(names) > MOST_FITTING_PAGES:
        return None
    return [name for name in names if not name[len(prefix) - 1 : len(prefix) + 1].isalnum() or name == prefix] or names


def _by_title(found: Iterable[PageOrReason]) -> dict[str, PageEntry]:
    return {page.title: page for page in found if isinstance(page, PageEntry)}


def _page_of_snippet(language: str, argument: tuple[str, Sequence[PackedPage]]) -> int | None:
    """The position of the one page that holds the most of the snippet's words and pairs of words, if there is one.

    This reads the pages' source, not renderings, because snippets are often cut from tables.
    """
    snippet, pages = argument
    words = tokenize(html.unescape(TAG.sub("", snippet)), language)
    scores = [_overlap(words, page, language) for page in pages]
    best = max(scores)
    return scores.index(best) if best and scores.count(best) == 1 else None


def _overlap(words: Sequence[str], packed: PackedPage, language: str) -> int:
    page = packed.unpack()
    page_words = tokenize(f"{page.title} {source_text(page)}", language)
    shared_words = set(words).intersection(page_words)
    if len(shared_words) < LEAST_SHARE_OF_WORDS * len(set(words)):
        return 0
    return len(shared_words) + len(set(pairwise(words)).intersection(pairwise(page_words)))
