"""Infoboxes as rows of a label and a value. Fields for pictures, layout and sources are left out."""

import re
from collections.abc import Container, Mapping
from functools import lru_cache
from itertools import islice

from ambigqa_evidence.render.templates.call import Call
from ambigqa_evidence.render.templates.english.places import coordinates
from ambigqa_evidence.render.templates.english.tables.labels import read_field_name
from ambigqa_evidence.render.templates.english.tables.layout_fields import is_layout
from ambigqa_evidence.render.templates.english.tables.quantities import with_quantities
from ambigqa_evidence.render.templates.english.tables.writing import END_TABLE, table_cell, table_row

MAX_FIELDS = 2000  # the largest real infoboxes have a few hundred

_NAME = re.compile(
    r"\binfobox\b|^chinese$|^(?:chem|drug|geo|star|planet) ?box\b"
    r"|^(?:(?:automatic |population )?taxo|(?:sub|infra)?species|hybrid|virus|ichno|oo) ?box\b",
    re.I,
)

# Fields that another field labels, as `leader_title = Mayor` does `leader_name`: their names, and the other's.
_LABELLED = (
    (re.compile(r"data([0-9]+)"), "label{1}"),
    (re.compile(r"data([0-9]+)"), "blank{1}"),
    (re.compile(r"([0-9]+)namedata([0-9]*)"), "{1}blankname{2}"),
    (re.compile(r"(demographics[0-9]*)_info([0-9]*)"), "{1}_title{2}"),
    (re.compile(r"(area_blank[0-9]*)_(?:km2|sq_mi|ha|acre)"), "{1}_title"),
    (re.compile(r"(.*blank[0-9]*)_info(.*)"), "{1}_title{2}"),
    (re.compile(r"(.*free[0-9]*_?)(?:value|text)"), "{1}name"),
    (re.compile(r"free_?([0-9]+)"), "free_label{1}"),
    (re.compile(r"(leader[0-9]*)_name([0-9]*)"), "{1}_title{2}"),
    (re.compile(r"subdivision_name([0-9]*)"), "subdivision_type{1}"),
    (re.compile(r"established_date([0-9]*)"), "established_title{1}"),
    (re.compile(r"established_date([0-9]*)"), "established_event{1}"),
    (re.compile(r"(.*blank[0-9]*)_info(.*)"), "{1}_name{2}"),
    (re.compile(r"(.+)(?:value|data|text)"), "{1}label"),
    (re.compile(r"(.+)(?:value|data|text)([0-9]+)"), "{1}label{2}"),
    (re.compile(r"date_(event[0-9]+)"), "{1}"),
    (re.compile(r"date_(start|end|pre|post)"), "event_{1}"),
    (re.compile(r"(leader|deputy|representative)[0-9]+"), "title_{1}"),
    (re.compile(r"(chief[0-9]+)_name"), "{1}_position"),
    (re.compile(r"chairman"), "chrtitle"),
    (re.compile(r"manager"), "mgrtitle"),
    (re.compile(r"(.+)"), "{1}_title"),
    (re.compile(r"(.+)"), "{1}_label"),
    (re.compile(r"(postal_code|area_code|seat[0-9]*|parts|languages[0-9]*|leader[0-9]+)"), "{1}_type"),
)
# The number of a battle's side is not shown, so the side needs a name.
_SIDE = re.compile(r"(?:combatant|commander|strength|casualties|units)([123])[a-z]?")
_SIDE_NAMES = {"1": " (side A)", "2": " (side B)", "3": " (side C)"}
_BULLET = re.compile(r"^(?:[-–•· ]|&nbsp;|&bull;)+")
_SETTLEMENT = re.compile(r"settlement|\b(?:city|town|village|municipality)$", re.I)
_ROW_FIELD = re.compile(r"title|above|below|(?:subheader|header|label|data)[0-9]*")  # all that {{Infobox}} itself shows
_ANGLE_PART = re.compile(
    r"(lat|lon)(?:g|itude|gitude)?_?(?:([dms])(?:eg|egrees|in|inutes|ec|econds)?|(NS|EW|dir|direction))?"
)
# The infoboxes of East Asian names have a letter or two for each script and romanisation.
_SCRIPT_BOX = re.compile(r"chinese|east asian|korean name|japanese$", re.I)
_SCRIPTS = {
    "t": "Traditional Chinese", "s": "Simplified Chinese", "c": "Chinese", "l": "Literal meaning", "p": "Hanyu Pinyin",
    "w": "Wade–Giles", "j": "Jyutping", "y": "Yale Romanization", "h": "Hakka", "poj": "Hokkien POJ", "tl": "Tâi-lô",
    "mi": "Mandarin IPA", "ci": "Cantonese IPA", "bpmf": "Bopomofo", "gr": "Gwoyeu Romatzyh", "wuu": "Wu",
}  # fmt: skip


