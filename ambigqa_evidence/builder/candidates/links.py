"""Distractors for `--links`: the articles that a question's gold or clicked pages link to."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice, zip_longest

from ambigqa_evidence.builder.candidates.gather import Outcome, with_outcomes
from ambigqa_evidence.builder.candidates.resolve import follow_redirects
from ambigqa_evidence.builder.inputs import Inputs
from ambigqa_evidence.builder.pool import Pool
from ambigqa_evidence.builder.resources import Resources, map_pages
from ambigqa_evidence.model import Page
from ambigqa_evidence.render import Renderer
from ambigqa_evidence.text import stop_words, tokenize

FOLLOWED = ("gold", "clicked", "linked")


def add_linked_articles(pools: Sequence[Pool], inputs: Inputs, resources: Resources) -> list[Pool]:
    """A page has hundreds of links, and each may cost a stream. So they are looked up in rounds, until enough exist."""
    pages = dict.fromkeys(title for pool in pools for title in _followed(pool))
    found = map_pages("Reading links", partial(_links_of, inputs.renderers.articles), pages, resources)
    links = {title: targets for title, targets, _ in found}
    pending = [_best_first(pool, links, inputs.settings.language) for pool in pools]
    most, tried = inputs.settings.most_candidates, [list[Outcome]() for _ in pools]
    unfilled = dict(enumerate(pools))
    while batches := {
        at: batch for at, pool in unfilled.items() if (batch := list(islice(pending[at], _places(pool, most))))
    }:
        resolved = follow_redirects(set(chain(*batches.values())), resources.store, inputs.wiki)
        for at, batch in batches.items():
            tried[at] += ((title, "outlink", resolved.get(title) or inputs.wiki.why_absent(title)) for title in batch)
        # Only the candidates go on to the next round, or each would copy all the titles before it.
        unfilled = {
            at: replace(with_outcomes(unfilled[at], tried[at][-len(batch) :]), resolved=(), skipped=())
            for at, batch in batches.items()
        }
    return list(map(with_outcomes, pools, tried))


def _followed(pool: Pool) -> list[str]:
    return [pool.name_of(candidate) for candidate in pool.candidates if candidate.source in FOLLOWED]


def _places(pool: Pool, most: int) -> int:
    return most - sum(candidate.source == "outlink" for candidate in pool.candidates)


def _links_of(renderer: Renderer, page: Page, _: None) -> tuple[list[str], list[bytes]]:
    return renderer.parse(page).links, []


def _best_first(pool: Pool, links: Mapping[str, Sequence[str]], language: str) -> Iterator[str]:
    """By the words that a title shares with the question; then each page's first link, each one's second, and so on."""
    words = set(tokenize(pool.question.text, language)) - stop_words(language)
    in_turn = chain(*zip_longest(*(links[title] for title in _followed(pool))))
    titles = dict.fromkeys(filter(None, in_turn))
    return iter(sorted(titles, key=lambda title: -len(words.intersection(tokenize(title, language)))))
