"""Stage 2: render each candidate article once, count its terms, and find and judge all its questions' answers."""

import pickle
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

from ambigqa_evidence.builder.inputs import Inputs
from ambigqa_evidence.builder.pool import Pool
from ambigqa_evidence.builder.renderings import StoredArticle, keep_article, lasting_folder
from ambigqa_evidence.builder.resources import Resources, map_articles, map_pages
from ambigqa_evidence.builder.settings import Settings
from ambigqa_evidence.dataset.evidence import FoundAnswer
from ambigqa_evidence.model import Page, Question
from ambigqa_evidence.render import Renderer
from ambigqa_evidence.runtime.checkpoints import Keep
from ambigqa_evidence.text import best_occurrences, prepare

REMEMBERED_QUESTIONS = 1 << 14
_unpickle_question = lru_cache(REMEMBERED_QUESTIONS)(pickle.loads)


@dataclass(frozen=True, slots=True)
class Articles:
    """All candidate articles of a build, by title."""

    stored: dict[str, StoredArticle]
    answers: dict[tuple[str, int], tuple[FoundAnswer, ...]]  # by title and question number, if there are any
    unknown_templates: dict[str, Mapping[str, int]]
    template_gaps: dict[str, Mapping[str, int]]


def render_articles(pools: Iterable[Pool], inputs: Inputs, resources: Resources) -> Articles:
    questions: defaultdict[str, dict[int, bytes]] = defaultdict(dict)
    for pool in pools:
        # Pickled here once, and not again for each of its candidates' shards.
        without_log = pickle.dumps(Question(pool.question.id, pool.question.text, pool.question.annotations))
        for candidate in pool.candidates:
            questions[candidate.title][pool.number] = without_log

    articles = Articles({}, {}, {}, {})
    render, lasting = partial(_render, inputs.renderers.articles), lasting_folder("articles", inputs, resources)
    for title, result, checkpoint in map_pages("Rendering", render, dict.fromkeys(questions), resources, lasting):
        markdown_at, html_at, terms_at = map(tuple, result["extents"])
        articles.stored[title] = StoredArticle(
            checkpoint, markdown_at, html_at, terms_at, result["words"], result["fingerprint"]
        )
        articles.unknown_templates[title] = result["unknown_templates"]
        articles.template_gaps[title] = result["template_gaps"]

    arguments = {title: (articles.stored[title], each) for title, each in questions.items()}
    for title, found in map_articles("Finding answers", partial(_find_answers, inputs.settings), arguments, resources):
        for number, answers in found:
            articles.answers[title, number] = tuple(FoundAnswer(*fields) for fields in answers)
    return articles


def _render(renderer: Renderer, page: Page, _: None, keep: Keep) -> dict[str, Any]:
    return keep_article(renderer.site.language, renderer.parse(page), keep)


def _find_answers(
    settings: Settings, argument: tuple[StoredArticle, Mapping[int, bytes]]
) -> list[tuple[int, list[tuple[Any, ...]]]]:
    """The number of each question that has answers in the article, and their fields."""
    article, questions = argument
    text = prepare(article.markdown(), settings.matcher, settings.language)
    occurrences = best_occurrences(text, list(map(_unpickle_question, questions.values())), settings.support_judge)
    return [
        (number, [(*key, at.alias, at.start, at.end, at.section, at.support) for key, at in found.items()])
        for number, found in zip(questions, occurrences, strict=True)
        if found
    ]
