"""The renderer against what Wikipedia showed."""

import runpy
from collections import Counter
from datetime import date

import pytest

from ambigqa_evidence.io import read_records
from ambigqa_evidence.render import render_wikitext
from ambigqa_evidence.text import WORD
from tests.render.helpers import markdown
from tests.render.properties import check_properties


@pytest.fixture
def samples(real_data):
    return lambda name: [record.value for record in read_records(real_data / "rendering" / f"{name}.jsonl")]


def on_one_line(wikitext):
    return " ".join(markdown(wikitext).split())


def test_every_case_holds(samples):
    for case in samples("cases"):
        text = on_one_line(case["wikitext"])
        missing = [wanted for wanted in case["must_contain"] if wanted not in text]
        leaked = [unwanted for unwanted in case["must_not_contain"] if unwanted in text]
        assert (missing, leaked) == ([], []), case["id"]


def test_template_calls_are_exact(samples):
    calls = samples("templates")
    wrong = [call for call in calls if on_one_line(f"See {call['wikitext']} here") != f"See {call['shown']} here"]
    assert len(wrong) <= 0.01 * len(calls)


def test_articles_keep_their_words(samples):
    expected, losses, additions = [], [], []
    for article in samples("articles"):
        check_properties(article["wikitext"], tables=True)
        words = WORD.findall(article["shown"])
        balance = Counter(WORD.findall(markdown(article["wikitext"])))
        balance.subtract(words)
        expected += words
        losses += (-balance).elements()
        additions += balance.elements()
    assert len(losses) <= 0.00085 * len(expected)
    assert len(additions) <= 0.0001 * len(expected)
    assert sum(word[0].isdigit() for word in losses) <= 0.003 * sum(word[0].isdigit() for word in expected)


@pytest.mark.parametrize(
    ("source", "limits"),
    [  # per 1,000: words lost, words added, numbers lost
        ("varied", {"prose": (0.3, 0.2, 2.5), "tables": (53, 0.4, 101), "infobox": (12.5, 1.5, 4)}),
        ("seasons", {"prose": (0.05, 0.05, 0.05), "tables": (73, 0.1, 49)}),
    ],
)
def test_tables_and_infoboxes_keep_their_words(real_data, source, limits):
    scorer = runpy.run_path(str(real_data / "wild" / "check_wild.py"))
    totals = {part: (Counter(), Counter(), Counter()) for part in limits}
    for page in scorer["read_pages"](source):
        today = date.fromisoformat(page["date"])
        forms = [render_wikitext(page["wikitext"], page["title"], tables=kept, today=today) for kept in (False, True)]
        bags = scorer["compare"](page, *(article.html for article in forms))
        for part, sums in totals.items():
            for total, bag in zip(sums, bags[part], strict=True):
                total.update(bag)
    for part, (lost, added, numbers_lost) in limits.items():
        rates = scorer["rates"](*totals[part])
        assert rates["lost"] < lost, part
        assert rates["added"] < added, part
        assert rates["numbers lost"] < numbers_lost, part
