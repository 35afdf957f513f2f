"""Labels that go beyond the answer's string: support, gold pages and the build's language."""

import json
from dataclasses import replace

import pytest

from ambigqa_evidence import build_evidence, export_evidence
from ambigqa_evidence.model import Annotation, Answer
from tests.dumps import page, write_dump
from tests.export.samples import evidence, json_lines, saved
from tests.wiki.helpers import Listener

OPENING = "The Orlen mill opened in 1902."
CHANCE = "A ferry sank off Tarn in 1902."
BOATS = "Boats trade at the stone quay."
PAGES = [
    page("Orlen Mill", "Orlen Mill is a water mill in Tarn county. Ida Venn built its oak wheel. It has no roof."),
    page("Ida Venn", "Ida Venn was a millwright. She was born at Salt Quay in 1871. Later she left Salt Quay."),
    page("Wheel", "A wheel is round. Nobody built no wheel at a mill."),
]


def exported(file, folder, **options):
    export_evidence(file, folder, format="dpr", **{"split": "sentences", "length": 9, **options})
    (record,) = json.loads(next(folder.glob("*.dpr.json")).read_bytes())
    return [[context["text"] for context in record[key]] for key in ("positive_ctxs", "hard_negative_ctxs")]


@pytest.fixture
def opening(tmp_path):
    articles = f"# Tarn\n\n{CHANCE}\n\n{BOATS}", f"# Orlen Mill\n\n{OPENING}"
    return saved(tmp_path, evidence("1", "When did the Orlen mill open?", ["1902"], *articles))


@pytest.fixture
def built(tmp_path):
    """The evidence for one question in HotpotQA's layout, with a distractor from a run."""

    def build(answer, facts, context=()):
        record = {"_id": "a", "question": "Where was the builder of the wheel born?", "answer": answer}
        (tmp_path / "dev.json").write_text(json.dumps([{**record, "supporting_facts": facts, "context": context}]))
        (tmp_path / "run.jsonl").write_text(json.dumps({"id": "a", "titles": ["Wheel"]}))
        options = {"run": tmp_path / "run.jsonl"}
        (result,) = build_evidence(write_dump(tmp_path, PAGES), tmp_path / "dev.json", tmp_path / "built", **options)
        return result

    return build


@pytest.mark.parametrize(("format", "warns"), [("fid", True), ("passages", True), ("beir", False)])
def test_a_minimum_that_the_format_ignores_gets_a_warning(opening, tmp_path, format, warns):
    listener = Listener()
    export_evidence(opening, tmp_path / "out", format=format, min_support=0.5, progress=listener)
    assert any("min_support changes nothing" in note for note in listener.notes) == warns


def test_a_match_below_the_minimum_is_neither_positive_nor_negative(opening, tmp_path):
    assert exported(opening, tmp_path / "all") == [[OPENING, CHANCE], [BOATS]]
    assert exported(opening, tmp_path / "out", min_support=0.5) == [[OPENING], [BOATS]]
    manifest = json.loads((tmp_path / "out" / "export.manifest.json").read_bytes())
    assert (manifest["settings"]["min_support"], manifest["settings"]["judge"]) == (0.5, "words")
    assert "|judge:words|min_support:0.5|" in manifest["signature"]


def test_the_minimum_holds_for_judgements_too(opening, tmp_path):
    result = export_evidence(opening, tmp_path / "out", format="trec", min_support=1)
    assert result.left_out == {"no passage holds an answer with the minimum support": 1}


def test_supporting_sentences_mark_the_positives_though_they_were_edited(built, tmp_path):
    context = [
        ["Orlen Mill", ["Orlen Mill is a mill.", " Its oak wheel was built by Ida Venn."]],
        ["Ida Venn", ["Ida Venn was a millwright.", " She was born in 1871 at Salt Quay."]],
    ]
    positives, negatives = exported(
        built("Salt Quay", [["Orlen Mill", 1], ["Ida Venn", 1]], context).evidence, tmp_path
    )
    assert positives == ["She was born at Salt Quay in 1871.", "Ida Venn built its oak wheel."]
    assert sorted(negatives) == ["A wheel is round.", "Nobody built no wheel at a mill."]


def test_no_is_not_matched_and_sentence_numbers_serve_without_text(built, tmp_path):
    positives, negatives = exported(built("no", [["Orlen Mill", 0]]).evidence, tmp_path)
    assert positives == ["Orlen Mill is a water mill in Tarn county."]
    assert "Nobody built no wheel at a mill." in negatives


def test_a_page_whose_sentence_is_gone_counts_by_its_answers(built, tmp_path):
    context = [["Ida Venn", ["Her ferry sank."]], ["Orlen Mill", ["A flood took the bridge."]]]
    result, listener = built("Salt Quay", [["Ida Venn", 0], ["Orlen Mill", 0]], context), Listener()
    positives, negatives = exported(result.evidence, tmp_path, progress=listener)
    assert sorted(positives) == ["Later she left Salt Quay.", "She was born at Salt Quay in 1871."]
    assert len(negatives) == 2
    assert listener.notes[0].startswith("Gold pages without a positive passage: 1")


