import pytest

from ambigqa_evidence.runtime import SILENT
from ambigqa_evidence.runtime.checkpoints import checkpoint_path, checkpointed, run_folder
from ambigqa_evidence.wiki.dump import open_dump
from ambigqa_evidence.wiki.store import open_store
from tests.dumps import page, write_dump


@pytest.fixture
def dump(tmp_path):
    return open_dump(write_dump(tmp_path, [page("Tarn", "A river.")]))


def write(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("content")
    return path


def fill(cache, dump):
    write(cache / "downloads" / "ambignq.zip")
    with pytest.raises(KeyboardInterrupt), open_store(dump, cache), run_folder(cache, "a build", SILENT) as scratch:
        checkpointed(checkpoint_path(scratch, 1), lambda keep: 1)
        raise KeyboardInterrupt


def test_an_absent_cache_is_empty_and_stays_absent(cli, tmp_path):
    assert "Nothing is stored" in cli("cache", "--cache", tmp_path / "none").out
    assert cli("cache", "--clear", "--cache", tmp_path / "none").code == 0
    assert not (tmp_path / "none").exists()


def test_each_kind_is_shown(cli, private_cache, dump):
    fill(private_cache, dump)
    shown = cli("cache").out
    for text in (str(private_cache), "wiki.xml", "ambignq.zip", "7 bytes", "unfinished build", "total"):
        assert text in shown
    assert "in use" not in shown


@pytest.mark.parametrize("spelling", ["--clear", "clear"])
def test_clearing_deletes_only_what_is_ours(cli, private_cache, dump, spelling):
    fill(private_cache, dump)
    key = "0" * 32
    names = [
        "notes.txt",
        "downloads/paper.pdf",
        "dumps/enwiki/summary",
        f"dumps/{key}.format-1/a.xml",
        f"runs/{key}/model.pt",
    ]
    theirs = {write(private_cache / name) for name in names}
    assert cli("cache", spelling).code == 0
    assert {path for path in private_cache.rglob("*") if path.is_file() and path.stat().st_size} == theirs
    assert not list(private_cache.glob("runs/*.lock"))
    assert "Nothing is stored" in cli("cache").out


def test_what_a_run_is_using_stays(cli, private_cache, dump):
    fill(private_cache, dump)
    with open_store(dump) as store, run_folder(private_cache, "a build", SILENT) as scratch:
        assert cli("cache").out.count("in use") == 2
        result = cli("cache", "--clear")
        assert result.code == 1
        assert "kept what a run is using (wiki.xml" in result.err
        assert scratch.exists()
        assert scratch.with_suffix(".lock").exists()
        assert (store.folder / "places-1.sqlite").exists()
    assert not (private_cache / "downloads" / "ambignq.zip").exists()


def test_an_unknown_action_deletes_nothing(cli, private_cache, dump):
    fill(private_cache, dump)
    assert cli("cache", "purge").code == 2
    assert "wiki.xml" in cli("cache").out
