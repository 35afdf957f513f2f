"""MediaWiki's XML export format, schemas 0.3 to 0.11.

Pages are found by their tags, which cannot occur in escaped text, and parsed one by one. A page parsed alone has no
document type, so no entity that a file defines is ever expanded.
"""

import html
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from urllib.parse import unquote
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.parsers import expat

from ambigqa_evidence.errors import InputError
from ambigqa_evidence.model import Page, Site
from ambigqa_evidence.wiki.dump.files import DOWNLOAD_AGAIN, DumpFile
from ambigqa_evidence.wiki.dump.shards import Chunk, Shard, read_shard
from ambigqa_evidence.wiki.dump.skimming import HEAD, MAX_SKIMMED_BYTES, TAIL, is_plain_text
from ambigqa_evidence.wiki.entities import decode_entities
from ambigqa_evidence.wiki.interwiki import without_own_prefix
from ambigqa_evidence.wiki.languages import wiki_language
from ambigqa_evidence.wiki.sites import wiki_code, wiki_url
from ambigqa_evidence.wiki.titles import namespace_of, normalize_title, tidy_title

MAX_WIKITEXT_CHARACTERS = 16 << 20  # MediaWiki's own limit is 2 MB
MAX_TAGS_IN_A_PAGE = 1_000_000  # which also bounds their nesting

PAGE_END = b"</page>"
PAGE_CLOSING = re.compile(PAGE_END)  # quicker than bytes.find
PAGE_START = re.compile(rb"<page(?:\s[^<>]*)?>")
TITLE = re.compile(rb"<title>(?P<title>[^<]*)</title>")
NAMESPACE = re.compile(rb"<ns>\s*(-?[0-9]{1,9})\s*</ns>")
ROOT_END = b"</mediawiki>"
# Besides white space, only these may stand outside pages. A second header means that parts were joined with `cat`.
OUTSIDE_PAGES = re.compile(
    rb"\s+|\xef\xbb\xbf|<!--.*?-->|<\?.*?\?>|<!DOCTYPE[^<>]*>|<mediawiki\b[^<>]*>|<siteinfo\b.*?</siteinfo>"
    rb"|<siteinfo\s*/>|(?P<root_end></mediawiki\s*>)",
    re.DOTALL,
)
REDIRECT = re.compile(r"\s*(?P<keyword>[#＃]?[^\s:\[#＃]{1,40})\s*(?::\s*)?\[\[(?P<target>[^\[\]|\n]+)(?:\||\]\])")
# No text, a keyword of an unknown language, or a module that stands for another.
UNREADABLE_REDIRECT = re.compile(r"\s*(?:\Z|[#＃]\w[^\n\[]{0,40}\[\[|return require\b)")
XML_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
WANTED_DUMP = "use a content export or a pages-articles dump"


@dataclass(slots=True)  # a frozen one takes three times as long to make
class RawPage:
    """A `<page>` element, not yet parsed."""

    file: DumpFile
    offset: int
    xml: bytes
    position: int = 0  # in the text, as its chunk's
    head: re.Match[bytes] | None = None  # if it has been skimmed, and so has sound tags and one revision, with text

    @property
    def title(self) -> str:
        found = self.head or TITLE.search(self.xml)
        return tidy_title(html.unescape(found["title"].decode(errors="replace"))) if found else ""

    def namespace(self, site: Site) -> int:
        found = NAMESPACE.search(self.xml)
        return int(found[1]) if found else namespace_of(self.title, site)

    def fault(self, problem: str, remedy: str = DOWNLOAD_AGAIN) -> InputError:
        return self.file.fault(self.offset, f"the page {self.title[:255]!r} {problem}", remedy)


def read_raw_pages(shard: Shard) -> Iterator[RawPage]:
    return split_pages(read_shard(shard, PAGE_END), shard.file)


def read_xml_pages(shard: Shard, site: Site) -> Iterator[Page]:
    return (read_page(raw, site) for raw in read_raw_pages(shard))


