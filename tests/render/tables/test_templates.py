"""Templates that make a table, and calls in tables that give nothing."""

import pytest

from ambigqa_evidence.render import render_wikitext
from tests.own_wiki import module, render
from tests.render.helpers import markdown
from tests.render.tables.test_reading import shown

MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]


def test_a_weather_box_has_both_units_and_works_out_the_year():
    fields = "".join(f"|{month} high C=10.0|{month} rain mm=25.4" for month in MONTHS)
    title, _, high, rain, source = shown(f"{{{{Weather box|location=Vell|metric first=y{fields}|source=Survey}}}}")
    assert (title, source) == ("Climate data for Vell", "Source: Survey")
    assert high == "| Mean daily maximum °C (°F) |" + " 10.0 (50.0) |" * 13
    assert rain == "| Average rainfall mm (inches) |" + " 25.4 (1.00) |" * 12 + " 304.8 (12.00) |"


def test_a_weather_box_puts_fahrenheit_first_and_guesses_no_year():
    row = shown("{{center|\n{{Weather box|Jan low C=-5|Feb low C=0}}\n}}")[-1]
    assert row == "| Mean daily minimum °F (°C) | 23 (−5) | 32 (0) |"


@pytest.mark.parametrize(
    ("wikitext", "lines"),
    [
        (
            "{{Bar box|title=Crops|left1=Crop|right1=Share|bars=\n{{bar percent|Oats|red|60.5}}\n}}",
            ["Crops", "| Crop | Share |", "| Oats | 60.5% |"],
        ),
        (
            "{{Bar chart|label_type=Mill|data_type=Sacks|label1=Vell|data1=1200}}",
            ["| Mill | Sacks |", "| Vell | 1,200 |"],
        ),
        ("{{Pie chart|caption=Crops|label1=Oats|value1=60}}", ["Crops", "|  |  |", "| Oats | 60% |"]),
        ("{{Aligned table|cols=2|row1header=y|Mill|Sacks|Vell|12}}", ["| Mill | Sacks |", "| Vell | 12 |"]),
        (
            "{{Largest cities|country=Lode|div_name=Shire|city_1=Vell|div_1=East|pop_1=5200}}",
            ["Largest cities or towns in Lode", "| Rank | Name | Shire | Pop. |", "| 1 | Vell | East | 5,200 |"],
        ),
        (
            "{{Historical populations|1840|1000|1850|1250}}",
            ["Historical population", "| Year | Pop. | ±% |", "| 1840 | 1,000 |  |", "| 1850 | 1,250 | +25.0% |"],
        ),
        (
            "{{4TeamBracket|RD1=Heats|RD1-team1=Vell|RD1-score1=2|RD1-team2=Lode|RD1-score2=1}}",
            ["| Round | Team | Score | Opponent | Opponent's score |", "| Heats | Vell | 2 | Lode | 1 |"],
        ),
        (
            "{{Medals table|gold_NOR=1|silver_FRA=2|silver_VEL=2|name_VEL=Vell}}",
            [
                "| Rank | Nation | Gold | Silver | Bronze | Total |",
                "| 1 | Norway | 1 | 0 | 0 | 1 |",
                "| 2 | France | 0 | 2 | 0 | 2 |",
                "| 2 | Vell | 0 | 2 | 0 | 2 |",
                "|  | Totals | 1 | 4 | 0 | 5 |",
            ],
        ),
        (
            "{{Election box begin}}\n{{Election box gain with party link|winner=Weir|loser=Mill|swing=+2}}\n"
            "{{Election box end}}",
            ["| Party | ±% |", "| Weir gain from Mill | Swing +2 |"],
        ),
        ("{{Clade|label1=Grains|1={{Clade|1=Oats|2=Rye}}|2=Flax}}", ["* Grains", "  * Oats", "  * Rye", "* Flax"]),
        ("{{Tree chart/start}}\n{{Tree chart|A|-|B|A=Ida|B=Tom|border=0}}\n{{Tree chart/end}}", ["* Ida", "* Tom"]),
        ("{{MedalTableTop}}\n{{MedalGold|1902 Vell|Rowing}}\n{{MedalBottom}}", ["* Gold: 1902 Vell, Rowing"]),
        ("{{legend|red|Flooded}}\n{{Updated|May 1902}}", ["Flooded", "As of May 1902"]),
    ],
)
def test_a_template_gives_its_table_only_with_tables(wikitext, lines):
    assert shown(wikitext) == lines
    assert markdown(wikitext) == ""
    assert not render_wikitext(wikitext).unknown_templates
    assert not render_wikitext(wikitext, tables=True).unknown_templates


