import json
import subprocess
import sys
import zipfile
from importlib.metadata import version
from pathlib import Path
from xml.etree import ElementTree

import pytest

from ambigqa_evidence.cli.condense import METHOD_HELP
from ambigqa_evidence.condense import condense_evidence, condense_question
from ambigqa_evidence.condense.methods import METHODS
from ambigqa_evidence.dataset.evidence import read_evidence
from tests.condense.samples import EVIDENCE, MILL, RIVER, evidence_of
from tests.evidence import write_evidence

QUESTIONS = [
    EVIDENCE,
    evidence_of("What lives in the Tessel?", RIVER, answers=["pike", "otters"], identifier="2"),
    evidence_of("When was the flood?", MILL, answers=[], identifier="3"),
]


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_evidence("in.json", QUESTIONS)
    return tmp_path / "in.json"


def test_the_output_is_evidence(cli, file):
    outcome = cli("condense", file, "--words", 40, "-o", "out.json", "--workers", 1)
    assert outcome.out.startswith("Shortened 2 of 3 questions")
    assert list(read_evidence("out.json")) == [condense_question(each, words=40) for each in QUESTIONS]


def test_a_name_without_an_extension_is_a_folder(cli, file):
    cli("condense", file, "--words", 40, "-o", "short/", "--workers", 1)
    assert [path.name for path in Path("short").iterdir()] == ["in_with_evidence_articles.json"]


def test_workers_change_no_byte(file):
    one, two = (condense_evidence(file, f"{count}.json", words=40, workers=count)[0].path for count in (1, 2))
    assert one.read_bytes() == two.read_bytes()


def test_each_split_of_the_official_zip_gets_a_file(cli, file):
    names = ["dev_with_evidence_articles.json", "test_with_evidence_articles_without_answers.json"]
    hidden = [
        {key: each[key] for key in reversed(each) if key != "annotations"} for each in json.loads(file.read_text())
    ]
    with zipfile.ZipFile("release.zip", "w") as archive:
        archive.write(file, names[0])
        archive.writestr(names[1], json.dumps(hidden).replace("</h1>", ""))
    command = ("condense", "release.zip", "--words", 40, "--workers", 1)
    assert "several splits (dev, test)" in cli(*command, "-o", "out.json").err
    written = json.loads(cli(*command, "-o", "short", "--json").out)["files"]
    assert [(Path(each["path"]), each["shortened"]) for each in written] == [(Path("short", name), 2) for name in names]
    dev, test = (json.loads(Path("short", name).read_bytes()) for name in names)
    assert [each["articles_plain_text"] for each in dev] == [each["articles_plain_text"] for each in test]
    assert not any("annotations" in each for each in test)
    assert "one of the inputs" in cli("condense", "short", "--words", 9, "-o", "short").err


def test_the_curve_is_what_stats_says_of_each_condensed_file(cli, file):
    curve = json.loads(cli("condense", file, "--curve", "--words", 50, "--words", 20, "--json", "--workers", 1).out)

    def coverage(path):
        [statistics] = json.loads(cli("stats", path, "--json").out).values()
        return pytest.approx(statistics["coverage"])

    assert (curve["questions"], curve["budgets"], curve["full_coverage"]) == (2, [20, 50], coverage(file))
    assert list(curve["coverage"]) == list(METHODS)
    for method, row in curve["coverage"].items():
        for words, percent in row.items():
            assert percent == coverage(condense_evidence(file, "out.json", words=int(words), method=method)[0].path)


@pytest.mark.parametrize("budgets", [[], ["--words", 30]])
def test_the_curve_is_printed_and_drawn(cli, file, budgets):
    outcome = cli("condense", file, "--curve", "--plot", "curve.svg", "--workers", 1, *budgets)
    assert "Full coverage: 75.0% over 2 questions" in outcome.out
    labels = {element.text for element in ElementTree.parse("curve.svg").iter()}
    assert all(method in labels and f"\n{method} " in outcome.out for method in METHODS)


def test_a_curve_needs_annotations(cli, file):
    write_evidence(file, QUESTIONS[2:])
    outcome = cli("condense", file, "--curve", "--workers", 1)
    assert outcome.code == 1
    assert "in.json: no question has annotations" in outcome.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "give --words N and -o OUT.json"),
        ("--words 9", "give --words N and -o OUT.json"),
        ("--words 9 -o in.json", "one of the inputs"),
        ("--words 9 --words 8 -o out.json", "one budget and one method"),
        ("--words 9 --method best -o out.json", "unknown method 'best'"),
        ("--curve -o out.json", "writes no evidence"),
        ("--curve --matcher loose", "unknown matcher 'loose'"),
        ("--curve --plot out.png", "ends in .svg"),
    ],
)
def test_wrong_options_are_explained_and_write_nothing(cli, file, arguments, message):
    outcome = cli("condense", file, *arguments.split())
    assert outcome.code == 2
    assert message in outcome.err
    assert list(file.parent.iterdir()) == [file]


def test_a_cut_file_leaves_no_output(cli, file):
    file.write_bytes(file.read_bytes()[:-40])
    assert cli("condense", file, "--words", 9, "-o", "out.json", "--workers", 1).code == 1
    assert list(file.parent.iterdir()) == [file]


def test_the_help_names_every_method():
    assert set(METHOD_HELP.replace(",", " ").replace(".", " ").split()) >= set(METHODS)


def test_build_and_stats_import_none_of_this():
    program = (
        "import sys, ambigqa_evidence.cli.app, ambigqa_evidence.builder, ambigqa_evidence.evaluation.stats.measure\n"
        "print(*sys.modules)"
    )
    modules = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert set(modules.split()).isdisjoint({"ambigqa_evidence.condense", "sentencex", "Stemmer"})


@pytest.mark.parametrize("options", [["--words", 40, "-o", "out.json"], ["--curve", "--words", 40, "--method", "lead"]])
def test_the_signature_names_the_libraries_that_change_the_result(file, cli, options):
    signature = cli("condense", file, *options, "--workers", 1).out.splitlines()[-1].split("|")
    assert {f"{library}:{version(library)}" for library in ("sentencex", "pystemmer")} < set(signature)
