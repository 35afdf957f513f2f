"""Cutting the evidence's articles into passages, and giving them ids."""

import pickle
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from io import SEEK_END
from typing import IO

import xxhash

from ambigqa_evidence.dataset.passages import SERIAL_IDS, CorpusMark, Passage, content_id, fingerprint_of, passage_hash
from ambigqa_evidence.model import Evidence
from ambigqa_evidence.render import Splitter, as_read, read_markdown
from ambigqa_evidence.text import Span, count_terms
from ambigqa_evidence.text.markdown import body_start, path_at, title_of, without_layout, without_markers


@dataclass(frozen=True, slots=True)
class ArticlePassages:
    title: str
    markdown: str  # in which answers are looked for
    passages: tuple[Passage, ...]
    spans: tuple[Span, ...]  # of the passages, in `markdown`
    sections: tuple[tuple[str, ...], ...] = ()  # of the passages, if `markdown` has only the last heading of each
    terms: tuple[bytes, ...] = ()  # each passage's packed `TermCounts`, if the format ranks
    new_passages: tuple[Passage, ...] = ()  # those that no earlier article or question had

    def headings_at(self, position: int) -> tuple[str, ...]:
        """The headings above a position in `markdown`, outermost first."""
        if not self.sections:
            return path_at(self.markdown, position)
        return self.sections[max(bisect_right(self.spans, position, key=lambda span: span[0]) - 1, 0)]


class Shelf:
    """Articles that several questions share wait in a temporary file, so that each is cut and counted only once."""

    def __init__(self, uses: Counter[Hashable], counts_terms: bool, spool: IO[bytes]) -> None:
        self._shared = {key for key, count in uses.items() if count > 1}
        self._counts_terms, self._spool = counts_terms, spool
        self._offsets: dict[tuple[Hashable, str | None], int] = {}

    def article(self, key: Hashable, language: str | None, cut: Callable[[], ArticlePassages]) -> ArticlePassages:
        if (key, language) in self._offsets:
            self._spool.seek(self._offsets[key, language])
            shelved: ArticlePassages = pickle.load(self._spool)
            return shelved
        article = cut()
        if self._counts_terms:
            terms = (count_terms(with_title(passage), language).to_bytes() for passage in article.passages)
            article = replace(article, terms=tuple(terms))
        if key in self._shared:
            self._offsets[key, language] = self._spool.seek(0, SEEK_END)
            pickle.dump(replace(article, new_passages=()), self._spool)
        return article


class EvidenceCorpus:
    """The passages of the evidence itself, whose articles go by their digests. No text stays in memory."""

    def __init__(self, splitter: Splitter, ids: str, shelf: Shelf) -> None:
        self.size = 0
        self._splitter, self._ids, self._shelf = splitter, ids, shelf
        self._hashes = 0
        self._content_ids: set[str] = set()

    @property
    def mark(self) -> CorpusMark:
        return CorpusMark(self._ids, fingerprint_of(self._hashes))

    def articles(self, evidence: Evidence, language: str | None) -> list[ArticlePassages]:
        return [
            self._shelf.article(digest, language, partial(self._cut, markdown, language))
            for digest, markdown in distinct_articles(evidence).items()
        ]

    def _cut(self, markdown: str, language: str | None) -> ArticlePassages:
        article = CUTTERS[self._splitter.split](markdown, self._splitter, language)
        if self._ids == SERIAL_IDS:
            numbered = enumerate(article.passages, self.size + 1)
            passages = new_passages = tuple(Passage(str(number), each.title, each.text) for number, each in numbered)
        else:
            passages = tuple(
                Passage(content_id(each.title, each.text), each.title, each.text) for each in article.passages
            )
            new_passages = tuple(dict.fromkeys(each for each in passages if each.id not in self._content_ids))
            self._content_ids.update(each.id for each in new_passages)
        self.size += len(new_passages)
        self._hashes += sum(passage_hash(each.id, each.title, each.text) for each in new_passages)
        return replace(article, passages=passages, new_passages=new_passages)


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


def _by_words(markdown: str, splitter: Splitter, language: str | None) -> ArticlePassages:
    """The windows are cut from the Markdown itself, whose line breaks keep neighbouring items from matching as one."""
    markdown = without_layout(as_read(markdown, language))
    words, title = without_markers(markdown).rstrip(), title_of(markdown)
    start = body_start(markdown) if body_start(markdown) < len(words) else 0  # a bare title is its own text
    spans = tuple(splitter.windows(words, language, start))
    passages = tuple(Passage("", title, " ".join(words[start:end].split())) for start, end in spans)
    return ArticlePassages(title, markdown, passages, spans)


def _by_sentences(markdown: str, splitter: Splitter, language: str | None) -> ArticlePassages:
    title, blocks = title_of(markdown), list(read_markdown(markdown[body_start(markdown) :]))
    return joined(title, [Passage("", title, text, section) for section, text in splitter.passages(blocks, language)])


CUTTERS = {"words": _by_words, "sentences": _by_sentences}
