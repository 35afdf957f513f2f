import random

import pytest

from ambigqa_evidence import EvidenceError
from ambigqa_evidence.text import Ruler

tokenizers = pytest.importorskip("tokenizers")


@pytest.fixture
def ruler(tmp_path):
    """Each letter is a token. The file asks for truncation and padding, as many on the hub do."""
    pieces = ["[UNK]", *"abc", *(f"##{letter}" for letter in "abc")]
    tokenizer = tokenizers.Tokenizer(tokenizers.models.WordPiece({piece: at for at, piece in enumerate(pieces)}))
    tokenizer.pre_tokenizer = tokenizers.pre_tokenizers.Whitespace()
    tokenizer.enable_truncation(4)
    tokenizer.enable_padding(length=4)
    tokenizer.save(str(tmp_path / "tokenizer.json"))
    return Ruler(str(tmp_path))


def test_without_a_tokenizer_it_counts_words():
    assert (Ruler().count("abc cab"), Ruler().unit, Ruler().recorded()) == (2, "words", {})


def test_tokens_are_neither_cut_off_nor_padded(ruler):
    assert [ruler.count(text) for text in ("abc cab", "a", "", "a \ud800")] == [6, 1, 0, 2]


def test_a_signature_names_the_tokenizer_and_its_content(ruler, tmp_path):
    of_file = Ruler(str(tmp_path / "tokenizer.json")).recorded()
    assert ruler.recorded() == {"tokenizer": str(tmp_path), "tokenizer_hash": of_file["tokenizer_hash"]}


@pytest.mark.parametrize("overlap", [0, 3])
def test_windows_fit_and_lose_nothing(ruler, overlap):
    chance = random.Random(0)
    text = " ".join("".join(chance.choices("abc", k=chance.choice([1, 2, 3, 5, 19]))) for _ in range(200))
    windows = list(ruler.token_windows(text, 8, overlap, "en"))
    assert max(ruler.count(text[start:end]) for start, end in windows) == 8
    covered = [at for start, end in windows for at in range(start, end) if text[at] != " "]
    assert sorted(set(covered)) == [at for at, letter in enumerate(text) if letter != " "]
    assert (len(covered) > len(set(covered))) == bool(overlap)


def test_a_file_that_is_no_tokenizer_is_named(tmp_path):
    (path := tmp_path / "other.json").write_text("{}")
    with pytest.raises(EvidenceError, match=r"other\.json: cannot load this tokenizer"):
        Ruler(str(path)).recorded()
