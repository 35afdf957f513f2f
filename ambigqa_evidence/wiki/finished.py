"""Finished text, as a page of a processed copy holds it: the producer's text, with what else is known around it.

A sign before the text marks a disambiguation page, and the targets of its links follow it.
"""

import re
from collections.abc import Iterable
from urllib.parse import unquote

from ambigqa_evidence.model import Page, Site
from ambigqa_evidence.wiki.entities import decode_entities
from ambigqa_evidence.wiki.links import EXTERNAL, article_titles
from ambigqa_evidence.wiki.titles import tidy_title

LINK, DISAMBIGUATION = "\0", "\x02"
HEADING = "\x01"  # starts a heading's line, once for each of its levels
KILT_MARKER = re.compile(r"^(?:Section|BULLET)::::", re.MULTILINE)
MARKDOWN_LINK = re.compile(r"(?<!!)\[[^\[\]\n]*\]\((?:<([^<>\n]+)>|((?:[^\s()]|\([^\s()]*\))+))[^()\n]*\)")
MARKDOWN_NAME = re.compile(r"\.(?:md|markdown)(?:\.(?:gz|bz2|xz|zst))?$", re.IGNORECASE)
WIKIPEDIA_ADDRESS = re.compile(r"(?:https?:)?//([\w-]+)\.(?:m\.)?wikipedia\.org/wiki/")


def decode_title(text: str) -> str:
    """The title that a copy means, which may be in NFD or hold the likes of `&amp;`."""
    return tidy_title(decode_entities(text))


def without_signs(text: str) -> str:
    """A producer's text, so that nothing in it passes for one of our signs."""
    if LINK not in text and HEADING not in text and DISAMBIGUATION not in text:  # ten times as quick as `replace`
        return text
    return text.replace(LINK, "").replace(HEADING, "").replace(DISAMBIGUATION, "")


def finished_text(text: str, hrefs: Iterable[str], *, is_disambiguation: bool) -> str:
    return DISAMBIGUATION * is_disambiguation + LINK.join([text, *hrefs])


def body_of(text: str) -> str:
    return text.partition(LINK)[0].removeprefix(DISAMBIGUATION)


def has_sign(text: str, site: Site) -> bool:
    return text.startswith(DISAMBIGUATION)


def finished_words(text: str) -> str:
    return KILT_MARKER.sub("", body_of(text)).replace(HEADING, "")


def finished_links(page: Page, site: Site) -> list[str]:
    """Producers encode a target as in an address, and some keep links that leave the wiki."""
    targets = (decode_entities(unquote(href)) for href in page.wikitext.split(LINK)[1:])
    return article_titles((target for target in targets if not EXTERNAL.match(target)), site)


def markdown_links(page: Page, site: Site) -> list[str]:
    """A link to another file stands for the article of that file's name."""
    targets = []
    for bracketed, bare in MARKDOWN_LINK.findall(page.wikitext):
        href = (bracketed or bare).partition("#")[0]
        if (address := WIKIPEDIA_ADDRESS.match(href)) and address[1] == site.language:
            targets.append(unquote(href[address.end() :]))
        elif not EXTERNAL.match(href):
            targets.append(MARKDOWN_NAME.sub("", unquote(href.rpartition("/")[2])))
    return article_titles(targets, site)
