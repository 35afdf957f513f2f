from datetime import date

import mwparserfromhell
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ambigqa_evidence.render import render_wikitext
from tests.render.helpers import markdown


def call_of(wikitext, **options):
    calls = []
    render_wikitext(wikitext, "Orlen", templates={"probe": lambda call: calls.append(call) or ""}, **options)
    return calls[-1]


def test_a_handler_gets_the_call_and_its_page():
    call = call_of("{{probe| a |b = c=d |[[e|f=g]]|{{nowrap|h}}}}", today=date(2001, 2, 3))
    assert call.args == {"1": " a ", "b": "c=d", "2": "[[e|f=g]]", "3": "h"}
    assert (call.name, call.title, call.today) == ("Probe", "Orlen", date(2001, 2, 3))


def test_separators_from_nested_calls_split_nothing():
    assert list(call_of("{{probe|a{{!}}b|c{{=}}d|{{end}}|<nowiki>|=</nowiki>}}").args) == ["1", "2", "3", "4"]


VALUES = st.lists(st.sampled_from(["a", " ", "b c", "=", "|", "[[d|e=f]]", "[[File:g|[[h|i]]|j]]", "\n", "1"]))


@given(VALUES.map("".join))
def test_arguments_are_those_that_mwparserfromhell_finds(arguments):
    wikitext = f"{{{{probe|{arguments.replace(chr(10), chr(10) + 'k')}}}}}"  # a line that starts with = is a heading
    (template,) = mwparserfromhell.parse(wikitext).filter_templates()
    expected = {str(p.name).strip(): str(p.value).strip() if p.showkey else str(p.value) for p in template.params}
    assert call_of(wikitext).args == expected


@pytest.mark.parametrize("name", ["Lock gauge", "lock_gauge", " Template:lock  gauge\n", "subst:Lock gauge"])
def test_names_match_as_on_mediawiki(name):
    assert markdown(f"{{{{{name}|4}}}}", templates={"lock gauge": lambda call: f"[[Level|{call.get(1)} m]]"}) == "4 m"


@pytest.mark.parametrize("name", ["convert", "cite web", "end", "Infobox weir"])
@pytest.mark.parametrize("tables", [False, True])
def test_own_handlers_come_first(name, tables):
    assert markdown(f"{{{{{name}|1}}}}", templates={name: lambda call: "ours"}, tables=tables) == "ours"


@pytest.mark.parametrize("handler", [lambda call: 1 / 0, lambda call: 7])
def test_a_failing_handler_is_reported_and_stops_nothing(handler):
    with pytest.warns(RuntimeWarning, match="Gauge"):
        article = render_wikitext("a {{gauge}} b", "Orlen", templates={"gauge": handler})
    assert article.markdown == "# Orlen\n\na b"
    (failure,) = article.unknown_templates
    assert failure.startswith("Gauge (its handler raised ")


def test_unknown_templates_are_counted_unless_their_place_is_dropped():
    wikitext = (
        "{{Vell banner}}\nA {{vell_gauge}} b {{nowrap|{{Vell gauge}}}}{{cn}}<ref>{{Vell source}}</ref>\n"
        "*{{Vell link}}\n[[File:a.png|c {{Vell key}}]]\n{|\n|d {{Vell cell}}\n|}"
    )
    assert render_wikitext(wikitext).unknown_templates == {"Vell banner": 1, "Vell gauge": 2, "Vell link": 1}


@pytest.mark.parametrize(
    ("wikitext", "shown"),
    [
        ("{{#IF: a | b=c | d }}", "b=c"),
        ("{{ {{#if:a|nowrap}} |b}}", "b"),
        ("{{{1|a}}} {{{2}}}", "a"),
        ("{{{nowrap|a}} }", "{a }"),
        ("{{nowrap|<nowiki>}}</nowiki>}}", "}}"),
        ("{{formatnum:1200<ref>3</ref>}}", "1,200"),
        ("{{[[a]] b}}", "{{a b}}"),
        ("a{{#tag:ref|b}} c", "a c"),
    ],
)
def test_braces(wikitext, shown):
    assert markdown(wikitext) == shown


def test_calls_that_double_their_text_are_bounded():
    wikitext = "a " + "{{twice|" * 35 + "b" * 1000 + "}}" * 35 + " c"
    assert markdown(wikitext, templates={"twice": lambda call: call.get(1) * 2}) == "a c"


def test_a_call_that_its_handler_cannot_answer_is_counted_and_takes_its_aside_along():
    article = render_wikitext("It cost £4 (£{{price|4}} today).", "Orlen", templates={"price": lambda call: None})
    assert article.markdown == "# Orlen\n\nIt cost £4."
    assert article.unknown_templates == {"Price": 1}