def read_wanted_pages(shard: Shard, site: Site, namespaces: Collection[int]) -> Iterator[Page | None]:
    """Every page of a shard, or None for one of another namespace that need not be parsed."""
    raws = skim_pages(read_shard(shard, PAGE_END), shard.file, namespaces)
    return (read_page(raw, site) if raw else None for raw in raws)


def split_pages(chunks: Iterable[Chunk], file: DumpFile) -> Iterator[RawPage]:
    return filter(None, skim_pages(chunks, file, None))


def skim_pages(chunks: Iterable[Chunk], file: DumpFile, namespaces: Collection[int] | None) -> Iterator[RawPage | None]:
    """The pages in some chunks. Anything else in them is refused, since it may be what is left of a page.

    With `namespaces`, None stands for a usual page of any other. Where no checksum vouches for such a page's text,
    its characters are checked.
    """
    wanted, is_plain = {b"%d" % namespace for namespace in namespaces or ()}, file.is_plain
    for chunk in chunks:
        data, position = chunk.data, 0
        may_skim = namespaces is not None and (file.compression or is_plain_text(data))
        while True:
            head = HEAD.match(data, position) if may_skim else None
            tail = head and TAIL.match(data, data.find(b"<", head.end()))
            if head and tail and (end := tail.end()) - position <= MAX_SKIMMED_BYTES:
                position = end
                if head["namespace"] not in wanted:
                    yield None
                    continue
                start = head.start("start")
                xml = data[start:end]
            else:
                start, is_closed = _skip_outside_pages(data, position)
                opening, position, head = PAGE_START.match(data, start), start, None
                if not opening or not (closing := PAGE_CLOSING.search(data, start)):
                    break
                position = closing.end()
                xml = b"<page>" + data[opening.end() : position]
            yield RawPage(file, chunk.offset + start * is_plain, xml, chunk.position + start, head)
        if chunk.ends_file and not is_closed and ROOT_END not in data[position:]:
            raise file.cut_short()
        if position < len(data):
            found = data[position : position + 30].decode(errors="replace")
            raise file.fault(chunk.offset + position * is_plain, f"expected a whole <page>, not {found!r}")


def parse_site(header: bytes, file: DumpFile) -> Site:
    """Read what precedes the first page."""
    if b"<!ENTITY" in header:
        raise file.fault(0, "the file defines XML entities, which are never expanded", "use Wikimedia's own dump")
    try:
        root = ElementTree.fromstring(header[header.find(b"<mediawiki") :] + ROOT_END)
    except ElementTree.ParseError as error:
        raise file.fault(0, f"the header is not XML ({error})") from error
    namespaces = {
        int(key): tidy_title(element.text or "")
        for element in root.iterfind("{*}siteinfo/{*}namespaces/{*}namespace")
        if re.fullmatch(r"-?[0-9]{1,9}", key := element.get("key", "").strip())
    }
    case = root.findtext("{*}siteinfo/{*}case", "").strip()
    url = wiki_url(*(root.findtext(f"{{*}}siteinfo/{{*}}{name}", "").strip() for name in ("base", "dbname")))
    return Site(namespaces, wiki_code(root.get(XML_LANGUAGE, ""), url), case != "case-sensitive", url)


