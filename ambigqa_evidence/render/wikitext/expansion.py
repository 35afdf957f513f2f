"""Expands one page's template calls.

Each call is first swapped for a mark. So a `|` or `=` that a nested call gives cannot split the outer call's
arguments, and a call in a table or an infobox that is dropped costs nearly nothing.
"""

import re
import warnings
from collections import Counter
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import NamedTuple

from ambigqa_evidence.model import Page, Site
from ambigqa_evidence.render.marks import (
    CALL,
    CALL_MARK,
    DROPPED,
    FOOTNOTE,
    GAP,
    INERT,
    PIPE,
    Placeholders,
    numbered,
    without_controls,
)
from ambigqa_evidence.render.templates import (
    EDGE_TEMPLATES,
    INVISIBLE,
    Call,
    Handler,
    find_handler,
    normalize_name,
    silent,
    tagged_text,
    template_of_module,
)
from ambigqa_evidence.render.templates.mediawiki import Function, FunctionCall, find_function, wordless
from ambigqa_evidence.render.templates.mediawiki.titles import Title
from ambigqa_evidence.render.wikitext.braces import replace_calls, split_arguments
from ambigqa_evidence.render.wikitext.extensions import cut_extensions
from ambigqa_evidence.render.wikitext.tables.edges import holds_table
from ambigqa_evidence.render.wikitext.unknown import lost_calls, without_calls
from ambigqa_evidence.wiki import wiki_language
from ambigqa_evidence.wiki.conditions import WHITE_SPACE

# MediaWiki bounds both as well. Without them, a few nested calls could fill the stack or the memory.
MAX_DEPTH = 40
MAX_EXPANDED_CHARACTERS = 8_000_000

_GUARDS = {"": GAP, "\n": GAP, " ": INERT}
_SUBSTITUTION = re.compile(r"\s*(?:safe)?subst:", re.I)
_NOT_IN_TITLES = re.compile(r"[\[\]{}<>\n]|^.{256}")
_DROPPED_BEFORE_WORD = re.compile(rf"{DROPPED}(?=[^\W_])")


class _Template(NamedTuple):
    name: str
    handler: Handler | None
    first_argument: str | None = None  # of a parser function: what follows its colon
    function: Function | None = None  # also of a variable


_COMPUTED_NAME = _Template("", None)  # its name depends on another call


