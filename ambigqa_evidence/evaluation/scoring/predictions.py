"""A reader's answers and rewritten questions, scored as AmbigQA's official script and other benchmarks do."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import orjson

from ambigqa_evidence.dataset.questions import searchable, warn_of_patterns
from ambigqa_evidence.dataset.results import SystemOutput, read_system_output
from ambigqa_evidence.errors import OptionError, warn
from ambigqa_evidence.evaluation.f1 import answer_f1, rewrite_f1
from ambigqa_evidence.evaluation.intervals import Interval
from ambigqa_evidence.evaluation.scoring.alignment import aligned, by_question, names_in
from ambigqa_evidence.evaluation.scoring.columns import Columns, Comparison, compare_columns, intervals_of, mean_of
from ambigqa_evidence.evaluation.scoring.gold import (
    Gold,
    Questions,
    measure_against,
    nothing_to_score,
    open_evidence,
    read_gold,
    require_ids_in,
    unknown_ids,
)
from ambigqa_evidence.evaluation.scoring.groups import Group, field_names, groups_of
from ambigqa_evidence.evaluation.scoring.patterns import REGEX, as_predicted, check_matcher
from ambigqa_evidence.evaluation.scoring.places import PLOTTED_FIELDS, draw_places
from ambigqa_evidence.evaluation.scoring.r_precision import r_precision
from ambigqa_evidence.evaluation.scoring.rewrites import bleu, edit_f1, rewrites_of
from ambigqa_evidence.evaluation.scoring.semantic import semantic_f1
from ambigqa_evidence.evaluation.scoring.short_answers import score_short_answer
from ambigqa_evidence.evaluation.stats.statistics import mean_percent
from ambigqa_evidence.io import PathLike, atomic_output
from ambigqa_evidence.io.pictures import check_picture
from ambigqa_evidence.language import check_language
from ambigqa_evidence.model import GoldPage, Prediction, Question
from ambigqa_evidence.runtime import SILENT, Progress

REWRITE_METRICS = ("f1_bleu1", "f1_bleu2", "f1_bleu3", "f1_bleu4", "f1_edit")
SHORT_ANSWER_METRICS = ("exact_match", "token_f1", "answer_in_prediction")

Predictions = Mapping[str, str | Sequence[str | Mapping[str, str] | Prediction]]  # as in the official JSON


@dataclass(frozen=True, slots=True)
class QuestionScores:
    """One question's scores, from 0 to 1 as in the official script."""

    id: str
    multi: bool
    f1_answer: float
    f1_bleu1: float | None = None
    f1_bleu2: float | None = None
    f1_bleu3: float | None = None
    f1_bleu4: float | None = None
    f1_edit: float | None = None
    exact_match: float | None = None  # these three score the first answer
    token_f1: float | None = None
    answer_in_prediction: float | None = None
    r_precision: float | None = None


@dataclass(frozen=True, slots=True)
class Scores:
    """In per cent. Question metrics are over multi questions, and None if the system wrote no questions."""

    questions: int
    multi_questions: int
    f1_answer_all: float | None
    f1_answer_multi: float | None
    f1_bleu1: float | None
    f1_bleu2: float | None
    f1_bleu3: float | None
    f1_bleu4: float | None
    f1_edit: float | None
    upper_bound_all: float | None  # these four need evidence
    upper_bound_multi: float | None
    share_of_bound_all: float | None
    share_of_bound_multi: float | None
    similarity: Mapping[str, float | None]  # unofficial: the F1 with a semantic metric in the place of BLEU
    missing_ids: tuple[str, ...]  # scored 0
    empty_ids: tuple[str, ...]  # scored 0
    unknown_ids: tuple[str, ...]  # predicted but not asked, and so ignored
    per_question: tuple[QuestionScores, ...] = field(repr=False)
    exact_match: float | None = None  # these three score each question's first answer
    token_f1: float | None = None
    answer_in_prediction: float | None = None
    r_precision: float | None = None  # KILT's, if the predictions name pages; over the questions with gold pages
    questions_with_gold_pages: int = 0
    ids_without_answers: tuple[str, ...] = ()  # left out of the figures on answers
    intervals: Mapping[str, Interval] = field(default_factory=dict)  # 95%, under the figures' names
    baseline: Mapping[str, Comparison] = field(default_factory=dict)  # under the same names
    baseline_missing_ids: tuple[str, ...] = ()
    layout: str | None = None  # of the file of questions, which decides the rules of exact match and its kin
    language: str | None = None
    by: tuple[Group, ...] = ()