def is_infobox(name: str) -> bool:
    return bool(_NAME.search(name))


def infobox(call: Call) -> str:
    args = dict(islice(call.args.items(), MAX_FIELDS))
    if call.name == "Infobox":
        args = {key: value for key, value in args.items() if _ROW_FIELD.fullmatch(key)}
    fields = {key: value for key, value in args.items() if value}
    labels = {key: label_key for key in fields for label_key in _label_keys(key) if label_key in fields}
    hidden = set(labels.values()).union(*map(_mere_label_keys, args.keys() - fields.keys()))  # a blank field's too
    own_labels = {key: _BULLET.sub("", fields[label_key]) for key, label_key in labels.items()}
    if _SCRIPT_BOX.search(call.name):
        own_labels |= {key: _SCRIPTS[script] for key in fields if (script := key.rstrip("0123456789")) in _SCRIPTS}
    values = with_quantities(_completed(fields), is_settlement=bool(_SETTLEMENT.search(call.name)))
    rows = [
        table_row([own_labels.get(key) or _label(key, value, fields)], "!") + table_cell(value)
        for key, value in values.items()
        if value and (key in own_labels or not (key in hidden or is_layout(key, value)))
    ]
    if len(call.args) > MAX_FIELDS:
        rows.append(table_row(["Further fields"], "!") + table_cell(f"{len(call.args) - MAX_FIELDS:,} left out"))
    return "\n{| class=infobox" + "".join(rows) + END_TABLE


def _completed(fields: Mapping[str, str]) -> dict[str, str]:
    """The fields with what the infobox adds to them."""
    added = {key: f"UTC{value}" for key, value in fields.items() if key.startswith("utc_offset") and value[0] in "+-−±"}
    if fields.get("largest_city") == "capital" and "capital" in fields:  # a keyword of the infoboxes for countries
        added["largest_city"] = fields["capital"]
    if "coordinates" not in fields:
        added["coordinates"] = _coordinates(fields)
    return {**fields, **added}


def _coordinates(fields: Mapping[str, str]) -> str:
    """Until 2017, degrees, minutes, seconds and direction each had a field."""
    found = ((_ANGLE_PART.fullmatch(key), value) for key, value in fields.items() if key.startswith(("lat", "lon")))
    parts = {(part[1], "side" if part[3] else part[2] or "d"): value for part, value in found if part}
    if ("lat", "d") not in parts or ("lon", "d") not in parts:
        return ""
    kinds = [kind for kind in ("d", "m", "s", "side") if ("lat", kind) in parts and ("lon", kind) in parts]
    if "side" not in kinds and kinds != ["d"]:  # each infobox assumes its own country's hemisphere
        return ""
    values = [parts[axis, kind] for axis in ("lat", "lon") for kind in kinds]
    return coordinates(Call("Coord", {str(n): value for n, value in enumerate(values, 1)}))


def _label(key: str, value: str, fields: Mapping[str, str]) -> str:
    """A unit goes with the label if the value is no number, and so did not get it."""
    name = read_field_name(key)
    return name.label + (f" ({name.unit})" if name.unit and value == fields.get(key) else "") + _side(key, fields)


def _side(key: str, fields: Container[str]) -> str:
    side = "combatant1" in fields and _SIDE.fullmatch(key)
    return _SIDE_NAMES[side[1]] if side else ""


@lru_cache(maxsize=16_384)
def _label_keys(key: str) -> tuple[str, ...]:
    """The fields that would hold this one's label."""
    found = [(field, label) for pattern, label in _LABELLED if (field := pattern.fullmatch(key))]
    return tuple([label.format(key, *field.groups()) for field, label in found])


@lru_cache(maxsize=16_384)
def _mere_label_keys(key: str) -> tuple[str, ...]:
    """Those that cannot be a fact of their own, as `record_label` is beside `record`."""
    return tuple([label for label in _label_keys(key) if not label.startswith(key)])
