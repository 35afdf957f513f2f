"""Words as search terms."""

import re
import unicodedata
from functools import cache, lru_cache

from ambigqa_evidence.language import ENGLISH, UNKNOWN, language_of
from ambigqa_evidence.text.words import scripts
from ambigqa_evidence.text.words.letters import plain_letters
from ambigqa_evidence.text.words.spelling import DOTLESS_LANGUAGES

WORD = re.compile(r"\w+")
OPTIONAL_SIGNS = re.compile("[\xad\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u0640\u064b-\u0652\u0670]")  # vowel points
STRESS_MARK = re.compile("\u0301(?<=[\u0400-\u04ff]\u0301)")  # Cyrillic articles show it in their first sentence
# As in Larkey et al.'s light10 stemmer: a preposition goes only with the article, since many words start like one.
ARABIC_PREFIXES = re.compile(rf"\A(?:(?:و|[بكف]?ال|لل)(?=[{scripts.ARABIC}]{{{scripts.SHORTEST_STEM}}}))+")
HEBREW_PREFIXES = re.compile(rf"\A(?:[והבל](?=[{scripts.HEBREW}]{{{scripts.SHORTEST_STEM}}}))+")
PARTICLES = sorted(scripts.KOREAN_PARTICLES.split(), key=len, reverse=True)
LONGEST_KOREAN_WORD = 40
SHORT_PARTICLES = ("은", "는", "을", "를", "에", "의", "에서")  # those that may leave one syllable


def tokenize(text: str, language: str | None = None) -> list[str]:
    """A text's terms, in lower case and in order.

    Outside English, prefixes and particles are removed. Where a script has no spaces, each two neighbouring words also
    make a term, which stands for the compounds that only a dictionary would know.
    """
    if text.isascii() and not (language or "").startswith(DOTLESS_LANGUAGES):
        return WORD.findall(text.lower())
    language = language_of(text, language)
    if language == ENGLISH:
        return WORD.findall(text.lower())
    terms: list[str] = []
    for unspaced, spaced in _runs().findall(_lower(text, language)):
        if spaced:
            terms.append(_without_affixes(spaced, language))
            continue
        previous = ""
        for word in _unspaced_word().findall(unspaced):
            terms += (previous + word, word) if previous else (word,)
            previous = word
    return terms


def _lower(text: str, language: str) -> str:
    text = STRESS_MARK.sub("", OPTIONAL_SIGNS.sub("", unicodedata.normalize("NFKC", text))).replace("İ", "i")
    text = plain_letters(text, language)
    return (text.replace("I", "ı") if language in DOTLESS_LANGUAGES else text).lower()


@cache
def _runs() -> re.Pattern[str]:
    marks, unspaced, hangul = scripts.marks(), scripts.UNSPACED, scripts.HANGUL
    letters = rf"[^\W{unspaced}{hangul}]"
    return re.compile(f"([{unspaced}][{unspaced}{marks}]*)|([{hangul}]+|{letters}+(?:[{marks}]{letters}*)*)")


@cache
def _unspaced_word() -> re.Pattern[str]:
    return re.compile(scripts.unspaced_word())


@lru_cache(maxsize=1 << 16)
def _without_affixes(word: str, language: str) -> str:
    """All that could be an affix goes, so that a word gives the same term with and without a real one."""
    if language == UNKNOWN or language in scripts.ARABIC_LANGUAGES:
        word = ARABIC_PREFIXES.sub("", word)
    if language in (UNKNOWN, "he"):
        word = HEBREW_PREFIXES.sub("", word)
    while len(word) <= LONGEST_KOREAN_WORD and word[-1] >= scripts.HANGUL[0] and (particle := _last_particle(word)):
        word = word.removesuffix(particle)
    return word


def _last_particle(word: str) -> str | None:
    fitting = (each for each in PARTICLES if word.endswith(each))
    return next((each for each in fitting if len(word) - len(each) >= (1 if each in SHORT_PARTICLES else 2)), None)
