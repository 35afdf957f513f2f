"""A comparison in words and tables, for the terminal and the report."""

import json
from collections import Counter
from collections.abc import Mapping
from itertools import islice
from typing import Any

from ambigqa_evidence.dataset.evidence import CAUSE_LABELS
from ambigqa_evidence.evaluation.diff.comparison import Diff
from ambigqa_evidence.evaluation.diff.questions import CHANGE_CAUSES, TEXT_CAUSES, AnswerChange, QuestionChange
from ambigqa_evidence.evaluation.intervals import Change
from ambigqa_evidence.evaluation.stats.figures import MEANS
from ambigqa_evidence.evaluation.stats.tables import ABSENT, Table, figure, interval_text, signed
from ambigqa_evidence.text import support_caveat

CHANGE_HEADER = ("", "before", "after", "difference", "95% interval", "")
BEYOND_NOISE = "beyond noise"


def settings_table(diff: Diff) -> Table:
    rows = [(name, _setting(each.before), _setting(each.after)) for name, each in (diff.settings or {}).items()]
    return Table("Settings that differ", ("", "before", "after"), rows)


def means_table(diff: Diff) -> Table:
    rows = []
    for name, mean in MEANS.items():
        if change := getattr(diff, name):
            rows.append(_change_row(mean.label, change, mean.decimals))
        chances = diff.before.chance_coverage, diff.after.chance_coverage
        if name == "supported_coverage" and chances != (None, None):
            rows.append(("by chance (whole build)", *map(figure, chances), ABSENT, ABSENT, ""))
    if diff.median_words:
        rows.append(_change_row("median words", diff.median_words, 0))
    return Table(f"Over the paired questions (shares in %, {diff.matcher} matcher)", CHANGE_HEADER, rows)


def detail_tables(diff: Diff) -> list[Table]:
    """The bins of the distributions and the causes of misses, where they changed."""

    def rows(changes: Mapping[str, Change] | None, labels: Mapping[str, str], decimals: int) -> list[tuple[str, ...]]:
        changed = ((key, change) for key, change in (changes or {}).items() if abs(change.difference) > 1e-9)
        return [_change_row(labels.get(key, key), change, decimals) for key, change in changed]

    named = {"articles": diff.articles, "words": diff.words, "covered answers": diff.covered_answers}
    bins = [(f"{name}: {row[0]}", *row[1:]) for name, changes in named.items() for row in rows(changes, {}, 1)]
    return [
        Table("Bins that changed (% of questions)", CHANGE_HEADER, bins),
        Table("Causes of misses that changed (answers)", CHANGE_HEADER, rows(diff.misses, CAUSE_LABELS, 0)),
    ]


def articles_table(title: str, articles: Mapping[str, int], limit: int | None) -> Table:
    rows = [(name, figure(count, 0)) for name, count in islice(articles.items(), limit)]
    shown = f"the commonest {len(rows)} of " if len(rows) < len(articles) else ""
    return Table(f"{title} ({shown}{len(articles):,})", ("title", "questions"), rows)


def texts_table(diff: Diff, limit: int | None) -> Table:
    """Replaced pages come first, since they are the likeliest to mislead."""
    counts = Counter(pair for each in diff.changes for pair in each.text_causes.items())
    changed = sorted(counts.most_common(), key=lambda each: list(TEXT_CAUSES).index(each[0][1]))
    rows = [(title, TEXT_CAUSES[cause], figure(count, 0)) for (title, cause), count in changed[:limit]]
    shown = f"{len(rows)} of " if len(rows) < len(changed) else ""
    return Table(f"Articles whose text changed ({shown}{len(changed):,})", ("title", "why", "questions"), rows)


def diff_notes(diff: Diff) -> list[str]:
    """The remarks under the tables."""
    notes = []
    if diff.settings is None:
        notes.append("Settings are not compared, since that needs the manifest of each build.")
    elif not diff.settings:
        notes.append("No setting or input differs.")
    if diff.questions and not (diff.articles_came or diff.articles_went):
        notes.append("No article came or went.")
    if changed := sum(bool(each.text_changed) for each in diff.changes):
        notes.append(f"An article's text changed for {changed:,} of the {diff.questions:,} paired questions.")
    if diff.supported_coverage:
        notes.extend(dict.fromkeys(filter(None, (support_caveat(each.language) for each in (diff.before, diff.after)))))
    return notes


def change_reasons(change: QuestionChange) -> list[str]:
    """A sentence for each answer that was gained or lost, each change of support, and each changed article."""
    return [
        *map(answer_change_text, change.answers),
        *(
            f'"{each.answer}" {"is now" if each.supported else "was"} supported by {each.article}, '
            f"{CHANGE_CAUSES[each.cause]}"
            for each in change.support
        ),
        *(f"{title} {TEXT_CAUSES[cause]}" for title, cause in change.text_causes.items()),
    ]


def answer_change_text(change: AnswerChange) -> str:
    cause = CHANGE_CAUSES[change.cause]
    if change.article is None:
        return f'"{change.answer}" is {cause}'
    verb, other_side = ("is now", "before") if change.found else ("was", "now")
    miss = f"; {other_side}: {CAUSE_LABELS.get(change.miss, change.miss)} ({change.miss})" if change.miss else ""
    words = f' as "{change.found_as}"' if change.found_as else ""
    return f'"{change.answer}" {verb} found{words} in {change.article}, {cause}{miss}'


def _change_row(label: str, change: Change, decimals: int) -> tuple[str, ...]:
    return (
        label,
        figure(change.before, decimals),
        figure(change.after, decimals),
        signed(change.difference, decimals),
        interval_text(change.interval, decimals, is_difference=True),
        BEYOND_NOISE if change.is_beyond_noise else "",
    )


def _setting(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ABSENT if value is None else value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
