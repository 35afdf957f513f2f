"""Whole evidence as Parquet, with a schema that Hugging Face `datasets` need not guess."""

from collections.abc import Iterable, Iterator
from typing import Any

from ambigqa_evidence.dataset.evidence import HTML, MARKDOWN
from ambigqa_evidence.dataset.questions import MULTIPLE, SINGLE
from ambigqa_evidence.export.job import ExportJob
from ambigqa_evidence.model import Evidence
from ambigqa_evidence.options import import_extra

ROW_GROUP_CHARACTERS = 8_000_000


def write_parquet(job: ExportJob) -> None:
    arrow, parquet = import_extra("pyarrow", "parquet"), import_extra("pyarrow.parquet", "parquet")
    text, texts = arrow.string(), arrow.list_(arrow.string())
    pair = arrow.struct({"question": text, "answer": texts})
    annotation = arrow.struct({"type": text, "qaPairs": arrow.list_(pair)})
    schema = arrow.schema(
        {"id": text, "question": text, "annotations": arrow.list_(annotation), MARKDOWN: texts, HTML: texts}
    )
    for split in job.splits:
        with parquet.ParquetWriter(job.output(f"{split}.parquet"), schema, compression="zstd") as writer:
            for rows in _row_groups(job.evidence(split)):
                writer.write_table(arrow.Table.from_pylist(rows, schema))


def _row_groups(records: Iterable[Evidence]) -> Iterator[list[dict[str, Any]]]:
    rows, characters = [], 0
    for evidence in records:
        rows.append(_row(evidence))
        characters += sum(map(len, (evidence.question.text, *evidence.markdown, *evidence.html)))
        if characters >= ROW_GROUP_CHARACTERS:
            yield rows
            rows, characters = [], 0
    if rows:
        yield rows


def _row(evidence: Evidence) -> dict[str, Any]:
    """Every annotation is a list of pairs: a single answer is paired with the question as it was asked."""
    question = evidence.question
    annotations = [
        {
            "type": SINGLE if annotation.single else MULTIPLE,
            "qaPairs": [
                {"question": answer.question or question.text, "answer": answer.aliases}
                for answer in annotation.answers
            ],
        }
        for annotation in question.annotations
    ]
    articles = {MARKDOWN: evidence.markdown, HTML: evidence.html}
    return {"id": question.id, "question": question.text, "annotations": annotations, **articles}
