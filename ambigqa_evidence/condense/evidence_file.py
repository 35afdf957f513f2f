"""Condenses evidence files, streaming their questions through the workers."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from pathlib import Path

from ambigqa_evidence.condense.articles import condense_question, language_of_evidence, words_in
from ambigqa_evidence.condense.methods import METHODS
from ambigqa_evidence.dataset.evidence import (
    EvidenceFile,
    encode_evidence,
    evidence_path,
    find_evidence,
    manifest_beside,
    read_evidence,
    write_encoded,
)
from ambigqa_evidence.errors import OptionError
from ambigqa_evidence.evaluation.stats import with_companions
from ambigqa_evidence.io import PathLike, atomic_output, refuse_overwriting
from ambigqa_evidence.model import Evidence
from ambigqa_evidence.options import choose, require_at_least
from ambigqa_evidence.runtime import SILENT, Progress, start_workers
from ambigqa_evidence.signature import signature_of
from ambigqa_evidence.text import check_language, is_english

_Record = tuple[bytes, int, int]  # a question's JSON, and its words before and after


@dataclass(frozen=True, slots=True)
class Condensed:
    """A file that `condense_evidence` wrote. Words are totals over the questions."""

    path: Path
    questions: int
    shortened: int  # the questions that did not fit already
    words_before: int
    words_after: int
    signature: str = ""  # the settings and versions behind the file, to quote beside a result


def condense_evidence(
    path: PathLike,
    output: PathLike,
    *,
    words: int,
    method: str = "question",
    language: str | None = None,
    workers: int | None = 1,
    progress: Progress = SILENT,
) -> list[Condensed]:
    """Write the evidence at `path` to `output`, with at most `words` words for each question.

    An `output` without an extension is a folder, and gets a file for each split. Several splits need one.
    """
    choose("method", method, METHODS)
    require_at_least("words", words, 1)
    files = find_evidence(path)
    targets = _targets(files, Path(output))
    for target in targets:
        refuse_overwriting(target, with_companions(files))
    written = []
    with start_workers(workers) as pool:
        for file, target in zip(files, targets, strict=True):
            its_language = recorded_language(file, language)
            work = partial(_condensed_record, words=words, method=method, language=its_language)
            records = pool.map(work, read_evidence(file, progress=progress))
            written.append(_write(target, records, signature_with_libraries(its_language, words=words, method=method)))
    return written


def recorded_language(file: EvidenceFile, override: str | None) -> str | None:
    """The language that the user gave, or else the one in the file's manifest."""
    if override:
        return check_language(override)
    manifest = manifest_beside(file)
    return manifest.settings.get("language") if manifest else None


def signature_with_libraries(language: str | None, **settings: object) -> str:
    """A signature that also names the libraries whose sentence boundaries and stems differ between releases."""
    libraries = {name: version(name) for name in ("sentencex", "pystemmer")}
    return signature_of({**settings, "language": None if is_english(language) else language, **libraries})


def _targets(files: Sequence[EvidenceFile], output: Path) -> list[Path]:
    is_file = not output.is_dir() and (output.exists() or bool(output.suffix))
    if len(files) == 1 and is_file:
        return [output]
    names = ", ".join(file.name for file in files)
    if is_file and (output.exists() or output.suffix == ".json"):
        raise OptionError(f"there are several splits ({names}); name one file, or a folder in place of {output}")
    targets = [evidence_path(output, file.split, file.hides_answers) for file in files]
    if len(set(targets)) < len(targets):
        raise OptionError(f"two of these would be written under one name ({names}); condense them one by one")
    return targets


def _write(target: Path, records: Iterable[_Record], signed: str) -> Condensed:
    counts: list[tuple[int, int]] = []

    def counted() -> Iterator[bytes]:
        for record, before, after in records:
            counts.append((before, after))
            yield record

    with atomic_output(target) as stream:
        write_encoded(stream, counted())
    shortened = sum(after < before for before, after in counts)
    words_before, words_after = map(sum, zip(*counts, strict=True))
    return Condensed(target, len(counts), shortened, words_before, words_after, signed)


def _condensed_record(evidence: Evidence, *, words: int, method: str, language: str | None) -> _Record:
    condensed = condense_question(evidence, words=words, method=method, language=language)
    language = language_of_evidence(evidence, language)
    return encode_evidence(condensed), words_in(evidence, language), words_in(condensed, language)
