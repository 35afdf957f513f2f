import hashlib
import json

import numpy as np
import pytest

from ambigqa_evidence.builder import build_evidence
from ambigqa_evidence.dataset.evidence import EvidenceReader
from ambigqa_evidence.errors import InputError, OptionError, RunError
from ambigqa_evidence.sampler import negative_probabilities, sample_articles
from tests.dumps import PACKAGINGS, page, write_dump
from tests.questions import build, question, write_questions

PAGES = [page("Mill", "Ivo Brandt built it.")] + [
    page(f"Field {n}", f"Barley {'mill ' * n}w{n} x{n}") for n in range(9)
]
TITLES = [each.title for each in PAGES]
RECORDS = [question(clicked=["Mill"], seen=TITLES, id=str(-number)) for number in range(1, 31)]


def test_bytes_depend_on_the_seed_but_not_on_packaging_or_workers(tmp_path):
    def written(**options):
        result = build(tmp_path, PAGES, *RECORDS, **options).result
        return result.evidence.read_bytes(), result.provenance.read_bytes()

    assert len({written(workers=2), *(written(packaging=packaging) for packaging in PACKAGINGS)}) == 1
    assert written(seed=1)[0] != written()[0]


def test_a_question_draws_the_same_whatever_else_is_asked(tmp_path):
    assert build(tmp_path, PAGES, *RECORDS[:4:-1]).evidence == build(tmp_path, PAGES, *RECORDS).evidence[:4:-1]


@pytest.mark.parametrize("options", [{}, {"seed": 4, "bm25": "plus", "temperature": 3, "shuffle": True}])
def test_sample_articles_draws_what_build_draws(tmp_path, options):
    positive, *negatives = build(tmp_path, PAGES, RECORDS[0], articles=99).evidence[0]["articles_plain_text"]
    for record in build(tmp_path, PAGES, *RECORDS, **options).evidence:
        drawn = sample_articles(record["question"], [positive], negatives, key=record["id"], **options)
        assert drawn == record["articles_plain_text"]


def test_provenance_has_the_public_probabilities(tmp_path):
    built = build(tmp_path, PAGES, RECORDS[0], articles=99)
    positive, *negatives = built.evidence[0]["articles_plain_text"]
    recorded = [each["probability"] for each in built.provenance[0]["articles"][1:]]
    assert recorded == pytest.approx(negative_probabilities("Who built the mill?", [positive], negatives))


def test_hidden_answers_are_shuffled_and_leave_the_other_form_whole(tmp_path):
    shown = build(tmp_path, PAGES, *RECORDS)
    hidden = build(tmp_path, PAGES, *RECORDS, hide_answers=True)
    assert hidden.result.evidence.name == "dev_with_evidence_articles_without_answers.json"
    assert hidden.result.provenance is None
    assert list(hidden.evidence[0]) == ["id", "question", "articles_plain_text", "articles_html_text"]
    positive = shown.evidence[0]["articles_plain_text"][0]
    assert {record["articles_plain_text"].index(positive) for record in hidden.evidence} == {0, 1, 2}
    manifests = [EvidenceReader(each.result.evidence).manifest for each in (shown, hidden)]
    assert [manifest.settings["hide_answers"] for manifest in manifests] == [False, True]


def test_the_manifest_identifies_inputs_and_output(tmp_path):
    built = build(tmp_path, [page("Mill", "It is {{odd one|x}} old.")], question(clicked=["Mill", "Gone"]), seed=7)
    manifest = built.manifest
    assert (manifest["format_version"], manifest["settings"]["seed"]) == (3, 7)
    assert manifest["signature"].startswith(
        "seed:7|articles:3|matcher:exact|bm25:okapi|temperature:1|expand:lua|version:"
    )
    assert manifest["inputs"]["questions"]["sha256"] == hashlib.sha256((tmp_path / "dev.json").read_bytes()).hexdigest()
    assert manifest["evidence"]["sha256"] == hashlib.sha256(built.result.evidence.read_bytes()).hexdigest()
    assert manifest["counts"]["skipped_titles"] == {"not_in_dump": 1}
    assert manifest["unknown_templates"] == {"Odd one": 1}
    assert str(tmp_path) not in json.dumps(manifest)


