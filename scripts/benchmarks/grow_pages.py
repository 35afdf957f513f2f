"""The pages of a grown dump, for grow_dump.py."""

import hashlib
import random
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import count, product
from pathlib import Path
from typing import TypeVar
from xml.sax.saxutils import escape, quoteattr

from ambigqa_evidence.model import Page
from ambigqa_evidence.wiki import is_disambiguation
from ambigqa_evidence.wiki.dump import open_dump, read_pages
from ambigqa_evidence.wiki.dump.shards import read_shard
from ambigqa_evidence.wiki.dump.xml_pages import PAGE_END

Choice = TypeVar("Choice")

# Millions of pages, roughly those of English Wikipedia in 2020. "other" is any page outside the article namespace.
WIKIPEDIA_MIX = {"article": 2.85, "stub": 2.85, "disambiguation": 0.3, "redirect": 9.0, "other": 5.0}
SHORT_MIX = {"stub": 5.7, "disambiguation": 0.1, "redirect": 0.5, "other": 0.3}  # many articles in a small dump
# An estimate of a content export in 2026, where most pages are notices and discussions.
EXPORT_MIX = {"article": 2.4, "stub": 4.3, "disambiguation": 0.35, "redirect": 11.5, "other": 6.0, "talk": 40.0}
SUBJECTS = {2: "User", 4: "Wikipedia", 6: "File", 10: "Template", 14: "Category", 118: "Draft", 828: "Module"}
NAMESPACES = dict(
    sorted(({1: "Talk"} | SUBJECTS | {key + 1: f"{name} talk" for key, name in SUBJECTS.items()}).items())
)
# Per cent of the pages of each kind, by namespace.
NAMESPACE_SHARES = {
    "other": {4: 24, 6: 15, 10: 15, 14: 42, 118: 3.7, 828: 0.3},
    "talk": {1: 26, 2: 10, 3: 54, 5: 0.6, 7: 1.4, 11: 1.3, 15: 6.2, 119: 0.48, 829: 0.02},
}
TALK_CHARACTERS = {100: 30, 400: 28, 1500: 24, 4000: 13, 16_000: 4.5, 64_000: 0.5}  # per cent of the pages
NOTICES = 40  # texts that bots leave on page after page
SHARE_OF_NOTICES = 0.6
SYLLABLES = [consonant + vowel for consonant, vowel in product("bdfgklmnprstvz", "aeiou")]
HEADING = re.compile(r"^==", re.MULTILINE)
PARAGRAPH = re.compile(r"^[A-Z'].{80,}", re.MULTILINE)
OTHER_PAGE_CHARACTERS = 1500
SHORT_PAGE_CHARACTERS = 400

HEADER = (
    '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">\n'
    "  <siteinfo>\n    <base>https://en.wikipedia.org/wiki/Main_Page</base>\n    <case>first-letter</case>\n"
    '    <namespaces>\n      <namespace key="0" case="first-letter" />\n'
    + "".join(
        f'      <namespace key="{key}" case="first-letter">{name}</namespace>\n' for key, name in NAMESPACES.items()
    )
    + "    </namespaces>\n  </siteinfo>\n"
)
TRAILER = "</mediawiki>\n"
PAGE = """\
  <page>
    <title>{title}</title>
    <ns>{namespace}</ns>
    <id>{number}</id>{redirect}
    <revision>
      <id>{revision}</id>
      <parentid>{parent}</parentid>
      <timestamp>2020-01-{day:02}T12:00:00Z</timestamp>
      <contributor>
        <username>Editor {editor}</username>
        <id>{editor}</id>
      </contributor>
      <comment>Edit {editor}</comment>
      <origin>{revision}</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="{size}" sha1="{sha1}" xml:space="preserve">{text}</text>
      <sha1>{sha1}</sha1>
    </revision>
  </page>
"""


@dataclass(frozen=True, slots=True)
class GrownPage:
    kind: str
    title: str
    wikitext: str
    namespace: int = 0
    target: "GrownPage | None" = None  # of a redirect


