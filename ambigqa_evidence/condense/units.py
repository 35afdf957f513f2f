"""Splits Markdown into units (sentences, items, rows) that are kept or dropped whole, each with its headings."""

import html
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from ambigqa_evidence.text import count_words, split_sentences
from ambigqa_evidence.text.markdown import Kind, Piece, looks_marked, pieces_of


@dataclass(frozen=True, slots=True)
class Unit:
    kind: Kind  # a paragraph gives a unit for each sentence
    markdown: str  # as in the article, with its indentation and marker
    text: str
    cost: int  # against the budget
    article: int = 0
    block: int = 0  # the same for the units of one paragraph, list or table
    parents: tuple[int, ...] = ()  # the headings, outer items or table header that must be kept with it, title first
    level: int = 0  # of a heading
    number: int | None = None  # of a numbered item

    @property
    def is_content(self) -> bool:
        """False for headings and table headers, which are kept only with a unit below them."""
        return self.kind not in (Kind.HEADING, Kind.TABLE_HEADER)


LIST_DEPTH = 7  # lists and tables are deeper than any heading


def read_units(markdown: Sequence[str], html_forms: Sequence[str] = (), language: str = "en") -> list[Unit]:
    """The units of a question's articles, in order. Their costs add up to the articles' words."""
    units: list[Unit] = []
    block = 0
    for article, (text, html_form) in enumerate(zip_longest(markdown, html_forms[: len(markdown)], fillvalue="")):
        above: list[tuple[int, int]] = []  # depth and position
        for piece, depth in _pieces(text, set(html_form.split("\n\n")[1:]), language):
            block += piece.starts_block
            above = [(outer, position) for outer, position in above if outer < depth]
            parents = tuple(position for _, position in above)
            above.append((depth, len(units)))
            cost = count_words(piece.markdown, language)
            place = article, block, parents
            units.append(Unit(piece.kind, piece.markdown, piece.text, cost, *place, piece.level, piece.number))
    return units


def _pieces(markdown: str, html_blocks: Collection[str], language: str) -> Iterator[tuple[Piece, int]]:
    """The pieces, with paragraphs cut into sentences, and their depths. Each stands under the last less deep one."""
    margin = 0
    for piece in pieces_of(markdown):
        # The Markdown has no escapes. Only the HTML shows that "12. The mill opens" is a paragraph and no item.
        is_prose = not piece.markdown.startswith("##") and html.escape(piece.markdown, quote=False) in html_blocks
        if is_prose or piece.kind is Kind.PARAGRAPH:
            for position, sentence in enumerate(_sentences(piece.markdown, language)):
                yield Piece(Kind.PARAGRAPH, sentence, sentence, starts_block=position == 0), LIST_DEPTH
        elif piece.kind is Kind.HEADING:
            yield piece, piece.level
        elif piece.kind is Kind.ITEM:
            margin = piece.level if piece.starts_block else min(margin, piece.level)
            yield piece, LIST_DEPTH + piece.level - margin
        else:
            yield piece, LIST_DEPTH + (piece.kind is Kind.ROW)


def _sentences(paragraph: str, language: str) -> list[str]:
    """A sentence that would pass for a heading or item at the start of a line stays with the one before it."""
    sentences: list[str] = []
    for sentence in split_sentences(paragraph, language):
        if sentences and looks_marked(sentence):
            sentences[-1] += " " + sentence
        else:
            sentences.append(sentence)
    return sentences
