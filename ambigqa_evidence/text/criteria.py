"""What counts as a found answer, as a supported one, and as a word."""

from __future__ import annotations

from dataclasses import dataclass, replace

from ambigqa_evidence.language import check_language
from ambigqa_evidence.options import choose
from ambigqa_evidence.text.answers import MATCHERS, SearchableText, prepare
from ambigqa_evidence.text.support.judges import WORDS, Judge, JudgeChoice
from ambigqa_evidence.text.words import count_words


@dataclass(frozen=True, slots=True)
class Criteria:
    """The matcher, language and judge of a job. A public function makes it with `of`, and hands it on whole."""

    matcher: str = "exact"
    language: str | None = None  # None if it is not known
    judge: Judge = WORDS

    def __post_init__(self) -> None:
        choose("matcher", self.matcher, MATCHERS)

    @classmethod
    def of(
        cls, matcher: str = "exact", language: str | None = None, judge: JudgeChoice = "words", model: str | None = None
    ) -> Criteria:
        """The criteria for a user's keywords, checked."""
        return cls(matcher, check_language(language) if language else None, Judge.of(judge, model))

    def or_language(self, recorded: str | None) -> Criteria:
        """These criteria, in the language that a dump or a manifest records unless the user named one."""
        return self if self.language else replace(self, language=recorded)

    def prepare(self, text: str, *, is_markdown: bool = True) -> SearchableText:
        return prepare(text, self.matcher, self.language, is_markdown)

    def count_words(self, text: str) -> int:
        return count_words(text, self.language)
