"""The terms by which a question and a passage are compared, and how rare each is in English Wikipedia."""

import re
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files

from ambigqa_evidence.language import ENGLISH
from ambigqa_evidence.text.answers.rewriting import NON_ASCII
from ambigqa_evidence.text.stems import STOP_WORDS
from ambigqa_evidence.text.words import tokenize

STEM_LETTERS = 6
ENDING = re.compile(r"(?<=...)(?:ies|ied|ings?|e[ds]|ly|[ey]|(?<!s)s)$")
DOUBLED_CONSONANT = re.compile(r"(?<=..([b-df-hj-np-tv-z]))\1$")
WORDS_AND_SPACES = bytes(byte if byte > 127 or chr(byte).isalnum() else ord(" ") for byte in range(256)).lower()
REMEMBERED_WORDS = 1 << 17
UNLISTED_RARITY = 9.0
MIDDLE_RARITY = 5.0  # of every term of another language

# Words that questions and articles use for one relation. Each line is one term.
SYNONYMS = """
release come came debut premiere air publish launch broadcast
write wrote written writer author compose composer pen
sing sang sung singer vocal perform record
play portray star cast role actor actress voice
win won winner champion victory defeat beat
start begin began begun beginning commence
end finish conclude
build built construct construction erect
make made create creator invent inventor develop design produce
founded founder establish formed
die died death dead kill
born birth
marry married marriage wife husband
locate location situate
large largest biggest
call name known term
own owner ownership
lead led leader
take took taken
give gave given
hold held host
become became
sell sold sale
fight fought
grow grew grown
child children
man men
woman women
film movie
america american usa
britain british uk
1 one
2 two ii
3 three iii
4 four iv
5 five
6 six
7 seven
8 eight
9 nine
10 ten
first 1st
second 2nd
third 3rd
"""


def terms_of(text: str, language: str) -> list[str]:
    """A term for each word, in order. That of a stop word is empty."""
    if language != ENGLISH:
        return [term[:STEM_LETTERS] for term in tokenize(text, language)]
    if not text.isascii():
        text = NON_ASCII.sub(lambda run: _plain(run[0]), text)
    return list(map(_ENGLISH_TERMS.__getitem__, text.encode().translate(WORDS_AND_SPACES).split()))


def rarity(term: str, language: str) -> float:
    """The term's IDF over paragraphs."""
    return _rarities().get(term, UNLISTED_RARITY) if language == ENGLISH else MIDDLE_RARITY


@lru_cache(maxsize=1 << 12)
def _plain(run: str) -> str:
    parts = unicodedata.normalize("NFKD", run.lower())
    return "".join(part if part.isalnum() else " " for part in parts if not unicodedata.combining(part))


class _EnglishTerms(dict[bytes, str]):
    """Each word's term. A dictionary answers much faster than `lru_cache`, and is asked for every word."""

    def __missing__(self, encoded: bytes) -> str:
        if len(self) >= REMEMBERED_WORDS:
            self.clear()
        word = encoded.decode()
        stem = "" if word in STOP_WORDS else _stem(word)
        self[encoded] = term = _synonyms().get(stem, stem)
        return term


_ENGLISH_TERMS = _EnglishTerms()


def _stem(word: str) -> str:
    """Cruder than Snowball on purpose: "director" meets "directed", and no library's version can change a score."""
    return DOUBLED_CONSONANT.sub("", ENDING.sub("", word))[:STEM_LETTERS] if word.isalpha() else word


@cache
def _synonyms() -> dict[str, str]:
    groups = (line.split() for line in SYNONYMS.strip().splitlines())
    return {_stem(word): _stem(group[0]) for group in groups for word in group}


@cache
def _rarities() -> dict[str, float]:
    lines = (files(__package__) / "data/rarities.txt").read_text("utf-8").splitlines()
    rows = (line.split() for line in lines if not line.startswith("#"))
    return {term: float(value) for value, *terms in rows for term in terms}
