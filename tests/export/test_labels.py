from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ambigqa_evidence.export import FORMATS
from ambigqa_evidence.export.examples import Outcome, records
from ambigqa_evidence.export.labels import QuestionPassages
from ambigqa_evidence.export.passages import EvidenceCorpus, cut_articles
from ambigqa_evidence.export.settings import ExportSettings
from ambigqa_evidence.export.windows import spaced_windows
from ambigqa_evidence.render import Splitter
from ambigqa_evidence.text import Criteria
from tests.export.samples import MILL, QUAY, WARD, evidence


def cut(splitter, *questions):
    corpus, cuts = EvidenceCorpus(), [cut_articles(replace(each, language="en"), splitter)[1] for each in questions]
    return [[corpus.with_ids(one, digest, "en") for digest, one in each.items()] for each in cuts]


def passages(markdown, length=100, stride=None):
    [[article]] = cut(Splitter("words", length, length - (stride or length)), evidence("1", "?", [], markdown))
    return [(passage.title, passage.text) for passage in article.passages]


def training(markdown, answer, length=100, stride=None, matcher="exact", split="words"):
    """The positives and negatives. A second article gives the question a positive, without which it has neither."""
    record = evidence("1", "?", [answer, "Zyx"], markdown, "# Other\n\nZyx")
    splitter = Splitter(split, length, length - (stride or length))
    settings = ExportSettings(FORMATS["dpr"], splitter, "serial", None, Criteria(matcher))

    def texts(example, _):
        positives = {each.passage.text for each in example.positives} - {"Zyx"}
        return Outcome((sorted(positives), sorted(each.text for each in example.negatives)))

    return records(
        QuestionPassages(record.question, *cut(splitter, record), settings.criteria), settings, texts
    ).records


@given(st.integers(1, 25), st.integers(1, 8), st.integers(1, 8), st.sampled_from([" ", "\n\n", "\xa0\t", "\u2028"]))
def test_passages_are_windows_of_words_that_stop_at_the_end(count, stride, length, space):
    stride, length = sorted((stride, length))
    words = [f"w{number}" for number in range(count)]
    starts = [start for start in range(0, count, stride) if start == 0 or start - stride + length < count]
    expected = [("Mill", " ".join(words[start : start + length])) for start in starts]
    assert passages("# Mill\n\n" + space.join(words) + space, length, stride) == expected


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("# Mill\n\n## Wards\n\n* North\n  1. East\n\n```python\nrun()\n```", [("Mill", "Wards North East run()")]),
        ("# Mill\n\n| A | B |\n| --- | --- |\n| 1 | 2 |", [("Mill", "A: 1; B: 2.")]),
        ("# 1. FC Orlen\n", [("1. FC Orlen", "1. FC Orlen")]),
        ("No heading", [("", "No heading")]),
        (" \n", []),
    ],
)
def test_markers_and_the_title_line_are_no_words(markdown, expected):
    assert passages(markdown) == expected


def test_ids_count_up_and_ignore_the_order_of_articles_and_their_repeats():
    def ids(*articles):
        both = cut(Splitter("words", 6), *(evidence("1", "?", [], *each) for each in (articles, (WARD, QUAY))))
        return {passage for each in both for article in each for passage in article.passages}

    assert ids(MILL, QUAY) == ids(QUAY, MILL, QUAY)
    assert sorted(int(passage.id) for passage in ids(MILL, QUAY)) == [1, 2, 3, 4, 5, 6, 7]


@given(st.text("ab.é😀\x01 \n\t\x1c\x85\xa0\u3000\u3001"), st.integers(1, 4), st.integers(0, 3), st.integers(0, 3))
def test_the_quick_windows_are_the_splitters(text, step, overlap, start):
    spans = list(Splitter("words", step + overlap, overlap).windows(text, "en", start))
    texts = [" ".join(text[first:last].split()) for first, last in spans]
    assert spaced_windows(text, step + overlap, overlap, start) == (spans, texts)


@pytest.mark.parametrize("matcher", ["exact", "lenient", "dpr"])
def test_a_list_marker_is_no_answer(matcher):
    assert training("# Stops\n\n1. Mill\n2. Ward\n3. Quay", "3", matcher=matcher) == ([], ["Mill Ward Quay"])


def test_a_number_that_starts_a_passage_is_no_marker():
    assert training("# Cup\n\nLost in round 3. Then won", "3", length=3) == (["3. Then won"], ["Lost in round"])


def test_words_that_only_joining_put_together_are_neither_positive_nor_negative():
    assert training("# Names\n\n* Ida\n* Venn", "Ida Venn") == ([], [])


def test_an_answer_cut_in_two_is_neither_until_a_stride_mends_it():
    markdown = "# Ward\n\nFounded by Ida Venn in spring with friends"
    assert training(markdown, "Ida Venn", length=3) == ([], ["with friends"])
    assert training(markdown, "Ida Venn", length=3, stride=2)[0] == ["Ida Venn in"]


def test_an_answer_in_the_title_alone_is_neither():
    assert training("# Ida Venn\n\nShe founded it.", "Ida Venn") == ([], [])


def test_the_matcher_decides():
    assert training("# Ward\n\nBy Zoë.", "Zoe") == ([], ["By Zoë."])
    assert training("# Ward\n\nBy Zoë.", "Zoe", matcher="lenient") == (["By Zoë."], [])


def test_sentences_are_labelled_without_their_markers_too():
    markdown = "# Cup\n\n1. Mill won.\n2. Ward lost.\n\n## Final\n\n* 2. Liga came next."
    assert training(markdown, "2", split="sentences") == (["2. Liga came next."], ["Mill won. Ward lost."])
