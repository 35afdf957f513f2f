"""Benchmarks with gold pages, and questions without answers."""

import json

import pytest

from ambigqa_evidence import build_evidence, measure_evidence, read_provenance
from ambigqa_evidence.builder.candidates.gather import with_outcomes
from ambigqa_evidence.errors import InputError
from tests.builder.test_ranked import trec
from tests.dumps import page, redirect, write_dump
from tests.questions import build, question, write_questions

PAGES = [
    page("Tarn Mill", "[[Ivo Brandt]] built it by the [[Marsh]], near the [[Old ferry]], [[Gone]] and the [[Quay]]."),
    page("Ivo Brandt", "He was born in Velm. See his [[Tarn Mill]] and the [[Locks]]."),
    page("Marsh", "There is no mill here."),
    page("Ferry", "It sails daily."),
    page("Quay", "It lies in Velm."),
    page("Locks", "* [[Marsh]] {{disambig}}"),
    page("Orchard", "Pears grow here."),
    redirect("Old ferry", "Ferry"),
    redirect("Old mill", "Tarn Mill"),
]


def hop(answer="Velm", pages=("Old mill", "Ivo Brandt"), id="1", text="Where was the mill's builder born?"):
    """A record in HotpotQA's layout."""
    return {"_id": id, "question": text, "answer": answer, "supporting_facts": [[title, 0] for title in pages]}


def sources(built):
    return [(each["source"], each["role"]) for each in built.provenance[0]["articles"]]


def test_gold_pages_are_positives_with_or_without_the_answer(tmp_path):
    built = build(tmp_path, PAGES, hop(), articles=1)
    assert (built.titles, sources(built)) == (["Tarn Mill", "Ivo Brandt"], [("gold", "positive")] * 2)
    assert "add distractors" in built.result.warnings[0]
    (provenance,) = read_provenance(built.result.provenance)
    assert [(each.title, each.article, each.sentences) for each in provenance.gold_pages] == [
        ("Old mill", "Tarn Mill", (0,)),
        ("Ivo Brandt", "Ivo Brandt", (0,)),
    ]


def test_missing_gold_pages_are_counted(tmp_path):
    built = build(tmp_path, PAGES, hop(pages=["Tarn Mill", "Gone", "Locks"]), hop(id="2"))
    counts = built.manifest["counts"]
    assert (counts["gold_pages"], counts["gold_pages_missing"], counts["questions_with_all_gold_pages"]) == (5, 2, 1)
    assert built.misses == [("gold_page_missing", "Gone")]
    assert "2 of 5 gold pages are missing" in built.result.warnings[0]
    assert built.result.statistics.all_gold_pages == measure_evidence(tmp_path / "out").all_gold_pages == 50


def test_a_run_supplies_only_distractors(tmp_path):
    run = trec(tmp_path, ["Quay", "Tarn_Mill", "Marsh", "Ferry"])
    built = build(tmp_path, PAGES, hop(pages=["Tarn Mill"]), run=run, articles=5)
    assert sources(built) == [("gold", "positive"), ("retrieved", "negative"), ("retrieved", "negative")]
    assert (built.roles["Quay"], built.misses) == ("unused", [("not_gold", "Quay")])
    widened = build(tmp_path, PAGES, hop(pages=["Tarn Mill"]), run=run, positives="seen")
    assert widened.titles[:2] == ["Tarn Mill", "Quay"]


def test_yes_and_no_are_not_strings_beside_gold_pages(tmp_path):
    run = trec(tmp_path, ["Marsh"], ["Marsh"])
    built = build(tmp_path, PAGES, hop("No."), hop(id="2"), run=run)
    assert (built.roles["Marsh"], built.misses) == ("negative", [])
    assert built.evidence[0]["annotations"][0]["answer"] == ["No."]
    assert built.result.statistics.coverage == measure_evidence(tmp_path / "out").coverage == 100
    assert build(tmp_path, PAGES, question(["no"], clicked=["Marsh"])).roles == {"Marsh": "positive"}


def test_links_are_distractors(tmp_path):
    built = build(tmp_path, PAGES, hop(), links=True, articles=9)
    assert sorted(built.titles[2:]) == ["Ferry", "Marsh"]
    assert sources(built) == [("gold", "positive")] * 2 + [("outlink", "negative")] * 2
    assert (built.roles["Quay"], built.skipped) == ("unused", {"Gone": "not_in_dump", "Locks": "disambiguation"})
    assert "links:yes" in built.manifest["signature"]


def test_links_serve_clicks_too(tmp_path):
    built = build(tmp_path, PAGES, question(["Ivo Brandt"], clicked=["Tarn Mill"]), links=True, articles=9)
    assert (built.titles[0], sorted(built.titles[1:])) == ("Tarn Mill", ["Ferry", "Marsh", "Quay"])


