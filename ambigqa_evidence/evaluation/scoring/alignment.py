"""Lining a reader's output up with the questions, and noticing one that was made for other questions."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar
from unicodedata import normalize

from ambigqa_evidence.dataset.results import SystemOutput, names_in_a_run
from ambigqa_evidence.errors import warn
from ambigqa_evidence.evaluation.scoring.gold import Gold
from ambigqa_evidence.io import shown
from ambigqa_evidence.model import Question

Value = TypeVar("Value")

WORD = re.compile(r"\w+")
CHOICE_LETTER = re.compile(r"\W*[A-J]\W*")
SHARE_OF_SHARED_WORDS = 0.75  # a system may put the question in a prompt, or rewrite it


def names_in(output: SystemOutput) -> set[str]:
    """All by which it names questions."""
    return {*output.answers, *(" ".join(text.split()) for text in output.questions.values())}


def by_question(questions: Iterable[Question], given: Mapping[str, Value]) -> dict[str, Value]:
    """A system's output by question id. Where a benchmark has no ids, the system may give the question's text."""
    names = (
        (question, next((name for name in names_in_a_run(question) if name in given), None)) for question in questions
    )
    return {question.id: given[name] for question, name in names if name is not None}


def aligned(output: SystemOutput, gold: Gold, system: str) -> SystemOutput:
    """The output with the question's text in the place of each id that the questions do not have."""
    _warn_of_other_questions(output, gold, system)
    _warn_of_letters(output, gold.questions, system)
    _warn_of_accents(output, gold.questions, system)
    answered = {
        " ".join(each.text.split())
        for each in gold.questions
        if not output.answers.keys().isdisjoint(names_in_a_run(each))
    }
    known = {name for question in gold.questions for name in names_in_a_run(question)}
    texts = {key: " ".join(text.split()) for key, text in output.questions.items() if key not in known}
    repeats = Counter(texts.values())
    names = {key: text for key, text in texts.items() if text in known and text not in answered and repeats[text] == 1}
    return replace(
        output,
        answers={names.get(key, key): value for key, value in output.answers.items()},
        pages={names.get(key, key): value for key, value in output.pages.items()},
    )


def _warn_of_other_questions(output: SystemOutput, gold: Gold, system: str) -> None:
    """Ids such as `dev_0` recur in every data set, and row numbers shift."""
    given = by_question(gold.questions, output.questions)
    others = [each for each in gold.questions if each.id in given and not _holds(given[each.id], each.text)]
    if others:
        first = others[0]
        warn(
            f"{system}: {len(others):,} of its ids stand beside another question than in {gold.name}, such as "
            f"{shown(first.id)}: {shown(given[first.id])}, and not {shown(first.text)}; "
            "check that both are of the same data set and split"
        )


def _holds(given: str, question: str) -> bool:
    words, text = set(WORD.findall(question.casefold())), given.casefold()
    return sum(word in text for word in words) >= SHARE_OF_SHARED_WORDS * len(words)


def _warn_of_letters(output: SystemOutput, questions: Sequence[Question], system: str) -> None:
    answers = [item.answer for items in output.answers.values() for item in items if item.answer.strip()]
    aliases = (alias for question in questions for alias in question.aliases)
    if (
        len(answers) > 1
        and all(map(CHOICE_LETTER.fullmatch, answers))
        and not all(map(CHOICE_LETTER.fullmatch, aliases))
    ):
        warn(f"{system}: every prediction is a letter, but answers are compared as text; give each choice's text")


def _warn_of_accents(output: SystemOutput, questions: Sequence[Question], system: str) -> None:
    """The official scripts compare code points, and so must we, to give their figures."""
    given = by_question(questions, output.answers)
    for question in questions:
        for answer in (item.answer.lower() for item in given.get(question.id, ()) if not item.answer.isascii()):
            aliases = [alias.lower() for alias in question.aliases]
            if answer not in aliases and normalize("NFC", answer) in (normalize("NFC", alias) for alias in aliases):
                warn(
                    f"{system}: the prediction for {shown(question.id)} differs from the answer only in how its "
                    "accents are stored, which official scripts count as wrong; convert both files to Unicode's NFC"
                )
                return
