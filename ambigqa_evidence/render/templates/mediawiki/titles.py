"""Titles as templates and modules see them: a namespace and a name, and the words for their parts."""

import re
from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import quote

from ambigqa_evidence.model import Site
from ambigqa_evidence.wiki import ARTICLE_NAMESPACE, namespace_of, normalize_title
from ambigqa_evidence.wiki.entities import decode_entities

_SUBJECTS = {
    2: "User",
    4: "Project",
    6: "File",
    8: "MediaWiki",
    10: "Template",
    12: "Help",
    14: "Category",
    828: "Module",
}
_TALK = {number + 1: f"{name} talk" for number, name in _SUBJECTS.items()}
CANONICAL_NAMES = {-2: "Media", -1: "Special", 0: "", 1: "Talk", **_SUBJECTS, **_TALK}
WITHOUT_SUBPAGES = (-2, -1, 0, 6)
_FORBIDDEN = re.compile(r"[\[\]{}|<>\x00-\x1f\x7f]|%[0-9A-Fa-f]{2}|~~~|(?:^|/)\.\.?(?:/|$)")
_LONGEST_BYTES = 255


class Title(NamedTuple):
    namespace: int
    name: str


def parse_title(text: str, site: Site, namespace: int = ARTICLE_NAMESPACE) -> Title | None:
    """The page that `text` names, in `namespace` unless it has a prefix. None if no page can have that title."""
    text = decode_entities(text).partition("#")[0].strip(" _")
    if _FORBIDDEN.search(text):
        return None
    if text.startswith(":"):
        namespace, text = ARTICLE_NAMESPACE, text[1:]
    if ":" in text and (prefixed := namespace_of(text, site)):
        namespace, text = prefixed, text.partition(":")[2]
    name = normalize_title(text, site)
    return Title(namespace, name) if 0 < len(name.encode(errors="replace")) <= _LONGEST_BYTES else None


def namespace_name(namespace: int, site: Site) -> str:
    return site.namespaces.get(namespace) or CANONICAL_NAMES.get(namespace, "")


def full_name(title: Title, site: Site) -> str:
    return f"{namespace_name(title.namespace, site)}:{title.name}" if title.namespace else title.name


def for_address(name: str) -> str:
    return quote(name.replace(" ", "_"), safe=";@$!*(),/~:", errors="replace")


def _levels(title: Title) -> list[str]:
    return [title.name] if title.namespace in WITHOUT_SUBPAGES else title.name.split("/")


def _talk(title: Title) -> Title:
    return Title(title.namespace | 1, title.name)


def _subject(title: Title) -> Title:
    return Title(title.namespace & ~1, title.name) if title.namespace > 0 else title


_PARTS: dict[str, Callable[[Title, Site], str]] = {
    "PAGENAME": lambda title, _: title.name,
    "FULLPAGENAME": full_name,
    "BASEPAGENAME": lambda title, _: "/".join(_levels(title)[:-1]) or title.name,
    "ROOTPAGENAME": lambda title, _: _levels(title)[0],
    "SUBPAGENAME": lambda title, _: _levels(title)[-1],
    "TALKPAGENAME": lambda title, site: full_name(_talk(title), site),
    "SUBJECTPAGENAME": lambda title, site: full_name(_subject(title), site),
    "ARTICLEPAGENAME": lambda title, site: full_name(_subject(title), site),
    "NAMESPACE": lambda title, site: namespace_name(title.namespace, site),
    "TALKSPACE": lambda title, site: namespace_name(_talk(title).namespace, site),
    "SUBJECTSPACE": lambda title, site: namespace_name(_subject(title).namespace, site),
    "ARTICLESPACE": lambda title, site: namespace_name(_subject(title).namespace, site),
    "NAMESPACENUMBER": lambda title, _: str(title.namespace),
}
TITLE_WORDS = (*_PARTS, *(f"{word}E" for word in _PARTS if word != "NAMESPACENUMBER"))
_ESCAPES = str.maketrans({character: f"&#{ord(character)};" for character in "\"&'=;"})


def title_word(word: str, title: Title, site: Site) -> str:
    """The value of one of `TITLE_WORDS`. Those with a last `E` are for addresses."""
    value = _PARTS[word](title, site) if word in _PARTS else for_address(_PARTS[word[:-1]](title, site))
    value = value.translate(_ESCAPES)
    return f"&#42;{value[1:]}" if value.startswith("*") else value
