"""An article's text from a producer's record, or from all the passages of one title."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple
from unicodedata import normalize

from ambigqa_evidence.wiki.dump.copies.containers import Row
from ambigqa_evidence.wiki.dump.json_lines import field_in
from ambigqa_evidence.wiki.entities import decode_entities
from ambigqa_evidence.wiki.finished import HEADING, decode_title, without_signs

ANCHOR = re.compile(r'<a href="([^"<>]*)">|</a>')
FOOTNOTE = re.compile(r"\[(?:[0-9]{1,3}|[a-z]|(?:note|nb|n|N|Note) [0-9]{1,3}|[a-z]+ needed|edit)\](?::[0-9–]+)?")
FRONT_MATTER = re.compile(r"\A--- *\n(?:[\w-]+:.*\n)(?:.*\n){0,200}?(?:---|\.\.\.) *(?:\n|\Z)")
FENCE_OR_HEADING = re.compile(
    r"^(?P<fence>```|~~~)(?s:.*?)(?:^(?P=fence)|\Z)"
    r"|^ {0,3}#{1,6}[ \t\xa0]+(?P<hashed>\S.*)|^(?P<underlined>\w.*)\n(?:=+|-{3,}) *$",
    re.MULTILINE,
)
INLINE_MARKUP = re.compile(r"(\*{1,3}|`)(\S(?:[^*`]*\S)?)\1|\[([^\[\]]*)\]\([^()]*\)| #+$")
BARE_PARAGRAPH = re.compile(r"(<pre>(?s:.*?)</pre>)|(?<=\n\n)[^<\n].*")  # our HTML has no tags around one
LONGEST_TITLE_LINE = 1000
SHORTEST_OVERLAP = 3  # words


class Text(NamedTuple):
    body: str
    hrefs: Sequence[str] | None = None  # None if the record cannot have links


def plain(rows: Sequence[Row], title: str) -> Text:
    return Text("\n".join(map(text_in, rows)))


def text_in(row: Row) -> str:
    return without_signs(row.get("text") or "")


def extracted(rows: Sequence[Row], title: str) -> Text:
    """Our own record, in the richest form that it has."""
    row = rows[0]
    if "markdown" not in row and "html" in row:
        return Text(BARE_PARAGRAPH.sub(lambda found: found[1] or f"<p>{found[0]}</p>", row["html"] or ""))
    return Text(without_signs(row.get("markdown") or "") or plain(rows, title).body, _links(row))


def finewiki(rows: Sequence[Row], title: str) -> Text:
    text = text_in(rows[0])
    return Text(text.partition("\n")[2] if text.startswith("# ") else text)


def kilt(rows: Sequence[Row], title: str) -> Text:
    """Hugging Face's version has a list for each field where the original has a list of records."""
    text, anchors = rows[0].get("text") or [], rows[0].get("anchors")
    paragraphs = text["paragraph"] or [] if isinstance(text, dict) else text
    hrefs = anchors["href"] if isinstance(anchors, dict) else anchors and [anchor["href"] for anchor in anchors]
    return Text(_after_title(without_signs("\n".join(paragraphs)), title), hrefs and list(filter(None, hrefs)))


def wikiextractor(rows: Sequence[Row], title: str) -> Text:
    """Newer versions escape the text, and with it the tags of `--links`."""
    text = _without_anchors(decode_entities(_after_title(text_in(rows[0]), title)))
    return Text(text.body, text.hrefs or None)


def hotpotqa(rows: Sequence[Row], title: str) -> Text:
    paragraphs = map("".join, rows[0].get("text") or [])
    return _without_anchors(_after_title(without_signs("\n".join(paragraphs)), title))


def hotpotqa_abstract(rows: Sequence[Row], title: str) -> Text:
    linked = rows[0].get("text_with_links")
    hrefs = None if linked is None else _without_anchors("".join(linked)).hrefs
    return Text(without_signs("".join(rows[0].get("text") or [])), hrefs)


def without_footnotes(rows: Sequence[Row], title: str) -> Text:
    return Text(FOOTNOTE.sub("", plain(rows, title).body))


def atlas(rows: Sequence[Row], title: str) -> Text:
    """A section's passages are cut without regard to its sentences."""
    return Text(_in_sections((((row.get("section") or "",), text_in(row)) for row in rows), are_windows=True))


def own_passages(rows: Sequence[Row], title: str) -> Text:
    """A corpus may have been cut with an overlap."""
    paths = [tuple(field_in(row, list, "section") or ()) for row in rows]
    texts = [without_signs(other_lines(row)) if "contents" in row else text_in(row) for row in rows]
    return Text(_in_sections(zip(paths, [texts[0], *(_beyond(*pair) for pair in pairwise(texts))], strict=True)))


