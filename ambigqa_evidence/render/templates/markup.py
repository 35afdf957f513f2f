"""Helpers that the families of templates share: small pieces of wikitext, and simple handlers."""

from ambigqa_evidence.render.marks import INERT
from ambigqa_evidence.render.templates.call import Call, Handler

Family = dict[str, Handler]  # a key holds a template's name and its redirects, divided by `|`

_YES = frozenset({"yes", "y", "true", "t", "on", "1"})
_NO = frozenset({"no", "n", "false", "f", "off", "0"})
_LINE_MARKUP = ("*", "#", ":", ";", "=")


def is_yes(value: str) -> bool:
    return value.lower() in _YES


def is_no(value: str) -> bool:
    return value.lower() in _NO


def wrap(before: str, text: str, after: str = "") -> str:
    """The text between two others, or nothing if it is empty."""
    return f"{before}{text}{after}" if text else ""


def sup(text: str) -> str:
    return wrap("<sup>", text, "</sup>")


def sub(text: str) -> str:
    return wrap("<sub>", text, "</sub>")


def inline(text: str) -> str:
    """Text that on Wikipedia is inside a tag, and so starts no list or heading."""
    return INERT + text if text.startswith(_LINE_MARKUP) else text


def quoted(gloss: str) -> str:
    """In single quotation marks, which as entities cannot run into the marks of italics."""
    return wrap("&#39;", gloss, "&#39;")


def join(separator: str, *parts: str) -> str:
    """The parts that are not empty, joined."""
    return separator.join(filter(None, parts))


def series(items: list[str], conjunction: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    return join(f" {conjunction} ", ", ".join(items[:-1]), *items[-1:])


def with_notes(text: str, *notes: str, separator: str = ", ") -> str:
    """`text (note, note)`, without the brackets if all notes are empty."""
    return join(" ", text, wrap("(", join(separator, *notes), ")"))


def without_qualifier(title: str) -> str:
    """`Orlen (river)` gives `Orlen`."""
    name, bracket, _ = title.rpartition(" (")
    return name if bracket and title.endswith(")") else title


def in_sequence(call: Call) -> list[str]:
    """The first 99 unnamed arguments untrimmed, each at its place: `{{x|a|3=c}}` has a blank second one."""
    last = max((int(key) for key in call.args if key.isdecimal() and len(key) < 3), default=0)
    return [call.args.get(str(n), "") for n in range(1, last + 1)]


def filled(call: Call) -> list[str]:
    """The unnamed arguments that are not blank."""
    return [value for value in call.positional if value]


def fixed(text: str) -> Handler:
    """A handler that always gives the same text."""
    return lambda call: text


def argument(*keys: str | int) -> Handler:
    """A handler that gives the first of these arguments that is not blank."""
    return lambda call: inline(call.get(*keys))


def labelled(label: str) -> Handler:
    """A handler that gives a word, and its first argument if there is one."""
    return lambda call: join(" ", label, call.get(1))


def silent(call: Call) -> str:
    """The handler of templates that give no prose. A caller that finds it need not parse the arguments."""
    return ""


def unanswerable(call: Call) -> None:
    """The handler of templates whose figures come from outside the dump, such as Wikidata."""


def around(before: str, after: str = "") -> Handler:
    """A handler that puts its first argument between two texts."""
    return lambda call: f"{before}{call.get(1)}{after}"
