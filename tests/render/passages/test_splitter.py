import pytest
from hypothesis import given
from hypothesis import strategies as st

from ambigqa_evidence.render import (
    Code,
    Heading,
    Items,
    Splitter,
    Table,
    as_read,
    read_markdown,
    without_link_sections,
    write_markdown,
)
from ambigqa_evidence.text import Ruler, count_words
from ambigqa_evidence.text.markdown import without_layout, without_markers


def texts(blocks, length, overlap=0, split="sentences", language="en"):
    return [passage.text for passage in Splitter(split, length, overlap).passages(blocks, language)]


def sentences(*sizes):
    return [" ".join([f"Mill{number}", *["turns"] * (size - 1)]) + "." for number, size in enumerate(sizes)]


def sizes_of(passages):
    return [len(passage.split()) for passage in passages]


@given(st.lists(st.integers(2, 12), min_size=1, max_size=30), st.integers(12, 40))
def test_passages_are_whole_sentences_and_as_few_as_possible(sizes, length):
    paragraph = " ".join(sentences(*sizes))
    passages = texts([paragraph], length)
    fewest, room = 0, 0
    for size in sizes:
        fewest, room = (fewest, room - size) if size <= room else (fewest + 1, length - size)
    assert " ".join(passages) == paragraph
    assert all(passage.endswith(".") for passage in passages)
    assert max(sizes_of(passages)) <= length
    assert len(passages) == fewest


def test_lengths_are_balanced():
    assert sizes_of(texts([" ".join(sentences(*[10] * 11))], 100)) in ([50, 60], [60, 50])


def test_a_sentence_longer_than_a_passage_is_cut_evenly():
    assert sizes_of(texts(sentences(21), 10)) == [7, 7, 7]


@given(st.lists(st.integers(2, 12), min_size=1, max_size=30), st.integers(12, 40), st.integers(1, 11))
def test_an_overlap_repeats_whole_sentences_within_both_limits(sizes, length, overlap):
    all_sentences = sentences(*sizes)
    seen = []
    for passage in texts([" ".join(all_sentences)], length, overlap):
        held = [sentence for sentence in all_sentences if sentence in passage]
        assert passage == " ".join(held)
        assert len(passage.split()) <= length
        assert sum(sizes_of(each for each in held if each in seen)) <= overlap
        assert held[-1] not in seen
        seen += [each for each in held if each not in seen]
    assert seen == all_sentences


def test_an_overlap_is_used():
    one, two, three, four = sentences(3, 3, 3, 3)
    assert texts([f"{one} {two} {three} {four}"], 9, 3) == [f"{one} {two}", f"{two} {three} {four}"]


def test_a_passage_stays_in_its_section_and_knows_its_path():
    blocks = [
        "Lead.",
        Heading(2, "Mill"),
        Heading(3, "Wheel"),
        "Oak.",
        Heading(4, "Hub"),
        "Iron.",
        Heading(2, "Quay"),
        "Stone.",
    ]
    assert list(Splitter("sentences", 100).passages(blocks, "en")) == [
        ((), "Lead."),
        (("Mill", "Wheel"), "Oak."),
        (("Mill", "Wheel", "Hub"), "Iron."),
        (("Quay",), "Stone."),
    ]


def test_windows_run_across_sections_and_count_headings():
    blocks = ["a b c", Heading(2, "Mill"), "d e f g"]
    assert list(Splitter("words", 3).passages(blocks, "en")) == [
        ((), "a b c"),
        (("Mill",), "Mill d e"),
        (("Mill",), "f g"),
    ]
    assert texts(blocks, 5, 2, "words") == ["a b c Mill d", "Mill d e f g"]


def test_a_list_is_cut_between_items_and_keeps_its_lead_in():
    items = Items([("*", "Ida Venn of Orlen"), ("*", "Tom Marsh of Tarn")])
    assert texts(["The mill was sold often. Its owners:", items], 10) == [
        "The mill was sold often.",
        "Its owners: Ida Venn of Orlen. Tom Marsh of Tarn.",
    ]


