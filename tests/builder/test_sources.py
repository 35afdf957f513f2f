"""Choosing a build's source of pages, and what is said of a source that lacks something."""

import json

import pytest

from ambigqa_evidence import build_evidence
from ambigqa_evidence.errors import InputWarning, OptionError
from tests.questions import write_questions

WIKI = "http://127.0.0.1:9/api.php"  # never asked: each of these is refused first


@pytest.fixture
def questions(tmp_path):
    links = [f"https://en.wikipedia.org/wiki/{title}" for title in ("Mill", "Old_Quay")]
    record = {"Prompt": "Who built the mill?", "Answer": "Ivo Brandt", "wiki_links": links}
    return write_questions(tmp_path / "test.json", [record])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "--dump PATH, or --wiki"),
        ({"dump": "wiki.xml", "wiki": WIKI, "as_of": "now"}, "choose one"),
        ({"dump": "wiki.xml", "as_of": "2020-01-01"}, "--as-of is for a live wiki"),
        ({"wiki": WIKI}, "needs --as-of.*FRAMES.*2023-06-01"),
    ],
)
def test_a_wrong_choice_of_source_is_refused(questions, tmp_path, options, message):
    with pytest.raises(OptionError, match=message):
        build_evidence(questions=questions, output=tmp_path / "out", **options)


def test_a_live_wiki_is_not_searched(questions, tmp_path):
    pytest.importorskip("tantivy")
    with pytest.raises(OptionError, match="today's text"):
        build_evidence(questions=questions, output=tmp_path / "out", wiki=WIKI, as_of="now", search=True)


def test_a_build_says_what_its_copy_lacks(questions, tmp_path):
    (tmp_path / "psgs.tsv").write_text("id\ttext\ttitle\n1\tIvo Brandt built it.\tMill\n2\tA quay.\tQuay\n")
    with pytest.warns(InputWarning):
        (result,) = build_evidence(tmp_path / "psgs.tsv", questions, tmp_path / "out", links=True, tables=True)
    for lack in ("no links", "no tables", "no redirects"):
        assert sum(lack in warning for warning in result.warnings) == 1
    assert json.loads(result.manifest.read_bytes())["inputs"]["dump"]["has_page_ids"] is False
    assert (result.statistics.coverage, result.pages) == (100, None)
