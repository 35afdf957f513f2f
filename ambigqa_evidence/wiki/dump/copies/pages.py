"""Recognising the shape of a file, and making pages of its records."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ambigqa_evidence.errors import InputError
from ambigqa_evidence.io import listed
from ambigqa_evidence.model import Page, Site
from ambigqa_evidence.wiki.dump.copies.containers import (
    SHORT_RECORD,
    Row,
    container_of,
    first_rows,
    is_blank,
    parse_lines,
    read_rows,
    skim_rows,
)
from ambigqa_evidence.wiki.dump.copies.shapes import PLAINEST, SHAPES
from ambigqa_evidence.wiki.dump.files import WANTED, DumpFile, like
from ambigqa_evidence.wiki.dump.json_lines import field_in
from ambigqa_evidence.wiki.dump.parts import Inspection, Part, SkippedPage, id_from_title
from ambigqa_evidence.wiki.dump.shards import Shard
from ambigqa_evidence.wiki.dump.xml_pages import parse_date
from ambigqa_evidence.wiki.finished import decode_title, finished_text
from ambigqa_evidence.wiki.sites import address_language, wiki_code, wiki_url
from ambigqa_evidence.wiki.titles import ARTICLE_NAMESPACE, namespace_of

Group = tuple[str, int, bytes]

ROWS_TO_TRY = 50
EMPTY, NO_TITLE, OTHER_NAMESPACE = "empty", "no title", "other namespace"
WRONG_TYPES = (TypeError, AttributeError, KeyError)
# How English Wikipedia opens a disambiguation page. A producer that drops lists leaves no more than this.
MEANINGS = re.compile(
    r"[^\n]{1,200}?\b(?:(?:may|can|could|might)(?: also)? (?:refer|stand for|mean)"
    r"|(?:commonly|often|usually|primarily) refers)\b"
    r"[^.\n]{0,80}:$"
)
DISAMBIGUATION_CATEGORY = re.compile(r"[Dd]isambiguation pages(?:,|$)")
ONLY_A_TITLE = re.compile(r"\s*(?:# .*\s*)?")


def recognise(file: DumpFile, before: DumpFile | None) -> DumpFile:
    """The file with its shape for a kind, or as it is if it is no copy. `before` precedes it in a folder."""
    known = [before.kind] if before and before.container else []
    if before and known and is_blank(file):
        return like(before, file.path)
    if file.kind == "zim" or not (found := container_of(file)):
        return file
    copy, rows = replace(file, container=found[0], fields=found[1]), []
    try:
        rows = [row for row in first_rows(copy, ROWS_TO_TRY) if isinstance(row, dict)]
    except InputError:
        if copy.container != "records":  # that was only a guess
            raise
    names = {name for row in rows for name in row}
    possible = [kind for kind in (*known, *SHAPES) if names.issuperset(SHAPES[kind].fields.split())]
    if fitting := [kind for kind in possible if SHAPES[kind].sign(rows)]:
        # A file's first records may lack the signs that those of the file before had.
        return _with_traits(replace(copy, kind=possible[0] if known and fitting[0] == PLAINEST else fitting[0]), rows)
    if copy.container in ("parquet", "tsv") or (names & {"text", "title"} and "name" not in names):
        raise InputError(f"{file.path} has {f'the fields {listed(sorted(names))}' if names else 'no rows'}; {WANTED}")
    return file


def inspect_copy(file: DumpFile) -> Inspection:
    rows = [row for row in first_rows(file, ROWS_TO_TRY) if isinstance(row, dict)]
    site = next(filter(lambda site: site.url, map(_site, rows)), Site())
    pages = (_page([row], file, site) for row in rows)
    return Inspection(Part(file), site, next(pages, None) if file.size else None)


def read_copy_pages(shard: Shard, site: Site) -> Iterator[Page]:
    for chunk, row in read_rows(shard):
        _check_wiki(row, site, shard.file)
        yield _page([row], shard.file, site, chunk.offset)


def group_passages(shard: Shard, site: Site, skipped: Counter[str]) -> Iterator[Group]:
    """Each title of a shard, with its page id and the lines of its records. The others are counted in `skipped`."""
    return (_passages if SHAPES[shard.file.kind].position else _articles)(shard, site, skipped)


def _articles(shard: Shard, site: Site, skipped: Counter[str]) -> Iterator[Group]:
    file, shape = shard.file, SHAPES[shard.file.kind]
    for chunk, line, row in skim_rows(shard):
        _check_wiki(row, site, file)
        try:
            title = decode_title(str(shape.title(row) or ""))
        except WRONG_TYPES as error:
            raise _misfit(row, file, chunk.offset) from error
        may_be_empty = not title or len(line) < SHORT_RECORD
        if may_be_empty and isinstance(page := _page([row], file, site, chunk.offset), SkippedPage):
            skipped[page.reason] += 1
        elif _namespace(title, site) == ARTICLE_NAMESPACE:
            yield title, shape.page_id(row) or id_from_title(title), line


def _passages(shard: Shard, site: Site, skipped: Counter[str]) -> Iterator[Group]:
    file, shape = shard.file, SHAPES[shard.file.kind]
    groups: dict[str, tuple[int | None, list[bytes]]] = {}
    for chunk, line, row in skim_rows(shard):
        try:
            written, text = shape.title(row) or "", shape.passage(row) or ""
            if not text.strip():
                skipped[EMPTY] += 1
            elif written in groups:
                groups[written][1].append(line)
            else:
                groups[written] = shape.page_id(row), [line]
                _check_wiki(row, site, file)
        except WRONG_TYPES as error:
            raise _misfit(row, file, chunk.offset) from error
    for written, (page_id, lines) in groups.items():
        title = decode_title(str(written))  # a table's tools turn a title such as 1984 into a number
        if not title or _namespace(title, site) != ARTICLE_NAMESPACE:
            skipped[OTHER_NAMESPACE if title else NO_TITLE] += len(lines)
        else:
            yield title, page_id or id_from_title(title), b"\n".join(lines)


def join_passages(lines: bytes, file: DumpFile, site: Site) -> Page:
    """The article of a title's records, which come in the copy's order. Their own numbers correct that."""
    rows, position = parse_lines(lines, file), SHAPES[file.kind].position
    if position is None:  # of two articles with one title, the later counts
        return _page(rows[-1:], file, site)
    once = list({repr(row) if row.keys() & {"id", "_id", "docid"} else at: row for at, row in enumerate(rows)}.values())
    numbered = {number: row for row in once if (number := position(row)) is not None}
    return _page([numbered[number] for number in sorted(numbered)] if len(numbered) == len(once) else once, file, site)


def _with_traits(file: DumpFile, rows: list[Row]) -> DumpFile:
    shape = SHAPES[file.kind]
    has_links = False
    with suppress(*WRONG_TYPES):  # reported where the record is read
        has_links = any(shape.text([row], "Any").hrefs is not None for row in rows)
    return replace(file, has_links=has_links, has_page_ids=any(map(shape.page_id, rows)))


def _page(rows: Sequence[Row], file: DumpFile, site: Site, offset: int = 0) -> Page:
    shape, first = SHAPES[file.kind], rows[0]
    try:
        if shape.fields.rpartition(" ")[2] not in first:
            raise _misfit(first, file, offset)
        title = decode_title(str(shape.title(first) or ""))
        body, hrefs = shape.text(rows, title) if title else ("", None)
        is_marked = shape.keeps_disambiguation and (_lists_meanings(body) or _is_filed_so(first))
        text = finished_text(body, hrefs or (), is_disambiguation=is_marked)
    except WRONG_TYPES as error:
        raise _misfit(first, file, offset) from error
    page_id = shape.page_id(first) or id_from_title(title)
    if not body or body.isspace() or (shape.markup == "markdown" and ONLY_A_TITLE.fullmatch(body)):
        return SkippedPage(page_id, title, "", has_text=False, reason=EMPTY if title else NO_TITLE)
    day = parse_date(str(field_in(first, object, *shape.modified))) if shape.modified else None
    return Page(page_id, title, text, _namespace(title, site), shape.revision_id(first), day, markup=shape.markup)


def _lists_meanings(text: str) -> bool:
    return ":" in text[:400] and MEANINGS.match(text[:400].lstrip().partition("\n")[0].rstrip()) is not None


def _is_filed_so(row: Row) -> bool:
    """KILT has a page's categories, with commas between them."""
    return DISAMBIGUATION_CATEGORY.search(field_in(row, str, "categories") or "") is not None


