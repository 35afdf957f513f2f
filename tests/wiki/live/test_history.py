"""What a title gives at a moment, on a real MediaWiki."""

import pytest

from ambigqa_evidence.errors import RunError
from ambigqa_evidence.wiki.live import history
from tests.wiki.live.reading import DAY, Heard, opened, read
from tests.wiki.live.stand_in import forwarding_to, stand_in

THEN = {
    "Mill": "The old mill.",
    "North": "The north ward.",
    "South": "The south ward.",
    "Ferry": "The ferry.",
    "Weir": "#REDIRECT [[Orlen Weir]]",
    "Orlen Weir": "The weir.",
    "Pier": "The pier.",
    "Dock": "#REDIRECT [[Mill]]",
    "Stable": "The stable.",
    "Chapel": "The chapel.",
    "Crane": "The crane. {{Lifts}}",
    "Lane 1": "Lane 1 is straight.",
    "Tower": "made_later",
    "Kiosk": "made_later",
    "Shed": "deleted",
    "Barn": "deleted",
    "Forge": "deleted",
    "Inn": "hidden",
    "Castle": "not_in_dump",
    **dict.fromkeys(
        ["A|Quay", "A\x1fB", "Special:Version", "Wikipedia:", "Talk:Quay", "../a", "%41", "é" * 200], "not_in_dump"
    ),
    "Template:Mark": "not_in_dump",
}
LANES = [f"Lane {number}" for number in range(1, 7)]


def test_each_title_gives_the_page_that_bore_it_and_a_second_run_asks_nothing(server):
    assert read(server.api, THEN) == THEN
    server.requests.clear()
    assert read(server.api, THEN) == THEN
    assert server.requests == []


def test_a_title_alone_gives_the_same_as_in_a_batch(server):
    with opened(server.api) as (_, pages):
        for title in THEN:
            pages.lookup([title])
    assert read(server.api, THEN) == THEN


@pytest.mark.parametrize(
    ("moment", "title", "text"),
    [
        ("2018-03-01", "Quay", "made_later"),
        ("2018-03-01T12:00:00Z", "Quay", "The first quay."),
        ("2018-03-01 13:59+02:00", "Quay", "made_later"),
        ("2019-01-01", "Weir", "The weir."),
        ("2021-01-01T11:59:59Z", "Mill", "The old mill."),
        ("2021-01-01T12:00:00Z", "Mill", "#REDIRECT [[Orlen Mill]]"),
        ("2021-06-01", "Orlen Mill", "The old mill."),
        ("2022-06-01", "North", "The south ward."),
    ],
)
def test_other_moments(server, moment, title, text):
    assert read(server.api, [title], moment) == {title: text}


def test_unchanged_pages_come_in_batches(server):
    assert all(text.endswith("straight.") for text in read(server.api, LANES).values())
    assert len(server.requests) == 3  # the site, the revisions' ids, and their texts
    assert all(each.parameters["maxlag"] == "5" and "redirects" not in each.parameters for each in server.requests)


def test_now_is_a_new_moment_unless_a_run_was_stopped(server):
    now = {"Mill": "A list of mills.", "Dock": "The dock.", "Tower": "The tower.", "Shed": "not_in_dump"}
    with pytest.raises(KeyboardInterrupt), opened(server.api, "now") as (_, pages):
        pages.lookup(now)
        raise KeyboardInterrupt
    assert len(server.requests) == 3
    progress = Heard()
    assert read(server.api, now, "now", progress) == now
    assert len(server.requests) == 3
    assert "unfinished run" in progress.notes[0]
    read(server.api, [], "now")
    assert len(server.requests) == 4


def test_a_page_id_gives_the_title_of_the_moment(server, tmp_path):
    with opened(server.api) as (_, pages):
        titles = {
            entry.id: title
            for title, entry in pages.lookup(["Mill", "North", "Ferry", "Lane 1", "Pier", "Crane"]).items()
        }
    with opened(server.api, "now") as (_, pages):
        later = pages.lookup(["Tower"])["Tower"].id
    with opened(server.api, cache=tmp_path) as (_, pages):
        assert pages.titles_of([*titles, later, 99999]) == titles


def test_a_prefix_fits_only_pages_of_the_moment(server):
    with opened(server.api) as (_, pages):
        assert pages.titles_with_prefix("Harbour wall of", 9) == ["Harbour wall of Orlen"]
        assert pages.titles_with_prefix("Lane", 4) == LANES[:4]
        assert pages.titles_with_prefix("Talk:", 4) == pages.titles_with_prefix("A|", 4) == []


def test_templates_are_of_the_moment_and_mark_disambiguation_pages(server):
    with opened(server.api, templates=True) as (wiki, pages):
        assert wiki.template_pages().find("Template:Built").wikitext.startswith("It dates from")
        assert wiki.template_pages().find("Module:Year/data").wikitext == "return {year = 1871}"
        assert pages.lookup(["Ward"])["Ward"].is_disambiguation


def test_a_long_log_is_read_to_its_end(server, monkeypatch):
    monkeypatch.setitem(history.LOG, "lelimit", 1)
    assert read(server.api, ["Chapel"]) == {"Chapel": "The chapel."}
    assert any("lecontinue" in each.parameters for each in server.requests)


def test_another_language_with_small_letters_and_a_limit_on_replies(new_wiki):
    wiki = new_wiki("$wgLanguageCode = 'de'; $wgCapitalLinks = false; $wgAPIMaxResultSize = 40000;")
    texts = {f"kai {number}": f"Kai {number}. " + "Lang. " * 2000 + "Ende." for number in range(5)}
    texts |= {"mole": "#WEITERLEITUNG [[kai 1]]", "Vorlage:ort": "Orlen"}
    wiki.act([("2019-01-01", "edit", *each) for each in [*texts.items(), ("riese", "Lang. " * 9000)]])
    with wiki.serving() as address, stand_in(forwarding_to(address)) as server:
        with opened(f"{server.address}/api.php", DAY) as (live, pages):
            found = pages.lookup(texts)
            assert (live.site.language, live.site.capitalizes_titles) == ("de", False)
            assert found["mole"].redirect == "kai 1"
            assert [pages.packed(title).unpack().wikitext for title in found] == list(texts.values())[:-1]
            assert live.template_pages().get(10, "ort").wikitext == "Orlen"
            with pytest.raises(RunError, match="'riese' is too large"):
                pages.lookup(["riese"])
        assert any("rvcontinue" in each.parameters for each in server.requests)
