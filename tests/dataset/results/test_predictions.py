import json

import pytest

from ambigqa_evidence.dataset.results import PLACEHOLDER, read_system_output, write_predictions
from ambigqa_evidence.errors import InputError, InputWarning
from ambigqa_evidence.model import Prediction


@pytest.fixture
def predictions(tmp_path):
    def read(text):
        (tmp_path / "p.json").write_text(text)
        return read_system_output(tmp_path / "p.json").answers

    return read


def test_the_official_types_may_be_mixed(predictions):
    document = {"1": "Ida", "2": ["Ida", 1902], "3": [{"question": "Who?", "answer": "Ida"}], "4": [], "5": None}
    assert predictions(json.dumps(document)) == {
        "1": (Prediction("Ida"),),
        "2": (Prediction("Ida"), Prediction("1902")),
        "3": (Prediction("Ida", "Who?"),),
        "4": (),
        "5": (),
    }


def test_records_with_ids(predictions):
    text = '{"id": 9007199254740993001, "prediction": "Ida"}\n{"id": "2", "answers": ["Tom"]}\n'
    assert predictions(text) == {"9007199254740993001": (Prediction("Ida"),), "2": (Prediction("Tom"),)}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{}", "no predictions"),
        ("1\tIda\n2\tWho?\tTom\n", "line 2: .* is not an id, a tab and an answer"),
        ('{"id": 1, "golden_answers": ["Ida"]}', 'no "prediction"'),
        ('{"id": 1, "output": [{"answer": "Ida", "provenance": [{"title": "A"}]}, {"answer": "Venn"}]}', "questions"),
        ('{"1": "a", "1": "b"}', "'1' is repeated"),
        ('{"1": "a"}\n{"1": "b"}', "line 2, '1': the id '1' is repeated from line 1"),
        ('{"1": [{"question": "Who?"}]}', r"'1'\[0\]: no \"answer\""),
        ('{"1": [["a"]]}', "expected a string, but found a list"),
        ('[{"id": "1", "question": "Who?", "annotations": []}]', "these are questions, not predictions"),
    ],
)
def test_faults_are_placed(predictions, text, message):
    with pytest.raises(InputError, match=message):
        predictions(text)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        (None, {"1": ["Ida"], "2": [PLACEHOLDER]}),
        ("Who?", {"1": [{"question": "Who?", "answer": "Ida"}], "2": [{"question": "", "answer": PLACEHOLDER}]}),
    ],
)
def test_written_predictions_have_one_type_and_no_empty_list(tmp_path, question, expected):
    write_predictions(tmp_path / "p.json", {"1": [Prediction("Ida", question)], "2": []})
    assert json.loads((tmp_path / "p.json").read_bytes()) == expected


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "text",
    [
        '1\t"Ida\n2\t\n',
        '1\t"Ida\r\n\r\n2\r\n',
        'ID,Answer,Prediction\n1,Tom,"""Ida"\n2,Tom,\n',
        r'{"id": 1, "answer": "Tom", "prediction": "\"Ida"} {"id": 2, "answer": "Tom", "prediction": null}',
        r'[{"id": 1, "answer": "Tom", "pred": "\"Ida"}, {"id": 2, "answers": ["Tom"], "predicted_answer": ""}]',
        r'[{"id": 1, "golden_answers": ["Tom"], "output": {"pred": "\"Ida"}}, {"id": 2, "output": {"pred": null}}]',
        r'{"1": {"answer": "Tom", "prediction": "\"Ida"}, "2": {"answer": "Tom", "prediction": null}}',
        r'{"answer": {"1": "\"Ida", "2": ""}, "sp": {"1": [["Mill", 0]]}}',
    ],
)
def test_other_forms_give_the_prediction_and_never_the_gold_beside_it(predictions, text):
    said = {key: "".join(item.answer for item in items) for key, items in predictions(text).items()}
    assert said == {"1": '"Ida', "2": ""}


@pytest.mark.parametrize(
    "text",
    [
        '{"id": 1, "question": "Who?", "answer": ["Ida"]}',
        '{"id": 1, "answers": ["Ida"], "llm_output": "Tom"}',
        '{"id": 1, "Question": "Who?", "answer": "Ida"}',
        '{"id": 1, "Prompt": "Who?", "answer": "Ida"}',
        '{"id": 1, "answer": "Ida", "final_answer": "Tom"}',
        '{"id": 1, "answer": "Ida", "reply": "Tom"}',
        '{"id": 1, "q": "Who?", "answer": "Ida"}',
        '{"id": 1, "answer": "Ida", "aliases": ["Venn"]}',
        '{"id": 1, "answer": "1902", "llm_output": 1903}',
        "id,answer,result\n1,1902,1903\n2,Ida,Tom\n",
        '{"1": {"question": "Who?", "answer": "Ida"}}',
        "id,question,answer\n1,Who?,Ida\n",
        '{"id": 1, "output": [{"answer": "Ida", "provenance": [{"title": "Mill", "bleu_score": 1.0}]}]}',
    ],
)
def test_what_looks_like_gold_gets_a_warning(predictions, text):
    with pytest.warns(InputWarning, match="looks like gold"):
        predictions(text)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("text", ['{"id": 1, "answer": "Ida", "score": 0.9, "start": 4}', "id,answer,score\n1,Ida,0.9"])
def test_a_score_beside_an_answer_is_no_sign_of_gold(predictions, text):
    assert predictions(text) == {"1": (Prediction("Ida"),)}


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("id,prediction,Prediction #2\n1,Ida,Tom\n", "not 'prediction_#2'"),
        ('{"id": 1, "answer": "Ida", "answer2": "Tom"}', "not 'answer2'"),
        ('{"question": "Who?", "pred": "Ida"}\n{"question": "Who?", "pred": "Tom"}', "line 2: an earlier record"),
    ],
)
def test_a_prediction_that_is_not_scored_gets_a_warning(predictions, text, warning):
    with pytest.warns(InputWarning, match=warning):
        assert list(predictions(text).values()) == [(Prediction("Ida"),)]


def test_the_gold_of_kilt_is_refused_without_its_provenance_too(predictions):
    with pytest.raises(InputError, match="these are questions"):
        predictions('{"id": 1, "input": "Who?", "output": [{"answer": "Ida"}, {"answer": "Ida Venn"}]}')
