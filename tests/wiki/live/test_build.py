"""`build --wiki` on a real MediaWiki, and the rebuild from the pages that it leaves."""

import json
import subprocess
import sys

import pytest

from ambigqa_evidence import build_evidence
from tests.questions import question, write_questions
from tests.wiki.live.reading import DAY, opened
from tests.wiki.live.stand_in import Reply

SEEN = ["Dock", "Weir", "Tower", "Shed", "Inn", "Hut", "Tavern", "Castle", "Harbour wall of ..."]
SITE = "https://en.wikipedia.org/"
LOGGED = question(clicked=["Quay - Wikipedia", "Ward"], seen=SEEN)


@pytest.fixture
def build(server, tmp_path, cli):
    """Builds from the wiki, checks that its pages give the same bytes offline, and gives text and provenance."""

    def run(record, *options, workers=1):
        common = "--questions", write_questions(tmp_path / "dev.json", [record]), "--workers", workers, *options
        done = cli("build", "--wiki", server.api, "--as-of", DAY, "--contact", "ida@example.org", *common, "-o", live)
        assert done.code == 0, done.err
        assert "Expect about" in done.err or "not cached yet" in done.err
        assert not any(b"ida@" in path.read_bytes() for path in live.iterdir())
        again = cli("build", "--dump", live / "dev.pages.xml.bz2", *common, "-o", offline)
        assert again.code == 0, again.err
        (evidence,) = (path for path in live.glob("dev*.json") if "manifest" not in path.name)
        assert evidence.read_bytes() == (offline / evidence.name).read_bytes()
        (record,) = json.loads(evidence.read_bytes())
        return "\n".join(record["articles_plain_text"]), json.loads((live / "dev.provenance.jsonl").read_bytes())

    live, offline = tmp_path / "live", tmp_path / "offline"
    return run


def gold(*pages):
    return {"Prompt": "Who built the quay?", "Answer": "Ivo Brandt", "wiki_links": [SITE + page for page in pages]}


def candidates(provenance):
    return {each["title"] for each in provenance["articles"] + provenance["other_candidates"]}


@pytest.mark.parametrize("workers", [1, 2])
def test_a_log_with_the_templates_of_the_date(build, server, tmp_path, workers):
    text, provenance = build(LOGGED, workers=workers)
    assert "built by Ivo Brandt. It dates from 1871. Ships & boats moor here." in text
    assert candidates(provenance) == {"Quay", "North", "South", "Mill", "Orlen Weir", "Harbour wall of Orlen"}
    assert {each["title"]: each["reason"] for each in provenance["skipped"]} == {
        "Ward": "disambiguation_expanded",
        "Tower": "made_later",
        "Shed": "deleted",
        "Inn": "hidden",
        "Hut": "deleted",
        "Tavern": "hidden",
        "Castle": "not_in_dump",
    }
    written = {path: path.read_bytes() for path in (tmp_path / "live").iterdir()}
    server.requests.clear()
    build(LOGGED, workers=workers)
    assert server.requests == []
    assert {path: path.read_bytes() for path in written} == written


def test_gold_pages_with_links(build):
    _, provenance = build(gold("wiki/Quay"), "--links")
    assert candidates(provenance) == {"Quay", "Mill", "Pier"}


def test_pages_that_have_moved_to_another_namespace(build):
    assert "The crane. It lifts ten tons." in build(gold("wiki/Crane"))[0]


def test_gold_pages_as_addresses_of_the_wiki_itself(build, server, tmp_path):
    with opened(server.api, cache=tmp_path / "other") as (wiki, pages):
        url, mill = wiki.site.url, pages.lookup(["Mill"])["Mill"].id
    addresses = [f"{url}Lane_1", f"http://127.0.0.1/index.php?curid={mill}", "https://wiki.example/wiki/Quay"]
    assert candidates(build(gold() | {"wiki_links": addresses})[1]) == {"Lane 1", "Mill"}


def test_a_page_under_its_later_title_is_not_its_own_negative(build):
    _, provenance = build(gold("wiki/Quay", "wiki/Orlen_Watermill"), "--links")
    assert candidates(provenance) == {"Quay", "Orlen Watermill", "Pier"}


