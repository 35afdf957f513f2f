"""`NAME.provenance.jsonl`: why each question got the articles that it did, a line a question."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import orjson

from ambigqa_evidence.errors import InputError
from ambigqa_evidence.io import InputFile, PathLike, read_chunks, split_lines
from ambigqa_evidence.model import Evidence
from ambigqa_evidence.text import fingerprint

FORMAT_VERSION = 3
BENCHMARK = "benchmark"  # stands for a judge's name where the benchmark marks the text as supporting

# "linked" is from a clicked disambiguation page, "retrieved" from a run or a search, and "outlink" from --links.
Origin = Literal["gold", "clicked", "linked", "seen", "retrieved", "outlink"]
# "unused" holds an answer but is no positive: it was only seen, its support is too low, or the positives were capped.
# "unlabelled" is a candidate of a question that has neither answers nor gold pages.
Role = Literal["positive", "negative", "unused", "unlabelled"]

SKIP_REASONS = {
    "not_in_dump": "the dump has no page of this title",
    "made_later": "no page had this title yet on that date",
    "deleted": "the page has been deleted, so the wiki no longer shows its text",
    "hidden": "the wiki hides the text of that date's revision",
    "replaced": "the page of the benchmark's id is gone, and another has its title",
    "no_page_ids": "named by a page id alone, and the source has other ids or none",
    "no_text": "the dump has this page without its text",
    "other_site": "a page of another site",
    "other_namespace": "outside the article namespace",
    "ambiguous_prefix": "cut off, and several pages fit",
    "broken_redirect": "redirects to a page that the dump lacks",
    "redirect_loop": "its redirects go round in a loop",
    "disambiguation": "a disambiguation page, not expanded",
    "disambiguation_expanded": "a disambiguation page, replaced by the articles that it links to",
}

# A missed answer gets the first cause that applies. But a missing page comes before a match without support.
MISS_CAUSES = {
    "no_room": "only in a candidate for which no place was left",
    "low_support": "only in passages with less than the minimum support",
    "dropped_markup": "only in a table, infobox or other dropped markup",  # version 1 counts footnotes here
    "other_spelling": "only in another spelling",
    "in_footnote": "only in a footnote, caption or the like, which no option keeps",
    "page_not_in_dump": "a clicked page is not in the dump",
    "gold_page_missing": "a gold page is not in the dump",
    "seen_not_clicked": "only in an article that was seen but not clicked",
    "not_gold": "only in a candidate distractor, not on a gold or clicked page",
    "nowhere": "in none of the candidates",
}
CONDENSED = "condensed"  # the one cause that no build gives
CAUSE_LABELS = {**MISS_CAUSES, CONDENSED: "only in text that condense cut away"}


@dataclass(frozen=True, slots=True)
class FoundAnswer:
    """The best-supported occurrence of an answer in an article. Version 1 has the first occurrence."""

    annotation: int  # positions in the question's annotations, and in that annotation's answers
    answer: int
    alias: str
    start: int  # characters of the article's Markdown
    end: int
    section: str  # the heading above it; empty in the lead
    support: float | None = None  # from 0 to 1, by the build's judge; None in version 1
    judged_by: str | None = None  # on whose word: BENCHMARK, or the judge's name; None before version 3


@dataclass(frozen=True, slots=True)
class Candidate:
    """An article that is considered for a question. The stages of `build` fill in the fields after `source`."""

    title: str
    page_id: int
    revision_id: int | None
    source: Origin
    role: Role = "unused"
    score: float | None = None  # BM25 among the positives and negatives; None for an unused article
    probability: float | None = None  # of a negative, in the first draw
    answers: tuple[FoundAnswer, ...] = ()

    @property
    def is_examined(self) -> bool:
        return self.source not in ("seen", "outlink")

    @property
    def support(self) -> float | None:
        """The support of its best-supported answer."""
        return max((found.support for found in self.answers if found.support is not None), default=None)


@dataclass(frozen=True, slots=True)
class ResolvedTitle:
    """A title that led to a candidate."""

    title: str  # as logged or linked
    source: Origin
    article: str  # the title of the candidate that it led to


@dataclass(frozen=True, slots=True)
class SkippedTitle:
    """A title that led to no candidate."""

    title: str
    source: Origin
    reason: str  # a key of SKIP_REASONS


@dataclass(frozen=True, slots=True)
class Miss:
    """An answer that none of the question's articles holds."""

    annotation: int
    answer: int
    cause: str  # a key of CAUSE_LABELS
    title: str | None  # the article that nearly had it, or the page that is not in the dump


