"""The method, on cases worked out by hand."""

from unittest.mock import ANY

import pytest

from tests.dumps import page, redirect
from tests.questions import build, question

MILL = page("Mill", "A mill.\n== History ==\nIvo Brandt built it.")
OTHERS = [page("Marsh", "Reeds grow here."), page("Ferry", "It sails daily."), page("Quay", "Boats moor at it.")]
OTHER_TITLES = [each.title for each in OTHERS]


def test_a_clicked_positive_comes_first_then_two_negatives(tmp_path):
    built = build(tmp_path, [*OTHERS, MILL], question(clicked=["Marsh", "Mill"], seen=OTHER_TITLES))
    assert built.titles[0] == "Mill"
    assert len(set(built.titles[1:]) & set(OTHER_TITLES)) == 2
    assert list(built.evidence[0]) == ["id", "question", "annotations", "articles_plain_text", "articles_html_text"]
    assert built.evidence[0]["articles_plain_text"][0] == "# Mill\n\nA mill.\n\n## History\n\nIvo Brandt built it."
    first = built.provenance[0]["articles"][0]
    assert (first["page_id"], first["revision_id"], first["source"], first["role"]) == (4, 1004, "clicked", "positive")
    assert first["answers"] == [
        {
            "annotation": 0,
            "answer": 0,
            "alias": "Ivo Brandt",
            "start": 29,
            "end": 39,
            "section": "History",
            "support": ANY,
            "judged_by": "words",
        }
    ]


def test_a_clicked_disambiguation_page_stands_for_its_links(tmp_path):
    pages = [
        page("Works", "* [[Old mill|A mill]]\n* [[Marsh]]\n* [[Gone]]\n* [[Plants]]\nIvo Brandt {{disambig}}"),
        page("Plants", "* [[Ferry]] {{dab}}"),
        redirect("Old mill", "Mill"),
        MILL,
        *OTHERS,
    ]
    built = build(tmp_path, pages, question(clicked=["Works"]))
    assert built.titles == ["Mill", "Marsh"]
    assert built.skipped == {"Works": "disambiguation_expanded", "Gone": "not_in_dump", "Plants": "disambiguation"}


def test_a_disambiguation_page_that_was_only_seen_is_not_expanded(tmp_path):
    built = build(tmp_path, [page("Works", "* [[Marsh]] {{disambig}}"), *OTHERS], question(seen=["Works"]))
    assert (built.titles, built.skipped) == ([], {"Works": "disambiguation"})


def test_an_article_only_seen_that_holds_an_answer_is_neither(tmp_path):
    built = build(tmp_path, [MILL, *OTHERS], question(clicked=["Marsh"], seen=["Mill", "Ferry"]))
    assert sorted(built.titles) == ["Ferry", "Marsh"]
    assert built.roles["Mill"] == "unused"
    assert built.misses == [("seen_not_clicked", "Mill")]


def test_four_positives_all_stay_in_log_order(tmp_path):
    pages = [page(title, "By Ivo Brandt.") for title in "ABCD"]
    assert build(tmp_path, pages + OTHERS, question(clicked="DBCA", seen=OTHER_TITLES)).titles == list("DBCA")


def test_no_positives_give_three_negatives(tmp_path):
    built = build(tmp_path, OTHERS, question(clicked=["Marsh"], seen=OTHER_TITLES))
    assert sorted(built.titles) == sorted(OTHER_TITLES)
    assert sum(each["probability"] for each in built.provenance[0]["articles"]) == pytest.approx(1)
    assert built.misses == [("nowhere", None)]


def test_too_few_negatives_stop_short(tmp_path):
    built = build(tmp_path, [MILL, *OTHERS], question(clicked=["Mill"], seen=["Quay"]))
    assert built.titles == ["Mill", "Quay"]
    assert built.manifest["counts"]["questions_short_of_articles"] == 1


def test_any_annotation_makes_a_positive(tmp_path):
    record = question(["Nobody"], clicked=["Mill"])
    record["annotations"].append({"type": "singleAnswer", "answer": ["I. Brandt", "Ivo Brandt"]})
    built = build(tmp_path, [MILL], record)
    assert (built.roles, built.result.statistics.coverage) == ({"Mill": "positive"}, 100)


@pytest.mark.parametrize(
    ("wikitext", "cause"),
    [
        ("Text.\n{|\n| Ivo Brandt || 1811\n|}", "dropped_markup"),
        ("{{Infobox mill|builder=[[Ivo Brandt]]}}\nText.", "dropped_markup"),
        ("[[File:A.jpg|thumb|Ivo&nbsp;Brandt at work]]\nText.", "in_footnote"),
        ("Text.<ref>As Ivo Brandt wrote.</ref>", "in_footnote"),
        ("Ívo Brandt built it.", "other_spelling"),
        ("[[Ivo Brandt|A mason]] built it.<!-- Ivo Brandt -->", "nowhere"),
    ],
)
def test_the_cause_of_a_miss(tmp_path, wikitext, cause):
    built = build(tmp_path, [page("Mill", wikitext)], question(clicked=["Mill"]))
    assert built.misses == [(cause, None if cause == "nowhere" else "Mill")]


def test_a_missing_clicked_page_is_a_cause_and_a_warning(tmp_path):
    built = build(tmp_path, OTHERS, question(clicked=["Marsh", "Mill"]))
    assert built.misses == [("page_not_in_dump", "Mill")]
    assert "1 of 2 clicked titles (50%) are missing from the dump" in built.result.warnings[0]


def test_logs_without_any_click_are_a_warning(tmp_path):
    (warning,) = build(tmp_path, OTHERS, question(seen=["Marsh"])).result.warnings
    assert warning.startswith("no question has a click")


def test_seen_positives_fill_free_places_by_new_answers(tmp_path):
    texts = {"Clicked": "red", "Again": "red", "One": "green", "Two": "green blue", "Three": "blue"}
    pages = [page(title, text) for title, text in texts.items()] + OTHERS
    record = question(["red", "green", "blue"], clicked=["Clicked"], seen=[*texts, "Marsh"])
    assert build(tmp_path, pages, record, positives="seen").titles == ["Clicked", "Two", "Marsh"]
    crowded = build(tmp_path, pages, record, positives="seen", articles=1)
    assert (crowded.titles, crowded.misses) == (["Clicked"], [("no_room", "One"), ("no_room", "Two")])


def test_tables_can_hold_the_answer(tmp_path):
    pages = [page("Mill", 'Text.\n{| class="wikitable"\n! Builder !! Year\n|-\n| Ivo Brandt || 1811\n|}')]
    built = build(tmp_path, pages, question(clicked=["Mill"]), tables=True)
    assert (built.roles, built.manifest["settings"]["tables"]) == ({"Mill": "positive"}, True)
