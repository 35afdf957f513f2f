"""Evidence in the formats that retrievers, readers and their evaluation tools expect."""

from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from ambigqa_evidence.dataset.evidence import EvidenceReader, find_evidence, workers_for
from ambigqa_evidence.dataset.passages import EXPORT_MANIFEST, formula_warning
from ambigqa_evidence.dataset.questions import safe_name
from ambigqa_evidence.errors import InputError, OptionError
from ambigqa_evidence.export.examples import NO_ANSWERS
from ambigqa_evidence.export.formats import FORMATS, format_for
from ambigqa_evidence.export.job import ExportJob
from ambigqa_evidence.export.manifest import write_manifest
from ambigqa_evidence.export.settings import ExportSettings, budgets_of, overlap_of, places_of
from ambigqa_evidence.io import PathLike
from ambigqa_evidence.render import Splitter
from ambigqa_evidence.runtime import SILENT, Progress
from ambigqa_evidence.runtime.checkpoints import sole_writer
from ambigqa_evidence.sampler import Cutoffs
from ambigqa_evidence.text import Criteria, JudgeChoice, support_caveat

__all__ = ["FORMATS", "Exported", "export_evidence"]

SUSPECT_MISSES = 10  # for each hit. Row numbers serve as ids in many files, so a wrong run can fit by its ids alone


@dataclass(frozen=True, slots=True)
class Exported:
    """What `export_evidence` wrote, and how many questions it left out."""

    files: tuple[Path, ...]
    questions: int  # read
    passages: int  # distinct ones; parquet cuts none
    left_out: Mapping[str, int]  # questions without a record, or in BEIR and TREC without a judgement, by reason
    manifest: Path | None = None
    signature: str = ""  # the version and settings on one line, to quote beside a result
    fingerprint: str | None = None  # of the corpus that the passage ids belong to
    fewest_contexts: int | None = None  # in fid: the largest `n_context` that FiD can batch
    gold_pages_without_positives: int = 0  # they hold no answer and no supporting sentence
    id_prefix: str = ""  # in beir: what stands before each passage id, to tell it from a question's
    without_ranked_positive: int = 0  # questions whose run has no positive, so that a margin drops nothing


def export_evidence(
    evidence: PathLike,
    folder: PathLike,
    *,
    format: str,
    length: int = 100,
    stride: int | None = None,
    split: str = "words",
    overlap: int = 0,
    ids: str = "serial",
    corpus: PathLike | None = None,
    matcher: str = "exact",
    min_support: float | None = None,
    judge: JudgeChoice = "words",
    model: str | None = None,
    negatives: int | None = None,
    contexts: int | None = None,
    language: str | None = None,
    progress: Progress = SILENT,
    run: PathLike | None = None,
    skip: int = 0,
    margin: float | None = None,
    budget: int | Iterable[int] | None = None,
    gold_at: float | Iterable[float | None] | None = None,
    tokenizer: str | None = None,
    workers: int | None = 1,
) -> Exported:
    """Write an evidence file, or all those in a folder or zip, to `folder` in one of `FORMATS`.

    Passages are cut as by `build_corpus`, but by default into windows of `length` words; `stride` is the length less
    the overlap. `ids` is `serial` or `content`. With `corpus`, the passages and ids are that corpus's.

    A match with less than `min_support` makes neither a positive nor a negative. `negatives` is the most hard
    negatives for a question. They come from its own articles, or from a `run` over the corpus, after the first `skip`
    ranks and at least the share `margin` below the best positive's score. `contexts` cuts or pads each question of
    `fid` to that many passages.

    `haystack` has a context for each `budget` (default 2000) and each place in `gold_at` (default 0, 0.5 and 1); a
    None among the places leaves the gold out. With a `tokenizer`, `length` and `budget` count its tokens.

    `workers` is the number of processes, or None for one a core. A judge other than `words` runs in this one.
    """
    particular = {
        "contexts": contexts,
        "run": run,
        "skip": skip or None,
        "margin": margin,
        "budget": budget,
        "gold_at": gold_at,
    }
    form = format_for(format, [name for name, value in particular.items() if value is not None])
    settings = ExportSettings(
        format=form,
        splitter=Splitter(split, length, overlap_of(length, stride, overlap), tokenizer),
        ids=ids,
        corpus=corpus,
        criteria=Criteria.of(matcher, None, judge, model),
        min_support=min_support or 0.0,
        negatives=negatives,
        contexts=contexts,
        run=run,
        cutoffs=Cutoffs(skip, margin),
        budgets=budgets_of(budget) if "budget" in form.options else (),
        places=places_of(gold_at) if "gold_at" in form.options else (),
    )
    if Path(folder).exists() and not Path(folder).is_dir():
        raise OptionError(f"{folder} is a file, and an export needs a folder; choose another output")
    splits = _splits(evidence, language, progress)
    settings.criteria.judge.load()
    settings.recorded()  # a wrong tokenizer fails now, and not after the corpus is read
    with ExitStack() as lock, ExitStack() as drafts, workers_for(settings.criteria.judge, workers) as started:
        job = ExportJob(splits, Path(folder), settings, progress, drafts, started)
        settings.format.write(job)
        if not job.streams:
            raise InputError(f"{evidence}: nothing to write as {format}, {_why_empty(job)}")
        files = tuple(job.streams)
        lock.enter_context(sole_writer(job.folder / EXPORT_MANIFEST, progress))  # until the drafts have their names
        manifest = write_manifest(job)
    _warn(job)
    return Exported(
        files,
        job.questions,
        job.corpus.size,
        dict(job.left_out),
        manifest=job.folder / EXPORT_MANIFEST,
        signature=manifest.signature,
        fingerprint=manifest.corpus.fingerprint if manifest.corpus else None,
        fewest_contexts=job.fewest_contexts,
        gold_pages_without_positives=job.gold_pages_without_positives,
        id_prefix=job.id_prefix,
        without_ranked_positive=job.without_ranked_positive,
    )


