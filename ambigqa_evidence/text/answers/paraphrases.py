"""Whether a passage may state an answer in other words. It errs towards yes, so it only ever rules a negative out."""

import math
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from ambigqa_evidence.language import ENGLISH, UNKNOWN, is_latin, language_of
from ambigqa_evidence.text.answers.folding import fold
from ambigqa_evidence.text.answers.rewriting import NON_ASCII
from ambigqa_evidence.text.stems import STOP_WORDS, stem
from ambigqa_evidence.text.words import tokenize

WORDS_BETWEEN = 3  # for each gap between an answer's terms, on average
TERMS_FOR_EACH_MISSING = 4  # an answer of four terms may lack one

ENGLISH_WORD = re.compile(r"[0-9]+(?:[.,][0-9]+)+|\w+")
DIGITS = re.compile(r"([0-9][0-9.,]*)(?:st|nd|rd|th)?")
CARDINALS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand"
)
ORDINALS = (
    "zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth fortieth fiftieth sixtieth seventieth "
    "eightieth ninetieth hundredth thousandth"
)
VALUES = (*range(20), *range(20, 101, 10), 1000)
NUMBERS = {word: value for words in (CARDINALS, ORDINALS) for word, value in zip(words.split(), VALUES, strict=True)}

AFTER_A_NAME = re.compile(r",? (?:[JS]r\.?|[IVX]+)$| \(.*")
NAME_PART = re.compile(r"[^\W\d][\w.'’-]*")
PARTICLES = frozenset(("al", "bin", "da", "de", "del", "della", "der", "di", "du", "la", "le", "van", "von"))
LONGEST_NAME = 5  # words


class Paraphrases:
    """The other ways to state a question's answers.

    These are a surname, and an answer's terms close together, in any order and inflection, with numbers in words.
    """

    def __init__(self, question: str, aliases: Iterable[str], language: str | None) -> None:
        aliases = list(aliases)
        self._language = language_of(question, language)
        if self._language == UNKNOWN and is_latin(" ".join((question, *aliases))):
            self._language = ENGLISH
        self._answers = {frozenset(filter(None, terms)) for alias in aliases for terms in self._spellings(alias)}
        self._answers.discard(frozenset())
        self._wanted = frozenset().union(*self._answers)
        self._signs = [(term, _start_of(term), _value_of(term)) for term in self._wanted]
        self._has_number = any(map(DIGITS.fullmatch, self._wanted))
        # A name that the question gives is in all its hard negatives, and tells nothing.
        asked = set(tokenize(_plain(question, self._language), self._language))
        if (joined := " ".join(aliases)).isupper() or (joined.islower() and "who" in asked):
            aliases = [alias.title() for alias in aliases]  # some benchmarks write names in one case
        names = {name for alias in aliases for name in _surnames(_plain(alias, self._language))}
        names = {name for name in names if name.lower() not in asked}
        self._surname = (
            re.compile("|".join(rf"{re.escape(name)}\b(?<!\w.{{{len(name)}}})" for name in names)) if names else None
        )

    def stated_in(self, text: str) -> bool:
        plain = _plain(text, self._language)
        if self._surname and self._surname.search(plain):
            return True
        # Whether one word may lose its accents is for the matcher to say.
        return any(map(self._holds_terms, {text, plain} if any(len(each) > 1 for each in self._answers) else {text}))

    def _spellings(self, alias: str) -> Iterator[list[str]]:
        terms = _terms(alias, self._language)
        yield _terms(_plain(alias, self._language), self._language) if len(set(terms) - {""}) > 1 else terms

    def _may_hold_terms(self, text: str) -> bool:
        """Whether enough of an answer's stems start anywhere in an English text. Most passages end here."""
        lower = text.lower().replace(",", "")
        largest = (
            sys.float_info.max if "hundred" in lower or "thousand" in lower else 99
        )  # that its number words could make
        possible = {term for term, start, value in self._signs if start in lower or value <= largest}
        return any(len(answer & possible) >= _needed(answer) for answer in self._answers)

    def _holds_terms(self, text: str) -> bool:
        if self._language == ENGLISH and not self._may_hold_terms(text):
            return False
        terms = _terms(text, self._language, self._has_number)
        if not (present := self._wanted.intersection(terms)):
            return False
        return any(_stand_close(answer, terms) for answer in self._answers if len(answer & present) >= _needed(answer))


def _start_of(term: str) -> str:
    """What every word with this stem holds. Snowball changes at most its last two letters, as in "die" for "dying"."""
    return term if term[0].isdigit() and DIGITS.fullmatch(term) else term[: max(len(term) - 2, 1)]


def _value_of(term: str) -> float:
    return float(term) if term.isascii() and term.isdigit() else math.inf


def _needed(answer: frozenset[str]) -> int:
    return len(answer) - len(answer) // TERMS_FOR_EACH_MISSING


def _stand_close(answer: frozenset[str], terms: Sequence[str]) -> bool:
    """Whether some short stretch of the text has enough of the answer's terms."""
    width, needed = (len(answer) - 1) * (1 + WORDS_BETWEEN), _needed(answer)
    places = [place for place, term in enumerate(terms) if term in answer]
    inside: Counter[str] = Counter()
    first = 0
    for place in places:
        inside[terms[place]] += 1
        while place - places[first] > width:
            inside[terms[places[first]]] -= 1
            first += 1
        if len(+inside) >= needed:
            return True
    return False


def _plain(text: str, language: str) -> str:
    return text if text.isascii() else NON_ASCII.sub(lambda run: fold(run[0], language), text)


def _terms(text: str, language: str, reads_numbers: bool = True) -> list[str]:
    """A stem for each word, in order. That of a stop word is empty, and a number is in digits."""
    if language != ENGLISH:
        return [stem(word, language) for word in tokenize(text, language)]
    words = ENGLISH_WORD.findall(text.lower())
    return list(
        map(_english_term, _with_digits(words) if reads_numbers and not NUMBERS.keys().isdisjoint(words) else words)
    )


@lru_cache(maxsize=1 << 16)
def _english_term(word: str) -> str:
    if number := DIGITS.fullmatch(word):
        return number[1].replace(",", "")
    return "" if word in STOP_WORDS else stem(word)


def _with_digits(words: Iterable[str]) -> list[str]:
    """The words, with one number for each run such as "two hundred and twenty one"."""
    joined: list[str] = []
    total = room = 0  # the number that is being read, and the limit below which the next word adds to it
    for word in words:
        value = NUMBERS.get(word)
        if value is None:
            if word != "and" or room < 100:
                joined.append(word)
                total = room = 0
            continue
        if total and value >= 100:
            total += total % 1000 * (value - 1)
        elif value < room:
            total += value
        else:
            total = value
            joined.append("")
        joined[-1] = str(total)
        room = value if value >= 100 else 10 if value >= 20 else 0
    return joined


def _surnames(alias: str) -> list[str]:
    """The last word of what looks like a person's name, or its parts if it has hyphens."""
    words = AFTER_A_NAME.sub("", alias.strip()).split()
    is_name = all(NAME_PART.fullmatch(word) and (word[0].isupper() or word in PARTICLES) for word in words)
    if not is_name or not 1 < len(words) <= LONGEST_NAME or words[0] == "The":
        return []
    return [part for part in words[-1].split("-") if len(part) > 1 and part[0].isupper()]