def dpr(rows: Sequence[Row], title: str) -> Text:
    return _from_windows(list(map(text_in, rows)), title)


def flashrag(rows: Sequence[Row], title: str) -> Text:
    return _from_windows([without_signs(text).replace('""', '"') for text in map(other_lines, rows)], title)


def markdown_file(rows: Sequence[Row], title: str) -> Text:
    """Files that share a title are one article, as passages are."""
    return Text("\n\n".join(_below_heading(without_signs(row["document"])) for row in rows), ())


def markdown_title(row: Row) -> str:
    heading = _first_heading(FRONT_MATTER.sub("", row["document"]))
    written = (heading["hashed"] or heading["underlined"]).strip()[:LONGEST_TITLE_LINE] if heading else ""
    return INLINE_MARKUP.sub(lambda found: found[2] or found[3] or "", written) or str(row["name"])


def first_line(row: Row) -> Any:
    """The title that opens `contents`."""
    title, has_more, _ = (row.get("contents") or "").partition("\n")
    return row.get("title") or (title if has_more else "")


def other_lines(row: Row) -> str:
    first, has_more, rest = (row["contents"] or "").partition("\n")
    return str(rest if has_more else first)


def quoted_first_line(row: Row) -> str:
    title: str = first_line(row).strip()
    return title[1:-1].replace('""', '"') if len(title) > 1 and title[0] == title[-1] == '"' else title


def _links(row: Row) -> list[str] | None:
    links = field_in(row, list, "links")
    return links and [link.replace("%", "%25") for link in links]


def _first_heading(document: str) -> re.Match[str] | None:
    return next((found for found in FENCE_OR_HEADING.finditer(document) if not found["fence"]), None)


def _below_heading(written: str) -> str:
    document = FRONT_MATTER.sub("", written).lstrip("\n")
    heading = _first_heading(document)
    return document[heading.end() :] if heading and heading.start() == 0 else document


def _after_title(text: str, title: str) -> str:
    first, _, rest = text.lstrip("\n").partition("\n")
    return rest.lstrip("\n") if len(first) < LONGEST_TITLE_LINE and decode_title(first) == title else text


def _without_anchors(text: str) -> Text:
    pieces = ANCHOR.split(text) if "<a href" in text else [text]
    return Text("".join(pieces[::2]), list(filter(None, pieces[1::2])))


def _in_sections(passages: Iterable[tuple[tuple[str, ...], str]], *, are_windows: bool = False) -> str:
    """Passages under the paths of their headings. One that goes on with a sentence starts no paragraph."""
    lines: list[str] = []
    last: tuple[str, ...] = ()
    for path, passage in passages:
        text = passage.strip()
        if path == last and lines and lines[-1][-1:] not in ".!?:" and (are_windows or text[:1].islower()):
            lines[-1] += " " + text
            continue
        levels = (level for level in range(len(path)) if path[level] and path[: level + 1] != last[: level + 1])
        lines += [HEADING * (level + 2) + " ".join(without_signs(path[level]).split()) for level in levels]
        lines.append(text)
        last = path
    return "\n".join(lines)


def _beyond(before: str, text: str) -> str:
    """What a passage adds to the one before, whose last words it may repeat."""
    ends = [word.end() for word in re.finditer(r"\S+", text)][SHORTEST_OVERLAP - 1 : -1]
    return next((text[end:] for end in reversed(ends) if before.endswith(text[:end])), text)


def _from_windows(windows: list[str], title: str) -> Text:
    """DPR's first window starts with the title, and its last may be filled up from the article's start."""
    words, heading = normalize("NFC", " ".join(windows)).split(), title.split()
    if [decode_title(word) for word in words[: len(heading)]] != heading:
        return Text(" ".join(words))
    last = len(windows[-1].split())
    shortest = 1 if last == len(windows[0].split()) else len(heading) + 1
    fillings = (size for size in range(last - 1, shortest - 1, -1) if words[-size] == words[0])
    filling = next((size for size in fillings if words[-size:] == words[:size]), 0)
    rest = words[len(heading) : len(words) - filling]
    # In a file without that line, the title is the subject of the first sentence.
    is_subject = rest and rest[0].lower() != heading[0].lower() and (rest[0].islower() or rest[0][0] in "(,")
    return Text(" ".join([*words[: len(heading)], *rest] if is_subject else rest))
