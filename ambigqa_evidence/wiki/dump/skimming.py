"""Telling a page's title, namespace and id without parsing it.

Only a page in the very shape that Wikimedia writes is skimmed, which leaves no room for a fault in its tags. Every
other page is parsed.
"""

import re

import numpy as np

MAX_SKIMMED_BYTES = 4 << 20  # within the limits of a parsed page
# What precedes the text. "(?:x|)" is quicker than "(?:x)?".
HEAD = re.compile(
    rb"""\s*(?P<start><page>)\s*
    <title>(?P<title>[^<]+)</title>\s*<ns>(?P<namespace>0|[1-9][0-9]{0,8})</ns>\s*<id>(?P<id>[0-9]{1,18})</id>\s*
    (?P<redirect><redirect\ title="[^<"]*"\ ?/>\s*|)
    <revision>\s*<id>[0-9]{1,18}</id>\s*
    (?:<parentid>[0-9]*</parentid>\s*|)
    (?:<timestamp>[^<]*</timestamp>\s*|)
    (?:<contributor>\s*(?:<username>[^<]*</username>\s*<id>[0-9]*</id>|<ip>[^<]*</ip>)\s*</contributor>\s*|)
    (?:<minor\ ?/>\s*|)
    (?:<comment>[^<]*</comment>\s*|)
    (?:<origin>[0-9]*</origin>\s*|)
    (?:<model>[^<]*</model>\s*<format>[^<]*</format>\s*|)
    <text(?:\ (?:bytes|sha1|xml:space)="[0-9a-z]*"){0,3}>(?!<)""",
    re.VERBOSE,
)
TAIL = re.compile(rb"</text>\s*(?:<sha1>[0-9a-z]*</sha1>\s*|<sha1 ?/>\s*|)</revision>\s*</page>")
UNUSUAL_ENTITY = re.compile(rb"&(?!quot;|lt;|gt;|amp;|#039;)")


def is_plain_text(data: bytes) -> bool:
    """Whether this is UTF-8 with only the usual entities, and with no character that XML forbids."""
    try:
        text = data.decode()
    except UnicodeDecodeError:
        return False
    has_noncharacter = b"\xef" in data and ("\ufffe" in text or "\uffff" in text)
    codes = np.frombuffer(data, np.uint8)
    controls = codes[np.flatnonzero(codes < ord(" "))].tobytes().translate(None, b"\t\n\r")
    ends_cdata = np.any((codes[1:] == ord(">")) & (codes[:-1] == ord("]")))
    return not (controls or ends_cdata or UNUSUAL_ENTITY.search(data) or has_noncharacter)
