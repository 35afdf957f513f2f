"""Leaves out what is not prose: calls that cannot give any, and the elements that an expansion marks as such."""

import re
from collections import defaultdict
from functools import lru_cache

from ambigqa_evidence.render.marks import BREAK, GAP
from ambigqa_evidence.render.non_prose import is_non_prose
from ambigqa_evidence.render.own_templates.syntax import Node, Tree, as_tree

# The names that the large wikis give these templates, or the modules behind them. Others are expanded and then dropped.
_CITATION = re.compile(
    r"""cite[ _] | citation/ | cs1\b | (?:sfn[mp]?|harvnb|reflist)$
      | (?:internetquelle|literatur|ouvrage|lien[ ]web|biblio)$ | cita[ ](?:web|libro|news|noticia|publicaci|pubblicaz)
      | citar[ ] | citeer[ ] | cytuj(?:$|[ ]) | citace[ ] | chú[ ]thích[ ] | (?:книга|статья|публикация)$
      | استشهاد[ ] | یادکرد | .{1,6}[ ]인용$ | .{1,8}[ ]kaynağı$ | (?:webb|bok|tidnings|tidskrifts)ref$""",
    re.I | re.X,
)
_INFOBOX = re.compile(
    r"""\b(?:infobox|infoboks|infocaseta|infotaula|infokast|taxobox|speciesbox|chembox|geobox)
      | [ ](?:bilgi[ ]kutusu|정보)$
      | ^(?:ficha[ ]de|info/|карточка|картка|кутија|инфокутия|基礎情報|kotak[ ]info|thông[ ]tin[ ]|hộp[ ]thông[ ]tin
           |صندوق[ ]معلومات|جعبه[ ]اطلاعات|กล่องข้อมูล|তথ্যছক|ज्ञानसन्दूक)""",
    re.I | re.X,
)
_NAVIGATION = re.compile(r"navbox|(?:navigationsleiste|palette|навигационная таблица)\b", re.I)

_TABLE_EDGE = re.compile(r"(?<![^\n])[ \t]*(?:(\{\|)|\|\})|(<table)\b|</table\s*>", re.I)
_TAG = re.compile(r"<(/?)([a-z][a-z0-9]*)(\s[^<>]*)?>|\n[ \t:\x01]*(?:\{\|([^\n]*)|\|\})", re.I)
_COMMENT = re.compile(r"<!--.*?(?:(-->)|\Z)", re.S)
_TAG_WITH_ATTRIBUTES = re.compile(r"<[a-zA-Z][a-zA-Z0-9]*\s+[^\s/]")
# Without `id`: the coordinates that it marks are text of the page, above its first paragraph.
_ATTRIBUTE = re.compile(r"""(?<![\w-])(class|style|role|aria-hidden)\s*=\s*(?:"([^"]*)|'([^']*)|([^\s>]+))""", re.I)
_EMPTY_ELEMENTS = ("br", "hr", "wbr", "img", "link", "meta")
_BLOCK_ELEMENTS = ("div", "p", "table", "ul", "ol", "dl", "center", "blockquote")


@lru_cache(maxsize=16_384)
def gives_no_prose(name: str, tables: bool) -> bool:
    """Whether a template or module is a citation, a navigation box or, unless tables are kept, an infobox."""
    return bool(_CITATION.match(name) or _NAVIGATION.match(name) or (not tables and _INFOBOX.search(name)))


def without_tables(body: Tree) -> Tree:
    """A definition with its own whole tables emptied, which spares the calls in them. Most infoboxes are just that."""
    kept: list[Node] = []
    starts: list[tuple[int, str]] = []  # of the open tables, each with the empty table that replaces it
    for node in (body,) if isinstance(body, str) else body:
        if not isinstance(node, str):
            kept.append(node)
            continue
        position = 0
        for edge in _TABLE_EDGE.finditer(node):
            if kept and not edge.start() and "<" not in edge[0]:
                continue  # it follows a call, and may not start a line
            kept += (node[position : edge.start()], edge[0])
            position = edge.end()
            if edge[1] or edge[2]:
                starts.append((len(kept) - 1, "{|\n|}" if edge[1] else "<table></table>"))
            elif starts:
                start, empty = starts.pop()
                kept[start:] = [empty]
        kept.append(node[position:])
    return as_tree(kept)


def without_comments(text: str) -> str:
    """Those of wikitext are gone by now, but a module may write one."""
    return _COMMENT.sub(lambda comment: GAP if comment[1] else comment[0], text) if "<!--" in text else text


def drop_non_prose(text: str) -> str:
    """`text` with a gap for each element or table that is marked as not prose. One that never closes is kept."""
    if "{|" not in text and not _TAG_WITH_ATTRIBUTES.search(text):
        return text
    open_elements: defaultdict[str, list[int | None]] = defaultdict(list)  # by name; where each dropped one starts
    dropped: list[tuple[int, int, str]] = []
    for tag in _TAG.finditer(text):
        closes, name, attributes, table_attributes = tag.groups()
        if name is None:
            closes, name, attributes = table_attributes is None, "table", table_attributes
        name = name.lower()
        if not closes:
            if name not in _EMPTY_ELEMENTS and not tag[0].endswith("/>"):
                start = tag.start() + (text[tag.start()] == "\n")
                open_elements[name].append(start if attributes and _is_marked(attributes) else None)
        elif open_elements[name] and (opened := open_elements[name].pop()) is not None:
            while dropped and dropped[-1][0] >= opened:
                dropped.pop()
            dropped.append((opened, tag.end(), name))
    kept: list[str] = []
    position = 0
    for start, end, name in dropped:
        kept += (text[position:start], GAP + BREAK if name in _BLOCK_ELEMENTS and text[start - 1] != "\n" else GAP)
        position = end
    return "".join([*kept, text[position:]])


@lru_cache(maxsize=4096)
def _is_marked(attributes: str) -> bool:
    return is_non_prose({name.lower(): "".join(value) for name, *value in _ATTRIBUTE.findall(attributes)})
