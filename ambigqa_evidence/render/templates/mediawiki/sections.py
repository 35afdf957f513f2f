"""`#lst`, `#lstx` and `#lsth`, which include a part of another page: by its labels, or by its heading."""

import re
from collections.abc import Iterator

from ambigqa_evidence.render.templates.mediawiki.calls import FunctionCall

_LABEL = re.compile(
    r"""<(?:section|abschnitt|trecho|קטע)\s+(?:(begin|anfang|começo|התחלה)|end|ende|fim|סוף)\s*=\s*
        (?:"([^"<>]*)"|'([^'<>]*)'|([^\s<>/]*))[^<>]{0,200}>""",
    re.I | re.X,
)
_HEADING = re.compile(r"^(={1,6})(?!=)(.{1,500}?)\1[ \t]*(?:<!--.{0,500}-->[ \t]*)?$", re.M)
_NOT_SHOWN = re.compile(r"<ref[^<>]*>[^<]*</ref>|<[^<>]*>|\{\{[^{}]*\}\}|\[\[(?:[^\[\]|]*\|)?|\]\]|''+")


def include_labelled(call: FunctionCall) -> str | None:
    first, last = call.get(2), call.get(3)
    return call.expansion.include(call.first, lambda text: labelled(text, first, last))


def include_all_but(call: FunctionCall) -> str | None:
    """The page with a text in the place of each labelled part."""
    first, replacement, last = call.get(2), call.get(3), call.get(4)

    def select(text: str) -> str:
        edges = [0, *(edge for span in _spans(text, first, last or first) for edge in span), len(text)]
        return replacement.join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))

    return call.expansion.include(call.first, select)


def include_headed(call: FunctionCall) -> str | None:
    heading, until = call.get(2), call.get(3)
    return call.expansion.include(call.first, lambda text: under_heading(text, heading, until))


def labelled(text: str, first: str, last: str = "") -> str | None:
    """All that stands between `<section begin=first />` and `<section end=last />`. None if nothing does."""
    parts = [text[start:end] for start, end in _spans(text, first, last or first)]
    return "".join(parts) if parts else None


def under_heading(text: str, heading: str, until: str = "", *, subsections: bool = True) -> str | None:
    """A section without its heading, or for no heading the lead. None if the page has no such section."""
    headings = _HEADING.finditer(text)
    start, level = 0, 6
    if heading:
        if not (found := next((each for each in headings if _plain(each[2]) == _plain(heading)), None)):
            return None
        start, level = found.end(), len(found[1]) if subsections else 6
    ends = (each for each in headings if (_plain(each[2]) == _plain(until) if until else len(each[1]) <= level))
    return text[start : next((each.start() for each in ends), None)].strip()


def _plain(heading: str) -> str:
    return " ".join(_NOT_SHOWN.sub("", heading).replace("_", " ").lower().split())


def _spans(text: str, first: str, last: str) -> Iterator[tuple[int, int]]:
    start = None
    for label in _LABEL.finditer(text):
        begins, name = label[1], (label[2] or label[3] or label[4] or "").strip()
        if begins and name == first and start is None:
            start = label.end()
        elif not begins and name == last and start is not None:
            yield start, label.start()
            start = None
    if start is not None:
        yield start, len(text)