@pytest.mark.parametrize("split", ["sentences", "words"])
def test_a_passage_is_one_line(split):
    assert texts([Code("if x:\n\n\trun()"), "A\u2028b\xa0 c."], 100, split=split) == ["if x: run() A b c."]


def test_each_row_names_its_columns():
    table = Table(
        ["Year", "Miller", "Miller", "Notes"], [["1902", "Ida Venn", "Ida Venn", ""], ["1951", "Tom", "", "Shut."]]
    )
    assert texts([table], 7) == ["Year: 1902; Miller: Ida Venn.", "Year: 1951; Miller: Tom; Notes: Shut."]
    assert texts([Table(["", ""], [["Opened", "1902"], ["Wheel", ""]])], 100) == ["Opened: 1902. Wheel."]


def test_each_part_of_a_long_row_names_the_row_and_its_column():
    table = Table(["Year", "Story"], [["1902", "The mill opened in May. A flood shut it in June."]])
    assert texts([table], 10) == [
        "Year: 1902; Story: The mill opened in May.",
        "Year: 1902; Story: A flood shut it in June.",
    ]


WORDS = st.sampled_from(["mill", "Oak.", "1902", "水车", "磨坊。", "（东）", "—", "x:", ";", "โรงสี", "“", "Dr."])
TEXT = st.builds(str.join, st.sampled_from([" ", ""]), st.lists(WORDS, max_size=15))
CELLS = st.lists(TEXT, min_size=3, max_size=3)
BLOCK = (
    TEXT
    | st.builds(Items, st.lists(st.tuples(st.just("*"), TEXT)))
    | st.builds(Table, CELLS, st.lists(CELLS, max_size=2))
)


@given(
    st.lists(BLOCK, max_size=4),
    st.integers(1, 12),
    st.sampled_from(["en", "zh", None]),
    st.sampled_from(["sentences", "words"]),
)
def test_no_passage_is_empty_or_too_long_in_any_script(blocks, length, language, split):
    for passage in texts(blocks, length, split=split, language=language):
        assert passage == " ".join(passage.split()) != ""
        assert count_words(passage, language) <= length


def test_text_without_spaces_is_cut_and_gains_none():
    paragraph = "磨坊建于一九零二年。水车由橡木制成。" * 5
    passages = texts([paragraph], 20, language="zh")
    assert len(passages) > 1
    assert "".join(passages) == paragraph
    assert all(passage.endswith("。") for passage in passages)


def test_a_link_section_goes_with_its_subsections():
    blocks = [
        "Lead.",
        Heading(2, "Links"),
        "a",
        Heading(3, "Maps"),
        "b",
        Heading(2, "Mill"),
        "c",
        Heading(3, "Links"),
        "d",
    ]
    assert without_link_sections(blocks, "Links".__eq__) == (["Lead.", Heading(2, "Mill"), "c"], ["Links", "Links"])


def test_markdown_is_cut_as_its_blocks_are():
    blocks = [
        "1902. The mill opens. It grinds oats.",
        Heading(2, "Owners"),
        Items([("#", "Ida Venn"), ("#*", "Tom Marsh")]),
        Code("# not a heading"),
        Table(["Year", "Sacks"], [["1902", "12"], ["1903", ""]]),
    ]
    splitter = Splitter("sentences", 5)
    read = list(read_markdown(write_markdown(blocks)))
    assert list(splitter.passages(read, "en")) == list(splitter.passages(blocks, "en"))


def test_markdown_as_read_has_the_windows_of_its_blocks():
    blocks = [
        Items([("*", "Built: 1902"), ("*", "Gates: 4")]),
        "The mill grinds oats.",
        Heading(2, "Owners"),
        Table(["Year", "Miller"], [["1902", "Ida | Venn"], ["1903", ""]]),
        Table(["", "", ""], [["Oats", "", "12"]]),
        Code("grind(oats)"),
    ]
    splitter = Splitter("words", 4, 1)
    words = without_markers(without_layout(as_read(write_markdown(blocks), "en")))
    windows = [" ".join(words[start:end].split()) for start, end in splitter.windows(words, "en")]
    assert windows == texts(blocks, 4, 1, "words")


