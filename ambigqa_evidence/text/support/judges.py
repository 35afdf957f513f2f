"""The judges of support: the word features, those and a reranker, both and a reader, or a user's own function."""

import json
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from heapq import nlargest
from importlib.resources import files
from operator import mul
from typing import SupportsFloat

from ambigqa_evidence.errors import OptionError
from ambigqa_evidence.language import is_english
from ambigqa_evidence.options import choose
from ambigqa_evidence.text.support.features import Features, features_of
from ambigqa_evidence.text.support.places import Claim, Place
from ambigqa_evidence.text.support.reader import DEFAULT_READER, load_reader, margins
from ambigqa_evidence.text.support.reranker import DEFAULT_MODEL, load_reranker, relevance

SUPPORTED = 0.5  # from here up, the passage answers the question
DECIMALS = 4
INPUTS = (*Features._fields, "relevance")  # of the logistic regressions in weights.json
READER_WEIGHT = 0.25  # set, not fitted
READER_BIAS = -0.5  # the best of several places is wrong more often than a single one
VETO, VETO_WEIGHT = -8.0, 0.5  # below this margin nothing passes, however well the words and the topic fit
# Where only the best place is wanted. These keep a question within half a CPU second.
MOST_RERANKED = 3
MOST_READ = 2

OwnJudge = Callable[[list[Claim]], Iterable[SupportsFloat]]
JudgeChoice = str | OwnJudge  # what a user may give as `judge`
Supports = Callable[[Sequence[Place], str], list[float]]  # of distinct places, by the model of this name


def _by_words(places: Sequence[Place], _: str = "") -> list[float]:
    return [_chance(_logit("words", features_of(place))) for place in places]


def _by_model(places: Sequence[Place], model: str) -> list[float]:
    return list(map(_chance, _reranked(places, model)))


def _by_reader(places: Sequence[Place], model: str) -> list[float]:
    return _read(places, _reranked(places, DEFAULT_MODEL), model)


def _best_by_reader(places: Sequence[Place], model: str) -> list[float]:
    """Each cheaper judge makes a shortlist for the next. What is not read keeps its score, but stays below the best."""
    supports = dict(zip(places, _by_words(places), strict=True))
    shortlist = nlargest(MOST_RERANKED, places, key=supports.__getitem__)
    logits = dict(zip(shortlist, _reranked(shortlist, DEFAULT_MODEL), strict=True))
    supports.update((place, _chance(logit)) for place, logit in logits.items())
    read: dict[Place, float] = {}
    for place in nlargest(MOST_READ, shortlist, key=logits.__getitem__):
        if not read or supports[place] > max(SUPPORTED, *read.values()):
            (read[place],) = _read([place], [logits[place]], model)
    ceiling = max(0.0, round(max(read.values()) - 10**-DECIMALS, DECIMALS))
    return [read.get(place, min(supports[place], ceiling)) for place in places]


def _reranked(places: Sequence[Place], model: str) -> list[float]:
    scored = zip(places, relevance(places, model), strict=True)
    return [_logit("model", (*features_of(place), score)) for place, score in scored]


def _read(places: Sequence[Place], logits: Sequence[float], model: str) -> list[float]:
    return [
        _chance(READER_BIAS + min(logit + READER_WEIGHT * margin, VETO_WEIGHT * (margin - VETO)))
        for logit, margin in zip(logits, margins(places, model), strict=True)
    ]


@dataclass(frozen=True, slots=True)
class Method:
    supports: Supports
    best_supports: Supports  # need be exact only for the best place
    model: str | None = None  # the default of the one that a user may replace
    load: Callable[[str], object] = str


JUDGES = {
    "words": Method(_by_words, _by_words),
    "model": Method(_by_model, _by_model, DEFAULT_MODEL, load_reranker),
    "reader": Method(
        _by_reader, _best_by_reader, DEFAULT_READER, lambda name: (load_reader(name), load_reranker(DEFAULT_MODEL))
    ),
}


