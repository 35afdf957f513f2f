"""Rendered articles on disk. A build's articles need not fit in memory, and a small dump's serve every search."""

from pathlib import Path
from typing import Any, NamedTuple

from ambigqa_evidence.builder.inputs import Inputs
from ambigqa_evidence.builder.resources import Resources
from ambigqa_evidence.render import ParsedPage
from ambigqa_evidence.runtime.cache import rendered_path
from ambigqa_evidence.runtime.checkpoints import Extent, Keep, read_kept
from ambigqa_evidence.text import TermCounts, count_terms, count_words, fingerprint

# A search needs a large share of a small dump's articles. Of a large dump's it needs too few to be worth their disk.
MOST_KEPT_ARTICLES = 50_000


class StoredArticle(NamedTuple):
    """Where a rendered article lies on disk.

    It is a tuple because one is sent to a worker for each candidate, and tuples pickle far faster than dataclasses.
    """

    checkpoint: Path
    markdown_at: Extent
    html_at: Extent
    terms_at: Extent
    words: int
    fingerprint: str  # of the Markdown

    def markdown(self) -> str:
        return read_kept(self.checkpoint, self.markdown_at).decode()

    def html(self) -> str:
        return read_kept(self.checkpoint, self.html_at).decode()

    def terms(self) -> TermCounts:
        return TermCounts.from_bytes(read_kept(self.checkpoint, self.terms_at))


def keep_article(language: str, parsed: ParsedPage, keep: Keep) -> dict[str, Any]:
    """Keep an article's forms in a checkpoint. Gives their extents, and what the manifest counts."""
    markdown = parsed.markdown
    forms = markdown.encode(), parsed.html.encode(), count_terms(markdown, language).to_bytes()
    return {
        "extents": list(map(keep, forms)),
        "words": count_words(markdown, language),
        "fingerprint": fingerprint(markdown),
        "unknown_templates": dict(parsed.unknown_templates),
        "template_gaps": dict(parsed.gaps),
    }


def lasting_folder(kind: str, inputs: Inputs, resources: Resources) -> Path | None:
    """Where this kind of text outlasts the build, if it does. A user's handlers may not give the same text twice."""
    settings, store = inputs.settings, resources.store
    if settings.candidates != "search" or settings.templates or store.count_articles() > MOST_KEPT_ARTICLES:
        return None
    return rendered_path(store.folder, inputs.renderers.articles.identity[:12]) / kind
