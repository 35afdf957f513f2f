import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ambigqa_evidence import export_evidence
from ambigqa_evidence.dataset.passages import Passage, read_passages
from ambigqa_evidence.errors import InputError
from ambigqa_evidence.export.haystack import Context, arrange
from tests.export.samples import FOUNDED, MILL, OPENED, WARD, evidence, json_lines, saved

HAY = "# Hay\n\n" + " ".join(f"Straw{number} lay in barn{number} all winter." for number in range(20, 40))
WARD_IN_HAY = evidence("2", FOUNDED.question.text, ["Ida Venn"], WARD, HAY)


def test_only_the_place_of_the_gold_differs(cli, tmp_path):
    options = ["--format", "haystack", "--length", 6, "--budget", "32,60", "--gold-at", "0, .5,1,None"]
    assert cli("export", saved(tmp_path, WARD_IN_HAY), *options, "-o", tmp_path / "out").code == 0
    records = json_lines(tmp_path / "out" / "dev.haystack.jsonl")
    assert [each["id"] for each in records] == [f"2@{size}@{at}" for size in (32, 60) for at in (0, 0.5, 1, "none")]
    assert [(each["budget"], each["length"]) for each in records] == [(32, 30)] * 4 + [(60, 60)] * 4
    shapes = {each["gold_at"]: "".join(".G"[one["is_gold"]] for one in each["ctxs"]) for each in records[:4]}
    assert shapes == {0: "G....", 0.5: "..G..", 1: "....G", None: "....."}
    assert len({tuple([one["id"] for one in each["ctxs"] if not one["is_gold"]][:4]) for each in records}) == 1
    first = records[0]
    assert (first["question_id"], first["question"], first["answers"]) == ("2", "Who founded the ward?", ["Ida Venn"])
    assert list(first["ctxs"][0].items())[1:] == [("title", "North Ward"), ("text", WARD[14:]), ("is_gold", True)]


def test_the_gold_is_the_best_passage_for_each_answer_and_the_others_stay_out(tmp_path):
    file = saved(tmp_path, evidence("1", OPENED.question.text, ["1902", "1951"], MILL, HAY))
    result = export_evidence(file, tmp_path / "out", format="haystack", length=6, budget=60, gold_at=[0.5, None])
    middle, without = (each["ctxs"] for each in json_lines(result.files[0]))
    assert "".join(".G"[each["is_gold"]] for each in middle) == "....GG...."
    assert [each["is_gold"] for each in middle] == ["19" in each["text"] for each in middle]
    assert not any("19" in each["text"] for each in without)


def test_a_budget_that_cannot_be_filled_is_counted_and_left_out(tmp_path):
    file, options = (
        saved(tmp_path, WARD_IN_HAY, evidence("3", "Who?", ["Venn"], WARD)),
        {"format": "haystack", "length": 6},
    )
    result = export_evidence(file, tmp_path / "out", budget=[5, 60], gold_at=0, **options)
    assert result.left_out == {"the gold is longer than 5 words": 2, "too few distractors fill 60 words": 1}
    assert len(json_lines(result.files[0])) == 1
    with pytest.raises(InputError, match="too few distractors fill 2,000 words; choose another budget"):
        export_evidence(file, tmp_path / "out", **options)


@given(st.lists(st.integers(1, 9), min_size=1, max_size=3), st.lists(st.integers(1, 9)), st.integers(0, 30))
def test_a_context_fills_its_budget_to_within_one_passage(gold_lengths, lengths, room):
    gold = [Context(Passage(f"g{at}", "", ""), length, True) for at, length in enumerate(gold_lengths)]
    distractors = [Context(Passage(str(at), "", ""), length, False) for at, length in enumerate(lengths)]
    budget = sum(gold_lengths) + room
    arranged = arrange(gold, iter(distractors), budget, [0, 0.3, 1, None])
    if arranged is None:
        assert sum(length for length in lengths if length == 1) < budget
        return
    shared = arranged[0][len(gold) :]
    for place, contexts in arranged.items():
        assert 0 <= budget - sum(each.length for each in contexts) < max(each.length for each in contexts)
        others = [each for each in contexts if not each.is_gold]
        assert (others[: len(shared)] if place is None else others) == shared
        assert len(set(contexts)) == len(contexts)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--budget", "8,000"], "--budget takes whole numbers"),
        (["--budget", "2k"], "--budget takes whole numbers"),
        (["--budget", "-5"], "from 1 up"),
        (["--gold-at", "50"], "shares from 0 to 1"),
        (["--gold-at", "nan"], "shares from 0 to 1"),
        (["--gold-at", "middle"], "--gold-at takes shares or none"),
        (["--budget", "50", "--format", "dpr"], "option of the haystack format"),
        (["--negatives", "5"], "negatives is an option of the"),
    ],
)
def test_bad_budgets_and_places_are_refused(cli, tmp_path, options, message):
    outcome = cli("export", saved(tmp_path, WARD_IN_HAY), "--format", "haystack", "-o", tmp_path / "out", *options)
    assert (outcome.code, message in outcome.err) == (2, True)


def test_a_tokenizer_counts_passages_and_budgets(tmp_path):
    tokenizers = pytest.importorskip("tokenizers")
    tokenizer = tokenizers.Tokenizer(tokenizers.models.WordLevel({"?": 0}, "?"))
    tokenizer.pre_tokenizer = tokenizers.pre_tokenizers.Whitespace()  # a full stop is a token
    tokenizer.save(name := str(tmp_path / "tokenizer.json"))
    file, options = saved(tmp_path, WARD_IN_HAY), {"tokenizer": name, "format": "haystack", "budget": 30, "gold_at": 0}
    export_evidence(file, tmp_path / "cut", format="passages", length=7, tokenizer=name)
    assert {len(tokenizer.encode(each.text)) for each in read_passages(tmp_path / "cut")} == {7}
    for source in ({"length": 7}, {"corpus": tmp_path / "cut"}):
        result = export_evidence(file, tmp_path / "out", **options, **source)
        (record,) = json_lines(result.files[0])
        assert (record["length"], len(record["ctxs"])) == (28, 4)
        assert f"|tokenizer:{name}|" in result.signature


def test_evaluate_scores_it_by_place(cli, tmp_path):
    options = {"format": "haystack", "length": 6, "budget": 30, "gold_at": [0, 1, None]}
    (file,) = export_evidence(saved(tmp_path, WARD_IN_HAY), tmp_path / "out", **options).files
    (tmp_path / "mine.json").write_text(json.dumps({"2@30@0": "Ida Venn", "2@30@1": "Straw", "2@30@none": "Straw"}))
    outcome = cli("evaluate", "--questions", file, "--predictions", tmp_path / "mine.json", "--by", "gold_at")
    assert outcome.code == 0, outcome.err
    assert "100.0" in outcome.out