def read_page(raw: RawPage, site: Site) -> Page:
    if len(raw.xml) > MAX_TAGS_IN_A_PAGE and raw.xml.count(b"<") > MAX_TAGS_IN_A_PAGE:
        raise raw.fault(f"exceeds the limit of {MAX_TAGS_IN_A_PAGE:,} tags", WANTED_DUMP)
    try:
        page = _parse_element(raw.xml)
    except expat.ExpatError as error:
        raise raw.fault(f"is not XML in its line {error.lineno} ({expat.ErrorString(error.code)})") from error
    title = tidy_title(page.findtext("title", ""))
    page_id = _number(page, "id", raw)
    revisions = page.findall("revision")
    if not title or page_id is None or not revisions:
        raise raw.fault("lacks its <title>, its <id> or a <revision>", WANTED_DUMP)
    namespace, element = _number(page, "ns", raw), page.find("redirect")
    mark = None if element is None else tidy_title(element.get("title", "").partition("#")[0])

    def read_revision(revision: Element, earlier: tuple[Page, ...] = ()) -> Page:
        wikitext = _wikitext(revision, raw)
        return Page(
            id=page_id,
            title=title,
            wikitext=wikitext or "",
            namespace=namespace_of(title, site) if namespace is None else namespace,
            revision_id=_number(revision, "id", raw),
            revision_date=parse_date(_timestamp(revision)),
            redirect=redirect_in(wikitext or "", site, mark),
            has_text=wikitext is not None,
            earlier=earlier,
        )

    if len(revisions) > 1:
        revisions.sort(key=lambda each: (_timestamp(each), _number(each, "id", raw) or 0))
    return read_revision(revisions[-1], tuple(map(read_revision, revisions[:-1])))


def _parse_element(xml: bytes) -> Element:
    """Twice as fast as `ElementTree.fromstring`, which makes a string of every line and entity in the wikitext."""
    builder = ElementTree.TreeBuilder()
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = builder.start
    parser.EndElementHandler = builder.end
    parser.CharacterDataHandler = builder.data
    parser.Parse(xml, True)
    return builder.close()


def _skip_outside_pages(data: bytes, position: int) -> tuple[int, bool]:
    """Where the next page must start, and whether the root element has ended there."""
    is_closed = False
    while found := OUTSIDE_PAGES.match(data, position):
        is_closed = bool(found["root_end"]) or (is_closed and not found[0].startswith(b"<mediawiki"))
        position = found.end()
    return position, is_closed


def _number(parent: Element, tag: str, raw: RawPage) -> int | None:
    text = parent.findtext(tag, "").strip()
    if not text:
        return None
    if len(text) > 18 or not text.removeprefix("-").isdecimal():
        raise raw.fault(f"has {text[:30]!r} as its <{tag}>, which is no number of up to 18 digits")
    return int(text)


def _timestamp(revision: Element) -> str:
    return revision.findtext("timestamp", "").strip()


def parse_date(timestamp: str) -> date | None:
    try:
        return date.fromisoformat(timestamp[:10])
    except ValueError:
        return None


def _wikitext(revision: Element, raw: RawPage) -> str | None:
    text = revision.find("text")  # a direct child: each further slot has a <text> too
    if text is None or (not text.text and _is_kept_elsewhere(text)):
        return None
    if len(text):
        raise raw.fault("has tags in its <text>", "escape them as &lt; and &gt;")
    if len(text.text or "") > MAX_WIKITEXT_CHARACTERS:
        raise raw.fault(f"exceeds the limit of {MAX_WIKITEXT_CHARACTERS >> 20} MB of wikitext", "remove that page")
    return text.text or ""


def _is_kept_elsewhere(text: Element) -> bool:
    """Whether an empty `<text>` stands for text that the dump leaves out, not for a blank or deleted one."""
    if "deleted" in text.attrib:
        return False
    return text.get("bytes") not in ("0", "-1") and bool({"bytes", "id", "location"} & set(text.attrib))


def redirect_in(wikitext: str, site: Site, mark: str | None = None) -> str | None:
    """The target, if the wikitext is a redirect. `mark` is the target in the page's <redirect>; "" if that has none.

    An export of old revisions carries today's mark, so it counts only where the text cannot tell.
    """
    found = REDIRECT.match(wikitext)
    if not found or found["keyword"].lower() not in wiki_language(site.language).redirects:
        if mark is None or not UNREADABLE_REDIRECT.match(wikitext):
            return None
        if mark or not found:
            return mark or None
    return normalize_title(without_own_prefix(decode_entities(unquote(found["target"])), site), site) or mark or None