def evaluate_predictions(
    questions: Questions,
    predictions: PathLike | Predictions,
    *,
    evidence: PathLike | None = None,
    matcher: str = "exact",
    similarity: str | None = None,
    model: str | None = None,
    sentence_model: str | None = None,
    baseline: PathLike | Predictions | None = None,
    fields: Mapping[str, str] | None = None,
    language: str | None = None,
    progress: Progress = SILENT,
    by: str | Iterable[str] = (),
    plot: PathLike | None = None,
) -> Scores:
    """Score predictions as the official script does.

    The upper bound comes from `evidence`, or from `questions` if that is an evidence file. `similarity` names a
    semantic or compound metric, whose models `model` and `sentence_model` replace. `baseline` is another system's
    predictions. `fields` and `language` are those of `build_evidence`; the language defaults to the recorded one.

    `by` names fields of the question file, and gives the figures for each of their values too. For a haystack, `plot`
    is a picture to draw of them, by the gold's place and the context's length.
    """
    check_matcher(matcher)
    by = field_names(by)
    if plot:
        check_picture(plot)
    if similarity is None and (model or sentence_model):
        raise OptionError("a model is only used by a similarity metric; add --similarity, such as bertscore")
    language = check_language(language) if language else None
    output = _load(predictions, questions)
    reader = None
    if evidence is not None and evidence != questions:
        reader = open_evidence(evidence, output.answers, language, progress)
        language = reader.language
    keep = [*by, *(PLOTTED_FIELDS if plot else ())]
    gold = read_gold(questions, names_in(output), _name_of(predictions), fields, language, progress, keep)
    output = aligned(output, gold, _name_of(predictions))
    require_ids_in(gold, output.answers, _name_of(predictions))
    asked = [question for question in gold.questions if question.annotations]
    if not asked:
        raise nothing_to_score(gold)
    reader = reader or gold.evidence
    if matcher != REGEX:
        warn_of_patterns(gold.name, asked)
    bounds = measure_against(asked, reader, matcher) if reader and matcher != REGEX else None
    bound_all, bound_multi = (bounds.upper_bound_all, bounds.upper_bound_multi) if bounds else (None, None)

    given = by_question(asked, output.answers)
    answered = {key: items for key, items in given.items() if any(item.answer.strip() for item in items)}
    if similarity and not output.has_rewrites:
        raise OptionError('--similarity compares rewritten questions; give predictions with "question" and "answer"')
    semantic = (
        {similarity: semantic_f1(asked, answered, similarity, model, sentence_model, progress)} if similarity else {}
    )
    scores, columns = _score_all(gold, output, matcher)
    baseline_columns: Columns = {}
    baseline_missing: tuple[str, ...] = ()
    if baseline is not None:
        other = aligned(_load(baseline, questions), gold, _name_of(baseline))
        require_ids_in(gold, other.answers, _name_of(baseline))
        baseline_columns, baseline_missing = _score_all(gold, other, matcher)[1], _missing(asked, other)
    if plot:
        draw_places(groups_of(gold, PLOTTED_FIELDS, columns, {}), plot)
    # The bound says nothing of a question whose answer is not looked for, such as "yes" with gold pages.
    bounded = [each for each, question in zip(scores, asked, strict=True) if searchable(question).annotations]
    means: dict[str, Any] = {name: mean_of(columns, name) for name in columns}
    return Scores(
        **means,
        questions=len(scores),
        multi_questions=sum(each.multi for each in scores),
        upper_bound_all=bound_all,
        upper_bound_multi=bound_multi,
        share_of_bound_all=_share(bounded, bound_all),
        share_of_bound_multi=_share([each for each in bounded if each.multi], bound_multi),
        similarity=semantic,
        missing_ids=_missing(asked, output),
        empty_ids=tuple(key for key in given if key not in answered),
        unknown_ids=unknown_ids(gold.questions, output.answers),
        per_question=scores,
        questions_with_gold_pages=sum(bool(question.gold_pages) for question in gold.questions),
        ids_without_answers=tuple(question.id for question in gold.questions if not question.annotations),
        intervals=intervals_of(columns, gold.origins),
        baseline=compare_columns(baseline_columns, columns, gold.origins),
        baseline_missing_ids=baseline_missing,
        layout=gold.layout,
        language=gold.language,
        by=groups_of(gold, by, columns, baseline_columns),
    )


