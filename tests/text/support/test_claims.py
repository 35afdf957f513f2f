import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ambigqa_evidence import Claim, EvidenceError, answer_support, answer_supports
from tests.metrics.small_models import ENTAILMENT, needs_models, record_inputs

WHEN = "When was the salt mill built?"
FILLER = "Gulls nest on these cliffs, and seals lie below them. " * 8
PAIRS = [
    (WHEN, "1811", "The salt mill was built in 1811.", "A comet appeared in 1811."),
    ("Who wrote Tidewatch?", "Ada Velm", "Tidewatch is a novel written by Ada Velm.", "Ada Velm kept bees."),
    ("How many sails has the mill?", "6", "The mill has 6 sails.", "The road to the mill closed on 6 May."),
]


@pytest.mark.parametrize("judge", ["words", *(pytest.param(name, marks=needs_models) for name in ("model", "reader"))])
@pytest.mark.parametrize(("question", "answer", "evidence", "coincidence"), PAIRS)
def test_evidence_is_told_from_coincidence(judge, question, answer, evidence, coincidence):
    high, low = answer_supports([Claim(question, answer, evidence), Claim(question, answer, coincidence)], judge=judge)
    assert 0 < low < 0.5 <= high <= 1


def test_start_picks_an_occurrence_and_without_it_the_best_counts():
    passage = f"A comet appeared in 1811. {FILLER} The salt mill was built in 1811."
    first, last = (answer_support(WHEN, "1811", passage, start=at) for at in (20, passage.rindex("1811")))
    assert first < 0.5 <= last == answer_support(WHEN, "1811", passage)


def test_start_may_point_at_the_article_of_an_answer():
    arguments = ("Who built the mill?", "the Red Oars", "In 1811 the Red Oars built the mill.")
    assert answer_support(*arguments, start=8) == answer_support(*arguments, start=12) == answer_support(*arguments)


@pytest.mark.parametrize("start", [-5, 3, 99])
def test_a_start_where_the_answer_is_not_is_an_error(start):
    with pytest.raises(EvidenceError, match=f"does not start at character {start}"):
        answer_support(WHEN, "1811", "Built in 1811.", start=start)


@pytest.mark.parametrize(("answer", "passage"), [("1811", "The salt mill was built in 18110."), ("", "x"), ("x", "")])
def test_an_absent_answer_has_no_support(answer, passage):
    assert answer_support(WHEN, answer, passage) == 0


@pytest.mark.parametrize(("answer", "start"), [("", 0), (" ", 3)])
def test_a_blank_answer_has_no_support_wherever_it_starts(answer, start):
    assert answer_support(WHEN, answer, "The salt mill was built in 1811.", start=start) == 0


def test_an_answer_that_normalises_to_nothing_is_found_as_it_is_spelt():
    question, passage = "Which vitamin is retinol?", "As a food additive, retinol is vitamin A."
    assert answer_support(question, "A", passage) == answer_support(question, "A", passage, start=39) > 0
    assert answer_support(question, "A", "As a food additive, retinol is a vitamin.") == 0


def test_none_stands_for_no_title_or_section():
    arguments = (WHEN, "1811", "The salt mill was built in 1811.")
    assert answer_support(*arguments, title=None, section=None) == answer_support(*arguments)


@pytest.mark.parametrize("wrong", [{"answer": 1811}, {"answer": ["1811"]}, {"title": float("nan")}, {"start": 9.0}])
def test_an_argument_of_the_wrong_type_is_named(wrong):
    with pytest.raises(EvidenceError, match=f"^{next(iter(wrong))} must be a"):
        answer_support(**{"question": WHEN, "answer": "1811", "passage": "Built in 1811.", **wrong})


def test_a_batch_takes_only_claims():
    with pytest.raises(EvidenceError, match="must be a Claim"):
        answer_supports([(WHEN, "1811", "Built in 1811.")])


def test_title_and_section_count():
    def support(**place):
        return answer_support("When was Orlen Mill restored?", "1974", "Work ended in 1974.", **place)

    assert support() < support(title="Orlen Mill") < support(title="Orlen Mill", section="Restoring")


def test_an_answer_of_the_wrong_kind_has_little_support():
    passage = "The salt mill was built by Ivo Brandt in 1811."
    assert answer_support(WHEN, "Ivo Brandt", passage) < 0.5 <= answer_support(WHEN, "1811", passage)


def test_the_year_of_the_question_counts():
    question, passage = "Who won the 1902 Orlen Regatta?", "Ada Velm won the {} Orlen Regatta."
    right, wrong = (answer_support(question, "Ada Velm", passage.format(year)) for year in (1902, 1903))
    assert right > wrong


@pytest.mark.parametrize("language", ["zh", None])
def test_a_script_without_spaces(language):
    claims = [Claim("灯塔是谁修建的？", "周海平", passage) for passage in ("灯塔由周海平修建。", "周海平喜欢养蜂。")]
    high, low = answer_supports(claims, language=language)
    assert low < 0.5 <= high


@given(st.lists(st.text(st.sampled_from("ab 1.\n#é塩\ud800"), max_size=12), min_size=4, max_size=4))
def test_any_text_gives_a_number_in_range(texts):
    question, before, answer, title = texts
    assert 0 <= answer_support(question, answer, f"{before} {answer}", title=title) <= 1


@pytest.mark.parametrize(
    ("options", "message"),
    [({"judge": "jury"}, "words, model"), ({"model": "some/name"}, "uses no model"), ({"language": "?"}, "code")],
)
def test_bad_options(options, message):
    with pytest.raises(EvidenceError, match=message):
        answer_supports([], **options)


@needs_models
def test_a_model_reads_equal_claims_once_and_agrees_with_single_calls(monkeypatch):
    claims = [Claim(question, answer, passage) for question, answer, *passages in PAIRS for passage in passages]
    single = [answer_support(claim.question, claim.answer, claim.passage, judge="model") for claim in claims]
    inputs = record_inputs(monkeypatch)
    assert answer_supports(claims * 2, judge="model") == pytest.approx(single * 2, abs=2e-4)
    assert len(inputs) == len(claims)


@needs_models
def test_a_model_that_is_no_reranker_is_refused():
    with pytest.raises(EvidenceError, match="choose a reranker"):
        answer_support(WHEN, "1811", "1811", judge="model", model=ENTAILMENT)


def test_the_shipped_weights_fit_the_model_labelled_matches(real_data):
    records = [json.loads(line) for line in (real_data / "evaluation/support.jsonl").read_text("utf-8").splitlines()]
    supports = answer_supports(Claim(*(record[name] for name in Claim.__slots__)) for record in records)
    right = [support for support, record in zip(supports, records, strict=True) if record["label"] == "supports"]
    wrong = [support for support, record in zip(supports, records, strict=True) if record["label"] != "supports"]
    hits, false_alarms = (sum(support >= 0.5 for support in each) for each in (right, wrong))
    assert sum(high > low for high in right for low in wrong) / len(right) / len(wrong) >= 0.87
    assert 2 * hits / (hits + false_alarms + len(right)) >= 0.66
