"""Stacked text stays in its sentence, whether Wikipedia rendered it or a wiki's template gave it."""

import pytest

from ambigqa_evidence.model import Page, Site
from ambigqa_evidence.render import parse_page
from tests.own_wiki import render

BOX = '<span style="display:inline-block;margin-bottom:-0.3em;vertical-align:-0.4em">{}</span>'
ROW = '<span style="display:block">{}</span>'


@pytest.mark.parametrize(
    ("html", "shown"),
    [
        ("H" + BOX.format("<sup></sup><br><sub>2</sub>") + "O", "H2O"),
        ("H" + BOX.format("<br />2") + "O", "H2O"),
        ("SO" + BOX.format("<sup>2−</sup><br><sub>4</sub>"), "SO4²⁻"),
        ("SO<sub>4</sub>" + BOX.format("2−<br />"), "SO4²⁻"),
        ('SO<span class="template-chem2-su"><span>2−</span><span>4</span></span>', "SO4²⁻"),
        ("1.23" + BOX.format("+0.05<br><span>−</span>0.04"), "1.23+0.05 −0.04"),
        ("3" + BOX.format(ROW.format(1) + "<span>/</span>" + ROW.format(2)), "3 1/2"),
        ('3<span class="sr-only">+</span><span>1</span>⁄<span>2</span>', "3 1⁄2"),
    ],
)
def test_a_stack_is_written_along_the_line(html, shown):
    page = Page(1, "Mill", f"<p>It is {html} here.</p>", markup="html")
    assert parse_page(page, Site(), tables=False).markdown == f"# Mill\n\nIt is {shown} here."
    assert render("It is {{Stapel}} here.", {"Template:Stapel": html}, expand="templates")[0] == f"It is {shown} here."