def write_question_scores(path: PathLike, scores: Iterable[QuestionScores | Mapping[str, object]]) -> None:
    with atomic_output(path) as stream:
        stream.writelines(orjson.dumps(each, option=orjson.OPT_APPEND_NEWLINE) for each in scores)


def _name_of(predictions: PathLike | Predictions) -> str:
    return "the predictions" if isinstance(predictions, Mapping) else str(predictions)


def _load(predictions: PathLike | Predictions, questions: Questions) -> SystemOutput:
    if isinstance(predictions, Mapping):
        lists = {str(key): [items] if isinstance(items, str) else items or () for key, items in predictions.items()}
        return SystemOutput({key: tuple(map(_as_prediction, items)) for key, items in lists.items()})
    output = read_system_output(predictions)
    if isinstance(questions, str | os.PathLike) and Path(questions).resolve() == Path(predictions).resolve():
        warn(f"{predictions}: it is given as both the questions and the predictions")
    return output


def _missing(questions: Sequence[Question], output: SystemOutput) -> tuple[str, ...]:
    given = by_question(questions, output.answers)
    return tuple(question.id for question in questions if question.id not in given)


def _as_prediction(item: str | Prediction | Mapping[str, str]) -> Prediction:
    if isinstance(item, Mapping):
        return Prediction(item["answer"], item.get("question"))
    return Prediction(item) if isinstance(item, str) else item


def _score_all(gold: Gold, output: SystemOutput, matcher: str) -> tuple[tuple[QuestionScores, ...], Columns]:
    """The scores of each question that has answers, and the scores that each figure is the mean of."""
    answers, pages = by_question(gold.questions, output.answers), by_question(gold.questions, output.pages)
    precisions = {
        question.id: r_precision(question, (_page_name(page, question) for page in pages.get(question.id, ())))
        for question in gold.questions
        if question.gold_pages and pages
    }
    rewritten = output.has_rewrites
    asked = [question for question in gold.questions if question.annotations]
    if matcher == REGEX:
        asked = [as_predicted(question, answers.get(question.id, ())) for question in asked]
    scores = tuple(_score(each, answers.get(each.id, ()), rewritten, gold, precisions.get(each.id)) for each in asked)
    multi = [each for each in scores if each.multi]
    return scores, {
        "f1_answer_all": {each.id: each.f1_answer for each in scores},
        "f1_answer_multi": {each.id: each.f1_answer for each in multi},
        **{name: {each.id: getattr(each, name) for each in multi if rewritten} for name in REWRITE_METRICS},
        **{name: {each.id: getattr(each, name) for each in scores} for name in SHORT_ANSWER_METRICS},
        "r_precision": precisions,
    }


def _page_name(page: GoldPage, question: Question) -> str:
    """What to compare a page by. KILT compares ids, which outlast a change of title."""
    return page.page_id if page.page_id and question.gold_pages[0].page_id else page.title


def _score(
    question: Question, given: Sequence[Prediction], rewritten: bool, gold: Gold, precision: float | None
) -> QuestionScores:
    predictions = given if any(item.answer.strip() for item in given) else ()

    def f1_bleu(order: int) -> float:
        return rewrite_f1(
            question, predictions, lambda answer, made: bleu(made.question or "", rewrites_of(answer), order)
        )

    def f1_edit() -> float:
        return rewrite_f1(
            question, predictions, lambda answer, made: edit_f1(made.question or "", rewrites_of(answer), question.text)
        )

    rewriting = (*map(f1_bleu, (1, 2, 3, 4)), f1_edit()) if rewritten else ()
    short = score_short_answer(
        predictions[0].answer if predictions else "", question.aliases, gold.layout, gold.language
    )
    return QuestionScores(
        question.id,
        question.is_multi,
        answer_f1(question, predictions),
        **dict(zip(REWRITE_METRICS, rewriting, strict=False)),
        **asdict(short),
        r_precision=precision,
    )


def _share(scores: Sequence[QuestionScores], bound: float | None) -> float | None:
    score = mean_percent(each.f1_answer for each in scores)
    return 100 * score / bound if score is not None and bound else None
