import gzip
import json
import zipfile
from contextlib import contextmanager
from dataclasses import replace

import pytest

from ambigqa_evidence.dataset.evidence import encode_evidence, evidence_path, find_evidence, read_evidence
from ambigqa_evidence.errors import InputError
from ambigqa_evidence.model import Annotation, Answer, Evidence, Question
from ambigqa_evidence.runtime import Progress
from tests.evidence import write_evidence

ANNOTATIONS = (Annotation((Answer(("1902",)),), single=True), Annotation((Answer(("1951",), "Again?"),)))
EVIDENCE = Evidence(Question("-1", "When?", ANNOTATIONS), ("# Café\n\nIn 1902.",), ("<h1>Café</h1>\n\nIn 1902.",))
HIDDEN = replace(EVIDENCE, question=Question("2", "Who?"))
FIELDS = {
    "id": "-1",
    "question": "When?",
    "annotations": [
        {"type": "singleAnswer", "answer": ["1902"]},
        {"type": "multipleQAs", "qaPairs": [{"question": "Again?", "answer": ["1951"]}]},
    ],
    "articles_plain_text": ["# Café\n\nIn 1902."],
    "articles_html_text": ["<h1>Café</h1>\n\nIn 1902."],
}


def written(path):
    write_evidence(path, [EVIDENCE])
    return path


def names(*paths):
    return [file.name for file in find_evidence(paths)]


def test_a_record_has_the_release_s_keys_in_order():
    assert list(json.loads(encode_evidence(EVIDENCE)).items()) == list(FIELDS.items())
    assert list(json.loads(encode_evidence(HIDDEN))) == ["id", "question", "articles_plain_text", "articles_html_text"]


@pytest.mark.parametrize("evidence", [[EVIDENCE], [EVIDENCE, HIDDEN]])
def test_what_is_written_is_plain_json_and_reads_back(tmp_path, evidence):
    write_evidence(tmp_path / "any.json", iter(evidence))
    assert len(json.loads((tmp_path / "any.json").read_bytes())) == len(evidence)
    assert list(read_evidence(str(tmp_path / "any.json"))) == evidence


def test_an_empty_array_is_no_evidence(tmp_path):
    write_evidence(tmp_path / "any.json", [])
    with pytest.raises(InputError, match="holds no questions"):
        list(read_evidence(tmp_path / "any.json"))


def test_evidence_built_from_evidence_keeps_its_own_name(tmp_path):
    for name in ("dev", "dev_with_evidence_articles"):
        written(tmp_path / f"{name}_with_evidence_articles.json")
    assert names(tmp_path) == ["dev", "dev_with_evidence_articles"]


def test_the_official_zip_with_its_junk_and_other_key_order(tmp_path):
    line = json.dumps([dict(reversed(FIELDS.items()))])
    with zipfile.ZipFile(tmp_path / "release.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("data/dev_with_evidence_articles.json", line)
        archive.writestr("__MACOSX/data/._dev_with_evidence_articles.json", b"\0\5")
        archive.writestr("data/notes.txt", "notes")
        archive.writestr("data/test_with_evidence_articles_without_answers.json", line)
    dev, test = find_evidence(tmp_path / "release.zip")
    assert (dev.name, test.name) == ("dev", "test")
    assert list(read_evidence(dev)) == [EVIDENCE]
    with pytest.raises(InputError, match=r"release\.zip: holds dev_with.*name one file"):
        list(read_evidence(tmp_path / "release.zip"))


def test_a_folder_yields_only_evidence_and_each_file_once(tmp_path):
    dev = written(evidence_path(tmp_path, "dev"))
    (tmp_path / "train_with_evidence_articles.json.gz").write_bytes(gzip.compress(dev.read_bytes()))
    for other in ("dev.manifest.json", "dev.provenance.jsonl", f".{dev.name}.1f.draft", f"._{dev.name}", "dev.json"):
        (tmp_path / other).write_text("{}")
    (tmp_path / "x_with_evidence_articles.manifest.json").write_text("{}")
    assert names(tmp_path, dev) == ["dev", "train"]


def test_files_of_one_name_stay_apart(tmp_path):
    for folder in ("a/out", "b/out", "c"):
        written(evidence_path(tmp_path / folder, "dev"))
    written(evidence_path(tmp_path / "c", "dev", hide_answers=True))
    assert names(tmp_path / "c") == ["dev", "dev_without_answers"]
    assert names(tmp_path / "a/out", tmp_path / "c") == ["out/dev", "c/dev", "dev_without_answers"]
    files = find_evidence([tmp_path / "a/out", tmp_path / "b/out"])
    assert len({file.name for file in files}) == 2
    assert {file.split for file in files} == {"dev"}


@pytest.mark.parametrize("name", [".", "absent"])
def test_without_evidence_the_message_says_to_build(tmp_path, name):
    with pytest.raises(InputError, match="run `ambigqa-evidence build`"):
        find_evidence([tmp_path / name])


@pytest.mark.parametrize(
    ("records", "message"),
    [
        ([{"id": "1", "question": "When?"}], "record 1: .* this is not evidence"),
        ([FIELDS, FIELDS], "record 2: the id '-1' is repeated"),
        ([{**FIELDS, "articles_plain_text": "# Café"}], "record 1, articles_plain_text: expected a list"),
        ([{**FIELDS, "articles_html_text": [None]}], r"articles_html_text\[0\]: expected a string"),
    ],
)
def test_faults_are_placed(tmp_path, records, message):
    (tmp_path / "e.json").write_text(json.dumps(records))
    with pytest.raises(InputError, match=message):
        list(read_evidence(tmp_path / "e.json"))


def test_progress_counts_up_to_the_file_s_size(tmp_path):
    totals, amounts = [], []

    class Heard(Progress):
        @contextmanager
        def step(self, label, total=None, unit="it"):
            totals.append(total)
            yield amounts.append

    path = written(tmp_path / "e.json")
    list(read_evidence(path, progress=Heard()))
    assert totals == [sum(amounts)] == [path.stat().st_size]


def test_mistyped_annotations_are_not_taken_for_hidden_ones(tmp_path):
    path = tmp_path / "dev.json"
    path.write_text(json.dumps([FIELDS]).replace("annotations", "annotation"))
    with pytest.raises(InputError, match="but a field 'annotation'"):
        list(read_evidence(path))
