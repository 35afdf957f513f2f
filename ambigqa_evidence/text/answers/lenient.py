"""As `exact`, but also across accents, letter forms, dashes, quotes, hyphens and the order of day and month."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache, partial
from itertools import starmap

from ambigqa_evidence.language import ENGLISH, UNKNOWN
from ambigqa_evidence.text.answers.exact import ExactLine
from ambigqa_evidence.text.answers.folding import fold
from ambigqa_evidence.text.answers.lines import Lines
from ambigqa_evidence.text.answers.rewriting import Rewritten
from ambigqa_evidence.text.answers.text import Matcher, Span, answer_words
from ambigqa_evidence.text.words import UNSPACED

MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
DAYS = r"\d{1,2}(?:st|nd|rd|th)?(?:-\d{1,2})?"
COMMA_BEFORE_A_YEAR = re.compile(r"(?<=\w),(?=\d{4}\b)")  # "May 4,1902" is no number, and a common slip
MONTH_THEN_DAY = re.compile(rf"\b({MONTH})\s+({DAYS})\b", re.IGNORECASE)
DAY_THEN_MONTH = re.compile(rf"\b({DAYS})\s+({MONTH})\b", re.IGNORECASE)

# Signs that stand where another writer puts a space: "early-life", "AC/DC", "J.R.R. Tolkien". Between digits they make
# a score, a range or a fraction, and stay.
JOINER = re.compile(r"[-/_](?:(?<!\d.)|(?!\d))|\.(?<=\b[^\W\d]\.)(?=[^\W\d])")
ARTICLE_AT_AN_END = re.compile(r"\A\W*(?:an?|the)[-/_.]\w|\w[-/_.](?:an?|the)\W*\Z", re.IGNORECASE)
# Chinese, Japanese and Thai writers differ on spaces around numbers, and on the dot between the parts of a name.
OPTIONAL_SPACE = re.compile(rf"[ ·・](?:(?<=[{UNSPACED}].)|(?=[{UNSPACED}]))")


class LenientText(Matcher):
    """Tries `exact` on the text as it is, then without accents and variants, then with spaces for hyphens."""

    def __init__(self, lines: Lines) -> None:
        self._lines = lines
        self._language = lines.language
        self._known: dict[str, _LenientLine] = {}

    def may_hold(self, alias: str) -> bool:
        return any(map(self._lines.may_hold, _word_sets(alias, self._language)))

    def spans(self, alias: str) -> Iterator[Span]:
        for search, spelling in _searches(alias, self._language):
            for offset, line in self._lines.holding(answer_words(spelling)):
                if line not in self._known:
                    self._known[line] = _LenientLine(line, self._language)
                for start, end in search(self._known[line], spelling):
                    yield offset + start, offset + end


class _LenientLine:
    def __init__(self, text: str, language: str) -> None:
        self._language = language
        self._exact = ExactLine(text, language)
        self._folded = Rewritten(text, partial(fold, language=language))
        self._is_plain = self._folded.text == text

    def as_it_is(self, alias: str) -> Iterator[Span]:
        return self._exact.spans(alias)

    def folded(self, alias: str) -> Iterator[Span]:
        return starmap(self._folded.original_span, self._exact_folded.spans(alias))

    def respaced(self, alias: str) -> Iterator[Span]:
        return starmap(self._folded.original_span, self._exact_respaced.spans(alias))

    @cached_property
    def _exact_folded(self) -> ExactLine:
        return self._exact if self._is_plain else ExactLine(self._folded.text, self._language)

    @cached_property
    def _exact_respaced(self) -> ExactLine:
        return ExactLine(_respace(self._folded.text, self._language), self._language)


Search = Callable[[_LenientLine, str], Iterator[Span]]


@lru_cache(maxsize=1 << 14)
def _searches(alias: str, language: str) -> tuple[tuple[Search, str], ...]:
    """The first is there because folding can join words, and must never lose an exact match."""
    spellings = _spellings(alias, language)
    # Without its hyphen, "A-10" would lose the A as an article, and be found in any 10.
    respaced = (_respace(spelling, language) for spelling in spellings if not ARTICLE_AT_AN_END.search(spelling))
    return (
        (_LenientLine.as_it_is, alias),
        *((_LenientLine.folded, spelling) for spelling in spellings),
        *((_LenientLine.respaced, each) for each in respaced if len(answer_words(each)) > 1 or language != ENGLISH),
    )


@lru_cache(maxsize=1 << 14)
def _word_sets(alias: str, language: str) -> frozenset[tuple[str, ...]]:
    return frozenset(tuple(sorted(answer_words(spelling))) for _, spelling in _searches(alias, language))


def _spellings(alias: str, language: str) -> tuple[str, ...]:
    folded = fold(alias, language)
    if language not in (ENGLISH, UNKNOWN):
        return (folded,)
    folded = COMMA_BEFORE_A_YEAR.sub(", ", folded)
    return tuple(dict.fromkeys((folded, MONTH_THEN_DAY.sub(r"\2 \1", folded), DAY_THEN_MONTH.sub(r"\2 \1", folded))))


def _respace(text: str, language: str) -> str:
    """As long as the text. An optional space becomes a hyphen, which `exact` passes over."""
    text = JOINER.sub(" ", text)
    return text if language == ENGLISH else OPTIONAL_SPACE.sub("-", text)
