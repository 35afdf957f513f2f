"""An export's manifest, and the warning about earlier files in its folder that belong to another corpus."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from ambigqa_evidence.dataset.manifests import describe_file, licence_of
from ambigqa_evidence.dataset.passages import (
    BEIR_NAME,
    EXPORT_MANIFEST,
    EXPORT_MANIFESTS,
    TSV_NAME,
    FolderManifest,
    corpus_manifest_of,
)
from ambigqa_evidence.export.formats import FORMATS
from ambigqa_evidence.export.given_corpus import GivenCorpus
from ambigqa_evidence.export.job import ExportJob
from ambigqa_evidence.signature import signature_of
from ambigqa_evidence.version import __version__

HASH_DIGITS = 16
CORPUS_FILES = (TSV_NAME, BEIR_NAME)
FILES_WITH_IDS = tuple(pattern for form in FORMATS.values() for pattern in form.files_with_ids)


def write_manifest(job: ExportJob) -> FolderManifest:
    """Write the manifest of the job's output files, which must be complete."""
    for stream in job.streams.values():
        stream.flush()  # a full disk must show before any file takes its name
    drafts = {path.relative_to(job.folder).as_posix(): Path(stream.name) for path, stream in job.streams.items()}
    settings = {**job.settings.recorded(), "language": ",".join(job.languages) or None, "id_prefix": job.id_prefix}
    mark = job.mark
    inputs = _inputs(job)
    run = inputs["run"]["sha256"][:HASH_DIGITS] if job.run else None
    signed = {**settings, "corpus": mark.fingerprint if mark else None, "run": run}
    manifest = FolderManifest(
        command="export",
        package_version=__version__,
        signature=signature_of(signed, always=settings.keys() & {"margin"}),
        settings=settings,
        inputs=inputs,
        corpus=mark,
        files=[describe_file(name, draft) for name, draft in drafts.items() if draft.is_file()],
        counts=_counts(job),
        licence=_licence(job),
    )
    earlier = EXPORT_MANIFESTS.read_before_replacing(job.folder / EXPORT_MANIFEST)
    if mark:
        _warn_of_stale(job, earlier)
    stream = job.output(EXPORT_MANIFEST)
    stream.write(EXPORT_MANIFESTS.encode(manifest, _remaining(job, earlier)))
    stream.flush()
    return manifest


def _inputs(job: ExportJob) -> dict[str, Any]:
    evidence = []
    for split, reader in job.splits.items():
        path, build = reader.file.path, reader.manifest
        described = describe_file(path.name, path) if path.is_file() else {"name": path.name}
        evidence.append({"split": split, **described, "signature": build.signature if build else None})
    corpus = job.corpus.path.name if isinstance(job.corpus, GivenCorpus) else None
    run = {"run": describe_file(job.run.path.name, job.run.path)} if job.run else {}
    return {"evidence": evidence, "corpus": corpus, **run}


def _licence(job: ExportJob) -> str:
    """That of the corpus if the text is a corpus's and it names one, else that of the builds' sources."""
    corpus = corpus_manifest_of(job.settings.corpus) if job.settings.corpus else None
    return (corpus and corpus.licence) or licence_of(reader.dump for reader in job.splits.values())


def _counts(job: ExportJob) -> dict[str, Any]:
    return {
        "questions": job.questions,
        "passages": job.corpus.size,
        "left_out": dict(job.left_out),
        "gold_pages_without_positives": job.gold_pages_without_positives,
        "articles_not_in_corpus": len(job.corpus.missing_titles) if isinstance(job.corpus, GivenCorpus) else 0,
        "formula_cells": job.formulas.total(),
        "fewest_contexts": job.fewest_contexts,
        "questions_with_partial_gold": job.with_partial_gold,
        "questions_without_negatives": job.without_negatives,
        "questions_not_in_run": job.run.unranked if job.run else 0,
        "questions_without_ranked_positive": job.without_ranked_positive,
    }


def _remaining(job: ExportJob, earlier: list[FolderManifest]) -> list[FolderManifest]:
    """The earlier manifests, each with those of its files that this export leaves in place."""

    def remains(name: str) -> bool:
        return (job.folder / name).is_file() and job.folder / name not in job.streams

    remaining = (replace(each, files=[file for file in each.files if remains(file["name"])]) for each in earlier)
    return [manifest for manifest in remaining if manifest.files]


def _warn_of_stale(job: ExportJob, earlier: list[FolderManifest]) -> None:
    """Warn of an earlier corpus that this export does not fit, and of earlier ids that do not fit its corpus."""
    marks = {job.folder / file["name"]: each.corpus for each in earlier for file in each.files}
    last_mark = earlier[0].corpus if earlier else None  # taken to be that of a user's own run
    has_corpus = isinstance(job.corpus, GivenCorpus) or any(job.folder / name in job.streams for name in CORPUS_FILES)
    patterns = CORPUS_FILES + (FILES_WITH_IDS if has_corpus else ())
    for path in sorted({path for pattern in patterns for path in job.folder.glob(pattern)}):
        if marks.get(path, last_mark) != job.mark and path not in job.streams and not job.is_given(path):
            job.progress.warn(
                f"{path} is from an earlier export, and its passage ids may not fit this one's; "
                "remove it, or export all the splits at once by naming their folder"
            )
