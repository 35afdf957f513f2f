"""Write small dumps in every packaging.

pages = [page("Orlen Mill", "A mill."), redirect("Mill", "Orlen Mill")]
path = write_dump(tmp_path, pages, "multistream")
"""

import bz2
import gzip
import lzma
from dataclasses import replace
from xml.sax.saxutils import escape, quoteattr

import zstandard

from ambigqa_evidence.model import Page

HEADER = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/" version="0.10" xml:lang="en">
  <siteinfo>
    <case>first-letter</case>
    <namespaces>
      <namespace key="0" case="first-letter" />
      <namespace key="1" case="first-letter">Talk</namespace>
      <namespace key="4" case="first-letter">Wikipedia</namespace>
      <namespace key="6" case="first-letter">File</namespace>
      <namespace key="10" case="first-letter">Template</namespace>
      <namespace key="14" case="first-letter">Category</namespace>
    </namespaces>
  </siteinfo>
"""
TRAILER = "</mediawiki>\n"
MULTISTREAM_NAME = "wiki-multistream.xml.bz2"
INDEX_NAME = "wiki-multistream-index.txt.bz2"
PAGES_IN_A_STREAM = 3


def page(title, wikitext, **fields):
    """A page. Unless it is given an `id`, it gets its position in the dump, from 1, and 1000 more as its revision's."""
    return Page(**{"id": 0, "title": title, "wikitext": wikitext, **fields})


def redirect(title, target, **fields):
    return page(title, f"#REDIRECT [[{target}]]", redirect=target.partition("#")[0], **fields)


def numbered(pages):
    """The pages with the ids that they have in a dump."""
    return [
        replace(each, id=each.id or position, revision_id=each.revision_id or 1000 + (each.id or position))
        for position, each in enumerate(pages, 1)
    ]


def page_xml(page):
    target = f"    <redirect title={quoteattr(page.redirect)} />\n" if page.redirect else ""
    timestamp = f"      <timestamp>{page.revision_date}T12:00:00Z</timestamp>\n" if page.revision_date else ""
    return (
        f"  <page>\n    <title>{escape(page.title)}</title>\n    <ns>{page.namespace}</ns>\n    <id>{page.id}</id>\n"
        f"{target}    <revision>\n      <id>{page.revision_id}</id>\n{timestamp}"
        f'      <text xml:space="preserve">{escape(page.wikitext)}</text>\n    </revision>\n  </page>\n'
    )


def dump_xml(pages):
    return HEADER + "".join(map(page_xml, numbered(pages))) + TRAILER


def multistream(pages, pages_in_a_stream=PAGES_IN_A_STREAM):
    """The bytes of a multistream dump, and the text of its index."""
    pages = numbered(pages)
    data = bytearray(bz2.compress(HEADER.encode()))
    lines = []
    for start in range(0, len(pages), pages_in_a_stream):
        group = pages[start : start + pages_in_a_stream]
        lines += [f"{len(data)}:{each.id}:{escape(each.title, {chr(34): '&quot;'})}\n" for each in group]
        data += bz2.compress("".join(map(page_xml, group)).encode())
    return bytes(data) + bz2.compress(TRAILER.encode()), "".join(lines)


def _multistream_files(pages, name=MULTISTREAM_NAME, index_name=INDEX_NAME):
    data, index = multistream(pages)
    return {name: data, index_name: bz2.compress(index.encode())}


def _halves(pages):
    """Named so that their alphabetical order is wrong."""
    middle = (len(pages) + 1) // 2
    return [(number, half) for number, half in ((2, pages[:middle]), (10, pages[middle:])) if half]


def _parts(pages):
    return {f"wiki{number}.xml.bz2": bz2.compress(dump_xml(half).encode()) for number, half in _halves(pages)}


def _multistream_parts(pages):
    files = {}
    for number, half in _halves(pages):
        span = f"p{half[0].id}p{half[-1].id}.bz2"
        names = f"wiki-multistream{number}.xml-{span}", f"wiki-multistream-index{number}.txt-{span}"
        files |= _multistream_files(half, *names)
    return files


PACKAGINGS = {
    "xml": lambda pages: {"wiki.xml": dump_xml(pages).encode()},
    "utf-16": lambda pages: {"wiki.xml": dump_xml(pages).replace("\n", "\r\n").encode("utf-16")},
    "bz2": lambda pages: {"wiki.xml.bz2": bz2.compress(dump_xml(pages).encode(), 1)},
    "gzip": lambda pages: {"wiki.xml.gz": gzip.compress(dump_xml(pages).encode(), mtime=0)},
    "xz": lambda pages: {"wiki.xml.xz": lzma.compress(dump_xml(pages).encode(), preset=0)},
    "zstd": lambda pages: {"wiki.xml.zst": zstandard.compress(dump_xml(pages).encode())},
    "multistream": _multistream_files,
    "multistream-without-index": lambda pages: {MULTISTREAM_NAME: multistream(pages)[0]},
    "parts": _parts,
    "multistream-parts": _multistream_parts,
}


def write_dump(folder, pages, packaging="xml"):
    """Write a dump into a subfolder named after its packaging, and give what `--dump` takes."""
    folder = folder / packaging
    folder.mkdir(parents=True, exist_ok=True)
    files = PACKAGINGS[packaging](numbered(pages))
    for name, data in files.items():
        (folder / name).write_bytes(data)
    return folder if packaging.endswith("parts") else folder / next(iter(files))
