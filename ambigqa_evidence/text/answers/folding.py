"""Plain forms of characters: without accents, and with one kind of dash and quotation mark."""

import re
import unicodedata
from functools import lru_cache

from ambigqa_evidence.language import ENGLISH
from ambigqa_evidence.text.words import plain_letters

# Letters whose stroke is no combining accent, and signs that no Unicode form reduces to ASCII.
PLAIN_FORMS = {
    **dict(zip("øØłŁđĐħĦı", "oOlLdDhHi", strict=True)),
    **dict.fromkeys("‘’‚‛′‹›´ʻʼʹ", "'"),
    **dict.fromkeys("“”„‟″«»", '"'),
    "−": "-",
    "⁄": "/",
}
# Latin, Greek and Cyrillic accents, and Hebrew and Arabic vowel points. Other scripts spell words with their marks.
ACCENTED_SCRIPTS = re.compile("[\x00-\u06ff\u1d00-\u2bff\ufb00-\ufeff]")


def fold(text: str, language: str = ENGLISH) -> str:
    if language == ENGLISH:
        return "".join(map(_fold_character, text))
    return plain_letters("".join(map(_fold_in_its_script, text)), language)


@lru_cache(maxsize=1 << 14)
def _fold_in_its_script(character: str) -> str:
    if character.isdecimal():
        return str(int(character))
    if ACCENTED_SCRIPTS.match(character) or unicodedata.category(character) in ("Pd", "Cf"):
        return _fold_character(character)
    return unicodedata.normalize("NFKC", character)


@lru_cache(maxsize=1 << 14)
def _fold_character(character: str) -> str:
    if character in PLAIN_FORMS:
        return PLAIN_FORMS[character]
    category = unicodedata.category(character)
    if category == "Pd":
        return "-"
    if category == "Cf" or unicodedata.combining(character):
        return ""
    parts = unicodedata.normalize("NFKD", character)
    if parts == character:
        return character
    # 2½ must not become 21/2.
    return (" " if "⁄" in parts else "") + fold(parts)
