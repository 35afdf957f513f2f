"""Every article of a dump, as JSON Lines or Parquet. `corpus` builds on the same pass over the dump."""

import os
import sys
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from ambigqa_evidence.errors import InputError, OptionError
from ambigqa_evidence.extract.counts import Counts, commonest
from ambigqa_evidence.extract.dump_pass import DumpPass, ExtractSummary
from ambigqa_evidence.extract.fields import DEFAULT_FIELDS, article_line, choose_fields
from ambigqa_evidence.extract.outputs import Chunks, Column, Writer, text_writer_for, writer_for
from ambigqa_evidence.extract.titles import Titles
from ambigqa_evidence.io import PathLike, atomic_output, explaining_write_errors, refuse_overwriting
from ambigqa_evidence.render import Handler
from ambigqa_evidence.runtime import SILENT, Progress
from ambigqa_evidence.runtime.checkpoints import folder_beside
from ambigqa_evidence.wiki.dump import looks_like_xml

__all__ = [
    "DEFAULT_FIELDS",
    "STANDARD_OUTPUT",
    "Chunks",
    "Column",
    "Counts",
    "DumpPass",
    "ExtractSummary",
    "Titles",
    "Writer",
    "commonest",
    "extract_articles",
    "text_writer_for",
    "writer_for",
]

STANDARD_OUTPUT = "-"
OTHER_FORMATS = (".7z", ".arrow", ".br", ".csv", ".feather", ".lz4", ".lzma", ".tar", ".tgz", ".tsv", ".xlsx", ".zip")


def extract_articles(
    dump: PathLike,
    output: PathLike,
    *,
    fields: str | Iterable[str] = DEFAULT_FIELDS,
    tables: bool = False,
    templates: Mapping[str, Handler] | None = None,
    expand: str | None = None,
    language: str | None = None,
    workers: int | None = 1,
    scheduler: str | None = None,
    cache: PathLike | None = None,
    progress: Progress = SILENT,
    titles: Titles | None = None,
) -> ExtractSummary:
    """Write a dump's articles in its order, a record each.

    `fields` are among `id`, `title`, `markdown`, `html`, `text`, `url`, `revision_id` and `links`. The output is JSON
    Lines, compressed if it ends in .gz, .zst, .bz2 or .xz, or else Parquet if it ends in .parquet; "-" is standard
    output. After an interruption, the same call goes on from where it was, if the output is a file.

    `titles` is a file with a title on each line, or a list of titles. Only those articles are then written, in order.
    """
    columns = choose_fields(fields)
    target, is_stdout = Path(output), os.fspath(output) == STANDARD_OUTPUT
    write = writer_for(target, columns)
    articles = DumpPass.open(
        dump,
        tables=tables,
        templates=templates,
        expand=expand,
        language=language,
        cache=cache,
        progress=progress,
        titles=titles,
    )
    if "links" in columns and not articles.dump.source.has_links:
        articles.warn(f"the field links will be empty, since {dump} has no links")
    with ExitStack() as stack:
        checkpoints = None
        if is_stdout:
            stack.enter_context(explaining_write_errors("standard output"))
            stream = sys.stdout.buffer
        else:
            _check_output(target, articles)
            refuse_overwriting(target, [Path(titles)] if isinstance(titles, str | os.PathLike) else [])
            if target.is_file() or not target.exists():  # not a pipe or a device
                checkpoints = stack.enter_context(folder_beside(target, (articles.identity, tuple(columns))))
            stream = stack.enter_context(atomic_output(target))
        convert = partial(article_line, tuple(columns), articles.dump.site)
        with articles.run(convert, checkpoints, workers, scheduler) as chunks:
            write(stream, chunks)
        stream.flush()
    return articles.summary()


def _check_output(target: Path, articles: DumpPass) -> None:
    if target.is_dir():
        raise OptionError(f"{target} is a folder; name a file to write, such as {target / 'articles.jsonl'}")
    refuse_overwriting(target, articles.input_files)
    if looks_like_xml(target):
        raise InputError(
            f"{target} is an XML dump, and would be lost (are the arguments swapped?); name another output"
        )
    if other := [suffix for suffix in target.suffixes if suffix.lower() in OTHER_FORMATS]:
        articles.progress.warn(
            f"{target} will hold JSON Lines, not {other[-1]}; the other formats are .gz, .zst, .bz2, .xz and .parquet"
        )