@pytest.mark.parametrize(
    ("rows", "lines"),
    [
        ("!A!!B!!C\n|-\n|a||{{Vell place|1}}||c", ["| A | B | C |", "| a |  | c |"]),
        ("|a||{{Vell place|1}}||c", ["|  |  |  |", "| a |  | c |"]),
        ("|a\n|\n{{Vell place|1}}\n|c", ["|  |  |  |", "| a |  | c |"]),
        ("!A!!B!!C\n|-\n|{{Vell place|1}}\n|b\n|c", ["| A | B | C |", "|  | b | c |"]),
        ("!A!!{{Vell race}}!!C\n|-\n|a||b||c", ["| A |  | C |", "| a | b | c |"]),
        ("!A!!B!!C\n|-\n|a||{{flagicon|Vell}}||c", ["| A | B | C |", "| a |  | c |"]),
        ("!A!!B\n|-\n|a||{{Composition bar|3|9|hex=red}}", ["| A | B |", "| a | 3 / 9 |"]),
    ],
)
def test_a_call_never_moves_or_removes_a_column(rows, lines):
    assert shown(f"{{|\n{rows}\n|}}") == lines


def test_calls_are_counted_in_fields_and_cells_and_alone_on_a_line():
    wikitext = (
        "{{Infobox weir|keeper={{Vell keeper}}}}\n{|\n|a||{{Vell barge}}\n|}\n{{Vell floods}}\n{{Vell standings}}"
    )
    assert set(render_wikitext(wikitext).unknown_templates) == {"Vell floods"}
    counted = render_wikitext(wikitext, tables=True).unknown_templates
    assert set(counted) == {"Vell keeper", "Vell barge", "Vell floods", "Vell standings"}


@pytest.mark.parametrize("name", ["Weather box", "Largest cities", "Medals table", "Pie chart"])
def test_a_table_without_known_fields_is_counted(name):
    assert render_wikitext(f"{{{{{name}|other=1}}}}", tables=True).unknown_templates == {name: 1}


def test_navigation_is_not_counted():
    assert not render_wikitext("{{History of Vell}}\nText.\n==References==\n{{Vell weirs}}").unknown_templates


@pytest.mark.parametrize(
    ("wikitext", "text"),
    [
        ("It {{clarify|text=may close|date=May 2020}} soon{{who?}}.", "It may close soon."),
        ("It is{{fix|text=check this}} old.", "It is old."),
        ("Won by {{#invoke:flag||Norway}} twice.", "Won by Norway twice."),
        ("|The mill is old.", "|The mill is old."),
    ],
)
def test_text_that_a_call_wraps_stays(wikitext, text):
    assert markdown(wikitext) == text


