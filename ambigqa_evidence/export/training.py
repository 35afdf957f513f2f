"""Files to train on: DPR's, FlagEmbedding's and triplets for retrievers, and FiD's for readers."""

from functools import partial
from itertools import chain, islice

import orjson

from ambigqa_evidence.dataset.evidence import write_encoded
from ambigqa_evidence.dataset.passages import Passage
from ambigqa_evidence.export.examples import Example, Outcome, RecordMaker, rank
from ambigqa_evidence.export.job import ExportJob
from ambigqa_evidence.export.labels import QuestionPassages
from ambigqa_evidence.export.passages import with_title
from ambigqa_evidence.export.settings import ExportSettings
from ambigqa_evidence.model import Question

NO_NEGATIVE = "no passage may be a negative"
NO_PASSAGE = "no passage"


def write_dpr(job: ExportJob) -> None:
    for split in job.splits:
        records = map(orjson.dumps, job.records(split, _dpr))
        if first := next(records, None):
            write_encoded(job.output(f"{split}.dpr.json"), chain([first], records))


def write_triplets(job: ExportJob) -> None:
    _write_lines(job, "triplets.jsonl", _triplets)


def write_flagembedding(job: ExportJob) -> None:
    _write_lines(job, "flagembedding.jsonl", _flagembedding)


def write_fid(job: ExportJob) -> None:
    for split in job.splits:
        for question, contexts in job.each(partial(_fid_contexts, count=job.settings.contexts), job.cut(split)):
            if not contexts:
                job.left_out[NO_PASSAGE] += 1  # FiD cannot encode it
                continue
            job.fewest_contexts = min(len(contexts), job.fewest_contexts or len(contexts))
            # FiD needs a target. It draws one from `answers`, and fails on an empty list.
            answers = {"answers": question.aliases} if question.aliases else {"target": ""}
            record = {"id": question.id, "question": question.text, **answers, "ctxs": contexts}
            job.write_json_line(f"{split}.fid.jsonl", record)


def _write_lines(job: ExportJob, suffix: str, make: RecordMaker) -> None:
    for split in job.splits:
        for record in job.records(split, make):
            job.write_json_line(f"{split}.{suffix}", record)


def _dpr(example: Example, settings: ExportSettings) -> Outcome:
    def context(passage: Passage) -> dict[str, str]:
        return {"title": passage.title, "text": passage.text, "passage_id": passage.id}

    question = example.asked.question
    record = {
        "id": question.id,
        "question": question.text,
        "answers": question.aliases,
        "positive_ctxs": [context(positive.passage) for positive in example.positives],
        "negative_ctxs": [],
        "hard_negative_ctxs": list(map(context, islice(example.negatives, settings.most_negatives))),
    }
    return Outcome([record], lacks_negatives=not record["hard_negative_ctxs"])


def _flagembedding(example: Example, settings: ExportSettings) -> Outcome:
    """Its loader draws any of `pos`, so only the best are given, and it fails on an empty `neg`."""
    negatives = list(map(with_title, islice(example.negatives, settings.most_negatives)))
    record = {"query": example.asked.question.text, "pos": list(map(with_title, example.gold)), "neg": negatives}
    return Outcome([record]) if negatives else Outcome(left_out=[NO_NEGATIVE])


def _triplets(example: Example, settings: ExportSettings) -> Outcome:
    grouped = _flagembedding(example, settings)
    rows = [
        {"anchor": group["query"], "positive": positive, "negative": negative}
        for group in grouped.records
        for positive in group["pos"]
        for negative in group["neg"]
    ]
    return Outcome(rows, grouped.left_out)


def _fid_contexts(asked: QuestionPassages, count: int | None) -> tuple[Question, list[dict[str, object]]]:
    """Cut to `count`, or padded with empty passages that stay last when FiD sorts by score."""
    scores = asked.retrieved or rank(asked)
    scored = list(scores.items())[:count]
    if count:
        scored += [(Passage("", "", ""), min(scores.values(), default=0.0) - 1)] * (count - len(scored))
    contexts: list[dict[str, object]] = [
        {"id": each.id, "title": each.title, "text": each.text, "score": score} for each, score in scored
    ]
    return asked.question, contexts
