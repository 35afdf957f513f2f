"""Two builds, compared."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from ambigqa_evidence.evaluation.diff.figures import distribution_changes, mean_change, median_change, miss_changes
from ambigqa_evidence.evaluation.diff.questions import QuestionChange, question_change
from ambigqa_evidence.evaluation.diff.sides import DiffSide, SettingChange, Side, read_sides, setting_changes
from ambigqa_evidence.evaluation.diff.states import QuestionState
from ambigqa_evidence.evaluation.intervals import Change
from ambigqa_evidence.io import PathLike
from ambigqa_evidence.runtime import SILENT, Progress
from ambigqa_evidence.text import Criteria, JudgeChoice

LEAST_TITLES_TO_TELL = 5  # other ids from replaced pages


@dataclass(frozen=True, slots=True)
class Diff:
    """Two builds, compared over the questions that both have. A figure is None if no question counts towards it."""

    before: DiffSide
    after: DiffSide
    matcher: str
    settings: Mapping[str, SettingChange] | None  # those that differ, inputs included; needs both manifests
    questions: int  # on both sides
    only_before: tuple[str, ...]  # ids
    only_after: tuple[str, ...]
    coverage: Change | None
    supported_coverage: Change | None
    upper_bound_all: Change | None
    upper_bound_multi: Change | None
    all_gold_pages: Change | None
    mean_words: Change | None
    median_words: Change | None
    articles: Mapping[str, Change] | None  # each bin of the distributions of `Statistics`
    words: Mapping[str, Change] | None
    covered_answers: Mapping[str, Change] | None
    misses: Mapping[str, Change] | None  # answers, by cause; needs both provenances
    gained: tuple[str, ...]  # the ids of the questions whose coverage rose
    lost: tuple[str, ...]
    articles_came: Mapping[str, int]  # titles, each with its number of questions
    articles_went: Mapping[str, int]
    changes: tuple[QuestionChange, ...]  # each question whose found answers, support or articles differ
    warnings: tuple[str, ...]


def diff_evidence(
    before: PathLike,
    after: PathLike,
    *,
    matcher: str = "exact",
    language: str | None = None,
    judge: JudgeChoice = "words",
    model: str | None = None,
    progress: Progress = SILENT,
) -> Diff:
    """Compare two evidence files, folders or zips, pairing their questions by id. No article is kept in memory."""
    sides = read_sides(before, after, Criteria.of(matcher, language, judge, model), progress)
    diff = compare_sides(*sides)
    for warning in diff.warnings:
        progress.warn(warning)
    return replace(diff, warnings=(*sides[0].warnings, *sides[1].warnings, *diff.warnings))


def compare_sides(before: Side, after: Side) -> Diff:
    pairs = [(before.states[key], state) for key, state in after.states.items() if key in before.states]
    figures = [(first.figures, second.figures) for first, second in pairs]
    ids_fit = before.has_page_ids and after.has_page_ids and _ids_agree(pairs)
    changes = tuple(filter(None, (question_change(*pair, ids_fit=ids_fit) for pair in pairs)))
    return Diff(
        before=before.summary,
        after=after.summary,
        matcher=after.matcher,
        settings=setting_changes(before, after),
        questions=len(pairs),
        only_before=tuple(key for key in before.states if key not in after.states),
        only_after=tuple(key for key in after.states if key not in before.states),
        coverage=mean_change("coverage", figures),
        supported_coverage=mean_change("supported_coverage", figures),
        upper_bound_all=mean_change("upper_bound_all", figures),
        upper_bound_multi=mean_change("upper_bound_multi", figures),
        all_gold_pages=mean_change("all_gold_pages", figures)
        if before.has_provenance and after.has_provenance
        else None,
        mean_words=mean_change("mean_words", figures),
        median_words=median_change(figures),
        articles=distribution_changes("articles", figures),
        words=distribution_changes("words", figures),
        covered_answers=distribution_changes("covered_answers", figures),
        misses=miss_changes(pairs),
        gained=tuple(each.id for each in changes if each.direction > 0),
        lost=tuple(each.id for each in changes if each.direction < 0),
        articles_came=_commonest_first(title for each in changes for title in each.came),
        articles_went=_commonest_first(title for each in changes for title in each.went),
        changes=changes,
        warnings=tuple(_warnings(pairs)),
    )


def _ids_agree(pairs: Sequence[tuple[QuestionState, QuestionState]]) -> bool:
    """If most titles have another id, then one source numbers its pages in its own way."""
    agree = {
        title: first.articles[title].page_id == article.page_id
        for first, second in pairs
        for title, article in second.articles.items()
        if title in first.articles
    }
    return len(agree) < LEAST_TITLES_TO_TELL or 2 * sum(agree.values()) >= len(agree)


def _commonest_first(titles: Iterable[str]) -> dict[str, int]:
    return dict(Counter(titles).most_common())


def _warnings(pairs: Sequence[tuple[QuestionState, QuestionState]]) -> Iterator[str]:
    if not pairs:
        yield "no id is on both sides, so there is nothing to compare; check that both are builds of the same questions"
    problems = {
        "have another text on the other side; check that the ids mean the same questions": [
            first.text.split() != second.text.split() for first, second in pairs
        ],
        "have other answers on the other side, which can change coverage by itself": [
            bool(first.answers and second.answers) and first.answers.keys() != second.answers.keys()
            for first, second in pairs
        ],
        "have answers on one side only, and are left out of the figures about answers": [
            bool(first.answers) != bool(second.answers) for first, second in pairs
        ],
    }
    yield from (
        f"{sum(each):,} of {len(pairs):,} paired questions {problem}" for problem, each in problems.items() if any(each)
    )
