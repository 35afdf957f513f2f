"""Answers what the Lua library cannot know by itself: arguments, expansions, pages, languages and Unicode."""

import hashlib
import re
import unicodedata
from collections.abc import Callable
from datetime import date
from html.entities import html5
from itertools import groupby
from typing import TYPE_CHECKING, Any, Literal

from ambigqa_evidence.render.marks import LITERAL
from ambigqa_evidence.render.own_templates.definitions import included
from ambigqa_evidence.render.own_templates.frames import Frame
from ambigqa_evidence.render.own_templates.lua.markers import with_marks
from ambigqa_evidence.render.own_templates.syntax import Argument, parse
from ambigqa_evidence.render.templates.mediawiki import format_time, gaps
from ambigqa_evidence.render.templates.mediawiki.strings import name_of_language
from ambigqa_evidence.render.templates.mediawiki.titles import (
    CANONICAL_NAMES,
    WITHOUT_SUBPAGES,
    Title,
    namespace_name,
    parse_title,
)
from ambigqa_evidence.wiki import MODULE_NAMESPACE, TEMPLATE_NAMESPACE, namespace_of, wiki_language
from ambigqa_evidence.wiki.conditions import WHITE_SPACE
from ambigqa_evidence.wiki.languages import own_name
from ambigqa_evidence.wiki.languages.records import mediawiki_codes

if TYPE_CHECKING:
    from ambigqa_evidence.render.own_templates.evaluator import Evaluator

Value = str | bytes | float | bool | None
Answers = tuple[Value, ...]

_MOST_ARGUMENTS = 3000  # Lua's stack takes 8,000 values at once
_MOST_ACCENTS = 1000
_EPOCH = date(1970, 1, 1)
_MARK = re.compile("[\x01\x02]|[\x04-\x06][\x10-\x17]*")


class ModuleError(Exception):
    """An error that the module may catch."""


class Host:
    """Each question takes strings and numbers, and answers with a tuple of them."""

    def __init__(self, evaluator: "Evaluator") -> None:
        self.frames: list[Frame] = []  # Lua knows a frame by its place here
        self._evaluator = evaluator

    def questions(self) -> dict[str, Callable[..., Answers]]:
        site = self._evaluator.site
        return {
            "argument": lambda frame, name: (self.frames[frame].value(name, self._evaluator.expand),),
            "arguments": self._arguments,
            "parent": self._parent,
            "child": self._child,
            "frame_title": lambda frame: tuple(self.frames[frame].title),
            "preprocess": self._preprocess,
            "template": self._template,
            "function": self._function,
            "title": lambda text, namespace: tuple(parse_title(text, site, namespace) or ()),
            "current_page": lambda: (self._evaluator.page.title, self._evaluator.page.id),
            "page": self._page,
            "content": self._content,
            "namespaces": lambda: tuple(sorted({*CANONICAL_NAMES, *site.namespaces})),
            "namespace": self._namespace,
            "namespace_number": lambda name: (namespace_of(f"{name}:", site),),
            "variable": lambda name: (self._evaluator.variable(name),),
            "now": self._now,
            "count_gap": self._count_gap,
            "unstrip": self._unstrip,
            "format_date": self._format_date,
            **PURE_QUESTIONS,
        }

    def number(self, frame: Frame) -> int:
        self.frames.append(frame)
        return len(self.frames) - 1

    def from_lua(self, text: bytes) -> str:
        if len(text) > 256:
            self._evaluator.budget.spend_steps(len(text) >> 8)
        return with_marks(text.decode(errors="replace"))

    def _arguments(self, frame: int, start: int) -> Answers:
        """Names and values in turn, a batch at a time."""
        arguments = self.frames[frame]
        names = list(arguments.arguments)[start : start + _MOST_ARGUMENTS]
        self._evaluator.budget.spend_steps(len(names) >> 2)
        return tuple(part for name in names for part in (name, arguments.value(name, self._evaluator.expand)))

    def _parent(self, frame: int) -> Answers:
        parent = self.frames[frame].parent
        return (self.number(parent),) if parent else ()

    def _child(self, frame: int, title: str | None, *arguments: Any) -> Answers:
        parent = self.frames[frame]
        if not (parsed := parse_title(title, self._evaluator.site) if title else parent.title):
            raise ModuleError("newChild: invalid title")
        self._evaluator.budget.spend_steps(100 + len(arguments))
        return (self.number(Frame(parsed, parent, _values(arguments))),)

    def _preprocess(self, frame: int, text: str) -> Answers:
        evaluator = self._evaluator
        evaluator.budget.spend_text(len(text))
        evaluator.budget.spend_steps(10 * text.count("{{") + sum(map(text.count, "|=[]")))
        return (evaluator.expand(parse([evaluator.cut_extensions(included(text))]), self.frames[frame]),)

    def _template(self, frame: int, name: str, *arguments: Any) -> Answers:
        evaluator = self._evaluator
        evaluator.budget.spend_steps(len(arguments))
        if (title := parse_title(name, evaluator.site, TEMPLATE_NAMESPACE)) is None:
            raise ModuleError(f'expandTemplate: invalid title "{name}"')
        if (
            title.namespace == TEMPLATE_NAMESPACE
            and not evaluator.article.handler(title.name)
            and not evaluator.fetch(title)
        ):
            raise ModuleError(f'expandTemplate: template "{name}" does not exist')
        return (evaluator.template(Frame(title, self.frames[frame], _values(arguments))),)

    def _function(self, frame: int, name: str, *arguments: Any) -> Answers:
        pairs = zip(arguments[::2], arguments[1::2], strict=True)
        given = [Argument(key if isinstance(key, str) else None, value) for key, value in pairs]
        if ":" not in name:
            if not given or given[0].name is not None:
                raise ModuleError("callParserFunction: at least one unnamed parameter is required")
            name += f":{given.pop(0).value}"
        evaluator = self._evaluator
        evaluator.budget.spend_steps(len(given))
        if (shown := evaluator.function(evaluator.definitions.head(name), tuple(given), self.frames[frame])) is None:
            raise ModuleError(f'callParserFunction: function "{name.partition(":")[0]}" was not found')
        return (shown,)

    def _page(self, namespace: int, name: str) -> Answers:
        title, evaluator = Title(namespace, name), self._evaluator
        page = evaluator.page if title == evaluator.root.title else evaluator.exists(title) and evaluator.fetch(title)
        return (page.id, page.redirect) if page else ()

    def _content(self, namespace: int, name: str) -> Answers:
        title, evaluator = Title(namespace, name), self._evaluator
        if page := evaluator.page if title == evaluator.root.title else evaluator.fetch(title):
            evaluator.budget.spend_steps(len(page.wikitext) >> 8)
            return (page.wikitext,)
        if namespace not in (TEMPLATE_NAMESPACE, MODULE_NAMESPACE):
            evaluator.lack(gaps.NEEDS_OTHER_PAGE)
        return ()

    def _namespace(self, number: int) -> Answers:
        name = namespace_name(number, self._evaluator.site)
        has_subpages = number not in WITHOUT_SUBPAGES
        return name, CANONICAL_NAMES.get(number, name), has_subpages, self._evaluator.site.capitalizes_titles

    def _now(self) -> Answers:
        """The start of the revision's day, in seconds."""
        today = self._evaluator.page.revision_date
        return ((today - _EPOCH).days * 86_400,) if today else ()

    def _count_gap(self, source: str) -> Answers:
        reason = gaps.NEEDS_WIKIDATA if source == "wikidata" else gaps.NEEDS_OTHER_PAGE
        self._evaluator.failures.append(reason)
        return ()

    def _unstrip(self, text: str, keep_nowiki: bool, keep_others: bool) -> Answers:
        if keep_nowiki and LITERAL in text:
            self._evaluator.budget.spend_text(self._evaluator.full_length(text))
            text = self._evaluator.placeholders.restore(text)
        return (text if keep_others else _MARK.sub("", text),)

    def _format_date(self, code: str, pattern: str, moment: str) -> Answers:
        self._evaluator.budget.spend_steps(10)
        if (text := format_time(pattern, moment, self._evaluator.page.revision_date, code)) is None:
            raise ModuleError("bad argument #2 to 'formatDate': invalid timestamp")
        return (text,)


