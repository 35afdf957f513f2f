"""Wikimedia Enterprise snapshots: a line of JSON for each page, with the HTML that the wiki rendered."""

import codecs
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from html import unescape
from itertools import islice
from typing import Any, TypeVar
from urllib.parse import unquote

import orjson

from ambigqa_evidence.errors import InputError
from ambigqa_evidence.model import Page, Site
from ambigqa_evidence.wiki.dump.files import WANTED, DumpFile
from ambigqa_evidence.wiki.dump.index import LINE_END
from ambigqa_evidence.wiki.dump.parts import Inspection, Part, first_of
from ambigqa_evidence.wiki.dump.shards import Chunk, Shard, read_from_start, read_shard
from ambigqa_evidence.wiki.dump.xml_pages import parse_date, redirect_in
from ambigqa_evidence.wiki.sites import address_language, wiki_code, wiki_url
from ambigqa_evidence.wiki.titles import namespace_of, normalize_title, tidy_title

Value = TypeVar("Value")

RECORDS_FOR_THE_SITE = 20
WHOLE_NUMBER = re.compile(r"([0-9]{1,18})(?:\.0)?")
REDIRECT_LINK = re.compile(r'<link\b(?=[^<>]*\brel="mw:PageProp/redirect")[^<>]*\bhref="\./([^"?]+)')


@dataclass(frozen=True, slots=True)
class SnapshotPage:
    page: Page
    redirects: tuple[str, ...]  # the titles that lead to it, which have no line of their own
    modified: str
    sent: str  # the time of the event that made this record, or else `modified`
    is_deletion: bool


def inspect_snapshot(file: DumpFile) -> Inspection:
    _, first_line = next(_lines(read_from_start(file, LINE_END)), (None, b""))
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


def _lines(chunks: Iterable[Chunk]) -> Iterator[tuple[Chunk, bytes]]:
    for chunk in chunks:
        lines = (line.removeprefix(codecs.BOM_UTF8) for line in chunk.data.split(LINE_END))
        yield from ((chunk, line) for line in lines if line and not line.isspace())


def _records(chunks: Iterable[Chunk], file: DumpFile) -> Iterator[dict[str, Any]]:
    for chunk, line in _lines(chunks):
        try:
            record = orjson.loads(line)
        except orjson.JSONDecodeError as error:
            if chunk.ends_file and chunk.data.endswith(line):
                raise file.cut_short() from error
            raise file.fault(chunk.offset, f"a line is not JSON ({error.msg})") from error
        if not tidy_title(_field(record, str, "name") or "") or _number(record, "identifier") is None:
            raise file.fault(chunk.offset, 'a line lacks its "name" or its numeric "identifier"')
        yield record


def _field(record: object, kind: type[Value], *path: str) -> Value | None:
    """Any field may be absent or null."""
    for name in path:
        record = record.get(name) if isinstance(record, dict) else None
    return record if isinstance(record, kind) else None


def _number(record: object, *path: str) -> int | None:
    """A tool that filters a snapshot may write a number as text, or as 7.0."""
    found = WHOLE_NUMBER.fullmatch(str(_field(record, object, *path)))
    return int(found[1]) if found else None


def _site(records: list[dict[str, Any]], file: DumpFile) -> Site:
    def first(*path: str) -> str:
        return next(filter(None, (_field(record, str, *path) for record in records)), "")

    database = first("is_part_of", "identifier") or file.path.name
    url = wiki_url(first("url") or first("is_part_of", "url"), database)
    language = wiki_code(first("in_language", "identifier"), url)
    return Site({}, language, capitalizes_titles=".wiktionary." not in (url or ""), url=url)


def _is_structured(record: dict[str, Any]) -> bool:
    return not record.get("article_body") and bool(record.get("sections") or record.get("infoboxes"))


def _check_wiki(record: dict[str, Any], site: Site, file: DumpFile) -> None:
    """Two wikis use the same page ids and many of the same titles."""
    address = _field(record, str, "url") or _field(record, str, "is_part_of", "url") or ""
    url = wiki_url(address, _field(record, str, "is_part_of", "identifier") or "")
    if url != site.url and address_language(url) and address_language(site.url):
        raise InputError(f"{file.path} holds pages of two wikis, {site.url} and {url}; keep each in a file of its own")


def _parse(record: dict[str, Any], site: Site, file: DumpFile) -> SnapshotPage:
    _check_wiki(record, site, file)
    title = tidy_title(record["name"])
    is_deletion = (_field(record, str, "event", "type") or "").lower() == "delete"
    body = None if is_deletion else record.get("article_body")
    html, wikitext = _field(body, str, "html"), _field(body, str, "wikitext")
    namespace = _number(record, "namespace", "identifier")
    modified = _field(record, str, "date_modified") or ""
    page = Page(
        id=_number(record, "identifier") or 0,
        title=title,
        wikitext=html or wikitext or "",
        namespace=namespace_of(title, site) if namespace is None else namespace,
        revision_id=_number(record, "version", "identifier"),
        revision_date=parse_date(modified),
        redirect=_redirect(html, site) if html else redirect_in(wikitext or "", site),
        is_html=bool(html),
        markup="html" if html else "wikitext",
        has_text=bool(html or wikitext),
    )
    names = (tidy_title(_field(each, str, "name") or "") for each in _field(record, list, "redirects") or ())
    redirects = () if is_deletion else tuple(dict.fromkeys(name for name in names if name and name != title))
    return SnapshotPage(
        page, redirects, modified, _field(record, str, "event", "date_created") or modified, is_deletion
    )


def _redirect(html: str, site: Site) -> str | None:
    found = REDIRECT_LINK.search(html) if "mw:PageProp/redirect" in html else None
    return (found and normalize_title(unquote(unescape(found[1])), site)) or None
