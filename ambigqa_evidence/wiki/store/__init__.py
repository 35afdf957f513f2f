"""What the cache keeps of a dump: its pages by title, its templates, and what tells its articles from other pages."""

from ambigqa_evidence.wiki.store.articles import ArticleReader, open_articles
from ambigqa_evidence.wiki.store.interface import Pages, Wiki
from ambigqa_evidence.wiki.store.lookup import Store, open_store
from ambigqa_evidence.wiki.store.packing import PackedPage, PageEntry
from ambigqa_evidence.wiki.store.stored_dump import StoredDump
from ambigqa_evidence.wiki.store.templates import TemplatePages, template_pages

__all__ = [
    "ArticleReader",
    "PackedPage",
    "PageEntry",
    "Pages",
    "Store",
    "StoredDump",
    "TemplatePages",
    "Wiki",
    "open_articles",
    "open_store",
    "template_pages",
]
