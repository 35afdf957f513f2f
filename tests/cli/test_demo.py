import json
import shlex
import subprocess

from ambigqa_evidence.dataset.evidence import read_provenance


def test_each_question_shows_the_branch_that_it_is_named_after(cli, tmp_path, private_cache):
    outcome = cli("demo", "-o", tmp_path)
    assert (outcome.code, outcome.err, list(private_cache.iterdir())) == (0, "", [])
    shown = {
        line.id: ("".join(each.role[0] for each in line.articles), *(miss.cause for miss in line.misses))
        for line in read_provenance(tmp_path / "demo.provenance.jsonl")
    }
    assert shown == {
        "redirects": ("pnn",),
        "disambiguation": ("ppn",),
        "cut-off-title": ("pnn",),
        "only-seen": ("pnn", "seen_not_clicked"),
        "four-positives": ("pppp",),
        "in-a-table": ("nnn", "dropped_markup"),
        "other-spelling": ("nnn", "other_spelling"),
        "too-few-negatives": ("pn", "nowhere"),
        "missing-page": ("nnn", "page_not_in_dump"),
    }


def test_build_then_stats_need_no_folder(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cli("demo")
    inputs = tmp_path / "demo-evidence" / "inputs"
    assert cli("build", "--dump", inputs / "demo.xml", "--questions", inputs / "demo.json", "--workers", 1).code == 0
    assert json.loads(cli("stats", "--json").out) == json.loads(cli("stats", "demo-evidence", "--json").out)


def test_a_question_and_its_articles_come_before_any_table(cli, tmp_path):
    shown = cli("demo", "-o", tmp_path).out
    assert shown.startswith("Question: Who wrote Salt Road?\n")
    assert shown.index("Article 3, a negative:\n    # Salt Road (path)") < shown.index("Answer coverage")


def test_the_suggested_command_runs_without_an_active_environment(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    suggested = cli("demo").out.splitlines()[-1].partition(": ")[2]
    assert "Candidates" in subprocess.run(shlex.split(suggested), capture_output=True, text=True, check=True).stdout


def test_stats_and_report_find_the_demo(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cli("demo")
    assert json.loads(cli("stats", "--json").out)["demo"]["questions"] == 9
    assert "9 questions" in cli("report", "-o", "report.html").err
