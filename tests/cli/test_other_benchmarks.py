"""stats, diff, explain and report on gold pages, questions without answers, and other languages."""

import json

import pytest

from tests.builder.test_gold import PAGES, hop
from tests.dumps import page
from tests.evaluation.samples import evidence, single, write
from tests.questions import build, question


@pytest.fixture
def out(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "out"


def figures(cli, *arguments):
    (only,) = json.loads(cli("stats", *arguments, "--json").out).values()
    return only


def test_no_is_not_matched_on_gold_pages(cli, tmp_path, out):
    build(tmp_path, PAGES, hop(), hop("no", ["Marsh", "Gone"], "2"))
    measured = figures(cli, out)
    assert [measured[key] for key in ("annotated_questions", "gold_questions", "all_gold_pages")] == [1, 2, 50]
    assert "is not looked for" in cli("explain", out, "2").out
    assert json.loads(cli("diff", out, out, "--json").out)["all_gold_pages"]["after"] == 50
    assert cli("report", out).code == 0
    assert "A gold page is missing" in (tmp_path / "report.html").read_text("utf-8")

    next(out.glob("*.provenance.jsonl")).unlink()
    measured = figures(cli, out)
    assert (measured["all_gold_pages"], measured["intervals"]["all_gold_pages"]) == (
        50,
        pytest.approx([9.45, 90.55], abs=0.01),
    )
    assert "matched as strings" in measured["warnings"][0]


def test_each_command_follows_the_recorded_language(cli, tmp_path, out):
    pages = [page("水车", "这座水车位于青河的北岸。")]
    build(tmp_path, pages, question(["青河"], ["水车"], text="水车在哪条河上？"), language="zh")
    measured, english = figures(cli, out), figures(cli, out, "--language", "en")
    assert (measured["language"], measured["coverage"], english["coverage"]) == ("zh", 100, 0)
    assert measured["mean_words"] > english["mean_words"]
    assert "the build used zh" in english["warnings"][0]
    assert json.loads(cli("diff", out, out, "--json").out)["coverage"]["after"] == 100
    assert "[[青河]]" in cli("explain", out, "哪条河").out
    for arguments in (("stats", out), ("diff", out, out), ("explain", out, "水车")):
        assert "English only" in cli(*arguments).out


def test_a_file_that_records_no_language_and_is_not_english_gets_a_warning(cli, tmp_path):
    path = write(tmp_path, [evidence("1", "水车在哪条河上？", [single("青河")], "这座水车位于青河的北岸。" * 20)])
    assert "calibrated on English only" in cli("stats", path).err
    assert "give --language" in cli("explain", path, "1").err
    assert cli("stats", path, "--language", "zh").err == ""
