"""Quotations, lists and columns."""

import re
from itertools import zip_longest

from ambigqa_evidence.render.marks import GAP
from ambigqa_evidence.render.templates.call import Call, Handler
from ambigqa_evidence.render.templates.english.iso_names import language_name
from ambigqa_evidence.render.templates.markup import Family, filled, in_sequence, join, series, with_notes, wrap

_QUOTED_KEYS = ("text", "quote", "quotetext", "content", "Quote", "Text")
_AIRCRAFT_LISTS = {
    "see also": "",
    "related": "Related development",
    "similar aircraft": "Aircraft of comparable role, configuration, and era",
    "lists": "Related lists",
}
_SIZE = re.compile(r"[0-9]{1,3} ?(?:px|em|%)?")
_COLUMN = re.compile(r"col[0-9]{1,2}")


def _own_lines(text: str) -> str:
    """The gap keeps a space after the call from starting a line, which would make it code."""
    return wrap("\n", text, f"\n{GAP}")


def _block(text: str) -> str:
    return _own_lines(wrap("\n", text, "\n"))


def _quotation(call: Call, first: int = 1, credits: int = 3) -> str:
    """The text at `first`, and then who said it and where."""
    text = call.get(*_QUOTED_KEYS, first)
    author, title, source = (call.get(first + n) if n <= credits else "" for n in (1, 2, 3))
    return _credited(
        text,
        call.get("character"),
        call.get("author", "sign", "cite") or author,
        call.get("title") or title,
        call.get("source") or source,
    )


def _credited(text: str, *credits: str) -> str:
    credit = join(", ", *credits).lstrip("—–- ").removeprefix("&mdash;")
    return _block(join("\n\n", text, wrap("— ", credit.strip()))) if text else ""


def _pull_quotation(call: Call) -> str:
    """The sizes of the quotation marks may come between the text and its author."""
    credits = (value for n in (2, 3, 4, 5) if not _SIZE.fullmatch(value := call.get(n)))
    return _credited(call.get(*_QUOTED_KEYS, 1), call.get("author"), *credits, call.get("source"))


def _verse(text: str) -> str:
    return wrap("<poem>", text, "</poem>")


def _poem_quotation(call: Call) -> str:
    text = _verse(call.get(*_QUOTED_KEYS, 1))
    return _credited(text, call.get("char"), call.get("author", "sign", 2), call.get("title", 3), call.get("source", 4))


def _with_translation(call: Call) -> str:
    return "".join(_block(_verse(call.get(n))) for n in (1, 2)) + _block(wrap("— ", call.get("attr1", 3).lstrip("—")))


def _items(marker: str) -> Handler:
    def handler(call: Call) -> str:
        items = (item if item[0] in "*#" else marker + item for item in filled(call))
        return _own_lines(join("\n", call.get("title"), *items))

    return handler


def _columns(call: Call) -> str:
    keys = sorted(filter(_COLUMN.fullmatch, call.args), key=lambda key: int(key[3:]))
    return _own_lines(join("\n", *map(call.get, keys)))


def _column_list(call: Call) -> str:
    """The number or width of the columns may come first."""
    text = call.get("content", 2, 1)
    return "" if text.isdigit() else _own_lines(text)


def _species(call: Call) -> str:
    """Pairs of a name and its authority."""
    values = in_sequence(call)
    pairs = zip_longest(values[::2], values[1::2], fillvalue="")
    return _own_lines(join("\n", *(wrap("* ", join(" ", name.strip(), author.strip())) for name, author in pairs)))


def _related_aircraft(call: Call) -> str:
    return "".join(_block(wrap(f"{heading}\n", call.get(key))) for key, heading in _AIRCRAFT_LISTS.items())


def _releases(call: Call) -> str:
    versions = (join(" / ", call.get(f"version{n}"), call.get(f"date{n}")) for n in range(1, 11))
    items = (wrap("* " + wrap("", call.get(f"branch{n}"), ": "), text) for n, text in enumerate(versions, 1))
    return _own_lines(join("\n", *items))


def _native_names(call: Call) -> str:
    names = (with_notes(call.get(f"name{n}"), language_name(call.get(f"tag{n}"))) for n in range(1, 21))
    return _own_lines(join("\n", *(wrap("* ", name) for name in names)))


def _statement(kind: str, *keys: str | int) -> Handler:
    """A theorem or its proof, in a box."""

    def handler(call: Call) -> str:
        heading = with_notes(call.get("name", "title", 2, default=kind), call.get("note"))
        return _block(wrap(f"{heading} — ", call.get(*keys)))

    return handler


def _hidden(call: Call) -> str:
    return _block(call.get("header", "title", 1)) + _block(call.get("content", "contents", 2))


HANDLERS: Family = {
    'Blockquote|Quote|Quotation|Bq|"|Block quote|Quoteblock|Epigraph|Quote frame|Pull quote|Pullquote': _quotation,
    "Quote box|Quotebox|Quote box2|Quote box3|Quote box4|Quote Box": lambda call: _quotation(call, credits=1),
    "Rquote": lambda call: _quotation(call, first=2),
    "Cquote|Cquote2|Cquotetxt|Bquote|Pquote|Centered pull quote": _pull_quotation,
    "Poem quote|Poemquote|Poem|Ppoem": _poem_quotation,
    "Verse translation|Text and translation": _with_translation,
    "Plainlist|Plain list|Flatlist|Flat list|Indented plainlist|Tree list"
    "|Flex list|Cast listing|Cast list": lambda call: _own_lines(call.get(1)),
    "Unbulleted list|Ubl|UBL|Ublist|Ubil|Ubt|Ublst|Unbulleted|Unbullet|Unbulletedlist|Unbulleted List": _items("* "),
    "Unbulleted indent list|Ubli|Vunblist|Bulleted list|Blist|Bulleted|Bull list|Bullet list|Bulletlist": _items("* "),
    "Unordered list|Ulist|Collapsible list|List collapsed|Clist|Nblist|Nonbulleted list": _items("* "),
    "Ordered list|Olist|Numbered list": _items("# "),
    "Hlist|Horizontal list": lambda call: " · ".join(filled(call)),
    "Cslist|Comma separated entries|Comma-separated entries": lambda call: ", ".join(filled(call)),
    "Enum": lambda call: series(filled(call)),
    "Br separated entries|Br list": lambda call: "<br>".join(filled(call)),
    "Columns-list|Columns list|Columnslist|Column-list|Col-list|Collist|Cmn": _column_list,
    "Div col|Div-col|Divcol|Colbegin|Cols": _column_list,
    "Species list|Linked species list|Taxon list|Linked taxon list": _species,
    "Aircontent": _related_aircraft,
    "Timeline-event|Timeline event": lambda call: join(": ", call.get("date"), call.get("event")),
    "Multiple releases": _releases,
    "Native name list": _native_names,
    "Math theorem": _statement("Theorem", "math_statement", 1),
    "Math proof": _statement("Proof", "proof", 1),
    "Pre|Pre2": lambda call: wrap("<pre>", call.get(1), "</pre>"),
    "Columns": _columns,
    "Hidden|Hide|Collapse|Show": _hidden,
    "Term": lambda call: wrap("\n; ", call.get("content", 2, "term", 1)),
    "Defn": lambda call: wrap("\n: ", call.get("defn", 1)),
    "NumBlk|Numbered block": lambda call: _block(join(" ", call.get(2), wrap("(", call.get(3), ")"))),
    "Equation box 1": lambda call: _block(call.get("title")) + _block(call.get("equation")),
}
