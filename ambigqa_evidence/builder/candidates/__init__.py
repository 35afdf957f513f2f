"""Stage 1: find each question's candidate articles, from gold pages, a log, a run, a search or links."""

from collections.abc import Sequence
from dataclasses import replace

from ambigqa_evidence.builder.candidates.gather import gather_pools, titles_of
from ambigqa_evidence.builder.candidates.gold import id_of
from ambigqa_evidence.builder.candidates.links import add_linked_articles
from ambigqa_evidence.builder.candidates.logged_titles import parse_title
from ambigqa_evidence.builder.inputs import Inputs
from ambigqa_evidence.builder.pool import Pool
from ambigqa_evidence.builder.resources import Resources
from ambigqa_evidence.dataset.results import ranking_of
from ambigqa_evidence.model import Question

Rankings = Sequence[Sequence[str | int]]  # each question's best titles or page ids


def find_candidates(inputs: Inputs, resources: Resources) -> list[Pool]:
    questions, settings = inputs.questions, inputs.settings
    rankings: Rankings = (
        [()] * len(questions) if settings.candidates == "log" else _rankings(questions, inputs, resources)
    )
    _announce(questions, rankings, inputs, resources)
    rankings = _with_titles_for_ids(rankings, resources)
    titles = [titles_of(*pair, settings.depth or 0) for pair in zip(questions, rankings, strict=True)]
    pools = gather_pools(questions, titles, inputs, resources)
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


def _rankings(questions: Sequence[Question], inputs: Inputs, resources: Resources) -> Rankings:
    limit = inputs.settings.most_candidates
    if inputs.run is None:
        from ambigqa_evidence.builder.candidates.search import search_articles

        # Only the questions' text goes in, so that no answer can reach a query.
        return search_articles([each.text for each in questions], limit, inputs.renderers.for_search, resources)
    rankings = [ranking_of(question, inputs.run.rankings)[:limit] for question in questions]
    return [list(map(int, ranking)) for ranking in rankings] if inputs.run.is_of_page_ids else rankings


def _with_titles_for_ids(rankings: Rankings, resources: Resources) -> Rankings:
    """A page id that the source lacks stays a number."""
    ids = {each for ranking in rankings for each in ranking if isinstance(each, int)}
    titles = resources.store.titles_of(ids) if ids else {}
    return [[titles.get(each, each) if isinstance(each, int) else each for each in ranking] for ranking in rankings]


def _announce(questions: Sequence[Question], rankings: Rankings, inputs: Inputs, resources: Resources) -> None:
    """Tell a live wiki what will be asked of it, so that it can estimate its work, or refuse it."""
    if inputs.wiki.source.is_whole:
        return
    groups = (group for pair in zip(questions, rankings, strict=True) for group in titles_of(*pair, 0).values())
    wanted: set[str | int] = {number for each in questions for page in each.gold_pages if (number := id_of(page))}
    for result in {result for group in groups for result in group}:
        wanted.update([result] if isinstance(result, int) else parse_title(result.title, inputs.wiki.site).names[:1])
    following = sum(bool(each.gold_pages or (each.log and each.log.clicked)) for each in questions)
    inputs.wiki.expect(
        wanted, following * inputs.settings.most_candidates if inputs.settings.links else 0, resources.progress
    )