def test_a_page_id_keeps_its_title_offline_though_the_page_is_read_under_another(build, server, tmp_path):
    with opened(server.api, cache=tmp_path / "other") as (_, pages):
        mill = pages.lookup(["Mill"])["Mill"].id
    text, _ = build(gold(f"?curid={mill}", "wiki/Basin"), "--links")
    assert "# Mill\n" in text


def test_runs_of_titles_and_of_page_ids(build, server, tmp_path):
    with opened(server.api, cache=tmp_path / "other") as (_, pages):
        ids = [entry.id for entry in pages.lookup(["Quay", "North", "Mill"]).values()]
    for documents in (ids, ["Quay", "North", "Mill"]):
        (tmp_path / "run.txt").write_text(
            "".join(f"1 Q0 {each} {at} {9 - at} x\n" for at, each in enumerate(documents, 1))
        )
        text, provenance = build(question(), "--run", tmp_path / "run.txt")
        assert candidates(provenance) == {"Quay", "North", "Mill"}
        assert "The old mill." in text


@pytest.mark.parametrize("address", ["title=Quay&oldid={revision}", "oldid={revision}"])
@pytest.mark.parametrize(("moment", "words"), [("2019-01-01", "first quay"), (DAY, "Ivo Brandt"), ("now", "Ida Venn")])
def test_an_address_with_a_revision_gives_that_revision(build, server, tmp_path, address, moment, words):
    with opened(server.api, moment, cache=tmp_path / "other") as (_, pages):
        revision = pages.lookup(["Quay"])["Quay"].revision_id
    text, _ = build(gold(f"w/index.php?{address.format(revision=revision)}"))
    assert words in text


def test_a_failed_request_in_a_module_stops_the_build_and_the_next_goes_on(build, server, tmp_path, cli):
    server.fault = lambda each: Reply(status=403) if each.parameters.get("titles") == "Module:Year/data" else None
    questions = write_questions(tmp_path / "dev.json", [LOGGED])
    done = cli("build", "--wiki", server.api, "--as-of", DAY, "--questions", questions, "-o", tmp_path / "live")
    assert done.code != 0
    assert "403" in done.err
    assert list((tmp_path / "live").iterdir()) == []
    server.fault = lambda _: None
    server.requests.clear()
    assert "1871" in build(LOGGED)[0]
    assert {each.parameters["titles"] for each in server.requests} == {"Module:Year/data", "Notice"}


def test_a_killed_build_asks_only_for_the_rest(build, server, tmp_path):
    questions = write_questions(tmp_path / "dev.json", [LOGGED])
    options = "--wiki", server.api, "--as-of", DAY, "--questions", questions, "-o", tmp_path / "live", "--workers", "1"
    server.fault = lambda each: process.kill() if each.parameters.get("titles") == "Notice" else None
    with subprocess.Popen([sys.executable, "-m", "ambigqa_evidence", "build", *options]) as process:
        assert process.wait() != 0
    server.fault = lambda _: None
    server.requests.clear()
    assert "1871" in build(LOGGED)[0]
    assert [each.parameters["titles"] for each in server.requests] == ["Notice"]


def test_the_manifest_names_the_moment(server, tmp_path):
    questions = write_questions(tmp_path / "dev.json", [question(clicked=["Lane 1"])])
    (result,) = build_evidence(questions=questions, output=tmp_path / "out", wiki=server.api, as_of=DAY)
    source = json.loads(result.manifest.read_bytes())["inputs"]["dump"]
    assert (source["date"], source["as_of"], source["api"]) == (DAY, f"{DAY}T00:00:00Z", server.api)


@pytest.mark.parametrize(("options", "message"), [((), "2020-02-01"), (("--as-of", DAY, "--search"), "--search")])
def test_what_is_refused_before_any_request(server, tmp_path, cli, options, message):
    done = cli("build", "--wiki", server.api, "--questions", write_questions(tmp_path / "dev.json", [LOGGED]), *options)
    assert (done.code != 0, server.requests) == (True, [])
    assert message in done.err