def _warn(job: ExportJob) -> None:
    for path, formulas in (+job.formulas).items():
        job.progress.warn(formula_warning(path, formulas))
    if pages := job.gold_pages_without_positives:
        job.progress.note(
            f"Gold pages without a positive passage: {pages:,} (they hold no answer and no supporting sentence)."
        )
    if job.without_negatives:
        remedy = "give a deeper run" if job.run else "build with more articles, give a run"
        job.progress.warn(
            f"{job.without_negatives:,} of the questions have no hard negative; {remedy}, or lower any skip and margin"
        )
    if job.with_partial_gold:
        job.progress.warn(
            f"the gold of {job.with_partial_gold:,} of the questions lacks a page that the benchmark marks as "
            "supporting, so a reader may be unable to answer; build from the benchmark's own Wikipedia"
        )
    unranked, ranked = job.without_ranked_positive, job.with_ranked_positive
    if unranked and job.settings.cutoffs.margin is not None:
        job.progress.warn(
            f"the run ranks no positive for {unranked:,} of {unranked + ranked:,} questions, so the margin drops none "
            "of their negatives; retrieve more passages for each"
        )
    if unranked >= SUSPECT_MISSES * (ranked + 1):
        job.progress.warn(
            f"{job.settings.run} ranks a positive for only {ranked:,} of {unranked + ranked:,} questions; "
            "check that it was retrieved for these questions, and from this corpus"
        )
    if job.settings.min_support and not job.settings.format.has_labels:
        job.progress.warn(
            f"min_support changes nothing in {job.settings.format.name}, which marks no positives or negatives; "
            "to leave out articles without support, give it to build"
        )
    elif job.settings.min_support:
        for caveat in filter(None, map(support_caveat, job.languages)):
            job.progress.warn(caveat)


def _splits(evidence: PathLike, language: str | None, progress: Progress) -> dict[str, EvidenceReader]:
    splits: dict[str, EvidenceReader] = {}
    for file in find_evidence(evidence):
        name = safe_name(file.name)
        if name.casefold() in map(str.casefold, splits):
            raise InputError(f"{file}: its export would have the name of another's; export it on its own")
        splits[name] = EvidenceReader(file, language=language, progress=progress)
    return splits


def _why_empty(job: ExportJob) -> str:
    if job.left_out.keys() == {NO_ANSWERS}:
        others = ", ".join(name for name, form in FORMATS.items() if not form.needs_answers)
        return f"which needs answers; give a file with annotations, or choose one of {others}"
    reasons = " or ".join(job.left_out) or "there is no passage"
    remedy = "choose another budget, give a deep run, or check" if job.settings.budgets else "check"
    return f"since for every question {reasons}; {remedy} the file with `ambigqa-evidence stats`"
