import json

import pytest

from ambigqa_evidence.dataset.results import ranking_of, read_run, trec_id
from ambigqa_evidence.errors import InputError, InputWarning
from ambigqa_evidence.model import Question


@pytest.fixture
def run(tmp_path):
    def read(text):
        (tmp_path / "run").write_text(text, encoding="utf-8")
        return read_run(tmp_path / "run")

    return read


def test_trec_runs_go_by_score_and_then_by_rank(run):
    text = "1 Q0 10 1 2 t\n2 Q0 7 1 -1e-3 t\n\n1 Q0 9 2 2.0 t\n1\tQ0\t3\t3\t11.5\tt\n1 Q0 3 4 0 t\n"
    assert run(text) == {"1": ["3", "10", "9"], "2": ["7"]}


def test_distances_are_noticed_among_many_ties(run):
    with pytest.warns(InputWarning, match="negate any distances"):
        run("".join(f"q Q0 d{rank} {rank} {rank // 4} t\n" for rank in range(1, 20)))


def test_without_ranks_the_order_is_trec_eval_s(run):
    pytrec_eval = pytest.importorskip("pytrec_eval")
    scores = {"10": 2.0, "9": 2.0, "b": 1.0, "B": 1.0, "é": 1.0, "3": 11.5}
    ranking = run("".join(f"q Q0 {document} 0 {score} t\n" for document, score in scores.items()))["q"]
    for rank, document in enumerate(ranking, 1):
        result = pytrec_eval.RelevanceEvaluator({"q": {document: 1}}, {"recip_rank"}).evaluate({"q": scores})
        assert result["q"]["recip_rank"] == pytest.approx(1 / rank)


def test_titles_may_have_underscores_spaces_and_numbers(run):
    text = "qid Q0 docid rank score tag\n# by hand\nq Q0 Orlen_Mill 1 3 t\nq Q0 Ward 9 2 2,5 t\n"
    assert run(text) == {"q": ["Orlen_Mill", "Ward 9"]}


@pytest.mark.parametrize("identifier", ["-12", "two words", "50%20", "#1", "no\xa0break"])
def test_any_question_id_survives_a_trec_run(run, identifier):
    assert ranking_of(Question(identifier, "Who?"), run(f"{trec_id(identifier)} Q0 d 1 1 t")) == ["d"]


def test_an_id_that_only_looks_encoded_is_taken_as_it_stands(run):
    assert ranking_of(Question("a%20b", "Who?"), run("a%20b Q0 d 1 1 t")) == ["d"]


def test_records_without_ids_go_by_their_question(run):
    record = '{"question": "Who  built it?", "ctxs": [{"id": "8", "title": "Mill"}]}\n'
    assert ranking_of(Question("1", "Who built it? "), run(2 * record)) == ["Mill"]


@pytest.mark.parametrize(
    "text",
    [
        '{"id": 1, "titles": ["Mill", 1984, "Mill"]}',
        '[{"qid": "1", "ctxs": [{"id": "8", "title": "Mill"}, {"id": "9", "title": "1984"}]}]',
        '{"1": ["Mill", "1984"]}',
        '{"1": {"1984": 0.5, "Mill": 2}}',
    ],
)
def test_json_runs(run, text):
    assert run(text) == {"1": ["Mill", "1984"]}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n", "the run is empty"),
        ("q 0 d 1\n", "line 1: 'q 0 d 1' is no line of a TREC run"),
        ("q Q0 d 1 1 t\nq Q0 e 2 nan t\n", "line 2"),
        ("q Q0 Orlen Mill 1 0.5\n", "line 1"),
        ('{"id": 1, "titles": []}\n{"id": "1", "titles": []}', "line 2, titles: the id '1' is repeated"),
        ('{"id": 1, "title": "Mill"}', 'line 1: no "titles"'),
        ('{"1": {"Mill": "high"}}', "expected a score"),
    ],
)
def test_faults_are_placed(run, text, message):
    with pytest.raises(InputError, match=message):
        run(text)


def test_hits_go_by_their_rank_and_unsorted_scores_get_a_warning(tmp_path):
    hits = [{"title": "Quay", "rank": 2, "score": 1}, {"title": "Mill", "rank": 1, "score": 2}]
    (tmp_path / "run").write_text(json.dumps({"1": hits}))
    assert read_run(tmp_path / "run") == {"1": ["Mill", "Quay"]}
    (tmp_path / "run").write_text(json.dumps({"1": [{**hit, "rank": None} for hit in hits]}))
    with pytest.warns(InputWarning, match="not listed by falling score"):
        assert read_run(tmp_path / "run") == {"1": ["Quay", "Mill"]}


def test_pyserinis_results_go_by_their_question(tmp_path):
    (tmp_path / "run").write_text(json.dumps({"0": {"question": "Who?", "answers": [], "contexts": [{"docid": "4"}]}}))
    assert read_run(tmp_path / "run") == {"Who?": ["4"]}