def test_gold_pages_without_their_provenance_get_a_warning(built, tmp_path):
    result, listener = built("Salt Quay", [["Ida Venn", 1]]), Listener()
    result.provenance.unlink()
    exported(result.evidence, tmp_path, progress=listener)
    assert "may become negatives" in listener.notes[0]


def test_without_gold_pages_no_is_a_string_as_published(tmp_path):
    file = saved(tmp_path, evidence("1", "Has it a roof?", ["no"], "# Mill\n\nIt has no roof."))
    assert exported(file, tmp_path)[0] == ["It has no roof."]


def test_the_builds_language_decides_what_a_word_is(tmp_path):
    dump = write_dump(tmp_path, [page("磨坊", "磨坊建于北京。水车由橡木制成。")])
    record = {"id": "1", "question": "磨坊建于哪里？", "answer": ["北京"]}
    (tmp_path / "dev.json").write_text(json.dumps([record]))
    (tmp_path / "run.jsonl").write_text(json.dumps({"id": "1", "titles": ["磨坊"]}))
    (result,) = build_evidence(
        dump, tmp_path / "dev.json", tmp_path / "built", run=tmp_path / "run.jsonl", language="zh"
    )
    assert exported(result.evidence, tmp_path / "out", length=8) == [["磨坊建于北京。"], ["水车由橡木制成。"]]
    assert "|language:zh|" in (tmp_path / "out" / "export.manifest.json").read_text()


@pytest.mark.parametrize("split", ["words", "sentences"])
@pytest.mark.parametrize(
    ("annotations", "expected"),
    [
        ([["1902"]], ["1902."]),
        ([["Marsh"]], ["Marsh."]),
        ([["1902", "Marsh"]], ["1902.", "Marsh."]),
        ([["1902"], ["Marsh"]], ["1902."]),
    ],
)
def test_a_link_section_gives_a_positive_only_as_the_last_resort(tmp_path, split, annotations, expected):
    books = (
        "# Tarn\n\n## Further reading\n\n### Books\n\n* The Orlen mill opened 1902 print.\n\n## See also\n\n* Marsh."
    )
    record = evidence("1", "When did the Orlen mill open?", [], books, f"# Ferry\n\n{CHANCE}")
    answers = tuple(Annotation(tuple(Answer((answer,)) for answer in each)) for each in annotations)
    file = saved(tmp_path, replace(record, question=replace(record.question, annotations=answers)))
    positives, negatives = exported(file, tmp_path / "out", split=split)
    assert sorted(text.split()[-1] for text in positives) == expected
    assert not any(answer in text for text in negatives for each in annotations for answer in each)


@pytest.mark.parametrize("other", ["Orlen Mill", "Lost Page"])
def test_a_haystacks_gold_is_all_the_supporting_passages_or_gets_a_warning(built, tmp_path, other):
    file, listener = built("Salt Quay", [["Ida Venn", 1], [other, 1]]).evidence, Listener()
    options = {"split": "sentences", "length": 9, "budget": 22, "gold_at": 1, "progress": listener}
    (record,) = json_lines(export_evidence(file, tmp_path / "out", format="haystack", **options).files[0])
    is_whole = other == "Orlen Mill"
    assert [each["title"] for each in record["ctxs"] if each["is_gold"]] == ["Ida Venn", *[other] * is_whole]
    assert ["lacks a page" in note for note in listener.notes] == [True] * (not is_whole)


def test_a_marked_passage_is_a_positive_whatever_the_minimum(built, tmp_path):
    positives, _ = exported(built("Salt Quay", [["Ida Venn", 2]]).evidence, tmp_path, min_support=1)
    assert positives == ["Later she left Salt Quay."]


@pytest.mark.parametrize("name", ["dpr", "trec"])
def test_squads_unanswerable_questions_get_no_positive(tmp_path, name):
    questions = [
        {"id": "yes", "question": "Who built it?", "answers": [{"text": "Ida Venn", "answer_start": 0}]},
        {"id": "no", "question": "Who sold it?", "answers": [], "is_impossible": True},
    ]
    paragraph = {"context": "Ida Venn built its oak wheel.", "qas": questions}
    (tmp_path / "dev.json").write_text(json.dumps({"data": [{"title": "Orlen_Mill", "paragraphs": [paragraph]}]}))
    (built,) = build_evidence(write_dump(tmp_path, PAGES), tmp_path / "dev.json", tmp_path / "built")
    result = export_evidence(built.evidence, tmp_path / "out", format=name)
    assert (result.left_out, result.gold_pages_without_positives) == ({"the benchmark has no answer to it": 1}, 0)


def test_a_function_may_judge_and_the_signature_names_it(opening, tmp_path):
    def likes_ferries(claims):
        return [float("ferry" in claim.passage) for claim in claims]

    assert exported(opening, tmp_path, judge=likes_ferries, min_support=0.5) == [[CHANCE], [BOATS]]
    assert "likes_ferries|" in json.loads((tmp_path / "export.manifest.json").read_bytes())["signature"]
