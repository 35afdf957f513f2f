import time
from types import SimpleNamespace

import pytest

from ambigqa_evidence.wiki.live.hosts import CONTACT_VARIABLE, TOKEN_VARIABLE
from tests.wiki.live import mediawiki
from tests.wiki.live.stand_in import forwarding_to, stand_in

OLDEST, BEFORE, AFTER, LATER, LAST = "2018-03-01", "2019-06-01", "2021-01-01", "2022-01-01", "2023-01-01"
HISTORY = [
    (OLDEST, "edit", "Quay", "The first quay."),
    (BEFORE, "edit", "Quay", "The quay was built by Ivo Brandt. {{Built}} See [[Mill]], [[Pier]] and [[Tower]]."),
    (AFTER, "edit", "Quay", "The quay was built by Ida Venn. {{Built}}"),
    (BEFORE, "edit", "Template:Built", "It dates from {{#invoke:Year|show}}. {{:Notice}}"),
    (AFTER, "move without redirect", "Template:Built", "Template:Erected"),
    (LATER, "edit", "Template:Built", "It is new."),
    (BEFORE, "edit", "Module:Year", "return {show = function() return require('Module:Year/data').year end}"),
    (BEFORE, "edit", "Module:Year/data", "return {year = 1871}"),
    (AFTER, "edit", "Module:Year/data", "return {year = 1999}"),
    (BEFORE, "edit", "Notice", "Ships & <b>boats</b> moor here."),
    # Moved twice, and its title was used again.
    (BEFORE, "edit", "Mill", "The old mill."),
    (AFTER, "move", "Mill", "Orlen Mill"),
    (LATER, "move", "Orlen Mill", "Orlen Watermill"),
    (LAST, "edit", "Mill", "A list of mills."),
    (BEFORE, "edit", "Basin", "The basin lies by the planned [[Orlen Watermill]]."),
    # Two pages that changed places.
    (BEFORE, "edit", "North", "The north ward."),
    (BEFORE, "edit", "South", "The south ward."),
    (AFTER, "move without redirect", "North", "Between"),
    (LATER, "move without redirect", "South", "North"),
    (LAST, "move without redirect", "Between", "South"),
    (BEFORE, "edit", "Ferry", "The ferry."),
    (AFTER, "move", "Ferry", "Old ferry"),
    (LATER, "move", "Old ferry", "Ferry"),
    (OLDEST, "edit", "Weir", "The weir."),
    (BEFORE, "move", "Weir", "Orlen Weir"),
    (BEFORE, "edit", "Pier", "The pier."),
    (AFTER, "edit", "Pier", "#REDIRECT [[Quay]]"),
    (BEFORE, "edit", "Dock", "#REDIRECT [[Mill]]"),
    (AFTER, "edit", "Dock", "The dock."),
    (AFTER, "edit", "Tower", "The tower."),
    (AFTER, "edit", "Kiosk", "The kiosk."),
    (LATER, "delete", "Kiosk"),
    (BEFORE, "edit", "Shed", "The old shed."),
    (AFTER, "delete", "Shed"),
    (BEFORE, "edit", "Barn", "The old barn."),
    (AFTER, "delete", "Barn"),
    (BEFORE, "edit", "Stable", "The stable."),
    (LATER, "move without redirect", "Stable", "Barn"),
    (BEFORE, "edit", "Forge", "The forge."),
    (AFTER, "move", "Forge", "Smithy"),
    (LATER, "delete", "Smithy"),
    (BEFORE, "edit", "Chapel", "The chapel."),
    (AFTER, "delete", "Chapel"),
    (LATER, "restore", "Chapel"),
    (BEFORE, "edit", "Inn", "A libel."),
    (AFTER, "edit", "Inn", "The inn."),
    (LATER, "hide first text", "Inn"),
    (BEFORE, "edit", "Tavern", "#REDIRECT [[Inn]]"),
    (BEFORE, "edit", "Hut", "#REDIRECT [[Shed]]"),
    # Moved to another namespace.
    (BEFORE, "edit", "Crane", "The crane. {{Lifts}}"),
    (AFTER, "move without redirect", "Crane", "User:Ida/Crane"),
    (BEFORE, "edit", "Template:Lifts", "It lifts ten tons."),
    (AFTER, "move", "Template:Lifts", "User:Ida/Lifts"),
    (BEFORE, "edit", "Template:Meanings", "{{Mark}}"),
    (BEFORE, "edit", "Template:Mark", "__DISAMBIG__"),
    (BEFORE, "edit", "Ward", "* [[North]]\n* [[South]]\n{{Meanings}}"),
    *((BEFORE, "edit", f"Lane {number}", f"Lane {number} is straight.") for number in range(1, 7)),
    (BEFORE, "edit", "Harbour wall of Orlen", "The wall."),
    (AFTER, "edit", "Harbour wall of Venn", "Another wall."),
]


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv(CONTACT_VARIABLE, raising=False)
    monkeypatch.delenv(TOKEN_VARIABLE, raising=False)


@pytest.fixture
def waits(monkeypatch):
    """The seconds that the client would have slept before trying again."""
    slept = []
    monkeypatch.setattr("ambigqa_evidence.web.time", SimpleNamespace(sleep=slept.append, time=time.time))
    return slept


@pytest.fixture(scope="session")
def new_wiki(tmp_path_factory):
    if not mediawiki.is_installed():
        pytest.skip("no MediaWiki: apt-get install --no-install-recommends mediawiki php-cli php-sqlite3")
    return lambda settings="": mediawiki.MediaWiki(tmp_path_factory.mktemp("wiki"), settings)


@pytest.fixture(scope="session")
def harbour(new_wiki):
    wiki = new_wiki()
    wiki.act(HISTORY)
    with wiki.serving() as address:
        yield address


@pytest.fixture
def server(harbour):
    """The wiki of HISTORY at `api`, behind a stand-in."""
    with stand_in(forwarding_to(harbour)) as server:
        server.api = f"{server.address}/api.php"
        yield server
