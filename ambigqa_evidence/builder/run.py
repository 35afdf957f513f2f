"""A retriever's run as a source of candidates: reading it, and checking that it fits the questions."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ambigqa_evidence.dataset.passages import corpus_of_run, page_of_passage
from ambigqa_evidence.dataset.questions import QuestionSet
from ambigqa_evidence.dataset.results import ranking_of, read_run
from ambigqa_evidence.errors import InputError
from ambigqa_evidence.io import PathLike, require_file, sha256_of
from ambigqa_evidence.runtime import Progress

PAGE_ID = re.compile(r"(\d{1,18})(?:#\d+)?")  # as many digits as SQLite's integers hold; MIRACL adds "#" and a passage
EXPORTED_PASSAGE_ID = re.compile(r"[a-z]?[0-9a-f]+")  # an export's JSON files also give titles, and those will do


@dataclass(frozen=True, slots=True)
class Run:
    path: Path
    sha256: str
    rankings: Mapping[str, Sequence[str]]  # look a question up with `ranking_of`
    is_of_page_ids: bool  # decided for the whole file, since "1984" alone could be a title


def read_page_run(path: PathLike, sets: Sequence[QuestionSet], progress: Progress) -> Run:
    """Passages whose ids name their page stand for that page."""
    require_file(path, "a run")
    rankings = read_run(path, progress=progress)
    _check_questions(path, rankings, sets)
    documents = {document for ranking in rankings.values() for document in ranking}
    if all(map(EXPORTED_PASSAGE_ID.fullmatch, documents)) and corpus_of_run(path):
        raise InputError(
            f"{path}: this run names passages of an export, not pages; give a run of titles or page ids, "
            "or one over the passages that the corpus command writes"
        )
    pages = {document: _page_id(document) for document in documents}
    is_of_page_ids = all(pages.values())
    if is_of_page_ids:
        rankings = {name: list(dict.fromkeys(map(pages.__getitem__, each))) for name, each in rankings.items()}
    return Run(Path(path), sha256_of(path), rankings, is_of_page_ids)


def _page_id(document: str) -> str:
    """Empty if the document's name holds none."""
    named = PAGE_ID.fullmatch(document)
    return named[1] if named else str(page_of_passage(document) or "")


def _check_questions(path: PathLike, rankings: Mapping[str, Sequence[str]], sets: Sequence[QuestionSet]) -> None:
    texts: dict[str, str] = {}
    for each in sets:
        for question in each.questions:
            if question.id in rankings and texts.setdefault(question.id, question.text) != question.text:
                raise InputError(
                    f"{each.path}, question {question.id}: an earlier set has this id too, so {path} cannot tell "
                    "them apart; build each set with a run of its own"
                )
        if not any(ranking_of(question, rankings) for question in each.questions):
            raise InputError(
                f"{path}: ranks nothing for the questions of {each.path}; its ids look like {next(iter(rankings))!r} "
                f"and theirs like {each.questions[0].id!r}; make the run with the questions' ids, "
                'or as JSON with each "question" and no id'
            )
