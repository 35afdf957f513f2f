from dataclasses import replace
from xml.etree import ElementTree

import pytest

from ambigqa_evidence.condense import condense_question
from ambigqa_evidence.condense.articles import words_in
from ambigqa_evidence.condense.methods import METHODS
from ambigqa_evidence.condense.units import read_units
from ambigqa_evidence.render import Heading
from ambigqa_evidence.text.markdown import Kind
from tests.condense.samples import EVIDENCE, evidence_of

BUDGETS = range(1, words_in(EVIDENCE), 5)


def placed_units(evidence):
    units = read_units(evidence.markdown, evidence.html)
    return [(*(units[parent].markdown for parent in unit.parents), unit.markdown) for unit in units]


@pytest.mark.parametrize("method", METHODS)
def test_whole_units_stay_in_order_under_their_headings_within_the_budget(method):
    for words in BUDGETS:
        condensed = condense_question(EVIDENCE, words=words, method=method)
        assert words_in(condensed) <= words
        original = iter(placed_units(EVIDENCE))
        assert all(unit in original for unit in placed_units(condensed))


@pytest.mark.parametrize("method", ["question", "lead", "lexrank"])
@pytest.mark.parametrize("html", [EVIDENCE.html, tuple(each.replace("</h1>", "") + "<ul>" for each in EVIDENCE.html)])
def test_the_html_is_well_formed_and_holds_the_words_of_the_markdown(method, html):
    for words in BUDGETS:
        condensed = condense_question(replace(EVIDENCE, html=html), words=words, method=method)
        for markdown, written in zip(condensed.markdown, condensed.html, strict=True):
            shown = " ".join(ElementTree.fromstring(f"<body>{written}</body>").itertext())
            units = read_units([markdown], [written])
            assert shown.split() == " ".join(unit.text for unit in units).replace("|", " ").split()


@pytest.mark.parametrize("method", METHODS)
def test_removing_the_annotations_changes_no_article(method):
    blind = replace(EVIDENCE, question=replace(EVIDENCE.question, annotations=()))
    seeing, unseeing = (condense_question(each, words=45, method=method) for each in (EVIDENCE, blind))
    assert (seeing.markdown, seeing.html) == (unseeing.markdown, unseeing.html)
    assert seeing.question == EVIDENCE.question


def test_what_fits_is_unchanged_even_if_ill_formed():
    evidence = replace(EVIDENCE, html=("<h1>Tessel", "<h1>Orlen Mill"))
    assert condense_question(evidence, words=words_in(evidence)) == evidence


@pytest.mark.parametrize(("words", "articles"), [(1, ()), (2, ("# Tessel",)), (5, ("# Tessel", "# Orlen Mill"))])
def test_a_tiny_budget_goes_to_titles(words, articles):
    assert condense_question(EVIDENCE, words=words).markdown == articles


def test_no_heading_is_left_empty():
    for words in BUDGETS:
        units = read_units(condense_question(EVIDENCE, words=words).markdown)
        parents = {parent for unit in units for parent in unit.parents}
        assert all(place in parents for place, unit in enumerate(units) if unit.kind is Kind.HEADING and unit.parents)


def test_evidence_without_html_gets_none():
    assert condense_question(replace(EVIDENCE, html=()), words=20).html == ()


def test_lead_takes_equal_starts_and_passes_on_what_a_short_article_leaves():
    long = "It is old. " * 20
    evidence = evidence_of("Why?", [Heading(1, "A"), long], [Heading(1, "B"), "So small."], [Heading(1, "C"), long])
    start = "It is old. It is old. It is old."
    assert condense_question(evidence, words=26, method="lead").markdown == (
        f"# A\n\n{start}",
        "# B\n\nSo small.",
        f"# C\n\n{start}",
    )


def test_lead_leaves_no_gap():
    evidence = evidence_of("Why?", [Heading(1, "A"), "It is old. This one is far too long to fit. So short."])
    assert condense_question(evidence, words=8, method="lead").markdown == ("# A\n\nIt is old.",)
