"""An export's format and options, checked before anything is read."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ambigqa_evidence.dataset.passages import CONTENT_IDS, SERIAL_IDS
from ambigqa_evidence.errors import OptionError
from ambigqa_evidence.io import PathLike
from ambigqa_evidence.options import choose, require_at_least
from ambigqa_evidence.render import Splitter
from ambigqa_evidence.text import Criteria, check_min_support

if TYPE_CHECKING:
    from ambigqa_evidence.export.job import ExportJob

DEFAULT_SPLITTER = Splitter("words", 100)


@dataclass(frozen=True, slots=True)
class ExportFormat:
    name: str
    write: Callable[["ExportJob"], None]
    files_with_ids: tuple[str, ...] = ()  # patterns of its files that name passages, and so fit only one corpus
    has_passages: bool = True  # and not whole articles
    has_labels: bool = True
    is_collection: bool = False  # a question without a positive stays in it, with no judgement
    negatives: int = 0  # hard ones for a question, by default
    options: tuple[str, ...] = ()  # that it takes, of those that not every format does

    @property
    def needs_answers(self) -> bool:
        return self.has_labels and not self.is_collection


@dataclass(frozen=True, slots=True)
class ExportSettings:
    format: ExportFormat
    splitter: Splitter
    ids: str
    corpus: PathLike | None  # whose passages are labelled, in place of cutting the evidence
    criteria: Criteria  # without a language, which is each file's own
    min_support: float
    negatives: int | None
    contexts: int | None

    def __post_init__(self) -> None:
        choose("ids", self.ids, dict.fromkeys((SERIAL_IDS, CONTENT_IDS)))
        check_min_support(self.min_support)
        for name, count in (("negatives", self.negatives), ("contexts", self.contexts)):
            if count is not None:
                require_at_least(name, count, 1)
        if self.contexts and "contexts" not in self.format.options:
            raise OptionError(f"contexts is an option of the fid format, not of {self.format.name}")
        if self.corpus is not None and not self.format.has_passages:
            raise OptionError(f"{self.format.name} holds whole articles, not passages; choose another format")
        if self.corpus is not None and self.splitter != DEFAULT_SPLITTER:
            raise OptionError("a corpus is already cut into passages; leave out length, split, stride and overlap")

    def recorded(self) -> dict[str, Any]:
        """The settings for the manifest and the signature."""
        if not self.format.has_passages:
            return {"format": self.format.name}
        return {
            "format": self.format.name,
            **({**self.splitter.recorded(), "ids": self.ids} if self.corpus is None else {}),
            "matcher": self.criteria.matcher,
            "judge": self.criteria.judge.name,
            "model": self.criteria.judge.model_name,
            "min_support": self.min_support,
            "negatives": self.negatives,
            "contexts": self.contexts,
        }


def overlap_of(length: int, stride: int | None, overlap: int) -> int:
    """The overlap in words, from `stride` if that is given."""
    if stride is None:
        return overlap
    require_at_least("length", length, 1)
    require_at_least("stride", stride, 1)
    if stride > length:
        raise OptionError(f"a stride of {stride} would skip words; choose at most the length, {length}")
    if overlap not in (0, length - stride):
        raise OptionError(f"a stride of {stride} is an overlap of {length - stride}, not {overlap}; give only one")
    return length - stride
