"""A wiki that is busy, lags, cuts its replies or never answers; and what is sent to it."""

import json
import shutil
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from email.utils import formatdate
from itertools import pairwise
from pathlib import Path

import pytest

from ambigqa_evidence import build_evidence, web
from ambigqa_evidence.errors import OptionError, RunError
from ambigqa_evidence.wiki.live import api
from ambigqa_evidence.wiki.live.hosts import CONTACT_VARIABLE, TOKEN_VARIABLE
from tests.questions import question, write_questions
from tests.wiki.live.reading import Heard, opened, read
from tests.wiki.live.stand_in import Reply, api_error, stand_in

SITE = {"general": {"lang": "en", "case": "first-letter"}, "namespaces": {"0": {"id": 0, "name": ""}}}
TEXT = {"main": {"contentmodel": "wikitext", "content": "A quay."}}
QUAY = {"Quay": "A quay."}
FAULTS = {
    "429": (Reply(status=429, headers={"Retry-After": 17}), 17),
    "503": (Reply(status=503), 5),
    "502": (Reply(status=502), 1),
    "lag": (api_error("maxlag", **{"Retry-After": 8}), 8),
    "rate limit": (api_error("ratelimited"), 5),
    "cut": (Reply(b'{"query": {"pages": []}}', cut_at=9), 1),
    "cut without a length": (Reply(b'{"query": {"pages": []}}', cut_at=9, has_length=False), 1),
    "empty": (Reply(b"{}"), 1),
    "a proxy's page": (Reply(b"<html>Sorry</html>"), 1),
}


def answer(request):
    if "meta" in request.parameters:
        return Reply(json.dumps({"query": SITE}).encode())
    revision = {"revid": 7, "timestamp": "2019-01-01T00:00:00Z", "slots": TEXT}
    page = {"pageid": 1, "ns": 0, "title": request.parameters["titles"], "revisions": [revision]}
    return Reply(json.dumps({"query": {"pages": [page], "logevents": []}}).encode())


@pytest.fixture
def server():
    """A wiki on which every title has the same text."""
    with stand_in(answer) as server:
        server.api = f"{server.address}/api.php"
        yield server


@pytest.mark.parametrize("fault", FAULTS)
def test_a_passing_fault_is_waited_out(server, waits, fault):
    reply, seconds = FAULTS[fault]
    server.fault = lambda _: reply if len(server.requests) == 2 else None
    progress = Heard()
    assert read(server.api, QUAY, "2020-02-01", progress) == QUAY
    assert waits == [seconds]
    assert f"trying again in {seconds} s" in progress.notes[0]


@pytest.mark.parametrize(
    "reply",
    [
        *(reply for reply, _ in FAULTS.values()),
        *(Reply(status=404), Reply(status=403), api_error("readapidenied")),
        Reply(b'{"query": {"logevents": []}}'),
        Reply(b'{"query": {"pages": [], "logevents": []}}'),
        Reply(b'{"query": {"pages": [{"title": "Quay", "missing": true}]}}'),
    ],
)
def test_a_lasting_fault_is_no_missing_page_and_the_next_run_goes_on(server, waits, reply):
    server.fault = lambda request: reply if request.parameters.get("titles") == "Quay" else None
    with pytest.raises(RunError, match=r"api\.php: .*; "):
        read(server.api, ["Mill", "Quay"])
    server.fault = lambda _: None
    server.requests.clear()
    assert read(server.api, ["Mill", "Quay"])["Quay"] == "A quay."
    assert [each.parameters["titles"] for each in server.requests] == ["Quay"]


def test_a_time_out_is_tried_again(server, waits, monkeypatch):
    monkeypatch.setattr(web, "TIMEOUT_SECONDS", 0.3)
    server.fault = lambda _: time.sleep(1) if len(server.requests) == 2 else None
    assert read(server.api, QUAY) == QUAY
    assert waits


def test_a_wait_may_be_given_as_a_time_but_not_last_for_hours(server, waits):
    in_a_minute = Reply(status=503, headers={"Retry-After": formatdate(time.time() + 60, usegmt=True)})
    server.fault = lambda _: (
        in_a_minute if len(server.requests) == 1 else Reply(status=429, headers={"Retry-After": 7200})
    )
    with pytest.raises(RunError, match="120 minutes"):
        read(server.api, QUAY)
    assert waits == [pytest.approx(55, abs=6)]


