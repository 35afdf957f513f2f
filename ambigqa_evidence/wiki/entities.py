"""Character references, decoded by MediaWiki's rules: they end in a semicolon, and invalid ones stay as typed."""

import re
from functools import lru_cache
from html.entities import html5

_REFERENCE = re.compile(r"(&(?:[A-Za-z][A-Za-z0-9]{1,31}|#[0-9]{1,12}|#[xX][0-9A-Fa-f]{1,12});)")
_ALLOWED = ((0x09, 0x0A), (0x20, 0x7E), (0xA0, 0xD7FF), (0xE000, 0xFFFD), (0x10000, 0x10FFFF))


def decode_entities(text: str) -> str:
    """`text` with its references decoded. None of them starts a new line."""
    if "&" not in text:
        return text
    parts = _REFERENCE.split(text)
    parts[1::2] = map(_character, parts[1::2])
    return "".join(parts)


@lru_cache(maxsize=4096)
def _character(reference: str) -> str:
    if reference[1] != "#":
        return html5.get(reference[1:], reference).replace("\n", " ")
    code = int(reference[3:-1], 16) if reference[2] in "xX" else int(reference[2:-1])
    return chr(code).replace("\n", " ") if any(low <= code <= high for low, high in _ALLOWED) else reference
