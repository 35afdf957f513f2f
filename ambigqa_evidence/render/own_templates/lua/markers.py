"""Turns our marks into MediaWiki's strip markers and back, since modules look for those with patterns of their own."""

import re

from ambigqa_evidence.render.marks import BLOCK, BLOCK_MARK, FOOTNOTE, GAP, INERT, LITERAL, LITERAL_MARK, numbered

# A plain gap stands for nothing that a module would see, unless it keeps an indented line from turning into code.
_MARK = re.compile(f"{FOOTNOTE}|(?<!\n){GAP}|{GAP}(?! )|{INERT}|{LITERAL_MARK.pattern}|{BLOCK_MARK.pattern}")
_MARKER = re.compile("\x7f'\"`UNIQ--(ref|nowiki|pre)-([0-9A-F]{8})-QINU`\"'\x7f|\x7f", re.I)
_EMPTY = 0xFFFFFFFF  # the number of <nowiki/>


def with_markers(text: str) -> str:
    return text if text.isprintable() else _MARK.sub(_marker, text)


def with_marks(text: str) -> str:
    return _MARKER.sub(_mark, text) if "\x7f" in text else text


def _marker(found: re.Match[str]) -> str:
    mark = found[0]
    if mark == GAP:
        return ""
    name = "ref" if mark == FOOTNOTE else "pre" if mark[0] == BLOCK else "nowiki"
    digits = "".join(str(ord(digit) & 7) for digit in mark[1:11]) if mark[0] in (LITERAL, BLOCK) else ""
    return f"\x7f'\"`UNIQ--{name}-{_EMPTY if mark == INERT else int('0' + digits, 8):08X}-QINU`\"'\x7f"


def _mark(found: re.Match[str]) -> str:
    if not found[1]:
        return ""  # what a module has left of a marker
    name, number = found[1].lower(), int(found[2], 16)
    if name == "ref":
        return FOOTNOTE
    return INERT if number == _EMPTY else numbered(LITERAL if name == "nowiki" else BLOCK, number)
