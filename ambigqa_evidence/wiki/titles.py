"""Page titles, as MediaWiki spells them."""

import re
import unicodedata

from ambigqa_evidence.model import Site
from ambigqa_evidence.wiki.languages import wiki_language

ARTICLE_NAMESPACE = 0
TEMPLATE_NAMESPACE = 10
MODULE_NAMESPACE = 828
DIRECTION_MARK = re.compile("[\u200e\u200f\u202a-\u202e]")

# Each of these has a talk namespace, with the next number.
_SUBJECTS = {
    "user": 2,
    "project": 4,
    "wikipedia": 4,
    "file": 6,
    "image": 6,
    "mediawiki": 8,
    "template": 10,
    "help": 12,
    "category": 14,
    "module": 828,
}
_ENGLISH_SUBJECTS = {"portal": 100, "book": 108, "draft": 118, "education program": 446, "timedtext": 710}


def _with_talk(subjects: dict[str, int]) -> dict[str, int]:
    return subjects | {f"{name} talk": number + 1 for name, number in subjects.items()}


CANONICAL_NAMESPACES = {"media": -2, "special": -1, "talk": 1, **_with_talk(_SUBJECTS)}
# Logs name English Wikipedia's own namespaces also when the dump at hand is older or newer than they are.
ENGLISH_NAMESPACES = {"wp": 4, "wt": 5, **_with_talk(_ENGLISH_SUBJECTS)}


def tidy_title(text: str) -> str:
    """A title in NFC, with single spaces for its underscores and white space."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", DIRECTION_MARK.sub("", text))
    return " ".join(text.replace("_", " ").split())


def normalize_title(text: str, site: Site) -> str:
    """The title of the page that a link to `text` reaches."""
    title = tidy_title(text.partition("#")[0]).lstrip(": ")
    capital = title[:1].title()
    if site.capitalizes_titles and len(capital) == 1:  # "ß" has no capital of one letter, and stays
        return unicodedata.normalize("NFC", capital + title[1:])
    return title


def namespace_of(title: str, site: Site) -> int:
    """The number of a title's namespace; 0 for an article."""
    prefix, colon, _ = title.lstrip(": ").partition(":")
    if not colon:
        return ARTICLE_NAMESPACE
    name = tidy_title(prefix).lower()
    for number, local_name in site.namespaces.items():
        if local_name.lower() == name:
            return number
    if site.language == "en" and name in ENGLISH_NAMESPACES:
        return ENGLISH_NAMESPACES[name]
    language = wiki_language(site.language)
    if not site.namespaces and name in language.own_namespaces:  # a source that lists its namespaces knows better
        return language.own_namespaces[name]
    return language.namespaces.get(name) or CANONICAL_NAMESPACES.get(name, ARTICLE_NAMESPACE)
