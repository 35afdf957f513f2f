"""Candidates from a retriever's run."""

import json

import pytest

from ambigqa_evidence.builder import build_evidence
from ambigqa_evidence.errors import InputError
from ambigqa_evidence.evaluation.stats import measure_files, statistics_tables
from ambigqa_evidence.report import write_report
from tests.dumps import page, write_dump
from tests.questions import build, question, write_questions

TEXTS = {"No one": "grey", "Red one": "red", "Red two": "red", "Green": "green", "Blue": "blue", "Pink": "pink"}
PAGES = [page(title, text) for title, text in TEXTS.items()]
RECORD = {key: value for key, value in question(["red", "green", "blue", "pink"]).items() if "_" not in key}


def trec(folder, *rankings):
    lines = [
        f"{id} Q0 {document} {rank} {100 - rank} mine\n"
        for id, ranking in enumerate(rankings, 1)
        for rank, document in enumerate(ranking, 1)
    ]
    (folder / "run.txt").write_text("".join(lines))
    return folder / "run.txt"


def test_positives_are_capped_best_rank_first_then_new_answers(tmp_path):
    built = build(tmp_path, PAGES, RECORD, run=trec(tmp_path, [title.replace(" ", "_") for title in TEXTS]))
    assert built.titles == ["Red one", "Green", "Blue"]
    assert built.misses == [("no_room", "Pink")]
    assert (built.manifest["settings"]["candidates"], built.manifest["settings"]["depth"]) == ("run", 20)
    assert built.manifest["inputs"]["run"]["name"] == "run.txt"


def test_page_ids_and_json_lines_give_the_same(tmp_path):
    lines = tmp_path / "run.jsonl"
    lines.write_text(json.dumps({"id": "1", "titles": list(TEXTS)}))
    by_id = build(tmp_path, PAGES, RECORD, run=trec(tmp_path, [1, 2, 3, 4, 5, 6, 77]))
    assert by_id.evidence == build(tmp_path, PAGES, RECORD, run=lines).evidence
    assert by_id.skipped == {"77": "not_in_dump"}


def test_ranks_past_the_depth_were_only_seen(tmp_path):
    built = build(tmp_path, PAGES, RECORD, run=trec(tmp_path, [2, 4, 1]), depth=1)
    assert built.titles == ["Red one", "No one"]
    assert built.misses[0] == ("seen_not_clicked", "Green")


def test_a_repeated_answer_takes_a_place_only_when_no_negative_is_left(tmp_path):
    run = trec(tmp_path, [2, 3, 1])
    assert build(tmp_path, PAGES, RECORD, run=run, articles=2).titles == ["Red one", "No one"]
    assert build(tmp_path, PAGES, RECORD, run=run).titles == ["Red one", "Red two", "No one"]


def test_chance_is_the_coverage_of_another_questions_candidates(tmp_path):
    records = [question(["red"], id="1"), question(["green"], id="2")]
    result = build(tmp_path, PAGES, *records, run=trec(tmp_path, [2], [4, 3])).result
    assert (result.statistics.coverage, result.statistics.chance_coverage) == (100, 50)

    statistics = measure_files(result.evidence)
    table = statistics_tables(statistics)[0]
    assert (table.header[-1], table.rows[0][-1]) == ("by chance", "50.0")
    write_report(result.evidence, tmp_path / "report.html")
    assert "Coverage by chance" in (tmp_path / "report.html").read_text(encoding="utf-8")
    assert measure_files(result.evidence, matcher="dpr")["dev"].chance_coverage is None


def test_questions_that_the_run_lacks_are_reported(tmp_path):
    run = trec(tmp_path, [2])
    assert (
        "1 of 2 questions have no line" in build(tmp_path, PAGES, RECORD, question(id="9"), run=run).result.warnings[0]
    )
    with pytest.raises(InputError, match="its ids look like '1' and theirs like '9'"):
        build(tmp_path, PAGES, question(id="9"), run=run)


@pytest.mark.parametrize(("scores", "first", "warned"), [((0, 0), "Green", False), ((0.2, 0.7), "Red one", True)])
def test_runs_whose_scores_are_no_similarities(cli, tmp_path, scores, first, warned):
    run = tmp_path / "run.txt"
    run.write_text("1 Q0 Green 1 {} mine\n1 Q0 Red_one 2 {} mine\n".format(*scores))
    assert build(tmp_path, PAGES, RECORD, run=run).titles[0] == first
    inputs = ("--dump", write_dump(tmp_path, PAGES), "--questions", tmp_path / "dev.json", "--run", run)
    assert ("distances" in cli("build", *inputs, "-o", tmp_path, "--workers", 1).err) == warned


def test_dpr_s_results_fit_questions_without_ids(tmp_path):
    run = tmp_path / "results.json"
    run.write_text(json.dumps([{"question": "Which colour?", "ctxs": [{"id": "wiki:2", "title": "Blue"}]}]))
    assert build(tmp_path, PAGES, {"question": "Which colour?", "answer": ["blue"]}, run=run).titles == ["Blue"]


def test_one_run_cannot_serve_two_questions_of_one_id(tmp_path):
    files = [write_questions(tmp_path / f"{text}.json", [question(text=text)]) for text in ("Who", "When")]
    with pytest.raises(InputError, match="question 1: an earlier set has this id too"):
        build_evidence(write_dump(tmp_path, PAGES), files, tmp_path, run=trec(tmp_path, [2]))


@pytest.mark.parametrize("ids", ["serial", "content"])
def test_an_export_s_run_names_passages_and_is_refused(tmp_path, cli, ids):
    build(tmp_path, PAGES, question(["red"], clicked=["Red one"], seen=["Blue"]))
    assert cli("export", tmp_path / "out", "--format", "trec", "--ids", ids, "-o", tmp_path / "trec").code == 0
    with pytest.raises(InputError, match="names passages of an export"):
        build(tmp_path, PAGES, RECORD, run=tmp_path / "trec" / "dev.run")


@pytest.mark.parametrize(
    "passages", [["4#0", "4#7", "5#1"], [f"{page}-{page * n:016x}" for page in (4, 5) for n in (1, 2)]]
)
def test_a_passage_whose_id_names_its_page_stands_for_it(tmp_path, passages):
    assert sorted(build(tmp_path, PAGES, RECORD, run=trec(tmp_path, passages)).titles) == ["Blue", "Green"]


def test_a_run_that_does_no_better_than_chance_is_a_warning(tmp_path):
    (warning,) = build(tmp_path, PAGES, RECORD, run=trec(tmp_path, [1])).result.warnings
    assert "page ids, not passages" in warning

    records = [{"id": str(id), "question": "Which?", "answer": ["red" if id <= 10 else "blue"]} for id in range(1, 21)]
    fitting = [["Red_one"]] * 10 + [["Blue"]] * 10
    assert build(tmp_path, PAGES, *records, run=trec(tmp_path, *fitting)).result.warnings == ()
    (warning,) = build(tmp_path, PAGES, *records, run=trec(tmp_path, *fitting[5:], *fitting[:5])).result.warnings
    assert "made for these questions" in warning
