import pytest

from tests.render.helpers import html, markdown


def shown(wikitext):
    """The Markdown's lines, without empty ones and the rule under a header."""
    return [line for line in markdown(wikitext, tables=True).split("\n") if line and not line.startswith("| ---")]


def test_both_forms_of_a_table():
    wikitext = "Before.\n{| class=a\n|+Floods\n!Year!!Level\n|-\n| align=right |1840||[[Metre|4 m]] <x>\n|}\nAfter."
    assert markdown(wikitext, tables=True) == (
        "Before.\n\nFloods\n\n| Year | Level |\n| --- | --- |\n| 1840 | 4 m <x> |\n\nAfter."
    )
    assert html(wikitext, tables=True) == (
        "Before.\n\nFloods\n\n<table><tr><th>Year</th><th>Level</th></tr>"
        "<tr><td>1840</td><td>4 m &lt;x&gt;</td></tr></table>\n\nAfter."
    )


@pytest.mark.parametrize(
    ("rows", "lines"),
    [
        ("!A!!B!!C\n|-\n|rowspan=2|a||b||c\n|-\n|colspan='2'|d", ["| A | B | C |", "| a | b | c |", "| a | d | d |"]),
        ("!A!!B\n|-\n|a||rowspan=9|b\n|-\n|c", ["| A | B |", "| a | b |", "| c | b |"]),
        ("!rowspan=2|A!!colspan=2|B\n|-\n!C!!D\n|-\n|a||b||c", ["| A | B C | B D |", "| a | b | c |"]),
        ("!rowspan=2|A!!colspan=2|B\n|-\n|C||D\n|-\n|a||b||c", ["| A | B C | B D |", "| a | b | c |"]),
        ("!colspan=2|T\n|-\n!A!!B\n|-\n!colspan=99|S\n|-\n!a\n|b", ["T", "| A | B |", "| S |  |", "| a | b |"]),
        ("|'''A'''||'''B'''\n|-\n|a||b", ["| A | B |", "| a | b |"]),
        ("|a||b\n|-\n|c", ["|  |  |", "| a | b |", "| c |  |"]),
        ("!A!!Ref.!!B\n|-\n|a||<ref>b</ref>||c\n|-\n| || ||", ["| A | B |", "| a | c |"]),
        ("!A<br>B!!C\n|-\n|a<br>b<br>(c)\n|\n*d\n*e", ["| A B | C |", "| a, b (c) | d, e |"]),
        (
            "!A!!B\n|-\n|rowspan=2 {{won}}||a&#124;b\n|-\n|''-1''",
            ["| A | B |", "| Won | a¦b |", "| Won | -1 |"],
        ),
        ("!A!!B\n|-\n|a||b\n{|\n!C!!D\n|-\n|c||d\n|}", ["| A | B |", "| a | b |", "| C | D |", "| c | d |"]),
        ("|\n*a\n*b\n|\n===C===\n*d", ["* a", "* b", "### C", "* d"]),
        ("!A!!B\n|-\n!a!!b\n|-\n!c!!d", ["| A | B |", "| a | b |", "| c | d |"]),
        ("!A!!B\n|-\n!a\n|\n|-\n!c\n|d", ["| A | B |", "| a |  |", "| c | d |"]),
        ("!A!!B\n|-\n! !!km\n|-\n|a||b", ["| A | B km |", "| a | b |"]),
        ("|'''a'''||'''b'''", ["|  |  |", "| a | b |"]),
        ("!A!!B\n|- style=display:none\n|a||b\n|-\n|c||d", ["| A | B |", "| c | d |"]),
        ("!A!!B\n|-\n|colspan=2{{won}}\n|-\n|a||b", ["| A | B |", "| Won |  |", "| a | b |"]),
        ("!A!!B\n|-\n|Rudd Jr.<br>Oake||U.S.<br>U.K.", ["| A | B |", "| Rudd Jr., Oake | U.S., U.K. |"]),
        ("|A boxed note.", ["A boxed note."]),
    ],
)
def test_rows_read_alone(rows, lines):
    assert shown(f"{{|\n{rows}\n|}}") == lines


def test_html_tables():
    wikitext = "<table><tr><th>A<th>B</tr>\n<tr><td rowspan=2>a</td><td>b</td><tr><td>c</table>"
    assert shown(wikitext) == ["| A | B |", "| a | b |", "| a | c |"]


def test_navigation_stays_out():
    assert shown("{| class=navbox\n|a||b\n|}") == []


def test_spans_cannot_blow_a_table_up():
    text = "a" * 5000
    lines = shown(f"{{|\n|rowspan=500|{text}||b" + "\n|-\n|c" * 400 + "\n|}")
    assert lines == [f"* {text}: b", *["* c"] * 400]


def test_infoboxes_are_labelled_lines_without_layout():
    wikitext = """{{Infobox weir
| name = Vell Weir | image = Vell.jpg | image_size = 200 | caption = From the bank | pushpin_map = Orlen | latd = 52
| emblem = Crest.svg | opened_date = {{start date|1840|5|2}}<ref>a</ref>
| closed = <!-- never --> | source = <ref>b</ref>
| leader_title1 = Keeper | leader_name1 = [[Ada Thorne|A. Thorne]]
| builders = {{ubl|J. Rudd|M. Oake}} | area_km2 = 3
| rivers =
* Vell
* Lode
| module = {{Infobox lock|embed=yes|gates=4}}
}}'''Vell Weir''' is old."""
    assert shown(wikitext) == [
        "* Name: Vell Weir",
        "* Opened date: May 2, 1840",
        "* Keeper: A. Thorne",
        "* Builders: J. Rudd, M. Oake",
        "* Area: 3 km2 (1.2 sq mi)",
        "* Rivers: Vell, Lode",
        "* Gates: 4",
        "Vell Weir is old.",
    ]


