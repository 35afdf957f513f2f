"""The records that pass between stages. All are frozen and can be pickled."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date


@dataclass(frozen=True, slots=True)
class Site:
    """What a dump says about its wiki."""

    namespaces: Mapping[int, str] = field(default_factory=dict)  # number to local name
    language: str = "en"
    capitalizes_titles: bool = True  # false on Wiktionary
    url: str | None = None  # what precedes a title in an article's address: "https://de.wikipedia.org/wiki/"


@dataclass(frozen=True, slots=True)
class Page:
    """The newest revision of a page in a dump."""

    id: int
    title: str
    wikitext: str
    namespace: int = 0
    revision_id: int | None = None
    revision_date: date | None = None
    redirect: str | None = None  # the target's title, without its section
    has_text: bool = True  # false if the dump lists the page but leaves out its text
    markup: str = "wikitext"  # what `wikitext` holds: a key of `wiki.MARKUPS`
    earlier: tuple["Page", ...] = ()  # older revisions, in a dump that has them


@dataclass(frozen=True, slots=True)
class Article:
    """A rendered page. Both forms start with its title."""

    markdown: str
    html: str
    unknown_templates: Mapping[str, int] = field(default_factory=dict)  # calls in prose that gave no text
    gaps: Mapping[str, int] = field(default_factory=dict)  # calls of the wiki's own templates that failed, by reason


@dataclass(frozen=True, slots=True)
class Answer:
    """One answer in all its spellings, with the rewritten question that it answers, if there is one."""

    aliases: tuple[str, ...]
    question: str | None = None  # "|" separates rewrites


@dataclass(frozen=True, slots=True)
class Annotation:
    """One annotator's complete answer to a question."""

    answers: tuple[Answer, ...]
    single: bool = False  # the annotator found the question unambiguous


@dataclass(frozen=True, slots=True)
class SearchResult:
    """A page that a search showed to an annotator."""

    title: str
    snippet: str = ""  # as logged: HTML with <b> and entities


@dataclass(frozen=True, slots=True)
class Search:
    """An annotator's query and its results."""

    query: str
    results: tuple[SearchResult, ...]


@dataclass(frozen=True, slots=True)
class Log:
    """What annotators clicked and saw while they answered a question."""

    clicked: tuple[str, ...] = ()
    searches: tuple[Search, ...] = ()


@dataclass(frozen=True, slots=True)
class GoldPage:
    """A page that a benchmark gives as evidence for a question."""

    title: str  # as given or as an address spells it, before any redirect; an address that has only an id stays whole
    sentences: tuple[int, ...] = ()  # the numbers of the supporting sentences, from 0
    texts: tuple[str, ...] = ()  # the supporting sentences or paragraphs, as the benchmark quotes them
    page_id: str | None = None  # in the benchmark's own copy of Wikipedia, or from an address with `curid`
    revision_id: int | None = None  # from an address with `oldid`


@dataclass(frozen=True, slots=True)
class Question:
    id: str
    text: str
    annotations: tuple[Annotation, ...] = ()  # empty when the answers are hidden
    log: Log | None = None
    gold_pages: tuple[GoldPage, ...] = ()
    gold_page_sets: tuple[tuple[int, ...], ...] = ()  # positions in `gold_pages`, if several sets are each enough

    @property
    def aliases(self) -> tuple[str, ...]:
        """Every spelling of every answer, once each, in order."""
        answers = (answer for annotation in self.annotations for answer in annotation.answers)
        return tuple(dict.fromkeys(alias for answer in answers for alias in answer.aliases))

    @property
    def is_multi(self) -> bool:
        """Whether every annotator found the question ambiguous."""
        return bool(self.annotations) and not any(annotation.single for annotation in self.annotations)


@dataclass(frozen=True, slots=True)
class Evidence:
    """A question and its articles, as an evidence file and its companions hold them."""

    question: Question
    markdown: tuple[str, ...]
    html: tuple[str, ...]
    # From the build's manifest; None without one.
    language: str | None = field(default=None, compare=False)
    layout: str | None = field(default=None, compare=False)  # in which the questions were read, such as "HotpotQA"


@dataclass(frozen=True, slots=True)
class Prediction:
    """One answer that a system gave, with its rewritten question if it wrote one."""

    answer: str
    question: str | None = None
