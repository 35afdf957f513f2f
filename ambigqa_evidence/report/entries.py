"""The report's JSON for each question: a summary for the list, and details for the opened question."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import orjson

from ambigqa_evidence.evaluation.coverage import best_annotation
from ambigqa_evidence.evaluation.scoring.rewrites import rewrites_of
from ambigqa_evidence.report.context import Context
from ambigqa_evidence.report.explanation import ExplainedAnswer, Explanation
from ambigqa_evidence.text import SearchableText, Span

# Passages make up most of the page's bytes.
CONTEXTS_PER_ANSWER = 2
MARKS_PER_ANSWER = 100  # in one whole article


def script_safe_json(value: object) -> bytes:
    """JSON on one line and without "<", so that no text in it can end its script element or open a comment."""
    return orjson.dumps(value).replace(b"<", b"\\u003c")


def summary_of(explanation: Explanation) -> dict[str, Any]:
    """What the list shows and filters by."""
    best, supported = explanation.best, best_annotation(explanation.question.annotations, explanation.supported)
    summary: dict[str, Any] = {"found": best.found, "answers": best.answers if explanation.answers else 0}
    summary["misses"] = Counter(f"cause:{answer.cause}" for answer in explanation.counted_answers if answer.cause)
    summary["tags"] = sorted(summary["misses"])
    if explanation.answers:
        summary["tags"].append("none" if not best.found else "some" if best.found < best.answers else "all")
    if supported.share < best.share:
        summary["tags"].append("unsupported")
        summary["weakest"] = min(answer.support or 0 for answer in explanation.counted_answers if answer.found)
    if explanation.provenance and explanation.provenance.has_all_gold_pages is False:
        summary["tags"].append("gold-missing")
    return summary


def details_of(explanation: Explanation, numbers: Sequence[int], marks: Sequence[Sequence[Span]]) -> dict[str, Any]:
    """`numbers` are the articles' places among the embedded ones, and `marks` the answers' places in each."""
    provenance = explanation.provenance
    articles: list[dict[str, Any]] = [
        _without_empty(title=title, words=words, marks=spans) | {"number": number}
        for title, words, number, spans in zip(explanation.titles, explanation.word_counts, numbers, marks, strict=True)
    ]
    for article, candidate in zip(articles, provenance.articles if provenance else (), strict=False):
        score = None if candidate.score is None else round(candidate.score, 2)
        article.update(role=candidate.role, source=candidate.source, score=score, revision=candidate.revision_id)
    return {
        "best": explanation.best.annotation,
        "annotations": [[_answer(answer) for answer in answers] for answers in explanation.answers],
        "articles": articles,
        **_without_empty(
            unmatched=() if explanation.answers else explanation.question.aliases,
            skipped=[(each.title, each.source, each.reason) for each in provenance.skipped] if provenance else (),
            renamed=[
                (each.title, each.article)
                for each in (provenance.resolved if provenance else ())
                if each.title != each.article and each.article in explanation.titles
            ],
        ),
    }


def marks_in(text: SearchableText, position: int, explanation: Explanation) -> list[Span]:
    """The places of the answers in one article. Each answer's best place is among them."""
    spans: set[Span] = set()
    for each in (answer for answers in explanation.answers for answer in answers):
        for context in each.contexts:
            if context.position == position:
                matches = text.find_all(each.answer.aliases)
                kept = [*matches[:MARKS_PER_ANSWER], *(match for match in matches if match.start == context.start)]
                spans.update((match.start, match.end) for match in kept)
                if not each.found and not context.cells:
                    spans.add((context.start, context.start + len(context.span)))
    return sorted(spans)


def _answer(each: ExplainedAnswer) -> dict[str, Any]:
    return {
        "aliases": each.answer.aliases,
        **_without_empty(
            rewrites=list(filter(None, rewrites_of(each.answer))),
            cause=each.cause,
            causeTitle=each.cause_title,
            contexts=[_context(context) for context in each.contexts[:CONTEXTS_PER_ANSWER]],
        ),
    }


def _context(each: Context) -> dict[str, Any]:
    cells = [(cell.column, cell.before, cell.span, cell.after) for cell in each.cells]
    return {
        "position": each.position,
        "start": each.start,
        "support": each.support,
        **({"isMarked": True} if each.is_marked else {}),
        **_without_empty(section=each.section, cells=cells, text=() if cells else (each.before, each.span, each.after)),
    }


def _without_empty(**fields: object) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value or value == 0}
