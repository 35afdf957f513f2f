"""What the page shows."""

from pathlib import Path

import pytest

import ambigqa_evidence
from ambigqa_evidence import SkippedTitle
from tests.evaluation.samples import (
    MILL,
    QUAY,
    SAMPLE,
    TABLE,
    evidence,
    multi,
    single,
    without_answers,
    write,
    write_with_provenance,
)
from tests.report.browsing import listed, open_first, squeezed

MARKUP = "</script><!--<script><img src=x onerror=document.title=1>\"'&amp;{{ 7 * 7 }}\u2028end"


def test_statistics_stand_beside_the_releases(show, tmp_path):
    table = " ".join(show(write_with_provenance(tmp_path)).inner_text("#coverage").split())
    assert "dev 44.4 50.0 25.0 Published release, from another dump (2020-02-01) train 78.2 80.1 77.1" in table


def test_a_question_opens_to_its_answers_and_causes(show, tmp_path):
    page = show(write_with_provenance(tmp_path))
    text = open_first(page).inner_text()
    assert page.locator("mark").all_text_contents() == ["1871", "Inès Varro"]
    assert "only in a table, infobox or other dropped markup (Tarn Mill)" in text
    assert "Positive (taken as evidence), clicked by an annotator 21 words · BM25 2.5" in squeezed(text)
    assert "--tables recovers such answers." in text
    assert page.locator(".support").count() == 1  # another spelling has none


def test_search_and_filters(show, tmp_path):
    page = show(write_with_provenance(tmp_path), write(tmp_path, without_answers(SAMPLE[:2]), "test"))
    page.fill("#search", "INÈS tarn")
    assert listed(page) == ["When did Tarn Mill open?"]
    page.fill("#search", "sable")
    assert listed(page)[:2] == ["How many wards has Sable Quay?", "When did Tarn Mill open?"]
    page.click("[data-cause=page_not_in_dump]")
    assert listed(page) == ["How many wards has Sable Quay?"]
    page.select_option("#show", "all")
    assert listed(page) == ["Which river runs by Tarn Mill?"]
    page.select_option("#show", "")
    page.select_option("#file", "test")
    assert page.inner_text("#count") == "2 of 3"


def test_a_file_without_answers_shows_its_articles(show, tmp_path):
    page = show(write(tmp_path, without_answers()))
    assert page.locator("#coverage, #misses, .badge").count() == 0
    assert "Sable Quay" in open_first(page).inner_text()


def test_markup_in_the_data_stays_text(show, tmp_path):
    records = [evidence(MARKUP, MARKUP, [multi(f"Vell={MARKUP}"), single(MARKUP)], f"# {MARKUP}\n\n{MARKUP} Vell")]
    page = show(write(tmp_path, records))
    open_first(page)
    assert listed(page) == [MARKUP]
    for part in ("summary code", ".answer .note"):
        assert page.locator(part).first.text_content() == MARKUP
    title = " ".join(MARKUP.split())
    assert [page.locator(part).first.text_content() for part in ("cite", ".article p")] == [title, title]
    page.click("text=Read in the article")
    assert page.locator("#reader-text p").text_content() == f"{MARKUP} Vell"
    page.reload()  # the id is now in the address
    assert page.locator("#reader-title").text_content() == title
    assert (page.locator("img").count(), page.locator("script:not([type])").count()) == (0, 1)


def test_thousands_of_questions_make_few_elements(show, tmp_path):
    records = (evidence(f"q{number}", f"Mill {number}?", [single("Vell")], MILL) for number in range(2000))
    page = show(write(tmp_path, records))
    assert page.locator("*").count() < 1000
    page.click("#more")
    assert len(listed(page)) == 100
    page.reload()
    assert len(listed(page)) == 100
    page.fill("#search", "q1999")
    assert "stands on the Vell" in open_first(page).inner_text()
    assert listed(page) == ["Mill 1999?"]


