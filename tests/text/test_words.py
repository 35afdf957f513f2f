import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ambigqa_evidence.text import (
    count_terms,
    count_words,
    score_texts,
    split_sentences,
    stem,
    tokenize,
    word_pattern,
    word_spans,
)

MIXED = st.text(st.sampled_from("ab1 \n\xa0\u3000\x1c.「」。塩田三十のガラーเกลือุ้าក្រ소금\u0301\ud800"))


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("zh", "他|读|了|《三十|夜》，|共|2.5|小|时。"),
        ("ja", "「ガラス|の|橋」|は|Velm|に|あ|る。"),
        ("th", "เรื|อ|น้ำ|ตา|ล"),
        ("km", "ក្រុ|ង"),
    ],
)
def test_words_of_scripts_without_spaces(language, words):
    text = words.replace("|", "")
    for given_language in (language, None):
        assert "|".join(text[start:end] for start, end in word_spans(text, given_language)) == words
        assert count_words(text, given_language) == words.count("|") + 1


@given(MIXED, st.sampled_from([1, 400]))
def test_english_lengths_and_terms_keep_the_published_rules(text, repeats):
    assert count_words(text * repeats, "en") == len((text * repeats).split())
    assert tokenize(text, "en") == re.findall(r"\w+", text.lower())


def test_every_kind_of_white_space_parts_words_in_a_long_text():
    text = "salt".join(filter(str.isspace, map(chr, range(0x10000)))) * 20
    assert count_words(text, "en") == len(text.split())


@given(MIXED)
def test_words_cover_the_text_and_cannot_be_split_by_backtracking(text):
    spans = word_spans(text, "ja")
    assert "".join(text[start:end] for start, end in spans) == "".join(text.split())
    assert re.match(rf"(?:\s*{word_pattern(text, 'ja')}){{{len(spans)}}}\s*\Z", text)


def test_english_with_a_foreign_name_is_english_when_no_language_is_given():
    text = "The salt fields (塩田跡) lie north of the town."
    assert (count_words(text), tokenize(text)) == (count_words(text, "en"), tokenize(text, "en"))


@pytest.mark.parametrize(
    ("language", "text", "terms"),
    [
        ("zh", "盐田在１８１１年", "盐 盐田 田 田在 在 1811 年"),
        ("hi", "नमक का क़िला।", "नमक का क़िला"),
        ("ko", "고양이가 고양이 강은 1811년에", "고양 고양 강 1811 년"),
        ("ar", "والمَدينة بالمدينة إلى", "مدينه مدينه الي"),
        ("ru", "Мо\u0301ре", "море"),
        ("tr", "IRMAK İzi", "ırmak izi"),
        ("tr-tr", "IRMAK", "ırmak"),
    ],
)
def test_terms(language, text, terms):
    assert tokenize(text, language) == terms.split()


@given(MIXED)
def test_counted_terms_are_the_tokens(text):
    assert count_terms(text, "th").length == len(tokenize(text, "th"))


@pytest.mark.parametrize(
    ("language", "query", "texts"),
    [
        ("zh", "灯塔是谁修的", ["灯塔由村民修成。", "塔楼里没有灯。", "河水很深。"]),
        ("th", "ประภาคารอยู่ที่ไหน", ["ประภาคารตั้งบนเกาะ", "ปลาอาศัยในทะเล", "ข้าวสุกแล้ว"]),
        ("ko", "등대는 어디에", ["등대가 섬에 있다.", "배는 항구에 있다.", "강이 깊다."]),
    ],
)
def test_bm25_ranks_by_words_inside_a_clause(language, query, texts):
    for given_language in (language, None):
        best, *others = score_texts(
            query, [count_terms(text, given_language) for text in texts], language=given_language
        )
        assert best > max(others)


@pytest.mark.parametrize(
    ("language", "sentences", "gap"),
    [
        ("zh", ["河水很深。", "“真的吗？”", "他问。"], ""),
        ("ja", ["「寒い。」と言った。", "雪だ。"], ""),
        ("de", ["Am 3. Mai kam z. B. Salz.", "Es war teuer."], " "),
        ("hi", ["नदी गहरी है।", "नाव छोटी है।"], " "),
        ("th", ["ประภาคารตั้งอยู่บนเกาะ" * 3, "ปลาอาศัย ในทะเล"], " "),
    ],
)
def test_sentences(language, sentences, gap):
    assert split_sentences(gap.join(sentences), language) == sentences


def test_stems_follow_the_language():
    assert [stem("mühlen", "de"), stem("mills", "simple"), stem("mills", "zh")] == ["muhl", "mill", "mills"]
