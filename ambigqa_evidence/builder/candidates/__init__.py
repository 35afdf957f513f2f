"""Stage 1: find each question's candidate articles, from gold pages, a log, a run, a search or links."""

from collections.abc import Sequence
from dataclasses import replace

from ambigqa_evidence.builder.candidates.gather import gather_pools, titles_of
from ambigqa_evidence.builder.candidates.links import add_linked_articles
from ambigqa_evidence.builder.inputs import Inputs
from ambigqa_evidence.builder.pool import Pool
from ambigqa_evidence.builder.resources import Resources
from ambigqa_evidence.dataset.results import ranking_of
from ambigqa_evidence.model import Question


def find_candidates(inputs: Inputs, resources: Resources) -> list[Pool]:
    questions, settings = inputs.questions, inputs.settings
    rankings = [()] * len(questions) if settings.candidates == "log" else _rankings(questions, inputs, resources)
    titles = [titles_of(*pair, settings.depth or 0) for pair in zip(questions, rankings, strict=True)]
    pools = gather_pools(questions, titles, inputs.wiki.site, resources)
    return add_linked_articles(pools, inputs, resources) if settings.links else pools


def control_pools(pools: Sequence[Pool], inputs: Inputs) -> list[Pool]:
    """Pair each question with the candidates of a distant one, since neighbours in a file often share a subject."""
    if not inputs.settings.goes_beyond_clicks:
        return []
    return [
        replace(own[at - len(own) // 2], number=pool.number, question=pool.question, gold_pages=())
        for own in ([pools[number] for number in numbers] for numbers in inputs.numbers)
        if len(own) > 1
        for at, pool in enumerate(own)
        if pool.question.annotations
    ]


def _rankings(questions: Sequence[Question], inputs: Inputs, resources: Resources) -> Sequence[Sequence[str | int]]:
    """Each question's best titles. A page id that the dump lacks stays a number."""
    limit = inputs.settings.most_candidates
    if inputs.run is None:
        from ambigqa_evidence.builder.candidates.search import search_articles

        # Only the questions' text goes in, so that no answer can reach a query.
        return search_articles([each.text for each in questions], limit, inputs.renderers.for_search, resources)
    rankings = [ranking_of(question, inputs.run.rankings)[:limit] for question in questions]
    if not inputs.run.is_of_page_ids:
        return rankings
    titles = resources.store.titles_of({int(page_id) for ranking in rankings for page_id in ranking})
    return [[titles.get(page_id, page_id) for page_id in map(int, ranking)] for ranking in rankings]
