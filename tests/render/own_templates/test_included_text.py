"""Text that a page takes from another article."""

import pytest

from ambigqa_evidence.model import Page
from tests.own_wiki import render, renderer

WEIR = """{{Infobox dam|name=Weir|height=4}}
[[File:Weir.jpg|thumb|The weir]]
The '''weir''' is {{convert|4|m|ft}} high.<ref>Survey</ref>

It has <section begin=gates />two gates<section end=gates />.

== History ==
It opened in 1887.<noinclude> See below.</noinclude>

* Built
* Mended

=== Floods ===
One came in 1902.

== Fish ==
<section begin="fish" />Eels<section end="fish" /> pass, and<section begin=fish/> trout<section end=fish/>.
"""
PAGES = {
    "Weir": WEIR,
    "Dam": "#REDIRECT [[Weir]]",
    "Season 1": "Filmed abroad. <onlyinclude>It had {{{1|six}}} episodes.</onlyinclude>",
    "Short": "One <section begin=a />two<section end=a /> three.",
    "Ring": "Round {{#lsth:Ring}}",
}
LEAD = "The weir is 4 metres (13 ft) high.\n\nIt has two gates."


@pytest.mark.parametrize(
    ("call", "shown"),
    [
        ("{{:Season 1}}", "It had six episodes."),
        ("{{:season_1|ten}}", "It had ten episodes."),
        ("{{#lst:Weir|gates}}", "two gates"),
        ("{{#section:Dam|fish}}", "Eels trout"),
        ("{{#lstx:Short|a|and}}", "One and three."),
        ("{{#lsth:Weir}}", LEAD),
        ("{{#section-h:Weir|floods}}", "One came in 1902."),
        ("{{Excerpt|Dam}}", LEAD),
        ("{{excerpt|Weir|paragraphs=2}}", "It has two gates."),
        ("{{Excerpt|Weir|History}}", "It opened in 1887.\n\n* Built\n* Mended"),
        ("{{Excerpt|Weir#History|only=list}}", "* Built\n* Mended"),
        ("{{Excerpt|Weir|fragment=gates}}", "two gates"),
        ("<section begin=a />Own<section end=a /> {{#lst:Saltmarsh|a}}", "Own Own"),
    ],
)
def test_what_is_included(call, shown):
    assert render(call, PAGES) == (shown, {})


@pytest.mark.parametrize("call", ["{{:Absent}}", "{{#lst:Absent|a}}", "{{#lst:Weir|absent}}", "{{Excerpt|Absent}}"])
def test_what_cannot_be_included_is_counted(call):
    assert render(f"Before.\n\n{call}\n\nAfter.", PAGES) == ("Before.\n\nAfter.", {"needs another page": 1})
    article = renderer(PAGES, "builtin").render(Page(1, "Saltmarsh", f"Before.\n\n{call}\n\nAfter."))
    assert sum(article.unknown_templates.values()) == 1


def test_a_part_that_includes_itself_ends():
    assert render("{{#lsth:Ring}}", PAGES) == ("Round", {"template loop": 1})


@pytest.mark.parametrize("row", ["Episode list/sublist", "#invoke:Episode list|sublist"])
def test_a_list_of_episodes_takes_the_tables_of_its_seasons(row):
    episode = "{{" + row + "|Season 2\n|EpisodeNumber=7\n|Title=Low Tide\n|OriginalAirDate={{Start date|2004|5|3}}\n}}"
    season = (
        "Filmed.\n<onlyinclude>{{Episode table|overall=|title=|airdate=|episodes=\n" + episode + "\n}}</onlyinclude>"
    )
    text, gaps = render("== Two ==\n{{:Season 2}}", {"Season 2": season}, tables=True)
    assert (text, gaps) == (render("== Two ==\n" + season.removeprefix("Filmed.\n"), {}, tables=True)[0], {})
    assert "Low Tide" in text
    assert "May 3, 2004" in text
