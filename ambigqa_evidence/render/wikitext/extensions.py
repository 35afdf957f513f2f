"""The first pass: comments, and the tags whose content is not ordinary wikitext (<ref>, <nowiki>, <math> ...).

As in MediaWiki's preprocessor, these bind tighter than anything else, do not nest, and end at the first closing tag.
"""

import re
from collections.abc import Callable

from ambigqa_evidence.render.blocks import Code
from ambigqa_evidence.render.marks import BREAK, FOOTNOTE, GAP, INERT, Placeholders, without_controls
from ambigqa_evidence.wiki.entities import decode_entities

_INLINE_ATTRIBUTE = re.compile(r"""\binline\b|\benclose ?= ?["']?none""", re.I)
_NOWIKI_TAG = re.compile(r"</?nowiki>", re.I)
_VERSE_START = re.compile(r"\n[ :]*")
_BLANK_TO_LINE_END = re.compile(r"[ \t]*\n")


def _plain(content: str, placeholders: Placeholders) -> str:
    """A template may put one of these tags around text that already holds marks."""
    return without_controls(placeholders.restore(content))


def _nowiki(content: str, _attributes: str, placeholders: Placeholders) -> str:
    return placeholders.literal(decode_entities(_plain(content, placeholders))) if content else INERT


def _formula(content: str, _attributes: str, placeholders: Placeholders) -> str:
    tex = _plain(content, placeholders).strip()
    if (len(tex) - len(tex.rstrip("\\"))) % 2:  # what is left of a closing `\ ` would escape the dollar
        tex = tex[:-1].rstrip()
    return placeholders.literal(f"${tex}$") if tex else GAP


def _chemistry(content: str, attributes: str, placeholders: Placeholders) -> str:
    return _formula(rf"\ce{{{content.strip()}}}", attributes, placeholders) if content.strip() else GAP


def _code(content: str, attributes: str, placeholders: Placeholders) -> str:
    text = _plain(content, placeholders).rstrip().lstrip("\n")
    if not text:
        return GAP
    return placeholders.literal(text) if _INLINE_ATTRIBUTE.search(attributes) else placeholders.block(Code(text))


def _preformatted(content: str, _attributes: str, placeholders: Placeholders) -> str:
    return _code(decode_entities(_NOWIKI_TAG.sub("", content)), "", placeholders)


def _poem(content: str, _attributes: str, placeholders: Placeholders) -> str:
    # No </poem> is left in the content, so this recurses once at most.
    verses = cut_extensions(content, placeholders) if "<" in content else content
    return BREAK + _VERSE_START.sub(BREAK, verses) + BREAK


_SHOWN: dict[str, Callable[[str, str, Placeholders], str]] = {
    "nowiki": _nowiki,
    "math": _formula,
    "chem": _chemistry,
    "ce": _chemistry,
    "pre": _preformatted,
    "source": _code,
    "syntaxhighlight": _code,
    "poem": _poem,
}
_DROPPED = (
    "ref", "references", "gallery", "imagemap", "timeline", "graph", "score", "hiero", "mapframe", "maplink", "phonos",
    "includeonly", "indicator", "inputbox", "categorytree", "charinsert", "section", "templatedata", "templatestyles",
)  # fmt: skip
_NAMES = (*_DROPPED, *_SHOWN)

# Nine in ten of these tags are footnotes with no tag inside. The loop passes over them, and one substitution cuts all.
_PLAIN_REF = r"ref(?:>[^<]*</ref>| [^<>]*>(?:(?<=/>)|[^<]*</ref>))"
_PLAIN_REFS = re.compile(f"<{_PLAIN_REF}")
_TAG = rf"(?i:/?(?:no|only)include ?/?>|({'|'.join(_NAMES)})(?=[\s>]|/>)([^<>]*)>)"
_OPENING = re.compile(rf"<(?=[!/A-Za-z])(?!/ref|{_PLAIN_REF})(?:(!--)|{_TAG})", re.A)
# Neither of these is meant to hold its like, so one that seems to was left unclosed.
_REOPENING = {name: re.compile(f"<{name}", re.I) for name in ("ref", "math")}
_NEXT_BLOCK = re.compile(r"\n(?:[\n=*#:;]|\|-)")
_CLOSING = {name: re.compile(rf"</{name}\s*>", re.I | re.A) for name in _NAMES}


def cut_extensions(text: str, placeholders: Placeholders) -> str:
    """`text` without comments, and with a mark in the place of each of these tags."""
    kept: list[str] = []
    closings: dict[str, re.Match[str] | None] = {}
    position = 0
    while opening := _OPENING.search(text, position):
        before = text[position : opening.start()]
        position = opening.end()
        comment, name, attributes = opening.groups()
        shown = ""  # <noinclude> and <onlyinclude> matter only to pages that include this one
        if comment:
            before, position = _skip_comment(text, before, opening.start())
        elif name:
            name, content = name.lower(), ""
            if not attributes.rstrip().endswith("/") and (closing := _find_closing(text, name, position, closings)):
                content, position = text[position : closing.start()], closing.end()
            dropped = FOOTNOTE if name == "ref" else GAP
            shown = _SHOWN[name](content, attributes, placeholders) if name in _SHOWN else dropped
        kept += (before, shown)
    kept.append(text[position:])
    return _PLAIN_REFS.sub(FOOTNOTE, "".join(kept))


def _find_closing(text: str, name: str, start: int, known: dict[str, re.Match[str] | None]) -> re.Match[str] | None:
    """The tag that closes one opened at `start`. Searching anew for each unclosed tag would take quadratic time."""
    closing = known.get(name)
    if name not in known or (closing and closing.start() < start):
        closing = known[name] = _CLOSING[name].search(text, start)
    if closing and name in _REOPENING:
        # The closing tag of a footnote in a later paragraph, item or row is not this one's.
        later = _REOPENING[name].search(text, start, closing.start())
        if later and _NEXT_BLOCK.search(text, start, later.start()):
            return None
    return closing


def _skip_comment(text: str, before: str, start: int) -> tuple[str, int]:
    """What stays of the text before a comment, and where the text goes on. A comment alone takes its line along."""
    end = text.find("-->", start + 4)
    if end < 0:
        return before, len(text)  # an unclosed comment hides the rest of the page, on Wikipedia too
    trimmed = before.rstrip(" \t")
    line_start = start - (len(before) - len(trimmed))
    if text[line_start - 1 : line_start] == "\n" and (rest := _BLANK_TO_LINE_END.match(text, end + 3)):
        return trimmed, rest.end()
    return before, end + 3
