"""What is expanded, what is dropped, and how failures are counted."""

import pickle
import random

import pytest

from ambigqa_evidence.errors import OptionError
from ambigqa_evidence.model import Page, Site
from ambigqa_evidence.render import NEEDS_MODULE, TIME_LIMIT, Renderer, choose_expansion, gap_warnings
from ambigqa_evidence.render.own_templates import limits
from tests.own_wiki import module, render, renderer

ECHO = {"Template:Echo": "{{{1}}}"}


def expanded(wikitext, pages, **options):
    return render(wikitext, {**ECHO, **pages}, **{"expand": "templates", **options})


@pytest.mark.parametrize("site", [Site(), Site(url="https://simple.wikipedia.org/wiki/"), Site(language="fr")])
def test_the_default_is_lua_on_every_wiki(site):
    assert choose_expansion(None, site) == Renderer.create(site).expand == "lua"


def test_a_wrong_choice_is_named():
    with pytest.raises(OptionError, match="builtin, templates, lua"):
        Renderer.create(Site(), expand="all")


def test_the_choice_is_part_of_the_identity_and_travels():
    builtin, templates = renderer(ECHO, "builtin"), pickle.loads(pickle.dumps(renderer(ECHO, "templates")))
    page = Page(1, "A", "It is {{Echo|here}}.")
    assert builtin.identity != templates.identity
    assert [wiki.render(page).markdown for wiki in (builtin, templates)] == ["# A\n\nIt is.", "# A\n\nIt is here."]


def test_english_handlers_go_first_on_english_wikis_alone():
    pages = {"Template:Convert": "the wiki's own", "Template:Trek": "{{convert|{{{1}}}|km|mi}}"}
    pages["Template:Stretch"] = "#REDIRECT [[Template:Convert]]"
    for call in ("{{convert|10|km|mi}}", "{{Trek|10}}", "{{Stretch|10|km|mi}}"):
        assert expanded(call, pages) == ("10 kilometres (6.2 mi)", {})
        assert expanded(call, pages, language="fr") == ("the wiki's own", {})


def test_the_dump_answers_where_a_handler_cannot():
    assert expanded("{{convert|3|zorks}}", {"Template:Convert": "{{{1}}} {{{2}}}"}) == ("3 zorks", {})


def test_a_users_handler_goes_first_on_any_wiki():
    handlers = {"Inner": lambda call: call.get(1).upper(), "#if:": lambda call: "mine"}
    pages = {"Template:Inner": "theirs", "Template:Outer": "{{Inner|{{{1}}}}} {{#if:a|b}}"}
    assert expanded("{{Outer|dune}}", pages, language="de", templates=handlers) == ("DUNE mine", {})


def test_a_definition_is_fetched_once_and_only_if_it_can_give_prose():
    wiki = renderer({**ECHO, "Template:Grid": "{|\n| {{Cell}}\n|}", "Template:Drop": "x"}, "templates", "de")
    wikitext = (
        "{{Infobox Ort|a={{A}}}}{{Echo|1}}<ref>{{B}}</ref>{{Literatur|Titel={{C}}}}{{Drop|{{D}}}}{{#if:|{{E}}}}"
        "{{#tag:ref|{{F}}}}\n{{Grid}}\n\nText\n{|\n| {{G}}\n|}"
    )
    for number in (1, 2):
        wiki.render(Page(number, "Ort", wikitext))
    assert wiki.pages.asked == ["Template:Echo", "Template:Drop", "Template:Grid"]


def test_an_infobox_is_expanded_for_tables():
    pages = {"Template:Infobox Ort": '{| class="infobox"\n! Höhe\n| {{{Höhe}}} m\n|}'}
    pages["Template:Leiste"] = '{| class="navbox"\n| Nachbarn || Orte\n|}'
    wikitext = "{{Infobox Ort|Höhe=12}}\nEin Ort.\n{{Leiste}}"
    assert expanded(wikitext, pages, language="de") == ("Ein Ort.", {})
    text, _ = expanded(wikitext, pages, language="de", tables=True)
    assert "Höhe: 12 m" in text
    assert "Nachbarn" not in text


@pytest.mark.parametrize(
    "attributes",
    [
        'class="box noprint"',
        "class=navbox",
        "CLASS = 'metadata'",
        'role="note"',
        'style="display: none"',
        'class="error"',
    ],
)
def test_what_is_marked_as_not_prose_is_dropped(attributes):
    pages = {"Template:Open": f"<div {attributes}>", "Template:Close": "</div>"}
    assert expanded("Kept.\n{{Open}}a <div>b</div> c{{Close}}\nAlso kept.", pages)[0] == "Kept.\n\nAlso kept."


def test_a_marked_element_that_never_closes_hides_nothing():
    assert expanded("{{Open}}The rest.", {"Template:Open": '<div class="noprint">'})[0] == "The rest."


def test_a_list_from_calls_stays_one_list():
    assert expanded("{{Item|a}}\n{{Item|b}}{{Item|c}}", {"Template:Item": "# {{{1}}}"})[0] == "1. a\n2. b\n3. c"