def _values(arguments: tuple[Any, ...]) -> dict[str, str]:
    """Arguments from names and values in turn. As in wikitext, the named ones are trimmed."""
    return {
        name.strip(WHITE_SPACE) if isinstance(name, str) else str(name): (
            value.strip(WHITE_SPACE) if isinstance(name, str) else value
        )
        for name, value in zip(arguments[::2], arguments[1::2], strict=True)
    }


def _language_name(code: str, in_language: str | None = None) -> Answers:
    """As `#language` gives it. MediaWiki also falls back on a language's own name."""
    name = own_name(code)
    return (name and (name_of_language(code, in_language or "") or name),)


def _normalize(form: Literal["NFC", "NFD", "NFKC", "NFKD"], text: str) -> Answers:
    """Sorting a letter's accents takes quadratic time, which nothing could interrupt."""
    if len(text) > _MOST_ACCENTS:
        runs = groupby(text, lambda character: unicodedata.category(character) in ("Mn", "Mc", "Lm"))
        if any(is_accent and len(list(run)) > _MOST_ACCENTS for is_accent, run in runs):
            raise ModuleError("too many combining characters")
    return (unicodedata.normalize(form, text),)


def _digest(algorithm: str, hexadecimal: str) -> Answers:
    return (hashlib.new(algorithm, bytes.fromhex(hexadecimal), usedforsecurity=False).hexdigest(),)


PURE_QUESTIONS: dict[str, Callable[..., Answers]] = {
    "category": lambda code: (unicodedata.category(chr(code)),),
    "upper": lambda text: (text.upper(),),
    "lower": lambda text: (text.lower(),),
    "fold": lambda text: (text.casefold(),),
    "normalize": _normalize,
    "entity": lambda name: (html5.get(name),),
    "digest": _digest,
    "format_number": lambda code, text, grouped: (wiki_language(code).format_number(text, grouped),),
    "parse_number": lambda code, text: (wiki_language(code).parse_number(text),),
    "plural": lambda code, count, *forms: (wiki_language(code).plural(count, forms),),
    "list_words": lambda code: tuple(wiki_language(code).list_words),
    "language_name": _language_name,
    "language_codes": lambda: tuple(mediawiki_codes()),
}
