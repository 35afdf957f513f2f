"""What the index holds of an article, and how text becomes terms.

tantivy's own analyser makes English terms. In other languages they are made here, and tantivy only splits at spaces.
"""

import re
from functools import cache
from pathlib import Path
from typing import Any

import tantivy

from ambigqa_evidence.language import is_english
from ambigqa_evidence.text import stem, stop_words, tokenize
from ambigqa_evidence.text.markdown import lead_of

ANALYZER = "folded_english"
TEXT_FIELDS = ("title", "lead", "body")
LONGEST_TERM = 40
QUALIFIER = re.compile(r" \([^()]*\)$")


def open_index(folder: Path, language: str) -> Any:
    schema = tantivy.SchemaBuilder()
    for field in TEXT_FIELDS:
        tokenizer = ANALYZER if is_english(language) else "whitespace"
        schema.add_text_field(field, tokenizer_name=tokenizer, index_option="freq")
    schema.add_text_field("name", tokenizer_name="raw", index_option="basic")
    schema.add_text_field("page", stored=True, tokenizer_name="raw", index_option="basic")
    schema.add_integer_field("position", indexed=True)
    index = tantivy.Index(schema.build(), path=str(folder))
    index.config_reader(reload_policy="manual")
    index.register_tokenizer(ANALYZER, _english_analyzer())
    return index


def document_fields(title: str, markdown: str, language: str) -> dict[str, str]:
    """`name` is the title as a question would say it: "Salt Road (novel)" has the one term "salt road"."""
    texts = {"title": title, "lead": lead_of(markdown), "body": markdown}
    if not is_english(language):
        texts = {field: " ".join(terms_of(text, language)) for field, text in texts.items()}
    return {"page": title, "name": " ".join(terms_of(QUALIFIER.sub("", title), language)), **texts}


def page_of(document: Any) -> str:
    return str(document["page"][0])


def terms_of(text: str, language: str) -> list[str]:
    if is_english(language):
        return list(_english_analyzer().analyze(text))
    return [stem(word, language) for word in tokenize(text, language)]


@cache
def stop_terms(language: str) -> frozenset[str]:
    return frozenset(terms_of(" ".join(stop_words(language)), language))


@cache
def _english_analyzer() -> Any:
    builder = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.simple())
    filters = tantivy.Filter
    for step in (
        filters.remove_long(LONGEST_TERM),
        filters.lowercase(),
        filters.ascii_fold(),
        filters.stemmer("english"),
    ):
        builder = builder.filter(step)
    return builder.build()
