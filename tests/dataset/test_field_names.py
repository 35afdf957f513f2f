"""The case of a field's name makes no difference, in JSON as in a table."""

import json

import pytest

from ambigqa_evidence.dataset.passages import Passage, read_passages
from ambigqa_evidence.dataset.results import read_run, read_system_output
from ambigqa_evidence.model import Prediction


@pytest.fixture
def file_of(tmp_path):
    def write(record):
        (tmp_path / "file.jsonl").write_text(json.dumps(record))
        return tmp_path / "file.jsonl"

    return write


def test_predictions(file_of):
    output = read_system_output(file_of({"ID": "Q1", "answer": "Ida", "Prediction": "Ivo"}))
    assert output.answers == {"Q1": (Prediction("Ivo"),)}


def test_a_run(file_of):
    hits = [{"id": "7", "Title": "Ward", "Rank": 2}, {"id": "8", "Title": "Quay", "Rank": 1}]
    assert read_run(file_of({"Query ID": "Q1", "Hits": hits})) == {"Q1": ["Quay", "Ward"]}


@pytest.mark.parametrize("fields", [{"TITLE": "Quay", "Text": "It is long."}, {"Contents": '"Quay"\r\nIt is long.'}])
def test_passages(file_of, fields):
    assert list(read_passages(file_of({"ID": "1", **fields}))) == [Passage("1", "Quay", "It is long.")]
