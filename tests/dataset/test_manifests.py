import json
from dataclasses import dataclass, field

import pytest

from ambigqa_evidence.dataset.manifests import ListedFile, ManifestFormat, describe_file
from ambigqa_evidence.errors import InputError


@dataclass(frozen=True)
class Run:
    signature: str
    file: ListedFile
    licence: str | None
    pages: tuple[str, ...] = ()
    counts: dict[str, int] = field(default_factory=dict)


RUNS = ManifestFormat(Run, 2, "run again")
FILE = {"name": "a.json", "bytes": 2, "sha256": "ab"}


def written(tmp_path, **fields):
    path = tmp_path / "manifest.json"
    path.write_text(json.dumps({"format_version": 1, "signature": "s", "file": FILE, **fields}))
    return path


@pytest.mark.parametrize("form", [RUNS, ManifestFormat(Run, 2, "run again", "other_form", has_one_other=True)])
def test_a_manifest_comes_back_with_that_of_another_run(tmp_path, form):
    path = written(tmp_path)
    runs = [Run("new", describe_file("b", path), "CC0", ("Weir",), {"seed": 3}), Run("old", FILE, None)]
    path.write_bytes(form.encode(runs[0], runs[1:]))
    assert form.read(path) == runs


def test_an_earlier_version_gets_the_defaults(tmp_path):
    assert RUNS.read(written(tmp_path)) == [Run("s", FILE, None, (), {})]
    assert RUNS.read(tmp_path / "absent.json") == []


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"format_version": 3}, "newer ambigqa-evidence"),
        ({"signature": None}, '"signature" is null; the manifest is damaged, so run again'),
        ({"pages": [1]}, r"pages\[0\]: expected a string"),
        ({"file": {**FILE, "name": "../a.json"}}, "outside the folder"),
    ],
)
def test_damage_is_named_but_does_not_stop_a_new_run(tmp_path, fields, message):
    path = written(tmp_path, **fields)
    with pytest.raises(InputError, match=message):
        RUNS.read(path)
    assert RUNS.read_before_replacing(path) == []