def test_a_users_handler_reaches_the_workers(tmp_path):
    pages = [page("Mill", "By {{mason|Brandt}}.")]
    templates = {"mason": lambda call: f"Ivo {call.get(1)}"}
    assert build(tmp_path, pages, RECORDS[0], templates=templates, workers=2).result.statistics.coverage == 100


def test_an_article_is_rendered_once_for_all_sets(tmp_path, monkeypatch):
    from ambigqa_evidence.render import Renderer

    rendered, parse = [], Renderer.parse

    def noting(self, each):
        rendered.extend([] if self.tables else [each.title])  # misses are explained with tables
        return parse(self, each)

    monkeypatch.setattr(Renderer, "parse", noting)
    files = [write_questions(tmp_path / f"{name}.json", RECORDS) for name in ("train", "dev")]
    results = build_evidence(write_dump(tmp_path, PAGES), files, tmp_path / "out")
    assert ([result.name for result in results], rendered) == (["train", "dev"], sorted(TITLES))


def test_scratch_files_go_when_the_build_ends(tmp_path, private_cache):
    build(tmp_path, PAGES, *RECORDS)
    assert [path for path in (private_cache / "runs").iterdir() if path.is_dir()] == []


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({key: RECORDS[0][key] for key in ("id", "question", "annotations")}, "ambignq.zip"),
        ({key: RECORDS[0][key] for key in ("id", "question", "viewed_doc_titles")}, "question -1: no answers"),
    ],
)
def test_unusable_questions_are_refused_before_any_work(tmp_path, private_cache, record, message):
    with pytest.raises(InputError, match=message):
        build(tmp_path, PAGES, record)
    assert list(private_cache.iterdir()) == []


def test_two_files_of_one_name_would_overwrite_each_other(tmp_path):
    files = [write_questions(tmp_path / name, RECORDS) for name in ("dev.json", "dev.jsonl")]
    with pytest.raises(InputError, match="rename one"):
        build_evidence(write_dump(tmp_path, PAGES), files, tmp_path)


def test_an_output_that_cannot_be_written_is_refused_before_any_work(tmp_path, private_cache):
    (tmp_path / "out").write_text("a file")
    with pytest.raises(RunError, match="cannot write"):
        build(tmp_path, PAGES, *RECORDS)
    assert list(private_cache.iterdir()) == []


@pytest.mark.parametrize(
    "options",
    [
        {"matcher": "x"},
        {"bm25": "x"},
        {"positives": "x"},
        {"articles": 0},
        {"depth": 5},
        {"run": "x", "search": True},
        {"min_support": 2},
        {"judge": "x"},
        {"model": "x"},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(OptionError):
        build_evidence("no dump is opened", **options)


def test_real_sample(real_data, tmp_path, cli):
    dump = real_data / "wikipedia/enwiki-sample-pages-articles-multistream.xml.bz2"
    built = cli("build", "--dump", dump, "--questions", real_data / "ambignq/in_sample_padded.json", "-o", tmp_path)
    figures = json.loads(cli("stats", tmp_path, "--json").out)["in_sample_padded"]
    assert figures["questions"] == 108
    assert figures["coverage"] > 53.5  # with wikiextractor's text
    assert f"coverage {figures['coverage']:.1f}%" in built.out
    assert "missing from the dump" in built.err


@pytest.mark.parametrize("seed", [np.int64(7), 2**70])
def test_any_whole_number_is_a_seed(tmp_path, seed):
    built = build(tmp_path, [page("Mill", "A mill.")], question(clicked=["Mill"]), seed=seed)
    assert built.manifest["settings"]["seed"] == seed
