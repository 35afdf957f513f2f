import math
from functools import partial

import numpy as np
import pytest

from ambigqa_evidence import Claim, EvidenceError, answer_support, answer_supports
from ambigqa_evidence.model import Annotation, Answer, Question
from ambigqa_evidence.text import Judge, passage_supports, prepare
from ambigqa_evidence.text.support import judges
from tests.metrics.small_models import needs_models

WHO = "Who built the salt mill?"
RIGHT = "The salt mill was built by Ivo Brandt, and sold to Ida Venn."
WRONG = "The salt mill was built by Ida Venn, and sold to Ivo Brandt."


def by_position(claims, limit=40):
    return np.array([claim.start < limit for claim in claims], np.float32)


@needs_models
def test_the_reader_tells_who_did_what():
    claims = [Claim(WHO, "Ivo Brandt", passage) for passage in (RIGHT, WRONG)]
    right, wrong = answer_supports(claims, judge="reader")
    assert wrong + 0.2 < right
    assert wrong + 0.2 < answer_supports(claims, judge="model")[1]


@needs_models
def test_a_model_that_cannot_read_is_refused():
    with pytest.raises(EvidenceError, match="trained for this task"):
        answer_supports([], judge="reader", model=judges.DEFAULT_MODEL)


@needs_models
def test_the_reader_reads_only_what_may_come_first(monkeypatch):
    read, margins = [], judges.margins
    monkeypatch.setattr(judges, "margins", lambda places, name: read.extend(places) or margins(places, name))
    texts = [*(f"Ivo Brandt saw {number} salt mills." for number in range(9)), RIGHT]
    question = Question("q", WHO, (Annotation((Answer(("Ivo Brandt",)),)),))
    found = passage_supports([(prepare(text), [(0, len(text))]) for text in texts], question, Judge("reader"))
    *others, best = (passage[0, 0].support for (passage,) in found)
    assert len(read) <= judges.MOST_READ
    assert max(others) < best == pytest.approx(answer_support(WHO, "Ivo Brandt", RIGHT, judge="reader"), abs=2e-4)


def test_a_function_gets_each_distinct_claim_once():
    calls = []
    claims = [Claim(WHO, "ivo brandt", passage, "Mill") for passage in (RIGHT, WRONG, RIGHT, "Nobody did.")]
    assert answer_supports(claims, judge=lambda given: calls.append(given) or by_position(given)) == [1, 0, 1, 0]
    assert calls == [[Claim(WHO, "Ivo Brandt", each, "Mill", "", each.index("Ivo")) for each in (RIGHT, WRONG)]]


@pytest.mark.parametrize("function", [by_position, partial(by_position, limit=3)])
def test_a_function_has_a_lasting_name(function):
    judge = Judge.of(function)
    assert (judge.name, judge.model_name) == (f"{__name__}.by_position", None)


@pytest.mark.parametrize(
    "returned", [0.5, None, "1", [], [0.1, 0.2], [1.5], [math.nan], ["yes"], [None], np.ones((1, 2)), np.array(0.5)]
)
def test_a_function_must_give_a_share_for_each_claim(returned):
    with pytest.raises(EvidenceError, match="must return a number from 0 to 1 for each claim"):
        answer_support(WHO, "Ivo Brandt", RIGHT, judge=lambda claims: returned)
