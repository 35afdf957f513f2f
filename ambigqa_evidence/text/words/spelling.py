"""Rewrites numbers and letter forms as English has them. Each character becomes one character, so offsets hold."""

import re
from functools import cache

from ambigqa_evidence.language import ENGLISH, UNKNOWN
from ambigqa_evidence.text.words.scripts import ARABIC_ARTICLE, ARABIC_LANGUAGES

FULL_WIDTH_SHIFT = ord("Ａ") - ord("A")
OTHER_FORM = re.compile(r"[０-９Ａ-Ｚａ-ｚ％＄İ]|[．٫٬](?<=\d.)(?=\d)|，(?<=[０-９]，)(?=[０-９]{3}(?!\d))")
PLAIN_FORMS = {"İ": "i", "٫": ".", "٬": ","}
MARKED_TITLE = re.compile(r"[《〈「『«„“] ?([^《》〈〉「」『』«»„“”]+?) ?[》〉」』»“”]")
DOTLESS_LANGUAGES = ("tr", "az")  # the small form of I is ı

# No language groups digits so that one or two come last.
SHORT_FRACTION = re.compile(r",(?<=\d,)(?=\d\d?(?!,?\d))")
NUMBER = re.compile(r"(?<!\d)\d{1,3}(?:[. \xa0\u202f\u2009'’]\d{3})+(?!\d)(?:,\d+)?|\d+(?:,\d+)*")
ENGLISH_SEPARATORS = str.maketrans({",": ".", **dict.fromkeys(". \xa0\u202f\u2009'’", ",")})


def plain_spelling(text: str, language: str) -> str:
    """German "48.213,5" becomes "48,213.5", and full-width "１９０２" becomes "1902". English is left as it is."""
    if language == ENGLISH:
        return text
    text = OTHER_FORM.sub(lambda form: PLAIN_FORMS.get(form[0]) or chr(ord(form[0]) - FULL_WIDTH_SHIFT), text)
    if language in DOTLESS_LANGUAGES:
        text = text.replace("I", "ı")
    if _has_decimal_comma(language):
        return NUMBER.sub(lambda number: number[0].translate(ENGLISH_SEPARATORS), text)
    return SHORT_FRACTION.sub(".", text)


def spellings_of(alias: str, language: str) -> tuple[str, ...]:
    """The alias in plain spelling; a title without its marks; and an Arabic word after the preposition "to"."""
    alias = plain_spelling(alias, language)
    if language != ENGLISH and (title := MARKED_TITLE.fullmatch(alias)):
        return alias, title[1]
    if alias.startswith(ARABIC_ARTICLE) and language in (UNKNOWN, *ARABIC_LANGUAGES):
        return alias, "لل" + alias.removeprefix(ARABIC_ARTICLE)
    return (alias,)


@cache
def _has_decimal_comma(language: str) -> bool:
    if language == UNKNOWN:
        return False
    from babel import UnknownLocaleError
    from babel.numbers import get_decimal_symbol

    try:
        return get_decimal_symbol(language.partition("-")[0]) == ","
    except (UnknownLocaleError, ValueError):
        return False
