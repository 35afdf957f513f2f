"""The formats of an export. Each entry holds all that differs."""

from ambigqa_evidence.export.parquet import write_parquet
from ambigqa_evidence.export.retrieval import write_beir, write_passages, write_trec
from ambigqa_evidence.export.settings import ExportFormat
from ambigqa_evidence.export.training import write_dpr, write_fid, write_triplets

FORMATS = {
    form.name: form
    for form in (
        ExportFormat("dpr", write_dpr, files_with_ids=("*.dpr.json",), negatives=30),
        ExportFormat("fid", write_fid, files_with_ids=("*.fid.jsonl",), has_labels=False, options=("contexts",)),
        ExportFormat("beir", write_beir, files_with_ids=("qrels/*.tsv",), is_collection=True),
        ExportFormat("trec", write_trec, files_with_ids=("*.qrels", "*.run"), is_collection=True),
        ExportFormat("triplets", write_triplets, negatives=1),
        ExportFormat("parquet", write_parquet, has_labels=False, has_passages=False),
        ExportFormat("passages", write_passages, has_labels=False),
    )
}