@dataclass(frozen=True, slots=True)
class GoldOutcome:
    """One of a question's gold pages, and the article that it led to."""

    title: str  # as the benchmark gives it
    article: str | None  # None if the page is missing
    sentences: tuple[int, ...] = ()  # the benchmark's numbers of the supporting sentences
    texts: tuple[str, ...] = ()  # its supporting sentences or paragraphs
    found_by: Literal["title", "page_id", "revision_id"] = "title"
    has_moved: bool = False  # the page of its id has another title in the source
    revision_id: int | None = None  # that its address asks for; unless it was found by it, another stands in


@dataclass(frozen=True, slots=True)
class Provenance:
    """How one question's articles were chosen: a line of the provenance file."""

    id: str
    digest: str  # ties this line to its evidence
    queries: tuple[str, ...]
    articles: tuple[Candidate, ...]  # in the order of the evidence file
    other_candidates: tuple[Candidate, ...]
    resolved: tuple[ResolvedTitle, ...]
    skipped: tuple[SkippedTitle, ...]
    misses: tuple[Miss, ...]  # of every annotation
    gold_pages: tuple[GoldOutcome, ...] = ()
    format_version: int = FORMAT_VERSION  # of the file that it was read from
    gold_page_sets: tuple[tuple[int, ...], ...] = ()  # positions in `gold_pages`, if several sets are each enough

    @property
    def has_all_gold_pages(self) -> bool | None:
        """Whether the articles include every gold page, or None for a question that has none."""
        cut_away = {candidate.title for candidate in self.other_candidates}
        return (
            all(page.article and page.article not in cut_away for page in self.gold_pages) if self.gold_pages else None
        )


def digest_of(evidence: Evidence) -> str:
    """A hash of a question's articles and answers. Answers count, since provenance refers to them by position."""
    return fingerprint("\0".join((*evidence.markdown, *evidence.question.aliases)))


def provenance_path(folder: PathLike, name: str) -> Path:
    return Path(folder, f"{name}.provenance.jsonl")


def encode_provenance(provenance: Provenance) -> bytes:
    return orjson.dumps(provenance, option=orjson.OPT_APPEND_NEWLINE)


def read_provenance(path: PathLike) -> Iterator[Provenance]:
    """Stream a provenance file."""
    return provenance_in(path)


def provenance_in(path: InputFile) -> Iterator[Provenance]:
    for number, line in enumerate(split_lines(read_chunks(path), str(path)), 1):
        if not line.strip():
            continue
        try:
            record = orjson.loads(line)
            if record["format_version"] > FORMAT_VERSION:
                raise InputError(f"{path}, line {number}: written by a newer ambigqa-evidence; upgrade to read it")
            yield _decode(record)
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(
                f"{path}, line {number}: damaged provenance ({error}); build again, or remove the file"
            ) from error


def _decode(record: dict[str, Any]) -> Provenance:
    def candidates(key: str) -> tuple[Candidate, ...]:
        return tuple(
            Candidate(**{**fields, "answers": tuple(FoundAnswer(**found) for found in fields["answers"])})
            for fields in record[key]
        )

    return Provenance(
        id=record["id"],
        digest=record["digest"],
        queries=tuple(record["queries"]),
        articles=candidates("articles"),
        other_candidates=candidates("other_candidates"),
        resolved=tuple(ResolvedTitle(**fields) for fields in record["resolved"]),
        skipped=tuple(SkippedTitle(**fields) for fields in record["skipped"]),
        misses=tuple(Miss(**fields) for fields in record["misses"]),
        gold_pages=tuple(
            GoldOutcome(**{**page, "sentences": tuple(page["sentences"]), "texts": tuple(page["texts"])})
            for page in record.get("gold_pages", ())
        ),
        format_version=record["format_version"],
        gold_page_sets=tuple(map(tuple, record.get("gold_page_sets", ()))),
    )
