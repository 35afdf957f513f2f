"""Punctuation, and wrappers that only change how their text looks."""

from ambigqa_evidence.render.templates.call import Call
from ambigqa_evidence.render.templates.english.data import read_table
from ambigqa_evidence.render.templates.markup import (
    Family,
    argument,
    around,
    filled,
    fixed,
    in_sequence,
    inline,
    is_yes,
    join,
    labelled,
    sub,
    sup,
    wrap,
)

_WRAPPERS = (
    "Nowrap|Nobr|Nobreak|No wrap|J|Nowraplinks|Avoid wrap|Small|Smaller|Midsize|Big|Large|Larger|Huge|Nobold|Noitalic"
    "|Noitalics|No italic|Em|Strong|Bold|Italic|Italics correction|Var|Varserif|Serif|Sans-serif|Mono|Kbd|Samp|Tt|Dfn"
    "|U|Underline|Double underline|Uu|S|Strike|Strikethrough|Del|Ins|Overline|Overbar|Mark|Highlight|Smallcaps"
    "|Small caps|Smallcaps2|Sc|Sc1|Sc2|Aut|Au|Nocaps|Qi|Tq|Abbr|Abbrlink|Tooltip|H:title"
    "|Red|Green|Blue|Grey|Gray|Orange|Purple|White|Black|Nowiki|Plain text|Trim|Delink|Taxon italics"
    "|Nowr|Nwr|Tiny|Bigger|Normal|Monospace|Char|Symb|Acronym|Inline quote|Xt|!xt|Xtn|Mxt|Sm|Smallcaps all|Rn|Overarc"
    "|Birth name|Cns|Reference necessary|Crossreference|Crossref|Xref|See below|See above"
    "|Under|Uuline|Var serif|Abbrv|Define|Longlink|Strikethrough color|Wrap|Allow wrap|Normalwraplink"
    "|Codett|Isbnt|Ws|Vertical header|Vert header|Verth"
)
_BLOCK_WRAPPERS = "Center|Centre|Left|Right|Block indent|Bi|Smalldiv|Small div|Hanging indent"
_BLOCK_WRAPPERS += "|Centered|Center block|Justify|Bold div|Italic div|Bigdiv"


def unchanged(call: Call) -> str:
    """The text with its outer spaces."""
    return inline(call.args.get("1") or call.get("text", "content"))


def tagged_text(call: Call) -> str:
    """The words that a maintenance tag wraps, if any."""
    return inline(call.get("text"))


def _code(call: Call) -> str:
    return wrap("<nowiki>", call.get(1, "code").replace("<", "&lt;"), "</nowiki>")


def _as_written(call: Call) -> str:
    """Editors split a misspelling over arguments, so that no bot corrects it."""
    return "".join(in_sequence(call))


def _sic(call: Call) -> str:
    text = "" if call.get(1) == "?" else _as_written(call).strip()
    return text if is_yes(call.get("hide")) else join(" ", text, "&#91;sic&#93;")


def _post_nominals(call: Call) -> str:
    separator = ", " if call.get("sep") == "," or is_yes(call.get("commas")) else " "
    return call.get("list", "post-noms") or separator.join(filled(call))


HANDLERS: Family = {
    **{"|".join(names): fixed(text) for text, *names in read_table("symbols.txt")},
    "!!": fixed("||"),
    _WRAPPERS: unchanged,
    _BLOCK_WRAPPERS: lambda call: wrap("<div>", call.get("text", 1), "</div>"),
    "Longitem": lambda call: wrap("<div>", call.get(2, 1), "</div>"),  # a style may come first
    "Color|Colour|Fontcolor|Font color|Font colour|Background color|Bgcolor|Colored link|Resize|Align|Font|Font size": (
        argument("text", 3, 2, 1)
    ),
    "Color box|Colour box|Colorbox|Colourbox": lambda call: call.get(2).replace("&nbsp;", " ").strip(),
    "Colored text|Fgcolor|Raise|Lower": argument(2, 1),
    "Visible anchor|Vanchor|Visanc|Va": argument("text", 1),
    "Code|Inline code": _code,
    "Key press|Keypress|Key top|Button": lambda call: "+".join(filled(call)),
    "Sup|Superscript|Smallsup": lambda call: sup(call.get(1)),
    "Sub|Subscript|Smallsub": lambda call: sub(call.get(1)),
    "Su": lambda call: sup(call.get("p")) + sub(call.get("b")),
    "Sup sub|Supsub": lambda call: sup(call.get(1)) + sub(call.get(2)),
    "Sub sup|Subsup": lambda call: call.get(1) + sub(call.get(2)) + sup(call.get(3)),
    "Thinsp|Thin space": lambda call: "&thinsp;".join(filled(call)) or "&thinsp;",
    "Angle bracket|Angbr|Angbr IPA|Anglebracket|Vr|Grapheme|Gph": around("⟨", "⟩"),
    "Bracket|Brackets|Interp|Interpolation": lambda call: f"&#91;{call.get(1, default='...')}&#93;",
    "Sic|SIC": _sic,
    "Not a typo|Notatypo|Typo|As written|Proper name|Chem name|Text": _as_written,
    "Shy|Soft hyphen|Zwsp|0ws|Zero width space": lambda call: "&shy;".join(filled(call)) or "&shy;",
    "Hover title|Overset|Underset|Line-height": argument(2),
    "Post-nominals|Postnominals|Postnom|Post-nom|Post nominals": _post_nominals,
    "Nee|Née": labelled("née"),
    "Né": labelled("né"),
    "Numero|No.": labelled("No."),
    "Aka|A.k.a.|Also known as": labelled("a.k.a."),
    "Cf.|Cf": labelled("cf."),
    "Est.|Estimation": labelled("est."),
    "Opus|Op.": labelled("Op."),
    "BWV|HWV": lambda call: join(" ", call.name, call.get(1)),
    "Vol.": labelled("Vol."),
    "P.": labelled("p."),
    "Pp.": labelled("pp."),
    "Allcaps|All caps": lambda call: call.get(1).upper(),
}
