import pytest

from ambigqa_evidence import NegativeMiner, negative_probabilities
from ambigqa_evidence.text import prepare, tokenize

FORMS = [
    ("zh", "刘汉东", "劉漢東"),
    ("zh", "台湾里面", "臺灣裏面"),
    ("zh", "钟楼", "鐘樓"),
    ("fa", "نیک\u200cبین کاشی", "نيك\u200cبين كاشي"),
    ("fa", "مدرسه ۱۲۴", "مدرسة ١٢٤"),
    ("ar", "مصطفى", "مصطفی"),
]


@pytest.mark.parametrize("is_language_known", [True, False])
@pytest.mark.parametrize(("language", "one", "other"), FORMS + [(code, b, a) for code, a, b in FORMS])
def test_both_forms_are_one(language, one, other, is_language_known):
    language = language if is_language_known else None
    text = f"({other})."
    match = prepare(text, "lenient", language).find([one])
    assert text[match.start : match.end] == other
    assert tokenize(one, language) == tokenize(other, language)
    assert NegativeMiner([text], language=language).sample("?", [one]) == []


def test_the_ranking_takes_both_scripts_for_one():
    likeliest, *others = negative_probabilities("铁桥", [], ["鐵橋很長。", "山上有雪。", "河水不深。"])
    assert likeliest > max(others)


@pytest.mark.parametrize(("matcher", "language"), [("exact", "zh"), ("lenient", "ja"), ("lenient", "en")])
def test_the_published_rule_japanese_and_english_keep_them_apart(matcher, language):
    assert prepare("(後)", matcher, language).find(["后"]) is None
