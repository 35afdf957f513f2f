import pytest
from hypothesis import given
from hypothesis import strategies as st

from ambigqa_evidence.text import STOP_WORDS, split_sentences, stem


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. J. R. Orlen left the U.S. in 1990.", "The mill cost 1.5 million.", "Did it pay?"],
        ["Grind! was a band from Orlen.", 'Their song "Why?" is on Vol. 2 of the set.', "It split up."],
        ["It lies near Pt. Vell and Sault Ste. Marie.", "Its chem. works shut.", "iPhones sell there."],
        ["the wheel is old.", "it turns slowly."],
        ["the wheel is good .", "it turns , slowly ."],
        ["See mill.Wheel for the 😀 rest.", "A lone \ud800 stays.", "So does this."],
    ],
)
def test_sentences_come_back_as_they_were_joined(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


def test_a_line_break_ends_a_sentence():
    assert split_sentences("North Ward\r\n\n  south ward \n") == ["North Ward", "south ward"]


@given(st.text(st.sampled_from("aB1.!?。\"'() \n\t\xa0é😀")))
def test_no_word_is_lost_or_cut(text):
    assert [word for sentence in split_sentences(text) for word in sentence.split()] == text.split()


def test_inflections_share_a_stem():
    assert {stem(word) for word in ("mill", "mills", "milled", "milling")} == {"mill"}


def test_words_that_tell_questions_apart_are_no_stop_words():
    assert {"the", "who", "was"} <= STOP_WORDS
    assert STOP_WORDS.isdisjoint({"first", "last", "won", "one", "name"})


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("de", ["Sie stand im 19. Jahrhundert bis 1902.", "Dann fiel sie."]),
        ("pl", ["Urodził się w 1879 r. w Ulm.", "Zmarł później."]),
        ("hu", ["1879. március 14. napján született II. József.", "Meghalt."]),
        ("fr", ["M. Dupont est né en 52 av. J.-C. à Paris.", "Il part."]),
        ("th", ["ก่อตั้งเมื่อ พ.ศ. 2325"]),
        ("ka", ["ეს ქალაქია.", "ის დიდია."]),
    ],
)
def test_an_ordinal_or_an_abbreviation_ends_no_sentence(language, sentences):
    assert split_sentences(" ".join(sentences), language) == sentences


@pytest.mark.parametrize(
    ("language", "text"),
    [("zh", "他说：“磨坊在河边。”第1座（很高。）是Dr. Venn的！"), ("ja", "「水車です。」と言った。川にある。")],
)
def test_a_long_paragraph_without_spaces_is_cut_as_a_short_one_is(language, text):
    assert split_sentences(text * 500, language) == split_sentences(text, language) * 500
