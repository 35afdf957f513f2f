"""Each producer's records: how to know them, and where they keep what. The first shape that fits a file counts."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Any

from ambigqa_evidence.wiki.dump.copies import texts
from ambigqa_evidence.wiki.dump.copies.containers import Row
from ambigqa_evidence.wiki.dump.json_lines import field_in, number_in

OWN_PASSAGE_ID = r"([0-9]{1,18})-[0-9a-f]{16}$"
CURID = r".*\bcurid=([0-9]{1,18})"
WORDS_IN_A_WINDOW = 100
PLAINEST = "texts"  # the shape without any sign

Sign = Callable[[Sequence[Row]], bool]  # of a file's first records
Number = Callable[[Row], int | None]


def at(*path: str) -> Number:
    return lambda row: number_in(row, *path)


def within(pattern: str, *paths: str) -> Number:
    """The number that a pattern finds in one of these fields. A dot leads into a field."""

    def find(row: Row) -> int | None:
        matches = (re.match(pattern, str(field_in(row, object, *path.split(".")))) for path in paths)
        return next((int(found[1]) for found in matches if found), None)

    return find


def all_have(number: Number) -> Sign:
    return lambda rows: all(number(row) is not None for row in rows)


def holds(name: str, kind: Any) -> Sign:
    return lambda rows: any(isinstance(row.get(name), kind) for row in rows)


def nothing(row: Row) -> None:
    return None


def title_field(row: Row) -> Any:
    return row.get("title") or row.get("wikipedia_title")


def _markdown_heading(row: Row) -> Any:
    return row.get("title") or (row.get("markdown") or "").partition("\n")[0].removeprefix("# ")


def _has_paragraphs(rows: Sequence[Row]) -> bool:
    return any(isinstance(each, list) for row in rows for each in field_in(row, list, "text") or ())


def _is_wikiextractors(rows: Sequence[Row]) -> bool:
    return all("revid" in row or "curid=" in str(row.get("url")) for row in rows)


def _is_hugging_faces(rows: Sequence[Row]) -> bool:
    """Our own records may have the same fields, but ids that are numbers and underscores in addresses."""
    is_theirs = any(isinstance(row.get("id"), str) or "%20" in str(row.get("url")) for row in rows)
    return is_theirs and _are_articles(rows)


def _are_articles(rows: Sequence[Row]) -> bool:
    """Passages of one title have different ids."""
    return len({str(row.get("title")) for row in rows}) >= len({str(row.get("id")) for row in rows})


def _are_windows(rows: Sequence[Row]) -> bool:
    """By DPR's header, by a title that stands before a lead, or by their length."""
    has_header = all(list(row) == ["id", "text", "title"] for row in rows)
    has_title = any(str(row.get("text")).startswith("{0} {0} ".format(row.get("title"))) for row in rows)
    return (
        has_header
        or has_title
        or 2 * sum(len(str(row.get("text")).split()) == WORDS_IN_A_WINDOW for row in rows) > len(rows)
    )


@dataclass(frozen=True, slots=True)
class Shape:
    name: str
    fields: str  # that its records have
    text: Callable[[Sequence[Row], str], texts.Text]  # from the records of a title
    markup: str  # a key of `wiki.MARKUPS`
    sign: Sign = lambda rows: True
    title: Callable[[Row], Any] = title_field
    page_id: Number = nothing
    revision_id: Number = nothing
    modified: tuple[str, ...] = ()  # the path to the revision's time
    position: Number | None = None  # of a passage among its article's. Only a copy of passages has this
    passage: Callable[[Row], Any] = itemgetter("text")
    has_tables: bool = False
    keeps_disambiguation: bool = True  # such pages are among its articles, unmarked


def _own_extract(fields: str, markup: str, **others: Any) -> Shape:
    traits = {"page_id": at("id"), "revision_id": at("revision_id"), "keeps_disambiguation": False, **others}
    return Shape("the output of extract", fields, texts.extracted, markup, **traits)


