import hashlib
import json
import zipfile
from dataclasses import replace

import pytest

from ambigqa_evidence.dataset.questions import question_fields, read_questions
from ambigqa_evidence.errors import InputError
from ambigqa_evidence.model import Annotation, Answer, Log, Question, Search, SearchResult

TEXT = "When did Orlen Mill open?"
NATIVE = {
    "id": "-9007199254740993001",
    "question": TEXT,
    "annotations": [
        {"type": "singleAnswer", "answer": ["1902", "May 1902"]},
        {
            "type": "multipleQAs",
            "qaPairs": [{"question": "First?", "answer": ["1902"]}, {"question": "Again?", "answer": ["1951"]}],
        },
    ],
    "viewed_doc_titles": ["Orlen_Mill"],
    "used_queries": [{"query": "orlen", "results": [{"title": "Orlen Quay ...", "snippet": "<b>Orlen</b>"}]}],
}
HUGGING_FACE = {
    **NATIVE,
    "annotations": {
        "type": ["singleAnswer", "multipleQAs"],
        "answer": [["1902", "May 1902"], []],
        "qaPairs": [{"question": [], "answer": []}, {"question": ["First?", "Again?"], "answer": [["1902"], ["1951"]]}],
    },
    "used_queries": {"query": ["orlen"], "results": [{"title": ["Orlen Quay ..."], "snippet": ["<b>Orlen</b>"]}]},
}
ASQA = {
    "ambiguous_question": TEXT,
    "qa_pairs": [{"question": "First?", "short_answers": ["1902"]}, {"question": "Again?", "short_answers": ["1951"]}],
    "wikipages": [{"title": "Orlen Mill", "url": "unused"}, {"title": None, "url": "https://example.org/wiki/Quay"}],
    "annotations": [{"long_answer": "It opened twice.", "knowledge": []}],
}
SINGLE = Annotation((Answer(("1902", "May 1902")),), single=True)
MULTIPLE = Annotation((Answer(("1902",), "First?"), Answer(("1951",), "Again?")))
LOG = Log(("Orlen_Mill",), (Search("orlen", (SearchResult("Orlen Quay ...", "<b>Orlen</b>"),)),))
QUESTION = Question(NATIVE["id"], TEXT, (SINGLE, MULTIPLE), LOG)


@pytest.fixture
def sets(tmp_path):
    def read(*values, name="dev.json"):
        (tmp_path / name).write_text("\n".join(map(json.dumps, values)))
        return read_questions(tmp_path / name)

    return read


def without(record, *names):
    return {name: value for name, value in record.items() if name not in names}


@pytest.mark.parametrize(
    "document",
    [
        [NATIVE],
        NATIVE,
        [HUGGING_FACE],
        [{**NATIVE, "id": int(NATIVE["id"])}],
        {"version": "1", "data": [NATIVE]},
        {NATIVE["id"]: without(NATIVE, "id")},
    ],
)
def test_every_layout_gives_the_same_question(sets, tmp_path, document):
    [found] = sets(document)
    assert (found.name, found.questions, found.path) == ("dev", (QUESTION,), tmp_path / "dev.json")
    assert found.sha256 == hashlib.sha256(found.path.read_bytes()).hexdigest()


def test_json_lines_are_known_by_content(sets):
    [found] = sets(NATIVE, {**NATIVE, "id": 7}, name="dev.v2.csv")
    assert (found.name, found.questions) == ("dev.v2", (QUESTION, replace(QUESTION, id="7")))


@pytest.mark.parametrize(
    ("record", "changes"),
    [
        (without(NATIVE, "used_queries"), {"log": Log(LOG.clicked)}),
        (without(NATIVE, "used_queries", "viewed_doc_titles"), {"log": None}),
        ({**NATIVE, "used_queries": [], "viewed_doc_titles": []}, {"log": Log()}),
        (without(NATIVE, "annotations"), {"annotations": ()}),
    ],
)
def test_logs_and_annotations_may_be_absent(sets, record, changes):
    assert sets([record])[0].questions == (replace(QUESTION, **changes),)


def test_asqa_gives_a_set_for_each_split_and_its_pages_are_clicks(sets):
    train, dev = sets({"train": {"-5": ASQA}, "dev": {"6": ASQA}}, name="ASQA.json")
    assert (train.name, dev.name) == ("ASQA_train", "ASQA_dev")
    assert train.questions == (Question("-5", TEXT, (MULTIPLE,), Log(("Orlen Mill", "https://example.org/wiki/Quay"))),)
    assert sets([{**ASQA, "sample_id": "6"}])[0].questions == dev.questions


