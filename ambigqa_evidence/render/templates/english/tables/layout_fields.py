"""Tells an infobox's fields for pictures, layout and sources from its facts, by their names and values."""

import re
from functools import lru_cache
from typing import Literal

from ambigqa_evidence.render.templates.english.tables.labels import read_field_name

# A field with one of these words in its name is about pictures, layout or sources, not about the subject.
_LAYOUT_WORDS = """
align alignment alt bg bgcolor bgcolour caption captions collapse collapsed collapsible embed embedded float font
footnote footnotes icon image images img italic landscape link logo map mapframe maps nocat noicon notrack padding photo
pic pipe pixels pushpin px ref refs screenshot signature sortable suppressfields template templates update updated
upright verifiedfields verifiedrevid watchedfields
"""
_LAYOUT = frozenset(_LAYOUT_WORDS.split())
# Such words also give a field away where the rest of its name is not known.
_RUN_TOGETHER = re.compile(
    r"\b(?:image(?!r)|img|logo(?!gra)|map(?!le)|font|pushpin|pic(?![kt]|n))|(?:caption|(?<!pilgr)image|logo|upright)\b"
)
_LAYOUT_FIELDS = re.compile(
    r"(?:cover|background|box width|flag|seal|shield|picture|auto|unit pref|status system|area magnitude)$"
    r"|(?:.* )?(?:lat|long?)(?:itude)? ?(?:[dms]|ns|ew|deg|min|sec|dir|degrees|minutes|seconds|direction)?$"
    r"|(?:coord(?!inator|(?:inate)?s?$)|pattern|flag [ps]|show(?! ?runner| name)|hide"
    r"|(?:dot|locator) [xy]|display parents)"
    r"|.*(?:text|bg|font|header|title|background|box|family|row) ?colou?r$|colou?r (?:code|text)$"
    r"|(?:above|below|body|data|header|label|row|sub header|title) (?:class|style)$|.*(?:cell|table)(?:class|style)$"
    r"|(?:left|right)arm$|(?:shorts|socks)$"
    r"|.*(?:label|num) position$|(?:symbol|flag|seal|emblem|blank emblem) type$|locmapin$"
    r"|(?:area|density|discharge|elevation|length|watershed)\b.* round$"
    r"|(?:sort key|sort name|sub ?cat|cat|columns|inflated|dead|notice|browse|relief|more text|linking name|commons"
    r"|qid|references?|(?:pc|nt)update|campaign box|(?:header|coor) (?:type|pinpoint))$"
    r"|(?:metric first|single line|sp|cianame|.* unit|(?:pipe|anchor|link)s? .*|(?:.* )?flag (?:year|size|type))$"
    r"|(?:(?:previous|next) type|country flag|trend|(?:imdb|amg|tv com) id)$"
    r"|(?:free|stat|(?:.* )?blank) (?:label|title|name)(?: sec)?$"  # these two label a field that is not there
    r"|(?:subdivision type|(?:leader|established|demographics) (?:title|event)|postal code type)$"
)
# These are layout in one infobox (`body = ff0000`) and facts in another (`body = [[Senate]]`), so the value decides.
_DOUBTFUL_FIELDS = re.compile(
    r"(?:body|colou?r|display|symbol|width)$|.* (?:lang|magnitude)$"
    r"|.*\b(?:border|child|class|layout|picture|size|style)\b"
)
_FACTS = frozenset(
    {"class", "size", "style", "ship class", "architectural style", "fleet size", "team size", "alt name", "alt names"}
)
_FACTS |= {"body style", "update model", "medal templates"}
_READS_AS_FACT = re.compile(r"\[\[|\w[ \xa0]\(?\w")  # a link, or several words
_LAYOUT_VALUE = re.compile(
    r"""[^\[\]|\n]*\.(?:jpe?g|png|svg|gif|tiff?|og[gv])  # a file
      | (?:[0-9]*x)?[0-9]+[ ]?(?:px|em)
      | (?:\#[0-9a-f]{6} | \#[a-f][0-9a-f]{2})(?:;.*)?     # a colour
      | (?-i:yes|no|y|n|on|off|true|false|auto|increase|decrease|steady)  # a switch; a shown value has a capital
      | (?:background|border|color|float|font|line-height|margin|padding|text-align|white-space|width)[\w-]*:.*""",
    re.I | re.X,
)
_ADDRESS = re.compile(r"https?://\S+")
_WEBSITE = re.compile(r"web|home|official|site|^url|repo", re.I)


def is_layout(key: str, value: str) -> bool:
    kind = _kind_of_field(key)
    if kind == "layout" or _LAYOUT_VALUE.fullmatch(value) or (key.lower() == "size" and value.isdigit()):
        return True
    if _ADDRESS.fullmatch(value):  # any other address becomes the link of another field
        return not _WEBSITE.search(key)
    return kind == "doubtful" and not _READS_AS_FACT.search(value)


@lru_cache(maxsize=16_384)
def _kind_of_field(key: str) -> Literal["layout", "doubtful", "fact"]:
    words = read_field_name(key).words
    name = " ".join(words)
    if name in _FACTS:
        return "fact"
    if not name or _LAYOUT.intersection(words) or _RUN_TOGETHER.search(name) or _LAYOUT_FIELDS.match(name):
        return "layout"
    return "doubtful" if _DOUBTFUL_FIELDS.match(name) else "fact"
