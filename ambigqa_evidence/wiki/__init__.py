"""A wiki's titles, links, languages and disambiguation pages. `dump/` reads its pages, and `store/` keeps them."""

from ambigqa_evidence.wiki.addresses import is_address, parse_address
from ambigqa_evidence.wiki.disambiguation import has_disambiguation_title
from ambigqa_evidence.wiki.finished import body_of, decode_title
from ambigqa_evidence.wiki.interwiki import LANGUAGE_PREFIXES, is_interwiki, without_own_prefix
from ambigqa_evidence.wiki.languages import WikiLanguage, wiki_language
from ambigqa_evidence.wiki.links import article_titles, html_link_titles
from ambigqa_evidence.wiki.markups import is_disambiguation, linked_titles, source_text
from ambigqa_evidence.wiki.sites import article_url
from ambigqa_evidence.wiki.source import Source
from ambigqa_evidence.wiki.titles import (
    ARTICLE_NAMESPACE,
    MODULE_NAMESPACE,
    TEMPLATE_NAMESPACE,
    namespace_of,
    normalize_title,
    tidy_title,
)

__all__ = [
    "ARTICLE_NAMESPACE",
    "LANGUAGE_PREFIXES",
    "MODULE_NAMESPACE",
    "TEMPLATE_NAMESPACE",
    "Source",
    "WikiLanguage",
    "article_titles",
    "article_url",
    "body_of",
    "decode_title",
    "has_disambiguation_title",
    "html_link_titles",
    "is_address",
    "is_disambiguation",
    "is_interwiki",
    "linked_titles",
    "namespace_of",
    "normalize_title",
    "parse_address",
    "source_text",
    "tidy_title",
    "wiki_language",
    "without_own_prefix",
]