def test_nq_open_answers_are_aliases(sets):
    [found] = sets({"id": 1, "question": TEXT, "answer": ["1902", "May 1902"]})
    assert found.questions == (Question("1", TEXT, (SINGLE,)),)


def test_made_ids_do_not_depend_on_the_other_questions(sets):
    first, second = {"question": TEXT, "answer": ["1902"]}, {"question": "Who?", "answer": "Ida"}
    ids = [question.id for question in sets(second, first, first)[0].questions]
    made = "q" + hashlib.sha256(TEXT.encode()).hexdigest()[:16]
    assert ids[1:] == [made, f"{made}-2"]
    assert sets(first)[0].questions[0].id == made


def zip_of(path, *names):
    with zipfile.ZipFile(path, "w") as archive:
        for name in names:
            archive.writestr(name, json.dumps([NATIVE]))
    return path


def test_a_zip_gives_a_set_for_each_member_under_a_safe_name(tmp_path):
    names = ("train.json", "data/dev.json", "__MACOSX/._dev.json", "LICENSE", "../up/a:b?.json", "..\\c.json")
    found = read_questions(zip_of(tmp_path / "download", *names))
    assert [each.name for each in found] == ["train", "dev", "a_b_", "c"]
    assert {each.questions for each in found} == {(QUESTION,)}


def test_members_that_would_share_an_output_are_refused(tmp_path):
    with pytest.raises(InputError, match=r"q\.zip \(b/Dev\.json\): a second set"):
        read_questions(zip_of(tmp_path / "q.zip", "a/dev.json", "b/Dev.json"))


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ([], "no questions"),
        ([NATIVE, {**NATIVE, "id": int(NATIVE["id"])}], r"record 2: the id '-9007\d+' is repeated from record 1"),
        ([without(NATIVE, "id")], 'record 1: no "id"'),
        ([without(NATIVE, "question")], 'record 1: no "question"'),
        ([{"question": "A?"}, {"question": "B?", "id": 2}], 'record 1: no "id", though other records have one'),
        ([{**NATIVE, "id": 9.007199254740993e18}], "id: .* may have lost digits"),
        ([{**NATIVE, "id": True}], "id: expected a string, but found true"),
        ([{**NATIVE, "question": " "}], "question: the question is empty"),
        ([{**NATIVE, "annotations": "1902"}], "annotations: expected a list"),
        ([{**NATIVE, "annotations": [{"type": "single"}]}], r"annotations\[0\].type: expected \"singleAnswer\""),
        ([{**NATIVE, "annotations": [{"type": "singleAnswer", "answer": []}]}], "has no spelling"),
        ([{**NATIVE, "annotations": [{"type": "multipleQAs", "qaPairs": []}]}], "has no pair"),
        ([{**NATIVE, "viewed_doc_titles": [None]}], r"viewed_doc_titles\[0\]: expected a string, but found null"),
        ([{**NATIVE, "used_queries": {"query": ["a"], "results": []}}], "parallel lists differ"),
        (["When?"], "record 1: expected an object"),
        ({"dev": {"5": without(ASQA, "qa_pairs")}}, "dev.'5': no \"qa_pairs\""),
        ({"1": ["1902"], "2": "Ida"}, "looks like predictions"),
        ({"1": [{"question": "When?", "answer": "1902"}]}, "looks like predictions"),
    ],
)
def test_faults_name_the_file_the_place_and_the_remedy(sets, document, message):
    with pytest.raises(InputError, match=rf"dev\.json.*{message}.*; \w"):
        sets(document)


@pytest.mark.parametrize(
    ("name", "typo"),
    [("viewed_doc_titles", "viewed_docs_titles"), ("used_queries", "used_querys"), ("used_queries", "Used_Queries")],
)
def test_a_mistyped_optional_field_is_refused(sets, name, typo):
    with pytest.raises(InputError, match=f"no \"{name}\", but a field '{typo}'; correct"):
        sets([{typo if key == name else key: value for key, value in NATIVE.items()}])
    assert sets([NATIVE | {typo: []}])[0].questions == (QUESTION,)


def test_a_folder_is_refused(tmp_path):
    with pytest.raises(InputError, match="name a file"):
        read_questions(tmp_path)


def test_real_annotations_are_written_back_as_they_were(real_data):
    path = real_data / "ambignq" / "dev_light.json"
    assert list(map(question_fields, read_questions(path)[0].questions)) == json.loads(path.read_bytes())


def test_a_real_hugging_face_record_equals_its_twin(real_data):
    [copy] = read_questions(real_data / "ambignq" / "huggingface_record.json")
    [native] = read_questions(real_data / "ambignq" / "huggingface_record_native.json")
    assert copy.questions == native.questions[:1]
