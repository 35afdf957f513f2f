"""A live wiki's pages as dump XML.

A build reads the site and each page back from this XML, so the file that it leaves cannot give anything else.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

from ambigqa_evidence.model import Page, Site
from ambigqa_evidence.wiki.dump import DumpFile, read_page
from ambigqa_evidence.wiki.dump.xml_pages import ROOT_END, RawPage, parse_site
from ambigqa_evidence.wiki.live.api import Json
from ambigqa_evidence.wiki.live.history import Revision

NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
FORMATS = {"wikitext": "text/x-wiki", "json": "application/json", "sanitized-css": "text/css", "css": "text/css"}


@dataclass(frozen=True)
class Archive:
    """Writes the parts of one wiki's dump, and reads them back."""

    header: bytes
    site: Site
    redirects: tuple[str, ...]  # the wiki's keywords for them, in lower case
    file: DumpFile  # which errors name
    trailer = ROOT_END + b"\n"

    @classmethod
    def of(cls, siteinfo: Json, address: str, language: str | None) -> "Archive":
        tags = {"sitename": "sitename", "dbname": "wikiid", "base": "base", "case": "case"}
        names = siteinfo["namespaces"].items()
        header = (
            '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" '
            f"xml:lang={quoteattr(language or siteinfo['lang'])}>\n<siteinfo>"
            + "".join(_element(tag, siteinfo[key]) for tag, key in tags.items())
            + "<namespaces>"
            + "".join(f"<namespace key={quoteattr(key)}>{_text(name)}</namespace>" for key, name in names)
            + "</namespaces></siteinfo>\n"
        ).encode()
        file = DumpFile(Path(address), 0, None)
        return cls(header, parse_site(header, file), tuple(word.lower() for word in siteinfo["redirect"]), file)

    def page(self, revision: Revision) -> Page:
        return read_page(RawPage(self.file, 0, self._page(revision)), self.site)

    def elements(self, current: Revision, by_id: Iterable[Revision]) -> bytes:
        """A page, with the revisions of it that were asked for by their ids.

        A dump's reader finds by id only a revision that another follows, so the newest stands twice. By title it takes
        the newest revision of the last page, so revisions from after the moment go into a page before that.
        """
        ordered = sorted(by_id, key=_age)
        later = [each for each in ordered if _age(each) > _age(current)]
        before = self._page(later[-1], later) if later else b""
        return before + self._page(current, ordered[: len(ordered) - len(later)])

    def _page(self, revision: Revision, earlier: Iterable[Revision] = ()) -> bytes:
        is_redirect = revision.text.lstrip()[:100].lower().startswith(self.redirects) and "[[" in revision.text
        place = (
            _element("title", revision.title) + _element("ns", revision.namespace) + _element("id", revision.page_id)
        )
        revisions = "".join(map(_revision, [*earlier, revision]))
        return f"<page>{place}{'<redirect />' * is_redirect}\n{revisions}</page>\n".encode()


def _age(revision: Revision) -> tuple[str, int]:
    return revision.timestamp, revision.id


def _revision(revision: Revision) -> str:
    facts = {"id": revision.id, "timestamp": revision.timestamp, "model": revision.model}
    facts["format"] = FORMATS.get(revision.model, "text/plain")
    text = f'<text xml:space="preserve">{_text(revision.text)}</text>'
    return f"<revision>{''.join(_element(*fact) for fact in facts.items())}{text}</revision>\n"


def _element(tag: str, value: object) -> str:
    return f"<{tag}>{_text(str(value))}</{tag}>"


def _text(text: str) -> str:
    return escape(NOT_IN_XML.sub("\ufffd", text), {"\r": "&#13;"})
