"""Grow a small dump's real articles into a larger dump, with questions whose logs have the shapes of real ones.

    python scripts/benchmarks/grow_dump.py SAMPLE_DUMP QUESTIONS_WITH_LOGS FOLDER --scale 10 --questions 2000

The folder gets a multistream dump with its index, and questions.json. With --parts N it gets parts/ in place of that
dump: N single bzip2 streams and their SHA256SUMS, named like Wikimedia's content exports. --talk gives it their mix of
namespaces. The same arguments give the same bytes.
"""

import argparse
import bz2
import json
import random
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice, pairwise
from pathlib import Path
from xml.sax.saxutils import escape

from grow_logs import grow_questions
from grow_pages import (
    EXPORT_MIX,
    HEADER,
    SHORT_MIX,
    TRAILER,
    WIKIPEDIA_MIX,
    GrownPage,
    grow_pages,
    page_xml,
    read_sample,
    shortened,
)

from ambigqa_evidence.io import atomic_output, atomic_outputs, sha256_of
from ambigqa_evidence.runtime import available_cores, start_workers

MULTISTREAM = "grown-multistream.xml.bz2"
INDEX = "grown-multistream-index.txt.bz2"
SINGLE_STREAM = "grown.xml.bz2"
PARTS = "parts"
QUESTIONS = "questions.json"
PAGES_IN_A_STREAM = 100


def in_streams(pages: Iterable[GrownPage], first_id: int = 1) -> Iterator[list[tuple[int, GrownPage]]]:
    numbered = zip(count(first_id), pages)
    while stream := list(islice(numbered, PAGES_IN_A_STREAM)):
        yield stream


def stream_xml(stream: Sequence[tuple[int, GrownPage]]) -> bytes:
    return "".join(page_xml(page, number) for number, page in stream).encode()


def write_multistream(pages: Sequence[GrownPage], folder: Path) -> None:
    lines = []
    with atomic_outputs([folder / MULTISTREAM, folder / INDEX]) as files, start_workers(None) as workers:
        dump = files[folder / MULTISTREAM]
        dump.write(bz2.compress(HEADER.encode()))
        compressed = workers.map(bz2.compress, map(stream_xml, in_streams(pages)))
        for stream, data in zip(in_streams(pages), compressed, strict=True):
            lines += [f"{dump.tell()}:{number}:{escape(page.title, {chr(34): '&quot;'})}\n" for number, page in stream]
            dump.write(data)
        dump.write(bz2.compress(TRAILER.encode()))
        files[folder / INDEX].write(bz2.compress("".join(lines).encode()))


def write_single_stream(pages: Sequence[GrownPage], path: Path, first_id: int = 1) -> None:
    with atomic_output(path) as file, bz2.open(file, "wb") as dump:
        dump.write(HEADER.encode())
        dump.writelines(map(stream_xml, in_streams(pages, first_id)))
        dump.write(TRAILER.encode())


def write_parts(pages: Sequence[GrownPage], folder: Path, parts: int) -> None:
    def write_part(ends: tuple[int, int]) -> str:
        start, end = ends
        path = folder / f"grown-2020-01-31-p{start + 1}p{end}.xml.bz2"
        write_single_stream(pages[start:end], path, start + 1)
        return f"{sha256_of(path)}  {path.name}\n"

    edges = sorted({len(pages) * number // parts for number in range(parts + 1)})
    with ThreadPoolExecutor(available_cores()) as threads:  # bz2 releases the GIL
        checksums = "".join(threads.map(write_part, pairwise(edges)))
    (folder / "SHA256SUMS").write_text(checksums)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sample", type=Path, help="a dump of real articles")
    parser.add_argument("logs", type=Path, help="AmbigNQ questions with logs")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--scale", type=float, default=1, help="the XML's size, as a multiple of the sample's")
    parser.add_argument("--questions", type=int, default=200)
    parser.add_argument("--short", action="store_true", help="hardly any pages but articles of a few sentences")
    parser.add_argument("--talk", action="store_true", help="also talk and user pages, as in a content export")
    parser.add_argument("--single-stream", action="store_true", help="also write the dump as one stream")
    parser.add_argument("--parts", type=int, default=0, help="write the dump as this many single streams")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args(arguments)

    chance = random.Random(options.seed)
    articles, sample_bytes = read_sample(options.sample)
    mix = EXPORT_MIX if options.talk else WIKIPEDIA_MIX
    if options.short:
        articles, mix = list(map(shortened, articles)), SHORT_MIX
    pages = grow_pages(articles, mix, round(options.scale * sample_bytes), chance)
    questions = grow_questions(options.logs, pages, options.questions, chance)
    with atomic_output(options.folder / QUESTIONS) as file:
        file.write(json.dumps(questions).encode())
    if options.parts:
        write_parts(pages, options.folder / PARTS, options.parts)
    else:
        write_multistream(pages, options.folder)
    if options.single_stream:
        write_single_stream(pages, options.folder / SINGLE_STREAM)
    kinds = ", ".join(f"{kind} {sum(page.kind == kind for page in pages):,}" for kind in mix)
    print(f"{options.folder}: {len(questions):,} questions, {len(pages):,} pages ({kinds})")


if __name__ == "__main__":
    main()
