"""Stage 1: find each question's candidate articles, from gold pages, a log, a run, a search or links."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ambigqa_evidence.builder.candidates.gather import gather_pools, titles_of
from ambigqa_evidence.builder.candidates.gold import id_of
from ambigqa_evidence.builder.candidates.links import add_linked_articles
from ambigqa_evidence.builder.candidates.logged_titles import parse_title
from ambigqa_evidence.builder.inputs import Inputs
from ambigqa_evidence.builder.pool import Pool
from ambigqa_evidence.builder.resources import Resources
from ambigqa_evidence.dataset.results import ranking_of

Rankings = Sequence[Sequence[str | int]]  # each question's best titles or page ids


def find_candidates(inputs: Inputs, resources: Resources) -> list[Pool]:
    questions, settings = inputs.questions, inputs.settings
    rankings = _search(inputs, resources) if settings.candidates == "search" else _rankings_of_run(inputs)
    _announce(rankings, inputs, resources)
    rankings = _with_titles_for_ids(rankings, resources)
    titles = [titles_of(*pair, settings.depth or 0) for pair in zip(questions, rankings, strict=True)]
    pools = gather_pools(questions, titles, inputs, resources)
    return add_linked_articles(pools, inputs, resources) if settings.links else pools


def expected_titles(inputs: Inputs) -> Iterator[str]:
    """Those that are known before any page is read: of gold pages, logs and a run."""
    rankings = _rankings_of_run(inputs)
    yield from (each for each in _first_names(rankings, inputs) if isinstance(each, str))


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


def _search(inputs: Inputs, resources: Resources) -> Rankings:
    from ambigqa_evidence.builder.candidates.search import search_articles

    queries = [each.text for each in inputs.questions]  # only their text, so that no answer can reach a query
    return search_articles(queries, inputs.settings.most_candidates, inputs.renderers.for_search, resources)


def _rankings_of_run(inputs: Inputs) -> Rankings:
    if inputs.run is None:
        return [()] * len(inputs.questions)
    rankings = [ranking_of(each, inputs.run.rankings)[: inputs.settings.most_candidates] for each in inputs.questions]
    return [list(map(int, ranking)) for ranking in rankings] if inputs.run.is_of_page_ids else rankings


def _with_titles_for_ids(rankings: Rankings, resources: Resources) -> Rankings:
    """A page id that the source lacks stays a number."""
    ids = {each for ranking in rankings for each in ranking if isinstance(each, int)}
    titles = resources.store.titles_of(ids) if ids else {}
    return [[titles.get(each, each) if isinstance(each, int) else each for each in ranking] for ranking in rankings]


def _first_names(rankings: Rankings, inputs: Inputs) -> Iterator[str | int]:
    """The page name, or the page id, that is looked up first for each title."""
    groups = (group for pair in zip(inputs.questions, rankings, strict=True) for group in titles_of(*pair, 0).values())
    for result in {result for group in groups for result in group}:
        yield from [result] if isinstance(result, int) else parse_title(result.title, inputs.wiki.site).names[:1]


def _announce(rankings: Rankings, inputs: Inputs, resources: Resources) -> None:
    """Tell a live wiki what will be asked of it, so that it can estimate its work, or refuse it."""
    if inputs.wiki.source.is_whole:
        return
    questions = inputs.questions
    ids = {number for each in questions for page in each.gold_pages if (number := id_of(page))}
    wanted = {*ids, *_first_names(rankings, inputs)}
    following = sum(bool(each.gold_pages or (each.log and each.log.clicked)) for each in questions)
    inputs.wiki.expect(
        wanted, following * inputs.settings.most_candidates if inputs.settings.links else 0, resources.progress
    )
