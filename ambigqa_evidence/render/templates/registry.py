"""The registry of templates: finds the handler for a name."""

import re
from functools import lru_cache

from ambigqa_evidence.render.templates.call import Handler
from ambigqa_evidence.render.templates.english import (
    ages,
    blocks,
    cells,
    countries,
    dates,
    east_asian,
    entertainment,
    languages,
    links,
    measurements,
    money,
    numbers,
    places,
    references,
    science,
    ships,
    sports,
    typography,
    variables,
)
from ambigqa_evidence.render.templates.english.iso_names import country_name
from ambigqa_evidence.render.templates.english.silence import silent_handler
from ambigqa_evidence.render.templates.english.tables import (
    charts,
    climate,
    infoboxes,
    listings,
    populations,
    results,
    standings,
)
from ambigqa_evidence.render.templates.markup import Family
from ambigqa_evidence.wiki import wiki_language

_PREFIXES = re.compile(r"(?:(?:safe)?subst ?: ?)?(?:msg ?: ?)?(?::? ?template ?: ?)?", re.IGNORECASE)
_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e]")
_LANG_PREFIXED = re.compile(r"Lang-[a-z]{2,3}(?:-[A-Za-z0-9]{1,8}){0,3}")
_ZH_PREFIXED = re.compile(r"Zh-[cstpwl]{1,5}")
_LANGUAGE_ICON = re.compile(r"[A-Z][a-z]{1,2} icon|Ref-[a-z]{2}|Fr|De|Es|It|En|Ja|Ko|Pl|Pt|Nl")
_COUNTRY_CODE = re.compile(r"[A-Z]{3,4}|UK|US|EU|UN")

FAMILIES = (
    ages, blocks, cells, countries, dates, east_asian, entertainment, languages, links, measurements,
    money, numbers, places, references, science, ships, sports, typography, variables,
)  # fmt: skip
# These answer only when tables are kept, and ignore case.
TABLE_FAMILIES = (charts, climate, listings, populations, results, standings)
_TABLE_PATTERNS: dict[re.Pattern[str], Handler] = {
    re.compile(pattern): handler for family in (charts, results) for pattern, handler in family.PATTERNS.items()
}


def normalize_name(raw: str) -> str:
    """The title that MediaWiki would look up, without its namespace: ` template:as_of ` gives `As of`."""
    if not raw.isascii():
        raw = _DIRECTION_MARKS.sub("", raw)
    name = " ".join(raw.replace("_", " ").split())
    if ":" in name:
        name = _PREFIXES.sub("", name, count=1)
    return name[:1].upper() + name[1:]


def _by_name(*families: Family) -> dict[str, Handler]:
    return {
        normalize_name(name): handler
        for family in families
        for names, handler in family.items()
        for name in names.split("|")
    }


NAMED_HANDLERS = _by_name(*(family.HANDLERS for family in FAMILIES))
_TABLE_HANDLERS: dict[str, Handler] = {
    name: handler
    for family in TABLE_FAMILIES
    for names, handler in family.HANDLERS.items()
    for name in names.split("|")
}


@lru_cache(maxsize=8192)
def find_handler(name: str, tables: bool = False, language: str = "en") -> Handler | None:
    """The handler for a template's normalised name. None if it is unknown, as all are outside English."""
    if not wiki_language(language).is_english:
        return None
    if tables and (handler := find_table_handler(name)):
        return handler
    if handler := NAMED_HANDLERS.get(name):
        return handler
    if name.startswith("Script/") or name.endswith((" span", "-span")):  # a font, or a tag around doubtful words
        return typography.unchanged
    return silent_handler(name, tables) or _handler_by_code(name)


def find_table_handler(name: str) -> Handler | None:
    """The handler for a template that builds a table or an infobox."""
    by_pattern = (handler for pattern, handler in _TABLE_PATTERNS.items() if pattern.fullmatch(name.lower()))
    handler = _TABLE_HANDLERS.get(name.lower()) or next(by_pattern, None)
    return handler or (infoboxes.infobox if infoboxes.is_infobox(name) and name not in NAMED_HANDLERS else None)


@lru_cache(maxsize=1024)
def template_of_module(module: str, function: str, tables: bool) -> str | None:
    """The English template with a handler that `{{#invoke:module|function}}` stands for. Long pages call modules so."""
    module, function = normalize_name(module), function.strip().lower()
    if function in ("", "main", "renderbox", module.lower(), *module.lower().split()):
        names = [module]
    else:  # as `Flag|country`, `Episode list|sublist` and `List|bulleted`
        names = [module + function, f"{module}/{function}", f"{function} {module.lower()}"]
        names += [function, f"Flag{function[-4:]}"] if module == "Flag" else []
    return next((name for name in names if find_handler(normalize_name(name), tables)), None)


def _handler_by_code(name: str) -> Handler | None:
    """For the templates that have a language's or a country's code in their name."""
    if _LANG_PREFIXED.fullmatch(name):
        return languages.lang_prefixed
    if _ZH_PREFIXED.fullmatch(name):
        return east_asian.chinese
    if _LANGUAGE_ICON.fullmatch(name) and languages.icon_language(name):
        return languages.language_icon
    return countries.country_code if _COUNTRY_CODE.fullmatch(name) and country_name(name) else None
