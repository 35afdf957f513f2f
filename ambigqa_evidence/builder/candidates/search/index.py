"""Building the search index beside the page store: once, in bounded memory, and from where a stopped run left off.

Articles go in by title, each with its position, and are committed in batches; so the index itself says where to go on.
"""

import shutil
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, cast

import tantivy

from ambigqa_evidence.builder.candidates.search.integrity import is_sound
from ambigqa_evidence.builder.candidates.search.schema import document_fields, open_index, page_of
from ambigqa_evidence.builder.resources import Resources, in_shards
from ambigqa_evidence.errors import RunError
from ambigqa_evidence.io import explaining_write_errors
from ambigqa_evidence.render import TIME_LIMIT, Renderer
from ambigqa_evidence.runtime import available_cores
from ambigqa_evidence.runtime.cache import lock_of, search_path, writing
from ambigqa_evidence.wiki.store import PackedPage, Store

FINISHED_MARK = "finished"
WRITER_MEMORY = 200 << 20
LEAST_MEMORY_OF_A_THREAD = 32 << 20
ARTICLES_PER_COMMIT = 20_000


def ensure_index(renderer: Renderer, resources: Resources) -> Path:
    """The folder of the dump's finished index. Each state of the code, language and kind of expansion has its own."""
    language = renderer.site.language
    folder = search_path(cast(Store, resources.store).folder, renderer.identity[:12])
    with explaining_write_errors(folder), writing(lock_of(folder), resources.progress):
        if folder.exists() and not _is_usable(folder, language):
            resources.progress.note(f"{folder} is damaged; indexing the dump again.")
            shutil.rmtree(folder)
        if not (folder / FINISHED_MARK).exists():
            folder.mkdir(exist_ok=True)
            try:
                _fill(open_index(folder, language), renderer, resources)
            except ValueError as error:  # all that tantivy raises, for a full disk too
                raise RunError(
                    f"cannot write {folder} ({error}); make room, then run the same command again"
                ) from error
            (folder / FINISHED_MARK).touch()
    return folder


def _is_usable(folder: Path, language: str) -> bool:
    with suppress(ValueError):  # as for an index that another version of tantivy wrote
        return is_sound(folder) and open_index(folder, language).searcher() is not None
    return False


def _last_title(index: Any) -> str | None:
    searcher = index.searcher()
    hits = searcher.search(tantivy.Query.term_query(index.schema, "position", searcher.num_docs), 1).hits
    return page_of(searcher.doc(hits[0][1])) if hits else None


def _fill(index: Any, renderer: Renderer, resources: Resources) -> None:
    store = cast(Store, resources.store)
    position = index.searcher().num_docs
    shards = in_shards(store.articles(after=_last_title(index)))
    total = store.count_articles()
    threads = min(resources.workers.count, available_cores())
    writer = index.writer(max(WRITER_MEMORY, threads * LEAST_MEMORY_OF_A_THREAD), num_threads=threads)
    with resources.progress.step("Indexing for search", total, "articles") as advance:
        advance(position)
        for documents, timed_out in resources.workers.map(partial(_documents, renderer), shards):
            for title in timed_out:
                resources.progress.warn(f"the time limit stopped the templates of {title}, as it was indexed")
            for fields in documents:
                position += 1
                document = tantivy.Document(**fields)
                document.add_integer("position", position)
                writer.add_document(document)
                if position % ARTICLES_PER_COMMIT == 0:
                    writer.commit()
            advance(len(documents))
    writer.commit()
    writer.wait_merging_threads()


def _documents(renderer: Renderer, pages: Iterable[PackedPage]) -> tuple[list[dict[str, str]], list[str]]:
    """Each page's fields, and the titles of those whose templates ran out of time."""
    language = renderer.site.language
    articles = {page.title: renderer.parse(page.unpack()) for page in pages}
    documents = [document_fields(title, each.markdown, language) for title, each in articles.items()]
    return documents, [title for title, each in articles.items() if TIME_LIMIT in each.gaps]
