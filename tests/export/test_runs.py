"""Negatives from a retriever's run, and corpora that the user already has."""

import json

import pytest

from ambigqa_evidence import build_corpus, build_evidence, export_evidence
from ambigqa_evidence.errors import InputError, OptionError
from tests.dumps import page, write_dump
from tests.export.samples import FOUNDED, evidence, json_lines, saved
from tests.wiki.helpers import Listener

ROWS = {
    "1": ("North Ward", "Ida Venn founded the ward alone."),
    "2": ("North Ward", "It has a school."),
    "3": ("Ida Venn", "She was a millwright."),
    "4": ("Tarn", "The ward's founder, Venn, mapped this river."),
    "5": ("Tarn", "A river that Ida Venn mapped."),
    "6": ("South Ward", "Nobody knows who founded this ward."),
    "7": ("East Ward", "Monks founded it."),
    "8": ("West Ward", "It is the youngest ward."),
}
SCORES = {"6": 11, "1": 10, "3": 9.9, "4": 9.8, "5": 9.7, "7": 9.5, "2": 9, "8": 2}


@pytest.fixture
def corpus(tmp_path):
    rows = "".join(f"{name}\t{text}\t{title}\n" for name, (title, text) in ROWS.items())
    (tmp_path / "psgs.tsv").write_text("id\ttext\ttitle\n" + rows)
    return tmp_path / "psgs.tsv"


def trec(scores, query="2"):
    return "".join(f"{query} Q0 {name} {rank} {score} dense\n" for rank, (name, score) in enumerate(scores.items(), 1))


@pytest.fixture
def export(tmp_path, corpus):
    def run_export(run, *records, **options):
        (tmp_path / "mine.run").write_text(run)
        file = saved(tmp_path, *(records or [evidence("2", FOUNDED.question.text, ["Ida Venn"], "# North Ward\n\nx")]))
        options = {"format": "dpr", "corpus": corpus, "run": tmp_path / "mine.run", **options}
        return export_evidence(file, tmp_path / "out", **options)

    return run_export


def ids(result, key="hard_negative_ctxs", question=0):
    return "".join(each["passage_id"] for each in json.loads(result.files[0].read_bytes())[question][key])


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, "6728"),
        ({"negatives": 2}, "67"),
        ({"skip": 1}, "728"),
        ({"skip": 6}, "28"),
        ({"margin": 0}, "728"),
        ({"margin": 0.1}, "28"),
    ],
)
def test_negatives_come_in_the_runs_order_and_hold_no_answer_in_any_form(export, options, expected):
    result = export(trec(SCORES), **options)
    assert (ids(result, "positive_ctxs"), ids(result)) == ("1", expected)
    assert all(f"|{name}:{value}|" in result.signature for name, value in options.items())


@pytest.mark.parametrize(
    "run",
    [
        json.dumps({"2": SCORES}),
        json.dumps({"id": 2, "hits": [{"docid": name, "score": score} for name, score in SCORES.items()]}),
        json.dumps(
            [
                {
                    "question": FOUNDED.question.text,
                    "ctxs": [
                        {"id": f"wiki:{name}", "title": "?", "score": str(score)} for name, score in SCORES.items()
                    ],
                }
            ]
        ),
    ],
    ids=["beir", "hits", "dpr"],
)
def test_other_retrievers_runs_give_the_same(export, run):
    assert ids(export(run, margin=0.1)) == "28"


def test_questions_that_are_left_without_negatives_get_a_warning(export):
    listener = Listener()
    assert ids(export(trec(SCORES), skip=50, progress=listener)) == ""
    assert "1 of the questions have no hard negative; give a deeper run" in listener.notes[0]


def test_a_margin_needs_scores(export):
    run = json.dumps({"2": list(SCORES)})
    assert ids(export(run)) == "6728"
    with pytest.raises(InputError, match="no scores, which a margin needs"):
        export(run, margin=0.1)


def test_a_question_whose_run_has_no_positive_keeps_all_and_is_counted(export):
    listener = Listener()
    result = export(trec({"6": 3, "7": 2}), margin=0.5, progress=listener)
    assert (ids(result), result.without_ranked_positive) == ("67", 1)
    assert "ranks no positive for 1 of 1 questions" in listener.notes[0]
    assert json.loads(result.manifest.read_bytes())["counts"]["questions_without_ranked_positive"] == 1


def test_a_question_that_the_run_lacks_gets_its_own_passages(export):
    listener, records = Listener(), [evidence(name, "Who?", ["Ida Venn"], "# North Ward\n\nx") for name in "29"]
    assert ids(export(trec(SCORES), *records, progress=listener), question=1) == "2"
    assert "ranks nothing for 1 of the 2 questions" in listener.notes[0]


def test_a_run_that_fits_only_by_its_ids_gets_a_warning(export):
    listener, records = (
        Listener(),
        [evidence(str(name), "Who?", ["Ida Venn"], "# North Ward\n\nx") for name in range(10)],
    )
    export("".join(trec({"8": 1}, name) for name in range(10)), *records, progress=listener)
    assert "ranks a positive for only 0 of 10 questions" in listener.notes[-1]


