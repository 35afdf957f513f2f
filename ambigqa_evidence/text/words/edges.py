"""Where a word may start and end, and so where a match may."""

import re
import unicodedata
from functools import cache

from ambigqa_evidence.language import ENGLISH, UNKNOWN
from ambigqa_evidence.text.words import scripts

LONGEST_PREFIX = 5
MOST_PARTICLES = 3


def splits_a_word(text: str, position: int) -> bool:
    """Whether a cut before this position falls inside a run of letters, digits and accents."""
    return 0 < position < len(text) and _is_word_character(text[position - 1]) and _is_word_character(text[position])


def can_start_word(text: str, position: int, language: str) -> bool:
    if not splits_a_word(text, position):
        return True
    return language != ENGLISH and (
        _script_edge().match(text, position) is not None or _follows_a_prefix(text, position, language)
    )


def can_end_word(text: str, position: int, language: str) -> bool:
    if not splits_a_word(text, position):
        return True
    return language != ENGLISH and bool(_script_edge().match(text, position) or _particles().match(text, position))


def _is_word_character(character: str) -> bool:
    return character.isalnum() or unicodedata.category(character)[0] == "M"


@cache
def _script_edge() -> re.Pattern[str]:
    """Between two words of a script without spaces, or where such a script or Korean meets another."""
    unspaced, hangul = f"[{scripts.UNSPACED}]", f"[{scripts.HANGUL}]"
    edge = f"(?<={unspaced})|(?={unspaced})|(?<={hangul})(?!{hangul})|(?<!{hangul})(?={hangul})"
    inside_a_number = rf"(?<=\d[{scripts.HAN_NUMERALS}천만억])\d"  # 2万5000
    return re.compile(f"(?!{scripts.joined()}|{inside_a_number})(?:{edge})")


@cache
def _particles() -> re.Pattern[str]:
    particle = "|".join(scripts.KOREAN_PARTICLES.split())
    return re.compile(f"(?:{particle}){{1,{MOST_PARTICLES}}}(?![{scripts.HANGUL}])")


def _follows_a_prefix(text: str, position: int, language: str) -> bool:
    for letters, prefix, languages in (
        (scripts.ARABIC, scripts.ARABIC_PREFIX, scripts.ARABIC_LANGUAGES),
        (scripts.HEBREW, scripts.HEBREW_PREFIX, ("he",)),
    ):
        if language == UNKNOWN or language in languages:
            stem = re.compile(rf"[{letters}]{{{scripts.SHORTEST_STEM}}}|[^\W{letters}]")
            whole_prefix = re.compile(rf"(?=[{letters}])(?:{prefix})\Z")
            starts = (at for at in range(max(0, position - LONGEST_PREFIX), position) if not splits_a_word(text, at))
            if stem.match(text, position) and any(whole_prefix.match(text, at, position) for at in starts):
                return True
    return False
