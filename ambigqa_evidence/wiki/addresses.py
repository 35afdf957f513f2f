"""The page that a Wikipedia address names."""

import re
from dataclasses import dataclass
from urllib.parse import unquote, unquote_plus

ADDRESS = re.compile(r"(?i)(?:https?://|//|(?=[\w.-]*wikipedia\.org/))(?P<host>[^/?#\s]+)(?P<rest>.*)")
WIKIPEDIA_HOST = re.compile(r"(?i)(?:www\.|(?P<language>[\w-]+)\.)??(?:m\.)?wikipedia\.org")
# A question mark that starts no parameter was left unescaped in the title, as in Who_Are_You?
PAGE_IN_ADDRESS = re.compile(r"^/(?:wiki|zh-\w+)/(?P<path>(?:[^?#]|\?(?![\w.-]+=))+)|[?&]title=(?P<query>[^&#]+)")
PAGE_ID = re.compile(r"(?i)(?:[?&]curid=|Special:Redirect/page/)([0-9]{1,18})\b")
REVISION_ID = re.compile(r"(?i)(?:[?&]oldid=|Special:(?:Perma(?:nent)?Link|Redirect/revision)/)([0-9]{1,18})\b")


@dataclass(frozen=True, slots=True)
class AddressedPage:
    title: str  # decoded, and without its section
    language: str | None  # None for www.wikipedia.org
    page_id: int | None = None
    revision_id: int | None = None


def is_address(text: str) -> bool:
    return ADDRESS.fullmatch(text) is not None


def parse_address(text: str, *, untitled: bool = False) -> AddressedPage | None:
    """None unless the text is the address of a page on some Wikipedia. With `untitled`, an id alone may name it."""
    address = ADDRESS.fullmatch(text.replace("&amp;", "&"))
    wikipedia = address and WIKIPEDIA_HOST.fullmatch(address["host"])
    if not address or not wikipedia:
        return None
    title = ""
    if page := PAGE_IN_ADDRESS.search(address["rest"]):
        title = unquote(page["path"]) if page["path"] else unquote_plus(page["query"])
        title = unquote(title)  # some are encoded twice, and no title holds the likes of %27
    rest = unquote(address["rest"].partition("#")[0])
    page_id, revision_id = (int(found[1]) if (found := each.search(rest)) else None for each in (PAGE_ID, REVISION_ID))
    if untitled and (page_id or revision_id):
        title = "" if title.startswith("Special:") else title
    elif not title:
        return None
    return AddressedPage(title, wikipedia["language"] and wikipedia["language"].lower(), page_id, revision_id)
