"""Building evidence from a Wikipedia and questions. `_run_stages` lists the steps of the method, each a module here."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import date
from functools import partial
from operator import index

from ambigqa_evidence.builder.articles import render_articles
from ambigqa_evidence.builder.candidates import control_pools, expected_titles, find_candidates
from ambigqa_evidence.builder.diagnose import diagnose_misses
from ambigqa_evidence.builder.inputs import Inputs, name_benchmarks, question_paths, read_inputs
from ambigqa_evidence.builder.label import label_candidates
from ambigqa_evidence.builder.resources import Resources, open_resources
from ambigqa_evidence.builder.select import select_articles
from ambigqa_evidence.builder.settings import DEFAULT_DEPTH, Settings
from ambigqa_evidence.builder.source import open_source
from ambigqa_evidence.builder.write import BuildResult, write_sets
from ambigqa_evidence.errors import OptionError
from ambigqa_evidence.io import PathLike
from ambigqa_evidence.options import import_extra
from ambigqa_evidence.render import Handler, choose_expansion
from ambigqa_evidence.runtime import SILENT, Progress
from ambigqa_evidence.text import Criteria, JudgeChoice

__all__ = ["BuildResult", "build_evidence"]


def _run_stages(inputs: Inputs, resources: Resources) -> list[BuildResult]:
    """All sets of questions go through each stage together, so that an article which they share is rendered once."""
    pools = find_candidates(inputs, resources)
    controls = control_pools(pools, inputs)  # the same questions with the wrong candidates, for the chance level
    articles = render_articles(pools + controls, inputs, resources)
    pools, controls = (label_candidates(each, articles, inputs.settings) for each in (pools, controls))
    pools = select_articles(pools, articles, inputs.settings, resources)
    pools = diagnose_misses(pools, articles, inputs, resources)
    return write_sets(pools, controls, articles, inputs, resources)


def build_evidence(
    dump: PathLike | None = None,
    questions: PathLike | Iterable[PathLike] | None = None,
    output: PathLike = "evidence",
    *,
    wiki: str | None = None,
    as_of: str | date | None = None,
    contact: str | None = None,
    seed: int = 0,
    articles: int = 3,
    matcher: str = "exact",
    bm25: str = "okapi",
    temperature: float = 1.0,
    shuffle: bool = False,
    hide_answers: bool = False,
    tables: bool = False,
    positives: str = "clicked",
    run: PathLike | None = None,
    search: bool = False,
    depth: int | None = None,
    links: bool = False,
    min_support: float | None = None,
    judge: JudgeChoice = "words",
    model: str | None = None,
    fields: Mapping[str, str] | None = None,
    language: str | None = None,
    expand: str | None = None,
    templates: Mapping[str, Handler] | None = None,
    workers: int | None = 1,
    scheduler: str | None = None,
    cache: PathLike | None = None,
    progress: Progress = SILENT,
) -> list[BuildResult]:
    """Write evidence, provenance and a manifest for each set of questions, as the `build` command does.

    Pages come from `dump`, or from `wiki` (a language code or the address of an `api.php`) as they were at `as_of`.
    Without `questions`, AmbigNQ is downloaded. `fields` maps "id", "question", "answers" or "pages" to a column or a
    dotted path. `language` defaults to the wiki's, and `expand` to "lua". `templates` gives your own handlers by name.
    `workers=None` uses every core; a script that starts workers needs an `if __name__ == "__main__":` guard.
    """
    _check_sources(run, search, links, depth)
    criteria = Criteria.of(matcher, None, judge, model)  # the dump checks the language
    settings = Settings(
        seed=index(seed),  # the manifest cannot hold a NumPy integer
        articles=index(articles),
        matcher=matcher,
        bm25=bm25,
        temperature=float(temperature),
        shuffle=shuffle or hide_answers,
        hide_answers=hide_answers,
        tables=tables,
        positives=positives,
        candidates="run" if run else "search" if search else "log",
        depth=index(DEFAULT_DEPTH if depth is None else depth) if run or search or links else None,
        templates=tuple(sorted(templates or ())),
        links=links,
        min_support=float(min_support or 0),
        judge=criteria.judge.name,
        model=criteria.judge.model_name,
        expand=choose_expansion(expand),
    )
    paths = question_paths(questions)
    benchmarks = partial(name_benchmarks, paths, fields or {})
    opened = open_source(
        dump, wiki, as_of, contact, benchmarks, is_searched=search, language=language, cache=cache, progress=progress
    )
    settings = replace(settings, language=opened.site.language)
    inputs = read_inputs(opened, paths, fields or {}, run, output, settings, criteria, templates, cache, progress)
    criteria.judge.load()  # so that a wrong model fails before the long work
    with open_resources(inputs, expected_titles(inputs), workers, scheduler, cache, progress) as resources:
        return _run_stages(inputs, resources)


def _check_sources(run: PathLike | None, search: bool, links: bool, depth: int | None) -> None:
    if run and search:
        raise OptionError("--run and --search are two sources of candidates; choose one")
    if depth is not None and not (run or search or links):
        raise OptionError("--depth counts ranked candidates; add --run, --search or --links, or leave it out")
    if search:
        import_extra("tantivy", "search")
