"""English Wikipedia's `{{Excerpt}}`, which shows the lead or a section of another article."""

import re
from functools import partial

from ambigqa_evidence.render.marks import without_controls
from ambigqa_evidence.render.templates import Call, normalize_name
from ambigqa_evidence.render.templates.english.tables.infoboxes import is_infobox
from ambigqa_evidence.render.templates.markup import is_no, is_yes
from ambigqa_evidence.render.templates.mediawiki.calls import Expansion
from ambigqa_evidence.render.templates.mediawiki.sections import labelled, under_heading
from ambigqa_evidence.render.wikitext.braces import replace_calls
from ambigqa_evidence.render.wikitext.tables.edges import find_tables

NAMES = ("Excerpt", "Transclude lead excerpt")

_RANGE = re.compile(r"([0-9]{1,4})(?:\s*[-–]\s*([0-9]{1,4}))?")
_LIST = re.compile(r"((?:\n[*#].*)+)")
_NO_PROSE = re.compile(r"(?im)^\[\[(?:file|image|category):.*\]\]$|<[^<>]*>|__[A-Z]+__")


def excerpt(call: Call, expansion: Expansion) -> str:
    title, _, heading = call.get("article", "page", 1).strip("[]").partition("#")
    shown = expansion.include(title, partial(_select, call, call.get("section", 2, default=heading))) or ""
    is_whole = not call.get("only", "paragraphs", "lists", "tables")
    shown = shown if is_whole else "\n\n".join(_chosen_blocks(call, shown))
    return shown if is_yes(call.get("inline")) else f"\n\n{shown}\n\n"


def _select(call: Call, heading: str, text: str) -> str | None:
    if fragment := call.get("fragment"):
        part = labelled(text, fragment)
    else:
        part = under_heading(text, heading, subsections=is_yes(call.get("subsections")))
        part = labelled(text, heading) if part is None else part
    return part and replace_calls(part, _unless_infobox)


def _unless_infobox(source: str) -> str:
    return "" if is_infobox(normalize_name(source.partition("|")[0])) else "{{" + source + "}}"


def _chosen_blocks(call: Call, shown: str) -> list[str]:
    counts = {"paragraphs": 0, "lists": 0, "tables": 0}
    only = call.get("only").lower()
    chosen = []
    for kind, block in _blocks("\n" + shown):
        counts[kind] += 1
        numbers = "1" if only == kind[:-1] else call.get(kind)  # `only=table` asks for the first
        if (not only or kind.startswith(only)) and _is_among(counts[kind], numbers):
            chosen.append(block)
    return chosen


def _blocks(text: str) -> list[tuple[str, str]]:
    """The paragraphs, lists and tables in order, each with its kind."""
    blocks = []
    position = 0
    for start, end in (*find_tables(text), (len(text), len(text))):
        for index, part in enumerate(_LIST.split(text[position:start])):
            if index % 2:
                blocks.append(("lists", part))
            else:
                blocks += [("paragraphs", each) for each in part.split("\n\n") if _has_prose(each)]
        blocks += [("tables", text[start:end])] if start < end else []
        position = end
    return blocks


def _has_prose(text: str) -> bool:
    return any(map(str.isalnum, _NO_PROSE.sub("", without_controls(text))))


def _is_among(number: int, numbers: str) -> bool:
    """`1,3-5` holds those numbers, `-2` all but that one, and a blank all."""
    if not (ranges := _RANGE.findall(numbers)):
        return not is_no(numbers)
    return any(int(low) <= number <= int(high or low) for low, high in ranges) != numbers.startswith("-")
