"""Infoboxes as rows of a label and a value. Fields for pictures, layout and sources are left out."""

import re
from collections.abc import Container
from functools import lru_cache
from itertools import islice
from typing import Literal

from ambigqa_evidence.render.templates.call import Call
from ambigqa_evidence.render.templates.english.tables.labels import read_field_name
from ambigqa_evidence.render.templates.english.tables.writing import END_TABLE, table_cell, table_row

MAX_FIELDS = 2000  # the largest real infoboxes have a few hundred

_NAME = re.compile(r"\binfobox\b|^(?:(?:automatic )?taxo|(?:sub)?species|chem|drug|geo|star|planet) ?box\b", re.I)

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
    r"\b(?:image(?!r)|img|logo(?!gra)|map(?!le)|font|pushpin)|(?:caption|(?<!pilgr)image|logo)\b"
)
_LAYOUT_FIELDS = re.compile(
    r"(?:cover|background|box width|flag|seal|shield|picture|auto|unit pref|status system|area magnitude)$"
    r"|(?:.* )?(?:lat|long?)(?:itude)? ?(?:[dms]|ns|ew|deg|min|sec|dir|degrees|minutes|seconds|direction)?$"
    r"|(?:coord(?!inator)|pattern|flag [ps]|show(?! ?runner| name)|hide|(?:dot|locator) [xy]|display parents)"
    r"|.*(?:text|bg|font|header|title|background|box|family|row) ?colou?r$|colou?r (?:code|text)$"
    r"|(?:above|below|body|data|header|label|row|sub header|title) (?:class|style)$|.*(?:cell|table)(?:class|style)$"
    r"|(?:left|right)arm$|(?:shorts|socks)$"
    r"|.*(?:label|num) position$|(?:symbol|flag|seal|emblem|blank emblem) type$|locmapin$"
    r"|(?:area|density|discharge|elevation|length|watershed)\b.* round$"
    r"|(?:sort key|sort name|sub ?cat|cat|columns|inflated|dead|notice|browse|relief|more text|linking name|commons"
    r"|qid|references?|(?:pc|nt)update|campaign box|(?:header|coor) (?:type|pinpoint))$"
    r"|(?:free|stat|blank|.* blank) (?:label|title)$"  # the label of a field that is not there
)
# These are layout in one infobox (`body = ff0000`) and facts in another (`body = [[Senate]]`), so the value decides.
_DOUBTFUL_FIELDS = re.compile(
    r"(?:body|colou?r|display|symbol|width)$|.* (?:lang|magnitude)$|.*\b(?:border|child|class|picture|size|style)\b"
)
_FACTS = frozenset(
    {"class", "size", "style", "ship class", "architectural style", "fleet size", "team size", "alt name", "alt names"}
)
_FACTS |= {"body style", "update model"}
_READS_AS_FACT = re.compile(r"\[\[|\w[ \xa0]\(?\w")  # a link, or several words
_LAYOUT_VALUE = re.compile(
    r"""[^\[\]|\n]*\.(?:jpe?g|png|svg|gif|tiff?|og[gv])  # a file
      | (?:[0-9]*x)?[0-9]+[ ]?(?:px|em)
      | (?:\#[0-9a-f]{6} | \#[a-f][0-9a-f]{2})(?:;.*)?     # a colour
      | (?-i:yes|no|y|n|on|off|true|false|auto)            # a switch; a value that is shown has a capital
      | (?:background|border|color|float|font|line-height|margin|padding|text-align|white-space|width)[\w-]*:.*""",
    re.I | re.X,
)
# Fields that another field labels, as `leader_title = Mayor` does `leader_name`: their names, and the other's.
_LABELLED = (
    (re.compile(r"data([0-9]+)"), r"label\1"),
    (re.compile(r"(leader[0-9]*)_name([0-9]*)"), r"\1_title\2"),
    (re.compile(r"subdivision_name([0-9]*)"), r"subdivision_type\1"),
    (re.compile(r"established_date([0-9]*)"), r"established_title\1"),
    (re.compile(r"established_date([0-9]*)"), r"established_event\1"),
    (re.compile(r"(.*blank[0-9]*)_info(.*)"), r"\1_name\2"),
    (re.compile(r"(.+)(?:value|data|text)"), r"\1label"),
    (re.compile(r"(.+)(?:value|data|text)([0-9]+)"), r"\1label\2"),
    (re.compile(r"date_(event[0-9]+)"), r"\1"),
    (re.compile(r"date_(start|end|pre|post)"), r"event_\1"),
    (re.compile(r"(leader|deputy|representative)[0-9]+"), r"title_\1"),
    (re.compile(r"(chief[0-9]+)_name"), r"\1_position"),
    (re.compile(r"chairman"), "chrtitle"),
    (re.compile(r"manager"), "mgrtitle"),
    (re.compile(r"(.+)"), r"\1_title"),
    (re.compile(r"(.+)"), r"\1_label"),
    (re.compile(r"(postal_code|area_code|seat[0-9]*|parts|languages[0-9]*|leader[0-9]+)"), r"\1_type"),
)
# The number of a battle's side is not shown, so the side needs a name.
_SIDE = re.compile(r"(?:combatant|commander|strength|casualties|units)([123])[a-z]?")
_SIDE_NAMES = {"1": " (side A)", "2": " (side B)", "3": " (side C)"}
_ENDS_IN_NUMBER = re.compile(r"[0-9][\x00-\x1f]*$")


def is_infobox(name: str) -> bool:
    return bool(_NAME.search(name))


def infobox(call: Call) -> str:
    args = dict(islice(call.args.items(), MAX_FIELDS))
    fields = {key: value for key, value in args.items() if value}
    if fields.get("largest_city") == "capital" and "capital" in fields:  # a keyword of the infoboxes for countries
        fields["largest_city"] = fields["capital"]
    labels = {key: label_key for key in fields for label_key in _label_keys(key) if label_key in fields}
    # A blank field's label goes too, unless it may be a fact of its own, like `record_label` beside `record`.
    blank = args.keys() - fields.keys()
    hidden = {*labels.values(), *(label for key in blank for label in _label_keys(key) if not label.startswith(key))}
    rows = [
        table_row([fields[labels[key]]], "!") + table_cell(value) if key in labels else _row(key, value, fields)
        for key, value in fields.items()
        if key not in hidden and not _is_layout(key, value)
    ]
    if len(call.args) > MAX_FIELDS:
        rows.append(table_row(["Further fields"], "!") + table_cell(f"{len(call.args) - MAX_FIELDS:,} left out"))
    return "\n{| class=infobox" + "".join(rows) + END_TABLE


def _row(key: str, value: str, fields: Container[str]) -> str:
    _, label, unit = read_field_name(key)
    if unit and _ENDS_IN_NUMBER.search(value):
        value += f" {unit}"
    elif unit:
        label += f" ({unit})"
    return table_row([label + _side(key, fields)], "!") + table_cell(value)


def _side(key: str, fields: Container[str]) -> str:
    side = "combatant1" in fields and _SIDE.fullmatch(key)
    return _SIDE_NAMES[side[1]] if side else ""


def _is_layout(key: str, value: str) -> bool:
    kind = _kind_of_field(key)
    if kind == "layout" or _LAYOUT_VALUE.fullmatch(value) or (key.lower() == "size" and value.isdigit()):
        return True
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


@lru_cache(maxsize=16_384)
def _label_keys(key: str) -> tuple[str, ...]:
    """The fields that would hold this one's label."""
    return tuple(field.expand(label) for pattern, label in _LABELLED if (field := pattern.fullmatch(key)))