def _own_corpus(fields: str, **others: Any) -> Shape:
    page_id = within(OWN_PASSAGE_ID, "id", "_id")
    return Shape(
        "the output of corpus", fields, texts.own_passages, "text", all_have(page_id),
        page_id=page_id, revision_id=at("revision_id"), position=nothing, keeps_disambiguation=False, **others,
    )  # fmt: skip


# fmt: off
SHAPES = {
    "markdown files": Shape(
        "Markdown files", "name document", texts.markdown_file, "commonmark",
        title=texts.markdown_title, position=nothing, passage=itemgetter("document"),
        has_tables=True, keeps_disambiguation=False,
    ),
    "extract markdown": _own_extract("markdown", "markdown", title=_markdown_heading, has_tables=True),
    "extract html": _own_extract("title html", "html", has_tables=True),
    "corpus": _own_corpus("title text"),
    "corpus contents": _own_corpus("contents", title=texts.first_line, passage=texts.other_lines),
    "kilt": Shape(
        "KILT's knowledge source", "wikipedia_title text", texts.kilt, "kilt", holds("text", list | dict),
        page_id=at("wikipedia_id"), revision_id=at("history", "revid"), modified=("history", "timestamp"),
    ),
    "hotpotqa": Shape(
        "HotpotQA's Wikipedia", "title text", texts.hotpotqa, "extracted", _has_paragraphs, page_id=at("id"),
    ),
    "hotpotqa abstracts": Shape(
        "HotpotQA's abstracts", "title text", texts.hotpotqa_abstract, "extracted", holds("text", list),
        page_id=at("id"),
    ),
    "finewiki": Shape(
        "FineWiki", "page_id title text", texts.finewiki, "finewiki",
        lambda rows: any("wikiname" in row or str(row.get("text")).startswith("# ") for row in rows),
        page_id=at("page_id"), revision_id=at("version"), modified=("date_modified",),
        has_tables=True, keeps_disambiguation=False,
    ),
    "wikiextractor": Shape(
        "wikiextractor's output", "id title text", texts.wikiextractor, "wikiextractor",
        lambda rows: _is_wikiextractors(rows) and _are_articles(rows), page_id=at("id"), revision_id=at("revid"),
    ),
    "hugging face": Shape(
        "Hugging Face's Wikipedia", "id url title text", texts.plain, "hugging face", _is_hugging_faces,
        page_id=at("id"),
    ),
    "miracl": Shape(
        "MIRACL's passages", "docid title text", texts.plain, "extracted", all_have(within("([0-9]+)#", "docid")),
        page_id=within("([0-9]{1,18})#", "docid"), position=within(".*#([0-9]{1,18})$", "docid"),
    ),
    "atlas": Shape(
        "Atlas's passages", "title section text", texts.atlas, "extracted", holds("section", str),
        position=at("id"),
    ),
    "beir nq": Shape(
        "BEIR's paragraphs of Natural Questions", "_id title text", texts.without_footnotes, "text",
        all_have(within("doc([0-9]+)$", "_id")), position=within("doc([0-9]{1,18})$", "_id"),
    ),
    "beir": Shape(
        "a BEIR corpus", "_id title text", texts.plain, "extracted",
        page_id=within(CURID, "metadata.url"), position=nothing,
    ),
    "flashrag": Shape(
        "FlashRAG's passages", "contents", texts.flashrag, "extracted",
        title=texts.quoted_first_line, passage=texts.other_lines, position=at("id"), keeps_disambiguation=False,
    ),
    "dpr": Shape(
        "DPR's passages", "id title text", texts.dpr, "extracted", _are_windows,
        position=at("id"), keeps_disambiguation=False,
    ),
    # Read as passages, so that nothing is lost if it is another tool's file and repeats titles later on.
    "extract text": _own_extract(
        "id title text", "text", sign=lambda rows: holds("id", int)(rows) and _are_articles(rows), position=nothing,
    ),
    PLAINEST: Shape("titles with their texts", "title text", texts.extracted, "text", position=nothing),
    "kilt passages": Shape(
        "passages of KILT's knowledge source", "wikipedia_title text", texts.plain, "kilt",
        page_id=at("wikipedia_id"), position=nothing,
    ),
}
# fmt: on
