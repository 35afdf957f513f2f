"""Evidence files in the release's format: finding, reading and writing them."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

import orjson

from ambigqa_evidence.dataset.questions.fields import add_unique_id, parse_annotations, question_fields
from ambigqa_evidence.dataset.questions.names import safe_name, stem
from ambigqa_evidence.errors import InputError
from ambigqa_evidence.io import (
    InputFile,
    PathLike,
    Record,
    ZipMember,
    file_name,
    first_fields,
    size_of,
    unpack,
)
from ambigqa_evidence.io.json_values import read_large_records
from ambigqa_evidence.model import Evidence, Question
from ambigqa_evidence.runtime import SILENT, Progress

MARK = "_with_evidence_articles"
HIDDEN = "_without_answers"
MARKDOWN, HTML = "articles_plain_text", "articles_html_text"
EVIDENCE_NAME = re.compile(rf"[^.].*{MARK}.*\.(jsonl?(\.(gz|bz2|xz|zst))?|zip)", re.IGNORECASE)
LAST_MARK = re.compile(rf"{MARK}({HIDDEN})?(?!.*{MARK})")  # evidence can serve as the questions of another build
COMPANION_NAME = re.compile(r"(?P<name>.*)\.(?P<kind>manifest|provenance|pages)\.(jsonl?|xml)(\.(gz|bz2|xz|zst))?")


@dataclass(frozen=True, slots=True)
class EvidenceFile:
    """One evidence file, which may be a member of a zip."""

    name: str  # such as "dev"; distinct among the files found together
    path: Path
    member: str | None = None  # when `path` is a zip

    @property
    def input_file(self) -> InputFile:
        return self.path if self.member is None else ZipMember(self.path, self.member)

    @property
    def split(self) -> str:
        """The name of the split, such as "dev", by which its provenance and manifest are named too."""
        return _split_of(self.input_file)

    @property
    def hides_answers(self) -> bool:
        return HIDDEN in file_name(self.input_file)

    @property
    def has_its_built_name(self) -> bool:
        """Whether it is named as `build` names its files, though it may have been compressed since."""
        return stem(self.path) == evidence_path("", self.split, self.hides_answers).stem

    def __str__(self) -> str:
        return str(self.input_file)


def companion_name(file: InputFile) -> str:
    """How the names of an evidence file's provenance and manifest start.

    That is the split for a name that `build` gives. Any other is used whole, so that `dev.json` claims no build's.
    """
    split = _split_of(file)
    is_built = stem(file) in (split + MARK, split + MARK + HIDDEN)
    return split if is_built else file_name(file)


def evidence_path(folder: PathLike, name: str, hide_answers: bool = False) -> Path:
    return Path(folder) / f"{name}{MARK}{HIDDEN if hide_answers else ''}.json"


def find_evidence(paths: PathLike | Iterable[PathLike]) -> list[EvidenceFile]:
    """The evidence in these files, folders and zips, each file once."""
    given = [paths] if isinstance(paths, str | os.PathLike) else paths
    found: dict[tuple[Path, str | None], EvidenceFile] = {}
    for path in given:
        for file in _files_at(Path(path)):
            found.setdefault((file.path.resolve(), file.member), file)
    return _named_apart(list(found.values()))


def only_file(path: PathLike) -> EvidenceFile:
    """The evidence in a file, folder or zip that must hold just one split."""
    file, *others = find_evidence(path)
    if others:
        names = ", ".join(file_name(each.input_file) for each in (file, *others))
        raise InputError(f"{path}: holds {names}; name one file")
    return file


def is_evidence(path: PathLike) -> bool:
    """Whether a file, folder or zip holds evidence, and not plain questions."""
    if Path(path).is_dir():
        return any(_is_evidence_name(child.name) for child in Path(path).iterdir())
    return Path(path).is_file() and MARKDOWN in first_fields(_files_at(Path(path))[0].input_file)


def fullest_forms(files: Sequence[EvidenceFile]) -> list[EvidenceFile]:
    """Of a split that is there both with and without its answers, the form with them."""
    with_answers = {file.split for file in files if not file.hides_answers}
    return [file for file in files if not (file.hides_answers and file.split in with_answers)]


def read_alone(file: EvidenceFile | PathLike, *, progress: Progress = SILENT) -> Iterator[Evidence]:
    """Stream the questions of one evidence file, with their articles, but without what its companions add."""
    if not isinstance(file, EvidenceFile):
        file = only_file(file)
    places: dict[str, str] = {}
    with progress.step(f"Reading {file.name}", size_of(file.input_file), "B") as advance:
        for record in read_large_records(file.input_file, advance):
            evidence = _parse_evidence(record)
            add_unique_id(evidence.question.id, record, places)
            yield evidence
    if not places:
        raise InputError(f"{file}: it holds no questions; check that this is the right file")


def encode_evidence(evidence: Evidence) -> bytes:
    return orjson.dumps({**question_fields(evidence.question), MARKDOWN: evidence.markdown, HTML: evidence.html})


def write_encoded(stream: IO[bytes], records: Iterable[bytes]) -> None:
    """Write a JSON array with a record on each line."""
    stream.write(b"[")
    for position, record in enumerate(records):
        stream.write(b",\n" if position else b"\n")
        stream.write(record)
    stream.write(b"\n]\n")


def _parse_evidence(record: Record) -> Evidence:
    if MARKDOWN not in record.mapping():
        raise record.error(
            f'no "{MARKDOWN}", so this is not evidence; give a file that `ambigqa-evidence build` wrote, '
            f"such as dev{MARK}.json"
        )
    question = Question(record.field("id").identifier(), record.field("question").text(), parse_annotations(record))
    html = record.get(HTML)
    return Evidence(question, _articles(record.field(MARKDOWN)), _articles(html) if html else ())


def _articles(field: Record) -> tuple[str, ...]:
    return tuple(article.text() for article in field.elements())


def _split_of(input_file: InputFile) -> str:
    return safe_name(LAST_MARK.sub("", stem(input_file)))


def _is_evidence_name(name: str) -> bool:
    return bool(EVIDENCE_NAME.fullmatch(name)) and not COMPANION_NAME.fullmatch(name)


def _files_at(path: Path) -> list[EvidenceFile]:
    if not path.exists():
        raise InputError(f"{path}: no such file or folder; check the path, or run `ambigqa-evidence build` first")
    if path.is_dir():
        children = [child for child in sorted(path.iterdir()) if _is_evidence_name(child.name) and not child.is_dir()]
        if not children:
            raise InputError(
                f"{path}: no *{MARK}.json in this folder; name a file, or run `ambigqa-evidence build` first"
            )
        return [file for child in children for file in _files_at(child)]
    input_files = unpack(path)
    input_files = [each for each in input_files if not COMPANION_NAME.fullmatch(file_name(each))] or input_files
    named = [input_file for input_file in input_files if _is_evidence_name(file_name(input_file))]
    return [
        EvidenceFile(_split_of(input_file), path, input_file.name if isinstance(input_file, ZipMember) else None)
        for input_file in named or input_files
    ]


def _named_apart(files: list[EvidenceFile]) -> list[EvidenceFile]:
    """Lengthen the names that clash: first by the form, then by the folder, then to the whole path."""
    for rename in (_with_form, _with_folder, str):
        counts = Counter(file.name for file in files)
        files = [replace(file, name=rename(file)) if counts[file.name] > 1 else file for file in files]
    return files


def _with_form(file: EvidenceFile) -> str:
    return file.name + HIDDEN if file.hides_answers else file.name


def _with_folder(file: EvidenceFile) -> str:
    holder = file.path if file.member else file.path.absolute().parent
    return f"{holder.name}/{file.name}"