def test_links_from_templates_are_the_pages_links():
    wiki = renderer({"Template:Town": "[[{{{1}}} (town)|{{{1}}}]]"}, "templates")
    assert wiki.parse(Page(1, "A", "In {{Town|Reedham}}.")).links == ["Reedham (town)"]


def test_dates_come_from_the_revision():
    pages = {"Template:Since": "{{#expr:{{CURRENTYEAR}}-{{{1}}}}} years"}
    assert expanded("{{Since|2000}}", pages, language="de") == ("19 years", {})
    assert "needs the revision's date" in expanded("{{Since|2000}}", pages, language="de", revised=None)[1]


def test_each_call_that_needs_a_module_is_counted():
    pages = {"Template:Depth": "{{{1}}} {{#invoke:Depth|main}}", "Module:Depth": module("return 'm'")}
    assert expanded("{{Depth|1}}, {{Depth|1}} or {{Echo|{{Depth|2}}}}.", pages) == ("1, 1 or 2.", {NEEDS_MODULE: 3})


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("{{Trial}}", "template loop"),
        ("{{#expr:1/0}}", "parser function error"),
        ("{{#nothing:a}}", "unknown parser function"),
        ("{{#property:P17}}", "needs Wikidata"),
        ("{{:Another article}}", "needs another page"),
        ("{{Echo {{#expr:(}}}}", "invalid name"),
        ("{{#if:1|" * 120 + "deep" + "}}" * 120, "depth limit"),
    ],
    ids=lambda value: value[:24],
)
def test_a_failing_call_leaves_a_counted_gap(body, reason):
    text, gaps = expanded("It has {{Trial}} here.", {"Template:Trial": "3 wells " + body})
    assert (text, gaps[reason]) == ("It has 3 wells here.", 1)


def test_an_error_that_a_template_handles_is_no_gap():
    assert expanded("{{#iferror:{{#expr:1/0}}|none}}", {}) == ("none", {})


def test_a_template_that_the_dump_lacks_is_unknown():
    article = renderer({"Template:Outer": "a {{Gone}}"}, "templates").render(Page(1, "A", "Is {{Outer}} {{Gone}}."))
    assert (article.markdown, article.unknown_templates) == ("# A\n\nIs a.", {"Gone": 2})


@pytest.mark.parametrize(
    ("level", "last", "reason"),
    [
        ("{{Rung%(next)d}}{{Rung%(next)d}}", "", "instruction limit"),
        ("{{Rung%(next)d|{{{1}}}{{{1}}}}}", "{{{1}}}", "size limit"),
        ("{{Rung%(next)d|{{#tag:nowiki|{{{1}}}{{{1}}}}}}}", "{{{1}}}", "size limit"),
    ],
)
def test_doubling_templates_meet_a_limit(level, last, reason, monkeypatch):
    monkeypatch.setattr(limits, "MAX_STEPS", 20_000)
    pages = {f"Template:Rung{number}": level % {"next": number + 1} for number in range(28)} | {"Template:Rung28": last}
    assert expanded("Before {{Rung0|ha}} after {{Echo|all}}.", pages) == ("Before after all.", {reason: 1})


def test_a_pages_output_is_limited():
    text, gaps = expanded("{{Vast}} " * 10 + "{{Echo|end}}", {"Template:Vast": "x" * 1_500_000})
    assert (text.count("x"), text[-3:], gaps) == (7_500_000, "end", {"size limit": 5})


def test_templates_have_a_time_limit_too(monkeypatch):
    monkeypatch.setattr(limits, "MAX_SECONDS", -1)
    assert expanded("Before {{Echo|a}} after.", {}) == ("Before after.", {TIME_LIMIT: 1})


def test_warnings_name_the_remedy_and_the_pages():
    assert gap_warnings({"module error": 4}) == []
    modules, time = gap_warnings({NEEDS_MODULE: 1200}, ["Weir", "Fen"])
    assert "1,200 template calls" in modules
    assert "--expand lua" in modules
    assert "'Fen', 'Weir'" in time


@pytest.mark.parametrize(
    "opening", ["{{", "{{{", "{{Echo|", "{{Echo|[[", "[[a|", "<!--", "<noinclude", "<div class=", "{|\n"]
)
def test_markup_left_open_is_read_once(opening):
    text, _ = expanded("{{Trial}}\n\n==End==\nof it", {"Template:Trial": "{{#if:1|" + opening * 2000 + "}}"})
    assert text.endswith("of it")


def test_no_definition_raises():
    pieces = ["{{", "}}", "{{{", "}}}", "[[", "]]", "|", "=", "\n", "1", "Echo", "Trial", "#if:", "#switch:", "#tag:",
              "#expr:", "#titleparts:", "ns:", "padleft:", "<nowiki>", "</nowiki>", "<noinclude>", "{|", "|}", ":",
              '<b class="error">', "</b>", "&#0;", "subst:", "#iferror:", "#rel2abs:", "-", "=="]  # fmt: skip
    chance = random.Random(16)
    for _ in range(300):
        definition, wikitext = ("".join(chance.choices(pieces, k=25)) for _ in range(2))
        text, _ = expanded("{{Trial|a}}" + wikitext, {"Template:Trial": definition}, tables=chance.random() < 0.5)
        assert min(text.replace("\n", ""), default=" ") >= " "
