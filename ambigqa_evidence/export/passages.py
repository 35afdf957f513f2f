"""Cutting the evidence's articles into passages, and giving them ids."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import xxhash

from ambigqa_evidence.dataset.passages import SERIAL_IDS, CorpusMark, Passage, content_id, fingerprint_of, passage_hash
from ambigqa_evidence.model import Evidence
from ambigqa_evidence.render import Splitter, read_markdown, word_windows
from ambigqa_evidence.text import Span
from ambigqa_evidence.text.markdown import body_start, title_of, without_layout, without_markers


@dataclass(frozen=True, slots=True)
class ArticlePassages:
    title: str
    markdown: str  # in which answers are looked for
    passages: tuple[Passage, ...]
    spans: tuple[Span, ...]  # of the passages, in `markdown`
    new_passages: tuple[Passage, ...] = ()  # those that no earlier article or question had


class EvidenceCorpus:
    """The passages of the evidence itself. It remembers a digest of each article, or each content id, but no text."""

    def __init__(self, splitter: Splitter, ids: str = SERIAL_IDS) -> None:
        self.size = 0
        self._splitter, self._ids = splitter, ids
        self._hashes = 0
        self._first_numbers: dict[tuple[bytes, str | None], int] = {}
        self._content_ids: set[str] = set()

    @property
    def mark(self) -> CorpusMark:
        return CorpusMark(self._ids, fingerprint_of(self._hashes))

    def articles(self, evidence: Evidence, language: str | None) -> list[ArticlePassages]:
        return [self._cut(markdown, digest, language) for digest, markdown in distinct_articles(evidence)]

    def _cut(self, markdown: str, digest: bytes, language: str | None) -> ArticlePassages:
        article = CUTTERS[self._splitter.split](markdown, self._splitter, language)
        if self._ids == SERIAL_IDS:
            is_new = (digest, language) not in self._first_numbers
            numbered = enumerate(article.passages, self._first_numbers.setdefault((digest, language), self.size + 1))
            passages = tuple(Passage(str(number), each.title, each.text) for number, each in numbered)
            new_passages = passages if is_new else ()
        else:
            passages = tuple(
                Passage(content_id(each.title, each.text), each.title, each.text) for each in article.passages
            )
            new_passages = tuple(dict.fromkeys(each for each in passages if each.id not in self._content_ids))
            self._content_ids.update(each.id for each in new_passages)
        self.size += len(new_passages)
        self._hashes += sum(passage_hash(each.id, each.title, each.text) for each in new_passages)
        return replace(article, passages=passages, new_passages=new_passages)


def distinct_articles(evidence: Evidence) -> list[tuple[bytes, str]]:
    """Each article's digest and Markdown, sorted by digest, since the file's order reveals the positives."""
    return sorted({(xxhash.xxh3_128_digest(markdown.encode()), markdown) for markdown in evidence.markdown})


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
    return ArticlePassages(title, markdown, tuple(passages), tuple(spans))


def _by_words(markdown: str, splitter: Splitter, language: str | None) -> ArticlePassages:
    """The windows are cut from the Markdown itself, whose line breaks keep neighbouring items from matching as one."""
    markdown = without_layout(markdown)
    words, title = without_markers(markdown).rstrip(), title_of(markdown)
    start = body_start(markdown) if body_start(markdown) < len(words) else 0  # a bare title is its own text
    spans = tuple(word_windows(words, splitter.length, splitter.overlap, language, start))
    passages = tuple(Passage("", title, " ".join(words[start:end].split())) for start, end in spans)
    return ArticlePassages(title, markdown, passages, spans)


def _by_sentences(markdown: str, splitter: Splitter, language: str | None) -> ArticlePassages:
    title, blocks = title_of(markdown), list(read_markdown(markdown[body_start(markdown) :]))
    return joined(title, [Passage("", title, text, section) for section, text in splitter.passages(blocks, language)])


CUTTERS = {"words": _by_words, "sentences": _by_sentences}
