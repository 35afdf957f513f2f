"""Cutting the evidence's articles into passages, and giving them ids."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import xxhash

from ambigqa_evidence.dataset.passages import SERIAL_IDS, CorpusMark, Passage, content_id, fingerprint_of, passage_hash
from ambigqa_evidence.export.windows import spaced_windows
from ambigqa_evidence.model import Evidence, Question
from ambigqa_evidence.render import Splitter, as_read, read_markdown
from ambigqa_evidence.text import Span, word_pattern
from ambigqa_evidence.text.markdown import body_start, lead_of, path_at, title_of, without_layout, without_markers
from ambigqa_evidence.text.words.lengths import SPACED_WORD

HEADING = re.compile(r"\n#{2,6} +(.*)")
LABELLED_ITEM = re.compile(r"\n[ \t]*(?:\*|\d+\.) .*: ")
RECENT_ARTICLES = 128  # whose passages a process keeps, since neighbouring questions often share them


class Cut(NamedTuple):
    """An article's passages before they have ids."""

    title: str
    markdown: str
    texts: Sequence[str]
    spans: Sequence[Span]
    sections: tuple[tuple[str, ...], ...] = ()


@dataclass(frozen=True, slots=True)
class ArticlePassages:
    title: str
    markdown: str  # in which answers are looked for
    passages: tuple[Passage, ...]
    spans: tuple[Span, ...]  # of the passages, in `markdown`
    sections: tuple[tuple[str, ...], ...] = ()  # of the passages, if `markdown` has only the last heading of each
    new_passages: tuple[Passage, ...] = ()  # those that no earlier article or question had

    def first_heading(self, is_wanted: Callable[[str], bool]) -> int:
        """A position in `markdown` before which no text stands under such a heading."""
        if self.sections:
            return 0
        return next(
            (each.start() for each in HEADING.finditer(self.markdown) if is_wanted(each[1])), len(self.markdown)
        )

    def headings_at(self, position: int) -> tuple[str, ...]:
        """The headings above a position in `markdown`, outermost first."""
        if not self.sections:
            return path_at(self.markdown, position)
        return self.sections[max(bisect_right(self.spans, position, key=lambda span: span[0]) - 1, 0)]


class EvidenceCorpus:
    """The passages of the evidence itself. It remembers a digest of each article, or each content id, but no text."""

    def __init__(self, ids: str = SERIAL_IDS) -> None:
        self.size = 0
        self._ids = ids
        self._hashes = 0
        self._first_numbers: dict[tuple[bytes, str | None], int] = {}
        self._content_ids: set[str] = set()

    @property
    def mark(self) -> CorpusMark:
        return CorpusMark(self._ids, fingerprint_of(self._hashes))

    def with_ids(self, cut: Cut, digest: bytes, language: str | None) -> ArticlePassages:
        title = cut.title
        if self._ids == SERIAL_IDS:
            is_new = (digest, language) not in self._first_numbers
            numbered = enumerate(cut.texts, self._first_numbers.setdefault((digest, language), self.size + 1))
            passages = tuple([Passage(str(number), title, text) for number, text in numbered])
            new_passages = passages if is_new else ()
        else:
            passages = tuple([Passage(content_id(title, text), title, text) for text in cut.texts])
            new_passages = tuple(dict.fromkeys(each for each in passages if each.id not in self._content_ids))
            self._content_ids.update(each.id for each in new_passages)
        self.size += len(new_passages)
        self._hashes += sum([passage_hash(each.id, title, each.text) for each in new_passages])
        return ArticlePassages(title, cut.markdown, passages, tuple(cut.spans), cut.sections, new_passages)


def cut_articles(evidence: Evidence, splitter: Splitter) -> tuple[Question, dict[bytes, Cut]]:
    """A question, and its articles by their digests."""
    articles = distinct_articles(evidence).items()
    return evidence.question, {digest: _cut(markdown, splitter, evidence.language) for digest, markdown in articles}


def distinct_articles(evidence: Evidence) -> dict[bytes, str]:
    """Each article's Markdown by its digest, in the digests' order, since the file's order reveals the positives."""
    return dict(sorted((xxhash.xxh3_128_digest(markdown.encode()), markdown) for markdown in evidence.markdown))


def with_title(passage: Passage) -> str:
    """Title and text as one string, joined as BEIR joins them."""
    return f"{passage.title} {passage.text}".strip()


def joined(title: str, passages: Sequence[Passage]) -> ArticlePassages:
    """Passages that are already cut, written out as an article with a line for each section."""
    markdown, spans, section = f"# {title}", [], None
    for passage in passages:
        if passage.section != section:
            section = passage.section
            # As a list item, so that a first word such as "3." is not taken for a marker.
            markdown += f"\n\n## {section[-1]}\n\n*" if section else "\n\n*"
        markdown += " " + " ".join(passage.text.split("\n"))
        spans.append((len(markdown) - len(passage.text), len(markdown)))
    return ArticlePassages(title, markdown, tuple(passages), tuple(spans), tuple(each.section for each in passages))


@lru_cache(RECENT_ARTICLES)
def _cut(markdown: str, splitter: Splitter, language: str | None) -> Cut:
    return CUTTERS[splitter.split](markdown, splitter, language)


def _by_words(markdown: str, splitter: Splitter, language: str | None) -> Cut:
    """The windows are cut from the Markdown itself, whose line breaks keep neighbouring items from matching as one."""
    if "\n|" in markdown or LABELLED_ITEM.search(lead_of(markdown)):  # only tables and infoboxes read otherwise
        markdown = as_read(markdown, language)
    if "```" in markdown or "---" in markdown:
        markdown = without_layout(markdown)
    words, title = without_markers(markdown).rstrip(), title_of(markdown)
    start = body_start(markdown) if body_start(markdown) < len(words) else 0  # a bare title is its own text
    if splitter.tokenizer or word_pattern(words, language) != SPACED_WORD:
        spans = list(splitter.windows(words, language, start))
        texts = [" ".join(words[start:end].split()) for start, end in spans]
    else:
        spans, texts = spaced_windows(words, splitter.length, splitter.overlap, start)
    return Cut(title, markdown, texts, spans)


def _by_sentences(markdown: str, splitter: Splitter, language: str | None) -> Cut:
    title, blocks = title_of(markdown), list(read_markdown(markdown[body_start(markdown) :]))
    article = joined(title, [Passage("", title, text, path) for path, text in splitter.passages(blocks, language)])
    return Cut(title, article.markdown, [each.text for each in article.passages], article.spans, article.sections)


CUTTERS = {"words": _by_words, "sentences": _by_sentences}
