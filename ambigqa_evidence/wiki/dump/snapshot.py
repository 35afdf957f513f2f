"""Wikimedia Enterprise snapshots: a line of JSON for each page, with the HTML that the wiki rendered."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from html import unescape
from itertools import islice
from typing import Any
from urllib.parse import unquote

from ambigqa_evidence.errors import InputError
from ambigqa_evidence.model import Page, Site
from ambigqa_evidence.wiki.dump.files import WANTED, DumpFile
from ambigqa_evidence.wiki.dump.index import LINE_END
from ambigqa_evidence.wiki.dump.json_lines import field_in, filled_lines, json_records, number_in
from ambigqa_evidence.wiki.dump.parts import Inspection, Part, SkippedPage, first_of
from ambigqa_evidence.wiki.dump.shards import Chunk, Shard, read_from_start, read_shard
from ambigqa_evidence.wiki.dump.xml_pages import parse_date, redirect_in
from ambigqa_evidence.wiki.sites import address_language, wiki_code, wiki_url
from ambigqa_evidence.wiki.titles import namespace_of, normalize_title, tidy_title

RECORDS_FOR_THE_SITE = 20
STRUCTURED_FIELDS = ("sections", "article_sections", "infoboxes", "infobox")
REDIRECT_LINK = re.compile(r'<link\b(?=[^<>]*\brel="mw:PageProp/redirect")[^<>]*\bhref="\./([^"?]+)')


@dataclass(frozen=True, slots=True)
class SnapshotPage:
    page: Page
    redirects: tuple[str, ...]  # the titles that lead to it, which have no line of their own
    modified: str
    sent: str  # the time of the event that made this record, or else `modified`
    is_deletion: bool


def inspect_snapshot(file: DumpFile) -> Inspection:
    _, first_line = next(filled_lines(read_from_start(file, LINE_END)), (None, b""))
    if file.is_tar and not first_line:
        raise InputError(f"{file.path} is a tar archive without a snapshot's .ndjson files; unpack it first")
    if not file.is_tar and not (b'"name"' in first_line and b'"identifier"' in first_line):
        raise InputError(f"{file.path} is JSON, not a dump (are the arguments swapped?); {WANTED}")
    first = list(islice(_records(read_from_start(file, LINE_END), file), RECORDS_FOR_THE_SITE))
    if any(map(_is_structured, first)):
        raise InputError(
            f"{file.path} is a Structured Contents snapshot, whose records have sections but no article_body; "
            "download the ordinary snapshot, which has the same name"
        )
    site = _site(first, file)
    pages = (_parse(record, site, file).page for record in _records(read_from_start(file, LINE_END), file))
    return Inspection(Part(file), site, *first_of(pages))


def read_snapshot(shard: Shard, site: Site) -> Iterator[SnapshotPage]:
    return (_parse(record, site, shard.file) for record in _records(read_shard(shard, LINE_END), shard.file))


def read_snapshot_pages(shard: Shard, site: Site) -> Iterator[Page]:
    return (each.page for each in read_snapshot(shard, site))


def _records(chunks: Iterable[Chunk], file: DumpFile) -> Iterator[dict[str, Any]]:
    languages: set[str] = set()  # of the records that name their wiki in no other way
    for chunk, record in json_records(chunks, file):
        if not tidy_title(field_in(record, str, "name") or "") or number_in(record, "identifier") is None:
            raise file.fault(chunk.offset, 'a line lacks its "name" or its numeric "identifier"')
        language = field_in(record, str, "in_language", "identifier")
        if language and not (record.get("url") or record.get("is_part_of")):
            languages.add(language)
        if len(languages) > 1:
            raise _two_wikis(file, *sorted(languages))
        yield record


def _site(records: list[dict[str, Any]], file: DumpFile) -> Site:
    def first(*path: str) -> str:
        return next(filter(None, (field_in(record, str, *path) for record in records)), "")

    database = first("is_part_of", "identifier") or file.path.name
    url = wiki_url(first("url") or first("is_part_of", "url"), database)
    language = wiki_code(first("in_language", "identifier"), url)
    return Site({}, language, capitalizes_titles=".wiktionary." not in (url or ""), url=url)


def _is_structured(record: dict[str, Any]) -> bool:
    return not record.get("article_body") and any(map(record.get, STRUCTURED_FIELDS))


def _check_wiki(record: dict[str, Any], site: Site, file: DumpFile) -> None:
    """Two wikis use the same page ids and many of the same titles."""
    address = field_in(record, str, "url") or field_in(record, str, "is_part_of", "url") or ""
    url = wiki_url(address, field_in(record, str, "is_part_of", "identifier") or "")
    if url != site.url and address_language(url) and address_language(site.url):
        raise _two_wikis(file, site.url, url)


def _two_wikis(file: DumpFile, first: str | None, other: str | None) -> InputError:
    return InputError(f"{file.path} holds pages of two wikis, {first} and {other}; keep each in a file of its own")


def _parse(record: dict[str, Any], site: Site, file: DumpFile) -> SnapshotPage:
    _check_wiki(record, site, file)
    title = tidy_title(record["name"])
    is_deletion = (field_in(record, str, "event", "type") or "").lower() == "delete"
    body = None if is_deletion else record.get("article_body")
    html, wikitext = field_in(body, str, "html"), field_in(body, str, "wikitext")
    namespace = number_in(record, "namespace", "identifier")
    modified = field_in(record, str, "date_modified") or ""
    page = Page(
        id=number_in(record, "identifier") or 0,
        title=title,
        wikitext=html or wikitext or "",
        namespace=namespace_of(title, site) if namespace is None else namespace,
        revision_id=number_in(record, "version", "identifier"),
        revision_date=parse_date(modified),
        redirect=_redirect(html, site) if html else redirect_in(wikitext or "", site),
        markup="html" if html else "wikitext",
        has_text=bool(html or wikitext),
    )
    if is_deletion:
        page = SkippedPage(page.id, title, "", revision_id=page.revision_id, has_text=False, reason="deleted")
    names = (tidy_title(field_in(each, str, "name") or "") for each in field_in(record, list, "redirects") or ())
    redirects = () if is_deletion else tuple(dict.fromkeys(name for name in names if name and name != title))
    return SnapshotPage(
        page, redirects, modified, field_in(record, str, "event", "date_created") or modified, is_deletion
    )


def _redirect(html: str, site: Site) -> str | None:
    found = REDIRECT_LINK.search(html) if "mw:PageProp/redirect" in html else None
    return (found and normalize_title(unquote(unescape(found[1])), site)) or None
