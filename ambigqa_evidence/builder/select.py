"""Stage 4: take every positive, and fill the free places with negatives from `sample_articles`."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ambigqa_evidence.builder.articles import Articles
from ambigqa_evidence.builder.pool import Pool
from ambigqa_evidence.builder.resources import Resources, Stored, map_questions
from ambigqa_evidence.builder.settings import Settings
from ambigqa_evidence.sampler import negative_probabilities, sample_articles
from ambigqa_evidence.text import Fingerprint, TermCounts, score_texts


def select_articles(pools: Sequence[Pool], articles: Articles, settings: Settings, resources: Resources) -> list[Pool]:
    def argument(pool: Pool) -> tuple[str, str, list[tuple[Stored, str]], int]:
        rendered = articles.of(pool, (each for each in pool.candidates if each.role != "unused"))
        texts = [(each.terms, each.fingerprint) for each in rendered]
        return pool.question.id, pool.question.text, texts, len(texts) - len(pool.with_role("negative"))

    draws = map_questions("Selecting", partial(_draw, settings), list(map(argument, pools)), resources)
    return [_with_draw(pool, *draw) for pool, draw in zip(pools, draws, strict=True)]


def _draw(
    settings: Settings, argument: tuple[str, str, list[tuple[Stored, str]], int]
) -> tuple[list[int], list[float], list[float | None]]:
    """The positions of the selected articles, and every article's score and probability. Positives come first."""
    key, question, articles, first_negative = argument
    # The terms were counted when the article was rendered, so the sampler is given scores and reads no text.
    counts = [TermCounts.from_bytes(terms.read()) for terms, _ in articles]
    scores = score_texts(question, counts, settings.bm25, settings.language)
    texts = [Fingerprint(fingerprint) for _, fingerprint in articles]
    positives, negatives, negative_scores = texts[:first_negative], texts[first_negative:], scores[first_negative:]
    selected = sample_articles(
        question,
        positives,
        negatives,
        settings.articles,
        settings.seed,
        key,
        scores=negative_scores,
        temperature=settings.temperature,
        shuffle=settings.shuffle,
    )
    probabilities = negative_probabilities(
        question, positives, negatives, scores=negative_scores, temperature=settings.temperature
    )
    return [texts.index(text) for text in selected], scores, [*[None] * first_negative, *probabilities]


def _with_draw(pool: Pool, selected: list[int], scores: list[float], probabilities: list[float | None]) -> Pool:
    scored = [
        replace(candidate, score=score, probability=probability)
        for candidate, score, probability in zip(pool.candidates, scores, probabilities, strict=False)
    ]
    return replace(pool, candidates=(*scored, *pool.with_role("unused")), selected=tuple(scored[at] for at in selected))
