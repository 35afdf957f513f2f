"""A whole dump as a corpus of passages, in shards with a manifest."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from ambigqa_evidence.corpus.folder import (
    drafts_in,
    earlier_corpus,
    install,
    outdated_exports,
    refuse_other_passages,
    write_shards,
)
from ambigqa_evidence.corpus.formats import COLUMNS, FORMATS
from ambigqa_evidence.corpus.passages import FORMULAS, HASHES, PASSAGES, WITHOUT_PASSAGES, PassageLines
from ambigqa_evidence.dataset.manifests import ListedFile, licence_of
from ambigqa_evidence.dataset.passages import (
    CONTENT_IDS,
    CORPUS_MANIFEST,
    CorpusMark,
    FolderManifest,
    fingerprint_of,
    formula_warning,
)
from ambigqa_evidence.errors import InputError
from ambigqa_evidence.extract import DumpPass, ExtractSummary, Titles, commonest, writer_for
from ambigqa_evidence.io import PathLike, listed, refuse_overwriting
from ambigqa_evidence.options import choose, require_at_least
from ambigqa_evidence.render import Handler, Splitter
from ambigqa_evidence.runtime import SILENT, Progress
from ambigqa_evidence.runtime.checkpoints import folder_beside
from ambigqa_evidence.signature import signature_of
from ambigqa_evidence.text import fingerprint
from ambigqa_evidence.version import __version__

__all__ = ["CorpusSummary", "build_corpus"]

PASSAGES_IN_A_SHARD = 100_000


@dataclass(frozen=True, slots=True)
class CorpusSummary:
    """What `build_corpus` wrote, and what it left out."""

    files: tuple[Path, ...]  # the shards, in order
    manifest: Path
    passages: int
    fingerprint: str  # of the passages' ids, titles and texts
    signature: str  # the version and settings on one line, to quote beside a result
    link_sections: Mapping[str, int]  # those left out, by heading, commonest first
    articles_without_passages: int
    pages: ExtractSummary


def build_corpus(
    dump: PathLike,
    output: PathLike,
    *,
    format: str = "jsonl",
    length: int = 100,
    split: str = "sentences",
    overlap: int = 0,
    tables: bool = False,
    keep_link_sections: bool = False,
    shard_size: int = PASSAGES_IN_A_SHARD,
    templates: Mapping[str, Handler] | None = None,
    expand: str | None = None,
    language: str | None = None,
    workers: int | None = 1,
    scheduler: str | None = None,
    cache: PathLike | None = None,
    progress: Progress = SILENT,
    tokenizer: str | None = None,
    titles: Titles | None = None,
) -> CorpusSummary:
    """Write the passages of all of a dump's articles to the folder `output`, replacing any corpus there.

    `format` is `jsonl`, `contents`, `dpr`, `beir` or `parquet`. A passage has at most `length` words, of which up to
    `overlap` repeat the passage before. With `split="sentences"` it ends at a sentence or list item and stays within
    a section; `split="words"` gives DPR's windows. With a `tokenizer`, lengths count its tokens.
    `titles` chooses articles, as in `extract_articles`. After an interruption, the same call goes on from where it was.
    """
    form, folder = choose("format", format, FORMATS), Path(output)
    splitter = Splitter(split, length, overlap, tokenizer)
    cuts = splitter.recorded()  # a wrong tokenizer fails before the dump is opened
    require_at_least("shard size", shard_size, 1)
    write = writer_for(Path(form.name_pattern), COLUMNS)
    articles = DumpPass.open(
        dump,
        tables=tables,
        templates=templates,
        expand=expand,
        language=language,
        cache=cache,
        progress=progress,
        titles=titles,
    )
    earlier = earlier_corpus(folder)
    for name in (form.name_pattern.format(0), *(file["name"] for file in (earlier.files if earlier else ()))):
        refuse_overwriting(folder / name, articles.input_files)
    if earlier:
        progress.note(f"The corpus in {folder} ({earlier.signature}) will be replaced once the new one is whole.")
    convert = PassageLines(articles.dump.site, splitter, keep_link_sections, format)
    settings = {
        **cuts,
        "tables": tables,
        "keep_link_sections": keep_link_sections,
        "language": articles.dump.site.language,
        "expand": articles.renderer.expand,
        "templates": sorted(templates or ()),
        **({"titles": fingerprint("\n".join(articles.titles))} if articles.titles else {}),
    }
    identity = articles.identity, settings, format
    with folder_beside(folder / "corpus", identity) as checkpoints, drafts_in(checkpoints) as drafts:
        if not checkpoints.exists():  # a run that was stopped while it moved its shards has left some unlisted
            refuse_other_passages(folder, form)
        with articles.run(convert, checkpoints, workers, scheduler) as chunks:
            files = write_shards(chunks, drafts, form, write, shard_size)
        if not files:
            raise InputError(f"{dump}: none of its pages is an article with text; check that this is the right dump")
        summary = _summary(articles, folder, files, signature_of(settings))
        install(_manifest(summary, articles, {"format": format, **settings}, files), drafts, folder)
    if outdated := outdated_exports(folder, summary.fingerprint):
        progress.warn(
            f"{folder}: the exported files {listed(outdated)} belong to an earlier corpus, and name passages that "
            f"this one may lack; run `ambigqa-evidence export` again with --corpus {folder}"
        )
    if formulas := articles.counts.sums[FORMULAS]:
        progress.warn(formula_warning(summary.files[0], formulas))
    return summary


def _summary(articles: DumpPass, folder: Path, files: list[ListedFile], signature: str) -> CorpusSummary:
    counts = articles.counts
    return CorpusSummary(
        files=tuple(folder / file["name"] for file in files),
        manifest=folder / CORPUS_MANIFEST,
        passages=counts.sums[PASSAGES],
        fingerprint=fingerprint_of(counts.sums[HASHES]),
        signature=signature,
        link_sections=commonest(counts.link_sections),
        articles_without_passages=counts.sums[WITHOUT_PASSAGES],
        pages=articles.summary(),
    )


def _manifest(
    summary: CorpusSummary, articles: DumpPass, settings: dict[str, Any], files: list[ListedFile]
) -> FolderManifest:
    counts = {
        "passages": summary.passages,
        "link_sections": summary.link_sections,
        "articles_without_passages": summary.articles_without_passages,
        **{name: count for name, count in asdict(summary.pages).items() if name not in settings},
    }
    inputs, corpus = {"dump": articles.describe()}, CorpusMark(CONTENT_IDS, summary.fingerprint)
    licence = licence_of(inputs.values())
    return FolderManifest("corpus", __version__, summary.signature, settings, inputs, corpus, files, counts, licence)
