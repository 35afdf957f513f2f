"""Stage 6: write each set's evidence, provenance and manifest."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import IO

from ambigqa_evidence.builder.articles import Articles
from ambigqa_evidence.builder.inputs import Inputs
from ambigqa_evidence.builder.pool import Pool
from ambigqa_evidence.builder.resources import Resources, Stored, map_questions
from ambigqa_evidence.builder.source import options_in_vain
from ambigqa_evidence.builder.summary import chance_coverage, count, pages_with_gap, template_gaps, unknown_templates
from ambigqa_evidence.builder.warnings import warnings_about
from ambigqa_evidence.dataset.evidence import (
    Manifest,
    Provenance,
    describe_drafts,
    digest_of,
    encode_evidence,
    encode_manifest,
    encode_provenance,
    evidence_path,
    manifest_path,
    provenance_path,
    write_encoded,
)
from ambigqa_evidence.dataset.manifests import licence_of
from ambigqa_evidence.dataset.questions import AMBIGNQ, QuestionSet
from ambigqa_evidence.evaluation.stats import Statistics, Tally
from ambigqa_evidence.io import atomic_outputs
from ambigqa_evidence.model import Evidence, Question
from ambigqa_evidence.render import KILLED_WORKER, TIME_LIMIT
from ambigqa_evidence.runtime.checkpoints import sole_writer
from ambigqa_evidence.version import __version__


@dataclass(frozen=True, slots=True)
class BuildResult:
    """What was written for one set of questions."""

    name: str
    evidence: Path
    provenance: Path | None  # None when the answers are hidden
    manifest: Path
    statistics: Statistics
    warnings: tuple[str, ...]
    template_gaps: Mapping[str, int] = field(default_factory=dict)  # calls that gave no text, by reason
    layout: str = AMBIGNQ  # in which the questions were read
    pages: Path | None = None  # of a live wiki: a dump of all that the build used


def write_sets(
    pools: Sequence[Pool], controls: Sequence[Pool], articles: Articles, inputs: Inputs, resources: Resources
) -> list[BuildResult]:
    results = []
    for questions, numbers in zip(inputs.sets, inputs.numbers, strict=True):
        own, own_controls = ([pool for pool in each if pool.number in numbers] for each in (pools, controls))
        results.append(_write_set(questions, own, own_controls, articles, inputs, resources))
    return results


def _write_set(
    questions: QuestionSet,
    pools: Sequence[Pool],
    controls: Sequence[Pool],
    articles: Articles,
    inputs: Inputs,
    resources: Resources,
) -> BuildResult:
    """No file takes its name until all are written, so a failure leaves an earlier build whole."""
    name, folder, settings = questions.name, inputs.output, inputs.settings
    evidence, manifest = evidence_path(folder, name, settings.hide_answers), manifest_path(folder, name)
    provenance = None if settings.hide_answers else provenance_path(folder, name)
    pages = None if inputs.wiki.source.is_whole else folder / f"{name}.pages.xml.bz2"
    tally = Tally(inputs.criteria, questions.layout)
    for pool in pools:
        _add(tally, pool, articles)
    statistics = tally.result(settings.signature, chance_coverage(controls))
    statistics = replace(statistics, build_matcher=settings.matcher)
    arguments = [
        (Question(question.id, question.text, question.annotations), _forms(pool, articles))
        for question, pool in zip(questions.questions, pools, strict=True)
    ]
    encoded = map_questions(f"Writing {name}", partial(_encode, settings.hide_answers), arguments, resources)
    paths = [path for path in (evidence, provenance, pages, manifest) if path]
    with sole_writer(manifest, resources.progress), atomic_outputs(paths) as streams:
        write_encoded(streams[evidence], _records(pools, encoded, streams[provenance] if provenance else None))
        if pages:
            inputs.wiki.write_pages(streams[pages])
        described = inputs.describe(questions)
        record = Manifest(
            package_version=__version__,
            signature=settings.signature,
            settings=asdict(settings),
            inputs=described,
            evidence=describe_drafts(evidence.name, streams[evidence], streams[provenance] if provenance else None),
            counts=count(pools, controls, statistics, settings),
            unknown_templates=unknown_templates(pools, articles),
            template_gaps=template_gaps(pools, articles),
            timed_out_pages=pages_with_gap(TIME_LIMIT, pools, articles),
            licence=licence_of([described["dump"]]),
            pages_without_modules=pages_with_gap(KILLED_WORKER, pools, articles),
        )
        streams[manifest].write(encode_manifest(record, manifest))
    warnings = warnings_about(questions, pools, record, inputs)
    for warning in warnings:
        resources.progress.warn(f"{name}: {warning}")
    warnings = (*inputs.wiki.warnings, *options_in_vain(inputs.wiki, settings), *warnings)  # the first were given early
    return BuildResult(
        name, evidence, provenance, manifest, statistics, warnings, record.template_gaps, questions.layout, pages
    )


def _add(tally: Tally, pool: Pool, articles: Articles) -> None:
    word_counts = [each.words for each in articles.of(pool, pool.selected)]
    has_all_gold = all(page.article for page in pool.gold_pages) if pool.question.gold_pages else None
    tally.add_counts(pool.question, pool.covered, word_counts, supported=pool.supported, has_all_gold=has_all_gold)
    tally.add_misses(pool.question, pool.misses)


def _forms(pool: Pool, articles: Articles) -> list[tuple[Stored, Stored]]:
    return [(each.markdown, each.html) for each in articles.of(pool, pool.selected)]


def _encode(hide_answers: bool, argument: tuple[Question, list[tuple[Stored, Stored]]]) -> tuple[bytes, str]:
    """A question's record in the evidence file, and its digest."""
    question, articles = argument
    markdown, html = tuple(each.text() for each, _ in articles), tuple(each.text() for _, each in articles)
    evidence = Evidence(replace(question, annotations=()) if hide_answers else question, markdown, html)
    return encode_evidence(evidence), digest_of(evidence)


def _records(
    pools: Sequence[Pool], encoded: Iterator[tuple[bytes, str]], provenance: IO[bytes] | None
) -> Iterator[bytes]:
    """Yield each question's evidence, after writing its provenance."""
    for pool, (record, digest) in zip(pools, encoded, strict=True):
        if provenance:
            provenance.write(encode_provenance(_provenance(pool, digest)))
        yield record


def _provenance(pool: Pool, digest: str) -> Provenance:
    log, selected = pool.question.log, {candidate.title for candidate in pool.selected}
    return Provenance(
        id=pool.question.id,
        digest=digest,
        queries=tuple(search.query for search in log.searches) if log else (),
        articles=pool.selected,
        other_candidates=tuple(candidate for candidate in pool.candidates if candidate.title not in selected),
        resolved=pool.resolved,
        skipped=pool.skipped,
        misses=pool.misses,
        gold_pages=pool.gold_pages,
        gold_page_sets=pool.question.gold_page_sets,
    )
