"""Turning the pages that a benchmark lists into a question's gold pages: titles for addresses, and each page once."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ambigqa_evidence.language import base_language
from ambigqa_evidence.model import GoldPage, Question
from ambigqa_evidence.wiki import parse_address, tidy_title

ADDRESS_START = r"(?:https?://|(?<![\w./-])(?:[\w-]+\.)*wikipedia\.org/)"
# One cell may hold several addresses, or a remark after one.
ADDRESS = re.compile(rf"{ADDRESS_START}(?:(?![,;]\s*{ADDRESS_START})\S)*", re.IGNORECASE)
# As in FRAMES: "(NOT REQUIRED, BUT HELPFUL)". "(1995)" and "(UK)" belong to the title.
REMARK = re.compile(r"\s+\((?:[A-Z]{2,},? )+[A-Z]{2,}[.!]?\)\s*$")


def with_gold_pages(
    question: Question, sets: Iterable[Sequence[GoldPage]], language: str | None
) -> tuple[Question, set[str]]:
    """The question with these pages added, and the addresses that name no article of the language's Wikipedia."""
    pages = {title_key(page.title): page for page in question.gold_pages}
    elsewhere: set[str] = set()
    keys_of_sets = []
    for listed in sets:
        titled = [replace(page, title=title) for page in listed for title in _titles(page.title, language, elsewhere)]
        for page in titled:
            key = title_key(page.title)
            pages[key] = _merged(pages.get(key, page), page)
        if titled:
            keys_of_sets.append(frozenset(title_key(page.title) for page in titled))
    if not pages:
        return question, elsewhere
    positions = {key: position for position, key in enumerate(pages)}
    distinct = tuple(tuple(sorted(positions[key] for key in keys)) for keys in dict.fromkeys(keys_of_sets))
    alternatives = distinct if len(distinct) > 1 else ()
    return replace(question, gold_pages=tuple(pages.values()), gold_page_sets=alternatives), elsewhere


def title_key(title: str) -> str:
    """Equal for two spellings of one Wikipedia title."""
    tidy = tidy_title(title)
    return tidy[:1].upper() + tidy[1:]


def _titles(text: str, language: str | None, elsewhere: set[str]) -> Iterator[str]:
    text = text.strip()
    if not ADDRESS.match(text):
        yield from filter(None, [text])
        return
    addresses = ADDRESS.findall(text)
    if len(addresses) == 1:  # a title in an address may have been typed with its spaces
        addresses = [REMARK.sub("", text)]
    for address in addresses:
        page = parse_address(address.rstrip(",;"))
        if (
            page
            and not page.title.startswith("Special:")
            and (not language or not page.language or base_language(page.language) == base_language(language))
        ):
            yield tidy_title(page.title)
        else:
            elsewhere.add(address)


def _merged(first: GoldPage, second: GoldPage) -> GoldPage:
    return replace(
        first,
        sentences=tuple(dict.fromkeys(first.sentences + second.sentences)),
        texts=tuple(dict.fromkeys(filter(None, first.texts + second.texts))),
    )
