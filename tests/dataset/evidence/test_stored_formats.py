"""What a release has written opens in every later one. The files in fixtures/format-* must never be regenerated."""

import json
import shutil

import pytest

from ambigqa_evidence import explain_question, measure_evidence, read_evidence, read_provenance
from ambigqa_evidence.dataset.evidence import Miss, ResolvedTitle, SkippedTitle
from ambigqa_evidence.errors import InputError
from tests.conftest import ROOT

STORED = ROOT / "fixtures" / "format-1"
STORED_RUN = ROOT / "fixtures" / "format-1-run"  # both forms of a build with --run, by commit 058e545


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(STORED, tmp_path / "stored")


def test_provenance_of_version_1():
    (provenance,) = read_provenance(STORED / "mill.provenance.jsonl")
    positive, negative = provenance.articles
    assert (positive.title, positive.page_id, positive.revision_id, positive.role) == ("Mill", 1, 1001, "positive")
    assert (positive.answers[0].alias, positive.answers[0].section) == ("Ivo Brandt", "History")
    assert (negative.source, negative.probability) == ("seen", 1)
    assert provenance.resolved[0] == ResolvedTitle("Old Mill", "clicked", "Mill")
    assert provenance.skipped == (SkippedTitle("Talk:Mill", "seen", "other_namespace"),)
    assert provenance.misses == (Miss(0, 1, "seen_not_clicked", "Quay"),)


def test_provenance_and_manifest_of_version_1_still_belong_to_their_evidence():
    statistics = measure_evidence(STORED)
    assert (statistics.coverage, statistics.misses["seen_not_clicked"]) == (50, 1)
    assert statistics.signature.startswith("seed:0|articles:3|matcher:lenient|")
    assert explain_question(STORED, "1").matcher == "lenient"


def test_both_forms_of_a_ranked_build_of_version_1():
    labelled = STORED_RUN / "weir_with_evidence_articles.json"
    hidden = STORED_RUN / "weir_with_evidence_articles_without_answers.json"
    assert [(each.question.aliases, len(each.html)) for each in read_evidence(labelled)] == [
        (("1871",), 2),
        (("Oda Lind",), 1),
    ]
    assert [each.question.aliases for each in read_evidence(hidden)] == [(), ()]
    assert "hide_answers:yes" in measure_evidence(hidden).signature
    statistics = measure_evidence(labelled)
    assert (statistics.coverage, statistics.chance_coverage, statistics.misses["dropped_markup"]) == (50, 50, 1)
    _, second = read_provenance(STORED_RUN / "weir.provenance.jsonl")
    assert second.skipped == (SkippedTitle("Gone", "retrieved", "not_in_dump"),)


@pytest.mark.parametrize(
    ("version", "article", "judges", "coverage"), [(2, "Lock", [], 0), (3, "Lock (canal)", ["benchmark"], 100)]
)
def test_gold_pages_of_later_versions(version, article, judges, coverage):
    folder = ROOT / "fixtures" / f"format-{version}"
    (provenance,) = read_provenance(folder / "lock.provenance.jsonl")
    page = provenance.gold_pages[0]
    assert (provenance.format_version, page.article, page.has_moved) == (version, article, version == 3)
    assert [found.judged_by for found in provenance.articles[0].answers] == judges
    statistics = measure_evidence(folder)
    assert (statistics.supported_coverage, statistics.all_gold_pages, statistics.warnings) == (coverage, 100, ())
    assert statistics.intervals["all_gold_pages"] == pytest.approx((20.7, 100), abs=0.1)


def test_datasets_loads_evidence_as_the_manual_says(tmp_path, monkeypatch):
    datasets = pytest.importorskip("datasets")
    monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", True)  # or it reports each load to the hub
    files = str(ROOT / "fixtures/format-3/*_with_evidence_articles.json")
    (record,) = datasets.load_dataset("json", data_files=files, cache_dir=tmp_path)["train"]
    assert record["articles_plain_text"][0].startswith("# Lock (canal)")


@pytest.mark.parametrize("name", ["mill.provenance.jsonl", "mill.manifest.json"])
@pytest.mark.parametrize(
    ("change", "message"), [({"format_version": 99}, "upgrade"), ({"evidence": [], "articles": 3}, "damaged")]
)
def test_a_newer_or_damaged_file_is_refused(folder, name, change, message):
    (folder / name).write_text(json.dumps(json.loads((folder / name).read_bytes()) | change))
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        measure_evidence(folder)
