"""A retriever's results: a TREC run, or JSON records of titles."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, pairwise
from urllib.parse import quote

from ambigqa_evidence.dataset.questions.fields import add_unique_id
from ambigqa_evidence.errors import InputError, warn
from ambigqa_evidence.io import (
    PathLike,
    Record,
    parse_records,
    read_chunks,
    shown,
    split_lines,
    starts_as_json,
    with_known_names,
)
from ambigqa_evidence.io.field_paths import find
from ambigqa_evidence.model import Question
from ambigqa_evidence.runtime import SILENT, Progress

QUERY_FIELDS = ("id", "qid", "question_id", "query_id", "_id")
LIST_FIELDS = ("titles", "docs", "documents", "docids", "doc_ids", "pages", "hits", "results", "ctxs", "contexts")
# What names a hit, in order of preference.
ARTICLE_FIELDS = ("title", "wikipedia_title", "docid", "doc_id", "id", "page_id", "wikipedia_id")
NEEDS_ESCAPE = re.compile(r"[\s%]|^#")
TREC_HEADER = re.compile(r"(qid|query\S*|topic)\s.*\bscore\b", re.IGNORECASE)
DPR_PREFIX = "wiki:"  # DPR's results put it before the ids of DPR's own corpus

Ranking = dict[str, float | None]  # documents, best first, with their scores where the run has any
ScoreAndRank = tuple[float, float]  # a document's score, and its rank negated: the greater, the better


def read_run(
    path: PathLike, *, hit_fields: Sequence[str] = ARTICLE_FIELDS, progress: Progress = SILENT
) -> dict[str, list[str]]:
    """Each question's documents, best first. Both are named as the run names them."""
    run = read_scored_run(path, hit_fields=hit_fields, progress=progress)
    return {query: list(run.pop(query)) for query in list(run)}


def read_scored_run(
    path: PathLike, *, hit_fields: Sequence[str] = ARTICLE_FIELDS, progress: Progress = SILENT
) -> dict[str, Ranking]:
    """As `read_run`, with each document's score."""
    is_json, chunks = starts_as_json(read_chunks(path))
    file = str(path)
    if is_json:
        run = _json_run(parse_records(chunks, file), hit_fields)
    else:
        rankings = _trec_rankings(split_lines(chunks, file), file)
        if _scores_rise(rankings.values()):
            progress.warn(f"{file}: its worst ranks have the highest scores, which win; negate any distances")
        run = {}
        for query in list(rankings):
            documents = rankings.pop(query)
            run[query] = {document: documents[document][0] for document in by_score(documents)}
    if not run:
        raise InputError(f"{path}: the run is empty; check the step that wrote it")
    return run


def names_in_a_run(question: Question) -> tuple[str, ...]:
    """DPR's results have no ids, and neither has NQ-open, so a run may also give the question itself."""
    return question.id, trec_id(question.id), _single_spaced(question.text)


def ranking_of(question: Question, run: Mapping[str, Sequence[str]]) -> Sequence[str]:
    return next((run[name] for name in names_in_a_run(question) if name in run), ())


def trec_id(question_id: str) -> str:
    """A question's id without white space, which is percent-encoded."""
    return NEEDS_ESCAPE.sub(lambda character: quote(character[0]), question_id)


def by_score(scores: Mapping[str, float] | Mapping[str, ScoreAndRank]) -> list[str]:
    """Best first. A tie goes to the greater document id, as in trec_eval."""
    return sorted(scores, key=lambda document: (scores[document], document), reverse=True)


def _single_spaced(text: str) -> str:
    return " ".join(text.split())


def _trec_rankings(lines: Iterable[str], file: str) -> dict[str, dict[str, ScoreAndRank]]:
    """Unlike in trec_eval, ranks settle equal scores: a retriever without scores writes the same one throughout."""
    rankings: dict[str, dict[str, ScoreAndRank]] = {}
    tags: dict[str, str] = {}
    is_mixed = False
    for number, line in enumerate(map(str.strip, lines), 1):
        if not line or line.startswith("#"):
            continue
        row = _trec_row(line)
        if row is None:
            if not rankings and TREC_HEADER.match(line):
                continue
            raise InputError(
                f"{file}, line {number}: {shown(line)} is no line of a TREC run; "
                "write six columns: question id, Q0, document, rank, score, tag"
            )
        query, document, order, tag = row
        if tags.setdefault(query, tag) != tag and not is_mixed:
            is_mixed = True
            warn(
                f"{file}, line {number}: question {shown(query)} has the tags {shown(tags[query])} and {shown(tag)}, "
                "so two runs are ranked as one, by their scores; give each run a file of its own"
            )
        documents = rankings.setdefault(query, {})
        # A passage retriever's run, mapped to pages, names a page once for each of its passages.
        documents[document] = max(order, documents.get(document, order))
    return rankings


