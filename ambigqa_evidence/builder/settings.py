"""Everything that changes what a build writes."""

from dataclasses import asdict, dataclass
from typing import Literal

from ambigqa_evidence.options import choose, require_at_least
from ambigqa_evidence.sampler import check_temperature
from ambigqa_evidence.signature import signature_of
from ambigqa_evidence.text import VARIANTS, check_min_support

DEFAULT_DEPTH = 20
POSITIVES = dict.fromkeys(("clicked", "seen"))


@dataclass(frozen=True, slots=True)
class Settings:
    """A build's options, as its manifest records them. The defaults are the published method."""

    seed: int = 0
    articles: int = 3
    matcher: str = "exact"
    bm25: str = "okapi"
    temperature: float = 1.0
    shuffle: bool = False
    hide_answers: bool = False
    tables: bool = False
    positives: str = "clicked"
    candidates: Literal["log", "run", "search"] = "log"  # "log" also stands for gold pages alone
    depth: int | None = None  # how many ranks count as examined, or links are followed; else None
    templates: tuple[str, ...] = ()  # the names of the user's own handlers
    links: bool = False
    min_support: float = 0.0
    judge: str = "words"
    model: str | None = None  # of a judge that has one
    language: str = "en"
    expand: str = "lua"

    def __post_init__(self) -> None:
        require_at_least("articles", self.articles, 1)
        choose("BM25 variant", self.bm25, VARIANTS)
        choose("kind of positives", self.positives, POSITIVES)
        check_temperature(self.temperature)
        check_min_support(self.min_support)
        if self.depth is not None:
            require_at_least("depth", self.depth, 1)

    @property
    def most_candidates(self) -> int:
        """How many ranks or links are read. A shallow depth narrows the positives, but leaves enough for negatives."""
        return max(self.depth or 0, DEFAULT_DEPTH, 2 * self.articles)

    @property
    def goes_beyond_clicks(self) -> bool:
        """Whether candidates that no person chose may be positives, so that coverage needs its chance level."""
        return self.candidates != "log" or self.positives == "seen"

    @property
    def signature(self) -> str:
        """One line to quote beside a result: the method's settings, then any other that is not the default."""
        always = ["seed", "articles", "matcher", "bm25", "temperature", "expand"]
        if self.min_support:
            always.append("judge")
        defaults = asdict(Settings())
        shown = {name: value for name, value in asdict(self).items() if name in always or value != defaults[name]}
        return signature_of(shown, always=shown)
