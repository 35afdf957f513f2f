"""References that are read as part of a sentence: authors and years, identifiers, scripture and law."""

from ambigqa_evidence.render.templates.call import Call, Handler
from ambigqa_evidence.render.templates.english.iso_names import state_name
from ambigqa_evidence.render.templates.markup import Family, filled, join, series, with_notes, wrap
from ambigqa_evidence.render.templates.numerals import group_digits, ordinal, read_integer

_IDENTIFIERS = {
    "ISBN|Isbn|ISBN-13": "ISBN ", "ISSN|Issn": "ISSN ", "OCLC|Oclc|Oclc number": "OCLC ", "JSTOR|Jstor": "JSTOR ",
    "Doi|DOI": "doi:", "ArXiv|Arxiv": "arXiv:", "PMID": "PMID ", "PMC": "PMC ", "LCCN": "LCCN ", "ASIN": "ASIN ",
    "Bibcode": "Bibcode:", "Hdl": "hdl:", "MR|MathSciNet": "MR ", "IETF RFC|RFC": "RFC ", "EC number": "EC ",
    "OMIM": "OMIM ", "PDB": "PDB: ", "CVE": "CVE-", "Executive Order": "Executive Order ", "ISBNT": "",
    "NYSE|Nyse|New York Stock Exchange": "NYSE: ", "NASDAQ|Nasdaq": "Nasdaq: ", "TSX|Tsx": "TSX: ",
    "LSE|Lse|London Stock Exchange": "LSE: ", "ASX|Asx": "ASX: ", "TYO|Tyo": "TYO: ", "FWB": "FWB: ",
    "SEHK|Sehk": "SEHK: ", "BSE": "BSE: ", "NSE": "NSE: ", "Euronext": "Euronext: ", "KRX": "KRX: ",
    "NYSE American": "AMEX: ", "SSE": "SSE: ", "SZSE": "SZSE: ", "SGX": "SGX: ", "TWSE": "TWSE: ", "JSE": "JSE: ",
}  # fmt: skip


def _harvard(form: str, one_page: str = ", p. ", many_pages: str = ", pp. ") -> Handler:
    """`form` places the authors, and the year with its pages."""

    def handler(call: Call) -> str:
        *authors, year = filled(call)[:5] or [""]
        place = wrap(one_page, call.get("p", "page")) or wrap(many_pages, call.get("pp", "pages"))
        return form.format(_authors(authors), year + place + wrap(", ", call.get("loc"))).strip() if authors else year

    return handler


def _authors(names: list[str], conjunction: str = "&") -> str:
    return f"{names[0]} et al." if len(names) > 3 else series(names, conjunction)


def _several_works(call: Call) -> str:
    """{{harvs}}, which with `txt` is often the subject of its sentence."""
    numbers = ("", "1", "2", "3", "4")
    names = [name for n in numbers if (name := join(" ", call.get(f"first{n}"), call.get(f"last{n}")))]
    years = join(", ", *(call.get(f"year{n}") for n in numbers), call.get("loc"))
    if call.get("txt") or "txt" in call.positional:
        return with_notes(_authors(names, "and"), years)
    return wrap("(", join(" ", _authors(names), years), ")")


def _identifier(label: str) -> Handler:
    return lambda call: wrap(label, ", ".join(filled(call)) or call.get("id"))


def _bible_verse(call: Call) -> tuple[str, str]:
    """The book and the verses. In the older form, a book's number has an argument of its own."""
    number = call.get(1)
    if not number or number.isdigit():
        return join(" ", number, call.get(2)), call.get(3)
    verses = call.get(2)
    return number, verses if verses[:1].isdigit() else ""


def _patent(call: Call) -> str:
    return wrap("U.S. Patent ", group_digits(call.get(1)) or call.get(2))


def _us_code(call: Call) -> str:
    sections = f"§§ {call.get(2)}–{call.get(3)}" if call.get(3) else f"§ {call.get(2)}"
    return f"{call.get(1)} U.S.C. {sections}"


def _us_subsection(call: Call) -> str:
    return f"{call.get(1)} U.S.C. § {call.get(2)}" + "".join(f"({part})" for part in filled(call)[2:])


def _supreme_court_case(call: Call) -> str:
    pages = join(", ", call.get("page", 2, default="___"), call.get("pin"))
    citation = with_notes(f"{call.get('volume', 1)} U.S. {pages}", call.get("year", 3))
    return join(", ", call.get("name"), citation)


def _congressional_district(call: Call) -> str:
    number = read_integer(call.get(2))
    district = "at-large" if number is None else ordinal(number)
    label = call.get(3)
    return label if len(label) > 1 else f"{state_name(call.get(1))}&#39;s {district} congressional district"


def _source_text(call: Call) -> str:
    return join(" ", call.get("book"), join(":", call.get("chapter"), call.get("verse"))) + call.get("range")


HANDLERS: Family = {
    "Harv|Harvard citation": _harvard("({} {})"),
    "Harvnb|Harvard citation no brackets": _harvard("{} {}"),
    "Harvtxt|Harvard citation text|Harvp": _harvard("{} ({})"),
    "Harvcol": _harvard("({} {})", ":", ":"),
    "Harvcolnb": _harvard("{} {}", ":", ":"),
    "Harvcoltxt": _harvard("{} ({})", ":", ":"),
    "Harvs|Harvard citations": _several_works,
    **{names: _identifier(label) for names, label in _IDENTIFIERS.items()},
    "OEIS": lambda call: wrap("(sequence ", call.get("id", 1), " in the OEIS)"),
    "OEIS link|OEIS2C": lambda call: call.get("id", 1),
    "Bibleverse|Bibleref|Bibleref2|Bibleverse-lb|Bible verse|Bible": lambda call: join(" ", *_bible_verse(call)),
    "Bverse|Nasb": lambda call: call.get(3) or join(" ", *_bible_verse(call)),
    "Bibleverse-nb|Bibleref2-nb": lambda call: _bible_verse(call)[1],
    "Sourcetext": _source_text,
    "Qref|Quran-usc": lambda call: wrap("Quran " if call.get("b") else "", join(":", call.get(1), call.get(2))),
    "US patent|US Patent": _patent,
    "USC|Usc|UnitedStatesCode": _us_code,
    "USCSub|Uscsub|UnitedStatesCodeSub": _us_subsection,
    "USPL|Uspl": lambda call: f"Pub. L. {call.get(1)}–{call.get(2)}",
    "USStat|Usstat": lambda call: f"{call.get(1)} Stat. {call.get(2)}",
    "USFR|Federal Register": lambda call: f"{call.get(1)} FR {call.get(2)}",
    "USCFR|CodeFedReg": lambda call: f"{call.get(1)} CFR {join('.', call.get(2), call.get(3))}",
    "USBill|USbill": lambda call: join(" ", call.get(2), call.get(3)),
    "Ussc|USSC": _supreme_court_case,
    "Ushr|USHR": _congressional_district,
}
