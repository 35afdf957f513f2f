import pytest

from ambigqa_evidence.dataset.questions import read_questions
from ambigqa_evidence.errors import InputError, InputWarning


@pytest.fixture
def sheet(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "sheet").write_bytes(text.encode(encoding))
        return read_questions(tmp_path / "sheet")[0].questions

    return read


@pytest.mark.parametrize(
    ("header", "cells", "answers"),
    [
        ("answer", "Ida Venn | Venn", [("Ida Venn", "Venn")]),
        ("answer", '"May 4, 1902; at noon"', [("May 4, 1902; at noon",)]),
        ("Answers", "Ida Venn|Venn; Tom Ash", [("Ida Venn", "Venn"), ("Tom Ash",)]),
        ("Answer 10,Answer 2,Answer 3,type", "Tom,Ida,,person", [("Ida",), ("Tom",)]),
        ("answer,aliases", "Ida Venn,Venn|Ida Venn", [("Ida Venn", "Venn")]),
        ("answers", "\"['Ida Venn', 'A|B']\"", [("Ida Venn", "A|B")]),
        ("answers", '"[[""Ida""], [1902]]"', [("Ida",), ("1902",)]),
        ("answer", "['Ida Venn' \"Ida's\"]", [("Ida Venn", "Ida's")]),
        ("answer", "[untitled]", [("[untitled]",)]),
        ("Answer,Answer #2,Answer (3),answer no. 4", "A,B,C,D", [("A",), ("B",), ("C",), ("D",)]),
        ("answer[1],Answer: 2,Answer №3,answer nr 4", "A,B,C,D", [("A",), ("B",), ("C",), ("D",)]),
        ("answer,Alias (1),alias[2]", "Ida Venn,Venn,Ida", [("Ida Venn", "Venn", "Ida")]),
        ("answer,alias,Alias 2", "Ida Venn,Venn,Ida", [("Ida Venn", "Venn", "Ida")]),
        ("answer,answer 2,answer 2 aliases", "Ida,Tom,Ash", [("Ida",), ("Tom", "Ash")]),
        ("answer", "007", [("007",)]),
        ("answer", "NA", [("NA",)]),
    ],
)
def test_ways_to_write_answers(sheet, header, cells, answers):
    [question] = sheet(f"Question,{header}\nWho?,{cells}\n")
    assert [answer.aliases for answer in question.annotations[0].answers] == answers
    assert question.is_multi == (len(answers) > 1)
    assert question.log is None


@pytest.mark.parametrize("cell", ["", "[]"])
def test_an_empty_cell_is_no_annotation(sheet, cell):
    assert sheet(f"question,answer\nWho?,{cell}\n")[0].annotations == ()


@pytest.mark.filterwarnings("ignore:.*Windows-1252")
@pytest.mark.parametrize(("delimiter", "encoding"), [(";", "cp1252"), ("\t", "utf-16"), (",", "utf-8-sig")])
def test_the_forms_that_excel_saves(sheet, delimiter, encoding):
    text = "Questions\r\n\r\nID,Question,Answer\r\n-9007199254740993001,Who?,Zoë\r\n,,\r\n"
    [question] = sheet(text.replace(",", delimiter), encoding)
    assert (question.id, question.text, question.aliases) == ("-9007199254740993001", "Who?", ("Zoë",))


def with_ids(*ids):
    return "id\tquestion\n" + "".join(f"{identifier}\tWho?\n" for identifier in ids)


@pytest.mark.parametrize(
    "ids",
    [["-4.4695E+18"], ["4,47E+18"], ["4,469,503,464,110,100,000"], ["-4469503464110100000", "479084246345896000", "7"]],
)
def test_ids_that_a_spreadsheet_rounded_are_refused(sheet, ids):
    with pytest.raises(InputError, match=r"line 2: a spreadsheet has rounded the id .*as text"):
        sheet(with_ids(*ids))


@pytest.mark.parametrize("ids", [["4469503464110100000", "4790842463458965203"], ["1.0", "1.1"], ["007", "5e10"]])
def test_ids_that_only_look_rounded_are_kept(sheet, ids):
    assert [question.id for question in sheet(with_ids(*ids))] == ids


def test_whole_ids_lose_the_point_that_pandas_gave_them(sheet):
    assert [question.id for question in sheet(with_ids("1.0", "20.0"))] == ["1", "20"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Who?,Ida\n", 'line 1: neither JSON nor a table with a "question" column'),
        ('// saved today\n[{"id": "1", "question": "Who?"}]', "line 1: neither JSON"),
        ("question,answer\n", "no questions"),
        ("question,answer\n,Ida\n", "line 2, question: the question is empty"),
        ("id,question\n1,Who?\n,When?\n", "line 3, id: the id is empty"),
        ("id,question\n1,Who?\n1,When?\n", "line 3: the id '1' is repeated from line 2"),
        ("question,answer\nWho?,['Ida]\n", "line 2, answer: .* starts like a list"),
        ("question,answers,aliases\nWho?,Ida;Tom,Venn\n", "line 2, aliases: it is not clear"),
    ],
)
def test_faults_are_placed(sheet, text, message):
    with pytest.raises(InputError, match=message):
        sheet(text)


def test_nq_open_as_dpr_ships_it_has_no_header(sheet):
    rows = 'who built it\t[\'Ida Venn\', \'Venn\']\r\nwhat is it\t"[""Tom\'s""]"\r\n'
    assert [(each.text, each.aliases) for each in sheet(rows)] == [
        ("who built it", ("Ida Venn", "Venn")),
        ("what is it", ("Tom's",)),
    ]
    with pytest.raises(InputError, match="line 3"):
        sheet(rows + "when\t['1902']\textra")


def test_unread_columns_about_answers_are_named(sheet):
    with pytest.warns(InputWarning, match="not read: 'wrong_answer', 'old_alias_list'"):
        assert sheet("question,answer,Wrong answer,old alias list\nWho?,Ida,Tom,Ash\n")[0].aliases == ("Ida",)
