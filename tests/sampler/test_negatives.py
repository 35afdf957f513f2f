import pytest

from ambigqa_evidence import EvidenceError, NegativeMiner, sample_articles
from ambigqa_evidence.errors import InputWarning
from ambigqa_evidence.sampler import Cutoffs, NegativeRule
from ambigqa_evidence.sampler.collection import TitledText
from ambigqa_evidence.text import Criteria

QUESTION = "Who dug the canal?"
PASSAGES = [
    {"id": "p1", "title": "Tarn Canal", "text": "Ada Roe dug the canal in nine years."},
    {"id": "p2", "title": "Ada Roe", "text": "She dug the canal, and then left."},
    {"id": 3, "title": "Tarn Canal", "text": "The canal froze over."},
    {"id": "p4", "title": "Barge", "text": "A barge needs a canal."},
    {"id": "p5", "title": "Heron", "text": "Herons wade."},
]
ADDRESS = "https://en.wikipedia.org/wiki/Tarn_Canal#History"
SCORES = [10, 9.5, 9, 8, 1]


def mined(*arguments, **options):
    found = NegativeMiner(PASSAGES, temperature=0).sample(QUESTION, *arguments, scores=SCORES, **options)
    return [passage["id"] for passage in found]


def is_negative(text, answer, language=None):
    return bool(NegativeMiner([text], language=language).sample(QUESTION, [answer]))


def test_a_title_that_holds_an_answer_rules_a_passage_out():
    assert mined(["Ada Roe"]) == [3, "p4", "p5"]
    assert NegativeMiner([{"title": "Ada_Roe", "text": "She dug it."}]).sample(QUESTION, ["Ada Roe"]) == []


@pytest.mark.parametrize(
    "page", ["Tarn Canal", "tarn_canal", "Tarn&#32;Canal", '"Tarn Canal"', ADDRESS, {"title": "Tarn Canal"}]
)
def test_no_negative_is_from_a_gold_page(page):
    assert mined(gold_pages=[page]) == ["p2", "p4", "p5"]


def test_gold_pages_need_titles():
    with pytest.raises(EvidenceError, match="needs passages with titles"):
        NegativeMiner(["Herons wade."]).sample(QUESTION, gold_pages=["Heron"])


@pytest.mark.parametrize(
    "positive",
    [
        "p1",
        {"id": "p1"},
        PASSAGES[0],
        "Tarn Canal Ada Roe dug the canal in nine years.",
        "ada roe dug the canal in nine years .",
        "Ada Roe dug the canal in nine long years.",
    ],
)
def test_a_positive_is_known_in_any_form(positive):
    assert mined(positives=[positive]) == ["p2", 3, "p4", "p5"]


@pytest.mark.parametrize("positive", [3, "3", "Tarn Canal: the canal froze over"])
def test_a_short_positive_and_a_numeric_id_are_known(positive):
    assert mined(positives=[positive]) == ["p1", "p2", "p4", "p5"]


def test_an_unknown_id_is_named():
    with pytest.warns(InputWarning, match="'p9' is no passage's id or text"):
        mined(positives=["p9"])


@pytest.mark.parametrize(
    ("answer", "text"),
    [
        ("Ada Roe", "It was Roe's idea."),
        ("ada roe", "It was Roe's idea."),
        ("ADA ROE", "It was Roe's idea."),
        ("Ada Roe Jr.", "It was dug by Roe."),
        ("Ada Roe and Tom Vane", "Tom Vane began it, with Ada Roe."),
        ("May 1802", "It opened on May 4, 1802."),
        ("21 locks", "It has twenty-one locks."),
        ("two hundred and five", "There are 205."),
        ("3rd", "It was the third."),
        ("navvies", "A navvy dug it."),
    ],
)
def test_an_answer_in_other_words_rules_a_passage_out(answer, text):
    assert not is_negative(text, answer)


@pytest.mark.parametrize(
    ("answer", "text"),
    [
        ("Ada Roe", "Herring roe is salted."),
        ("Ada Roe", "McRoe and Roeder left."),
        ("ada roe", "Herring roe is salted."),
        ("21 locks", "It has twenty locks."),
        ("Tarn Canal", "The Canal is long."),
        ("stone bridge", "Stone was dear, so for many long years after that they had no bridge."),
    ],
)
def test_a_look_alike_stays_a_negative(answer, text):
    assert is_negative(text, answer)


def test_inflections_follow_the_language():
    assert not is_negative("Канал вырыли в Москве.", "Москва", "ru")


def test_loose_matches_do_not_use_up_the_depth():
    passages = [f"Roe dug canal {number}." for number in range(30)] + ["Herons wade.", "Barges float."]
    assert sorted(NegativeMiner(passages, depth=2).sample(QUESTION, ["Ada Roe"])) == ["Barges float.", "Herons wade."]


def test_skip_counts_ranks_whatever_they_hold():
    assert mined(["Ada Roe"], skip=3) == ["p4", "p5"]


@pytest.mark.parametrize(
    "given", [{"positives": ["p1"]}, {"answers": "Ada Roe"}, {"positives": ["ada roe dug the canal"]}]
)
def test_a_margin_starts_from_the_best_positive(given):
    assert mined(margin=0.15, **given) == ["p4", "p5"]


def test_a_margin_without_a_positive_warns_and_keeps_all():
    with pytest.warns(InputWarning, match="margin drops none"):
        assert len(mined(margin=0.5)) == len(PASSAGES)


def test_a_margin_is_below_a_negative_score_too():
    assert list(Cutoffs(margin=0.1).below([("a", -1.05), ("b", -1.2)], -1)) == [("b", -1.2)]


def test_a_batch_takes_gold_pages_and_returns_scores():
    found = NegativeMiner(PASSAGES, temperature=0).sample_many(
        [QUESTION], gold_pages=[["Ada Roe"]], scores=[SCORES], size=2, skip=1, return_scores=True
    )
    assert found == [[(PASSAGES[2], 9), (PASSAGES[3], 8)]]


@pytest.mark.parametrize(
    "options", [{"size": 2.5}, {"size": "2"}, {"depth": 1.5}, {"skip": 0.5}, {"margin": 5}, {"temperature": "1"}]
)
def test_a_wrong_number_is_named(options):
    with pytest.raises(EvidenceError, match=f"{next(iter(options))} must be a"):
        mined(**options)


def test_the_plain_draw_checks_its_size_too():
    with pytest.raises(EvidenceError, match="whole number"):
        sample_articles(QUESTION, [], ["Herons wade."], size=2.5)


@pytest.mark.parametrize("language", [None, "en", "de"])
@pytest.mark.parametrize("matcher", ["exact", "lenient", "dpr"])
def test_passages_that_are_searched_together_stay_apart(matcher, language):
    texts = ["It was Ada", "Roe is a food.", "运河是艾达挖的。", "İt is", "", "This is Ada\nRoe", "Ada Roe", "The end"]
    rule = NegativeRule(Criteria(matcher, language), QUESTION, ["Ada Roe", "艾达"])
    passages = [TitledText("", text) for text in texts]
    together = rule.plainly_allowed(passages)
    assert together == [rule.plainly_allowed([passage])[0] for passage in passages]
    assert together[:2] + together[3:] == [True, True, True, False, False, False, True]
