"""Fields that were once taken for something else, or not read."""

import json
from datetime import date, datetime
from decimal import Decimal

import pytest

from ambigqa_evidence.dataset.questions import is_multi_hop, read_questions, searchable
from ambigqa_evidence.errors import InputError, InputWarning

pytestmark = pytest.mark.filterwarnings("error::ambigqa_evidence.errors.InputWarning")

MILL = "https://en.wikipedia.org/wiki/Orlen_Mill"
NAMES = ["Ida Venn", "Runa Holt", "Ivo Brandt"]


@pytest.fixture
def read(tmp_path):
    """The set in a table, or in records that each get a question."""

    def read(*records, **options):
        lines = (each if isinstance(each, str) else json.dumps({"question": "Who?", **each}) for each in records)
        (tmp_path / "dev").write_text("\n".join(lines), "utf-8")
        return read_questions(tmp_path / "dev", **options)[0]

    return read


def titles(questions):
    return [page.title for question in questions for page in question.gold_pages]


@pytest.mark.parametrize(
    "record",
    [
        {"choices": NAMES, "golden_answers": [2]},
        {"choices": NAMES, "answer": 2.0},
        {"choices": NAMES, "answer": "2"},
        {"choices": NAMES, "answer": "Ivo Brandt"},
        {"options": NAMES, "answer": "(c)"},
        {"options": dict(zip("ABC", NAMES, strict=True)), "answer": "C"},
        {"choices": {"text": NAMES, "label": ["1", "2", "3"]}, "answerKey": "3"},
        {"options": ["A) Ida Venn", "B) Ivo Brandt"], "answer": "B"},
        {"options": ["A. Ida Venn", "B. Ivo Brandt"], "answer": "B. Ivo Brandt"},
        {"option1": "Ida Venn", "option2": "Ivo Brandt", "answer": "2"},
        {"Choice 0": "Ida Venn", "Choice 1": "Ivo Brandt", "answer": 1},
        {"metadata": {"choices": NAMES}, "golden_answers": [2]},
    ],
)
def test_a_choice_is_its_text(read, record):
    assert read(record).questions[0].aliases == ("Ivo Brandt",)


def test_choices_in_a_table(read):
    assert read("question,choices,answer", f'Who?,"{NAMES}",2').questions[0].aliases == ("Ivo Brandt",)
    assert read("question,A,B,C,answer", f"Who?,{','.join(NAMES)},C").questions[0].aliases == ("Ivo Brandt",)


def test_choices_that_are_numbers(read):
    records = ({"choices": ["2", "4", "6"], "answer": answer} for answer in (2, "2", 0, -1))
    assert [each.aliases for each in read(*records)] == [("6",), ("2",), ("2",), ()]
    with pytest.raises(InputError, match="'3' is none of the 3 choices"):
        read({"choices": NAMES, "answer": 3})


@pytest.mark.parametrize("answer", ["SUPPORTS", "NOT ENOUGH INFO", True, [False], "TRUE", {"value": True}])
def test_a_verdict_is_not_looked_for_even_without_gold_pages(read, answer):
    (question,) = read({"golden_answers": answer})
    assert question.aliases
    assert not searchable(question).annotations


def test_a_boolean_in_kilt_is_a_verdict(read):
    (question,) = read({"input": "Is it?", "output": [{"answer": False}]})
    assert not searchable(question).annotations


def test_a_file_of_verdicts_in_small_letters_gets_a_warning(read):
    with pytest.warns(InputWarning, match="'supports' look like verdicts"):
        read({"answer": "supports"}, {"answer": "Refutes"})
    assert len(read({"answer": "supports"}, {"answer": "Ivo"})) == 2


def test_a_plain_no_is_looked_for_only_without_gold_pages(read):
    alone, with_pages = read({"answer": "No"}, {"answer": "No", "gold_pages": ["Quay"]})
    assert (searchable(alone).aliases, searchable(with_pages).aliases) == (("No",), ())


@pytest.mark.parametrize("pattern", [r"\b30\s*m", "Ivo( J\\.)? Brandt", "Saltby|Marsh Gate", "19[0-9]2", "Ivo.*Brandt"])
def test_patterns_get_a_warning(read, pattern):
    with pytest.warns(InputWarning, match="look like patterns"):
        read({"answer": [pattern]}, {"answer": ["1811"]})


def test_punctuation_is_no_pattern(read):
    assert len(read({"answer": ["Who Are You?", "C++", "M*A*S*H", "Mill (Orlen)", "St. Ives", "[sic]"]})) == 1


@pytest.mark.parametrize(
    "entry",
    [
        f"- {MILL}",
        f"1. {MILL}",
        f'"{MILL}"',
        f"'{MILL}',",
        f'{MILL}"',
        f"<{MILL}>",
        f"[The mill]({MILL}).",
        f"**{MILL}**",
        f"See ({MILL}) for the builder",
        f"{MILL} names him in the second sentence",
        f"{MILL} (see the history)",
        f"{MILL}/",
        f"{MILL}\u200b",
        f"{MILL}{MILL}",
        rf"{MILL}\n{MILL}",
        f"Source:{MILL}#History",
    ],
)
def test_an_address_is_taken_wherever_it_stands(read, entry):
    others = ["A remark.", "https://en.wikipedia.org/wiki/Category:Mills", "https://en.wikipedia.org/wiki/File:A.jpg"]
    questions = read(json.dumps({"problem": "Who?", "answer": "Ivo", "metadata": {"urls": [entry, *others]}}))
    assert titles(questions) == ["Orlen Mill"]
    assert questions.left_out == {"remarks among addresses": 1, "addresses of pages that are no articles": 2}


