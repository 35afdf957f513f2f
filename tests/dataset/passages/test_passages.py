import pytest

from ambigqa_evidence.dataset.passages import Passage, read_passages
from ambigqa_evidence.errors import InputError


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("passages.tsv", 'id\ttext\ttitle\n1\t"The ""Old"" mill, 1902"\tMill\n'),
        ("corpus.jsonl", '{"_id": 1, "title": "Mill", "text": "The \\"Old\\" mill, 1902", "metadata": {}}\n'),
    ],
)
def test_a_corpus_is_read_from_its_file_or_its_folder(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    expected = [Passage("1", "Mill", 'The "Old" mill, 1902')]
    assert list(read_passages(tmp_path / name)) == list(read_passages(tmp_path)) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("q Q0 1 1 2.5 run\n", "line 1: neither JSON Lines nor a table"),
        ("id\ttext\ttitle\n", "no passages"),
        ("id\ttext\ttitle\n1\tA mill\tMill\n2", "line 3: the row has only an id"),
        ('{"_id": "1", "title": "Mill"}', 'line 1: no "text"'),
    ],
)
def test_faults_are_placed(tmp_path, text, message):
    (tmp_path / "corpus").write_text(text)
    with pytest.raises(InputError, match=message):
        list(read_passages(tmp_path / "corpus"))


def test_a_quoted_first_line_of_contents_is_the_title(tmp_path):
    (tmp_path / "corpus").write_text(r'{"id": 1, "contents": "\"Orlen Mill\"\nIt opened."}')
    assert list(read_passages(tmp_path / "corpus")) == [Passage("1", "Orlen Mill", "It opened.")]
