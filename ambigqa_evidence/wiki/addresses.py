"""The page that an address names, on a Wikipedia or on the wiki at hand."""

import re
from dataclasses import dataclass
from urllib.parse import unquote, unquote_plus

ADDRESS = re.compile(r"(?i)(?:https?://|//|(?=[\w.-]*wikipedia\.org/))(?P<host>[^/?#\s]+)(?P<rest>.*)")
WIKIPEDIA_HOST = re.compile(r"(?i)(?:www\.|(?P<language>[\w-]+)\.)??(?:m\.)?wikipedia\.org")
# A question mark that starts no parameter was left unescaped in the title, as in Who_Are_You?
PAGE_IN_ADDRESS = re.compile(r"^/(?:wiki|zh-\w+)/(?P<path>(?:[^?#]|\?(?![\w.-]+=))+)|[?&]title=(?P<query>[^&#]+)")
# How a wiki's article path ends, after the folder in which the wiki lies.
ARTICLE_FOLDER = re.compile(r"(?:(?:w/)?index\.php.*|[^/]+/)?$")
PAGE_ID = re.compile(r"(?i)(?:[?&]curid=|Special:Redirect/page/)([0-9]{1,18})\b")
REVISION_ID = re.compile(r"(?i)(?:[?&]oldid=|Special:(?:Perma(?:nent)?Link|Redirect/revision)/)([0-9]{1,18})\b")


@dataclass(frozen=True, slots=True)
class AddressedPage:
    title: str  # decoded, and without its section
    language: str | None  # None for www.wikipedia.org, and for a wiki that is no Wikipedia
    page_id: int | None = None
    revision_id: int | None = None


def is_address(text: str) -> bool:
    return ADDRESS.fullmatch(text) is not None


def parse_address(text: str, url: str | None = None, *, untitled: bool = False) -> AddressedPage | None:
    """None unless the text is the address of a page on some Wikipedia, or on the wiki whose `Site.url` is given.

    With `untitled`, an id alone may name the page.
    """
    if not (address := ADDRESS.fullmatch(text.replace("&amp;", "&"))):
        return None
    wikipedia = WIKIPEDIA_HOST.fullmatch(address["host"])
    if not (rest := address["rest"] if wikipedia else _as_on_wikipedia(address, url)):
        return None
    title = ""
    if page := PAGE_IN_ADDRESS.search(rest):
        title = unquote(page["path"]) if page["path"] else unquote_plus(page["query"])
        title = unquote(title)  # some are encoded twice, and no title holds the likes of %27
    rest = unquote(rest.partition("#")[0])
    page_id, revision_id = (int(found[1]) if (found := each.search(rest)) else None for each in (PAGE_ID, REVISION_ID))
    if untitled and (page_id or revision_id):
        title = "" if title.startswith("Special:") else title
    elif not title:
        return None
    language = wikipedia["language"] if wikipedia else None
    return AddressedPage(title, language and language.lower(), page_id, revision_id)


def _as_on_wikipedia(address: re.Match[str], url: str | None) -> str | None:
    """What would follow the host there. None for another wiki, of which one host may have several."""
    own = ADDRESS.fullmatch(url or "")
    if not own or own["host"].lower().removeprefix("www.") != address["host"].lower().removeprefix("www."):
        return None
    folder, rest = ARTICLE_FOLDER.sub("", own["rest"], count=1), address["rest"]
    if script := re.match(rf"{re.escape(folder)}(?:(?:w/)?index\.php/?|(?=\?))", rest):
        return f"/wiki/{rest[script.end() :]}"
    return f"/wiki/{rest.removeprefix(own['rest'])}" if rest.startswith(own["rest"]) else None
