"""What a build knew about its questions survives `condense`."""

import json

import pytest

from ambigqa_evidence import InputWarning, build_evidence, measure_evidence, read_evidence
from ambigqa_evidence.condense import condense_evidence, coverage_curve

pytestmark = pytest.mark.filterwarnings("error::ambigqa_evidence.InputWarning")
FILLER = " Der Fluss führt im Frühjahr viel Wasser." * 30


@pytest.fixture
def built(tmp_path):
    pages = {"Salzkai": f"Der Salzkai ist 1.250 Meter lang.{FILLER}", "Orlen": f"Orlen ist eine Mühle.{FILLER}"}
    xml = "".join(
        f"<page><title>{title}</title><id>{number}</id><revision><text>{text}</text></revision></page>"
        for number, (title, text) in enumerate(pages.items(), 1)
    )
    (tmp_path / "wiki.xml").write_text(f'<mediawiki xml:lang="de">{xml}</mediawiki>', encoding="utf-8")
    questions = [
        {"id": "1", "question": "Wie lang ist der Salzkai?", "answers": ["1250 Meter"], "pages": ["Salzkai"]},
        {"id": "2", "question": "Ist Orlen eine Mühle?", "answers": ["yes"], "pages": ["Orlen"]},
    ]
    (tmp_path / "dev.jsonl").write_text("\n".join(map(json.dumps, questions)))
    with pytest.warns(InputWarning, match="gold pages only"):
        build_evidence(
            tmp_path / "wiki.xml",
            tmp_path / "dev.jsonl",
            tmp_path / "full",
            matcher="lenient",
            fields={"pages": "pages"},
        )
    return tmp_path / "full"


@pytest.mark.parametrize(("words", "output"), [(1000, "short"), (20, "short"), (20, "renamed.json")])
def test_gold_pages_and_language_carry_on(built, words, output):
    (done,) = condense_evidence(built, built.with_name(output), words=words)
    assert done.shortened == (2 if words == 20 else 0)
    statistics = measure_evidence(done.path, matcher="lenient")
    assert (statistics.coverage, statistics.all_gold_pages, statistics.language) == (100, 100, "de")
    assert done.signature in statistics.signature
    assert [each.question.gold_pages[0].title for each in read_evidence(done.path)] == ["Salzkai", "Orlen"]


def test_the_curve_and_evidence_in_memory_count_as_stats_does(built):
    assert coverage_curve(built, budgets=[20], methods="lead", matcher="lenient").full_coverage == 100
    assert measure_evidence(read_evidence(built), matcher="lenient").coverage == 100
