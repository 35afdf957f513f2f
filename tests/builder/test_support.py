"""Support in a build: which occurrence is recorded, which article is preferred, and `--min-support`."""

import pytest

from ambigqa_evidence import measure_evidence
from tests.builder.test_ranked import trec
from tests.dumps import page
from tests.questions import build, question

FILLER = "Reeds grow along the shore, and geese rest there in autumn. " * 12
COINCIDENCE = "A storm sank two trawlers in 1871."
EVIDENCE = "The Tarn lighthouse was built in 1871."
PAGES = [
    page("Herring", COINCIDENCE),
    page("Tarn lighthouse", f"== Wrecks ==\n{COINCIDENCE} {FILLER}\n== History ==\n{EVIDENCE}"),
    page("Ferry", "It sails daily."),
    page("Quay", "Boats moor at it."),
]


def when(**log):
    return question(["1871"], text="When was the Tarn lighthouse built?", **log)


def test_provenance_has_the_best_occurrence(tmp_path):
    built = build(tmp_path, PAGES, when(clicked=["Herring", "Tarn lighthouse"]))
    assert built.titles == ["Herring", "Tarn lighthouse"]  # clicks keep their order, whatever their support
    (weak,), (strong,) = (each["answers"] for each in built.provenance[0]["articles"])
    assert weak["support"] < 0.5 <= strong["support"]
    assert strong["section"] == "History"
    assert built.evidence[0]["articles_plain_text"][1][: strong["end"]].endswith("built in 1871")
    assert (
        built.manifest["counts"]["supported_coverage"] == measure_evidence(tmp_path / "out").supported_coverage == 100
    )


def test_a_ranking_prefers_support_to_a_better_rank(tmp_path):
    built = build(tmp_path, PAGES, when(), run=trec(tmp_path, ["Herring", "Tarn_lighthouse", "Ferry", "Quay"]))
    assert (built.titles[0], built.roles["Herring"]) == ("Tarn lighthouse", "unused")


def test_a_seen_article_may_support_what_a_click_only_matches(tmp_path):
    record = when(clicked=["Herring"], seen=["Ferry", "Tarn lighthouse", "Quay"])
    assert build(tmp_path, PAGES, record, positives="seen").titles[:2] == ["Herring", "Tarn lighthouse"]


def test_seen_positives_come_with_their_chance_level(tmp_path):
    records = when(seen=["Tarn lighthouse"]), question(["daily"], id="2", seen=["Ferry", "Herring"])
    figures = build(tmp_path, PAGES, *records, positives="seen").result.statistics
    assert (figures.coverage, figures.chance_coverage) == (100, 50)
    assert build(tmp_path, PAGES, *records).result.statistics.chance_coverage is None


@pytest.mark.parametrize("ranked", [False, True])
def test_a_match_below_the_minimum_is_neither_positive_nor_negative(tmp_path, ranked):
    options = {"run": trec(tmp_path, ["Herring", "Ferry"])} if ranked else {}
    built = build(tmp_path, PAGES, when(clicked=["Herring", "Ferry"]), min_support=0.5, **options)
    assert (built.titles, built.roles["Herring"], built.misses) == (["Ferry"], "unused", [("low_support", "Herring")])
    assert (built.manifest["settings"]["min_support"], built.manifest["settings"]["judge"]) == (0.5, "words")
    assert "|min_support:0.5|judge:words|" in built.manifest["signature"]
