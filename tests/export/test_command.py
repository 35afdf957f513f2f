import json
import sys

import pytest

from ambigqa_evidence import __version__
from ambigqa_evidence.dataset.passages import read_passages
from tests.export.samples import FOUNDED, OPENED, UNANSWERED, evidence, json_lines, saved


@pytest.fixture
def dev(tmp_path):
    return saved(tmp_path, OPENED, UNANSWERED)


def test_it_says_what_it_wrote_and_what_it_left_out(cli, dev, tmp_path):
    outcome = cli("export", dev, "--format", "dpr", "-o", tmp_path / "out", "--length", 6)
    assert (outcome.code, outcome.err) == (0, "")
    fingerprint = json.loads((tmp_path / "out" / "export.manifest.json").read_bytes())["corpus"]["fingerprint"]
    assert outcome.out.splitlines() == [
        "Questions: 2, passages: 6",
        "Left out: 1 (no passage holds an answer)",
        f"Signature: format:dpr|split:words|length:6|ids:serial|matcher:exact|judge:words|corpus:{fingerprint}"
        f"|version:{__version__}",
        f"Wrote {tmp_path / 'out' / 'dev.dpr.json'}",
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--format", "csv"], "choose from dpr, fid, beir"),
        (["--matcher", "fuzzy"], "unknown matcher"),
        (["--length", 0], "length must be at least 1"),
        (["--length", 10**12], "length must be at most"),
        (["--stride", 0], "stride must be at least 1"),
        (["--stride", 101], "would skip words"),
        (["--overlap", 100], "overlap must be less than the length"),
        (["--overlap", 10, "--stride", 50], "give only one"),
        (["--split", "lines"], "choose from sentences, words"),
        (["--ids", "hash"], "choose from serial, content"),
        (["--min-support", 2], "support"),
        (["--judge", "jury"], "unknown judge"),
        (["--contexts", 5], "option of the fid format"),
        (["--corpus", "wiki", "--length", 50], "already cut into passages"),
        (["--corpus", "wiki", "--format", "parquet"], "whole articles"),
        (["--negatives", 0], "negatives must be at least 1"),
    ],
)
def test_bad_options_are_refused_before_anything_is_written(cli, dev, tmp_path, options, message):
    outcome = cli("export", dev, "--format", "passages", "-o", tmp_path / "out", *options)
    assert outcome.code == 2
    assert message in outcome.err
    assert not (tmp_path / "out").exists()


def test_the_input_is_never_overwritten(cli, dev, tmp_path):
    source = dev.rename(tmp_path / "corpus.jsonl")
    before = source.read_bytes()
    assert "is one of the inputs" in cli("export", source, "--format", "beir", "-o", tmp_path).err
    assert "needs a folder" in cli("export", source, "--format", "beir", "-o", source).err
    assert source.read_bytes() == before


@pytest.mark.parametrize("name", ["beir", "trec"])
def test_judgements_of_a_replaced_corpus_get_a_warning(cli, dev, tmp_path, name):
    assert "warning" not in cli("export", dev, "--format", name, "-o", tmp_path / "out").err
    outcome = cli("export", saved(tmp_path, FOUNDED, name="train"), "--format", name, "-o", tmp_path / "out")
    assert "is from an earlier export" in outcome.err
    assert "warning" not in cli("export", tmp_path, "--format", name, "-o", tmp_path / "out").err


def test_parquet_names_its_extra(cli, dev, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    outcome = cli("export", dev, "--format", "parquet", "-o", tmp_path / "out")
    assert outcome.code == 1
    assert '"parquet" extra' in outcome.err


def test_fid_names_its_largest_batch_or_pads_to_one(cli, dev, tmp_path):
    def contexts(*options):
        outcome = cli("export", dev, "--format", "fid", "-o", tmp_path / "out", "--length", 6, *options)
        return outcome.out, [record["ctxs"] for record in json_lines(tmp_path / "out" / "dev.fid.jsonl")]

    said, (opened, unanswered) = contexts()
    assert (len(opened), len(unanswered)) == (6, 2)
    assert "largest n_context that FiD can batch is 2" in said
    _, (cut, padded) = contexts("--contexts", 3)
    assert (cut, padded[:2], padded[2]["text"]) == (opened[:3], unanswered, "")
    assert padded[2]["score"] < padded[1]["score"]


def test_cells_that_look_like_formulas_are_counted_and_kept(cli, tmp_path):
    file = saved(tmp_path, evidence("-12", "@who said so?", ["Ida"], '# +Plus\n\n="Ida" said so', "# -40\n\n-1 - 2"))
    outcome = cli("export", file, "--format", "trec", "-o", tmp_path / "out")
    assert "passages.tsv: 3 cells start with" in outcome.err
    assert "dev.topics.tsv: 1 cell starts with" in outcome.err
    assert '="Ida" said so' in [passage.text for passage in read_passages(tmp_path / "out")]
