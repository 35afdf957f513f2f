"""A retriever's run, scored by the answers that its top passages hold, and by its gold pages."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ambigqa_evidence.dataset.passages import (
    ID_FIELDS,
    Passage,
    corpus_manifest_of,
    corpus_of_run,
    from_same_corpus,
    page_of_passage,
    read_passages,
)
from ambigqa_evidence.dataset.questions import searchable, warn_of_patterns
from ambigqa_evidence.dataset.results import ARTICLE_FIELDS, by_score, ranking_of, read_run
from ambigqa_evidence.errors import InputError, OptionError, warn
from ambigqa_evidence.evaluation.coverage import Coverage, coverages
from ambigqa_evidence.evaluation.intervals import Interval
from ambigqa_evidence.evaluation.scoring.columns import Columns, Comparison, compare_columns, intervals_of, mean_of
from ambigqa_evidence.evaluation.scoring.gold import (
    Gold,
    Questions,
    nothing_to_score,
    read_gold,
    require_ids_in,
    unknown_ids,
)
from ambigqa_evidence.evaluation.scoring.groups import Group, field_names, groups_of
from ambigqa_evidence.evaluation.scoring.passage_hits import Hit, find_hits
from ambigqa_evidence.evaluation.scoring.patterns import REGEX, check_matcher
from ambigqa_evidence.evaluation.scoring.r_precision import r_precision
from ambigqa_evidence.io import PathLike
from ambigqa_evidence.language import check_language, read_language
from ambigqa_evidence.model import Question
from ambigqa_evidence.options import require_at_least
from ambigqa_evidence.runtime import SILENT, Progress
from ambigqa_evidence.text import AnswerKey

DEFAULT_DEPTHS = (1, 5, 10, 20, 100)

ByDepth = Mapping[int, float | None]
Hits = Iterable[str | int] | Mapping[str, float]  # passage ids from best to worst, or with their scores
Run = PathLike | Mapping[str, Hits]
Rankings = Mapping[str, Sequence[str]]
# Each takes the coverage of an annotation, and k.
MEASURES: dict[str, Callable[[Coverage, int], float]] = {
    "answer_recall": lambda coverage, depth: coverage.share,
    "mrecall": lambda coverage, depth: coverage.found >= min(coverage.answers, depth),
    "success": lambda coverage, depth: coverage.found > 0,
}


@dataclass(frozen=True, slots=True)
class RunScores:
    """In per cent, for each k. A question takes its best annotation, afresh for each measure."""

    questions: int
    multi_questions: int
    answer_recall: ByDepth  # the share of a question's answers that its top k passages hold
    answer_recall_multi: ByDepth
    mrecall: ByDepth  # questions whose top k passages hold all their answers, or at least k
    mrecall_multi: ByDepth
    success: ByDepth  # questions whose top k passages hold any answer: DPR's top-k accuracy
    success_multi: ByDepth
    missing_ids: tuple[str, ...]  # scored 0
    unknown_ids: tuple[str, ...]  # in the run but not asked, and so ignored
    r_precision: float | None = None  # KILT's, of pages, over the questions with gold pages
    questions_with_gold_pages: int = 0
    ids_without_answers: tuple[str, ...] = ()  # with none to look for, and so left out of the figures on answers
    intervals: Mapping[str, Interval] = field(default_factory=dict)  # 95%, under names such as "mrecall@5"
    baseline: Mapping[str, Comparison] = field(default_factory=dict)  # under the same names
    baseline_missing_ids: tuple[str, ...] = ()
    layout: str | None = None  # of the file of questions
    language: str | None = None
    by: tuple[Group, ...] = ()
    # Each question's "id" and its scores from 0 to 1, under the names of the intervals.
    per_question: tuple[Mapping[str, object], ...] = field(default=(), repr=False)


def evaluate_run(
    questions: Questions,
    run: Run,
    passages: PathLike | None = None,
    *,
    k: int | Iterable[int] = DEFAULT_DEPTHS,
    matcher: str = "exact",
    baseline: Run | None = None,
    fields: Mapping[str, str] | None = None,
    language: str | None = None,
    progress: Progress = SILENT,
    by: str | Iterable[str] = (),
) -> RunScores:
    """Score a TREC run, or each question's passages, in one pass over the corpus.

    Without `passages`, the run names pages, and is scored by R-precision alone. `baseline` is a second run over the
    same corpus. `fields` and `language` are those of `build_evidence`; the language defaults to the recorded one.
    `by` names fields of the question file, and gives the figures for each of their values too.
    """
    check_matcher(matcher)
    by = field_names(by)
    depths = sorted({k} if isinstance(k, int) else set(k))
    require_at_least("k", min(depths, default=0), 1)
    language = check_language(language) if language else None
    runs = [run] if baseline is None else [run, baseline]
    rankings = [_load(each, ID_FIELDS if passages else ARTICLE_FIELDS, progress) for each in runs]
    gold = read_gold(questions, rankings[0], _name_of(run), fields, language or _language_of(passages), progress, by)
    require_ids_in(gold, rankings[-1], _name_of(runs[-1]))
    asked = [question for question in map(searchable, gold.questions) if question.annotations and passages]
    with_pages = [question for question in gold.questions if question.gold_pages]
    if passages is None:
        _check_runs_of_pages(gold, runs, rankings)
        columns = [_page_column(with_pages, one) for one in rankings]
    else:
        if not asked and not with_pages:
            raise nothing_to_score(gold)
        if matcher != REGEX:
            warn_of_patterns(gold.name, asked)
        if gold.evidence:
            gold.evidence.warn_of_other_rules(matcher)
        corpus: Iterable[Passage] = read_passages(passages, progress=progress)
        files = [each for each in runs if not isinstance(each, Mapping)]
        if len(files) > 1 and len(set(filter(None, map(corpus_of_run, files)))) > 1:
            warn(f"{run} and {baseline} are of different corpora, so more than the retriever differs between them")
        for file in files:
            corpus = from_same_corpus(corpus, file, passages)
        wanted = _wanted(asked, with_pages, rankings, depths[-1])
        hits = find_hits(wanted, corpus, passages, matcher, gold.language)
        columns = [_answer_columns(asked, one, hits, depths) | _page_column(with_pages, one, hits) for one in rankings]
    if with_pages and not any(columns[0]["r_precision"].values()):
        warn(f"{_name_of(run)}: R-precision is 0; check that its pages are titled as the gold pages are")

    by_depth: dict[str, Any] = {
        name: {depth: mean_of(columns[0], f"{name}@{depth}") for depth in depths if passages}
        for measure in MEASURES
        for name in (measure, f"{measure}_multi")
    }

    def missing(one: Rankings) -> tuple[str, ...]:
        return tuple(question.id for question in gold.questions if not ranking_of(question, one))

    baseline_columns = {} if baseline is None else columns[1]
    scored = asked if passages else with_pages
    scored_ids = {question.id for question in scored}
    return RunScores(
        **by_depth,
        questions=len(scored),
        multi_questions=sum(question.is_multi for question in scored),
        missing_ids=missing(rankings[0]),
        unknown_ids=unknown_ids(gold.questions, rankings[0]),
        r_precision=mean_of(columns[0], "r_precision"),
        questions_with_gold_pages=len(with_pages),
        ids_without_answers=tuple(each.id for each in gold.questions if passages and each.id not in scored_ids),
        intervals=intervals_of(columns[0], gold.origins),
        baseline=compare_columns(baseline_columns, columns[0], gold.origins),
        baseline_missing_ids=() if baseline is None else missing(rankings[1]),
        layout=gold.layout,
        language=gold.language,
        by=groups_of(gold, by, columns[0], baseline_columns),
        per_question=tuple(_rows(gold.questions, columns[0])),
    )


def _rows(questions: Sequence[Question], columns: Columns) -> Iterator[Mapping[str, object]]:
    names = [name for name, column in columns.items() if column and "_multi" not in name]
    for question in questions:
        if any(question.id in columns[name] for name in names):
            yield {"id": question.id, "multi": question.is_multi} | {
                name: columns[name].get(question.id) for name in names
            }


def _name_of(run: Run) -> str:
    return "the run" if isinstance(run, Mapping) else str(run)


def _load(run: Run, hit_fields: Sequence[str], progress: Progress) -> Rankings:
    if isinstance(run, Mapping):
        return {str(query): _best_first(hits) for query, hits in run.items()}
    return read_run(run, hit_fields=hit_fields, progress=progress)


def _best_first(hits: Hits) -> list[str]:
    if isinstance(hits, Mapping):
        return by_score({str(passage): score for passage, score in hits.items()})
    return list(dict.fromkeys(map(str, hits)))


def _language_of(passages: PathLike | None) -> str | None:
    manifest = corpus_manifest_of(passages) if passages else None
    return read_language(manifest.settings.get("language") or "") if manifest else None


def _check_runs_of_pages(gold: Gold, runs: Sequence[Run], rankings: Sequence[Rankings]) -> None:
    if not any(question.gold_pages for question in gold.questions):
        raise OptionError(
            f"give --corpus (or --passages) with --run: {gold.name} has no gold pages to score a run of pages by"
        )
    for run, one in zip(runs, rankings, strict=True):
        is_of_a_corpus = any(page_of_passage(name) for ranking in one.values() for name in ranking[:1])
        if is_of_a_corpus or (not isinstance(run, Mapping) and corpus_of_run(run)):
            raise InputError(
                f"{_name_of(run)}: it names passages, not pages; give their corpus as --corpus (or --passages)"
            )


def _wanted(
    asked: Sequence[Question], with_pages: Sequence[Question], rankings: Sequence[Rankings], depth: int
) -> Iterator[tuple[str, Question | None]]:
    for one in rankings:
        yield from ((name, question) for question in asked for name in ranking_of(question, one)[:depth])
        # Any number of passages may come before the first R pages are reached.
        yield from ((name, None) for question in with_pages for name in ranking_of(question, one))


def _answer_columns(
    questions: Sequence[Question], rankings: Rankings, hits: Mapping[str, Hit], depths: Sequence[int]
) -> dict[str, dict[str, float]]:
    columns: dict[str, dict[str, float]] = {}
    for question in questions:
        ranks: dict[AnswerKey, int] = {}
        for rank, name in enumerate(ranking_of(question, rankings)[: depths[-1]], 1):
            for key in hits[name].answers.get(question.id, ()):
                ranks.setdefault(key, rank)
        for depth in depths:
            covered = list(coverages(question.annotations, {key for key, rank in ranks.items() if rank <= depth}))
            for name, measure in MEASURES.items():
                score = float(max(measure(coverage, depth) for coverage in covered))
                for column in (name, f"{name}_multi") if question.is_multi else (name,):
                    columns.setdefault(f"{column}@{depth}", {})[question.id] = score
    return columns


def _page_column(
    questions: Sequence[Question], rankings: Rankings, hits: Mapping[str, Hit] | None = None
) -> dict[str, dict[str, float]]:
    """Without `hits`, the run names the pages themselves."""

    def pages(question: Question) -> Iterator[str]:
        return (hits[name].title if hits else name for name in ranking_of(question, rankings))

    return {"r_precision": {each.id: r_precision(each, pages(each)) for each in questions}}
