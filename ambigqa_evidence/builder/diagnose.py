"""Stage 5: say why an answer is in none of a question's articles."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from ambigqa_evidence.builder.articles import Articles
from ambigqa_evidence.builder.inputs import Inputs
from ambigqa_evidence.builder.pool import Pool, answer_keys
from ambigqa_evidence.builder.resources import Resources, Stored, map_pages
from ambigqa_evidence.builder.settings import Settings
from ambigqa_evidence.dataset.evidence import MISS_CAUSES, Miss
from ambigqa_evidence.model import Page
from ambigqa_evidence.render import Renderer
from ambigqa_evidence.text import AnswerKey, Criteria
from ambigqa_evidence.wiki import source_text

ABSENT_PAGE_REASONS = ("not_in_dump", "no_text", "broken_redirect", "redirect_loop", "ambiguous_prefix")
BETWEEN_BLOCKS = "\n\n"
OMISSION = "¶"  # so that no match joins two blocks which the page keeps apart

Wanted = tuple[int, AnswerKey, tuple[str, ...]]  # a question's number, an answer that it misses, and its aliases
NearMisses = Mapping[AnswerKey, Sequence[tuple[str, str]]]  # causes, each with its article's title


def diagnose_misses(pools: Sequence[Pool], articles: Articles, inputs: Inputs, resources: Resources) -> list[Pool]:
    """Only the examined articles of questions with a miss are searched again."""
    wanted: defaultdict[str, list[Wanted]] = defaultdict(list)
    for pool in pools:
        missed = [(pool.number, key, aliases) for key, aliases in pool.missed.items()]
        for candidate in filter(pool.examines, pool.candidates) if missed else ():
            wanted[candidate.title] += missed

    near: list[dict[AnswerKey, list[tuple[str, str]]]] = [{} for _ in pools]
    criteria = Criteria(inputs.criteria.matcher, inputs.criteria.language)
    search = partial(_near_misses, criteria, None if inputs.settings.tables else inputs.renderers.with_tables)
    arguments = {title: (articles.rendered[title].markdown, each) for title, each in wanted.items()}
    for title, findings, _ in map_pages("Explaining misses", search, arguments, resources):
        for number, (annotation, answer), cause in findings:
            near[number].setdefault((annotation, answer), []).append((cause, title))
    return [
        replace(pool, misses=tuple(_miss(key, pool, near[pool.number], inputs.settings) for key in pool.missed))
        for pool in pools
    ]


def _near_misses(
    criteria: Criteria, with_tables: Renderer | None, page: Page, argument: tuple[Stored, list[Wanted]]
) -> tuple[list[tuple[int, AnswerKey, str]], list[bytes]]:
    """For each wanted answer that the page nearly has, the first cause that applies."""
    markdown, wanted = argument[0].text(), argument[1]
    tables = _new_blocks(with_tables.parse(page).markdown, markdown) if with_tables else ""
    texts = {
        "dropped_markup": criteria.prepare(tables),
        "other_spelling": replace(criteria, matcher="lenient").prepare(markdown),
        "in_footnote": criteria.prepare(source_text(page)),
    }
    causes = {
        aliases: next((cause for cause, text in texts.items() if text.find(aliases)), None)
        for aliases in {aliases for _, _, aliases in wanted}
    }
    return [(number, key, cause) for number, key, aliases in wanted if (cause := causes[aliases])], []


def _new_blocks(markdown: str, known: str) -> str:
    runs = groupby(markdown.split(BETWEEN_BLOCKS), key=set(known.split(BETWEEN_BLOCKS)).__contains__)
    return BETWEEN_BLOCKS.join(OMISSION if is_known else BETWEEN_BLOCKS.join(blocks) for is_known, blocks in runs)


def _miss(key: AnswerKey, pool: Pool, near: NearMisses, settings: Settings) -> Miss:
    causes = [*near.get(key, ()), *_causes_in_pool(key, pool, settings)]
    cause, title = min(causes, key=lambda each: list(MISS_CAUSES).index(each[0]), default=("nowhere", None))
    return Miss(*key, cause, title)


def _causes_in_pool(key: AnswerKey, pool: Pool, settings: Settings) -> Iterator[tuple[str, str]]:
    for candidate in pool.with_role("unused"):
        if key not in answer_keys([candidate]):
            continue
        if pool.examines(candidate) or settings.positives == "seen":
            yield "no_room" if key in answer_keys([candidate], settings.min_support) else "low_support", candidate.title
        elif pool.question.gold_pages or candidate.source == "outlink":
            yield "not_gold", candidate.title
        else:
            yield "seen_not_clicked", candidate.title
    for skipped in pool.skipped:
        if skipped.source == "gold":
            yield "gold_page_missing", skipped.title
        elif skipped.source == "clicked" and skipped.reason in ABSENT_PAGE_REASONS:
            yield "page_not_in_dump", skipped.title
