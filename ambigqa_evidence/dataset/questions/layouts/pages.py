"""The ways in which benchmarks give gold pages. A title may still be an address here."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from urllib.parse import unquote

from ambigqa_evidence.dataset.questions.fields import objects_in
from ambigqa_evidence.dataset.questions.gold_pages import ADDRESS, NO_ADDRESS
from ambigqa_evidence.dataset.questions.layouts.answers import objects_at, tydi_span
from ambigqa_evidence.io import Record
from ambigqa_evidence.io.field_paths import find, find_all, folded, unpacked
from ambigqa_evidence.model import GoldPage, Log
from ambigqa_evidence.wiki.entities import decode_entities

TITLE_BREAK = re.compile(r"[|\n]")  # no title holds either
TITLE_FIELDS = ("title", "url")
PAGE_FIELD = re.compile(r"gold(en)?(wiki(pedia)?)?((page|article|title|url|link)s?){1,2}(n[or])?\d*")
ABOUT_ADDRESSES = re.compile("url|link", re.IGNORECASE)
MIRACL_ID = re.compile(r"([0-9]+)#[0-9]+")  # the page, and its paragraph

PageSets = Sequence[Sequence[GoldPage]]  # each set is enough to answer the question


def pages_at(*paths: str, only_addresses: bool = False) -> Callable[[Record], PageSets]:
    """Titles or addresses, or objects that have one. In a field of addresses, any other text is a remark."""

    def read(record: Record, path: str) -> list[GoldPage]:
        texts = list(filter(str.strip, _titles_in(find(record, path))))
        has_remarks = only_addresses or (ABOUT_ADDRESSES.search(path) and any(map(ADDRESS.search, texts)))
        return [NO_ADDRESS if has_remarks and not ADDRESS.search(text) else GoldPage(text) for text in texts]

    return lambda record: [[page for path in paths for page in read(record, path)]]


def plain_pages(record: Record) -> PageSets:
    """`gold_pages`, however it is spelt or numbered."""
    return pages_at(*sorted(filter(is_page_field, record.mapping()), key=lambda name: (len(name), name)))(record)


def is_page_field(name: str) -> bool:
    return PAGE_FIELD.fullmatch(folded(name)) is not None


def passages_at(path: str, title: str, text: str, only_if: str = "") -> Callable[[Record], PageSets]:
    """Objects that each quote a page."""

    def read(record: Record) -> PageSets:
        passages = objects_at(record, path)
        chosen = [each for each in passages if not only_if or any(flag.value for flag in find_all(each, only_if))]
        return [[page for passage in chosen for page in _quoted(passage, title, text)]]

    return read


def supporting_facts(record: Record) -> PageSets:
    """HotpotQA's pairs of title and sentence number. The sentences are in `context`, if it has the page."""
    context = {title: body.value for title, body in _pairs(record, "context", "sentences", "content")}
    pages = []
    for title, number in _pairs(record, "supporting_facts", "sent_id"):
        sentences, position = context.get(title), number.integer()
        quoted = sentences[position : position + 1] if isinstance(sentences, list) else []
        pages.append(GoldPage(decode_entities(title), (position,), tuple(str(text).strip() for text in quoted)))
    return [pages]


def kilt_pages(record: Record) -> PageSets:
    def page(source: Record) -> Iterator[GoldPage]:
        identifier = next((each.label().strip() for each in find_all(source, "wikipedia_id")), None)
        return (replace(each, page_id=identifier) for each in _quoted(source, "title", "text", "meta.evidence_span"))

    outputs = objects_at(record, "output")
    return [[each for source in objects_at(output, "provenance") for each in page(source)] for output in outputs]


def flashrag_pages(record: Record) -> PageSets:
    """FlashRAG keeps each benchmark's own fields under `metadata`."""
    metadata = find(record, "metadata")
    if metadata is None:
        return plain_pages(record)
    steps = objects_at(metadata, "question_decomposition")
    musique = [
        page for step in steps for page in _quoted(step, "support_paragraph.title", "support_paragraph.paragraph_text")
    ]
    return [*supporting_facts(metadata), musique, *pages_at("s_wiki_title")(metadata), *plain_pages(record)]


def miracl_pages(record: Record) -> PageSets:
    def pages(passage: Record) -> Iterator[GoldPage]:
        ids = (found[1] for each in find_all(passage, "docid") if (found := MIRACL_ID.fullmatch(each.label())))
        return (replace(each, page_id=next(ids, None)) for each in _quoted(passage, "title", "text"))

    return [[page for passage in objects_at(record, "positive_passages") for page in pages(passage)]]


def qampari_pages(record: Record) -> PageSets:
    proofs = (proof for answer in objects_at(record, "answer_list") for proof in objects_at(answer, "proof"))
    return [[page for proof in proofs for page in _quoted(proof, "found_in_url", "proof_text")]]


def squad_page(record: Record) -> PageSets:
    return [[replace(page, title=unquote(page.title)) for page in _quoted(record, "title", "context")]]


def tydi_page(record: Record) -> PageSets:
    """The article, with the passages that annotators chose."""
    candidates = objects_at(record, "passage_answer_candidates")
    chosen = find_all(
        record, "annotations.passage_answer.candidate_index", "annotations.passage_answer_candidate_index"
    )
    passages = [candidates[index.value] for index in chosen if index.value in range(len(candidates))]
    texts = (tydi_span(record, each.get("plaintext_start_byte"), each.get("plaintext_end_byte")) for each in passages)
    return [[GoldPage(record.field("document_title").label(), texts=tuple(texts))]]


def asqa_clicks(record: Record) -> Log | None:
    pages = record.optional("wikipages")
    return Log(tuple(page.field(*TITLE_FIELDS).label() for page in objects_in(unpacked(pages)))) if pages else None


def _quoted(record: Record, title: str, *texts: str) -> list[GoldPage]:
    quotations = tuple(text.label().strip() for text in find_all(record, *texts))
    return [GoldPage(each.label(), texts=quotations) for each in find_all(record, title)]


def _titles_in(field: Record | None) -> Iterator[str]:
    if field is None or field.value is None or field.is_nan:
        return
    field = unpacked(field)
    if isinstance(field.value, dict):
        yield from _titles_in(find(field, *TITLE_FIELDS) or field.field("title"))
    elif not isinstance(field.value, list):
        yield from TITLE_BREAK.split(field.label())
    else:
        for item in field.elements():
            yield from _titles_in(item.elements()[0] if _is_title_and_number(item.value) else item)


def _is_title_and_number(value: object) -> bool:
    return isinstance(value, list) and [type(part) for part in value] == [str, int]


def _pairs(record: Record, path: str, *second: str) -> Iterator[tuple[str, Record]]:
    """Titles, each with a value: given as pairs, as objects, or as parallel lists."""
    for item in objects_at(record, path):
        if isinstance(item.value, dict):
            yield item.field("title").label(), unpacked(item.field(*second))
        elif isinstance(item.value, list) and len(item.value) == 2:
            title, value = item.elements()
            yield title.label(), unpacked(value)
        else:
            raise item.mistyped("a pair that starts with a title")