@pytest.mark.parametrize(
    ("run", "message"),
    [
        (trec(SCORES, "q7"), "ranks nothing for the questions of dev"),
        (trec({"1": 2, "99": 1}), "lacks 1 of the 2 passages"),
        ("2 Q0 1 1 1.0 bm25-passages-serial-0123456789abcdef\n", "is another corpus"),
    ],
)
def test_a_run_of_other_questions_or_passages_is_refused(export, tmp_path, run, message):
    with pytest.raises(InputError, match=message):
        export(run)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"corpus": None}, "give the corpus that it was retrieved from"),
        ({"format": "trec"}, "run is an option of the dpr, fid, triplets, flagembedding and haystack formats"),
        ({"skip": -1}, "skip must be at least 0"),
        ({"margin": 5}, "margin must be a share"),
    ],
)
def test_options_that_cannot_hold_are_refused(export, options, message):
    with pytest.raises(OptionError, match=message):
        export(trec(SCORES), **options)


def test_every_format_takes_the_same_passages_from_the_run(export):
    (group,) = json_lines(export(trec(SCORES), format="flagembedding", negatives=2).files[0])
    negatives = [" ".join(ROWS[name]) for name in "67"]
    assert group == {"query": FOUNDED.question.text, "pos": [" ".join(ROWS["1"])], "neg": negatives}
    assert [
        row["negative"] for row in json_lines(export(trec(SCORES), format="triplets", negatives=2).files[0])
    ] == negatives
    (record,) = json_lines(export(trec(SCORES), format="fid").files[0])
    assert [(each["id"], each["score"]) for each in record["ctxs"]] == list(SCORES.items())


def test_the_trec_run_of_a_corpus_points_to_retrieve(cli, corpus, tmp_path):
    outcome = cli("export", saved(tmp_path, FOUNDED), "--corpus", corpus, "--format", "trec", "-o", tmp_path / "out")
    assert "ranks only the passages of each question's own articles" in outcome.err
    assert "ambigqa-evidence retrieve" in outcome.err


@pytest.fixture
def built(tmp_path):
    def build(dump, title="North Ward", **options):
        record = {"id": "q", "question": "Who founded the ward?", "answer": ["Ida Venn"], "viewed_doc_titles": [title]}
        (tmp_path / "dev.json").write_text(json.dumps([record]))
        (result,) = build_evidence(dump, tmp_path / "dev.json", tmp_path / "built", **options)
        return result.evidence

    return build


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        (
            "psgs_w100.tsv",
            'id\ttext\ttitle\n70\tA river.\tTarn\n71\tIt has a school.\t"Zoe\u0308 &amp; ""Ward"""\n'
            '72\tIda Venn founded it.\t"Zoe\u0308 &amp; ""Ward"""\n',
            ("72", "71"),
        ),
        (
            "wiki18.jsonl",
            "".join(
                json.dumps({"id": name, "contents": contents}) + "\n"
                for name, contents in {
                    "0": '"Zoe\u0308 & ""Ward"""\nIda Venn founded it.',
                    "1": "Tarn\nA river.",
                    "2": '"Zoe\u0308 & ""Ward"""\nIt has a school.',
                }.items()
            ),
            ("0", "2"),
        ),
    ],
    ids=["dpr", "flashrag"],
)
def test_a_passage_file_that_was_the_dump_gives_labels_with_its_own_ids(built, tmp_path, name, text, expected):
    (tmp_path / name).write_text(text, encoding="utf-8")
    file, listener = built(tmp_path / name, 'Zoë & "Ward"'), Listener()
    result = export_evidence(file, tmp_path / "out", format="dpr", corpus=tmp_path / name, progress=listener)
    assert (ids(result, "positive_ctxs"), ids(result), listener.notes) == (*expected, [])


def test_the_way_from_a_dump_through_retrieve(cli, built, tmp_path):
    pytest.importorskip("tantivy")
    dump = write_dump(tmp_path, [page(*ROWS[name]) for name in "135678"])
    build_corpus(dump, tmp_path / "wiki")
    file, given = built(dump), ["--corpus", tmp_path / "wiki"]
    assert cli("retrieve", *given, "--questions", tmp_path / "dev.json", "-o", tmp_path / "bm25.run").code == 0
    outcome = cli("export", file, *given, "--run", tmp_path / "bm25.run", "--format", "dpr", "-o", tmp_path / "out")
    assert (outcome.code, "warning" in outcome.err) == (0, False)
    (record,) = json.loads((tmp_path / "out" / "dev.dpr.json").read_bytes())
    assert sorted(each["title"] for each in record["hard_negative_ctxs"]) == ["East Ward", "South Ward", "West Ward"]


@pytest.mark.parametrize(
    ("options", "more_pages", "difference"),
    [
        ({}, [], None),
        ({"tables": True}, [], "tables is on in the corpus and off in the build"),
        ({"expand": "builtin"}, [], "expand is builtin in the corpus"),
        ({"language": "de"}, [], "language is de in the corpus and en in the build"),
        ({}, [page(*ROWS["7"])], "is not the build's"),
    ],
)
def test_a_corpus_that_was_made_otherwise_gets_a_warning(built, tmp_path, options, more_pages, difference):
    file, listener = built(write_dump(tmp_path, [page(*ROWS["1"])])), Listener()
    build_corpus(write_dump(tmp_path, [page(*ROWS["1"]), *more_pages]), tmp_path / "wiki", **options)
    export_evidence(file, tmp_path / "out", format="passages", corpus=tmp_path / "wiki", progress=listener)
    assert [difference in note for note in listener.notes] == [True] * bool(difference)
