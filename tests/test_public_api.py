import inspect
import subprocess
import sys
import typing
from pathlib import Path

import pytest

import ambigqa_evidence
from ambigqa_evidence import condense, metrics

HEAVY = {"numpy", "jinja2", "requests", "lupa", "zstandard", "sqlite3", "tqdm"}
NOT_FOR_BUILDING = {"ambigqa_evidence.condense", "ambigqa_evidence.metrics", "sentencex", "torch", "tantivy"}


def modules_loaded_by(code, folder):
    script = f"import atexit, sys; atexit.register(lambda: print(*sys.modules)); {code}"
    finished = subprocess.run([sys.executable, "-c", script], cwd=folder, capture_output=True, text=True, check=True)
    return set(finished.stdout.splitlines()[-1].split())


def command(*arguments):
    return f"from ambigqa_evidence.cli.app import run; run({list(arguments)})"


def own_types(hint):
    """The package's classes that a type hint names."""
    if isinstance(hint, list):  # a callable's parameters
        return {found for each in hint for found in own_types(each)}
    origin = typing.get_origin(hint) or hint
    is_ours = inspect.isclass(origin) and origin.__module__.startswith("ambigqa_evidence")
    return own_types(list(typing.get_args(hint))) | ({origin} if is_ours else set())


def hints_of(value):
    """The type hints of a function, or of a class's public fields and methods."""
    methods = [method for name, method in inspect.getmembers(value, inspect.isfunction) if name[0] != "_"]
    parts = [value, *methods] if inspect.isclass(value) or inspect.isfunction(value) else []
    return [hint for part in parts for name, hint in typing.get_type_hints(part).items() if name[0] != "_"]


@pytest.mark.parametrize("name", ambigqa_evidence.__all__)
def test_each_name_exists_and_is_in_the_manual(name):
    assert getattr(ambigqa_evidence, name)
    assert f"`{name}`" in (Path(__file__).parent.parent / "docs/reference.md").read_text("utf-8")


def test_every_type_that_a_public_name_takes_or_gives_is_public():
    public = [getattr(module, name) for module in (ambigqa_evidence, condense, metrics) for name in module.__all__]
    assert own_types([hint for value in public for hint in hints_of(value)]) - set(public) == set()


def test_the_import_path_that_the_manual_has_named_works():
    from ambigqa_evidence.model import Site

    assert Site({6: "Datei"}, "de") == ambigqa_evidence.Site(namespaces={6: "Datei"}, language="de")


@pytest.mark.parametrize("code", ["import ambigqa_evidence", command("--help")])
def test_import_and_help_load_nothing_heavy(code, tmp_path):
    assert modules_loaded_by(code, tmp_path) & HEAVY == set()


def test_build_and_stats_load_no_summariser_or_metric(tmp_path):
    for code in (command("demo", "-o", "evidence"), command("stats")):
        assert modules_loaded_by(code, tmp_path) & NOT_FOR_BUILDING == set()
