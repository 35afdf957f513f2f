"""What stats, diff, explain and report make of the manifest and provenance beside the evidence."""

import gzip
import json
import shutil

import pytest

from ambigqa_evidence import InputWarning, measure_evidence, read_evidence
from ambigqa_evidence.dataset.evidence import EvidenceReader
from tests.builder.test_gold import PAGES, hop
from tests.dumps import page
from tests.questions import build, question


def said(cli, command, folder):
    """A command's warnings, and what it shows."""
    extra = {"stats": [], "diff": [folder], "explain": ["in-a-table", "--matcher", "exact"], "report": []}[command]
    outcome = cli(command, folder.name, *extra)
    assert outcome.code == 0
    return outcome.err, (folder.parent / "report.html").read_text("utf-8") if command == "report" else outcome.out


EACH_COMMAND = pytest.mark.parametrize("command", ["stats", "diff", "explain", "report"])


@EACH_COMMAND
def test_each_command_names_its_matcher_and_the_builds(cli, builds, command):
    warnings, shown = said(cli, command, builds / "lenient")
    assert "the build used lenient" in warnings
    assert "exact matcher" in shown
    assert "warning" not in said(cli, command, builds / "plain")[0]


@EACH_COMMAND
def test_an_edit_of_the_same_size_loses_the_builds_signature(cli, builds, command):
    path = builds / "seen/demo_with_evidence_articles.json"
    path.write_bytes(path.read_bytes().replace(b"rowing", b"sawing"))
    warnings, shown = said(cli, command, builds / "seen")
    assert "demo.manifest.json does not describe" in warnings
    assert not any(words in shown for words in ("seed:0", "by chance"))


@EACH_COMMAND
@pytest.mark.parametrize("name", ["demo.manifest.json", "demo.provenance.jsonl"])
def test_a_companion_of_another_build_is_set_aside(cli, builds, command, name):
    shutil.copy(builds / "tables" / name, builds / "plain")
    assert f"{name} does not describe" in said(cli, command, builds / "plain")[0]


def test_provenance_of_the_same_articles_but_not_of_this_build_is_set_aside(cli, builds):
    path = builds / "plain/demo.provenance.jsonl"
    path.write_bytes(path.read_bytes().replace(b"dropped_markup", b"nowhere"))
    outcome = cli("stats", "plain", "--json")
    assert "not the one in the manifest" in outcome.err
    assert json.loads(outcome.out)["demo"]["misses"] is None


def test_unclicked_positives_without_a_chance_level_get_a_warning(cli, builds):
    (builds / "seen/demo.manifest.json").unlink()
    assert "how much of the coverage is chance is not recorded" in cli("stats", "seen").err


def test_compressing_a_file_keeps_its_signature(cli, builds):
    path = builds / "plain/demo_with_evidence_articles.json"
    path.with_suffix(".json.gz").write_bytes(gzip.compress(path.read_bytes()))
    path.unlink()
    outcome = cli("stats", "plain")
    assert (outcome.err, "seed:0" in outcome.out) == ("", True)


def zipped(cli, folder):
    return shutil.make_archive(f"{folder}-zipped", "zip", folder.parent, folder.name)


def renamed(cli, folder):
    return next(folder.glob("*_with_evidence_articles.json")).rename(folder / "mine.json")


def renamed_and_zipped(cli, folder):
    renamed(cli, folder)
    return zipped(cli, folder)


def compressed(cli, folder):
    for path in list(folder.iterdir()):
        path.with_name(f"{path.name}.gz").write_bytes(gzip.compress(path.read_bytes()))
        path.unlink()
    return folder


def condensed(cli, folder):
    assert cli("condense", folder, "--words", 1000, "-o", folder.with_name("short")).code == 0
    return folder.with_name("short")


def condensed_beside_its_source(cli, folder):
    assert cli("condense", folder, "--words", 1000, "-o", folder / "dev.json").code == 0
    assert EvidenceReader(folder).manifest.evidence["name"] == "dev_with_evidence_articles.json"
    return folder / "dev.json"


EACH_MOVE = pytest.mark.parametrize(
    "move", [zipped, renamed, renamed_and_zipped, compressed, condensed, condensed_beside_its_source]
)


@pytest.fixture
def hops(tmp_path):
    """A build with gold pages, one of whose answers is "no"."""
    build(tmp_path, PAGES, hop(), hop("no", id="2"), links=True)
    return tmp_path / "out"


@EACH_MOVE
def test_gold_pages_and_layout_go_with_the_evidence(cli, hops, tmp_path, move):
    (tmp_path / "said.json").write_text(json.dumps({"1": "the wrong one", "2": "no way"}))

    def results(path, name):
        stats, export = cli("stats", path, "--json"), cli("export", path, "--format", "dpr", "-o", tmp_path / name)
        scores = cli("evaluate", "--questions", path, "--predictions", tmp_path / "said.json", "--json")
        assert "warning" not in stats.err + export.err + scores.err
        (figures,) = json.loads(stats.out).values()
        (training,) = (tmp_path / name).glob("*.dpr.json")
        read = [(each.question, each.layout, each.language) for each in read_evidence(path)]
        return figures | {"signature": None}, training.read_bytes(), json.loads(scores.out), read

    before = results(hops, "before")
    assert all(question.gold_pages and layout == "HotpotQA" for question, layout, _ in before[-1])
    assert results(move(cli, hops), "after") == before


@EACH_MOVE
def test_the_language_goes_with_the_evidence(cli, tmp_path, move):
    build(tmp_path, [page("水车", "这座水车位于青河的北岸。")], question(["青河"], ["水车"]), language="zh")
    assert measure_evidence(move(cli, tmp_path / "out")).language == "zh"


def test_an_answer_that_condense_cuts_away_becomes_a_miss(cli, builds):
    assert cli("condense", "plain", "--words", 12, "--method", "lead", "-o", "short").code == 0
    before, after = measure_evidence("plain"), measure_evidence("short")
    assert after.misses["condensed"] >= before.found_answers - after.found_answers > 0
    assert after.signature.startswith("seed:0|")
    for evidence, provenance in EvidenceReader("short").with_provenance():
        for markdown, candidate in zip(evidence.markdown, provenance.articles, strict=True):
            assert markdown.startswith(f"# {candidate.title}")
            assert all(markdown[found.start : found.end] for found in candidate.answers)


def test_gold_pages_are_not_lost_in_silence(hops):
    next(hops.glob("*.provenance.jsonl")).unlink()
    with pytest.warns(InputWarning, match="built with gold pages") as heard:
        assert not any(each.question.gold_pages for each in read_evidence(hops))
    assert len(heard) == 1


def test_export_and_evaluate_warn_of_another_matcher(cli, builds):
    (builds / "said.json").write_text('{"in-a-table": "x"}')
    assert "the build used lenient" in cli("export", "lenient", "--format", "dpr", "-o", "training").err
    assert "the build used lenient" in cli("evaluate", "--evidence", "lenient", "--predictions", "said.json").err
