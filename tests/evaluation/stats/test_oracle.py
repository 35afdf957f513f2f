import json
import random
import re
import string

import pytest

from ambigqa_evidence.dataset.questions import read_questions
from ambigqa_evidence.dataset.results import PLACEHOLDER
from ambigqa_evidence.errors import InputError, OptionError
from ambigqa_evidence.evaluation.stats import write_oracle
from ambigqa_evidence.model import Evidence
from tests.evaluation.samples import MILL, SAMPLE, evidence, multi, single, without_answers, write


def official_f1(question, predictions):
    """The official rule, written again so that the proof does not rest on the code that it tests."""

    def normal(text):
        bare = "".join(character for character in text.lower() if character not in string.punctuation)
        return re.sub(r"\b(a|an|the)\b", " ", bare).split()

    def f1(annotation):
        free = [normal(text) for text in predictions]
        for answer in annotation.answers:
            taken = next((text for text in free if text in map(normal, answer.aliases)), None)
            if taken is not None:
                free.remove(taken)
        return 2 * (len(predictions) - len(free)) / (len(predictions) + len(annotation.answers))

    return max(map(f1, question.annotations))


def assert_reaches_the_bound(records, folder):
    oracle = write_oracle(write(folder, records), folder / "oracle.json")
    predictions = json.loads((folder / "oracle.json").read_bytes())
    scores = [official_f1(each.question, predictions[each.question.id]) for each in records]
    assert 100 * sum(scores) / len(scores) == pytest.approx(oracle.statistics["dev"].upper_bound_all, abs=1e-9)
    assert oracle.f1_answer["dev"] == pytest.approx(oracle.statistics["dev"].upper_bound_all)
    for each, score in zip(records, scores, strict=True):
        spans = predictions[each.question.id]
        assert spans
        assert not score or all(any(span in article for article in each.markdown) for span in spans)
    return predictions


def test_spans_reach_the_bound(tmp_path):
    assert assert_reaches_the_bound(SAMPLE, tmp_path) == {"-71": ["1871"], "72": ["Vell"], "73": [PLACEHOLDER]}


@pytest.mark.parametrize(
    "annotation", [multi("Vell/1871", "Vell"), multi("1871", "1871", "1904"), single("A"), single(PLACEHOLDER)]
)
def test_shared_and_empty_aliases_change_nothing(annotation, tmp_path):
    assert_reaches_the_bound([evidence("1", "Q?", [annotation], MILL)], tmp_path)


def test_spans_of_random_punctuated_text_reach_the_bound(tmp_path):
    choices = random.Random(0).choices
    pieces = ["Vell", "osk", "the", "A", "é", "İ", "1", "40", " ", " ", " ", "-", "–", ".", ",", "'s", "€", "(", "\n* "]

    def text(length):
        return "".join(choices(pieces, k=length))

    records = [
        evidence(str(number), "Q?", [multi(f"{text(2)}/{text(3)}", text(1), text(2)), single(text(3))], text(60))
        for number in range(400)
    ]
    assert_reaches_the_bound(records, tmp_path)


def test_spans_of_real_answers_reach_the_bound(real_data, tmp_path):
    questions = read_questions(real_data / "ambignq" / "dev_light.json")[0].questions
    sample = random.Random(0).choices
    records = [
        Evidence(question, (f"# T\n\nSee ({'), the '.join(sample(question.aliases, k=2)).upper()}.",), ())
        for question in questions
    ]
    assert_reaches_the_bound(records, tmp_path)


def test_a_loose_matcher_prefers_a_span_that_scores(tmp_path):
    records = [evidence("1", "Q?", [single("Ines Varro")], MILL, "# Deed\n\nSigned by INES VARRO.")]
    assert write_oracle(write(tmp_path, records), tmp_path / "oracle.json", matcher="lenient").f1_answer == {"dev": 100}


def test_refusals(tmp_path):
    path = write(tmp_path)
    with pytest.raises(OptionError, match="one of the inputs"):
        write_oracle(tmp_path, path)
    with pytest.raises(InputError, match="in another file too"):
        write_oracle([path, write(tmp_path, name="again")], tmp_path / "oracle.json")
    with pytest.raises(InputError, match="no annotations"):
        write_oracle(write(tmp_path, without_answers(), "test"), tmp_path / "oracle.json")
    assert not (tmp_path / "oracle.json").exists()
