"""A worker's part: one parsed article as the lines of its passages."""

from dataclasses import dataclass

from ambigqa_evidence.corpus.formats import FORMATS
from ambigqa_evidence.dataset.passages import HASH_RANGE, count_formulas, page_passage_id, passage_hash
from ambigqa_evidence.extract import Counts
from ambigqa_evidence.model import Page, Site
from ambigqa_evidence.render import ParsedPage, Splitter, without_link_sections
from ambigqa_evidence.wiki import article_url, wiki_language

# Keys of `Counts.sums`.
PASSAGES, WITHOUT_PASSAGES, HASHES, FORMULAS = "passages", "without passages", "hashes", "formulas"


@dataclass(frozen=True, slots=True)
class PassageLines:
    site: Site
    splitter: Splitter
    keep_link_sections: bool
    format: str

    def __call__(self, page: Page, parsed: ParsedPage, counts: Counts) -> bytearray:
        blocks = parsed.blocks[1:]
        if not self.keep_link_sections:
            blocks, headings = without_link_sections(blocks, wiki_language(self.site.language).is_link_section)
            counts.link_sections.update(headings)
        title, url = " ".join(page.title.split()), article_url(page.title, self.site)
        line_of = FORMATS[self.format].line
        lines = bytearray()
        copies: dict[tuple[str, str], int] = {}
        hashes = counts.sums[HASHES]
        for section, text in self.splitter.passages(blocks, self.site.language):
            heading = section[-1] if section else ""
            repeats = copies[heading, text] = copies.get((heading, text), -1) + 1
            passage_id = page_passage_id(page.id, title, heading, text, repeats)
            hashes += passage_hash(passage_id, title, text)
            lines += line_of(
                {
                    "id": passage_id,
                    "title": title,
                    "section": section,
                    "text": text,
                    "page_id": page.id,
                    "revision_id": page.revision_id,
                    "url": url,
                }
            )
        counts.sums[HASHES] = hashes % HASH_RANGE
        counts.sums[PASSAGES] += len(copies) + sum(copies.values())
        counts.sums[WITHOUT_PASSAGES] += not copies
        if self.format == "dpr":
            counts.sums[FORMULAS] += count_formulas(lines.decode())
        return lines
