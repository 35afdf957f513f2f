"""Writing evidence that was cut from other evidence, with its provenance and manifest carried on."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

from ambigqa_evidence.dataset.evidence.companions import companion_paths
from ambigqa_evidence.dataset.evidence.files import encode_evidence, write_encoded
from ambigqa_evidence.dataset.evidence.manifest import Manifest, describe_drafts, encode_manifest
from ambigqa_evidence.dataset.evidence.provenance import (
    CONDENSED,
    Candidate,
    FoundAnswer,
    Miss,
    Provenance,
    digest_of,
    encode_provenance,
)
from ambigqa_evidence.dataset.evidence.reader import EvidenceReader
from ambigqa_evidence.io import atomic_output, atomic_outputs
from ambigqa_evidence.model import Evidence
from ambigqa_evidence.text import find_answers, prepare
from ambigqa_evidence.text.markdown import section_at, title_of

# The counts of a build that no cut changes.
LASTING_COUNTS = ("questions_without_answers", "questions_with_gold_pages", "gold_pages", "gold_pages_missing")

Cut = tuple[Evidence, Evidence, Provenance | None]  # a question before and after, and the provenance of the first


def write_derived(
    source: EvidenceReader, target: Path, cuts: Iterable[Cut], signature: str, settings: Mapping[str, Any]
) -> None:
    """Write each cut's evidence to `target`, and beside it the companions that the source has.

    The cut's `signature` and `settings` are added to the build's. A pipe or a device gets the evidence alone.
    """
    provenance, manifest = companion_paths(target)
    is_file = target.is_file() or not target.exists()
    wanted = {target: True, provenance: is_file and source.has_provenance, manifest: is_file and source.recorded}
    matcher = source.recorded.matcher if source.recorded else "exact"

    def records(lines: IO[bytes] | None) -> Iterator[bytes]:
        for before, after, line in cuts:
            if lines and line:
                lines.write(encode_provenance(line if after == before else _after_cut(line, before, after, matcher)))
            yield encode_evidence(after)

    with ExitStack() as stack:
        paths = [path for path, is_wanted in wanted.items() if is_wanted]
        streams = stack.enter_context(atomic_outputs(paths)) if is_file else {}
        evidence = streams.get(target) or stack.enter_context(atomic_output(target))
        write_encoded(evidence, records(streams.get(provenance)))
        if source.recorded and is_file:
            described = describe_drafts(target.name, evidence, streams.get(provenance))
            record = _carried(source.recorded, source, described, signature, settings)
            streams[manifest].write(encode_manifest(record, manifest))


def _carried(
    build: Manifest, source: EvidenceReader, described: dict[str, Any], signature: str, settings: Mapping[str, Any]
) -> Manifest:
    is_unchanged = described["sha256"] == build.evidence.get("sha256")
    return replace(
        build,
        signature=f"{build.signature}|{signature}" if source.manifest else signature,
        settings={**build.settings, **settings, "language": source.language},
        evidence=described,
        counts={name: count for name, count in build.counts.items() if is_unchanged or name in LASTING_COUNTS},
    )


def _after_cut(line: Provenance, before: Evidence, after: Evidence, matcher: str) -> Provenance:
    """The provenance of what is left. An answer that was cut away becomes a miss."""
    left = {title_of(markdown): markdown for markdown in after.markdown}
    kept = tuple(
        _with_answers_in(left[title], candidate, after, matcher)
        for candidate, title in zip(line.articles, map(title_of, before.markdown), strict=False)
        if title in left
    )
    titles = {candidate.title for candidate in kept}
    held = {(found.annotation, found.answer) for candidate in kept for found in candidate.answers}
    holders = {(found.annotation, found.answer): each.title for each in line.articles[::-1] for found in each.answers}
    lost = (Miss(*key, CONDENSED, title) for key, title in sorted(holders.items()) if key not in held)
    whole = {title_of(markdown) for markdown in before.markdown if markdown in after.markdown}
    # Sentence numbers count in the whole article, and would now point at other sentences.
    gold = (page if page.texts or page.article in whole else replace(page, sentences=()) for page in line.gold_pages)
    return replace(
        line,
        gold_pages=tuple(gold),
        digest=digest_of(after),
        articles=kept,
        other_candidates=(*(each for each in line.articles if each.title not in titles), *line.other_candidates),
        misses=(*line.misses, *lost),
    )


def _with_answers_in(markdown: str, candidate: Candidate, after: Evidence, matcher: str) -> Candidate:
    """The answers that are left, at their first places. Support is dropped, since it was judged in the whole text."""
    if not candidate.answers:
        return candidate
    matches = find_answers(prepare(markdown, matcher, after.language), after.question.annotations)
    answers = tuple(
        FoundAnswer(found.annotation, found.answer, at.alias, at.start, at.end, section_at(markdown, at.start))
        for found in candidate.answers
        if (at := matches.get((found.annotation, found.answer)))
    )
    return replace(candidate, answers=answers)
