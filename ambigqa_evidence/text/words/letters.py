"""One form for each letter that people type in several: Chinese characters, and Arabic and Persian letters."""

import re
from functools import cache, lru_cache
from typing import Any

from ambigqa_evidence.language import ENGLISH
from ambigqa_evidence.text.words.scripts import HAN

CHINESE_RUN = re.compile(f"[{HAN}]+")
ARABIC_RUN = re.compile("[\u0600-\u06ff]+")
OWN_CHARACTERS = ("ja", "ko")  # these keep apart some characters that simplified Chinese joins
# What Lucene's Arabic and Persian normalisers join besides yeh and kaf. The tatweel only stretches a word.
OTHER_ARABIC_FORMS = {**dict.fromkeys("ةۀۂہە", "ه"), **dict.fromkeys("ےۓ", "ي"), **dict.fromkeys("آأإٱ", "ا"), "ـ": ""}


def plain_letters(text: str, language: str) -> str:
    """The text in simplified Chinese, and in the Arabic forms of letters. English is left as it is.

    Each character is converted alone, so a word is spelt the same way in any context.
    """
    if language == ENGLISH:
        return text
    if language not in OWN_CHARACTERS:
        text = CHINESE_RUN.sub(lambda run: "".join(map(_simplified, run[0])), text)
    return ARABIC_RUN.sub(lambda run: "".join(map(_arabic, run[0])), text)


@lru_cache(maxsize=1 << 15)
def _simplified(character: str) -> str:
    for converter in _converters() * 2:  # one table's result may be a variant in the other
        character = converter.convert(character)
    return character


@cache
def _converters() -> list[Any]:
    """To traditional first, which joins variants, and back from the characters of Taiwan and of Hong Kong."""
    from opencc import OpenCC

    return [OpenCC("s2t"), OpenCC("tw2s"), OpenCC("hk2s")]


@cache
def _arabic(character: str) -> str:
    from persiantools.characters import ar_to_fa, fa_to_ar

    if character.isdecimal():
        return str(int(character))
    return OTHER_ARABIC_FORMS.get(character, fa_to_ar(ar_to_fa(character)))
