"""Templates that make a link. Only its label is shown."""

import re
from urllib.parse import quote

from ambigqa_evidence.render.templates.call import Call, Handler
from ambigqa_evidence.render.templates.english.data import read_table
from ambigqa_evidence.render.templates.markup import Family, argument, filled, join, series, without_qualifier, wrap

_WIKI_CODE = re.compile(r"[a-z]{2,3}(?:-[a-z]{1,9}){0,2}")
_PROTOCOL = re.compile(r"\A(?:[a-z]{2,6}:)?//", re.IGNORECASE)


def _interlanguage(call: Call) -> str:
    """Until 2016 the language's code came first, and the label fourth."""
    if not call.get(1):  # one form names its arguments
        return call.get("lt", "en_text", "en", "lang_title")
    if _WIKI_CODE.fullmatch(call.get(1)) and call.get(2) and not _WIKI_CODE.fullmatch(call.get(2)):
        return call.get("lt", 4, 2)
    return wrap('"', call.get("lt", 1), '"') if call.get("quote", "quotes") else call.get("lt", 1)


def _section_link(call: Call) -> str:
    page, _, section = call.get(1).partition("#")
    sections = [name for name in (section, *call.positional[1:]) if name]
    page = "" if call.get("nopage") else call.get("display", default=page)
    return join(" ", page, wrap("§§ " if len(sections) > 1 else "§ ", series(sections)))


def _url(call: Call) -> str:
    address = _PROTOCOL.sub("", call.get(1, "url"))
    return call.get(2) or (address.removesuffix("/") if address.count("/") == 1 else address)


def _minor_planet(call: Call) -> str:
    """A provisional designation ends in a subscript. A number may come before it."""
    parts = filled(call)
    number = f"({parts.pop(0)})" if len(parts) > 1 and parts[0].isdigit() else ""
    return join(" ", number, "".join(parts[:1]) + wrap("<sub>", "".join(parts[1:2]), "</sub>"))


def _subject(call: Call, *keys: str | int) -> str:
    return call.get(*keys) or without_qualifier(call.title)


def _address(start: str, name: str) -> str:
    """For an external link that the editor writes around the call."""
    return start + quote(name[:100], errors="ignore")


def _google_books(call: Call) -> str:
    if call.name == "GBurl" or call.get("plainurl", "plain-url"):
        return _address("https://books.google.com/books?id=", call.get("id", 1))
    return f"{_subject(call, 'title', 2)}{wrap(', p. ', call.get('page'))} at Google Books"


def _works(kind: str, place: str) -> Handler:
    return lambda call: f"{kind} {_subject(call, 'name', 'cname', 'sname')} at {place}"


def _site(place: str, label_position: str) -> Handler:
    """A page about the article's subject on another site: `Orlen at IMDb`."""
    return lambda call: join(" ", _subject(call, "name", "title", "label", "description", label_position), place)


def _allmusic(call: Call) -> str:
    """With `pure_url`, an address for a link that the editor writes around the call."""
    if call.get("pure_url"):
        return _address("https://www.allmusic.com/", join("/", call.get("class", 1), call.get("id", 2)))
    return join(" ", _subject(call, "title", "label", 3), "at AllMusic")


HANDLERS: Family = {
    "Interlanguage link|Ill|ILL|Illm|Interlanguage link multi|Link-interwiki|Ill2": _interlanguage,
    "Sortname|Sort name": lambda call: join(" ", call.get(1, "first"), call.get(2, "last")),
    "W|Wikipedia link|Wikt|Lw|No redirect|Noredirect|Sort|Red link|Dp|Ctrl": argument(2, 1),
    "Glossary link|Glossary link internal|Gli|Cuegloss|Chessgloss|Birdgloss|Plantgloss|Botanygloss|Dinogloss": (
        argument(2, 1)
    ),
    "Taxlink|Gcl|Lbb|Lbs": argument(1),
    "Species abbreviation": lambda call: join(". ", call.get(1)[:1], call.get(2)),
    "Annotated link|Anli|Anl": argument(2, 1),  # the annotation is on the other page
    "Section link|Slink|Sectionlink": _section_link,
    "URL|Url": _url,
    "Plain link|Plainlink": argument("name", 2),
    "Official website|Official|Official site|Official Website|Officialsite": (
        lambda call: call.get("name", 2, default="Official website")
    ),
    "Google books|Google Books|GBurl": _google_books,
    "AllMusic|Allmusic|Allmusicguide": _allmusic,
    "Gutenberg author": _works("Works by", "Project Gutenberg"),
    "Librivox author": _works("Works by", "LibriVox (public domain audiobooks)"),
    "OL author": _works("Works by", "Open Library"),
    "Internet Archive author": _works("Works by or about", "the Internet Archive"),
    "IMSLP": _works("Free scores by", "the International Music Score Library Project (IMSLP)"),
    "fullurl:|canonicalurl:": lambda call: _address("//en.wikipedia.org/wiki/", call.get(1)),
    "PDFlink|PDF|DOClink": argument(1),
    "City-state|USCity|City-region|Province": lambda call: join(", ", call.get(1), call.get(2)),
    "Mp|Mpl|Mpl-|Minor planet|Minor planet link": _minor_planet,
    "Tl|Tlx|Template link": lambda call: wrap("&#123;&#123;", "&#124;".join(filled(call)), "&#125;&#125;"),
    **{"|".join(names): _site(place, position) for place, position, *names in read_table("sites.txt")},
}
