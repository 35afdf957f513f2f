"""The question F1 with a semantic metric in the place of BLEU, so that a correct paraphrase is not punished."""

from collections.abc import Mapping, Sequence

from ambigqa_evidence.evaluation.f1 import matching_pairs, rewrite_f1
from ambigqa_evidence.evaluation.scoring.rewrites import rewrites_of
from ambigqa_evidence.evaluation.stats.statistics import mean_percent
from ambigqa_evidence.model import Answer, Prediction, Question
from ambigqa_evidence.runtime import Progress


def semantic_f1(
    questions: Sequence[Question],
    predictions: Mapping[str, Sequence[Prediction]],
    metric: str,
    model: str | None,
    sentence_model: str | None,
    progress: Progress,
) -> float | None:
    """The mean over multi questions, in per cent. Texts are compared as written, and the best rewrite wins."""
    from ambigqa_evidence.metrics.similarity import bounded_similarity

    multi = [(question, predictions.get(question.id, ())) for question in questions if question.is_multi]
    pairs = dict.fromkeys(
        pair
        for question, predicted in multi
        for annotation in question.annotations
        for gold, position in matching_pairs(annotation, predicted)
        for pair in _text_pairs(annotation.answers[gold], predicted[position])
    )
    generated, rewrites = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    values = bounded_similarity(
        metric, generated, rewrites, model=model, sentence_model=sentence_model, progress=progress
    )
    scores = dict(zip(pairs, values, strict=True))

    def similarity(answer: Answer, prediction: Prediction) -> float:
        return max(scores[pair] for pair in _text_pairs(answer, prediction))

    return mean_percent(rewrite_f1(question, predicted, similarity) for question, predicted in multi)


def _text_pairs(answer: Answer, prediction: Prediction) -> list[tuple[str, str]]:
    return [(prediction.question or "", rewrite) for rewrite in rewrites_of(answer)]
