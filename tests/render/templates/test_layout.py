"""Wrappers, quotations, lists and stock phrases."""

import re

import pytest

from ambigqa_evidence.render.templates import english
from tests.render.templates.showing import cases, shown


@cases("""
    Orlen{{snd}}a port{{mdash}}lies north. => Orlen – a port—lies north.
    ''Tide''{{'s}} crew => Tide's crew
    {{nowrap|#1 ferry}} => #1 ferry
    the{{small| old }}quay => the old quay
    {{color|red|Red Oars}}, {{font color|red|white|Blue Oars}} => Red Oars, Blue Oars
    {{abbr|OHB|Orlen Harbour Board}} => OHB
    {{code|[[x]]}}, {{code|<b>}} => [[x]], <b>
    {{shy|Har|bour}}, {{aka|the Quay}} => Harbour, a.k.a. the Quay
    {{update span|Two ferries run.|date=May 2018}} => Two ferries run.
    {{mvar|#}} ferries => # ferries
    {{sic|Har|bor}}, {{sic|Harbor|hide=y}}, {{not a typo|Har|bor}} => Harbor [sic], Harbor, Harbor
    {{post-nominals|country=GBR|sep=,|OBE|FRS}} => OBE, FRS
    {{hlist|Oars|Sails}}; {{enum|a|b|c}} => Oars · Sails; a, b and c
    {{won}}, {{nom|Shortlisted}} => Won, Shortlisted
    {{based on|The Tide|A. Quillet|B. Marrowby}} => The Tide by A. Quillet and B. Marrowby
    {{vgrelease|JP|1999|EU|2000}} => JP: 1999, EU: 2000
""")
def test_within_a_line(wikitext, expected):
    assert shown(wikitext) == expected


@pytest.mark.parametrize(
    ("wikitext", "expected"),
    [
        ("{{quote|Row on.|Tamsa|The Log}}", "Row on.\n\n— Tamsa, The Log"),
        ("{{cquote|Row on.|20px|20px|Tamsa}}", "Row on.\n\n— Tamsa"),
        ("{{pquote|Row on.|Tamsa}}", "Row on.\n\n— Tamsa"),
        ("{{rquote|left|Row on.}}", "Row on."),
        ("{{quote box|width=30%|quote=Row on.|source=— Tamsa}}", "Row on.\n\n— Tamsa"),
        ("{{ubl|Oars||Sails}}", "* Oars\n* Sails"),
        ("{{ordered list|Oars}}", "1. Oars"),
        ("{{columns-list|2|* Oars\n* Sails}}", "* Oars\n* Sails"),
        ("{{cast listing|* Tamsa as the ferryman}}", "* Tamsa as the ferryman"),
        ("{{columns|col2=* Sails|col1=* Oars|width=9em}}", "* Oars\n* Sails"),
        ("{{species list|Orlenia alba|Quillet|Orlenia nigra}}", "* Orlenia alba Quillet\n* Orlenia nigra"),
    ],
)
def test_blocks_stand_apart_from_the_text_around_them(wikitext, expected):
    assert shown(f"Before. {wikitext} After.") == f"Before.\n\n{expected}\n\nAfter."


def test_review_scores_become_their_stock_sentences():
    text = shown("{{RT prose|88|7.1|41|Salty.}} {{MC film|64|12}}")
    assert "88% of 41 critics' reviews are positive, with an average rating of 7.1/10." in text
    assert 'a score of 64 out of 100, based on 12 critics, indicating "generally favorable" reviews.' in text


def test_the_examples_in_the_list_of_families_show_what_it_says():
    examples = re.findall(r"(\{\{.*\}\}) gives (.*)", english.__doc__)
    assert len(examples) > 10
    assert [shown(wikitext) for wikitext, _ in examples] == [text for _, text in examples]
