"""A first build from processed copies, beside a release's from plain XML: CPU for each GB of text, and memory.

The copies repeat the text of a sample dump under new titles. Each build has an empty cache and one worker.
"""

import argparse
import json
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from urllib.parse import quote
from xml.sax.saxutils import escape

from timing import COMMAND, judge, run_python

WORDS_IN_A_WINDOW, WINDOWS_IN_AN_ARTICLE = 100, 7  # DPR has 21 million windows of 3.2 million articles
WORDS_TO_A_LINK = 20
DPR_PASSAGES = 21_015_324
QUESTIONS = 20
WRITE_TEXTS = """
import json, sys
from ambigqa_evidence.render import parse_page
from ambigqa_evidence.wiki.dump import open_dump, read_pages
dump = open_dump(sys.argv[1])
pages = [page for page in read_pages(next(dump.shards()), dump.site) if not page.namespace and not page.redirect]
json.dump([[page.wikitext, parse_page(page, dump.site).text] for page in pages], open(sys.argv[2], "w"))
"""
WRITE_PARQUET = """
import os, sys, pyarrow.json, pyarrow.parquet
with pyarrow.json.open_json(sys.argv[1]) as rows, pyarrow.parquet.ParquetWriter(sys.argv[1] + "2", rows.schema) as file:
    for batch in rows:
        file.write(batch)
os.replace(sys.argv[1] + "2", sys.argv[1])
"""

Lines = Iterator[tuple[str, str]]  # a record as the file spells it, and its text


def title(number: int) -> str:
    return f"Field {number * 7919 % 10_000_019}"


def windows(texts: list[str]) -> Iterator[str]:
    words = " ".join(texts).split()
    return cycle([" ".join(words[at : at + WORDS_IN_A_WINDOW]) for at in range(0, len(words), WORDS_IN_A_WINDOW)][:-1])


