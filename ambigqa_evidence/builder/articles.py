"""Stage 2: render each candidate article once, count its terms, and find and judge all its questions' answers."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from ambigqa_evidence.builder.inputs import Inputs
from ambigqa_evidence.builder.pool import Pool
from ambigqa_evidence.builder.resources import Resources, Stored, map_articles, map_pages
from ambigqa_evidence.dataset.evidence import BENCHMARK, Candidate, FoundAnswer
from ambigqa_evidence.evaluation.marks import MarkedOccurrence, best_supported
from ambigqa_evidence.model import Page, Question
from ambigqa_evidence.render import Renderer
from ambigqa_evidence.text import Criteria, Occurrence, count_terms, count_words, fingerprint


class Rendering(NamedTuple):
    """A rendered article. Many are sent to workers, and tuples travel far faster than dataclasses."""

    markdown: Stored
    html: Stored
    terms: Stored  # of `TermCounts`
    words: int
    fingerprint: str  # of the Markdown
    unknown_templates: Mapping[str, int]
    template_gaps: Mapping[str, int]


@dataclass(frozen=True, slots=True)
class Articles:
    """All candidate articles of a build."""

    rendered: Mapping[str, Rendering]  # by `Pool.name_of`
    answers: Mapping[tuple[str, int], tuple[FoundAnswer, ...]]  # by that name and question number, if there are any

    def of(self, pool: Pool, candidates: Iterable[Candidate]) -> list[Rendering]:
        return [self.rendered[pool.name_of(each)] for each in candidates]


def render_articles(pools: Iterable[Pool], inputs: Inputs, resources: Resources) -> Articles:
    questions: defaultdict[str, dict[int, Question]] = defaultdict(dict)
    for pool in pools:
        for candidate in pool.candidates:
            # A control comes after its question's own pool, and knows no marks.
            questions[pool.name_of(candidate)].setdefault(pool.number, pool.asked_of(candidate))

    pages = map_pages("Rendering", partial(_render, inputs.renderers.articles), dict.fromkeys(questions), resources)
    rendered = {title: Rendering._make([*texts, *facts]) for title, facts, texts in pages}
    arguments = {title: (rendered[title].markdown, each) for title, each in questions.items()}
    find = partial(_find_answers, inputs.criteria)
    found = map_articles("Finding answers", find, arguments, resources, in_process=inputs.has_own_judge)
    answers = {
        (title, number): tuple(FoundAnswer(*fields) for fields in answers)
        for title, each in found
        for number, answers in each
    }
    return Articles(rendered, answers)


def _render(renderer: Renderer, page: Page, _: None) -> tuple[list[Any], list[bytes]]:
    """The facts and the texts of a `Rendering`."""
    parsed, language = renderer.parse(page), renderer.site.language
    markdown = parsed.markdown
    texts = [markdown.encode(), parsed.html.encode(), count_terms(markdown, language).to_bytes()]
    facts = [count_words(markdown, language), fingerprint(markdown), dict(parsed.unknown_templates), dict(parsed.gaps)]
    return facts, texts


def _find_answers(
    criteria: Criteria, argument: tuple[Stored, Mapping[int, Question]]
) -> list[tuple[int, list[tuple[Any, ...]]]]:
    """The number of each question that has answers in the article, and their fields."""
    markdown, questions = argument
    text = criteria.prepare(markdown.text())
    occurrences = best_supported(text, list(questions.values()), criteria.judge)

    def fields(at: Occurrence) -> tuple[Any, ...]:
        judge = BENCHMARK if isinstance(at, MarkedOccurrence) else criteria.judge.name
        return at.alias, at.start, at.end, at.section, at.support, judge

    return [
        (number, [(*key, *fields(at)) for key, at in found.items()])
        for number, found in zip(questions, occurrences, strict=True)
        if found
    ]
