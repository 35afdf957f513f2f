"""The one reader of language codes, and the guess for a text whose language is not given."""

import re
from functools import cache, lru_cache

from ambigqa_evidence.errors import OptionError, warn

ENGLISH = "en"
UNKNOWN = "und"  # follows the rules of each script
CODE = re.compile(r"[a-z]{2,3}(?:-[a-z0-9]{1,12})*")
# Besides Simple English, these are the standard forms that ISO 639-3 lists apart, as in FLORES and Belebele.
OTHER_CODES = {"simple": ENGLISH, "cmn": "zh", "arb": "ar", "pes": "fa", "swh": "sw", "zsm": "ms", "npi": "ne"}
NOT_IN_ISO = (UNKNOWN, "bh", "eml", "mo")  # Wikipedias keep codes that ISO has withdrawn

ENGLISH_WORD = re.compile(r"\b(?:[Tt]he|and|of)\b")
SAMPLE_CHARACTERS = 2000
MOST_BYTES_A_CHARACTER = 1.5  # in UTF-8; English has 1.0, Russian 1.8 and Chinese 2.7


@lru_cache(maxsize=1024)
def read_language(name: str) -> str | None:
    """A language's code as the wikis write it, or None if the text is neither a code nor a language's English name.

    "pt_BR" is "pt-br"; "deu", "ger" and "German" are "de"; "simple" and "en-GB" are "en".
    """
    base, hyphen, region = name.strip().lower().replace("_", "-").partition("-")
    code = OTHER_CODES.get(base) or _shortest_code(base)
    if code == ENGLISH:
        return ENGLISH
    code += hyphen + region
    return code if CODE.fullmatch(code) else None


def check_language(name: str, own: str | None = None) -> str:
    """`read_language` for a user's option. A code that is neither known nor the source's `own` gets a warning."""
    code = read_language(name)
    if code is None:
        raise OptionError(f"{name!r} is no language code; give the one in the wiki's address, such as en, de or zh-yue")
    if code != own and not _is_known(base := code.partition("-")[0]):
        likely = _language_of_country(base)
        remedy = f"did you mean {likely!r}?" if likely else "give the one in the wiki's address, such as en, de or ja"
        warn(f"{name!r} is no known language code, so no language's own rules apply; {remedy}")
    return code


def base_language(name: str) -> str:
    """The code without its region, to compare the languages of a question, an address and a dump."""
    code = (read_language(name) or name.strip().lower()).partition("-")[0]
    return "no" if code == "nb" else code


def is_english(language: str | None) -> bool:
    """Whether English rules apply, which they also do when no language is given."""
    return language is None or read_language(language) == ENGLISH


def language_of(text: str, language: str | None) -> str:
    """The language whose rules apply, whatever its region. Without one, that is English if the text reads so."""
    if language is not None:
        return ENGLISH if is_english(language) else language.partition("-")[0]
    sample = text[:SAMPLE_CHARACTERS]
    return ENGLISH if is_latin(sample) and ENGLISH_WORD.search(sample) else UNKNOWN


def language_of_document(text: str, language: str | None) -> str:
    """`language_of` for a whole document. Nearly every other language needs more than ASCII over such a length."""
    return language_of(text, language or (ENGLISH if text.isascii() else None))


def is_latin(text: str) -> bool:
    """Whether most of the text is in Latin letters."""
    return len(text.encode(errors="replace")) <= MOST_BYTES_A_CHARACTER * len(text)


def _shortest_code(base: str) -> str:
    """The two-letter code for a three-letter one or a name, where there is one."""
    if len(base) <= 2 or base == UNKNOWN:
        return base
    if len(base) > 3:
        return _codes_by_name().get(base, base)
    from pycountry import languages

    return str(getattr(languages.get(alpha_3=base) or languages.get(bibliographic=base), "alpha_2", base))


@cache
def _codes_by_name() -> dict[str, str]:
    from babel import Locale

    names = {name.lower(): code.partition("_")[0] for code, name in Locale("en").languages.items()}
    return names | {"bengali": "bn"}  # Unicode calls it Bangla


@cache
def _is_known(base: str) -> bool:
    if base == ENGLISH or base in NOT_IN_ISO:
        return True
    from pycountry import language_families, languages

    return bool(languages.get(alpha_2=base) or languages.get(alpha_3=base) or language_families.get(alpha_3=base))


def _language_of_country(code: str) -> str | None:
    """People often type a country's code, such as jp or cn."""
    from babel.languages import get_official_languages

    return next((base_language(language) for language in get_official_languages(code, de_facto=True)), None)
