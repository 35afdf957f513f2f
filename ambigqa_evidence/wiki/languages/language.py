"""The record of a wiki's language."""

import re
from collections import ChainMap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from functools import lru_cache

from ambigqa_evidence.wiki.languages.numbers import NumberFormat, plural_index
from ambigqa_evidence.wiki.languages.records import customs, mediawiki_code, mediawiki_records

_KEYWORDS = ("#REDIRECT", "#default", "R", "NOSEP")  # magic words that are neither functions nor variables
_EXACT_FORM = re.compile(r"([0-9]+)=(.*)", re.S)
_VARIABLE = re.compile(r"CURRENT|LOCAL(?!URL)|REVISION|CONTENTLANG|DIRECTIONMARK|PAGE|.*(?:NAME|SPACE)")
_HEADING_PARTS = r" ?[,&/・、，،] ?| and "


@dataclass(frozen=True, slots=True, eq=False)
class WikiLanguage:
    """A language's names and formats. English names work in every language."""

    code: str
    words: Mapping[str, tuple[str, ...]]  # each magic word's English name, and all its names
    functions: Mapping[str, str]  # this and the next two give the English name for any name
    variables: Mapping[str, str]
    switches: Mapping[str, str]
    namespaces: Mapping[str, int]  # by name or alias, in lower case
    own_namespaces: Mapping[str, int]  # those that its Wikipedia adds, such as portals
    link_sections: frozenset[str]  # this and the next two are in lower case
    disambiguation_templates: frozenset[str]
    disambiguation_suffixes: tuple[str, ...]  # such as "(disambiguation)"
    variants: tuple[str, ...]  # the scripts that the wiki converts between, the one to show first
    months: Sequence[str]
    months_genitive: Sequence[str]
    months_short: Sequence[str]
    weekdays: Sequence[str]  # from Monday
    weekdays_short: Sequence[str]
    list_words: Sequence[str]  # " and", the space between words, and the comma of a list
    numbers: NumberFormat
    plural_rules: tuple[str, ...]

    @property
    def is_english(self) -> bool:
        return self.code == "en"

    @property
    def spaces_punctuation(self) -> bool:
        """Whether a space goes before `;`, `:`, `!` and `?`, as in French."""
        return self.code in ("fr", "br", "oc", "wa", "pcd", "frp", "nrm", "gcr")

    @property
    def redirects(self) -> tuple[str, ...]:
        """The words that start a redirect, with their `#`, in lower case."""
        return tuple(name.lower() for name in self.words["#REDIRECT"])

    def function_name(self, name: str) -> str:
        """The English name, in lower case, for the text before a call's colon: `#se` gives `#if` in Portuguese."""
        return self.functions.get(name.lower(), name.lower())

    def variable_name(self, name: str) -> str:
        """`SEITENNAME` gives `PAGENAME` in German. Any other text is given back."""
        return self.variables.get(name, name)

    def switch_name(self, name: str) -> str | None:
        """`__KEIN_INHALTSVERZEICHNIS__` gives `__NOTOC__` in German."""
        return self.switches.get(name.lower())

    @lru_cache(maxsize=4096)  # noqa: B019 (languages live as long as the process)
    def is_link_section(self, heading: str) -> bool:
        """Whether a heading is See also, References or the like, or joins several such: `Notes and sources`."""
        name = " ".join(heading.lower().split()).strip(" :：.")
        if name in self.link_sections:
            return True
        conjunction = re.escape((self.list_words[0] + self.list_words[1]).lower())
        parts = list(filter(None, re.split(f"{_HEADING_PARTS}|{conjunction}", name)))
        return bool(parts) and all(part.removeprefix("and ") in self.link_sections for part in parts)

    def format_number(self, text: str, grouped: bool = True) -> str:
        """`31640.5` gives `31.640,5` in German."""
        return self.numbers.write(text, grouped=grouped)

    def parse_number(self, text: str) -> str:
        """`31.640,5` gives `31640.5` in German."""
        return self.numbers.read(text)

    def plural(self, count: float, forms: Sequence[str]) -> str:
        """The form that follows a count. One such as `12=a dozen` is for that count alone."""
        general = []
        for form in forms:
            if not (exact := _EXACT_FORM.fullmatch(form)):
                general.append(form)
            elif float(exact[1]) == count:
                return exact[2]
        return general[min(plural_index(self.plural_rules, count), len(general) - 1)] if general else ""


@lru_cache(maxsize=1024)
def wiki_language(code: str) -> WikiLanguage:
    """The language of a wiki such as `de` or `simple`. One that MediaWiki lacks has English names and formats."""
    code = mediawiki_code(code)
    records = mediawiki_records(code)
    settings = ChainMap(*records)
    words = {
        word: tuple(dict.fromkeys(name for record in records for name in record.get("words", {}).get(word, ())))
        for word in records[-1]["words"]
    }
    codes = [code, *(record["code"] for record in records)]
    words["__DISAMBIG__"] = tuple(customs("disambiguation-switches.txt", codes))
    names = {name: word for word, own in words.items() if word not in _KEYWORDS for name in own}
    calls = {name: word for name, word in names.items() if not word.startswith("__")}
    spaces = ChainMap(*(record.get("namespaces", {}) for record in records))
    aliases = dict(alias.split("=") for alias in customs("namespace-aliases.txt", [code]))
    own_spaces = (entry.split("=") for entry in customs("own-namespaces.txt", [code]))
    number_format = {field.name: settings[field.name] for field in fields(NumberFormat) if field.name in settings}
    if customs("western-digits.txt", [code]):
        number_format.pop("digits", None)
    return WikiLanguage(
        code=code,
        words=words,
        functions={name.lower(): word.lower() for name, word in calls.items()},
        variables={name: word for name, word in calls.items() if _VARIABLE.match(word)},
        switches={name.lower(): word for name, word in names.items() if word.startswith("__")},
        namespaces={name.lower(): int(number) for name, number in (aliases | dict(spaces)).items()},
        own_namespaces={name.lower(): int(number) for name, number in own_spaces},
        link_sections=frozenset(map(str.lower, customs("link-sections.txt", codes))),
        disambiguation_templates=frozenset(map(str.lower, customs("disambiguation-templates.txt", [code, "en"]))),
        disambiguation_suffixes=tuple(f"({word.lower()})" for word in customs("disambiguation-titles.txt", codes)),
        variants=tuple(customs("variants.txt", [code])),
        months=settings["months"],
        months_genitive=settings["months_genitive"],
        months_short=settings["months_short"],
        weekdays=settings["weekdays"],
        weekdays_short=settings["weekdays_short"],
        list_words=settings["list_words"],
        numbers=NumberFormat(**number_format),
        plural_rules=tuple(settings["plural_rules"]),
    )
