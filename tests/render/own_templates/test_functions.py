"""A parser function gives the same text with every value of `--expand`."""

import random

import pytest

from ambigqa_evidence.render.templates.mediawiki import FUNCTIONS
from tests.own_wiki import render
from tests.render.templates.showing import cases
from tests.render.templates.test_registry import AWKWARD_VALUES


@pytest.mark.parametrize("expand", ["builtin", "templates"])
@cases("""
    {{#switch:&amp;|&|and=yes|no}} => yes
    {{#switch:1,000|1000=number|text}} => text
    {{#ifeq:−1|-1|same|other}} => other
    {{#if:{{#if:|a}}|full|empty}} => empty
    {{#ifeq:|{{lc:}}|same|other}} => same
    {{#iferror:{{#if:|a}}|bad|good}}, {{#iferror:1 {{#expr:(}}|bad|good}} => good, bad
    a{{#iferror:b|bad|}}c => ac
    {{#titleparts:talk:a_b/c|1}} => Talk:A b
    {{ns:10}}, {{PAGENAME:Help:Tides}}, {{TALKPAGENAME}} => Template, Tides, Talk:Saltmarsh
    {{#rel2abs:../c|a/b}} => a/c
    {{localurl:Salt Quay}} => /wiki/Salt_Quay
    <span style{{=}}"display:none">a</span>b => b
    {{#tag:span|kept}} => kept
""")
def test_the_text_does_not_depend_on_the_expansion(wikitext, expected, expand):
    assert render(wikitext, {}, expand=expand)[0] == expected


@pytest.mark.parametrize("name", [name for name in FUNCTIONS if name.endswith(":")])
def test_no_function_raises_or_blows_up(name):
    chance = random.Random(0)
    for _ in range(20):
        call = "{{" + name + "|".join(chance.choices(AWKWARD_VALUES, k=chance.randrange(5))) + "}}"
        assert len(render(call, {}, expand="builtin")[0]) <= 4 * len(call) + 3000
