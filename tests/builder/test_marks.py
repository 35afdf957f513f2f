"""Support on a benchmark's word, and by a user's own judge."""

import pytest

from ambigqa_evidence import measure_evidence, read_evidence
from ambigqa_evidence.evaluation.stats import statistics_notes
from tests.dumps import page
from tests.questions import build, question

pytestmark = pytest.mark.filterwarnings("ignore::ambigqa_evidence.errors.InputWarning")

TEXT = "Which is the year of birth of the builder of Orlen Mill?"
PAGES = [
    page("Orlen Mill", "Ivo Brandt raised it."),
    page("Ivo Brandt", "A comet shone in 1790. Parish books first name him in 1790, at Velm. He left in 1811."),
]


def hotpot(answer, quoted="The parish books name him first in 1790 in Velm."):
    facts, context = [["Orlen Mill", 0], ["Ivo Brandt", 0]], [["Ivo Brandt", [quoted]]]
    return {"_id": "1", "question": TEXT, "answer": answer, "supporting_facts": facts, "context": context}


def test_an_answer_in_marked_text_is_supported_on_the_word_of_its_benchmark(tmp_path):
    built = build(tmp_path, PAGES, hotpot("1790"), min_support=0.9)
    (found,) = built.provenance[0]["articles"][1]["answers"]
    assert (found["support"], found["judged_by"]) == (1, "benchmark")
    assert built.evidence[0]["articles_plain_text"][1][found["end"] :].startswith(", at Velm")
    files = built.result.evidence
    for statistics in (built.result.statistics, measure_evidence(files), measure_evidence(read_evidence(files))):
        assert (statistics.supported_coverage, statistics.support_caveats) == (100, [])


def test_an_answer_elsewhere_on_a_gold_page_is_left_to_the_judge(tmp_path):
    built = build(tmp_path, PAGES, hotpot("1811"))
    (found,) = built.provenance[0]["articles"][1]["answers"]
    assert found["judged_by"] == "words"
    assert found["support"] < 1


@pytest.mark.parametrize(("pages", "has_caveat"), [(["Orlen Mill", "Ivo Brandt"], True), (["Ivo Brandt"], False)])
def test_multi_hop_questions_without_marks_get_a_caveat(tmp_path, pages, has_caveat):
    links = [f"https://en.wikipedia.org/wiki/{title}" for title in pages]
    built = build(tmp_path, PAGES, {"Prompt": TEXT, "Answer": "1790", "wiki_links": links})
    for statistics in (built.result.statistics, measure_evidence(built.result.evidence)):
        assert any("multi-hop" in note for note in statistics_notes(statistics)) == has_caveat


def test_a_function_judges_a_build_with_workers_and_its_statistics(tmp_path):
    def at_velm(claims):
        return [0.9 if claim.passage[claim.start :].startswith("1790, at Velm") else 0.1 for claim in claims]

    built = build(tmp_path, PAGES, question(["1790"], ["Ivo Brandt"]), judge=at_velm, workers=2)
    (found,) = built.provenance[0]["articles"][0]["answers"]
    assert found["support"] == 0.9
    assert "at_velm" in found["judged_by"]
    statistics = measure_evidence(built.result.evidence, judge=at_velm)
    assert (statistics.supported_coverage, statistics.warnings) == (100, ())
    assert all("at_velm" in part for part in statistics.signature.split("|stats_matcher"))


@pytest.mark.parametrize(
    ("footnote", "cause"),
    [("Tides, p. 1790", ("page_not_in_dump", "Gone")), ("The mill was built in 1790.", ("in_footnote", "Quay"))],
)
def test_a_missing_page_explains_a_miss_before_a_match_without_support(tmp_path, footnote, cause):
    asked = {"question": "When was the mill built?", "answer": "1790", "viewed_doc_titles": ["Quay", "Gone"]}
    assert build(tmp_path, [page("Quay", f"A quay.<ref>{footnote}</ref>")], asked).misses == [cause]
