"""What counts as a found answer, as a supported one, and as a word."""

from dataclasses import dataclass, field

from ambigqa_evidence.options import choose
from ambigqa_evidence.text import MATCHERS, Judge, SearchableText, check_language, count_words, prepare


@dataclass(frozen=True, slots=True)
class Criteria:
    """The options of everything that measures evidence."""

    matcher: str = "exact"
    language: str | None = None  # None if it is not known
    judge: Judge = field(default_factory=Judge)

    def __post_init__(self) -> None:
        choose("matcher", self.matcher, MATCHERS)
        if self.language is not None:
            object.__setattr__(self, "language", check_language(self.language))

    def prepare(self, markdown: str) -> SearchableText:
        return prepare(markdown, self.matcher, self.language)

    def count_words(self, markdown: str) -> int:
        return count_words(markdown, self.language)
