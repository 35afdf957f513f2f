"""The judges of support. Each is a logistic regression: on the word features, or on those and a reranker's score."""

import json
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from operator import mul

from ambigqa_evidence.errors import OptionError
from ambigqa_evidence.language import is_english
from ambigqa_evidence.options import choose
from ambigqa_evidence.text.support.features import Features, features_of
from ambigqa_evidence.text.support.places import Place
from ambigqa_evidence.text.support.reranker import DEFAULT_MODEL, load_reranker, relevance

SUPPORTED = 0.5  # from here up, the passage answers the question
DECIMALS = 4
JudgeChoice = str  # what a user may give as `judge`
INPUTS = (*Features._fields, "relevance")


def _word_inputs(places: Sequence[Place], _: str) -> list[Sequence[float]]:
    return [features_of(place) for place in places]


def _model_inputs(places: Sequence[Place], model: str) -> list[Sequence[float]]:
    return [(*features_of(place), logit) for place, logit in zip(places, relevance(places, model), strict=True)]


JUDGES: dict[str, Callable[[Sequence[Place], str], list[Sequence[float]]]] = {
    "words": _word_inputs,
    "model": _model_inputs,
}


@dataclass(frozen=True, slots=True)
class Judge:
    """What measures support. A model is loaded when it is first needed, once in each process."""

    name: str = "words"
    model: str | None = None  # in place of the default

    def __post_init__(self) -> None:
        choose("judge", self.name, JUDGES)
        if self.model and self.name != "model":
            raise OptionError(f"the {self.name} judge uses no model; add --judge model, or leave out --model")

    @classmethod
    def of(cls, judge: JudgeChoice, model: str | None = None) -> "Judge":
        return cls(judge, model)

    @property
    def model_name(self) -> str | None:
        return (self.model or DEFAULT_MODEL) if self.name == "model" else None

    def load(self) -> None:
        """Fail now if the extra is missing or the model cannot be used."""
        if self.model_name:
            load_reranker(self.model_name)

    def supports(self, places: Sequence[Place]) -> list[float]:
        if not places:
            return []
        bias, weights = _weights(self.name)
        distinct = list(dict.fromkeys(places))  # annotators often give the same answer
        logits = (bias + sum(map(mul, weights, row)) for row in JUDGES[self.name](distinct, self.model_name or ""))
        supports = {
            place: round((1 + math.tanh(logit / 2)) / 2, DECIMALS)
            for place, logit in zip(distinct, logits, strict=True)
        }
        return [supports[place] for place in places]


WORDS = Judge()


def check_min_support(min_support: float | None) -> None:
    if min_support is not None and not 0 <= min_support <= 1:
        raise OptionError(f"min_support must be between 0 and 1, not {min_support}")


def support_caveat(language: str | None) -> str | None:
    """What has to stand beside a figure of support, outside English."""
    if is_english(language):
        return None
    return f"Support is calibrated on English only; in this language ({language}), take it as a rough guide."


@cache
def _weights(judge: str) -> tuple[float, tuple[float, ...]]:
    fitted = json.loads((files(__package__) / "data/weights.json").read_bytes())[judge]
    return fitted["bias"], tuple(fitted[name] for name in INPUTS if name in fitted)
