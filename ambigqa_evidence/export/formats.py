"""The formats of an export. Each entry holds all that differs."""

from collections.abc import Iterable

from ambigqa_evidence.errors import OptionError
from ambigqa_evidence.export.haystack import write_haystack
from ambigqa_evidence.export.parquet import write_parquet
from ambigqa_evidence.export.retrieval import write_beir, write_passages, write_trec
from ambigqa_evidence.export.settings import ExportFormat
from ambigqa_evidence.export.training import write_dpr, write_fid, write_flagembedding, write_triplets
from ambigqa_evidence.options import choose

MINING = ("run", "skip", "margin")

FORMATS = {
    form.name: form
    for form in (
        ExportFormat("dpr", write_dpr, ("*.dpr.json",), options=MINING, negatives=30),
        ExportFormat("fid", write_fid, ("*.fid.jsonl",), options=("run", "contexts"), has_labels=False),
        ExportFormat("beir", write_beir, ("qrels/*.tsv",), is_collection=True),
        ExportFormat("trec", write_trec, ("*.qrels", "*.run"), is_collection=True),
        ExportFormat("triplets", write_triplets, options=MINING, negatives=1),
        ExportFormat("flagembedding", write_flagembedding, options=MINING, negatives=15),
        ExportFormat("haystack", write_haystack, ("*.haystack.jsonl",), options=(*MINING, "budget", "gold_at")),
        ExportFormat("parquet", write_parquet, has_labels=False, has_passages=False),
        ExportFormat("passages", write_passages, has_labels=False),
    )
}


def format_for(name: str, options: Iterable[str]) -> ExportFormat:
    """The format of that name, if it takes all these options."""
    chosen = choose("format", name, FORMATS)
    for option in options:
        if option not in chosen.options:
            *others, last = (form.name for form in FORMATS.values() if option in form.options)
            takers = f"{', '.join(others)} and {last} formats" if others else f"{last} format"
            raise OptionError(f"{option} is an option of the {takers}, not of {name}")
    return chosen
