import pytest

from ambigqa_evidence.text import markdown
from ambigqa_evidence.text.markdown import Kind

ARTICLE = """# Old  Mill

1902. The mill opens.

## Millers

* Ida Venn
  1. as a girl
  2. as the owner

| Year | Miller |
| --- | --- |
| 1902 |  |

| not a row |

```
# no heading
```"""


def test_pieces():
    assert [(each.kind, each.text, *each[3:]) for each in markdown.pieces_of(ARTICLE)] == [
        (Kind.HEADING, "Old  Mill", True, 1, None),
        (Kind.PARAGRAPH, "1902. The mill opens.", True, 0, None),
        (Kind.HEADING, "Millers", True, 2, None),
        (Kind.ITEM, "Ida Venn", True, 0, None),
        (Kind.ITEM, "as a girl", False, 2, 1),
        (Kind.ITEM, "as the owner", False, 2, 2),
        (Kind.TABLE_HEADER, "| Year | Miller |", True, 0, None),
        (Kind.ROW, "| 1902 |  |", False, 0, None),
        (Kind.PARAGRAPH, "| not a row |", True, 0, None),
        (Kind.CODE, "# no heading", True, 0, None),
    ]
    assert list(markdown.pieces_of(ARTICLE.replace("\n", "\r\n"))) == list(markdown.pieces_of(ARTICLE))


@pytest.mark.parametrize(
    ("text", "title", "name", "body"),
    [
        ("\n# Old  Mill\r\n\nText", "Old Mill", "Old Mill", "\n\nText"),
        ("## Millers\nText", "", "Millers", "## Millers\nText"),
        ("x" * 300, "", "x" * 255, "x" * 300),
    ],
)
def test_titles(text, title, name, body):
    assert (markdown.title_of(text), markdown.name_of(text), text[markdown.body_start(text) :]) == (title, name, body)


def test_sections():
    assert markdown.lead_of(ARTICLE).endswith("The mill opens.")
    assert [markdown.section_at(ARTICLE, ARTICLE.index(word)) for word in ("opens", "Ida")] == ["", "Millers"]


def test_paths():
    text = "# T\n\nlead\n\n## A\n\n### B\n\none\n\n### C\n\ntwo\n\n## D\n\nthree"
    paths = [markdown.path_at(text, text.index(word)) for word in ("lead", "one", "two", "three")]
    assert paths == [(), ("A", "B"), ("A", "C"), ("D",)]


def test_rows():
    row = "| 1902 |  |"
    assert markdown.is_row(row)
    assert markdown.cells_of(row) == ["1902", ""]
    assert markdown.cell_spans(row) == [(1, 7), (8, 10)]
    starts = map(ARTICLE.index, (row, "| Year", "| not"))
    assert [markdown.columns_at(ARTICLE, start) for start in starts] == [["Year", "Miller"], [], []]


def test_blanking_keeps_offsets_and_years():
    text = markdown.without_markers(markdown.without_layout(ARTICLE))
    assert len(text) == len(ARTICLE)
    assert "1902. The" in text
    assert not {"#", "##", "*", "1.", "---", "```"} & set(text.split())


def test_text_that_would_pass_for_markup():
    assert list(map(markdown.looks_marked, ["3. Then", "1902.", "# 1", "Then 3."])) == [True, True, True, False]
