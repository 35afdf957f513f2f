"""Reading and checking a build's dump, questions and run, before any long work starts."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

from ambigqa_evidence.builder.run import Run, read_page_run
from ambigqa_evidence.builder.settings import Settings
from ambigqa_evidence.builder.source import options_in_vain
from ambigqa_evidence.dataset.questions import AMBIGNQ, ASQA, QuestionSet, fetch_ambignq, read_questions
from ambigqa_evidence.errors import InputError, OptionError
from ambigqa_evidence.io import PathLike, check_writable
from ambigqa_evidence.model import Question
from ambigqa_evidence.render import Handler, Renderer
from ambigqa_evidence.runtime import Progress
from ambigqa_evidence.text import Criteria
from ambigqa_evidence.wiki.store import Wiki


@dataclass(frozen=True, slots=True)
class Renderers:
    articles: Renderer
    with_tables: Renderer  # to tell whether a missed answer stands in a table
    for_search: Renderer  # without tables and the user's handlers, so that one index serves all such builds

    @classmethod
    def create(cls, wiki: Wiki, settings: Settings, templates: Mapping[str, Handler] | None) -> "Renderers":
        def renderer(tables: bool, handlers: Mapping[str, Handler] | None) -> Renderer:
            return Renderer.create(wiki.site, tables, handlers, settings.expand, wiki.template_pages())

        return cls(renderer(settings.tables, templates), renderer(True, templates), renderer(False, None))


@dataclass(frozen=True, slots=True)
class Inputs:
    """Everything that a build was given, checked."""

    wiki: Wiki
    sets: Sequence[QuestionSet]
    fields: Mapping[str, str]  # where the user said that the questions' fields are
    run: Run | None
    output: Path
    settings: Settings
    criteria: Criteria
    renderers: Renderers

    @property
    def questions(self) -> list[Question]:
        """Of all sets, without the logs that a run or a search replaces."""
        return [
            replace(question, log=None) if sets_logs_aside(each, self.settings) else question
            for each in self.sets
            for question in each.questions
        ]

    @property
    def has_own_judge(self) -> bool:
        return self.criteria.judge.function is not None

    @property
    def numbers(self) -> list[range]:
        """For each set, the positions of its questions in `questions`."""
        return [range(*ends) for ends in pairwise(accumulate((len(each.questions) for each in self.sets), initial=0))]

    @property
    def identity(self) -> object:
        """Equal for two builds only if one may use the other's checkpoints."""
        described = [self.describe(each) for each in self.sets]
        return self.wiki.identity, self.renderers.articles.identity, self.settings, described

    def describe(self, questions: QuestionSet) -> dict[str, Any]:
        """The `inputs` of a set's manifest."""
        files = {"questions": questions, "run": self.run}
        described: dict[str, Any] = {
            role: {"name": file.path.name, "sha256": file.sha256} for role, file in files.items() if file
        }
        described["questions"] |= {
            "layout": questions.layout,
            "fields": dict(self.fields),
            "left_out": dict(questions.left_out),
        }
        wiki = self.wiki
        facts = {"url": wiki.site.url, "has_page_ids": wiki.source.has_page_ids, "warnings": list(wiki.warnings)}
        return {"dump": wiki.describe() | facts, **described}


def sets_logs_aside(questions: QuestionSet, settings: Settings) -> bool:
    """A ranking replaces an annotator's searches. ASQA has none: its clicks are the pages that its answers rest on."""
    return settings.candidates != "log" and questions.layout != ASQA


def has_log(question: Question) -> bool:
    return bool(question.log and (question.log.clicked or question.log.searches))


def read_inputs(
    wiki: Wiki,
    paths: Sequence[PathLike],
    fields: Mapping[str, str],
    run: PathLike | None,
    output: PathLike,
    settings: Settings,
    criteria: Criteria,
    templates: Mapping[str, Handler] | None,
    cache: PathLike | None,
    progress: Progress,
) -> Inputs:
    paths = paths or [fetch_ambignq(cache, progress)]
    read = partial(read_questions, fields=fields, language=settings.language, url=wiki.site.url)
    sets = [each for path in paths for each in read(path)]
    names = Counter(each.name.casefold() for each in sets)  # as macOS and Windows compare file names
    for each in sets:
        progress.note(each.description)  # a misreading should show before the long work
        if names[each.name.casefold()] > 1:
            raise InputError(f'{each.path}: two sets of questions are named "{each.name}"; rename one of the files')
        _check(each, settings)
    ranked = read_page_run(run, sets, progress) if run else None
    for warning in options_in_vain(wiki, settings):
        progress.warn(warning)
    renderers = Renderers.create(wiki, settings, templates)
    check_writable(Path(output))
    return Inputs(
        wiki, sets, fields, ranked, Path(output), settings, criteria.or_language(settings.language), renderers
    )


def name_benchmarks(paths: Sequence[PathLike], fields: Mapping[str, str]) -> list[tuple[str, str]]:
    """The layout and the file's name of each set of questions."""
    sets = (each for path in paths for each in read_questions(path, fields=fields))
    return [(each.layout, each.path.name) for each in sets] or [(AMBIGNQ, "")]


def question_paths(questions: PathLike | Iterable[PathLike] | None) -> list[PathLike]:
    """No path stands for AmbigNQ."""
    if questions is None:
        return []
    paths = [questions] if isinstance(questions, str | os.PathLike) else list(questions)
    if not paths:
        raise OptionError("questions is empty; name a file, or pass None to download AmbigNQ")
    return paths


def _check(questions: QuestionSet, settings: Settings) -> None:
    has_gold_pages = any(question.gold_pages for question in questions.questions)
    logged = [] if sets_logs_aside(questions, settings) else list(filter(has_log, questions.questions))
    if settings.candidates == "log" and not logged and not has_gold_pages:
        raise InputError(
            f"{questions.path}: no question has a log (viewed_doc_titles or used_queries) or gold pages; find "
            "candidates with --search or --run, or give train.json or dev.json from the full ambignq.zip, "
            "not the light files"
        )
    if settings.links and not logged and not has_gold_pages:
        raise InputError(
            f"{questions.path}: --links follows gold or clicked pages, and with --{settings.candidates} "
            "these questions have none; leave out one of the two options"
        )
    for question in logged:
        if not question.annotations and not question.gold_pages:
            raise InputError(
                f"{questions.path}, question {question.id}: no answers, which are needed to tell a log's positives "
                "from its negatives; add them (--hide-answers keeps them out of the output)"
            )
