import random
from collections import Counter
from contextlib import contextmanager
from datetime import date
from functools import partial

from ambigqa_evidence.runtime import IN_PROCESS, Progress
from ambigqa_evidence.wiki.dump import bzip2, open_dump, read_pages, shards
from ambigqa_evidence.wiki.store import open_articles, open_store
from tests.dumps import numbered, page, redirect

PAGES = numbered(
    [
        page("Orlen Mill", "A mill & <b>weir</b>.\n\nIt has a </page> in it.", revision_date=date(2011, 5, 4)),
        redirect("Mill", "Orlen Mill#Wheel"),
        page("Talk:Orlen Mill", "Is it a mill?", namespace=1),
        page("Orlen", "* [[Orlen Mill]]\n{{disambig}}"),
        page('Orlen: "Flour" & Salt', "A song, 𝄞."),
        page("Écluse d'Orlen", "A lock."),
        page("Blank", ""),
        page("Orlen Weir", "A weir."),
    ]
)


def noisy_pages(count, size):
    """Pages that compress badly, so that a small dump has many blocks and shards."""
    draw = random.Random(0)
    return numbered([page(f"Field {n}", draw.randbytes(draw.randrange(size)).hex(" ", 4)) for n in range(count)])


def read_all(path):
    dump = open_dump(path)
    return [each for shard in dump.shards() for each in read_pages(shard, dump.site)]


def shrink_shards(monkeypatch, size):
    for name in ("PLAIN_SHARD_BYTES", "STREAMS_SHARD_BYTES", "BLOCKS_SHARD_BYTES", "READ_BYTES"):
        monkeypatch.setattr(shards, name, size)


def record_streams(monkeypatch):
    """A list that gets every bzip2 stream that is decompressed from now on."""
    streams = []
    inflate = bzip2.inflate
    monkeypatch.setattr(bzip2, "inflate", lambda stream: streams.append(stream) or inflate(stream))
    return streams


class Listener(Progress):
    """Keeps notes and counts, and presses Ctrl-C at one report."""

    def __init__(self, stop_at=None):
        self.notes = []
        self.totals = {}
        self.reports = []
        self.stop_at = stop_at

    @contextmanager
    def step(self, label, total=None, unit="it"):
        def advance(amount):
            self.reports.append((label, amount))
            if len(self.reports) == self.stop_at:
                raise KeyboardInterrupt

        self.totals[label] = total
        yield advance

    def note(self, message):
        self.notes.append(message)


def read_articles(path, workers=IN_PROCESS, **options):
    """What `extract` would see: each article, or the reason to skip a page."""
    dump = open_dump(path, **options)
    with open_articles(dump, workers=workers) as reader:
        return [each for found in workers.map(partial(_read_shard, reader), dump.shards()) for each in found]


def _read_shard(reader, shard):
    return list(reader.read(shard))


def verdicts(path, **options):
    """The titles of the articles, which the store and the pass must agree on, and the other pages' reasons."""
    found = read_articles(path, **options)
    titles = [each.title for each in found if not isinstance(each, str)]
    with open_store(open_dump(path, **options)) as store:
        entries = store.lookup(store.titles_with_prefix("", 1000))
        assert [title for title, entry in entries.items() if entry.is_article] == sorted(titles)
        assert sorted(each.title for each in store.articles()) == sorted(titles)
    return titles, Counter(each for each in found if isinstance(each, str))
