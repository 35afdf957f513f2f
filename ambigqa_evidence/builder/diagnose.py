"""Stage 5: say why an answer is in none of a question's articles."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

from ambigqa_evidence.builder.articles import Articles
from ambigqa_evidence.builder.inputs import Inputs
from ambigqa_evidence.builder.pool import Pool, answer_keys
from ambigqa_evidence.builder.resources import Resources, Stored, map_pages
from ambigqa_evidence.builder.settings import Settings
from ambigqa_evidence.dataset.evidence import MISS_CAUSES, Miss
from ambigqa_evidence.model import Annotation, Page, Question
from ambigqa_evidence.render import Renderer
from ambigqa_evidence.text import SUPPORTED, AnswerKey, Criteria, supported_answers
from ambigqa_evidence.text.markdown import body_start
from ambigqa_evidence.wiki import source_text

ABSENT_PAGE_REASONS = (
    "not_in_dump",
    "made_later",
    "deleted",
    "hidden",
    "no_text",
    "broken_redirect",
    "redirect_loop",
    "ambiguous_prefix",
)
MISSING_PAGE_CAUSES = ("page_not_in_dump", "gold_page_missing")
BETWEEN_BLOCKS = "\n\n"
OMISSION = "¶"  # so that no match joins two blocks which the page keeps apart

Wanted = tuple[
    int, AnswerKey, Question
]  # a question's number, an answer that it misses, and the question of that answer


class Cause(NamedTuple):
    name: str  # a key of MISS_CAUSES
    title: str | None
    is_stray: bool = False  # it rests on a match without support, which may be mere chance


def diagnose_misses(pools: Sequence[Pool], articles: Articles, inputs: Inputs, resources: Resources) -> list[Pool]:
    """Only the examined articles of questions with a miss are searched again."""
    wanted: defaultdict[str, list[Wanted]] = defaultdict(list)
    for pool in pools:
        missed = [(pool.number, key, _question_of(key, pool.question)) for key in pool.missed]
        for candidate in filter(pool.examines, pool.candidates) if missed else ():
            wanted[pool.name_of(candidate)] += missed

    near: list[dict[AnswerKey, list[Cause]]] = [{} for _ in pools]
    criteria = Criteria(inputs.criteria.matcher, inputs.criteria.language)
    search = partial(_near_misses, criteria, None if inputs.settings.tables else inputs.renderers.with_tables)
    arguments = {title: (articles.rendered[title].markdown, each) for title, each in wanted.items()}
    for _, findings, _ in map_pages("Explaining misses", search, arguments, resources):
        for number, (annotation, answer), cause in findings:
            near[number].setdefault((annotation, answer), []).append(Cause(*cause))
    return [
        replace(pool, misses=tuple(_miss(key, pool, near[pool.number], inputs.settings) for key in pool.missed))
        for pool in pools
    ]


def _question_of(key: AnswerKey, question: Question) -> Question:
    answer = question.annotations[key[0]].answers[key[1]]
    return Question(question.id, question.text, (Annotation((answer,)),))


def _near_misses(
    criteria: Criteria, with_tables: Renderer | None, page: Page, argument: tuple[Stored, list[Wanted]]
) -> tuple[list[tuple[int, AnswerKey, tuple[Any, ...]]], list[bytes]]:
    """For each wanted answer that the page nearly has, the causes that apply, up to the first with support."""
    markdown, wanted = argument[0].text(), argument[1]
    tables = _new_blocks(with_tables.parse(page).markdown, markdown) if with_tables else ""
    heading = markdown[: body_start(markdown)] + BETWEEN_BLOCKS  # a judge weighs the title
    texts = {
        "dropped_markup": criteria.prepare(heading + tables),
        "other_spelling": replace(criteria, matcher="lenient").prepare(markdown),
        "in_footnote": criteria.prepare(heading + source_text(page)),
    }

    def causes(question: Question) -> Iterator[Cause]:
        for name, text in texts.items():
            found, supported = supported_answers([text], question, criteria.judge)
            if found:
                yield Cause(name, page.title, is_stray=not supported)
            if supported:
                return

    return [(number, key, tuple(cause)) for number, key, question in wanted for cause in causes(question)], []


def _new_blocks(markdown: str, known: str) -> str:
    runs = groupby(markdown.split(BETWEEN_BLOCKS), key=set(known.split(BETWEEN_BLOCKS)).__contains__)
    return BETWEEN_BLOCKS.join(OMISSION if is_known else BETWEEN_BLOCKS.join(blocks) for is_known, blocks in runs)


def _miss(key: AnswerKey, pool: Pool, near: Mapping[AnswerKey, Sequence[Cause]], settings: Settings) -> Miss:
    causes = [*near.get(key, ()), *_causes_in_pool(key, pool, settings)]
    if any(each.name in MISSING_PAGE_CAUSES for each in causes):
        causes = [each for each in causes if not each.is_stray]
    first = min(causes, key=lambda each: list(MISS_CAUSES).index(each.name), default=Cause("nowhere", None))
    return Miss(*key, first.name, first.title)


def _causes_in_pool(key: AnswerKey, pool: Pool, settings: Settings) -> Iterator[Cause]:
    for candidate in pool.with_role("unused"):
        if key not in answer_keys([candidate]):
            continue
        if pool.examines(candidate) or settings.positives == "seen":
            name = "no_room" if key in answer_keys([candidate], settings.min_support) else "low_support"
        elif pool.question.gold_pages or candidate.source == "outlink":
            name = "not_gold"
        else:
            name = "seen_not_clicked"
        yield Cause(name, candidate.title, is_stray=key not in answer_keys([candidate], SUPPORTED))
    for skipped in pool.skipped:
        if skipped.source == "gold":
            yield Cause("gold_page_missing", skipped.title)
        elif skipped.source == "clicked" and skipped.reason in ABSENT_PAGE_REASONS:
            yield Cause("page_not_in_dump", skipped.title)
