"""Replaces links by their labels, and removes images, categories and links to other languages."""

import re
from functools import lru_cache, partial
from urllib.parse import unquote

from ambigqa_evidence.model import Site
from ambigqa_evidence.render.marks import FOOTNOTE, GAP, INERT, edit_lines, without_controls
from ambigqa_evidence.wiki import (
    ARTICLE_NAMESPACE,
    LANGUAGE_PREFIXES,
    is_interwiki,
    namespace_of,
    normalize_title,
    wiki_language,
    without_own_prefix,
)
from ambigqa_evidence.wiki.entities import decode_entities

_FILE, _CATEGORY = 6, 14
_SHOWN_FILES = ("", "media", "commons", "c")
# A wiki may have aliases of its own for the file namespace, but a file's name gives it away.
_PICTURE = re.compile(r"\.(?:jpe?g|png|svg|gif|tiff?|webp|og[gv]|webm)\s*$", re.I)

# A target cannot hold brackets or span lines. Most links have no prefix, and no brackets in their label.
_PLAIN_LINK = re.compile(r"\[\[(?:[^\[\]|:\n]+\||(?=[^\[\]|:%\n]+\]))([^\[\]]+)\]\]")
_LINK = re.compile(r"\[\[([^\[\]|\n]+)(?:\n*\|([^\[\]]*(?:\[[^\[\]]*\][^\[\]]*)*))?\]\]")
_LINK_WITH_LINKS = re.compile(r"\[\[([^\[\]{}<>|\n]+)(?:\]\]|\|[^\[\]]*(?:\[\[?[^\[\]]*\]\]?[^\[\]]*){0,50}?\]\])")
_BROKEN_LINK = re.compile(
    r"""\[\[([^\[\]|:\n]{1,40}):(?:
        (?:[^\[\]\n]|\[(?!\[)|\](?!\]))*\]\]  # with an odd bracket in its caption
      | [^\[\]|\n]*(?:\|(?:[^\[\]|\n]*\|)*)?  # never closed: up to its caption, as nothing says where that ends
    )""",
    re.X,
)
_HALF_CLOSED_LINK = re.compile(r"\[\[(?:[^\[\]|\n]+\|)?([^\[\]|\n]*)\]")
_BEFORE_NUMBER = re.compile(r"\]\]\[\[(?<=[0-9a-z]....)(?=[0-9])")  # [[October 28]][[1990]] is not October 281990
_ESCAPES = re.compile("(?:%[0-9A-Fa-f]{2})+")
_OPENING, _CLOSING = re.compile(r"\[\["), re.compile(r"\]\]")

_PROTOCOL = r"(?:(?:https?|ftps?|sftp|ircs?|gopher|telnet|nntp|git|svn|ssh|mms):)?//|mailto:|news:|urn:|tel:"
# The closing bracket is optional so that a line of unclosed links is read once.
_EXTERNAL = re.compile(rf"\[(?i:{_PROTOCOL})(?:[^\[\]<>\"'\s{INERT}]+|'(?!'))+ *([^\]\n]*)(\]?)")


def render_links(text: str, site: Site) -> str:
    hidden = _hidden_prefixes(site.namespaces.get(_FILE, ""), site.namespaces.get(_CATEGORY, ""), site.language)
    label = partial(_label, hidden)
    parts = _PLAIN_LINK.split(text)
    if "" in parts:  # two links touch
        parts = _PLAIN_LINK.split(_BEFORE_NUMBER.sub("]] [[", text))
    head, tail = _split_at_brackets(INERT.join(parts))
    middle, tail = _split_at_brackets(_LINK.sub(label, tail))
    if _OPENING.search(tail):  # seldom: links nested more deeply, or broken
        tail = _BROKEN_LINK.sub(partial(_unless_hidden, hidden), _LINK.sub(label, _LINK.sub(label, tail)))
        tail = edit_lines(tail, _OPENING, _without_openings)
    tail = _EXTERNAL.sub(_external_label, tail)
    return "".join((head, middle, edit_lines(tail, _CLOSING, _without_closings) if "]" in tail else tail))


