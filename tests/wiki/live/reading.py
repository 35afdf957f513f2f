"""Reading a live wiki's pages in a test."""

from contextlib import contextmanager

from ambigqa_evidence.runtime import IN_PROCESS, SILENT, Progress
from ambigqa_evidence.wiki.live import open_wiki

DAY = "2020-02-01"


class Heard(Progress):
    def __init__(self):
        self.notes = []

    def note(self, message):
        self.notes.append(message)


@contextmanager
def opened(api, as_of=DAY, progress=SILENT, templates=False, **options):
    wiki = open_wiki(api, as_of, progress=progress, **options)
    with wiki.open_pages(IN_PROCESS, progress, templates=templates) as pages:
        yield wiki, pages


def read(api, titles, *arguments, **options):
    """Each title's text, or why it has none."""
    with opened(api, *arguments, **options) as (wiki, pages):
        found = pages.lookup(titles)
        return {
            each: pages.packed(each).unpack().wikitext if each in found else wiki.why_absent(each) for each in titles
        }