def _scores_rise(rankings: Iterable[Mapping[str, ScoreAndRank]]) -> bool:
    """Whether a higher score mostly goes with a worse rank. Ties, which rounding makes common, say nothing."""
    steps = (step for ranking in rankings for step in pairwise(sorted(ranking.values())))
    return sum((high[1] < low[1]) - (high[1] > low[1]) for low, high in steps if low[0] < high[0]) > 0


def _trec_row(line: str) -> tuple[str, str, ScoreAndRank, str] | None:
    """The query, document, order and tag. A title with spaces takes several columns, so count from both ends."""
    try:
        query, _, rest = line.split(None, 2)
        document, rank, score, tag = rest.rsplit(None, 3)
        order = float(score.replace(",", ".")), -float(rank)
    except ValueError:
        return None
    return None if any(map(math.isnan, order)) else (query, document, order, tag)


def _json_run(records: Iterable[Record], hit_fields: Sequence[str]) -> dict[str, Ranking]:
    run: dict[str, Ranking] = {}
    places: dict[str, str] = {}
    for record in chain.from_iterable(map(_unkeyed, records)):
        record = with_known_names(record, (*QUERY_FIELDS, *LIST_FIELDS, "question"))
        if record.get("question") and not record.get(*QUERY_FIELDS):  # data sets do repeat a text
            text = _single_spaced(record.field("question").text())
            run.setdefault(text, _documents(record.field(*LIST_FIELDS), hit_fields))
            continue
        for query, documents in _rankings(record):
            add_unique_id(query, documents, places)
            run[query] = _documents(documents, hit_fields)
    return run


def _unkeyed(record: Record) -> list[Record]:
    """Pyserini's DPR results stand under the question's position, which is no id, so they go by the question."""
    entries = [entry for _, entry in record.entries()]
    are_results = all(
        isinstance(entry.value, dict) and {"question", "contexts"} <= entry.value.keys() for entry in entries
    )
    return entries if are_results else [record]


def _rankings(record: Record) -> Iterator[tuple[str, Record]]:
    if "output" in record.mapping() and (pages := find(record, "output.0.provenance")):  # KILT's form
        yield record.field(*QUERY_FIELDS).identifier(), pages
    elif any(name in record.mapping() for name in (*QUERY_FIELDS, *LIST_FIELDS)):
        yield record.field(*QUERY_FIELDS).identifier(), record.field(*LIST_FIELDS)
    else:
        yield from ((replace(field, value=key).identifier(), field) for key, field in record.entries())


def _documents(field: Record, hit_fields: Sequence[str]) -> Ranking:
    """A list, best first, or BEIR's object of scores."""
    if isinstance(field.value, dict):
        scores = {document: _score(score) for document, score in field.entries()}
        return {document: scores[document] for document in by_score(scores)}
    ranking: Ranking = {}
    for hit in _in_order(field, hit_fields):
        ranking.setdefault((hit.field(*hit_fields) if isinstance(hit.value, dict) else hit).label(), _score_of(hit))
    return ranking


def _in_order(field: Record, hit_fields: Sequence[str]) -> list[Record]:
    """The hits by their `rank` if each has one, else as listed."""
    hits = field.elements()
    if not all(isinstance(hit.value, dict) for hit in hits):
        return hits
    hits = [with_known_names(hit, (*hit_fields, "rank", "score")) for hit in hits]
    if all(hit.get("rank") for hit in hits):
        return sorted(hits, key=lambda hit: hit.field("rank").integer())
    scores = [score for hit in hits if (score := _score_of(hit)) is not None]
    if len(scores) == len(hits) and scores != sorted(scores, reverse=True):
        warn(f"{field.file}: its hits are not listed by falling score; their order counts, so list the best first")
    return hits


def _score_of(hit: Record) -> float | None:
    """DPR and Pyserini write a score as a string."""
    try:
        score = float(hit.value["score"])
    except (KeyError, TypeError, ValueError, OverflowError):
        return None
    return None if math.isnan(score) else score


def _score(field: Record) -> float:
    if not isinstance(field.value, int | float) or field.value != field.value:
        raise field.mistyped("a score")
    return field.value
