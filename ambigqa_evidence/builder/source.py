"""Opening what a build takes its pages from: a dump or a copy, or a live wiki."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date

from ambigqa_evidence.builder.settings import Settings
from ambigqa_evidence.errors import OptionError
from ambigqa_evidence.io import PathLike
from ambigqa_evidence.runtime import Progress
from ambigqa_evidence.wiki.dump import open_dump
from ambigqa_evidence.wiki.store import StoredDump, Wiki


def open_source(
    dump: PathLike | None,
    wiki: str | None,
    as_of: str | date | None,
    contact: str | None,
    benchmarks: Callable[[], Sequence[tuple[str, str]]],
    *,
    is_searched: bool,
    language: str | None,
    cache: PathLike | None,
    progress: Progress,
) -> Wiki:
    """`benchmarks` gives each question file's layout and name, for the advice on a missing date."""
    if wiki is None:
        if as_of is not None or contact is not None:
            option = "--contact" if as_of is None else "--as-of"
            raise OptionError(f"{option} is for a live wiki, and a dump has its own date; give --wiki, or leave it out")
        if dump is None:
            raise OptionError("no Wikipedia to build from; give --dump PATH, or --wiki en --as-of DATE --contact EMAIL")
        return StoredDump(open_dump(dump, cache, progress, language), cache, is_searched=is_searched)
    if dump is not None:
        raise OptionError("--dump and --wiki are two sources of pages; choose one")
    if is_searched:
        raise OptionError(
            "--search indexes every article, and a live wiki can only search today's text; "
            "give --run or --links, or search a whole Wikipedia as --dump"
        )
    from ambigqa_evidence.wiki.live import missing_date, open_wiki  # which loads the HTTP client

    if as_of is None:
        raise missing_date(benchmarks())
    return open_wiki(wiki, as_of, contact=contact, cache=cache, progress=progress, language=language)


def options_in_vain(wiki: Wiki, settings: Settings) -> Iterator[str]:
    """A warning for each option that asks for what this kind of source lacks."""
    source = wiki.source
    if settings.links and not source.has_links:
        yield f"--links finds no distractors, since the source ({source.name}) has no links; give --search or --run"
    if settings.tables and not source.has_tables:
        yield f"--tables adds nothing, since the source ({source.name}) has no tables; a dump or --wiki has them"
