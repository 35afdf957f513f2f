"""Legends and footnotes of tables that were dropped, such as "Races in bold indicate pole position".

They explain nothing without their table, and in a section that held little else they would be a passage of their own.
"""

import re
from collections.abc import Sequence

from ambigqa_evidence.render.blocks import Block, Items, Table

LONGEST_KEY = 600  # characters; a longer text says more than how to read a table
LONGEST_NOTE = 300

_STYLE = r"(?:bold(?:face|ed)?|italic(?:s|ised|ized)?|underlined|parentheses|brackets|background|shading|shaded)"
_STANDS_FOR = r"(?:indicates?|denotes?|signif(?:y|ies))"
_KEY = re.compile(
    rf"""\(key[);:,] | (?:key|legend|(?:foot)?notes?):?$ | (?:key|legend|sources?):
      | \W{{0,3}}{_STANDS_FOR}\b
      | \W{{0,3}}(?:\w+[ ]){{0,4}}{_STYLE}[ ](?:\w+[ ]){{0,2}}{_STANDS_FOR}\b
      | \W{{0,3}}(?:bold|italics?)(?:[ ]?[-–—=:][ ]|[ ]results\b)""",
    re.IGNORECASE | re.VERBOSE,
)
_FOOTNOTE = re.compile(r"[†‡]|\*{1,3}(?: |(?=[A-Z]))")  # a star before a small letter marks a reconstructed word


def without_legends(blocks: Sequence[Block]) -> Sequence[Block]:
    """A section's blocks, without keys and footnotes unless it has a table."""
    kept = [block for block in blocks if not _is_legend(block)]
    if len(kept) == len(blocks) or any(isinstance(block, Table) for block in blocks):
        return blocks
    # Where a key opens the section, the table was its subject, and the short texts that follow are the table's notes.
    opens_with_key = isinstance(blocks[0], str) and blocks[0].startswith("(") and _is_key(blocks[0])
    return [block for block in kept if not _is_short(block)] if opens_with_key else kept


def _is_legend(block: Block) -> bool:
    if isinstance(block, str):
        return _is_key(block) or (bool(_FOOTNOTE.match(block)) and len(block) <= LONGEST_KEY)
    texts = [text for _, text in block.items] if isinstance(block, Items) else []
    # Each footnote has a sign of its own, while a list of extinct species repeats the dagger.
    signs = {sign[0] for text in texts if (sign := _FOOTNOTE.match(text))}
    return bool(texts) and (len(signs) == len(texts) > 1 or all(map(_is_key, texts)))


def _is_key(text: str) -> bool:
    return len(text) <= LONGEST_KEY and bool(_KEY.match(text))


def _is_short(block: Block) -> bool:
    texts = [text for _, text in block.items] if isinstance(block, Items) else [block]
    return all(isinstance(text, str) and len(text) <= LONGEST_NOTE for text in texts)
