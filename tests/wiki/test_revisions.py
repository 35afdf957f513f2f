"""Older revisions, and the articles that a page includes."""

import pickle

import pytest

from ambigqa_evidence.runtime import IN_PROCESS, SILENT
from ambigqa_evidence.wiki.dump import open_dump
from ambigqa_evidence.wiki.store import StoredDump, open_store
from tests.dumps import HEADER, TRAILER, page, redirect, write_dump
from tests.html_dumps import record, write_snapshot
from tests.wiki.helpers import read_all


def export(tmp_path, *pages):
    path = tmp_path / "export.xml"
    path.write_text(HEADER + "".join(f"<page>{each}</page>" for each in pages) + TRAILER)
    return path


def revision(number, text):
    return f"<revision><id>{number}</id><timestamp>20{number}-01-01T00:00:00Z</timestamp><text>{text}</text></revision>"


def history(tmp_path):
    return export(tmp_path, f"<title>Mill</title><id>1</id>{revision(10, 'Old.')}{revision(20, 'New.')}")


def snapshot(tmp_path):
    return write_snapshot(tmp_path, [record("Mill", 1, "New.", 20), record("Mill", 1, "Old.", 10)])


@pytest.mark.parametrize("write", [history, snapshot])
@pytest.mark.parametrize("title", ["Mill", None, "A former title"])
def test_an_older_revision_is_found_by_its_id(tmp_path, write, title):
    with open_store(open_dump(write(tmp_path))) as store:
        found = store.revisions({10: title, 20: "Mill", 15: "Mill", 1 << 70: "Mill"})
        assert {number: entry.name for number, entry in found.items()} == {10: "Mill#10", 20: "Mill"}
        old, new = (each.unpack().wikitext for each in store.packed_all(["Mill#10", "Mill"]))
        assert ("Old." in old, "New." in new) == (True, True)


def test_the_text_of_an_old_revision_decides_whether_it_redirects(tmp_path):
    mark = '<redirect title="Today" />'
    path = export(
        tmp_path,
        f"<title>A</title><id>1</id>{mark}{revision(10, 'An article then.')}",
        f"<title>B</title><id>2</id>{mark}{revision(11, '#REDIRECT [[then]]')}",
        f"<title>C</title><id>3</id>{revision(12, '#REDIRECT [[then]]')}",
    )
    assert [each.redirect for each in read_all(path)] == [None, "Then", "Then"]


@pytest.mark.parametrize("packaging", ["xml", "multistream"])
def test_a_worker_reads_articles_that_were_not_looked_up(tmp_path, packaging):
    wiki = StoredDump(open_dump(write_dump(tmp_path, [page("Mill", "Corn."), redirect("Weir", "Mill")], packaging)))
    pages = pickle.loads(pickle.dumps(wiki.template_pages()))
    with wiki.open_pages(IN_PROCESS, SILENT, templates=True):
        assert (pages.get(0, "Mill").wikitext, pages.get(0, "Weir").redirect) == ("Corn.", "Mill")
        assert pages.get(0, "Gone") is None
