"""Files to train on: DPR's for retrievers, triplets for sentence-transformers, FiD's for readers."""

from collections.abc import Iterator, Mapping
from itertools import chain

import orjson

from ambigqa_evidence.dataset.evidence import write_encoded
from ambigqa_evidence.dataset.passages import Passage
from ambigqa_evidence.export.job import NO_NEGATIVE, NO_PASSAGE, ExportJob
from ambigqa_evidence.export.labels import LabelledPassage, TrainingExample, rank, training_example, with_title
from ambigqa_evidence.model import Question
from ambigqa_evidence.text import AnswerKey


def write_dpr(job: ExportJob) -> None:
    for split in job.splits:
        records = (_dpr_record(*example) for example in _examples(job, split))
        if first := next(records, None):
            write_encoded(job.output(f"{split}.dpr.json"), chain([first], records))


def write_triplets(job: ExportJob) -> None:
    for split in job.splits:
        for question, training in _examples(job, split):
            if not training.negatives:
                job.left_out[NO_NEGATIVE] += 1
            for positive in _best_for_each_answer(training):
                for negative in training.negatives:
                    row = {"anchor": question.text, "positive": with_title(positive), "negative": with_title(negative)}
                    job.write_json_line(f"{split}.triplets.jsonl", row)


def write_fid(job: ExportJob) -> None:
    for split in job.splits:
        for asked in job.cut(split):
            question, contexts = asked.question, _fid_contexts(rank(asked), job.settings.contexts)
            if not contexts:
                job.left_out[NO_PASSAGE] += 1  # FiD cannot encode it
                continue
            job.fewest_contexts = min(len(contexts), job.fewest_contexts or len(contexts))
            # FiD needs a target. It draws one from `answers`, and fails on an empty list.
            answers = {"answers": question.aliases} if question.aliases else {"target": ""}
            record = {"id": question.id, "question": question.text, **answers, "ctxs": contexts}
            job.write_json_line(f"{split}.fid.jsonl", record)


def _fid_contexts(scores: Mapping[Passage, float], count: int | None) -> list[dict[str, object]]:
    """Cut to `count`, or padded with empty passages that stay last when FiD sorts by score."""
    scored = list(scores.items())[:count]
    if count:
        scored += [(Passage("", "", ""), min(scores.values(), default=0.0) - 1)] * (count - len(scored))
    return [{"id": each.id, "title": each.title, "text": each.text, "score": score} for each, score in scored]


def _examples(job: ExportJob, split: str) -> Iterator[tuple[Question, TrainingExample]]:
    for asked in job.cut(split):
        training = TrainingExample([], [])
        if asked.can_be_labelled:
            training = training_example(asked, job.settings, job.settings.negatives or job.settings.format.negatives)
        job.count_labels(asked, training.positives)
        if training.positives:
            yield asked.question, training


def _dpr_record(question: Question, training: TrainingExample) -> bytes:
    def context(passage: Passage) -> dict[str, str]:
        return {"title": passage.title, "text": passage.text, "passage_id": passage.id}

    return orjson.dumps(
        {
            "id": question.id,
            "question": question.text,
            "answers": question.aliases,
            "positive_ctxs": [context(positive.passage) for positive in training.positives],
            "negative_ctxs": [],
            "hard_negative_ctxs": [context(negative) for negative in training.negatives],
        }
    )


def _best_for_each_answer(training: TrainingExample) -> list[Passage]:
    """The marked positives, and the best supported one for each answer. The others often match by chance."""
    best: dict[AnswerKey, LabelledPassage] = {}
    for positive in training.positives:
        for key, support in positive.supports.items():
            if key not in best or support > best[key].supports[key]:
                best[key] = positive
    return [each.passage for each in training.positives if each.is_marked or each in best.values()]