def test_a_row_without_a_header_keeps_the_places_of_its_empty_cells():
    table = Table([""] * 4, [["Oats", "", "12", ""], ["", "Rye", "7", "9"]])
    assert texts([table], 50) == ["Oats; –; 12. –; Rye; 7; 9."]


def test_items_are_ended_unless_they_run_on():
    items = Items([("*", text) for text in ("Grains:", "oats, and", "rye", "Why?")])
    assert texts([items], 50) == ["Grains: oats, and rye. Why?"]


@pytest.mark.parametrize(
    "legend",
    [
        ["(key) (Races in bold indicate pole position)", "Season still in progress."],
        ["† Did not finish, but was classified."],
        ["Note: GP = Games played; G = Goals", "* = as hosts", "Winners in bold"],
        [
            "Statistics accurate as of match played 3 May 2020.",
            "As of August 25, 2009",
            "Scores and results list ours first",
        ],
        ["Key:", Items([("*", "* Shared drive"), ("*", "‡ Half points")])],
    ],
)
def test_a_legend_makes_no_passage_without_its_table(legend):
    assert texts([Heading(2, "Results"), *legend], 50) == []
    assert len(texts([Heading(2, "Results"), Table(["Year"], [["1902"]]), *legend], 50)[0]) > len("Year: 1902.")


@pytest.mark.parametrize(
    "block",
    [
        "Key workers lived here.",
        "As of May 2009, the mill had 12 hands.",
        "F = ma",
        "Denote the flow by q.",
        "*kwel is the root of wheel.",
        Items([("*", "† Vellia alba"), ("*", "† Vellia nigra")]),
    ],
)
def test_text_that_is_no_legend_stays(block):
    assert len(texts([Heading(2, "Kinds"), block], 50)) == 1


def test_a_dagger_in_the_lead_marks_no_footnote():
    assert texts(["†Vellia alba is an extinct snail."], 50) == ["†Vellia alba is an extinct snail."]


def test_windows_end_only_the_facts_of_the_lead():
    facts, plain = Items([("*", "Built: 1902"), ("*", "Gates: 4")]), Items([("*", "oats"), ("*", "rye")])
    assert texts([facts, plain, Heading(2, "Lock"), facts], 50, split="words") == [
        "Built: 1902. Gates: 4. oats rye Lock Built: 1902 Gates: 4"
    ]


@pytest.mark.parametrize(
    "sentence",
    ["They left Sault Ste. Marie by boat.", "She was sent to Ft. Orlen then.", "It is Vellia alba var. minor here."],
)
def test_no_passage_ends_at_an_abbreviation(sentence):
    assert texts([f"The mill shut. {sentence} It snowed there."], 7) == ["The mill shut.", sentence, "It snowed there."]


@pytest.fixture(scope="module")
def tokenizer(tmp_path_factory):
    """Each letter and each space is a token, so sentences have more together than apart."""
    tokenizers = pytest.importorskip("tokenizers")
    model = tokenizers.Tokenizer(tokenizers.models.BPE({"?": 0}, [], unk_token="?"))
    path = tmp_path_factory.mktemp("model") / "tokenizer.json"
    model.save(str(path))
    return str(path)


def test_a_tokenizer_measures_sentences_and_is_recorded(tokenizer):
    splitter = Splitter("sentences", 22, tokenizer=tokenizer)
    passages = splitter.passages(["Mills turn. Oats fall. Rye grows up. It rained."], "en")
    assert [passage.text for passage in passages] == ["Mills turn. Oats fall.", "Rye grows up.", "It rained."]
    assert splitter.recorded()["tokenizer"] == tokenizer
    assert "tokenizer" not in Splitter("words", 5).recorded()


@given(blocks=st.lists(BLOCK, max_size=4), length=st.integers(1, 30), split=st.sampled_from(["sentences", "words"]))
def test_no_passage_has_too_many_tokens(tokenizer, blocks, length, split):
    for passage in Splitter(split, length, tokenizer=tokenizer).passages(blocks, "en"):
        assert 0 < Ruler(tokenizer).count(passage.text) <= length
