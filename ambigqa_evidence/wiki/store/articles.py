"""Going through a whole dump in its order, for the commands that write every article."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from ambigqa_evidence.io import PathLike
from ambigqa_evidence.model import Page, Site
from ambigqa_evidence.runtime import IN_PROCESS, SILENT, Progress, Workers
from ambigqa_evidence.runtime.cache import PLACES_DATABASE
from ambigqa_evidence.wiki.dump import Dump, Shard, SkippedPage, read_wanted_pages
from ambigqa_evidence.wiki.markups import is_disambiguation
from ambigqa_evidence.wiki.store import repeats
from ambigqa_evidence.wiki.store.database import SURVEY_TABLES, Database
from ambigqa_evidence.wiki.store.folder import open_folder
from ambigqa_evidence.wiki.store.loading import Loader
from ambigqa_evidence.wiki.store.reading import close_connections, read_finished
from ambigqa_evidence.wiki.store.state import emptying_if_damaged
from ambigqa_evidence.wiki.store.storage import LocatedStorage
from ambigqa_evidence.wiki.store.survey import is_surveyed, needs_templates, prepare_survey
from ambigqa_evidence.wiki.store.templates import TemplatePages, survey_path, template_pages
from ambigqa_evidence.wiki.titles import ARTICLE_NAMESPACE


@dataclass(frozen=True, slots=True)
class ArticleReader:
    """Tells a dump's articles from its other pages, in any process."""

    site: Site
    templates: TemplatePages | None = None
    repeats_in: Path | None = None  # the survey of a snapshot that repeats pages

    def read(self, shard: Shard) -> Iterator[Page | str]:
        """For each page of the shard, the page if it is an article, else the reason to skip it."""
        superseded = _superseded(self.repeats_in) if self.repeats_in else frozenset()
        for position, page in enumerate(read_wanted_pages(shard, self.site, [ARTICLE_NAMESPACE])):
            yield "repeated" if repeats.record_number(shard, position) in superseded else self.judge(page)

    def judge(self, page: Page | None) -> Page | str:
        if isinstance(page, SkippedPage):
            return page.reason
        if page is None or page.namespace != ARTICLE_NAMESPACE:
            return "other namespace"
        if page.redirect is not None:
            return "redirect"
        if not page.has_text:
            return "no text"
        if is_disambiguation(page, self.site) or (self.templates and self.templates.mark_disambiguation(page.wikitext)):
            return "disambiguation"
        return page


@contextmanager
def open_articles(
    dump: Dump,
    cache: PathLike | None = None,
    workers: Workers = IN_PROCESS,
    progress: Progress = SILENT,
    *,
    templates: bool = False,
) -> Iterator[ArticleReader]:
    """A reader for `dump.shards()`. With `templates`, `template_pages` answers meanwhile.

    The first time, this may go through the dump or its index for the survey, which the cache keeps.
    """
    if not dump.source.read_versions and not needs_templates(dump, templates):
        yield ArticleReader(dump.site)
        return
    with open_folder(dump, cache, progress) as (folder, lock):
        path, loader = survey_path(dump, cache), Loader(dump, workers, progress)
        with closing(Database(path, SURVEY_TABLES)) as survey, closing(Database(folder / PLACES_DATABASE)) as places:
            if dump.can_be_located and not is_surveyed(survey):  # the same pass then spares a later build its own
                with emptying_if_damaged(places):
                    LocatedStorage(places, lock, loader, survey, is_announced=False).prepare()
            has_rows = prepare_survey(survey, lock, loader)
        if dump.source.read_versions:
            yield ArticleReader(dump.site, repeats_in=path if _superseded(path) else None)
        else:
            yield ArticleReader(dump.site, template_pages(dump, cache) if has_rows else None)
        close_connections()


@lru_cache(maxsize=2)
def _superseded(path: Path) -> frozenset[int]:
    with read_finished(path) as survey:
        return repeats.superseded(survey)
