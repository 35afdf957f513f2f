"""Test collections: a corpus, and with it queries and judgements in BEIR's or TREC's form."""

from collections import deque
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import partial
from typing import IO

import orjson

from ambigqa_evidence.dataset.passages import (
    BEIR_NAME,
    TSV_HEADER,
    TSV_NAME,
    Passage,
    fingerprint_of,
    passage_hash,
    run_tag,
    tsv_row,
)
from ambigqa_evidence.dataset.results import trec_id
from ambigqa_evidence.errors import InputError
from ambigqa_evidence.export.examples import Outcome, judgements, rank
from ambigqa_evidence.export.given_corpus import GivenCorpus
from ambigqa_evidence.export.job import ExportJob, Result
from ambigqa_evidence.export.labels import QuestionPassages
from ambigqa_evidence.export.settings import ExportSettings

PREFIX_LETTER = "p"


def write_passages(job: ExportJob) -> None:
    for split in job.splits:
        for asked in job.cut(split):
            _extend_tsv(job, asked)


def write_beir(job: ExportJob) -> None:
    """Write BEIR's files. The corpus and qrels come last, when it is known whether passage ids need a prefix."""
    spool = job.spool()
    texts: dict[str, str] = {}
    qrels: dict[str, list[tuple[str, str]]] = {split: [] for split in job.splits}
    for split in job.splits:
        for asked, outcome in _beside(job, split, partial(judgements, settings=job.settings)):
            for passage in _new_passages(asked):
                spool.write(orjson.dumps((passage.id, passage.title, passage.text), option=orjson.OPT_APPEND_NEWLINE))
            query, text = trec_id(asked.question.id), asked.question.text
            if query not in texts:
                job.write_json_line("queries.jsonl", {"_id": query, "text": text})
            if texts.setdefault(query, text) != text:
                raise InputError(
                    f"{job.splits[split].file}: the id {query!r} belongs to another question in an earlier file; "
                    "export each file to a folder of its own"
                )
            qrels[split] += [(query, passage_id) for passage_id in job.count(outcome)]
    passages = job.corpus.all_passages if isinstance(job.corpus, GivenCorpus) else partial(_spooled, spool)
    _write_beir_corpus(job, passages, texts)
    for split, pairs in qrels.items():
        rows = [tsv_row(query, job.id_prefix + passage_id, "1") for query, passage_id in pairs]
        job.write_lines(f"qrels/{split}.tsv", rows, header=tsv_row("query-id", "corpus-id", "score"))


def write_trec(job: ExportJob) -> None:
    """Write passages, topics, qrels and runs. The runs come last, since their tag is the corpus's fingerprint."""
    runs = {split: job.spool() for split in job.splits}
    for split, run in runs.items():
        for asked, (outcome, lines) in _beside(job, split, partial(_judged_and_ranked, settings=job.settings)):
            if not isinstance(job.corpus, GivenCorpus):
                _extend_tsv(job, asked)
            query = trec_id(asked.question.id)
            job.write_lines(f"{split}.topics.tsv", [f"{query}\t{' '.join(asked.question.text.split())}\n"])
            job.write_lines(f"{split}.qrels", [f"{query} 0 {each} 1\n" for each in job.count(outcome)])
            run.write(lines.encode())
    line_end = f" {run_tag(job.corpus.mark)}\n".encode()
    for split, run in runs.items():
        run.seek(0)
        while block := run.read(1 << 20):
            job.output(f"{split}.run").write(block.replace(b"\n", line_end))
    if isinstance(job.corpus, GivenCorpus):
        job.progress.note(
            "The .run of this export ranks only the passages of each question's own articles. "
            "For a run over the whole corpus, use `ambigqa-evidence retrieve`."
        )


def _write_beir_corpus(job: ExportJob, passages: Callable[[], Iterator[Passage]], queries: Collection[str]) -> None:
    if any(passage.id in queries for passage in passages()):
        job.id_prefix = PREFIX_LETTER
        while any(query.startswith(job.id_prefix) for query in queries):
            job.id_prefix += PREFIX_LETTER
        say = job.progress.warn if job.settings.corpus else job.progress.note  # the user's index has the plain ids
        say(
            f'Passage ids have the prefix "{job.id_prefix}" in this export, '
            "since a question has the id of a passage, and BEIR drops a hit whose id equals its query's."
        )
    elif job.is_given(job.folder / BEIR_NAME):
        return
    hashes = 0
    for passage in passages():
        passage_id = job.id_prefix + passage.id
        hashes += passage_hash(passage_id, passage.title, passage.text)
        job.write_json_line(BEIR_NAME, {"_id": passage_id, "title": passage.title, "text": passage.text})
    if job.id_prefix:
        job.prefixed_mark = replace(job.corpus.mark, fingerprint=fingerprint_of(hashes))


def _spooled(spool: IO[bytes]) -> Iterator[Passage]:
    spool.seek(0)
    return (Passage(*orjson.loads(line)) for line in spool)


def _new_passages(asked: QuestionPassages) -> Iterator[Passage]:
    return (passage for article in asked.articles for passage in article.new_passages)


def _beside(
    job: ExportJob, split: str, function: Callable[[QuestionPassages], Result]
) -> Iterator[tuple[QuestionPassages, Result]]:
    """Each question with its result. `itertools.tee` would hold dozens of questions more."""
    waiting: deque[QuestionPassages] = deque()

    def noted() -> Iterator[QuestionPassages]:
        for asked in job.cut(split):
            waiting.append(asked)
            yield asked

    return ((waiting.popleft(), result) for result in job.each(function, noted()))


def _judged_and_ranked(asked: QuestionPassages, settings: ExportSettings) -> tuple[Outcome, str]:
    """A question's judgements, and the lines of its run without their tag."""
    query, ranking = trec_id(asked.question.id), enumerate(rank(asked).items(), 1)
    lines = "".join(f"{query} Q0 {each.id} {place} {score}\n" for place, (each, score) in ranking)
    return judgements(asked, settings), lines


def _extend_tsv(job: ExportJob, asked: QuestionPassages) -> None:
    rows = [tsv_row(passage.id, passage.text, passage.title) for passage in _new_passages(asked)]
    job.write_lines(TSV_NAME, rows, header=TSV_HEADER)
