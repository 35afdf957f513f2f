"""Names of languages and countries: those of ISO, from pycountry, except where Wikipedia departs from them."""

from functools import cache
from importlib import import_module

from ambigqa_evidence.render.templates.english.data import read_table
from ambigqa_evidence.render.templates.markup import without_qualifier, wrap


def language_name(tag: str) -> str:
    """The name for a tag such as `de` or `sr-Cyrl`, or nothing."""
    tag = tag.lower()
    code = tag.partition("-")[0]
    if tag.endswith("-x-proto"):
        return wrap("Proto-", language_name(code).removesuffix(" languages"))
    own_names = _wikipedia_names("languages.txt")
    name = own_names.get(tag) or own_names.get(code) or _iso("languages", code) or _iso("language_families", code)
    return without_qualifier(name)  # ISO has `Old English (ca. 450-1100)`


def translated_language_name(code: str, target: str) -> str:
    """A language's name in another language, or nothing."""
    from babel import Locale, localedata  # imported late: few pages need it

    return str(Locale(target).languages.get(code, "")) if target.isalpha() and localedata.exists(target) else ""


def country_name(code: str) -> str:
    """The name for an ISO, IOC or FIFA code in capitals, or nothing."""
    if not code.isupper():
        return ""
    return _wikipedia_names("countries.txt").get(code) or _iso("countries", code)


def state_name(code: str) -> str:
    """The name for a US state's postal code. Anything else is given back."""
    state = import_module("pycountry").subdivisions.get(code=f"US-{code}") if len(code) == 2 else None
    return str(state.name) if state else code


def _iso(standard: str, code: str) -> str:
    if len(code) not in (2, 3) or not code.isalpha() or (len(code), standard) == (2, "language_families"):
        return ""
    database = getattr(import_module("pycountry"), standard)  # imported late: many runs never need it
    entry = database.get(**{f"alpha_{len(code)}": code})
    return str(getattr(entry, "common_name", entry.name) if standard == "countries" else entry.name) if entry else ""


@cache
def _wikipedia_names(file: str) -> dict[str, str]:
    return {code: name for name, *codes in read_table(file) for code in codes}
