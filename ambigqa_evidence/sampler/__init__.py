"""Sampling of hard negatives by the softmax of their BM25 scores. `build` selects articles with this too."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any

from ambigqa_evidence.errors import OptionError
from ambigqa_evidence.options import choose
from ambigqa_evidence.sampler.draw import check_temperature, draw_order, shuffled_order, softmax
from ambigqa_evidence.sampler.items import Item, check_count, listed, texts_of
from ambigqa_evidence.sampler.miner import NegativeMiner
from ambigqa_evidence.sampler.negatives import Cutoffs, NegativeRule
from ambigqa_evidence.text import VARIANTS, count_terms, fingerprint, score_texts, tokenize

__all__ = ["Cutoffs", "NegativeMiner", "NegativeRule", "check_temperature", "negative_probabilities", "sample_articles"]

Scorer = str | Callable[[list[list[str]]], Any]  # a variant's name, or a class like rank-bm25's

# Questions share candidates, and counting terms costs far more than scoring them.
REMEMBERED_TEXTS = 4096
_counted = lru_cache(REMEMBERED_TEXTS)(count_terms)
_fingerprint = lru_cache(REMEMBERED_TEXTS)(fingerprint)


def sample_articles(
    question: str,
    positives: Iterable[Item],
    negatives: Iterable[Item],
    size: int = 3,
    seed: int = 0,
    key: str | int | None = None,
    *,
    text: Callable[[Item], str] | None = None,
    bm25: Scorer = "okapi",
    scores: Iterable[float] | None = None,
    temperature: float = 1.0,
    shuffle: bool = False,
) -> list[Item]:
    """All the positives, then distinct negatives drawn from the softmax of their BM25 scores until there are `size`.

    Args:
        key: Joins the seed, and defaults to the question. With a question's id, the draw is that of `build`.
        text: Gives an article's text. Not needed for strings, or for objects and dicts with a `text`.
        bm25: "okapi", "l", "plus", or any rank-bm25 class.
        scores: Your own, one for each negative, in place of BM25.
        temperature: Divides the scores. 0 takes the best; a high one draws evenly.
        shuffle: Return the articles in an order that does not give the positives away.
    """
    size = check_count("size", size, 1)
    check_temperature(temperature)
    positives, negatives = listed("positives", positives), listed("negatives", negatives)
    articles = positives + negatives
    texts = texts_of(articles, text)
    key = question if key is None else str(key)

    chosen = _distinct(positives, texts[: len(positives)])
    scored = _score_negatives(question, articles, texts, len(positives), bm25, scores)
    drawable = list(scored)
    identify = _fingerprint if scores is None else fingerprint  # only texts that are scored here are kept in memory
    order = draw_order(list(scored.values()), [identify(texts[at]) for at in drawable], temperature, seed, key)
    chosen += [drawable[at] for at in order[: max(0, size - len(chosen))]]
    if shuffle:
        chosen = [chosen[at] for at in shuffled_order([identify(texts[at]) for at in chosen], seed, key)]
    return [articles[at] for at in chosen]


def negative_probabilities(
    question: str,
    positives: Iterable[Item],
    negatives: Iterable[Item],
    *,
    text: Callable[[Item], str] | None = None,
    bm25: Scorer = "okapi",
    scores: Iterable[float] | None = None,
    temperature: float = 1.0,
) -> list[float]:
    """For each negative, the probability that `sample_articles` draws it first. A repeated article has 0."""
    check_temperature(temperature)
    positives, negatives = listed("positives", positives), listed("negatives", negatives)
    articles = positives + negatives
    scored = _score_negatives(question, articles, texts_of(articles, text), len(positives), bm25, scores)
    probabilities = dict(zip(scored, softmax(list(scored.values()), temperature), strict=True))
    return [probabilities.get(at, 0.0) for at in range(len(positives), len(articles))]


def _score_negatives(
    question: str,
    articles: Sequence[object],
    texts: Sequence[str],
    first_negative: int,
    bm25: Scorer,
    scores: Iterable[float] | None,
) -> dict[int, float]:
    """The score of each distinct negative, by its position among all the articles."""
    distinct = _distinct(articles, texts)
    if scores is None:
        by_position = dict(zip(distinct, _bm25(question, [texts[at] for at in distinct], bm25), strict=True))
    else:
        by_position = dict(enumerate(map(float, listed("scores", scores)), first_negative))
        expected = len(articles) - first_negative
        if len(by_position) != expected:
            raise OptionError(f"scores has {len(by_position)} values; give one for each of the {expected} negatives")
    if not all(map(math.isfinite, by_position.values())):
        raise OptionError("a score is infinite or NaN; scores must be finite numbers")
    return {at: by_position[at] for at in distinct if at >= first_negative}


def _bm25(question: str, texts: Sequence[str], scorer: Scorer) -> list[float]:
    if isinstance(scorer, str):
        choose("BM25 variant", scorer, VARIANTS)
        return score_texts(question, [_counted(text) for text in texts], scorer)
    if not callable(scorer):
        raise OptionError(f"bm25 is a {type(scorer).__name__} object; give a variant's name, or the class itself")
    corpus = [tokenize(text) for text in texts]
    if not any(corpus):
        return [0.0] * len(corpus)  # rank-bm25 would divide by zero
    return [float(score) for score in scorer(corpus).get_scores(tokenize(question))]


def _distinct(articles: Sequence[object], texts: Sequence[str]) -> list[int]:
    """The positions of the articles that equal no earlier one. They are grouped by text, since they need not hash."""
    kept: list[int] = []
    by_text: dict[str, list[object]] = {}
    for position, (article, text) in enumerate(zip(articles, texts, strict=True)):
        earlier = by_text.setdefault(text, [])
        if not any(_are_equal(other, article) for other in earlier):
            earlier.append(article)
            kept.append(position)
    return kept


def _are_equal(first: object, second: object) -> bool:
    try:
        return first is second or bool(first == second)
    except (ValueError, RuntimeError):  # they hold arrays or tensors, which have no one answer; the texts decide
        return True