def _split_at_brackets(text: str) -> tuple[str, str]:
    """The lines before the first square bracket, and the rest. Only the rest needs the slower patterns."""
    found = [index for index in (text.find("["), text.find("]")) if index >= 0]
    start = text.rfind("\n", 0, min(found)) + 1 if found else len(text)
    return text[:start], text[start:]


def shown_links(text: str, site: Site) -> list[str]:
    """The articles that a text links to, once each, in order. Captions are not shown, so their links do not count."""
    hidden = _hidden_prefixes(site.namespaces.get(_FILE, ""), site.namespaces.get(_CATEGORY, ""), site.language)
    targets: dict[str, None] = {}
    for link in _LINK_WITH_LINKS.finditer(text):
        target = without_own_prefix(link[1], site) if ":" in link[1] else link[1]
        if ":" not in target or not (is_interwiki(target, site) or _is_hidden(target, hidden)):
            targets[target] = None
    titles = (normalize_title(decode_entities(unquote(without_controls(target))), site) for target in targets)
    return [title for title in dict.fromkeys(titles) if title and namespace_of(title, site) == ARTICLE_NAMESPACE]


@lru_cache(maxsize=16)
def _hidden_prefixes(file: str, category: str, language: str) -> frozenset[str]:
    aliases = (name for name, number in wiki_language(language).namespaces.items() if number in (_FILE, _CATEGORY))
    return LANGUAGE_PREFIXES.union(aliases, (file.lower(), category.lower())) - {language, ""}


def _label(hidden: frozenset[str], link: re.Match[str]) -> str:
    target, label = link.groups()
    prefix, colon, name = target.partition(":")
    if colon:
        if prefix.lower() in hidden or _is_hidden(target, hidden):  # most are categories, images and other languages
            parts_words = link.string[link.end() : link.end() + 1].isalnum() and _PICTURE.search(name)
            return FOOTNOTE if parts_words else GAP
        if name.startswith("//"):  # an external link in a second pair of brackets
            return f"[{INERT}{link[0][1:-1]}{INERT}]"
        if not prefix.strip(" _"):  # a leading colon makes any link an ordinary one, and is not shown
            target = name
    return f"{INERT}{label or _ESCAPES.sub(_unescape, target)}{INERT}"


def _is_hidden(target: str, hidden: frozenset[str]) -> bool:
    prefix, _, name = target.partition(":")
    prefix = prefix.replace("_", " ").strip().lower()
    return prefix in hidden or (prefix not in _SHOWN_FILES and "//" not in name and bool(_PICTURE.search(name)))


def _unescape(escapes: re.Match[str]) -> str:
    """A target may be pasted from an address, as in [[Caf%C3%A9]]."""
    text = unquote(escapes[0])
    return text if text.isprintable() and "\ufffd" not in text else escapes[0]


def _unless_hidden(hidden: frozenset[str], link: re.Match[str]) -> str:
    return GAP if link[1].strip().lower() in hidden else link[0]


def _without_openings(line: str) -> str:
    """Wikipedia shows a mistyped link's brackets, but they say nothing. Balanced ones, as in `[[1], [2]]`, stay."""
    if line.count("[") <= line.count("]"):
        return line
    return INERT.join(_HALF_CLOSED_LINK.split(line)).replace("[[", INERT)


def _without_closings(line: str) -> str:
    surplus = line.count("]") - line.count("[")
    return line if surplus <= 0 else line.replace("]]", "]" if surplus == 1 else INERT)


def _external_label(link: re.Match[str]) -> str:
    label, closed = link.groups()
    if not closed:
        return link[0]
    return f"{INERT}{label}{INERT}" if label else GAP  # without a label it shows as a footnote mark