def test_a_phone_shows_ids_and_build_names_and_nothing_overflows(show, tmp_path):
    records = [evidence("9" * 90, "Q" * 200, [single("Ada Thorne")], TABLE)]
    page = show(write(tmp_path / ("n" * 80), records), write(tmp_path / "new", records))
    page.set_viewport_size({"width": 340, "height": 700})
    open_first(page)
    assert squeezed(page.inner_text("summary .labels")) == f"{'n' * 80} new {'9' * 90}"
    assert page.evaluate("document.documentElement.scrollWidth") == 340


def test_the_headline_is_a_mean_over_questions_with_its_interval(show, tmp_path):
    page = show(write(tmp_path))
    tile = squeezed(page.inner_text("#tile-coverage"))
    assert "44.4% 95% interval 0.0 to 100.0 Answer by answer: 2 of 6, or 33.3% The mean over questions" in tile
    assert "95% interval" in page.inner_text("#tile-supported_coverage")
    assert "the exact matcher" in page.inner_text("header")


@pytest.mark.parametrize(
    "query", ["1871-1904", "miller's", "Millers", "rebuilt weir", "ÖLAND", "1871 – 1904", "-5"], ids=str
)
def test_search_ignores_the_kind_of_dash_apostrophe_and_accent(show, tmp_path, query):
    wanted = evidence("-5", "Who was the miller’s heir, 1871–1904?", [multi("Oland=Who?|Who rebuilt the weir?")], QUAY)
    page = show(write(tmp_path, [SAMPLE[1], wanted]))
    page.fill("#search", query)
    assert listed(page) == [wanted.question.text]


def test_search_finds_skipped_and_redirected_titles(show, tmp_path):
    page = show(write_with_provenance(tmp_path))
    page.fill("#search", "river sable wards")
    assert listed(page) == ["Which river runs by Tarn Mill?"]
    assert "Sable wards" in open_first(page).inner_text()
    page.fill("#search", "old tarn")
    assert len(listed(page)) == 2


def test_an_answer_in_a_table_has_its_row_and_headers(show, tmp_path):
    page = show(write(tmp_path, [evidence("1", "Who kept the weir in 1840?", [single("Ada Thorne")], TABLE)]))
    assert "|" not in open_first(page).inner_text()
    assert squeezed(page.inner_text("blockquote table")) == "Year 1840 Keeper Ada Thorne"
    page.click("text=Read in the article")
    assert page.locator("#reader th").all_inner_texts() == ["Year", "Keeper"]
    assert page.inner_text("#reader td mark") == "Ada Thorne"


def test_a_whole_article_marks_every_answer_and_starts_at_the_chosen_one(show, tmp_path):
    article = "# 𝔚eir 🌊\n\nThe Vell 🌊 runs.\n\n* Osk\n\n## Rivers\n\nThe river that feeds the weir is the Vell."
    page = show(write(tmp_path, [evidence("1", "Which river feeds the weir?", [multi("Vell", "Osk")], article)]))
    open_first(page)
    page.click("text=Read in the article")
    assert page.locator("#reader mark").all_inner_texts() == ["Vell", "Osk", "Vell"]
    assert page.inner_text("#reader-count") == "Match 3 of 3"
    page.click("#next-mark")
    assert page.inner_text("#reader-count") == "Match 1 of 3"


def test_past_the_limit_an_article_is_a_link_to_its_revision(show, tmp_path):
    page = show(write_with_provenance(tmp_path), embed=0)
    open_first(page)
    assert page.get_attribute("blockquote a", "href") == "https://en.wikipedia.org/wiki/Tarn_Mill?oldid=10"
    assert "0 of the 2 articles whole, within a limit of 0 MB" in squeezed(page.inner_text("footer"))


def test_articles_with_answers_are_embedded_first(show, tmp_path):
    page = show(write(tmp_path, [SAMPLE[2], SAMPLE[1]]), embed=(len(MILL) + 20) / 1e6)
    for summary in page.locator("summary").all():
        summary.click()
    assert page.locator(".article button").all_inner_texts() == ["Tarn Mill"]


