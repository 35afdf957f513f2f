"""Which of a question's passages are positives and negatives, and how they rank for it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from ambigqa_evidence.dataset.passages import Passage
from ambigqa_evidence.dataset.questions import without_yes_and_no
from ambigqa_evidence.export.gold import holds_sentence, supporting_spans
from ambigqa_evidence.export.passages import ArticlePassages
from ambigqa_evidence.export.settings import ExportSettings
from ambigqa_evidence.model import Question
from ambigqa_evidence.text import AnswerKey, Criteria, best_in_passages, count_terms, score_texts

SCORE_DECIMALS = 4


@dataclass(frozen=True, slots=True)
class QuestionPassages:
    question: Question
    articles: Sequence[ArticlePassages]
    criteria: Criteria

    @property
    def gold_titles(self) -> set[str]:
        return {page.title for page in self.question.gold_pages}

    @property
    def can_be_labelled(self) -> bool:
        return bool(self.question.annotations or self.question.gold_pages)

    @property
    def matched_question(self) -> Question:
        """The question with the answers that are looked for as strings."""
        return without_yes_and_no(self.question) if self.question.gold_pages else self.question


@dataclass(frozen=True, slots=True)
class LabelledPassage:
    passage: Passage
    may_be_negative: bool  # it is of no gold page, and holds no answer, nor a part of one that its edge cuts
    supports: Mapping[AnswerKey, float] = field(default_factory=dict)  # of the answers for which it is a positive
    is_marked: bool = False  # the benchmark gives it as supporting

    @property
    def is_positive(self) -> bool:
        return self.is_marked or bool(self.supports)

    @property
    def merit(self) -> tuple[bool, float, int]:
        """Answers are counted within one annotation, since annotators repeat each other's."""
        answers = Counter(annotation for annotation, _ in self.supports)
        return self.is_marked, max(self.supports.values(), default=-1), max(answers.values(), default=0)


@dataclass(frozen=True, slots=True)
class TrainingExample:
    """A question's positives and hard negatives, each best first."""

    positives: list[LabelledPassage]
    negatives: list[Passage]


def with_title(passage: Passage) -> str:
    """Title and text as one string, joined as BEIR joins them."""
    return f"{passage.title} {passage.text}".strip()


def rank(asked: QuestionPassages) -> dict[Passage, float]:
    """BM25 scores, best first. The answers play no part. Ties fall as in trec_eval."""
    passages = list(dict.fromkeys(passage for article in asked.articles for passage in article.passages))
    terms = [count_terms(with_title(passage), asked.criteria.language) for passage in passages]
    scores = score_texts(asked.question.text, terms, language=asked.criteria.language)
    scored = zip(passages, (round(score, SCORE_DECIMALS) for score in scores), strict=True)
    return dict(sorted(scored, key=lambda pair: (pair[1], pair[0].id), reverse=True))


def positives_of(asked: QuestionPassages, settings: ExportSettings) -> list[LabelledPassage]:
    """The positives, best supported first."""
    return _best_first(list(_label(asked, settings).values()))


def training_example(asked: QuestionPassages, settings: ExportSettings, negatives: int) -> TrainingExample:
    labels = _label(asked, settings)
    ranked = [labels[passage] for passage in rank(asked)]
    aliases = asked.matched_question.aliases
    clean = (
        labelled.passage
        for labelled in ranked
        # A model also sees the title, and words that only the joining of lines put side by side.
        if labelled.may_be_negative and not asked.criteria.prepare(f"# {with_title(labelled.passage)}").find(aliases)
    )
    return TrainingExample(_best_first(ranked), list(islice(clean, negatives)))


def _best_first(labels: Sequence[LabelledPassage]) -> list[LabelledPassage]:
    return sorted((each for each in labels if each.is_positive), key=lambda each: each.merit, reverse=True)


def _label(asked: QuestionPassages, settings: ExportSettings) -> dict[Passage, LabelledPassage]:
    by_article = [list(_label_article(article, asked, settings)) for article in asked.articles]
    has_marks = any(each.is_marked for labels in by_article for each in labels)
    gold_titles = asked.gold_titles
    merged: dict[Passage, LabelledPassage] = {}
    for article, labels in zip(asked.articles, by_article, strict=True):
        # Beside supporting sentences, an answer's string counts only in a gold page where none was found.
        only_marks_count = has_marks and (article.title not in gold_titles or any(each.is_marked for each in labels))
        for labelled in labels:
            if only_marks_count and not labelled.is_marked:
                labelled = replace(labelled, supports={})
            twin = merged.setdefault(labelled.passage, labelled)  # with content ids, a repeated passage is one
            if twin is not labelled:
                merged[labelled.passage] = max(twin, labelled, key=lambda each: (each.merit, not each.may_be_negative))
    return merged


def _label_article(
    article: ArticlePassages, asked: QuestionPassages, settings: ExportSettings
) -> Iterator[LabelledPassage]:
    # Matching the whole article, not each passage, keeps its lines apart and its markers known.
    text, question = asked.criteria.prepare(article.markdown), asked.matched_question
    matches = text.find_all(question.aliases)
    touching = [span for span in article.spans if any(span[0] < each.end and each.start < span[1] for each in matches)]
    best = best_in_passages(text, question, touching, asked.criteria.judge) if touching else []
    found = dict(zip(touching, best, strict=True))
    pages = [page for page in question.gold_pages if page.title == article.title]
    sentences = [span for page in pages for span in supporting_spans(page, article.markdown, asked.criteria.language)]
    for passage, span in zip(article.passages, article.spans, strict=True):
        answers = found.get(span, {})
        yield LabelledPassage(
            passage,
            may_be_negative=not pages and span not in found,
            supports={key: each.support for key, each in answers.items() if each.support >= settings.min_support},
            is_marked=any(holds_sentence(span, sentence, bool(answers)) for sentence in sentences),
        )
