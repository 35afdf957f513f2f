import pytest

from tests.dumps import page, redirect
from tests.questions import build, question

PAGES = [
    page("Mill", "A mill."),
    page("C", "A letter."),
    page("PH", "Acidity."),
    page("Tide: The Return", "A film."),
    page("Salt & Tide", "A book."),
    page("Wait for It ...", "A song."),
    page("Wait for It Again", "A sequel."),
    page("Old Quay", "One quay."),
    page("Old quay", "Any quay."),
    page("List of ferries of the northern isles", "The Petrel sails to [[Holm (isle)|Holm]] in all weathers."),
    page("List of ferries of the southern isles", "The Tern sails to Skerry in summer."),
    page("Race of 15 miles", "Short."),
    page("Race of 150 miles", "Long."),
    page("Category:Mills", "Mills.", namespace=14),
    page("Smith", "A name. {{surname}}"),
    redirect("Smith (disambiguation)", "Smith"),
    redirect("First", "Second"),
    redirect("Second", "Mill#History"),
    redirect("Here", "There"),
    redirect("There", "Here"),
    redirect("Itself", "Itself"),
    redirect("Broken", "Gone"),
    redirect("Mills", "Category:Mills"),
    redirect("The great mill of the north", "Mill"),
    redirect("The great mill of the south", "Mill"),
]
FERRIES = "List of ferries of the ..."


@pytest.mark.parametrize("packaging", ["xml", "multistream"])
def test_logged_titles(tmp_path, packaging):
    expected = {
        "First": "Mill",
        "mill": "Mill",
        "pH": "PH",
        "Old quay": "Old quay",
        "Old_Quay": "Old Quay",
        "Mill#History": "Mill",
        "Mill - Wikipedia - Velm": "Mill",
        "Mill - Wikipedia ...": "Mill",
        "Salt &amp; Tide": "Salt & Tide",
        "https://en.wikipedia.org/wiki/Salt_%26_Tide#Plot": "Salt & Tide",
        "en.m.wikipedia.org/w/index.php?oldid=3&title=Old+Quay": "Old Quay",
        "Tide: The Return": "Tide: The Return",
        "Wait for It ...": "Wait for It ...",
        "List of ferries of the northern ...": "List of ferries of the northern isles",
        "Race of 15 ...": "Race of 15 miles",
        "The great mill of the ...": "Mill",
        FERRIES: "ambiguous_prefix",
        "List of trams ...": "not_in_dump",
        "C# (language)": "not_in_dump",
        "MILL": "not_in_dump",
        "": "not_in_dump",
        "Here": "redirect_loop",
        "Itself": "redirect_loop",
        "Broken": "broken_redirect",
        "Mills": "other_namespace",
        "Category:Mills": "other_namespace",
        "Talk:List of ferries ...": "other_namespace",
        "Mill - Wikiquote": "other_site",
        "File:Mill.jpg - Wikimedia ...": "other_site",
        "https://de.wikipedia.org/wiki/Mill": "other_site",
        "https://example.org/wiki/Mill": "other_site",
        "Smith": "Smith",
        "Smith (disambiguation)": "disambiguation",
    }
    built = build(tmp_path, PAGES, question(seen=expected), packaging=packaging)
    assert {each["title"]: each["article"] for each in built.provenance[0]["resolved"]} | built.skipped == expected


@pytest.mark.parametrize(
    ("snippet", "titles"),
    [
        ("The <b>Tern</b> sails to\nSkerry&nbsp;...", ["List of ferries of the southern isles"]),
        ("sails to Holm", ["List of ferries of the northern isles"]),
        ("List of ferries", []),
        ("Nothing that either page says about weathers", []),
    ],
)
def test_the_snippet_decides_between_pages_even_for_a_click(tmp_path, snippet, titles):
    built = build(tmp_path, PAGES, question(clicked=[FERRIES], seen=[(FERRIES, snippet)]))
    assert built.titles == titles
    assert all(each["source"] == "clicked" for each in built.provenance[0]["articles"])


def test_two_titles_of_one_page_are_one_article(tmp_path):
    assert build(tmp_path, PAGES, question(clicked=["First", "Mill"], seen=["Second"])).titles == ["Mill"]
