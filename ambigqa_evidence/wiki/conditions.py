"""How `#ifeq` compares and `#switch` chooses. Rendering needs both, and so does the search for `__DISAMBIG__`."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

from ambigqa_evidence.wiki.entities import decode_entities
from ambigqa_evidence.wiki.languages import WikiLanguage

WHITE_SPACE = " \t\n\r"  # MediaWiki trims no other, such as a no-break space
INTEGER = re.compile(r"[-+]?[0-9]{1,18}")
_NUMBER = re.compile(r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")

Source = TypeVar("Source")  # wikitext that is not expanded yet, in any form


def comparable(text: str) -> str | float:
    """What a text is compared by: a number by its value, and a reference by its character."""
    text = decode_entities(text).strip(WHITE_SPACE)
    if not _NUMBER.fullmatch(text):
        return text
    return int(text) if INTEGER.fullmatch(text) else float(text)


def choose_case(
    tested: str, cases: Sequence[tuple[Source | None, Source]], expand: Callable[[Source], str], language: WikiLanguage
) -> str:
    """What `#switch` gives. A case is a label and a result, or None and a label that falls through to the next."""
    wanted = comparable(tested)
    is_plain = isinstance(wanted, str)
    default_words = language.words["#default"]
    default, label = None, ""
    matched = default_follows = False
    for name, value in cases:
        if name is None or not matched:
            label = expand(value if name is None else name).strip(WHITE_SPACE)
            matched = matched or wanted == (label if is_plain and "&" not in label else comparable(label))
            default_follows = default_follows or label.lower() in default_words
        if name is not None and matched:
            return expand(value).strip(WHITE_SPACE)
        if name is not None and default_follows:
            default, default_follows = value, False
    if cases and cases[-1][0] is None:
        return label
    return "" if default is None else expand(default).strip(WHITE_SPACE)
