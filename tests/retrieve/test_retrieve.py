import gzip
import json
import random

import pytest

from tests.dumps import page, write_dump
from tests.questions import build, write_questions

pytest.importorskip("tantivy")

from ambigqa_evidence.corpus import build_corpus
from ambigqa_evidence.dataset.passages import corpus_of_run
from ambigqa_evidence.errors import InputError, InputWarning, OptionError
from ambigqa_evidence.retrieve import passage_index, retrieve_passages
from ambigqa_evidence.search import index, ranking

PASSAGES = [
    ("1", "Salt Mill", "Ivo Brandt raised it."),
    ("2", "Grinding", "Mills grind barley."),
    ("3", "Café Solène", "It opened in 1902."),
]
ASKED = {"id": "q 1", "question": "Who built the salt mill?", "answers": ["Ivo Brandt"]}


def write_corpus(folder, passages=PASSAGES):
    lines = (json.dumps({"id": id, "title": title, "text": text}) + "\n" for id, title, text in passages)
    (folder / "corpus.jsonl").write_text("".join(lines))
    return folder / "corpus.jsonl"


def retrieve(corpus, *texts, **options):
    """The lines of the run, split."""
    records = [{"id": f"q{number}", "question": text} for number, text in enumerate(texts)] or [ASKED]
    questions = write_questions(corpus.parent / "dev.json", records)
    summary = retrieve_passages(corpus, questions, corpus.parent / "bm25.run", **options)
    return [line.split() for line in summary.run.read_text().splitlines()]


def ids(lines):
    return [line[2] for line in lines]


@pytest.fixture
def indexed(monkeypatch):
    """The texts that get indexed, each in a shard and a commit of its own."""
    texts = []
    monkeypatch.setattr(passage_index, "for_index", lambda text, _: texts.append(text) or text)
    monkeypatch.setattr(passage_index, "PASSAGES_PER_SHARD", 1)
    monkeypatch.setattr(index, "CHARACTERS_PER_COMMIT", 1)
    return texts


def test_a_run_ranks_by_title_and_text(tmp_path):
    first, second = retrieve(write_corpus(tmp_path))
    assert (first[:4], second[:4]) == (["q%201", "Q0", "1", "1"], ["q%201", "Q0", "2", "2"])
    assert float(first[4]) > float(second[4]) > 0


def test_a_depth_past_the_corpus_gives_all_that_match(tmp_path):
    assert ids(retrieve(write_corpus(tmp_path), depth=10**12)) == ["1", "2"]


def test_a_question_is_words_and_not_query_syntax(tmp_path):
    with pytest.warns(InputWarning, match="1 of 2 questions share no word"):
        assert ids(retrieve(write_corpus(tmp_path), 'title:"cafe (SOLENE AND -[*', "???")) == ["3"]


def test_ranks_depend_on_neither_workers_nor_segments(tmp_path, monkeypatch):
    chance, words = random.Random(0), ["barley", "salt", "mill", "quay", "marsh", "stone", "ferry", "tide"]
    corpus = write_corpus(tmp_path, [(str(id), "", " ".join(chance.choices(words, k=6))) for id in range(400)])
    questions = "salt mill by the quay", "barley"
    expected = retrieve(corpus, *questions, depth=30)
    assert expected[:30] == sorted(expected[:30], key=lambda line: (float(line[4]), line[2]), reverse=True)
    monkeypatch.setattr(index, "CHARACTERS_PER_COMMIT", 3000)
    assert retrieve(corpus, *questions, depth=30, workers=2, cache=tmp_path / "other") == expected
    monkeypatch.setattr(ranking, "SUMMING_ERROR", 0.4)  # so that every score is added again
    assert retrieve(corpus, *questions, depth=30) == expected


def test_the_index_is_made_once_and_goes_on_after_a_stop(tmp_path, indexed, monkeypatch):
    corpus = write_corpus(tmp_path)
    expected, for_index = retrieve(corpus, cache=tmp_path / "other"), passage_index.for_index

    def stop_at_the_last(text, language):
        if "1902" in text:
            raise KeyboardInterrupt
        return for_index(text, language)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(passage_index, "for_index", stop_at_the_last)
        retrieve(corpus)
    indexed.clear()
    assert retrieve(corpus) == retrieve(corpus) == expected
    assert indexed == ["Café Solène\nIt opened in 1902."]


@pytest.mark.parametrize("victim", ["*.idx", "summary"])
def test_a_damaged_index_is_mended(tmp_path, private_cache, victim):
    expected = retrieve(write_corpus(tmp_path))
    path = next(private_cache.glob(f"indexes/*/{victim}"))
    path.write_bytes(b"damage" + path.read_bytes()[6:])
    assert retrieve(tmp_path / "corpus.jsonl") == expected


def test_an_edited_corpus_gets_a_new_index_and_fingerprint(tmp_path):
    before, after = retrieve(write_corpus(tmp_path)), retrieve(write_corpus(tmp_path, PASSAGES[1:]))
    assert ids(after) == ["2"]
    assert before[0][5] != after[0][5]


def test_the_run_of_our_corpus_has_its_fingerprint_and_feeds_a_build(tmp_path):
    pages = [page(title, text) for _, title, text in PASSAGES]
    summary = build_corpus(write_dump(tmp_path, pages), tmp_path / "wiki")
    retrieve(tmp_path / "wiki")
    assert corpus_of_run(tmp_path / "bm25.run").fingerprint == summary.fingerprint
    assert build(tmp_path, pages, ASKED, run=tmp_path / "bm25.run").titles == ["Salt Mill", "Grinding"]


def test_the_language_is_the_corpus_own(tmp_path):
    pages = [page("Salzhaus", "Die Häuser stehen am Meer."), page("盐磨", "盐磨建于海边。")]
    build_corpus(write_dump(tmp_path, pages), tmp_path / "wiki", language="de")
    assert len(retrieve(tmp_path / "wiki", "Wo steht das Haus?")) == 1
    with pytest.warns(InputWarning, match="add --language"):
        assert ids(
            retrieve(write_corpus(tmp_path, [("1", "", "盐磨建于海边。"), ("2", "", "大麦。")]), "盐磨在哪里")
        ) == ["1"]


def test_an_id_that_stands_twice_is_ranked_once(tmp_path):
    with pytest.warns(InputWarning, match="several passages have the id"):
        assert ids(retrieve(write_corpus(tmp_path, [*PASSAGES, ("1", "Mill", "")]))) == ["1", "2"]


def test_what_a_run_cannot_hold_is_refused(tmp_path):
    with pytest.raises(InputError, match="white space"):
        retrieve(write_corpus(tmp_path, [("Salt Mill", "", "A mill.")]))
    corpus = write_corpus(tmp_path)
    sets = [write_questions(tmp_path / f"{text}.json", [{"id": "1", "question": text}]) for text in ("salt", "mill")]
    with pytest.raises(InputError, match="an earlier set has this id"):
        retrieve_passages(corpus, sets, tmp_path / "bm25.run")
    with pytest.raises(OptionError, match="one of the inputs"):
        retrieve_passages(corpus, sets[0], corpus)
    with pytest.raises(InputError, match="no passage shares a word"):
        retrieve(corpus, "Wer?")
    assert not (tmp_path / "bm25.run").exists()


def test_a_run_is_compressed_as_its_name_says(tmp_path):
    corpus = write_corpus(tmp_path)
    plain = retrieve(corpus)
    summary = retrieve_passages(corpus, tmp_path / "dev.json", tmp_path / "bm25.run.gz")
    assert [line.split() for line in gzip.decompress(summary.run.read_bytes()).decode().splitlines()] == plain
