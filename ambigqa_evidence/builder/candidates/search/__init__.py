"""Candidates for questions without logs, by full-text search over the dump's articles. Needs the search extra."""

from collections.abc import Sequence
from functools import partial

from ambigqa_evidence.builder.candidates.search.index import ensure_index
from ambigqa_evidence.builder.candidates.search.ranking import rank_all
from ambigqa_evidence.builder.resources import Resources
from ambigqa_evidence.render import Renderer

QUERIES_PER_SHARD = 50


def search_articles(queries: Sequence[str], limit: int, renderer: Renderer, resources: Resources) -> list[list[str]]:
    """For each query, the titles of the best articles, best first. The first search of a dump builds its index."""
    rank = partial(rank_all, ensure_index(renderer, resources), renderer.site.language, limit, resources.folder)
    shards = (queries[at : at + QUERIES_PER_SHARD] for at in range(0, len(queries), QUERIES_PER_SHARD))
    rankings: list[list[str]] = []
    with resources.progress.step("Searching", len(queries), "questions") as advance:
        for ranked in resources.workers.map(rank, shards):
            rankings += ranked
            advance(len(ranked))
    return rankings
