"""Signs that a file of questions is not read as it was meant."""

import re
from collections.abc import Collection, Iterable, Mapping

from ambigqa_evidence.dataset.questions.yes_no import VERDICTS
from ambigqa_evidence.errors import warn
from ambigqa_evidence.io import listed, shown
from ambigqa_evidence.io.field_paths import folded
from ambigqa_evidence.model import Question

ABOUT_ANSWERS = re.compile("answer|alias", re.IGNORECASE)
PERHAPS_ANSWERS = re.compile(
    "answer|alias|annotation|label|target|truth|reference|solution|^gold$|^ans$", re.IGNORECASE
)
ABOUT_PAGES = re.compile("gold|page|wiki_?(link|url|title)", re.IGNORECASE)
# An escape, an optional group, a wildcard, a class of characters, or alternatives.
PATTERN = re.compile(r"\\[bdswW.$]|\)[?*]|\.[*+?]|\[\w-\w\]|\w\[\w+\]|\][*+?]|\S\|\S|\w ?\?\w")
# Two thirds of CuratedTREC's questions have such an answer. Other benchmarks have a few among thousands.
SHARE_OF_PATTERNS = 0.1


def warn_of_unread(file: str, unread: Iterable[str], fields: Mapping[str, str], has_answers: bool) -> None:
    """Name the unread fields or columns that may hold answers or gold pages."""
    names = list(unread)
    for part, content, about in (
        ("answers", "answers", ABOUT_ANSWERS if has_answers else PERHAPS_ANSWERS),
        ("pages", "gold pages", ABOUT_PAGES),
    ):
        if part in fields:  # the user has chosen, so only a numbered twin is in doubt
            doubtful = [name for name in names if _unnumbered(name) == _unnumbered(fields[part])]
        else:
            doubtful = list(filter(about.search, names))
        if doubtful:
            warn(f"{file}: not read: {listed(doubtful)}; if {content} stand there, give --field {part}=NAME")
        names = [name for name in names if name not in doubtful and not about.search(name)]


def warn_of_patterns(file: str, questions: Collection[Question]) -> None:
    patterns = [found for question in questions if (found := next(filter(PATTERN.search, question.aliases), None))]
    if patterns and len(patterns) >= SHARE_OF_PATTERNS * len(questions):
        warn(
            f"{file}: the answers of {len(patterns):,} of its {len(questions):,} questions look like patterns (regular "
            f"expressions), such as {shown(patterns[0])}, but are taken as plain text; list each answer's spellings, "
            "or score with `evaluate --matcher regex`"
        )


def warn_of_verdicts(file: str, questions: Collection[Question]) -> None:
    """One answer "supports" may be a word to find. A file of such answers holds labels."""
    aliases = (alias for question in questions for alias in question.aliases[:1])
    labels = [alias for alias in aliases if alias.upper() in VERDICTS and alias not in VERDICTS]
    if len(labels) > max(1, len(questions) / 2):
        warn(
            f"{file}: answers such as {shown(labels[0])} look like verdicts, but are looked for as words, so their "
            "coverage means nothing; write them in capitals"
        )


def _unnumbered(name: str) -> str:
    return folded(name).rstrip("0123456789")
