"""Measuring a text's length, in words or in a model's tokens."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from xxhash import xxh3_64_hexdigest

from ambigqa_evidence.errors import InputError
from ambigqa_evidence.options import import_extra
from ambigqa_evidence.text.words.lengths import count_words, word_spans


@dataclass(frozen=True, slots=True)
class Ruler:
    """Counts words, or the tokens of a model without its special ones. Each process loads the tokenizer once."""

    tokenizer: str | None = None  # a name on the Hugging Face hub, a tokenizer.json, or its folder

    @property
    def unit(self) -> str:
        return "tokens" if self.tokenizer else "words"

    def recorded(self) -> dict[str, str]:
        """The settings for a manifest. It loads the tokenizer, so a wrong name fails here."""
        if not self.tokenizer:
            return {}
        definition = _load(self.tokenizer).to_str().encode()
        return {"tokenizer": self.tokenizer, "tokenizer_hash": xxh3_64_hexdigest(definition)[:8]}

    def count(self, text: str, language: str | None = None) -> int:
        return len(self._encode(text)) if self.tokenizer else count_words(text, language)

    def token_windows(
        self, text: str, length: int, overlap: int, language: str | None, start: int = 0
    ) -> Iterator[tuple[int, int]]:
        """The spans of windows of at most `length` tokens, from `start` on. Only a longer word is cut inside."""
        body = text[start:]
        token_ends = [end for _, end in self._encode(body).offsets]
        words = list(self._fitting_words(body, length, language))
        totals = [0, *(bisect_right(token_ends, end) for _, end in words)]  # the tokens before each word
        first = done = 0
        while done < len(words):
            last = max(first + 1, bisect_right(totals, totals[first] + length) - 1)
            # Standing alone, a window may need more tokens than it did inside the text.
            while last > first + 1 and self.count(body[words[first][0] : words[last - 1][1]]) > length:
                last -= 1
            if last <= done:  # the overlap leaves no room for the next word
                first += 1
                continue
            yield start + words[first][0], start + words[last - 1][1]
            first, done = bisect_left(totals, totals[last] - overlap, first + 1, last) if overlap else last, last

    def _fitting_words(self, text: str, length: int, language: str | None) -> Iterator[tuple[int, int]]:
        for start, end in word_spans(text, language):
            word = text[start:end]
            if len(word.encode(errors="replace")) < length or self.count(word) <= length:  # a token has a byte or more
                yield start, end
            else:
                yield from zip(range(start, end), range(start + 1, end + 1), strict=True)

    def _encode(self, text: str) -> Any:
        valid = text.encode(errors="replace").decode()  # as long as the text, without lone surrogates
        return _load(self.tokenizer).encode(valid, add_special_tokens=False)


@lru_cache(maxsize=2)
def _load(name: str) -> Any:
    loader = import_extra("tokenizers", "tokenizer").Tokenizer
    path = Path(name).expanduser()
    file = path / "tokenizer.json" if path.is_dir() else path
    try:
        is_local = path.exists() or path.is_absolute() or name.startswith(".") or path.suffix == ".json"
        tokenizer = loader.from_file(str(file)) if is_local else loader.from_pretrained(name)
    except Exception as error:  # the library raises nothing more specific
        reason = str(error).strip().partition("\n")[0].rstrip(".")
        raise InputError(
            f"{name}: cannot load this tokenizer ({reason}); give a name on the Hugging Face hub, or a tokenizer.json"
        ) from error
    # Many files set both, and every text would then have the same length.
    tokenizer.no_truncation()
    tokenizer.no_padding()
    return tokenizer
