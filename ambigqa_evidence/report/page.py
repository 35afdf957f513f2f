"""The report: one self-contained HTML file."""

import base64
import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from importlib.resources import files as package_files

from jinja2 import Environment, PackageLoader, StrictUndefined

from ambigqa_evidence.dataset.evidence import SKIP_REASONS, find_evidence, with_companions
from ambigqa_evidence.dataset.questions import AMBIGNQ
from ambigqa_evidence.errors import OptionError
from ambigqa_evidence.evaluation.diff import diff_notes, means_table, settings_table
from ambigqa_evidence.evaluation.stats import (
    MEANS,
    MeasuredFile,
    Paths,
    figure,
    interval_text,
    statistics_notes,
)
from ambigqa_evidence.io import PathLike, atomic_output, refuse_overwriting
from ambigqa_evidence.report.causes import CAUSES
from ambigqa_evidence.report.charts import RELEASE_DUMP, charts_of
from ambigqa_evidence.report.contents import CHANGE_LABELS, Contents, ReportedFile
from ambigqa_evidence.report.embedding import EmbeddedArticles
from ambigqa_evidence.report.entries import script_safe_json
from ambigqa_evidence.runtime import SILENT, Progress
from ambigqa_evidence.text import SUPPORTED, Criteria, JudgeChoice
from ambigqa_evidence.version import __version__

EMBEDDED_MEGABYTES = 10
BLOCK_BYTES = 200_000
SCRIPTS = ("data.js", "article.js", "question.js", "page.js")


def write_report(
    paths: Paths,
    output: PathLike,
    *,
    matcher: str = "exact",
    language: str | None = None,
    judge: JudgeChoice = "words",
    model: str | None = None,
    embed: float = EMBEDDED_MEGABYTES,
    progress: Progress = SILENT,
) -> int:
    """Write the page for these evidence files, folders and zips, and return the sum of their numbers of questions.

    Whole articles are embedded up to `embed` megabytes. Builds of the same questions stand side by side.
    """
    criteria = Criteria.of(matcher, language, judge, model)
    if not 0 <= embed < float("inf"):
        raise OptionError(f"embed must be a number of megabytes, 0 or more, not {embed}")
    files = find_evidence(paths)
    refuse_overwriting(output, with_companions(files))
    contents = Contents(EmbeddedArticles(int(embed * 1e6)))
    with atomic_output(output) as stream:  # opened first, so that a bad path fails before the long work
        for file in files:
            contents.add_file(MeasuredFile(file, criteria, progress))
        stream.writelines(piece.encode(errors="replace") for piece in _page(contents, embed))
    return len(contents.details)


def _page(contents: Contents, embed: float) -> Iterator[str]:
    environment = Environment(
        loader=PackageLoader("ambigqa_evidence.report", "assets"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    functions = (figure, interval_text, statistics_notes, diff_notes, means_table, settings_table)
    environment.filters.update({function.__name__: function for function in functions}, in_blocks=_in_blocks)
    names = _short_names([file.reader.name for file in contents.files])
    statistics = {name: file.statistics for name, file in zip(names, contents.files, strict=True)}
    script = "\n".join(map(_asset, SCRIPTS))
    return environment.get_template("page.html").generate(
        files=contents.files,
        names=names,
        statistics=statistics,
        comparisons=contents.comparisons,
        charts=charts_of(statistics, with_release=any(map(_may_be_ambignq, contents.files))),
        misses=_remedies_by_cause(contents.files),
        most_misses=max((count for file in contents.files for count in file.causes.values()), default=0),
        caveats=list(dict.fromkeys(caveat for each in statistics.values() for caveat in each.support_caveats)),
        change_labels=CHANGE_LABELS,
        means=MEANS,
        causes=CAUSES,
        supported=SUPPORTED,
        release_dump=RELEASE_DUMP,
        version=__version__,
        embed=embed,
        style=_asset("page.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        terms=script_safe_json(_terms(contents, names)).decode(),
        summaries=script_safe_json(contents.summaries()).decode(),
        details=contents.details,
        articles=contents.articles.lines,
    )


def _in_blocks(lines: Sequence[bytes]) -> Iterator[str]:
    """Join lines into blocks. Chromium loads many small script elements in less time than one large one."""
    start = size = 0
    for end, line in enumerate(lines, 1):
        size += len(line)
        if size >= BLOCK_BYTES or end == len(lines):
            yield b"\n".join(lines[start:end]).decode()
            start, size = end, 0


def _short_names(names: list[str]) -> list[str]:
    """Shorten "old/dev" and "new/dev" to "old" and "new", if all files are of one split."""
    folders, _, splits = zip(*(name.rpartition("/") for name in names), strict=True) if names else ((), (), ())
    return list(folders) if all(folders) and len(set(splits)) == 1 else names


def _remedies_by_cause(files: Sequence[ReportedFile]) -> dict[str, str]:
    """The causes that occur, commonest first."""
    return {
        cause: " ".join(dict.fromkeys(file.remedies.get(cause, "") for file in files if file.causes[cause]))
        for cause, _ in sum((file.causes for file in files), Counter()).most_common()
    }


def _terms(contents: Contents, names: Sequence[str]) -> dict[str, object]:
    """What the script needs besides the questions."""
    files = [
        {
            "name": name,
            "wiki": file.wiki,
            "language": file.statistics.language,
            "caveat": " ".join(file.statistics.support_caveats),
            "remedies": file.remedies,
        }
        for name, file in zip(names, contents.files, strict=True)
    ]
    return {"files": files, "causes": CAUSES, "skipReasons": SKIP_REASONS, "supported": SUPPORTED}


def _may_be_ambignq(file: ReportedFile) -> bool:
    return file.reader.layout in (None, AMBIGNQ) and file.reader.is_english


def _asset(name: str) -> str:
    return (package_files("ambigqa_evidence.report") / "assets" / name).read_text(encoding="utf-8")