@pytest.mark.parametrize(
    ("box", "fields", "lines"),
    [
        (
            "settlement",
            "population_total=120500|area_total_km2=50|population_density_km2=auto",
            ["Population: 120,500", "Total area: 50 km2 (19 sq mi)", "Population density: 2,400/km2 (6,200/sq mi)"],
        ),
        ("settlement", "blank_name_sec1=Emblems|blank1_name_sec1=Bird|blank1_info_sec1=Tern", ["Bird: Tern"]),
        ("officeholder", "2blankname=Clerk|2namedata=J. Rudd", ["Clerk: J. Rudd"]),
        ("weir", "latd=52|latm=3|latNS=N|longd=1|longm=9|longEW=W", ["Coordinates: 52°3′N 1°9′W"]),
        ("weir", "coordinates={{coord|52|3|N|1|9|W|display=inline,title}}", ["Coordinates: 52°3′N 1°9′W"]),
        ("Chinese", "picupright=0.5|piccap=In ink|l=Mill town", ["Literal meaning: Mill town"]),
        ("person", "height_ft=5|height_in=9", ["Height: 5 ft 9 in (1.75 m)"]),
        ("former country", "p1=Lode|flag_p1=Lode.svg|s1=Vell", ["Preceded by: Lode", "Succeeded by: Vell"]),
        ("taxon", "range={{fossil range|9|0}}Miocene", ["Range: 9–0 Ma, Miocene"]),
    ],
)
def test_infoboxes_read_as_shown(box, fields, lines):
    assert shown(f"{{{{Infobox {box}|{fields}}}}}") == [f"* {line}" for line in lines]


@pytest.mark.parametrize(
    ("rows", "last"),
    [
        ("|1\n{{Cells|2|3}}\n|4", "| 1 |  |  | 4 |"),
        ("|1 {{Cells|2|3}}||4", "| 1 |  |  | 4 |"),
        ("|1||{{Cells|2|3}}||4", "| 1 |  |  | 4 |"),
        ("|1||2||3||4\n|-\n|1||2||3\n|-\n|1||{{Cell}}||3", "| 1 |  | 3 |  |"),  # this editor leaves last cells out
    ],
)
def test_a_call_that_would_make_cells_shifts_no_column(rows, last):
    assert shown(f"{{|\n!A!!B!!C!!D\n|-\n{rows}\n|}}")[-1] == last


LEAGUE = "#invoke:Sports table|main|team_order=V|name_V=Vell|win_V=2|draw_V=1|loss_V=0|gf_V=3|ga_V=5"


@pytest.mark.parametrize(
    ("call", "last"),
    [
        ("Aligned table|cols=3|1=a|2=b|3=c|4=d|6=f", "| d |  | f |"),
        (
            "Football box|team1=Vell|score=1–1|aet=yes|penaltyscore=4–3|referee=Ida",
            "| Vell | 1–1 (a.e.t.) | 4–3 | Ida |",
        ),
        ("Album ratings|MC=80/100", "| Metacritic | 80/100 |"),
        ("Jct|state=X|I|5|SR|12|name2=Salt Road|city1=Vell|city2=Lode", "I-5 / SR 12 (Salt Road) – Vell, Lode"),
        (LEAGUE, "| 1 | Vell | 3 | 2 | 1 | 0 | 3 | 5 | −2 | 7 |"),
        (
            f"{LEAGUE}|winpoints=2|adjust_points_V=−1|result1=P|text_P=Up",
            "| 1 | Vell | 3 | 2 | 1 | 0 | 3 | 5 | −2 | 4 | Up |",
        ),
    ],
)
def test_a_handler_keeps_the_fields_that_wikipedia_shows(call, last):
    assert shown(f"{{{{{call}}}}}")[-1] == last


@pytest.mark.parametrize("kind", ["", "inline ", "open primary "])
def test_every_kind_of_election_box_makes_one_table(kind):
    calls = (
        f"{kind}begin no change",
        f"{kind}candidate|party=Mill (Lode)|candidate=Ida|votes=9",
        "informal|votes=2",
        "end",
    )
    lines = shown("\n".join(f"{{{{Election box {call}}}}}" for call in calls))
    assert lines == ["| Party | Candidate | Votes |", "| Mill | Ida | 9 |", "|  | Informal | 2 |"]


def test_a_call_of_a_module_that_its_handler_declines_goes_to_that_module():
    call = f"{{{{{LEAGUE}|style=Chess}}}}"
    assert render(call, {"Module:Sports table": module("return frame.args.style")}, tables=True) == ("Chess", {})
    assert render_wikitext(call, tables=True).unknown_templates == {"Sports table": 1}
