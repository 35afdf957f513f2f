"""An export's format and options, checked before anything is read."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any

from ambigqa_evidence.dataset.passages import CONTENT_IDS, SERIAL_IDS
from ambigqa_evidence.errors import OptionError
from ambigqa_evidence.io import PathLike
from ambigqa_evidence.options import choose, require_at_least
from ambigqa_evidence.render import Splitter
from ambigqa_evidence.sampler import Cutoffs
from ambigqa_evidence.text import Criteria, Ruler, check_min_support

if TYPE_CHECKING:
    from ambigqa_evidence.export.job import ExportJob

DEFAULT_SPLITTER = Splitter("words", 100)
DEFAULT_BUDGET = 2000
DEFAULT_PLACES = (0.0, 0.5, 1.0)
NO_PLACE = "none"

Place = float | None  # the share of a haystack's distractors that comes before the gold; None leaves the gold out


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
    min_support: float = 0.0
    negatives: int | None = None
    contexts: int | None = None
    run: PathLike | None = None
    cutoffs: Cutoffs = Cutoffs()  # noqa: RUF009 - it is frozen
    budgets: tuple[int, ...] = ()
    places: tuple[Place, ...] = ()

    def __post_init__(self) -> None:
        choose("ids", self.ids, dict.fromkeys((SERIAL_IDS, CONTENT_IDS)))
        check_min_support(self.min_support)
        for name, count in (("negatives", self.negatives), ("contexts", self.contexts)):
            if count is not None:
                require_at_least(name, count, 1)
        if self.negatives and self.budgets:
            raise OptionError("negatives is an option of the training formats; a haystack's budget sets its size")
        if self.run is not None and self.corpus is None:
            raise OptionError("a run only names its passages; give the corpus that it was retrieved from too")
        if (self.corpus is not None or self.splitter.tokenizer) and not self.format.has_passages:
            raise OptionError(f"{self.format.name} holds whole articles, not passages; choose another format")
        cutting = replace(self.splitter, tokenizer=None) if self.budgets else self.splitter
        if self.corpus is not None and cutting != DEFAULT_SPLITTER:
            raise OptionError(
                "a corpus is already cut into passages; leave out length, split, stride and overlap, "
                "and the tokenizer unless it counts a haystack's budget"
            )

    @property
    def most_negatives(self) -> int:
        return self.negatives or self.format.negatives

    def recorded(self) -> dict[str, Any]:
        """The settings for the manifest and the signature."""
        if not self.format.has_passages:
            return {"format": self.format.name}
        is_cut = self.corpus is None
        particular = {
            "skip": self.cutoffs.skip or None,
            "margin": self.cutoffs.margin,
            "budget": ",".join(map(str, self.budgets)) or None,
            "gold_at": ",".join(map(name_of_place, self.places)) or None,
        }
        return {
            "format": self.format.name,
            **({**self.splitter.recorded(), "ids": self.ids} if is_cut else Ruler(self.splitter.tokenizer).recorded()),
            "matcher": self.criteria.matcher,
            "judge": self.criteria.judge.name,
            "model": self.criteria.judge.model_name,
            "min_support": self.min_support,
            "negatives": self.negatives,
            "contexts": self.contexts,
            **{name: value for name, value in particular.items() if value is not None},
        }


def budgets_of(budget: int | Iterable[int] | None) -> tuple[int, ...]:
    """A haystack's budgets, checked, once each."""
    given = list(budget) if isinstance(budget, Iterable) else [DEFAULT_BUDGET if budget is None else budget]
    if not given or not all(isinstance(each, Integral) and each >= 1 for each in given):
        raise OptionError(f"budget takes whole numbers from 1 up, such as 2000 and 8000, not {budget!r}")
    return tuple(dict.fromkeys(map(int, given)))


def places_of(gold_at: float | Iterable[Place] | None) -> tuple[Place, ...]:
    """A haystack's places, checked, once each."""
    given = DEFAULT_PLACES if gold_at is None else list(gold_at) if isinstance(gold_at, Iterable) else [gold_at]
    if not given or not all(each is None or (isinstance(each, Real) and 0 <= each <= 1) for each in given):
        raise OptionError(f"gold_at takes shares from 0 to 1, and none to leave the gold out, not {gold_at!r}")
    return tuple(dict.fromkeys(None if each is None else abs(float(each)) for each in given))


def name_of_place(place: Place) -> str:
    return NO_PLACE if place is None else str(place).removesuffix(".0")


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
