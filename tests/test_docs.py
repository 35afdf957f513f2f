"""Runs the examples of the README and of docs/, each page in a folder of its own."""

import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE = re.compile(r"^```(python|console)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
CODE = re.compile(r"^```.*?^```$|`[^`\n]*`", re.MULTILINE | re.DOTALL)
LOCAL_LINK = re.compile(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)")


def squeezed(text):
    return " ".join(text.split())


def run_transcript(transcript, cli):
    for exchange in re.split(r"^\$ ", transcript.replace("\\\n", " "), flags=re.MULTILINE)[1:]:
        command, _, expected = exchange.partition("\n")
        program, *arguments = shlex.split(command, comments=True)
        outcome = cli(*arguments)
        assert (program, outcome.code != 0) == ("ambigqa-evidence", "error:" in expected), outcome.err
        for part in re.split(r"\n|\.\.\.", expected):
            assert squeezed(part) in squeezed(outcome.out + outcome.err), command


@pytest.mark.parametrize(
    "page", [page for page in PAGES if EXAMPLE.search(page.read_text("utf-8"))], ids=lambda p: p.name
)
def test_examples_run(page, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if page.name not in ("README.md", "quickstart.md"):
        assert cli("demo").code == 0  # the quickstart's first step, on which the other pages build
    namespace = {"__name__": "__main__"}
    for language, example in EXAMPLE.findall(page.read_text("utf-8")):
        if language == "python":
            exec(compile(example, page.name, "exec"), namespace)
        else:
            run_transcript(example, cli)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "scripts/README.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in LOCAL_LINK.findall(CODE.sub("", page.read_text("utf-8"))):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


def test_the_manual_stays_short():
    assert len(PAGES) <= 14
    assert sum(len(page.read_text("utf-8").split()) for page in PAGES) <= 18_000
