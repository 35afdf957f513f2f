"""BM25 over a passage corpus, written as a TREC run. Needs the search extra."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from operator import index
from pathlib import Path

from ambigqa_evidence.dataset.passages import corpus_manifest_of, passage_files, read_passages, run_tag
from ambigqa_evidence.dataset.questions import read_questions
from ambigqa_evidence.dataset.results import trec_id
from ambigqa_evidence.errors import InputError, OptionError
from ambigqa_evidence.extract import text_writer_for
from ambigqa_evidence.io import PathLike, atomic_output, refuse_overwriting, require_file, shown
from ambigqa_evidence.language import UNKNOWN, check_language, language_of_document, read_language
from ambigqa_evidence.options import import_extra, require_at_least
from ambigqa_evidence.runtime import SILENT, Progress, start_workers
from ambigqa_evidence.signature import signature_of

__all__ = ["RetrievalSummary", "retrieve_passages"]

PASSAGES_TO_TELL_THE_LANGUAGE = 20


@dataclass(frozen=True, slots=True)
class RetrievalSummary:
    """What `retrieve_passages` wrote."""

    run: Path
    questions: int
    passages: int  # in the corpus
    fingerprint: str  # of the corpus
    signature: str
    warnings: tuple[str, ...] = ()


def retrieve_passages(
    corpus: PathLike,
    questions: PathLike | Iterable[PathLike],
    output: PathLike,
    *,
    depth: int = 100,
    fields: Mapping[str, str] | None = None,
    language: str | None = None,
    workers: int | None = 1,
    cache: PathLike | None = None,
    progress: Progress = SILENT,
) -> RetrievalSummary:
    """Write each question's `depth` best passages as a TREC run, as the `retrieve` command does.

    `corpus` is a passage file, or a folder that `corpus` or `export` wrote. Its index is made once, in the cache.
    `language` defaults to the one in the corpus's manifest.
    """
    require_at_least("depth", index(depth), 1)
    import_extra("tantivy", "search")
    from ambigqa_evidence.retrieve.passage_index import open_passage_index

    paths = [questions] if isinstance(questions, str | os.PathLike) else list(questions)
    files = passage_files(corpus)
    for file in files:
        require_file(file, "a corpus")
    refuse_overwriting(output, [*paths, *files])
    language = check_language(language) if language else _language_of(corpus, progress)
    texts = _read_texts(paths, fields, language, progress)
    without_hits: list[str] = []
    repeated: list[str] = []

    def lines_of(rankings: Iterable[Iterable[tuple[float, str]]], tag: str) -> Iterator[bytes]:
        for query, hits in zip(texts, rankings, strict=True):
            scores: dict[str, float] = {}
            for score, passage in hits:
                if passage in scores and not repeated:
                    repeated.append(passage)
                scores.setdefault(passage, score)
            if not scores:
                without_hits.append(query)
            for rank, (passage, score) in enumerate(scores.items(), 1):
                yield f"{query} Q0 {passage} {rank} {score} {tag}\n".encode()

    with (
        atomic_output(output) as run,
        start_workers(workers) as started,
        open_passage_index(corpus, language, started, cache, progress) as passages,
    ):
        rankings = passages.rank(list(texts.values()), depth)
        text_writer_for(Path(output))(run, lines_of(rankings, run_tag(passages.mark)))
        if len(without_hits) == len(texts):
            raise InputError(f"{corpus}: no passage shares a word with any question; check the corpus and --language")
    warnings = [f"{corpus}: several passages have the id {shown(id)}; give each its own" for id in repeated]
    if without_hits:
        warnings.append(
            f"{len(without_hits):,} of {len(texts):,} questions share no word with any passage, "
            f"and are not in the run, such as {shown(without_hits[0])}"
        )
    for warning in warnings:
        progress.warn(warning)
    signature = signature_of({"retriever": "bm25", "depth": depth, "language": language})
    return RetrievalSummary(Path(output), len(texts), passages.size, passages.mark.fingerprint, signature, (*warnings,))


def _language_of(corpus: PathLike, progress: Progress) -> str:
    """The language that the corpus's manifest records, else English if it reads as English."""
    manifest = corpus_manifest_of(corpus)
    if manifest and (recorded := read_language(manifest.settings.get("language") or "")):
        return recorded
    sample = " ".join(passage.text for passage in islice(read_passages(corpus), PASSAGES_TO_TELL_THE_LANGUAGE))
    language = language_of_document(sample, None)
    if language == UNKNOWN:
        progress.warn(f"{corpus} does not read as English and names no language, so no word is stemmed; add --language")
    return language


def _read_texts(
    paths: list[PathLike], fields: Mapping[str, str] | None, language: str, progress: Progress
) -> dict[str, str]:
    """Each question's text, by its id in the run."""
    if not paths:
        raise OptionError("questions is empty; name a file")
    texts: dict[str, str] = {}
    for path in paths:
        for questions in read_questions(path, fields=fields, language=None if language == UNKNOWN else language):
            progress.note(questions.description)
            for question in questions:
                if texts.setdefault(trec_id(question.id), question.text) != question.text:
                    raise InputError(
                        f"{path}, question {question.id}: an earlier set has this id too, so a run could not tell "
                        "them apart; retrieve for each set on its own"
                    )
    return texts
