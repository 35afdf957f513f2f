import pytest
from hypothesis import given
from hypothesis import strategies as st

from ambigqa_evidence.condense.units import read_units
from ambigqa_evidence.condense.writing import write_html, write_markdown
from ambigqa_evidence.text.markdown import Kind
from tests.condense.samples import EVIDENCE

MARKDOWN, HTML = EVIDENCE.markdown[1], EVIDENCE.html[1]
UNITS = read_units([MARKDOWN], [HTML])


def with_parents(*texts, units=UNITS):
    kept = {each for place, unit in enumerate(units) if unit.text in texts for each in (*unit.parents, place)}
    return [units[place] for place in sorted(kept)]


def test_all_units_give_the_article_back():
    assert (write_markdown(UNITS), write_html(UNITS)) == (MARKDOWN, HTML)


def test_a_nested_item_keeps_its_outer_item_and_that_its_number():
    kept = with_parents("Ute Pell", "Kai Dunn")
    assert write_markdown(kept) == (
        "# Orlen Mill\n\n## History\n\n### Owners\n\n2. Jory Pell\n   1. Ute Pell\n3. Kai Dunn"
    )
    assert write_html(kept).endswith('<ol><li value="2">Jory Pell<ol><li>Ute Pell</li></ol></li><li>Kai Dunn</li></ol>')


def test_a_row_keeps_its_header():
    kept = with_parents("| 1910 | 655 |")
    assert write_markdown(kept).endswith("### Owners\n\n| Year | Sacks |\n| --- | --- |\n| 1910 | 655 |")
    assert write_html(kept).endswith("<tr><th>Year</th><th>Sacks</th></tr><tr><td>1910</td><td>655</td></tr></table>")


def test_code_is_one_unit_whatever_it_holds():
    assert [unit.text for unit in UNITS if unit.kind is Kind.CODE] == ["speed = flow / 2\n\n# in turns a minute\n* 3"]


@pytest.mark.parametrize("line", ["1902. A flood came.", "# marks a ruin", "* marks a ruin", "| a ruin |", "```"])
def test_a_paragraph_that_looks_like_markup_stays_a_paragraph(line):
    units = read_units([f"# Mill\n\n{line}"], [f"<h1>Mill</h1>\n\n{line}"])
    assert {unit.kind for unit in units[1:]} == {Kind.PARAGRAPH}


def test_no_sentence_can_become_a_marker():
    assert [unit.text for unit in read_units(["It fell. * See below. It rose."])] == [
        "It fell. * See below.",
        "It rose.",
    ]


def test_markdown_of_another_maker():
    units = read_units(["# Mill\r\nIt is old.\r\n  * Oak\r\n  * Elm\r\n    * Wych\r\n"], ["<h1>Mill\nIt is <b>old."])
    assert write_html(units) == "<h1>Mill</h1>\n\nIt is old.\n\n<ul><li>Oak</li><li>Elm<ul><li>Wych</li></ul></li></ul>"


PIECES = ["\n", "\n", "\n\n", "\r", " ", "  ", "# ", "## ", "* ", "2. ", "```", "| a |", "|---|", "Oak. ", "\x1c", "é"]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_keeps_its_words_and_is_charged_for_them(text):
    units = read_units([text])
    assert write_markdown(units).split() == text.split()
    assert sum(unit.cost for unit in units) == len(text.split())
    assert write_html(units).count("<li") == sum(unit.kind is Kind.ITEM for unit in units)
