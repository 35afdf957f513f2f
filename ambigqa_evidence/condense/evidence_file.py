"""Condenses evidence files, streaming their questions through the workers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from itertools import tee
from pathlib import Path

from ambigqa_evidence.condense.articles import condense_question, language_of_evidence, words_in
from ambigqa_evidence.condense.methods import METHODS
from ambigqa_evidence.dataset.evidence import (
    EvidenceFile,
    EvidenceReader,
    evidence_path,
    find_evidence,
    with_companions,
    write_derived,
)
from ambigqa_evidence.dataset.evidence.companions import companion_paths
from ambigqa_evidence.dataset.evidence.derived import Cut
from ambigqa_evidence.errors import OptionError
from ambigqa_evidence.io import PathLike, refuse_overwriting
from ambigqa_evidence.language import is_english
from ambigqa_evidence.model import Evidence
from ambigqa_evidence.options import choose, require_at_least
from ambigqa_evidence.runtime import SILENT, Progress, Workers, start_workers
from ambigqa_evidence.signature import signature_of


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
    Provenance and a manifest go beside each file, so that gold pages, language and layout carry on.
    """
    choose("method", method, METHODS)
    require_at_least("words", words, 1)
    files = find_evidence(path)
    targets = _targets(files, Path(output))
    for written in (each for target in targets for each in (target, *companion_paths(target))):
        refuse_overwriting(written, with_companions(files))
    readers = [EvidenceReader(file, language=language, progress=progress) for file in files]
    with start_workers(workers) as pool:
        return [_condense_file(*pair, words, method, pool) for pair in zip(readers, targets, strict=True)]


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


def _condense_file(reader: EvidenceReader, target: Path, words: int, method: str, pool: Workers) -> Condensed:
    counts: list[tuple[int, int]] = []

    def cuts() -> Iterator[Cut]:
        sources, to_send = tee(reader.with_provenance())
        results = pool.map(partial(_condensed, words=words, method=method), (evidence for evidence, _ in to_send))
        for (condensed, before, after), (evidence, provenance) in zip(results, sources, strict=True):
            counts.append((before, after))
            yield evidence, condensed, provenance

    signature = signature_with_libraries(reader.language, words=words, method=method)
    write_derived(reader, target, cuts(), signature, {"condense_words": words, "condense_method": method})
    shortened = sum(after < before for before, after in counts)
    words_before, words_after = map(sum, zip(*counts, strict=True))
    return Condensed(target, len(counts), shortened, words_before, words_after, signature)


def _condensed(evidence: Evidence, *, words: int, method: str) -> tuple[Evidence, int, int]:
    """The condensed evidence, and its words before and after."""
    condensed, language = condense_question(evidence, words=words, method=method), language_of_evidence(evidence)
    return condensed, words_in(evidence, language), words_in(condensed, language)
