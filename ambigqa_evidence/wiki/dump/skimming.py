"""Telling a page's title, namespace and id without parsing it.

Only a page in the very shape that Wikimedia writes is skimmed, which leaves no room for a fault in its tags. Every
other page is parsed.
"""

import re

import numpy as np

MAX_SKIMMED_BYTES = 4 << 20  # within the limits of a parsed page
# What precedes the text. "(?:x|)" is quicker than "(?:x)?", and "[^<]*" than "\s*".
HEAD = re.compile(
    rb"""\s*(?P<start><page>)[^<]*
    <title>(?P<title>[^<]+)</title>[^<]*<ns>(?P<namespace>0|[1-9][0-9]{0,8})</ns>[^<]*<id>(?P<id>[0-9]{1,18})</id>[^<]*
    (?P<redirect><redirect\ title="[^<"]*"\ ?/>[^<]*|)
    <revision>[^<]*<id>[0-9]{1,18}</id>[^<]*
    (?:<parentid>[0-9]*</parentid>[^<]*|)
    (?:<timestamp>[^<]*</timestamp>[^<]*|)
    (?:<contributor>[^<]*(?:<username>[^<]*</username>[^<]*<id>[0-9]*</id>|<ip>[^<]*</ip>)[^<]*</contributor>[^<]*|)
    (?:<minor\ ?/>[^<]*|)
    (?:<comment>[^<]*</comment>[^<]*|)
    (?:<origin>[0-9]*</origin>[^<]*|)
    (?:<model>[^<]*</model>[^<]*<format>[^<]*</format>[^<]*|)
    <text(?:\ (?:bytes|sha1|xml:space)="[0-9a-z]*"){0,3}>(?!<)""",
    re.VERBOSE,
)
TAIL = re.compile(rb"</text>[^<]*(?:<sha1>[0-9a-z]*</sha1>[^<]*|<sha1 ?/>[^<]*|)</revision>[^<]*</page>")
ALLOWED_BYTES = b"\t\n\r" + bytes(range(ord(" "), 256))
UNUSUAL_ENTITY = re.compile(rb"&(?!quot;|lt;|gt;|amp;|#039;)")


def is_plain_text(data: bytes) -> bool:
    """Whether this is UTF-8 with only the usual entities, and with no character that XML forbids."""
    codes = np.frombuffer(data, np.int8)
    is_rare = (codes < ord(" ")) & (codes != ord("\n"))  # a control, or a byte past ASCII
    is_rare[1:] |= is_rare[:-1].copy()  # and the next byte, so that a broken character stays broken
    try:
        rare = codes[np.flatnonzero(is_rare)].tobytes()
        text = rare.decode()
    except UnicodeDecodeError:
        return False
    return not (
        rare.translate(None, ALLOWED_BYTES)
        or "\ufffe" in text
        or "\uffff" in text
        or ((codes[1:] == ord(">")) & (codes[:-1] == ord("]"))).any()
        or UNUSUAL_ENTITY.search(data)
    )