def test_two_builds_stand_side_by_side(show, tmp_path):
    reopened = evidence("-71", SAMPLE[0].question.text, SAMPLE[0].question.annotations, f"{MILL} It reopened in 1904.")
    page = show(write_with_provenance(tmp_path / "old"), write(tmp_path / "new", [SAMPLE[1], reopened]))
    assert page.inner_text("#count") == "3 of 3"
    assert page.locator("[data-cause=other_spelling] .count").all_inner_texts() == ["1", "1"]
    assert "Coverage 66.7 83.3 +16.7 0.0 to +33.3" in squeezed(page.inner_text(".comparison"))
    page.click("[data-change=unpaired]")
    assert listed(page) == ["How many wards has Sable Quay?"]
    page.select_option("#change", "changed")
    assert listed(page) == ["When did Tarn Mill open?"]
    assert '"1904" is now found in Tarn Mill, whose text changed' in open_first(page).inner_text()
    assert [squeezed(each) for each in page.locator(".side .heading").all_inner_texts()] == ["old 1 of 3", "new 2 of 3"]
    assert "Sable Quaywent" in page.locator(".side").first.text_content()


def test_other_questions_with_the_same_ids_are_not_compared(show, tmp_path):
    page = show(*(write(tmp_path, [evidence("1", name, [single("Vell")], MILL)], name) for name in ("one", "other")))
    page.locator("summary").last.click()
    page.reload()
    assert (page.locator(".comparison").count(), page.inner_text("details[open] .text")) == (0, "other")


def test_right_to_left_text_and_the_caveat_on_support(show, tmp_path):
    article = "# طاحونة\n\nTarn هي طاحونة قديمة على نهر فيل."
    page = show(write(tmp_path, [evidence("1", "على أي نهر تقع الطاحونة؟", [single("فيل")], article)]), language="ar")
    assert "English" in open_first(page).inner_text()
    assert "English" in page.inner_text("#tile-supported_coverage")
    assert [page.get_attribute(part, "dir") for part in ("summary .text", "blockquote p")] == ["rtl", "rtl"]
    assert page.get_attribute("blockquote p", "lang") == "ar"


def test_a_cause_counts_its_answers_and_its_questions(show, tmp_path):
    page = show(write_with_provenance(tmp_path))
    page.click("[data-cause=page_not_in_dump]")
    assert page.inner_text("#count") == "2 answers in 1 question"


def test_matches_without_support_are_listed_weakest_first(show, tmp_path):
    article = "# Tarn Mill\n\nTarn Mill has a wheel, which Ivo Brandt painted.\n\nGulls nest on 7 roofs."
    questions = {"Who sold the wheel of the ferry?": "Ivo Brandt", "Who was the king of Osk?": "7"}
    page = show(write(tmp_path, [evidence(text, text, [single(each)], article) for text, each in questions.items()]))
    page.select_option("#show", "unsupported")
    supports = [float(text.split()[-1]) for text in page.locator("summary .support").all_text_contents()]
    assert listed(page) == list(questions)[::-1]
    assert supports[0] < supports[1] < 0.5


def test_missing_gold_pages_stand_out_and_skipped_links_are_folded(show, tmp_path):
    links = [SkippedTitle(f"Link {number}", "outlink", "not_in_dump") for number in range(40)]
    page = show(write_with_provenance(tmp_path, skipped=(*links, SkippedTitle("Osk Ferry", "gold", "not_in_dump"))))
    text = squeezed(open_first(page).inner_text()).lower()
    assert "missing gold pages a gold page of the benchmark: the dump has no page of this title osk ferry" in text
    assert ("40 titles linked from" in text, "link 7" in text) == (True, False)
    page.click("text=40 titles")
    assert "Link 7" in page.inner_text(".opened")


def test_no_advice_to_do_what_the_build_did(show, cli, tmp_path):
    demo = Path(ambigqa_evidence.__file__).parent / "demo" / "inputs"
    inputs = "--dump", demo / "demo.xml", "--questions", demo / "demo.json"
    assert cli("build", *inputs, "--matcher", "lenient", "--workers", "1", "-o", tmp_path / "built").code == 0
    text = show(tmp_path / "built").text_content("#misses")
    assert ("only in another spelling" in text, "--matcher lenient" in text) == (True, False)


def test_the_headline_explains_its_terms(show, tmp_path):
    text = squeezed(show(write(tmp_path)).inner_text("main"))
    assert all(term in text for term in ("F1 scores a list", "candidates of another: the pages", "A chance level is"))
