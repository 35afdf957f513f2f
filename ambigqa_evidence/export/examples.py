"""The work for one question, as pure functions: its ranking, its positives and hard negatives, and its records."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress, filterfalse, islice
from typing import Any

from ambigqa_evidence.dataset.passages import Passage
from ambigqa_evidence.export.labels import LabelledPassage, QuestionPassages, Ranking, best_first, label
from ambigqa_evidence.export.passages import with_title
from ambigqa_evidence.export.settings import ExportSettings
from ambigqa_evidence.sampler import NegativeRule
from ambigqa_evidence.text import AnswerKey, score_texts
from ambigqa_evidence.text.bm25.terms import count_terms_of_each

SCORE_DECIMALS = 4
PASSAGES_SEARCHED_AT_ONCE = 20

NO_ANSWERS = "no answers in the file"
UNANSWERABLE = "the benchmark has no answer to it"
NO_POSITIVE = "no passage holds an answer"
NO_SUPPORTED_POSITIVE = "no passage holds an answer with the minimum support"


@dataclass(frozen=True, slots=True)
class Example:
    """What a format makes its records from. There is at least one positive."""

    asked: QuestionPassages
    positives: list[LabelledPassage]  # best first
    negatives: Iterator[Passage]  # hardest first; each is checked only when it is asked for

    @property
    def gold(self) -> list[Passage]:
        """The marked positives, and the best one for each other answer. The rest often match by chance."""
        best: dict[AnswerKey, LabelledPassage] = {}
        for positive in self.positives:
            for key, support in positive.supports.items():
                if key not in best or (support > best[key].supports[key] and not best[key].is_marked):
                    best[key] = positive
        return [each.passage for each in self.positives if each.is_marked or each in best.values()]


@dataclass(frozen=True, slots=True)
class Outcome:
    """A question's records, and what it adds to the counts."""

    records: Sequence[Any] = ()
    left_out: Sequence[str] = ()  # the reasons
    gold_pages_without_positives: int = 0
    has_partial_gold: bool = False  # its haystacks lack a part of what the benchmark marks
    lacks_negatives: bool = False  # and has a record all the same
    is_positive_ranked: bool | None = None  # by the run; None without a run or a positive


RecordMaker = Callable[[Example, ExportSettings], Outcome]


def rank(asked: QuestionPassages) -> Ranking:
    """The question's own passages by BM25. The answers play no part. Ties fall as in trec_eval."""
    language = asked.criteria.language
    passages = list({passage.id: passage for article in asked.articles for passage in article.passages}.values())
    terms = count_terms_of_each(list(map(with_title, passages)), language)
    scores = score_texts(asked.question.text, terms, language=language)
    scored = zip(passages, (round(score, SCORE_DECIMALS) for score in scores), strict=True)
    return dict(sorted(scored, key=lambda pair: (pair[1], pair[0].id), reverse=True))


def judgements(asked: QuestionPassages, settings: ExportSettings) -> Outcome:
    """The ids of the question's positives as its records, best first."""
    positives = best_first(label(asked, settings.min_support).values())
    return replace(_counted(asked, positives, settings), records=[each.passage.id for each in positives])


def records(asked: QuestionPassages, settings: ExportSettings, make: RecordMaker) -> Outcome:
    """The positives are of the question's own articles. So are the negatives, unless a run ranks the question."""
    labels = label(asked, settings.min_support)
    if not any(each.is_positive for each in labels.values()):
        return _counted(asked, [], settings)
    own = rank(asked)
    positives, ranking = (
        best_first(labels[passage.id] for passage in own if passage.id in labels),
        asked.retrieved or own,
    )
    passages, question = [each.passage for each in positives], asked.matched_question
    scores = own if asked.retrieved is None else asked.retrieved
    best_score = max((scores[passage] for passage in passages if passage in scores), default=None)
    rule = NegativeRule(asked.criteria, question.text, question.aliases, passages, asked.gold_titles)
    ranked = (passage for passage, _ in settings.cutoffs.below(ranking.items(), best_score))
    negatives = _allowed((each for each in ranked if not (each.id in labels and labels[each.id].touches_answer)), rule)
    return replace(
        make(Example(asked, positives, negatives), settings),
        gold_pages_without_positives=_counted(asked, positives, settings).gold_pages_without_positives,
        is_positive_ranked=None if asked.retrieved is None else best_score is not None,
    )


def _allowed(passages: Iterator[Passage], rule: NegativeRule) -> Iterator[Passage]:
    while batch := list(islice(passages, PASSAGES_SEARCHED_AT_ONCE)):
        yield from filterfalse(rule.loosely_forbids, compress(batch, rule.plainly_allowed(batch)))


def _counted(asked: QuestionPassages, positives: Sequence[LabelledPassage], settings: ExportSettings) -> Outcome:
    """The reason why a question has no positive, and the number of its gold pages that gave none."""
    if not asked.can_be_labelled:
        return Outcome(left_out=[UNANSWERABLE if asked.question.gold_pages else NO_ANSWERS])
    gold_titles = asked.gold_titles.intersection(article.title for article in asked.articles)
    return Outcome(
        left_out=[] if positives else [NO_SUPPORTED_POSITIVE if settings.min_support else NO_POSITIVE],
        gold_pages_without_positives=len(gold_titles - {each.passage.title for each in positives}),
    )
