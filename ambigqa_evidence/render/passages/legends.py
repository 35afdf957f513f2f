"""Legends and footnotes of tables that were dropped, such as "Races in bold indicate pole position".

They explain nothing without their table, and in a section that held little else they would be a passage of their own.
"""

import re
from collections.abc import Sequence

from ambigqa_evidence.render.blocks import Block, Items, Table
from ambigqa_evidence.render.passages.sections import Section

LONGEST_KEY = 600  # characters; a longer text says more than how to read a table
LONGEST_NOTE = 300

_STYLE = r"(?:bold(?:face|ed)?|italic(?:s|ised|ized)?|underlined|parentheses|brackets|background|shading|shaded)"
_STANDS_FOR = r"(?:indicates?|denotes?|signif(?:y|ies))"
_KEY = re.compile(
    rf"""\(key[);:,] | (?:key|legend|(?:foot)?notes?):?$ | (?:key|legend|sources?):
      | \W{{0,3}}(?:indicates|denotes|signifies)\b
      | \W{{0,3}}(?-i:\w+[ ]){{0,4}}{_STYLE}[ ](?:\w+[ ]){{0,2}}{_STANDS_FOR}\b
      | \W{{0,3}}(?:bold|italics?)(?:[ ]?[-–—=:][ ]|[ ]results\b)
      | (?:(?:note|glossary|abbreviations):[ ]?\S{{1,8}} | [*#†‡^])[ ]?=  # Note: GP = Games played
      | (?:winners?|names?|players?|teams?)[ ]in[ ]{_STYLE}\W?$ | scores?[ ]and[ ]results?[ ]lists?\b
      | \(?(?:note:[ ])?(?:(?:statistics|stats|data|records|information)[ ](?:\w+[ ]){{0,2}})?(?:as[ ]of|updated)[ ]
        (?:match[ ]played[ ])?(?:[0-9]+[ ])?\w+[ ](?:[0-9]+,?[ ])?[0-9]{{4}}\W{{0,2}}$  # only the table's date""",
    re.IGNORECASE | re.VERBOSE,
)
_FOOTNOTE = re.compile(r"[†‡]|\*{1,3}(?: |(?=[A-Z]))")  # a star before a small letter marks a reconstructed word


def without_legends(section: Section) -> Sequence[Block]:
    """The blocks of a section, without keys and footnotes unless it has a table."""
    blocks = section.blocks
    if Table in map(type, blocks) or not any(map(_starts_like_a_legend, blocks)):
        return blocks
    kept = [block for block in blocks if not _is_key(block)]
    prose = [block for block in kept if not _is_footnote(block)]
    if len(prose) == len(blocks):
        return blocks
    if len(kept) == len(blocks):  # without a key, a dagger in the lead or among prose may mark an extinct species
        return blocks if prose or not section.path else []
    # Where a key opens the section, the table was its subject, and the short texts that follow are the table's notes.
    if isinstance(blocks[0], str) and blocks[0].startswith("(") and _is_key(blocks[0]):
        return [block for block in prose if not _is_short(block, LONGEST_NOTE)]
    return prose


def _starts_like_a_legend(block: Block) -> bool:
    """A quick test, which nearly all blocks fail."""
    text = block if isinstance(block, str) else block.items[0][1] if isinstance(block, Items) and block.items else ""
    return len(text) <= LONGEST_KEY and bool(_KEY.match(text) or _FOOTNOTE.match(text))


def _is_key(block: Block) -> bool:
    return _is_short(block, LONGEST_KEY) and all(map(_KEY.match, _texts(block)))


def _is_footnote(block: Block) -> bool:
    """Each footnote has a sign of its own, while a list of extinct species repeats the dagger."""
    texts = _texts(block)
    signs = {sign[0] for text in texts if (sign := _FOOTNOTE.match(text))}
    return len(signs) == len(texts) and (isinstance(block, str) or len(signs) > 1) and _is_short(block, LONGEST_KEY)


def _is_short(block: Block, limit: int) -> bool:
    return 0 < max(map(len, _texts(block)), default=0) <= limit


def _texts(block: Block) -> list[str]:
    if isinstance(block, Items):
        return [text for _, text in block.items]
    return [block] if isinstance(block, str) else []
