"""The page's address, history and focus."""

from itertools import pairwise

from tests.evaluation.samples import MILL, evidence, single, write, write_with_provenance
from tests.report.browsing import listed, open_first


def view(page):
    controls = [page.input_value(name) for name in ("#search", "#show")]
    opened = page.locator("details[open] .text").all_text_contents()
    return controls, listed(page), opened, page.is_visible("#reader")


def focused(page):
    return page.evaluate("document.activeElement.querySelector('.text')?.textContent ?? document.activeElement.id")


def test_back_forward_reload_and_a_link_show_each_step(show, tmp_path):
    page = show(write_with_provenance(tmp_path))
    steps = [
        lambda: None,
        lambda: page.locator("#search").press_sequentially("tarn mill"),
        lambda: page.select_option("#show", "some"),
        lambda: open_first(page),
        lambda: page.click("text=Read in the article"),
        lambda: page.click("#close"),
    ]
    history = [(step(), page.url, view(page))[1:] for step in steps]
    assert all(one != other for one, other in pairwise(history))
    for move, expected in [(page.go_back, history[-2::-1]), (page.go_forward, history[1:])]:
        for url, shown in expected:
            move()
            assert (page.url, view(page)) == (url, shown)
    for url, shown in history[:-1]:
        page.goto(url)
        page.reload()
        assert view(page) == shown


def test_a_link_reaches_a_question_far_down_the_list(show, tmp_path):
    page = show(write(tmp_path, [evidence(f"q{n}", f"Mill {n}?", [single("Vell")], MILL) for n in range(80)]))
    page.goto(f"{page.url}#open=q70")
    page.reload()
    assert focused(page) == "Mill 70?"
    assert 0 <= page.locator("details[open]").bounding_box()["y"] < page.viewport_size["height"]


def test_an_address_of_another_report_shows_everything(show, tmp_path):
    page = show(write(tmp_path))
    page.goto(f"{page.url}#open=x&show=y&file=z&rows=-3&of=72&in=dev&article=9&at=%")
    assert view(page)[2:] == ([], False)
    assert len(listed(page)) == 3


def test_the_focus_follows_the_keyboard(show, tmp_path):
    page, question = show(write_with_provenance(tmp_path)), "When did Tarn Mill open?"
    page.focus("[data-cause=dropped_markup]")
    page.keyboard.press("Enter")
    assert focused(page) == question
    page.keyboard.press("Enter")
    assert (focused(page), view(page)[2]) == (question, [question])
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert focused(page) == "reader-text"
    page.keyboard.press("Escape")
    page.wait_for_url(lambda url: "article" not in url.partition("#")[2])
    assert page.evaluate("document.activeElement.textContent") == "Read in the article"
    page.go_back(), page.go_back(), page.go_back()
    assert (focused(page), view(page)[2]) == (question, [])
    page.go_back()
    assert focused(page) == "questions-heading"


def test_closing_a_linked_question_keeps_the_place(show, tmp_path):
    page = show(write(tmp_path, [evidence(f"q{n}", f"Mill {n}?", [single("Vell")], MILL) for n in range(80)]))
    page.goto(f"{page.url}#open=q70")
    page.reload()
    page.keyboard.press("Enter")
    assert (focused(page), view(page)[2]) == ("Mill 70?", [])
    assert 0 <= page.locator("summary").nth(70).bounding_box()["y"] < page.viewport_size["height"]


def test_a_link_to_a_question_that_is_not_listed_says_why(show, tmp_path):
    page = show(write(tmp_path))
    page.goto(f"{page.url}#open=<b>x&open=72&show=none")
    assert page.inner_text("#unlisted") == (
        "This report has no question with the id “<b>x”. The search or a filter hides the question “72”."
    )
    page.select_option("#show", "all")
    assert not page.is_visible("#unlisted")
