"""Inline markup (switches, links, tags and emphasis), and the last pass, which removes all marks."""

import re
from collections.abc import Sequence

from ambigqa_evidence.model import Site
from ambigqa_evidence.render.marks import BREAK, Placeholders, encode_without_controls
from ambigqa_evidence.render.wikitext.emphasis import cut_emphasis
from ambigqa_evidence.render.wikitext.gaps import mend_gaps
from ambigqa_evidence.render.wikitext.links import render_links
from ambigqa_evidence.render.wikitext.switches import cut_switches
from ambigqa_evidence.render.wikitext.tags import render_tags
from ambigqa_evidence.render.wikitext.variants import choose_variants
from ambigqa_evidence.wiki import wiki_language
from ambigqa_evidence.wiki.entities import decode_entities

# Other spaces become plain ones, and hints for line breaking and text direction go: either would defeat a search.
_SPACES = f"{BREAK}\t\x85\xa0\u2002\u2003\u2005\u2007\u2009\u200a\u2028\u2029\u202f\u3000"
_INVISIBLE = "\xad\u200b\u200e\u200f\u2060\ufeff"
_REPLACEMENTS = (dict.fromkeys(_SPACES, " ") | dict.fromkeys(_INVISIBLE, "")).items()
_RUN_OF_SPACES = re.compile(b"   *")


def render_inline(text: str, site: Site) -> str:
    """`text` with only its line markup, entities and marks left."""
    language = wiki_language(site.language)
    # Links go first: most underscores are in their addresses, and a text without any is not searched for switches.
    text = cut_switches(render_links(choose_variants(text, language.variants), site), language)
    return cut_emphasis(render_tags(text, english=language.is_english))


def finish_lines(lines: Sequence[str], placeholders: Placeholders) -> list[str]:
    """The final text of each line. They are handled as one string, which is several times as quick."""
    text = _normalize_spaces(decode_entities("\n".join(lines)))
    text = mend_gaps(text, spaced=placeholders.language.spaces_punctuation)
    if placeholders.literals:
        text = _normalize_spaces(placeholders.restore(text))
    # As bytes, a line of ASCII is not slowed by a dash elsewhere on the page, which makes the whole string wide.
    encoded = _RUN_OF_SPACES.sub(b" ", encode_without_controls(text))
    return list(map(str.strip, map(bytes.decode, encoded.split(b"\n"))))


def _normalize_spaces(text: str) -> str:
    for character, plain in _REPLACEMENTS:  # str.translate is far slower
        if character in text:
            text = text.replace(character, plain)
    return text
