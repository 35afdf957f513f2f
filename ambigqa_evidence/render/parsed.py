"""A parsed page, from which a caller takes only the forms that it needs."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from ambigqa_evidence.model import Article, Page
from ambigqa_evidence.render.blocks import Block, Heading
from ambigqa_evidence.render.html import write_html
from ambigqa_evidence.render.markdown import write_markdown
from ambigqa_evidence.render.marks import without_controls
from ambigqa_evidence.render.plain import write_plain


@dataclass(frozen=True, slots=True)
class ParsedPage:
    """A page's blocks, the first of which is its title. Each form is made when it is read, and is not kept."""

    blocks: Sequence[Block]
    find_links: Callable[[], list[str]]
    unknown_templates: Mapping[str, int] = field(default_factory=dict)  # calls that gave no text
    gaps: Mapping[str, int] = field(default_factory=dict)  # calls of the wiki's own templates that failed, by reason

    @property
    def markdown(self) -> str:
        return write_markdown(self.blocks)

    @property
    def html(self) -> str:
        return write_html(self.blocks)

    @property
    def text(self) -> str:
        """Plain text, without the title."""
        return write_plain(self.blocks[1:])

    @property
    def links(self) -> list[str]:
        """The normalised titles of the articles that the shown text links to, once each, in order."""
        return self.find_links()

    @property
    def article(self) -> Article:
        return Article(self.markdown, self.html, self.unknown_templates, self.gaps)


def title_heading(page: Page) -> Heading:
    return Heading(1, " ".join(without_controls(page.title).split()))