@dataclass(frozen=True, slots=True)
class Judge:
    """What measures support. A model is loaded when it is first needed, once in each process."""

    name: str = "words"
    model: str | None = None  # in place of the default
    function: OwnJudge | None = field(default=None, hash=False)

    def __post_init__(self) -> None:
        if self.function is None:
            choose("judge", self.name, JUDGES)
        if self.model and not self.model_name:
            raise OptionError(f"the {self.name} judge uses no model; add --judge model or reader, or leave out --model")

    @classmethod
    def of(cls, judge: JudgeChoice, model: str | None = None) -> "Judge":
        if isinstance(judge, str):
            return cls(judge, model)
        if not callable(judge):
            raise OptionError(f"judge must be {', '.join(JUDGES)} or a function, not a {type(judge).__name__}")
        named = getattr(judge, "func", judge)  # inside a partial
        named = named if hasattr(named, "__qualname__") else type(named)
        return cls(f"{getattr(named, '__module__', None) or 'builtins'}.{named.__qualname__}", model, judge)

    @property
    def model_name(self) -> str | None:
        default = JUDGES[self.name].model if self.function is None else None
        return default and (self.model or default)

    @property
    def is_costly(self) -> bool:
        return self.function is not None or self.model_name is not None

    def load(self) -> None:
        """Fail now if the extra is missing or the model cannot be used."""
        if self.model_name:
            JUDGES[self.name].load(self.model_name)

    def supports(self, places: Sequence[Place], *, only_best: bool = False) -> list[float]:
        """With `only_best`, a slow judge may give a cheaper one's score to the places that cannot come first."""
        if not places:
            return []
        distinct = list(dict.fromkeys(places))  # annotators often give the same answer
        if self.function is None:
            method = JUDGES[self.name]
            found = (method.best_supports if only_best else method.supports)(distinct, self.model_name or "")
        else:
            found = self._checked(self.function([place.claim for place in distinct]), len(distinct))
        supports = dict(zip(distinct, found, strict=True))
        return [supports[place] for place in places]

    def _checked(self, returned: Iterable[SupportsFloat], count: int) -> list[float]:
        rule = f"the judge {self.name} must return a number from 0 to 1 for each claim in the list that it is given"
        if hasattr(returned, "tolist"):  # an array or tensor, whose rows would pass for numbers
            returned = returned.tolist()
        if isinstance(returned, str | Mapping) or not isinstance(returned, Iterable):
            raise OptionError(f"{rule}, not a {type(returned).__name__}")
        values = list(returned)
        if len(values) != count:
            raise OptionError(f"{rule}, but gave {len(values)} for {count}")
        if wrong := [value for value in values if not (isinstance(value, SupportsFloat) and 0 <= float(value) <= 1)]:
            raise OptionError(f"{rule}, not {wrong[0]!r}")
        return [round(float(value), DECIMALS) for value in values]


WORDS = Judge()


def check_min_support(min_support: float | None) -> None:
    if min_support is not None and not 0 <= min_support <= 1:
        raise OptionError(f"min_support must be between 0 and 1, not {min_support}")


def support_caveat(language: str | None) -> str | None:
    """What has to stand beside a figure of support, outside English."""
    if is_english(language):
        return None
    return f"Support is calibrated on English only; in this language ({language}), take it as a rough guide."


def _chance(logit: float) -> float:
    return round((1 + math.tanh(logit / 2)) / 2, DECIMALS)


def _logit(judge: str, inputs: Iterable[float]) -> float:
    bias, weights = _weights(judge)
    return bias + float(sum(map(mul, weights, inputs)))


@cache
def _weights(judge: str) -> tuple[float, tuple[float, ...]]:
    fitted = json.loads((files(__package__) / "data/weights.json").read_bytes())[judge]
    return fitted["bias"], tuple(fitted[name] for name in INPUTS if name in fitted)