def test_a_wrong_address_fails_at_once(server, waits):
    server.fault = lambda _: Reply(b"<html>Main Page</html>")
    with pytest.raises(RunError, match=r"not MediaWiki's JSON; .*api\.php"):
        read(server.address, QUAY)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(RunError, match="refused"):
            read(f"http://127.0.0.1:{closed.getsockname()[1]}/api.php", QUAY)
    assert waits == []


def test_the_contact_and_token_reach_the_wiki_and_no_file(server, monkeypatch, private_cache):
    monkeypatch.setenv(CONTACT_VARIABLE, "ida@example.org")
    monkeypatch.setenv(TOKEN_VARIABLE, "made-up-token")
    with opened(server.api) as (wiki, pages):
        pages.lookup(QUAY)
    for request in server.requests:
        assert " (ida@example.org) requests/" in request.headers["User-Agent"]
        assert request.headers["Authorization"] == "Bearer made-up-token"
        assert "gzip" in request.headers["Accept-Encoding"]
    written = repr(wiki.describe()).encode() + b"".join(p.read_bytes() for p in private_cache.rglob("*") if p.is_file())
    assert b"ida@" not in written and b"made-up" not in written


def test_the_token_follows_no_redirect(server, monkeypatch):
    monkeypatch.setenv(TOKEN_VARIABLE, "made-up-token")
    with stand_in(answer) as other:
        server.fault = lambda _: Reply(status=302, headers={"Location": f"{other.address}/w/api.php?a=b"})
        with pytest.raises(RunError, match=f"redirects to {other.address}/w/api.php; give --wiki that"):
            read(server.api, QUAY)
        assert other.requests == []


def test_all_who_share_a_cache_keep_one_pace(server, monkeypatch):
    monkeypatch.setattr(api, "is_own_machine", lambda _: False)
    monkeypatch.setattr(api, "SLOW_SECONDS", 99)
    with ThreadPoolExecutor(2) as pool:
        start = time.time()
        list(pool.map(lambda title: read(server.api, [title]), ["Quay", "Mill"]))
    assert len(server.requests) == 3
    assert time.time() - start > 2 * 60 / 200


def test_a_slow_request_is_followed_by_a_rest(server, monkeypatch):
    for name, value in {"is_own_machine": lambda _: False, "SLOW_SECONDS": 0, "REST_SECONDS": 0.7}.items():
        monkeypatch.setattr(api, name, value)
    times = []
    server.fault = lambda _: times.append(time.time())
    read(server.api, QUAY)
    assert [after - before > 0.69 for before, after in pairwise(times)] == [True]


def test_the_cost_is_told_first_and_too_many_titles_are_refused(server):
    progress = Heard()
    with opened(server.api, templates=True) as (wiki, _):
        wiki.expect([f"Lane {number}" for number in range(100)], 50, progress)
        assert "100 titles, 0 of them cached" in progress.notes[0]
        assert "(123 for titles, 62 for links, 852 for templates)" in progress.notes[0]
        with pytest.raises(OptionError, match=r"50,001 titles.*download"):
            wiki.expect(["Quay"], 50_000, progress)
    assert len(server.requests) == 1


def test_a_damaged_cache_is_filled_again(server, private_cache):
    read(server.api, QUAY)
    next(private_cache.rglob("answers.sqlite")).write_bytes(b"damaged" * 999)
    assert read(server.api, QUAY) == QUAY


def test_the_cache_and_the_pages_of_format_1_still_open(server, private_cache, tmp_path):
    stored = Path(__file__).parents[3] / "fixtures" / "live-1"
    read(server.api, [])
    shutil.copy(stored / "answers.sqlite", next(private_cache.rglob("answers.sqlite")))
    assert read(server.api, ["Mill", "Shed"]) == {"Mill": "The old mill.", "Shed": "deleted"}
    questions = write_questions(tmp_path / "dev.json", [question(clicked=["Quay"])])
    (result,) = build_evidence(stored / "quay.pages.xml.bz2", questions, tmp_path)
    assert "It dates from 1871." in result.evidence.read_text()
