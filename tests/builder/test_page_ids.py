"""Gold pages that a benchmark names by a page id or a revision."""

from dataclasses import replace

import pytest

from ambigqa_evidence import build_evidence, diff_evidence, read_evidence, read_provenance
from ambigqa_evidence.evaluation.diff import change_reasons
from tests.dumps import HEADER, TRAILER, page, page_xml, redirect
from tests.questions import build, write_questions

pytestmark = pytest.mark.filterwarnings("ignore::ambigqa_evidence.errors.InputWarning")

WIKI = "https://en.wikipedia.org"
PAGES = [
    page("Mill", "A band from Velm."),
    page("Mill (building)", "Ivo Brandt built the mill."),
    page("Quay", "A quay."),
    page("Weir", "A weir."),
    redirect("Dam", "Weir"),
]


def kilt(id="1", **pages):
    provenance = [{"title": title, "wikipedia_id": str(number)} for title, number in pages.items()]
    return {"id": id, "input": "Who built the mill?", "output": [{"answer": "Ivo Brandt", "provenance": provenance}]}


def linking(*addresses, id="1"):
    return {"id": id, "question": "Who built the mill?", "answer": ["Ivo Brandt"], "gold_pages": list(addresses)}


def warns(built, words):
    return any(words in warning for warning in built.result.warnings)


def test_an_id_finds_a_page_that_moved_and_not_the_stranger_under_its_title(tmp_path):
    built = build(tmp_path, PAGES, kilt(Mill=2, Quay=3, Dam=4))
    assert built.titles == ["Mill (building)", "Quay", "Weir"]
    assert [each["has_moved"] for each in built.provenance[0]["gold_pages"]] == [True, False, True]
    assert (built.manifest["counts"]["gold_pages_moved"], built.result.statistics.coverage) == (2, 100)
    assert warns(built, "2 of 3 gold pages have moved")


def test_a_page_that_is_gone_is_missing_though_its_title_is_taken(tmp_path):
    built = build(tmp_path, PAGES, kilt(Mill=77, Quay=3, Weir=4))
    assert (built.titles, built.skipped) == (["Quay", "Weir"], {"Mill": "replaced"})
    assert built.result.statistics.all_gold_pages == 0


@pytest.mark.parametrize("ids", [(4, 1, 2), (70, 80, 90), (1, 4, 90)])
def test_titles_decide_if_most_ids_disagree(tmp_path, ids):
    built = build(tmp_path, PAGES, kilt(**dict(zip(("Mill", "Quay", "Weir"), ids, strict=True))))
    assert built.titles == ["Mill", "Quay", "Weir"]
    assert built.manifest["counts"]["gold_pages_with_unused_id"] == 3
    assert warns(built, "go by their titles")


def test_an_address_with_only_a_page_id(tmp_path):
    built = build(
        tmp_path, PAGES, linking(f"{WIKI}/wiki/Quay", f"{WIKI}/?curid=2"), linking(f"{WIKI}/?curid=9", id="2")
    )
    assert built.roles == {"Quay": "positive", "Mill (building)": "positive"}
    assert [each["reason"] for each in built.provenance[1]["skipped"]] == ["not_in_dump"]
    assert built.result.statistics.all_gold_pages == 50


def test_each_question_gets_the_revision_that_it_names(tmp_path):
    old = page("Mill", "Ivo Brandt built the mill.", id=1, revision_id=10)
    new = page_xml(replace(old, wikitext="A ruin.", revision_id=20))
    history = page_xml(old).removesuffix("  </page>\n") + new[new.index("    <revision>") :]
    (tmp_path / "history.xml").write_text(HEADER + history + TRAILER)
    records = [linking(f"{WIKI}/w/index.php?title=Mill&oldid={number}", id=str(number)) for number in (10, 20, 15)]
    questions = write_questions(tmp_path / "dev.json", records)
    (result,) = build_evidence(tmp_path / "history.xml", questions, tmp_path / "out")
    assert [each.markdown[0].split("\n")[-1] for each in read_evidence(result.evidence)] == [
        old.wikitext,
        "A ruin.",
        "A ruin.",
    ]
    assert [each.articles[0].revision_id for each in read_provenance(result.provenance)] == [10, 20, 20]
    assert any("lacks 1 of the 3 revisions" in warning for warning in result.warnings)


def test_diff_tells_a_replaced_page_from_an_edited_one(tmp_path):
    before = [page("Mill", "Ivo Brandt built the mill."), page("Quay", "A quay."), page("Weir", "A {{dam}}.")]
    after = [
        page("Mill", "A song that names Ivo Brandt.", id=9),
        page("Quay", "A long quay.", revision_id=5),
        before[2],
    ]
    for name, pages, templates in (("a", before, None), ("b", after, {"dam": lambda call: "dam"})):
        (tmp_path / name).mkdir()
        build(tmp_path / name, pages, linking("Mill", "Quay", "Weir"), templates=templates)
    (change,) = diff_evidence(tmp_path / "a/out", tmp_path / "b/out").changes
    assert change.text_causes == {"Mill": "replaced", "Quay": "edited", "Weir": "rendered"}
    assert change_reasons(change)[:3] == [
        '"Ivo Brandt" was supported by Mill, a title that another page has taken',
        "Mill was replaced by another page of this title",
        "Quay was edited",
    ]
