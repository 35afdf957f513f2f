"""Passage ids and corpus fingerprints, by which a run is never scored against another corpus than its own.

A fingerprint is the sum of the passages' hashes. So it does not depend on their order, file format or folder.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from xxhash import xxh3_64_hexdigest, xxh3_64_intdigest, xxh3_128_hexdigest

from ambigqa_evidence.dataset.passages.corpus_manifests import (
    CONTENT_IDS,
    CorpusMark,
    corpus_manifest_of,
    recorded_corpus,
)
from ambigqa_evidence.dataset.passages.files import PAGE_PASSAGE_ID, Passage
from ambigqa_evidence.errors import InputError, warn
from ambigqa_evidence.io import PathLike, parse_records, read_chunks, shown, starts_as_json

HASH_RANGE = 1 << 64
CONTENT_ID_DIGITS = 20
RUN_TAG = re.compile(r"\sbm25-passages-(serial|content)-([0-9a-f]{16})\b")
EARLY_RUN_LINE = re.compile(r"\S+\s+Q0\s+[0-9]+\s+\S+\s+\S+\s+bm25\s*$", re.MULTILINE)  # of the first release's export
RECORDS_TO_COMPARE = 20
SHARE_OF_RESPELT_TITLES = 0.1


def page_passage_id(page_id: int, title: str, heading: str, text: str, repeats: int) -> str:
    """The id of a passage in a dump's corpus. `repeats` counts its earlier copies under such a heading on the page.

    The heading tells apart the copies in two sections, so that removing one does not rename the other.
    """
    content = f"{title}\n{heading}\n{text}".encode()
    return f"{page_id}-{xxh3_64_hexdigest(content, seed=repeats)}"


def page_of_passage(passage_id: str) -> int | None:
    """The page of a passage in a dump's corpus, or None for any other id."""
    parts = PAGE_PASSAGE_ID.fullmatch(passage_id)
    return int(parts[1]) if parts else None


def content_id(title: str, text: str) -> str:
    """An id that depends on a passage alone. Its first letter keeps spreadsheets from reading it as a number."""
    return "c" + xxh3_128_hexdigest(f"{title}\n{text}".encode())[:CONTENT_ID_DIGITS]


def passage_hash(passage_id: str, title: str, text: str) -> int:
    """The same whether the title is a field of its own or the first line of the text."""
    content = f"{passage_id}\n{title}\n{text}" if title else f"{passage_id}\n{text}"
    return xxh3_64_intdigest(content.encode(errors="surrogatepass"))


def fingerprint_of(sum_of_hashes: int) -> str:
    return f"{sum_of_hashes % HASH_RANGE:016x}"


def run_tag(corpus: CorpusMark) -> str:
    """The last column of an export's TREC run."""
    return f"bm25-passages-{corpus.ids}-{corpus.fingerprint}"


def corpus_of_run(run: PathLike) -> CorpusMark | None:
    """The corpus whose passages an export's file names: by a TREC run's tag, else by the manifest beside the file."""
    if not Path(run).is_file():  # a pipe can be read only once
        return None
    is_json, chunks = starts_as_json(read_chunks(run))
    tags = set() if is_json else {tag for chunk in chunks for tag in RUN_TAG.findall(chunk)}
    marks = [CorpusMark(*tag) for tag in sorted(tags)]
    if len(marks) > 1 and any(mark.ids != CONTENT_IDS for mark in marks):
        raise InputError(
            f"{run}: it joins the runs of several exports, in which one id names different passages; "
            "export all the splits at once by naming their folder, or use --ids content"
        )
    return marks[0] if marks else recorded_corpus(Path(run))


def from_same_corpus(passages: Iterable[Passage], run: PathLike, corpus: PathLike) -> Iterator[Passage]:
    """The passages of `corpus`. After the last, raises an error if the run's serial ids are of another corpus."""
    mark = corpus_of_run(run)
    if mark is None:
        yield from _checked_without_fingerprint(passages, run, corpus)
        return
    if mark.ids == CONTENT_IDS:
        yield from passages
        return
    hashes = 0
    for passage in passages:
        hashes += passage_hash(passage.id, passage.title, passage.text)
        yield passage
    if fingerprint_of(hashes) != mark.fingerprint:
        raise InputError(
            f"{run}: its ids are those of the corpus {mark.fingerprint}, but {corpus} is another corpus "
            f"({fingerprint_of(hashes)}); give the passages that this run was made from, or make the run again"
        )


def _checked_without_fingerprint(passages: Iterable[Passage], run: PathLike, corpus: PathLike) -> Iterator[Passage]:
    """Warn by what else a run shows of its corpus: the titles of its hits, or the tag of an export without one."""
    is_json, chunks = starts_as_json(read_chunks(run)) if Path(run).is_file() else (False, iter(()))
    titles = _titles_of_hits(chunks, run) if is_json else {}
    if not is_json and EARLY_RUN_LINE.search(next(chunks, "")):
        manifest = corpus_manifest_of(corpus)
        if manifest and manifest.corpus and manifest.corpus.ids != CONTENT_IDS:
            warn(
                f"{run}: it has no fingerprint, like a run from an earlier release's export, and {corpus} is a newer "
                "export whose serial ids may name other passages; unless it was retrieved from there, export both again"
            )
    compared, differing = 0, []
    for passage in passages:
        if passage.id in titles and passage.title:
            compared += 1
            differing += [passage] if _letters(titles[passage.id]) != _letters(passage.title) else []
        yield passage
    if len(differing) > SHARE_OF_RESPELT_TITLES * compared:
        first = differing[0]
        warn(
            f"{run}: its passage {shown(first.id)} has the title {shown(titles[first.id])}, but {shown(first.title)} "
            f"in {corpus}, as if it were of another corpus; give the corpus that the run was retrieved from"
        )


def _titles_of_hits(chunks: Iterator[str], run: PathLike) -> dict[str, str]:
    """By id, from the first records of a run in DPR's or FiD's form."""
    titles = {}
    for record in islice(parse_records(chunks, str(run)), RECORDS_TO_COMPARE):
        with suppress(InputError):  # another form
            for hit in record.field("ctxs").elements():
                titles[hit.field("id").label().rpartition(":")[2]] = hit.field("title").label()
    return titles


def _letters(title: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", title))).casefold()