def test_facts_are_not_taken_for_layout():
    wikitext = "{{Infobox serial|showrunner=J. Rudd|show_map=yes|coordinator=M. Oake|coordinates_region=GB}}"
    assert shown(wikitext) == ["* Showrunner: J. Rudd", "* Coordinator: M. Oake"]


def test_the_value_tells_a_fact_from_layout_of_the_same_name():
    assert shown("{{Infobox club|body=ff0000|width=200|parts_style=para|name_lang=fr|crest_size=20 px}}") == []
    assert shown("{{Infobox post|body=[[Weir Board]]|width={{cvt|4|m}}|batting style=Left hand}}") == [
        "* Body: Weir Board",
        "* Width: 4 m (13 ft)",
        "* Batting style: Left hand",
    ]


def test_a_blank_field_takes_its_label_along():
    assert shown("{{Infobox town|leader_title=Keeper|leader_name=|record=|record_label=Weir}}") == [
        "* Record label: Weir"
    ]


@pytest.mark.parametrize(
    ("fields", "lines"),
    [
        ("population_2000=5|pop2010=9|term2=Short", ["Population 2000: 5", "Population 2010: 9", "Term: Short"]),
        ("combatant1=Vell|casualties2=300", ["Combatant (side A): Vell", "Casualties (side B): 300"]),
        ("commander1=Ada Thorne", ["Commander: Ada Thorne"]),
        ("discovery=yes|electrified=No|label_position=left|color=#121849; border: 2px solid", ["Electrified: No"]),
    ],
)
def test_labels_keep_years_and_sides_but_switches_go(fields, lines):
    assert shown(f"{{{{Infobox weir|{fields}}}}}") == [f"* {line}" for line in lines]


def test_infoboxes_written_as_tables():
    assert shown("{| class=infobox\n!colspan=2|Vell\n|-\n!Built:\n|1840\n|}") == ["* Vell", "* Built: 1840"]


EPISODE = "{{Episode list|Title=Ebb|EpisodeNumber=1|DirectedBy=A. Thorne|ShortSummary=The lock\nfails.}}"


@pytest.mark.parametrize(
    "wikitext",
    [
        f"{{{{Episode table|overall=5|director=|title=20|episodes=\n{EPISODE}\n}}}}",
        f"{{{{Episode table|overall=5|director=|title=20}}}}\n{EPISODE}\n|}}",
        f"{{| class=wikitable\n!No.!!Title!!Directed by\n{EPISODE}\n|}}",
    ],
)
def test_episode_lists(wikitext):
    assert shown(wikitext) == ["| No. | Title | Directed by | Summary |", '| 1 | "Ebb" | A. Thorne | The lock fails. |']
    assert markdown(wikitext) == ""


def test_a_module_gives_what_its_template_does():
    invoked = EPISODE.replace("Episode list", "#invoke:Episode list|sublist|Vell season 1")
    assert shown(invoked)[1] == shown(EPISODE)[1]


def test_an_episodes_writers():
    episode = "{{Episode list|Title=Ebb|WrittenBy={{StoryTeleplay|s=J. Rudd|t=M. Oake}}}}"
    assert shown(f"{{|\n!Title!!By\n{episode}\n|}}")[1] == '| "Ebb" | Story by: J. Rudd; Teleplay by: M. Oake |'


def test_track_listings():
    wikitext = (
        "{{Track listing|headline=Side one|all_writing=J. Rudd|extra_column=Singer|total_length=5:10"
        "|title10=Flow|length10=3:10|title2=Ebb|note2=live|extra2=M. Oake|length2=2:00}}"
    )
    assert shown(wikitext) == [
        "All tracks are written by J. Rudd.",
        "Side one",
        "| No. | Title | Singer | Length |",
        '| 2 | "Ebb" (live) | M. Oake | 2:00 |',
        '| 10 | "Flow" |  | 3:10 |',
        "|  | Total length |  | 5:10 |",
    ]


@pytest.mark.parametrize(
    ("wikitext", "lines"),
    [
        (
            "{{Fs start}}\n{{Fs player|no=1|pos=GK|name=J. Rudd}}\n{{Fs mid}}\n{{Fs end}}",
            ["| No. | Pos. | Player |", "| 1 | GK | J. Rudd |"],
        ),
        (
            "{{Election box begin|title=1840}}\n{{Election box candidate|party=Weir|candidate=M. Oake|votes=9}}\n"
            "{{Election box turnout|votes=12}}\n{{Election box end}}",
            ["1840", "| Party | Candidate | Votes |", "| Weir | M. Oake | 9 |", "|  | Turnout | 12 |"],
        ),
        (
            "{{Series overview|color2=#fff|episodes10=6|start10A=1999|episodes2=8|start2=1991}}",
            ["| Season | Episodes | First released |", "| 2 | 8 | 1991 |", "| 10 | 6 |  |", "| 10A |  | 1999 |"],
        ),
        ("{{Awards table}}\n|-\n|1840||Ebb\n{{end}}", ["| Year | Nominee / work |", "| 1840 | Ebb |"]),
        ("{{Football box|team1=Vell|score=2–1|team2=Lode}}", ["| Home | Score | Away |", "| Vell | 2–1 | Lode |"]),
        ("{{Historical populations|1840|310}}", ["Historical population", "| Year | Pop. |", "| 1840 | 310 |"]),
        (
            "{{Album ratings|rev1=Gazette|rev1Score=B}}",
            ["Professional ratings", "| Source | Rating |", "| Gazette | B |"],
        ),
    ],
)
def test_tables_that_templates_build(wikitext, lines):
    assert shown(wikitext) == lines
    assert markdown(wikitext) == ""
