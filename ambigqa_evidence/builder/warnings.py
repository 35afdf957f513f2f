"""What a user must know before trusting a build's figures."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ambigqa_evidence.builder.inputs import Inputs, has_log, sets_logs_aside
from ambigqa_evidence.builder.pool import Pool
from ambigqa_evidence.builder.settings import Settings
from ambigqa_evidence.builder.summary import count_titles
from ambigqa_evidence.dataset.evidence import SKIP_REASONS, Manifest
from ambigqa_evidence.dataset.questions import QuestionSet
from ambigqa_evidence.render import gap_warnings
from ambigqa_evidence.wiki.source import Source

# Some pages are always deleted or renamed without a redirect; more than this suggests the wrong dump.
WORRYING_SHARE_MISSING = 0.1
ADVICE_ON_MISSING = {
    "clicked": "AmbigNQ's logs fit a whole English Wikipedia of about 2020",
    "retrieved": "a run must name this dump's titles or page ids, not passages",
}
# A run that does fit its questions and the dump is far above chance, unless the questions are too few to tell.
LEAST_RATIO_TO_CHANCE = 1.2
LEAST_QUESTIONS_TO_COMPARE = 20


def warnings_about(
    questions: QuestionSet, pools: Sequence[Pool], manifest: Manifest, inputs: Inputs
) -> tuple[str, ...]:
    counts, settings = manifest.counts, inputs.settings
    return (
        *_about_missing_pages(pools, counts, inputs.wiki.source),
        *_about_ids(pools, counts, inputs.wiki.source),
        *_about_questions(pools, counts, settings),
        *_about_run(counts, inputs),
        *_about_logs(questions, settings),
        *gap_warnings(manifest.template_gaps, manifest.timed_out_pages, manifest.pages_without_modules),
    )


def _about_missing_pages(pools: Sequence[Pool], counts: Mapping[str, Any], source: Source) -> Iterator[str]:
    place = "the dump" if source.is_whole else "the wiki at that date"
    lack = (
        ""
        if source.has_redirects
        else f"; the source ({source.name}) has no redirects, so only a page's own title finds it"
    )
    for origin, advice in ADVICE_ON_MISSING.items():
        titles, missing = count_titles(pools, origin)
        if missing > WORRYING_SHARE_MISSING * titles:
            yield (
                f"{missing:,} of {titles:,} {origin} titles ({missing / titles:.0%}) "
                f"are missing from {place}, which lowers coverage; {advice}{lack}"
            )
    if missing := counts["gold_pages_missing"]:
        yield (
            f"{missing:,} of {counts['gold_pages']:,} gold pages are missing from {place} or are no articles; "
            f"{counts['questions_with_all_gold_pages']:,} of {counts['questions_with_gold_pages']:,} questions have "
            f"all of theirs{lack}"
        )


def _about_ids(pools: Sequence[Pool], counts: Mapping[str, Any], source: Source) -> Iterator[str]:
    total = counts["gold_pages"]
    reasons = Counter(each.reason for pool in pools for each in pool.skipped if each.source == "gold")
    if moved := counts["gold_pages_moved"]:
        yield f"{moved:,} of {total:,} gold pages have moved to another title, and were found by their page ids"
    if unused := counts["gold_pages_with_unused_id"]:
        why = (
            "most page ids lead to other pages than their titles"
            if source.has_page_ids
            else "the source has no page ids"
        )
        yield f"{why}, so {unused:,} of {total:,} gold pages go by their titles, which other pages may have taken"
    for reason in ("replaced", "no_page_ids"):
        if reasons[reason]:
            yield f"{reasons[reason]:,} of {total:,} gold pages count as missing: {SKIP_REASONS[reason]}"
    if missing := counts["gold_revisions_missing"]:
        yield (
            f"the source lacks {missing:,} of the {counts['gold_revisions']:,} revisions that addresses name by oldid; "
            "where it has the page, its own revision stands in"
        )


def _about_questions(pools: Sequence[Pool], counts: Mapping[str, Any], settings: Settings) -> Iterator[str]:
    total = counts["questions"]
    if settings.candidates == "log":
        if not counts["gold_pages"] and not counts["examined_titles"] and settings.positives == "clicked":
            yield "no question has a click (viewed_doc_titles), and so none has a positive; try --positives seen"
        if counts["gold_pages"] and not settings.links and not any(has_log(pool.question) for pool in pools):
            yield "the evidence holds gold pages only; add distractors with --search, --run or --links"
    if bare := counts["questions_without_titles"]:
        without_ranking = "no gold page" if counts["gold_pages"] else "no log"
        source = {"log": without_ranking, "run": "no line in the run", "search": "no search result"}
        yield f"{bare:,} of {total:,} questions have {source[settings.candidates]}, and so no articles"
    if unlabelled := sum(bool(pool.with_role("unlabelled")) for pool in pools):
        yield (
            f"{unlabelled:,} of {total:,} questions have neither answers nor gold pages, "
            "so they get the best-ranked articles, unlabelled"
        )


def _about_run(counts: Mapping[str, Any], inputs: Inputs) -> Iterator[str]:
    coverage, chance = counts["coverage"], counts["chance_coverage"]
    if inputs.run is None or coverage is None or counts["gold_pages"]:
        return
    enough_questions = counts["questions"] - counts["questions_without_answers"] >= LEAST_QUESTIONS_TO_COMPARE
    if (inputs.run.is_of_page_ids and not coverage) or (
        enough_questions and coverage <= LEAST_RATIO_TO_CHANCE * chance
    ):
        numbers = "that its numbers are this dump's page ids, not passages, and " if inputs.run.is_of_page_ids else ""
        yield f"the run does hardly better than chance; check {numbers}that it was made for these questions"


def _about_logs(questions: QuestionSet, settings: Settings) -> Iterator[str]:
    if sets_logs_aside(questions, settings) and (logs := sum(map(has_log, questions.questions))):
        yield (
            f"the logs of {logs:,} of {len(questions.questions):,} questions are set aside for "
            f"--{settings.candidates}: their clicks are not used; leave the option out for the published method"
        )
