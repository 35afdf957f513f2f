"""The questions of a grown dump, for grow_dump.py.

Each copies a real question: its text, searches, clicks and repeated titles, and its numbers of answers and aliases.
Only the titles, snippets and answers are replaced, by those of grown pages.
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from grow_pages import PARAGRAPH, GrownPage

from ambigqa_evidence.dataset.questions import read_questions
from ambigqa_evidence.model import Annotation, Question

# Where an ordinary title leads, in per cent. A "repeat" is an article that other questions have too.
TITLE_SHARES = {"article": 74, "stub": 12, "redirect": 5, "repeat": 8, "absent": 1}
SHARE_OF_ANSWERS_IN_CLICKS = 0.8  # near the release's coverage
WORDS_IN_A_LONG_TITLE = 6
OTHER_NAMESPACE = re.compile(r"(?:Category|File|Portal|Talk|Template|User|Wikipedia)(?: talk)?:")
MARKUP = re.compile(r"<ref.*?(?:/>|</ref>)|\{\{.*?\}\}|\[\[(?:[^\[\]|]*\|)?|\]\]|''+")
NAME_OR_YEAR = re.compile(r"\b[A-Z][a-z]+(?: [A-Z][a-z]+){1,2}\b|\b(?:1[6-9]|20)\d\d\b")
SNIPPET_CHARACTERS = 260

Decks = Mapping[str, Iterator[GrownPage]]


def grow_questions(logs: Path, pages: Sequence[GrownPage], count: int, chance: random.Random) -> list[dict[str, Any]]:
    models = [question for each in read_questions(logs) for question in each.questions if question.log]
    decks = _decks(pages, chance)
    return [_imitate(model, decks, chance) for model in islice(cycle(models), count)]


def _decks(pages: Sequence[GrownPage], chance: random.Random) -> Decks:
    """Pages are dealt, not drawn: real questions share few articles, however small the dump."""
    kinds: dict[str, list[GrownPage]] = defaultdict(list)
    for page in chance.sample(pages, len(pages)):
        is_long = page.kind in ("article", "stub") and len(page.title.split()) >= WORDS_IN_A_LONG_TITLE
        kinds["long title" if is_long else page.kind].append(page)
    articles = kinds["article"] or kinds["stub"]
    kinds["repeat"] = articles[: 1 + len(articles) // 50]
    kinds["absent"] = [GrownPage("absent", f"Former {page.title}", "") for page in articles]
    stubs = cycle(kinds["stub"])
    return defaultdict(lambda: stubs, {kind: cycle(deck) for kind, deck in kinds.items() if deck and kind != "stub"})


def _imitate(model: Question, decks: Decks, chance: random.Random) -> dict[str, Any]:
    assert model.log
    seen = [result.title for search in model.log.searches for result in search.results]
    stand_ins = {title: _stand_in(title, decks, chance) for title in dict.fromkeys([*seen, *model.log.clicked])}
    phrases = [phrase for title in model.log.clicked for phrase in NAME_OR_YEAR.findall(stand_ins[title][1])]
    results = {
        title: {"title": logged, "snippet": prose[:SNIPPET_CHARACTERS]} for title, (logged, prose) in stand_ins.items()
    }
    return {
        "id": str(chance.getrandbits(64) - 2**63),
        "question": model.text,
        "annotations": [_annotation(annotation, phrases, chance) for annotation in model.annotations],
        "viewed_doc_titles": [stand_ins[title][0] for title in model.log.clicked],
        "used_queries": [
            {"query": search.query, "results": [results[result.title] for result in search.results]}
            for search in model.log.searches
        ],
    }


def _stand_in(real_title: str, decks: Decks, chance: random.Random) -> tuple[str, str]:
    """A title of the same sort, as a log would show it, and roughly the prose of its page."""
    if is_cut_off := real_title.endswith(" ..."):
        kind = "long title"
    elif OTHER_NAMESPACE.match(real_title):
        kind = "other"
    elif real_title.endswith("(disambiguation)"):
        kind = "disambiguation"
    else:
        (kind,) = chance.choices(list(TITLE_SHARES), list(TITLE_SHARES.values()))
    page = next(decks[kind])
    prose = MARKUP.sub("", " ".join(PARAGRAPH.findall((page.target or page).wikitext)))
    return f"{page.title.rpartition(' ')[0]} ..." if is_cut_off else page.title, prose


def _annotation(model: Annotation, phrases: Sequence[str], chance: random.Random) -> dict[str, Any]:
    """An answer that is not replaced is a real one, which these pages seldom hold."""
    pairs = []
    for answer in model.answers:
        aliases = list(answer.aliases)
        if phrases and chance.random() < SHARE_OF_ANSWERS_IN_CLICKS:
            aliases[0] = chance.choice(phrases)
        pairs.append({"question": answer.question, "answer": aliases})
    if model.single:
        return {"type": "singleAnswer", "answer": pairs[0]["answer"]}
    return {"type": "multipleQAs", "qaPairs": pairs}