class Expander:
    """The template calls of one page. `handlers` come before the built-in ones."""

    def __init__(
        self, page: Page, site: Site, placeholders: Placeholders, handlers: Mapping[str, Handler], *, tables: bool
    ) -> None:
        self.unknown: Counter[str] = Counter()
        self.gaps: Counter[str] = Counter()  # calls of the wiki's own templates that failed, by reason
        self.gave_tables = False  # whether some call's text may hold a table
        self.page, self.site, self.language = page, site, placeholders.language
        self._shelf = placeholders
        self._tables = tables
        self._look_up = _cached_look_up(tables, self.language.code)
        self._edges = EDGE_TEMPLATES if placeholders.language.is_english else {}
        self._handlers = {_handler_name(name): handler for name, handler in handlers.items()}
        self._marks: dict[str, str] = {}  # by source, so that equal calls are expanded once
        self._sources: dict[str, str] = {}  # this and the next three are by mark
        self._module_calls: dict[str, str] = {}  # each #invoke that was marked as the template that it stands for
        self._shown: dict[str, str] = {}
        self._unknown_names: dict[str, str] = {}
        self._unanswered: set[str] = set()  # marks of calls whose handler had no answer
        self._budget = MAX_EXPANDED_CHARACTERS

    def mark_calls(self, text: str) -> str:
        """`text` with a mark for each call that may give text, and the edges of tables written out."""
        text = _with_gaps(replace_calls(text, self._mark))
        return text.replace(PIPE, "|") if PIPE in text else text

    def expand(self, text: str, depth: int = 0) -> str:
        """`text` with what each marked call shows. Unknown templates keep their marks."""
        if CALL not in text:
            return text
        parts = CALL_MARK.split(text)
        for index in range(1, len(parts), 2):
            mark = parts[index]
            shown = self._shown.get(mark)
            if shown is None:
                shown = self._shown[mark] = self._show(mark, depth + 1) if depth < MAX_DEPTH else GAP
                self.gave_tables = self.gave_tables or holds_table(shown)
            self._budget -= len(shown)
            parts[index] = shown if self._budget >= 0 else GAP
        return "".join(parts)

    def drop_unknown(self, text: str) -> str:
        """`text` with gaps for the calls that gave no text, which are counted."""
        if not self._unknown_names:
            return text
        self.unknown.update(lost_calls(text, self._unknown_names, self.language, tables=self._tables))
        return without_calls(text, self._unanswered, tables=self._tables)

    def _mark(self, source: str) -> str:
        head = source.partition("|")[0]
        name, handler, _, _ = _COMPUTED_NAME if CALL in head else self._look_up(head)
        if name not in self._handlers:
            if name == "#invoke:" and (call := self._as_template_call(source)):
                self._module_calls[marked := self._mark(call)] = _with_gaps(source)
                return marked
            if name in self._edges:
                return self._edges[name]
            if handler is silent or (handler is tagged_text and "text" not in source):
                return GAP if name in INVISIBLE else DROPPED
        mark = self._marks.get(source)
        if mark is None:
            mark = self._marks[source] = numbered(CALL, len(self._marks))
            self._sources[mark] = _with_gaps(source)
        return mark

    def _as_template_call(self, source: str) -> str | None:
        """The call of a template with a handler, if a direct call of a module stands for one."""
        module, function, *arguments = *source.partition(":")[2].split("|", 2), ""
        name = template_of_module(module, function, self._tables) if self.language.is_english else None
        return name and "|".join([name, *arguments[:-1]])

    def _show(self, mark: str, depth: int) -> str:
        source = self._sources.get(mark, "")
        head, pipe, rest = source.partition("|")
        name, handler, first, function = self._look_up(self._expand_exactly(head, depth))
        handler = self._handlers.get(name, handler)
        arguments = split_arguments(rest) if pipe and (handler or function) else []
        if handler and first is None:
            shown = self._run(handler, name, self._by_name(arguments, depth, is_nested=CALL in rest))
        elif handler:
            shown = self._run(handler, name, self._function_call(name, first, arguments, depth).arguments())
        elif function:
            shown = function(self._function_call(name, first, arguments, depth))
            shown = None if shown is None else _guarded(shown)
        elif not name or (first is None and _NOT_IN_TITLES.search(head.strip())):
            return "{{" + self.expand(source, depth) + "}}"  # no page can have that name, so this is text
        else:
            self._unknown_names[mark] = name
            return mark
        if shown is None:
            self._unknown_names[mark] = name
            self._unanswered.add(mark)
            return mark
        return shown

    def _by_name(self, arguments: list[tuple[str, str, str]], depth: int, *, is_nested: bool) -> dict[str, str]:
        args, position = {}, 0
        for key, equals, value in arguments:
            if is_nested:
                key, value = self.expand(key, depth), self.expand(value, depth)
            if equals:
                args[key.strip()] = value.strip()
            else:
                position += 1
                args[str(position)] = key
        return args

    def _function_call(
        self, name: str, first: str | None, arguments: list[tuple[str, str, str]], depth: int
    ) -> FunctionCall:
        rest = [(key, value) if equals else (None, key) for key, equals, value in arguments]
        expand = partial(self._expand_exactly, depth=depth)
        return FunctionCall(name, (first or "").strip(WHITE_SPACE), rest, expand, self)

    def _expand_exactly(self, text: str, depth: int) -> str:
        """As `expand`, but calls that show nothing leave no gap, which a condition would take for text."""
        if CALL not in text:
            return text
        parts = CALL_MARK.split(text)
        parts[1::2] = ["" if (shown := self.expand(mark, depth)) == GAP else shown for mark in parts[1::2]]
        return "".join(parts)

    def _run(self, handler: Handler, name: str, args: Mapping[str, str]) -> str | None:
        call = Call(name, args, self.page.title, self.page.revision_date, self.language.code)
        try:
            if (shown := handler(call)) is None:
                return None
            shown = _guarded(shown)
        except Exception as error:  # a handler may be anyone's code, and no page may stop a run
            failure = f"{call.name} (its handler raised {type(error).__name__})"
            self.unknown[failure] += 1
            warnings.warn(f"dropped the template {failure}: {str(error)!r}", RuntimeWarning, stacklevel=1)
            return GAP
        return self.extension(shown) if "<" in shown else shown

    # What parser functions ask of an expansion. A call without an answer is counted by its name.

    def fail(self, reason: str) -> None:
        return None

    def lack(self, reason: str) -> None:
        return None

    def catch_errors(self, text: str) -> bool:
        return not self._unanswered.isdisjoint(CALL_MARK.findall(text))

    def exists(self, title: Title) -> bool:
        return False

    def include(self, title: str, select: Callable[[str], str | None]) -> None:
        return None

    def extension(self, element: str) -> str:
        shown = cut_extensions(element, self._shelf)
        return _GUARDS.get(shown[:1], "") + shown


def _guarded(shown: str) -> str:
    """Keeps leading white space from an outer call's trimming, and an editor's indentation from turning into code."""
    return _GUARDS.get(shown[:1], "") + shown.replace("\n ", f"\n{GAP} ")


def _with_gaps(text: str) -> str:
    return _DROPPED_BEFORE_WORD.sub(FOOTNOTE, text).replace(DROPPED, GAP) if DROPPED in text else text


def _handler_name(name: str) -> str:
    return name.strip().lower() if name.endswith(":") else normalize_name(name)


@lru_cache(maxsize=8)
def _cached_look_up(tables: bool, language: str) -> Callable[[str], _Template]:
    """A cache whose key is one string is much quicker than one whose key is three values."""
    return lru_cache(maxsize=16_384)(partial(_look_up, tables, language))


def _look_up(tables: bool, language: str, head: str) -> _Template:
    """What the text before a call's first `|` stands for."""
    if substitution := _SUBSTITUTION.match(head):
        head = head[substitution.end() :]
    prefix, colon, first = head.partition(":")
    if colon:
        name, function = find_function(without_controls(prefix).strip() + ":", wiki_language(language))
        if function or name.startswith("#"):
            return _Template(name, silent if function is wordless else None, first, function)
    name = normalize_name(without_controls(head).partition("#")[0])
    variable, function = find_function(name, wiki_language(language))
    if function and not name.endswith(":"):
        return _Template(variable, silent if function is wordless else None, None, function)
    return _Template(name, find_handler(name, tables, language))
