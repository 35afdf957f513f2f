"""A miner's passages, with the text, title and id of each."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from numbers import Integral
from typing import Any, Generic, NamedTuple

from ambigqa_evidence.errors import OptionError, warn
from ambigqa_evidence.sampler.items import Item, listed, texts_of
from ambigqa_evidence.text import count_words
from ambigqa_evidence.wiki import parse_address

ID_FIELDS = ("id", "_id", "docid", "doc_id", "pid", "passage_id")
LONGEST_ID = 4  # words; a longer string is taken for a text


class TitledText(NamedTuple):
    title: str
    text: str


class Collection(Generic[Item]):
    def __init__(self, passages: Iterable[Item], text: Callable[[Item], str] | None) -> None:
        self.items = listed("passages", passages)
        if not self.items:
            raise OptionError("there are no passages to mine; give at least one")
        self._text = text
        self.texts = texts_of(self.items, text)
        self._titles = list(map(_title_of, self.items))

    def __getitem__(self, position: int) -> TitledText:
        return TitledText(self._titles[position], self.texts[position])

    def find(self, positives: Iterable[Any]) -> tuple[list[TitledText], set[int]]:
        """The texts of positives that are given as passages, texts or ids, and the positions of those that are here."""
        found: list[TitledText] = []
        positions: set[int] = set()
        for positive in listed("positives", positives):
            is_bare = isinstance(positive, str | Integral)
            by_id = self._by_id.get(str(positive) if is_bare else _id_of(positive), [])
            is_only_an_id = is_bare or (isinstance(positive, Mapping) and len(positive) == 1)
            given = self[by_id[0]] if by_id and is_only_an_id else self._as_text(positive)
            by_text = self._by_text.get(given.text.strip(), [])
            if is_bare and not (by_id or by_text) and count_words(given.text) <= LONGEST_ID:
                warn(
                    f"the positive {positive!r} is no passage's id or text; give the passage, its text, "
                    'or its id if the passages are like {"id": ..., "text": ...}'
                )
            found.append(given)
            positions.update(by_id, by_text)
        return found, positions

    def gold_titles(self, pages: Iterable[object]) -> list[str]:
        titles = [page if isinstance(page, str) else _title_of(page) for page in listed("gold_pages", pages)]
        if not all(titles):
            raise OptionError("a gold page has no title; give titles, such as gold_pages=['Orlen Mill']")
        if titles and not self._has_titles:
            raise OptionError('gold_pages needs passages with titles; give each as {"title": ..., "text": ...}')
        return [page.title if (page := parse_address(title)) else title for title in titles]

    def _as_text(self, positive: Any) -> TitledText:
        if isinstance(positive, Integral) or (isinstance(positive, str) and not isinstance(self.items[0], str)):
            return TitledText("", str(positive))
        return TitledText(_title_of(positive), texts_of([positive], self._text)[0])

    @cached_property
    def _has_titles(self) -> bool:
        return any(self._titles)

    @cached_property
    def _by_id(self) -> dict[str, list[int]]:
        return _positions(map(_id_of, self.items))

    @cached_property
    def _by_text(self) -> dict[str, list[int]]:
        return _positions(text.strip() for text in self.texts)


def _positions(keys: Iterable[str]) -> dict[str, list[int]]:
    positions: dict[str, list[int]] = {}
    for position, key in enumerate(keys):
        if key:
            positions.setdefault(key, []).append(position)
    return positions


def _field(item: object, name: str) -> object:
    return item.get(name) if isinstance(item, Mapping) else getattr(item, name, None)


def _title_of(item: object) -> str:
    title = _field(item, "title")  # of a string, it is a method
    return str(title) if isinstance(title, str | int) else ""


def _id_of(item: object) -> str:
    return next((str(found) for name in ID_FIELDS if (found := _field(item, name)) is not None), "")
