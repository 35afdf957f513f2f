"""Kiwix ZIM files, read through libzim. Any entry can be read alone, by its number."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from html import unescape
from itertools import islice, pairwise
from typing import Any

from ambigqa_evidence.errors import InputError
from ambigqa_evidence.model import Page, Site
from ambigqa_evidence.options import import_extra
from ambigqa_evidence.wiki.dump.files import DOWNLOAD_AGAIN, DumpFile
from ambigqa_evidence.wiki.dump.parts import Inspection, Part, SkippedPage, id_from_title
from ambigqa_evidence.wiki.dump.shards import Shard
from ambigqa_evidence.wiki.dump.xml_pages import parse_date
from ambigqa_evidence.wiki.links import href_target
from ambigqa_evidence.wiki.sites import address_language, wiki_code, wiki_url
from ambigqa_evidence.wiki.titles import namespace_of, normalize_title

ENTRIES_IN_A_SHARD = 200
PAGES_FOR_THE_SITE = 5
MAX_REDIRECTS = 10
LANDING_PAGES = ("index", "index.htm", "index.html")  # Kiwix's own list of the pages
LANGUAGE_IN_NAME = re.compile(r"(wik[a-z]+)_([a-z-]+)_")  # as in wikipedia_de_all
CANONICAL_LINK = re.compile(r'<link rel="canonical" href="([^"]+)"')
FOOTER_START = "<!--htdig_noindex-->"
REVISION = re.compile(r"\boldid=([0-9]{1,18})")
REVISION_DATE = re.compile(r'title="[^"]*?([0-9]{4}-[0-9]{2}-[0-9]{2})')
# ZIM has no redirect to a section, so Kiwix writes a short page that sends the browser on.
REFRESH = re.compile(r"""<meta\s+http-equiv=["']?refresh["']?\s+content="\s*[0-9]+\s*;\s*url=('?)([^"]+)\1\"""", re.I)
REFRESH_REACH = 2000
# What Kiwix stores for a page that it could not fetch. Its words are translated, but its style sheet is not.
STAND_IN = re.compile(r"<link\b[^<>]*download_error_placeholder\.css")
NAMESPACE = re.compile(r"""\bwgNamespaceNumber["']?\s*:\s*(-?[0-9]{1,9})""")
SCRIPT = re.compile(r"<script\b.*?</script>", re.S)


def inspect_zim(file: DumpFile) -> Inspection:
    with _opened(file) as archive:
        entries = (entry for entry in _page_entries(archive, range(archive.entry_count)) if not entry.is_redirect)
        first = list(islice(entries, PAGES_FOR_THE_SITE))
        site = _site(archive, [_content(entry) for entry in first])
        return Inspection(Part(file), site, _page(archive, first[0], site) if first else None)


def zim_warnings(file: DumpFile) -> Iterator[str]:
    with _opened(file) as archive:
        flavour, tags = (re.split(r"[;,\s]+", _metadata(archive, name)) for name in ("Flavour", "Tags"))
    if {"mini", "nodet"} & {part for word in flavour for part in word.split("_")} or {"_details:no", "nodet"} & set(
        tags
    ):
        yield f"{file.path.name} holds only the lead of each article; for whole articles take a nopic or maxi file"


def zim_shards(file: DumpFile, entries_in_a_shard: int | None = None) -> Iterator[Shard]:
    """Each gets its share of the file's bytes, for showing progress."""
    with _opened(file) as archive:
        count = archive.entry_count
    for first, end in pairwise([*range(0, count, entries_in_a_shard or ENTRIES_IN_A_SHARD), count]):
        yield Shard(file, file.size * first // count, file.size * end // count, entries=range(first, end))


def read_zim_pages(shard: Shard, site: Site) -> Iterator[Page]:
    return read_entries(shard.file, shard.entries, site)


def read_entries(file: DumpFile, numbers: Iterable[int], site: Site) -> Iterator[Page]:
    with _opened(file) as archive:
        yield from (_page(archive, entry, site) for entry in _page_entries(archive, numbers))


def list_entries(shard: Shard, site: Site) -> Iterator[tuple[int, int, str]]:
    """The number, page id and title of each page. This decompresses nothing."""
    with _opened(shard.file) as archive:
        for number in shard.entries:
            for entry in _page_entries(archive, [number]):
                title = _title(archive, entry, site)
                yield number, id_from_title(title), title


@contextmanager
def _opened(file: DumpFile) -> Iterator[Any]:
    reader = import_extra("libzim.reader", "zim")
    with file.open():  # for its errors, if the file is unreadable or changes
        try:
            yield reader.Archive(file.path)
        except (RuntimeError, IndexError, KeyError, UnicodeError) as error:
            raise InputError(f"{file.path} is a damaged or unfinished ZIM file ({error}); {DOWNLOAD_AGAIN}") from error


def _page_entries(archive: Any, numbers: Iterable[int]) -> Iterator[Any]:
    """Leaves out pictures, styles and the like. The older layout keeps pages under A/, and all else beside it."""
    has_letters = not archive.has_new_namespace_scheme
    for entry in map(archive._get_entry_by_id, numbers):  # libzim has no other way to go through a file
        path = entry.path
        if (has_letters and not path.startswith("A/")) or path.removeprefix("A/") in LANDING_PAGES:
            continue
        if not path.startswith(("_", "-/")) and _leads_to_html(entry):
            yield entry


def _leads_to_html(entry: Any) -> bool:
    """A redirect that never ends counts too: `build` reports it as a loop."""
    for _ in range(MAX_REDIRECTS):
        if not entry.is_redirect:
            return bool(entry.get_item().mimetype.startswith("text/html"))
        entry = entry.get_redirect_entry()
    return True


def _title(archive: Any, entry: Any, site: Site) -> str:
    """A newer file's path is the page's title, and its title is the one displayed, perhaps in another script."""
    title, path = entry.title, entry.path
    if archive.has_new_namespace_scheme:
        title = title if path.endswith(".html") else path
    elif title == path and len(title) > len("A/B"):  # an entry without a title gives its path for one
        title = title.removeprefix("A/")
    return normalize_title(title.replace("#", " "), site)


def _content(entry: Any) -> str:
    return str(entry.get_item().content, "utf-8")


def _page(archive: Any, entry: Any, site: Site) -> Page:
    title = _title(archive, entry, site)
    page = Page(id_from_title(title), title, "", namespace_of(title, site), markup="html")
    if entry.is_redirect:
        return replace(page, redirect=_title(archive, entry.get_redirect_entry(), site))
    html = _content(entry)
    if STAND_IN.search(html):
        return SkippedPage(page.id, title, "", has_text=False, reason="not fetched")
    if stated := next(filter(None, map(NAMESPACE.search, SCRIPT.findall(html))), None):
        page = replace(page, namespace=int(stated[1]))
    refresh = REFRESH.search(html, 0, REFRESH_REACH)
    if refresh and (target := normalize_title(href_target({"href": unescape(refresh[2])}, title), site)):
        return replace(page, redirect=target)
    _, has_footer, footer = html.rpartition(FOOTER_START)
    revision, day = (pattern.search(footer) if has_footer else None for pattern in (REVISION, REVISION_DATE))
    return replace(
        page,
        wikitext=html,
        revision_id=int(revision[1]) if revision else None,
        revision_date=parse_date(day[1]) if day else None,
    )


def _metadata(archive: Any, name: str) -> str:
    return str(archive.get_metadata(name), "utf-8", "replace") if name in archive.metadata_keys else ""


def _site(archive: Any, pages: list[str]) -> Site:
    links = (found[1] for found in map(CANONICAL_LINK.search, pages) if found)
    name = LANGUAGE_IN_NAME.match(_metadata(archive, "Name"))
    url = wiki_url(unescape(next(links, ""))) or (name and wiki_url(f"//{name[2]}.{name[1]}.org")) or None
    language = wiki_code(address_language(url) or _metadata(archive, "Language").partition(",")[0], url)
    return Site({}, language, capitalizes_titles=".wiktionary." not in (url or ""), url=url)