def _misfit(row: object, file: DumpFile, offset: int) -> InputError:
    problem = f"the record {str(row)[:60]} is not like the first ones, which are {SHAPES[file.kind].name}"
    return file.fault(offset, problem, "keep one copy in a file or folder")


def _namespace(title: str, site: Site) -> int:
    """A copy names no namespaces. In "Book: A Novel" the space shows that there is none."""
    return (
        ARTICLE_NAMESPACE if ":" not in title or title.partition(":")[2].startswith(" ") else namespace_of(title, site)
    )


def _site(row: Row) -> Site:
    addresses = field_in(row, str, "url"), field_in(row, str, "history", "url"), field_in(row, str, "metadata", "url")
    url = wiki_url(next(filter(None, addresses), ""), field_in(row, str, "wikiname") or "")
    return Site({}, wiki_code(field_in(row, str, "in_language") or "", url), ".wiktionary." not in (url or ""), url)


def _check_wiki(row: Any, site: Site, file: DumpFile) -> None:
    """Two wikis use the same page ids and many of the same titles."""
    address = site.url and field_in(row, str, "url")
    if address and site.url and not address.startswith(site.url.removesuffix("/")):
        url = wiki_url(address)
        if url != site.url and address_language(url) and address_language(site.url):
            raise InputError(f"{file.path} holds pages of two wikis, {site.url} and {url}; give one at a time")
