"""Users' articles and passages, which may be strings or any objects, as a list and as texts."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from numbers import Real
from typing import TypeVar

from ambigqa_evidence.errors import OptionError
from ambigqa_evidence.options import require_at_least

Item = TypeVar("Item")


def check_count(name: str, value: float, minimum: int) -> int:
    if not isinstance(value, Real) or value % 1 != 0:
        raise OptionError(f"{name} must be a whole number, not {value!r}")
    require_at_least(name, int(value), minimum)
    return int(value)


def listed(name: str, items: Iterable[Item]) -> list[Item]:
    """Refuses what would iterate as something else: a string's letters, a dict's keys, a table's column names."""
    remedy = "give a list"
    if isinstance(items, Mapping):
        remedy += ", such as list(mapping.values())"
    elif hasattr(items, "columns"):
        remedy += ' of its rows, such as frame.to_dict("records")'
    elif not isinstance(items, str) and (hasattr(items, "__iter__") or hasattr(items, "__getitem__")):
        return list(items)
    raise OptionError(f"{name} is a {type(items).__name__}; {remedy}")


def texts_of(articles: Sequence[Item], text: Callable[[Item], str] | None) -> list[str]:
    if text is not None and not callable(text):
        raise OptionError(f"text must be a function, such as lambda article: article[{text!r}]")
    texts = []
    for article in articles:
        found = (text or _usual_text)(article)
        if not isinstance(found, str):
            raise OptionError(
                f"an article's text is a {type(found).__name__}, not a string; "
                'pass text=, a function such as lambda article: article["body"]'
            )
        texts.append(found)
    return texts


def _usual_text(article: object) -> object:
    return article.get("text", article) if isinstance(article, Mapping) else getattr(article, "text", article)
