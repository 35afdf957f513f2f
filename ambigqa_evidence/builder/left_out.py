"""The text that an article leaves out of its page, where `diagnose` looks for missed answers."""

from collections.abc import Mapping
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from ambigqa_evidence.builder.inputs import Inputs
from ambigqa_evidence.builder.renderings import StoredArticle, lasting_folder
from ambigqa_evidence.builder.resources import Resources, map_pages
from ambigqa_evidence.builder.source_text import source_text
from ambigqa_evidence.model import Page
from ambigqa_evidence.render import Renderer
from ambigqa_evidence.runtime.checkpoints import Extent, Keep, read_kept

BETWEEN_BLOCKS = "\n\n"
OMISSION = "¶"  # so that no match joins two blocks which the page keeps apart


class LeftOut(NamedTuple):
    """Where these texts lie on disk."""

    checkpoint: Path
    tables_at: Extent
    source_at: Extent

    def tables(self) -> str:
        """The blocks that `--tables` would add or change."""
        return read_kept(self.checkpoint, self.tables_at).decode()

    def source(self) -> str:
        """All the words in the page's source, with those of captions and footnotes."""
        return read_kept(self.checkpoint, self.source_at).decode()


def left_out_texts(articles: Mapping[str, StoredArticle], inputs: Inputs, resources: Resources) -> dict[str, LeftOut]:
    read = partial(_keep_texts, None if inputs.settings.tables else inputs.renderers.with_tables)
    kept = map_pages("Reading tables", read, articles, resources, lasting_folder("left-out", inputs, resources))
    return {title: LeftOut(checkpoint, tuple(tables), tuple(source)) for title, (tables, source), checkpoint in kept}


def _keep_texts(with_tables: Renderer | None, page: Page, article: StoredArticle, keep: Keep) -> list[Extent]:
    tables = _new_blocks(with_tables.parse(page).markdown, article.markdown()) if with_tables else ""
    return [keep(text.encode(errors="replace")) for text in (tables, source_text(page))]


def _new_blocks(markdown: str, known: str) -> str:
    runs = groupby(markdown.split(BETWEEN_BLOCKS), key=set(known.split(BETWEEN_BLOCKS)).__contains__)
    return BETWEEN_BLOCKS.join(OMISSION if is_known else BETWEEN_BLOCKS.join(blocks) for is_known, blocks in runs)