def test_only_the_likeliest_links_that_exist_are_read(tmp_path):
    fields = [f"Field {number}" for number in range(40)]
    text = " ".join(f"[[{title}]] [[No {title}]]" for title in [*fields, "Builder"])
    pages = [page("Tarn Mill", text), *(page(title, "Barley.") for title in [*fields, "Builder"])]
    built = build(tmp_path, pages, hop(pages=["Tarn Mill"]), links=True)
    assert set(built.roles) == {"Tarn Mill", "Builder", *fields[:19]}


def test_missing_links_are_not_gone_over_again_in_each_round(tmp_path, monkeypatch):
    carried = []

    def counting(pool, outcomes):
        carried.append(len(pool.skipped))
        return with_outcomes(pool, outcomes)

    monkeypatch.setattr("ambigqa_evidence.builder.candidates.links.with_outcomes", counting)
    titles = [f"Field {number}" for number in range(300)]
    pages = [page("Tarn Mill", " ".join(f"[[{title}]]" for title in titles)), page(titles[-1], "Barley.")]
    built = build(tmp_path, pages, hop(pages=["Tarn Mill"]), links=True)
    assert (list(built.skipped), set(built.roles)) == (titles[:-1], {"Tarn Mill", titles[-1]})
    assert sum(carried) < len(titles)


def test_links_need_pages_to_start_from(tmp_path):
    with pytest.raises(InputError, match="--links follows gold or clicked pages"):
        build(tmp_path, PAGES, question(clicked=["Marsh"]), links=True, run=trec(tmp_path, ["Marsh"]))


def test_a_ranking_keeps_asqa_s_clicks_and_sets_ambignq_s_aside(tmp_path):
    run = trec(tmp_path, ["Ferry", "Orchard"])
    record = {
        "ambiguous_question": "Who built the mill?",
        "qa_pairs": [{"question": "Who built Tarn Mill?", "short_answers": ["Ivo Brandt"]}],
        "wikipages": [{"title": "Tarn Mill"}],
    }
    questions = write_questions(tmp_path / "asqa.json", {"dev": {"1": record}})
    (result,) = build_evidence(write_dump(tmp_path, PAGES), questions, tmp_path / "asqa", run=run)
    (provenance,) = read_provenance(result.provenance)
    assert [each.source for each in provenance.articles] == ["clicked", "retrieved", "retrieved"]
    assert result.warnings == ()

    built = build(tmp_path, PAGES, question(clicked=["Tarn Mill"]), run=run)
    assert "Tarn Mill" not in built.roles
    assert "the logs of 1 of 1 questions are set aside for --run" in built.result.warnings[-1]


def test_questions_without_answers_get_the_best_ranks_unlabelled(tmp_path, cli):
    questions = write_questions(tmp_path / "topics.json", [{"id": "1", "question": "What grows?"}])
    run = trec(tmp_path, ["Orchard", "Marsh", "Ferry", "Quay"])
    dump = write_dump(tmp_path, PAGES)
    outcome = cli("build", "--dump", dump, "--questions", questions, "--run", run, "-o", tmp_path, "--workers", 1)
    assert (outcome.code, "coverage" in outcome.out.splitlines()[0]) == (0, False)
    assert "neither answers nor gold pages" in outcome.err
    (provenance,) = read_provenance(tmp_path / "topics.provenance.jsonl")
    assert [(each.title, each.role) for each in provenance.articles] == [
        (title, "unlabelled") for title in ("Orchard", "Marsh", "Ferry")
    ]


def test_fields_name_any_layout_and_urls_name_pages(tmp_path, cli):
    gold = {"wiki": ["https://en.wikipedia.org/wiki/Old_mill#History"], "text": "Ivo Brandt"}
    questions = write_questions(tmp_path / "own.json", [{"ask": "Who built it?", "gold": gold}])
    fields = ("--field", "question=ask", "--field", "answers=gold.text", "--field", "pages=gold.wiki")
    dump = write_dump(tmp_path, PAGES)
    outcome = cli("build", "--dump", dump, "--questions", questions, *fields, "-o", tmp_path, "--workers", 1)
    assert "coverage 100.0%" in outcome.out
    assert "all gold pages for 100.0%" in outcome.out
    manifest = json.loads((tmp_path / "own.manifest.json").read_bytes())
    assert manifest["inputs"]["questions"]["fields"]["pages"] == "gold.wiki"


def test_the_layout_is_named_once(tmp_path, cli):
    questions, dump = write_questions(tmp_path / "dev.json", [hop()]), write_dump(tmp_path, PAGES)
    outcome = cli("build", "--dump", dump, "--questions", questions, "-o", tmp_path, "--workers", 1)
    assert (outcome.out + outcome.err).count("HotpotQA") == 1
