"""Turning the pages that a benchmark lists into a question's gold pages: titles for addresses, and each page once."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ambigqa_evidence.language import base_language
from ambigqa_evidence.model import GoldPage, Question, Site
from ambigqa_evidence.wiki import namespace_of, parse_address, tidy_title

ADDRESS_START = r"(?:https?://|(?<![\w./-])(?:[\w-]+\.)*wikipedia\.org/)"
# One cell may hold several addresses, even with nothing or a typed \n between them, or a remark after one.
ADDRESS = re.compile(rf"{ADDRESS_START}(?:(?![,;]\s*{ADDRESS_START}|https?://|\\n)[^\s<>\[\]\u200b])*", re.IGNORECASE)
# As in FRAMES: "(NOT REQUIRED, BUT HELPFUL)". "(1995)" and "(UK)" belong to the title.
REMARK = re.compile(r"\s+(\((?:[A-Z]{2,},? )+[A-Z]{2,}[.!]?\)\s*$|\((see|cf)\b.*|[-—] [a-z].*|[<>\[\]].*)")
QUALIFIER = re.compile(r" \(\S+( \S+)?\)")
CLOSING_MARKS = {'"': '"', "'": "'", "“": "”", "‘": "’", "«": "»", "`": "`", "*": "*"}
NO_ADDRESS = GoldPage("")  # stands for a remark in a field of addresses

OTHER_SITES = "addresses outside this language's Wikipedia"
NO_ARTICLES = "addresses of pages that are no articles"
REMARKS = "remarks among addresses"

LeftOut = set[tuple[str, str]]  # each a reason and what it applies to


def with_gold_pages(
    question: Question, sets: Iterable[Sequence[GoldPage]], language: str | None, url: str | None = None
) -> tuple[Question, list[str]]:
    """The question with these pages added, and a reason for each entry that names no article of this Wikipedia."""
    pages = {title_key(page.title): page for page in question.gold_pages}
    left_out: LeftOut = set()
    keys_of_sets = []
    for listed in sets:
        titled = [each for page in listed for each in _articles(page, language, url, left_out)]
        for page in titled:
            key = title_key(page.title)
            pages[key] = _merged(pages.get(key, page), page)
        if titled:
            keys_of_sets.append(frozenset(title_key(page.title) for page in titled))
    reasons = sorted(reason for reason, _ in left_out)
    if not pages:
        return question, reasons
    positions = {key: position for position, key in enumerate(pages)}
    distinct = tuple(tuple(sorted(positions[key] for key in keys)) for keys in dict.fromkeys(keys_of_sets))
    alternatives = distinct if len(distinct) > 1 else ()
    return replace(question, gold_pages=tuple(pages.values()), gold_page_sets=alternatives), reasons


def title_key(title: str) -> str:
    """Equal for two spellings of one Wikipedia title."""
    tidy = tidy_title(title)
    return tidy[:1].upper() + tidy[1:]


def _articles(listed: GoldPage, language: str | None, url: str | None, left_out: LeftOut) -> Iterator[GoldPage]:
    text = listed.title.strip().strip("\u200b")
    addresses = _addresses_in(text)
    if listed is NO_ADDRESS:
        left_out.add((REMARKS, str(len(left_out))))
    elif text and not addresses:
        yield replace(listed, title=text)
    for address in addresses:
        page = parse_address(address, url, untitled=True)
        if not page or (language and page.language and base_language(page.language) != base_language(language)):
            left_out.add((OTHER_SITES, address))
        elif namespace_of(tidy_title(page.title), Site(language=page.language or language or "en")):
            left_out.add((NO_ARTICLES, address))
        else:
            page_id = str(page.page_id) if page.page_id else listed.page_id
            yield replace(
                listed, title=tidy_title(page.title) or address, page_id=page_id, revision_id=page.revision_id
            )


def _addresses_in(text: str) -> list[str]:
    """Wherever they stand, without the bullets, quotation marks and remarks around them."""
    found = list(ADDRESS.finditer(text))
    if len(found) == 1 and not found[0].start():
        whole = REMARK.sub("", text)
        # A title may have been typed with its spaces, but hardly with both spaces and underscores.
        if "_" not in found[0][0] or QUALIFIER.fullmatch(whole, found[0].end()):
            return [_trimmed(whole, "")]
    return [_trimmed(each[0], text[each.start() - 1 : each.start()]) for each in found]


def _trimmed(address: str, before: str) -> str:
    """Titles end in brackets, full stops and quotation marks too, so only a mark that the title did not open goes."""
    if (closing := CLOSING_MARKS.get(before)) and closing in address:
        address = address.rpartition(closing)[0].rstrip("*")
    if address.count(")") > address.count("("):
        address = address.rpartition(")")[0]
    address = address.rstrip(",;").removesuffix("/")
    return (
        address.removesuffix('"')
        if address.count('"') == 1
        else address.removesuffix("." if address.endswith(").") else "")
    )


def _merged(first: GoldPage, second: GoldPage) -> GoldPage:
    return replace(
        first,
        page_id=first.page_id or second.page_id,
        revision_id=first.revision_id or second.revision_id,
        sentences=tuple(dict.fromkeys(first.sentences + second.sentences)),
        texts=tuple(dict.fromkeys(filter(None, first.texts + second.texts))),
    )
