"""The splitter's options, and its two ways to cut an article's blocks."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from itertools import accumulate
from typing import NamedTuple

from ambigqa_evidence.errors import OptionError
from ambigqa_evidence.options import choose, require_at_least
from ambigqa_evidence.render.blocks import Block, Code, Heading, Items, Table
from ambigqa_evidence.render.markdown import read_markdown, write_markdown
from ambigqa_evidence.render.passages.cuts import Measure
from ambigqa_evidence.render.passages.legends import without_legends
from ambigqa_evidence.render.passages.rows import row_statements, with_ended_facts, with_ended_items
from ambigqa_evidence.render.passages.sections import sections_of
from ambigqa_evidence.render.passages.sentences import Line, one_line, whole_sentences
from ambigqa_evidence.text import Ruler, Span

MAX_LENGTH = 10**9  # a pattern cannot count much further


class SectionPassage(NamedTuple):
    section: tuple[str, ...]  # the path of headings above its first word
    text: str  # on one line


@dataclass(frozen=True, slots=True)
class Splitter:
    split: str  # a key of `SPLITS`
    length: int  # the most words in a passage
    overlap: int = 0  # the most words that it repeats from the one before
    tokenizer: str | None = None  # both then count this model's tokens

    def __post_init__(self) -> None:
        choose("split", self.split, SPLITS)
        require_at_least("length", self.length, 1)
        require_at_least("overlap", self.overlap, 0)
        if self.length > MAX_LENGTH:
            raise OptionError(f"length must be at most {MAX_LENGTH:,}, not {self.length:,}")
        if self.overlap >= self.length:
            raise OptionError(f"overlap must be less than the length, {self.length}, not {self.overlap}")

    def recorded(self) -> dict[str, object]:
        """The settings for a manifest. Sentence boundaries differ between releases of sentencex."""
        settings = {"split": self.split, "length": self.length, "overlap": self.overlap}
        sentences = {"sentencex": version("sentencex")} if self.split == "sentences" else {}
        return {**settings, **sentences, **Ruler(self.tokenizer).recorded()}

    def passages(self, blocks: Sequence[Block], language: str | None) -> Iterator[SectionPassage]:
        """The passages of an article's blocks after its title."""
        return SPLITS[self.split](self, blocks, Measure(Ruler(self.tokenizer), language))

    def windows(self, text: str, language: str | None, start: int = 0) -> Iterator[Span]:
        """The spans of a text's windows from `start` on, whatever the split."""
        return Measure(Ruler(self.tokenizer), language).windows(text, self.length, self.overlap, start)


def _by_sentences(splitter: Splitter, blocks: Sequence[Block], measure: Measure) -> Iterator[SectionPassage]:
    for section in sections_of(blocks):
        lines = _lines(map(with_ended_items, without_legends(section)), splitter.length, measure)
        for text in whole_sentences(lines, splitter.length, splitter.overlap, measure):
            yield SectionPassage(section.path, text)


def _by_words(splitter: Splitter, blocks: Sequence[Block], measure: Measure) -> Iterator[SectionPassage]:
    """The windows run on from one section into the next, and a heading's words count like any others."""
    paths, texts = [], []
    for section in sections_of(_with_ended_infoboxes(blocks)):
        if lines := [*section.path[-1:], *(line.text for line in _lines(section.blocks, None, measure))]:
            paths.append(section.path)
            texts.append(" ".join(lines))
    ends = list(accumulate(len(text) + 1 for text in texts))
    text = " ".join(texts)
    for start, end in measure.windows(text, splitter.length, splitter.overlap):
        yield SectionPassage(paths[bisect_right(ends, start)], text[start:end])


def as_read(markdown: str, language: str | None) -> str:
    """An article with the words that `_by_words` cuts: a table's rows become items that name their columns."""
    blocks = (
        Items([("*", line.text) for line in _lines([block], None, Measure(Ruler(), language))])
        if isinstance(block, Items | Table)
        else block
        for block in _with_ended_infoboxes(list(read_markdown(markdown)))
    )
    return write_markdown(blocks)


def _with_ended_infoboxes(blocks: Sequence[Block]) -> list[Block]:
    """Windows hold the article's text as it is, as DPR's do. Only the facts in the lead gain full stops."""
    sections = (number for number, block in enumerate(blocks) if isinstance(block, Heading) and block.level > 1)
    lead_end = next(sections, len(blocks))
    return [*map(with_ended_facts, blocks[:lead_end]), *blocks[lead_end:]]


def _lines(blocks: Iterable[Block], length: int | None, measure: Measure) -> list[Line]:
    lines = []
    for block in blocks:
        if isinstance(block, str):
            lines.append(Line(one_line(block), is_paragraph=True))
        elif isinstance(block, Items):
            lines += [Line(one_line(text)) for _, text in block.items]
        elif isinstance(block, Code):
            lines += [Line(one_line(text)) for text in block.text.splitlines()]
        elif isinstance(block, Table):
            lines += [Line(text) for text in row_statements(block, length, measure)]
    return [line for line in lines if line.text]


SPLITS: dict[str, Callable[[Splitter, Sequence[Block], Measure], Iterator[SectionPassage]]] = {
    "sentences": _by_sentences,
    "words": _by_words,
}