@pytest.mark.parametrize(
    "title", ["Mill_(band)", "Mill_Inc.", '"Mills"', "Millin'", "Old Mill", "Old_Mill (1995)", "Orlen Open – singles"]
)
def test_a_title_keeps_its_own_marks(read, title):
    assert titles(read({"gold_pages": [f"https://en.wikipedia.org/wiki/{title}"]})) == [title.replace("_", " ")]


@pytest.mark.parametrize(
    ("path", "title", "page_id", "revision_id"),
    [
        ("?curid=3", None, "3", None),
        ("wiki/Special:Redirect/page/3", None, "3", None),
        ("w/index.php?oldid=9", None, None, 9),
        ("wiki/Special:PermanentLink/9", None, None, 9),
        ("/w/index.php?title=Orlen_Mill&amp;oldid=9", "Orlen Mill", None, 9),
        ("wiki/Orlen_Mill?oldid=9#History", "Orlen Mill", None, 9),
    ],
)
def test_an_address_with_an_id(read, path, title, page_id, revision_id):
    address = f"https://en.wikipedia.org/{path}"
    (page,) = read({"gold_pages": [address]}).questions[0].gold_pages
    assert (page.title, page.page_id, page.revision_id) == (title or address, page_id, revision_id)


def test_miracl_gives_page_ids(read):
    passage = {"docid": "12#3", "title": "Quay", "text": "It is long."}
    assert read({"query": "Who?", "positive_passages": [passage]}).questions[0].gold_pages[0].page_id == "12"


@pytest.mark.parametrize("names", ["gold_pages,gold_pages_2", "Gold page 1,Gold page 2", "gold_url,gold_title2"])
def test_every_column_of_gold_pages_is_read(read, names):
    assert titles(read(f"question,answer,{names}", "Who?,Ivo,Orlen Mill; Quay,Ward")) == ["Orlen Mill", "Quay", "Ward"]
    record = dict(zip(names.split(","), ["Quay", ["Ward"]], strict=True))
    assert titles(read({"golden_answers": ["Ivo"], **record})) == ["Quay", "Ward"]


@pytest.mark.parametrize(
    ("header", "fields"),
    [("gold_pages,source_page", {}), ("wiki,wiki_2", {"pages": "wiki"}), ("a,a2", {"answers": "a"})],
)
def test_an_unread_column_is_named(read, header, fields):
    with pytest.warns(InputWarning, match=f"not read: '{header.split(',')[1]}'"):
        read(f"question,{header}", "Who?,Quay,Ward", fields=fields)


def test_gold_pages_beside_those_of_a_benchmark_are_named(read):
    with pytest.warns(InputWarning, match="not read: 'gold_pages'"):
        read({"answer": "Ivo", "supporting_facts": [["Quay", 0]], "gold_pages": ["Ward"]})


def test_a_remark_after_a_title_of_one_word(read):
    assert titles(read({"gold_pages": ["https://en.wikipedia.org/wiki/Quay - see the table"]})) == ["Quay"]


def test_numbers_as_pandas_writes_them(read):
    assert [each.aliases for each in read({"answer": 1902.0}, {"answer": 2.5}, {})] == [("1902",), ("2.5",), ()]
    assert [each.aliases for each in read("question,answer", "When?,1902.0", "Why?,")] == [("1902",), ()]
    assert [each.aliases for each in read("question,answer", "Which?,2.0", "Who?,Ivo")] == [("2.0",), ("Ivo",)]


@pytest.mark.parametrize(
    ("value", "alias"),
    [
        (1902.0, "1902"),
        (date(1902, 5, 4), "1902-05-04"),
        (datetime(1902, 5, 4), "1902-05-04"),
        (Decimal("2.50"), "2.50"),
        (["Mühle".encode()], "Mühle"),
    ],
)
def test_the_types_of_parquet(tmp_path, value, alias):
    arrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    parquet.write_table(arrow.table({"question": [b"When?", b"Why?"], "answer": [value, None]}), tmp_path / "dev")
    assert [each.aliases for each in read_questions(tmp_path / "dev")[0]] == [(alias,), ()]


def test_the_unanswerable_twin_in_musique_has_no_answer(read):
    def twin(id, answerable):
        paragraphs = [{"title": title, "paragraph_text": "Text.", "is_supporting": True} for title in ("Quay", "Ward")]
        return {"id": id, "answer": "Ivo", "answerable": answerable, "paragraphs": paragraphs}

    questions = read(twin("1", False), twin("1", True), twin("2", False))
    assert [each.aliases for each in questions] == [("Ivo",), ()]
    assert is_multi_hop(questions.questions[0], questions.layout)
    assert not is_multi_hop(questions.questions[0], "TriviaQA")


def test_a_file_without_answers_names_the_fields_that_may_hold_them(read):
    with pytest.warns(InputWarning, match="not read: 'ground_truth'; if answers stand there"):
        read({"ground_truth": "Ivo"})
    assert read({"answer": "Ivo", "label": "easy"}).questions[0].aliases == ("Ivo",)
