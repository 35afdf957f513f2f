"""A full-text index on disk, by tantivy, for `build --search` and `retrieve`. Importing it needs the search extra."""

from ambigqa_evidence.search.index import Document, Schema, finished_index
from ambigqa_evidence.search.ranking import Hit, Searcher
from ambigqa_evidence.search.terms import for_index, keywords_of, terms_of

__all__ = ["Document", "Hit", "Schema", "Searcher", "finished_index", "for_index", "keywords_of", "terms_of"]