def dpr(texts: list[str]) -> Lines:
    yield "id\ttext\ttitle\n", ""
    for at, text in enumerate(windows(texts)):
        yield '{}\t"{}"\t{}\n'.format(at + 1, text.replace('"', '""'), title(at // WINDOWS_IN_AN_ARTICLE)), text


def flashrag(texts: list[str], interleaved: int = 100) -> Lines:
    for at, text in enumerate(windows(texts)):
        number = at // (interleaved * WINDOWS_IN_AN_ARTICLE) * interleaved + at % interleaved
        yield json.dumps({"id": str(at), "contents": f'"{title(number)}"\n{text}'}) + "\n", text


def scattered(texts: list[str]) -> Lines:
    """The worst case: no two passages of an article share a shard."""
    return flashrag(texts, 20_000)


def hugging_face(texts: list[str]) -> Lines:
    articles = (" ".join(part) for part in zip(*[windows(texts)] * 5, strict=True))  # theirs average 3 kB
    for at, text in enumerate(articles):
        url = f"https://en.wikipedia.org/wiki/{title(at).replace(' ', '%20')}"
        yield json.dumps({"id": str(at + 1), "url": url, "title": title(at), "text": text}) + "\n", text


def kilt(texts: list[str]) -> Lines:
    for at, paragraphs in enumerate(zip(*[windows(texts)] * 4, strict=True), 1):
        anchors = [
            {"text": word, "href": quote(word), "paragraph_id": number, "start": 100, "end": 110}
            | {"wikipedia_title": word, "wikipedia_id": str(at)}
            for number, paragraph in enumerate(paragraphs, 1)
            for word in paragraph.split()[::WORDS_TO_A_LINK]
        ]
        history = {"revid": at, "timestamp": "2019-07-01T12:00:00Z", "url": "https://en.wikipedia.org/w/index.php"}
        text = [f"{line}\n" for line in (title(at), *paragraphs)]
        record = {"wikipedia_id": str(at), "wikipedia_title": title(at), "text": text, "anchors": anchors}
        yield json.dumps(record | {"history": history}) + "\n", "".join(text)


def hotpotqa(texts: list[str]) -> Lines:
    """Each word has its offsets."""
    offsets = json.dumps([[[[at * 6, at * 6 + 5] for at in range(WORDS_IN_A_WINDOW)]]] * 4)
    for at, paragraphs in enumerate(zip(*[windows(texts)] * 4, strict=True), 1):
        text = [[title(at)]]
        for words in map(str.split, paragraphs):
            words[::WORDS_TO_A_LINK] = [f'<a href="{quote(word)}">{word}</a>' for word in words[::WORDS_TO_A_LINK]]
            text.append([" ".join(words)])
        record = {"id": str(at), "url": f"https://en.wikipedia.org/wiki?curid={at}", "title": title(at), "text": text}
        yield f'{json.dumps(record)[:-1]}, "charoffset": {offsets}}}\n', "\n".join(paragraphs)


def xml(texts: list[str]) -> Lines:
    yield '<mediawiki xml:lang="en">\n', ""
    for at, text in enumerate(cycle(texts)):
        revision = f"<revision><id>{at + 1}</id><text>{escape(text)}</text></revision>"
        yield f"<page><title>{title(at)}</title><ns>0</ns><id>{at + 1}</id>{revision}</page>\n", text


def first_build(folder: Path, name: str, lines: Lines, package: Path | None = None) -> tuple[float, float, float]:
    """Seconds of CPU for each GB of text, megabytes of memory, and seconds in all."""
    dump, size = folder / "dump", 0
    with dump.open("w", encoding="utf-8") as file:
        for line, text in lines:
            file.write(line)
            size += len(text.encode())
        file.write("</mediawiki>\n" * line.startswith("<"))
    if name.endswith("Parquet"):
        run_python("Converting", "-c", WRITE_PARQUET, dump)
    options = "--questions", folder / "questions.json", "-o", folder / "out", "--cache", folder / "cache"
    usage = run_python(name, *COMMAND, "build", "--dump", dump, *options, "--workers", 1, folder=package)
    stored = sum(file.stat().st_size for file in (folder / "cache").rglob("*"))
    print(f"  {size / 1e9:.2f} GB of text, {usage.cpu / size * 1e9:.1f} s a GB, a cache of {stored / 1e9:.2f} GB")
    for made in ("out", "cache"):
        shutil.rmtree(folder / made)
    return usage.cpu / size * 1e9, usage.megabytes, usage.cpu


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sample", type=Path, help="an XML dump")
    parser.add_argument("release", type=Path, help="a checkout of the release to compare with")
    parser.add_argument("--passages", type=int, default=2_000_000)
    options = parser.parse_args()
    count = options.passages
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        run_python("Reading the sample", "-c", WRITE_TEXTS, options.sample, folder / "texts.json")
        wikitexts, texts = map(list, zip(*json.loads((folder / "texts.json").read_text()), strict=True))
        questions = [
            {"_id": str(at), "question": "What is it?", "answer": "the", "supporting_facts": [[title(at), 0]]}
            for at in range(QUESTIONS)
        ]
        (folder / "questions.json").write_text(json.dumps(questions))
        build: Callable[..., tuple[float, float, float]] = partial(first_build, folder)
        pages = count * len(next(windows(texts))) * len(wikitexts) // sum(map(len, wikitexts))
        peer = build("The release, plain XML", islice(xml(wikitexts), pages + 1), options.release)[0]
        others = {
            "Hugging Face's Parquet": islice(hugging_face(texts), count // 5),
            "KILT": islice(kilt(texts), count // 4),
            "HotpotQA": islice(hotpotqa(texts), count // 4),
            "The worst interleaving": islice(scattered(texts), count),
        }
        verdicts = [judge("CPU", build(*other)[0] / peer, at_most=1) for other in others.items()]
        for shape in (dpr, flashrag):
            small, large = (build(f"{shape.__name__}, {n:,}", islice(shape(texts), n)) for n in (count // 10, count))
            verdicts += [judge("CPU", large[0] / peer, at_most=1), judge("Memory", large[1] / small[1], at_most=1.25)]
            print(f"Projected for {DPR_PASSAGES:,} passages: {large[2] * DPR_PASSAGES / count / 60:.1f} min of CPU")
    sys.exit(not all(verdicts))


if __name__ == "__main__":
    main()