def read_sample(path: Path) -> tuple[list[Page], int]:
    """A dump's articles, and the size of its XML."""
    dump = open_dump(path)
    pages = (page for shard in dump.shards() for page in read_pages(shard, dump.site))
    articles = [page for page in pages if not (page.namespace or page.redirect or is_disambiguation(page))]
    return articles, sum(len(chunk.data) for shard in dump.shards() for chunk in read_shard(shard, PAGE_END))


def shortened(page: Page) -> Page:
    return replace(page, wikitext=" ".join(PARAGRAPH.findall(page.wikitext))[:SHORT_PAGE_CHARACTERS])


def grow_pages(sample: Sequence[Page], mix: Mapping[str, float], size: int, chance: random.Random) -> list[GrownPage]:
    """Pages in random order, with `size` bytes of XML. Each kind uses every real article before it repeats one."""
    sources = {kind: _renamed_copies(sample, chance, at, len(mix)) for at, kind in enumerate(mix)}
    pages: list[GrownPage] = []
    articles: list[GrownPage] = []
    while size > 0:
        kind = _draw(mix, chance) if articles else "stub"
        title, wikitext = next(sources[kind])
        if kind == "talk" and chance.random() < SHARE_OF_NOTICES:
            wikitext = chance.choice(sample[:NOTICES]).wikitext
        page = _make(kind, title, wikitext, articles, chance)
        pages.append(page)
        if kind in ("article", "stub"):
            articles.append(page)
        size -= len(page_xml(page, len(pages)).encode())
    chance.shuffle(pages)
    return pages


def page_xml(page: GrownPage, number: int) -> str:
    return PAGE.format(
        title=escape(page.title),
        namespace=page.namespace,
        number=number,
        redirect=f"\n    <redirect title={quoteattr(page.target.title)} />" if page.target else "",
        revision=900_000_000 + number,
        parent=number * 104_729 % 900_000_000,
        size=len(page.wikitext.encode()),
        day=1 + number % 31,
        editor=number * 7919 % 100_003,
        text=escape(page.wikitext, {'"': "&quot;"}),
        sha1=hashlib.sha1(page.title.encode()).hexdigest()[:31],  # only there to compress as badly as a real one
    )


def _renamed_copies(sample: Sequence[Page], chance: random.Random, first: int, step: int) -> Iterator[tuple[str, str]]:
    """Titles and texts without end. Each pass over the sample puts another made-up word before its titles."""
    for number in count(first, step):
        word = "".join(SYLLABLES[number // len(SYLLABLES) ** place % len(SYLLABLES)] for place in range(3)).title()
        yield from ((f"{word} {page.title}", page.wikitext) for page in chance.sample(sample, len(sample)))


def _make(kind: str, title: str, wikitext: str, articles: Sequence[GrownPage], chance: random.Random) -> GrownPage:
    if kind == "stub":
        return GrownPage(kind, title, HEADING.split(wikitext, maxsplit=1)[0] + "{{stub}}")
    if kind == "redirect":
        target = chance.choice(articles)
        return GrownPage(kind, title, f"#REDIRECT [[{target.title}]]\n{{{{R from move}}}}", target=target)
    if kind == "disambiguation":
        meanings = "".join(f"* [[{page.title}]]\n" for page in chance.choices(articles, k=chance.randint(2, 14)))
        return GrownPage(kind, f"{title} (disambiguation)", f"'''{title}''' may be:\n{meanings}{{{{disambiguation}}}}")
    if kind in NAMESPACE_SHARES:
        namespace = _draw(NAMESPACE_SHARES[kind], chance)
        characters = _draw(TALK_CHARACTERS, chance) if kind == "talk" else OTHER_PAGE_CHARACTERS
        return GrownPage(kind, f"{NAMESPACES[namespace]}:{title}", _ending(wikitext, characters), namespace)
    return GrownPage(kind, title, wikitext)


def _draw(shares: Mapping[Choice, float], chance: random.Random) -> Choice:
    return chance.choices(list(shares), list(shares.values()))[0]


@cache  # a million pages share these strings
def _ending(wikitext: str, characters: int) -> str:
    return wikitext[-characters:]
