"""Expands the calls of one page, as MediaWiki's preprocessor does."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Protocol

from ambigqa_evidence.model import Page, Site
from ambigqa_evidence.render.blocks import Code
from ambigqa_evidence.render.marks import BLOCK, BLOCK_MARK, LITERAL, LITERAL_MARK, Placeholders
from ambigqa_evidence.render.own_templates import excerpts
from ambigqa_evidence.render.own_templates.definitions import Definition, Definitions
from ambigqa_evidence.render.own_templates.frames import Frame
from ambigqa_evidence.render.own_templates.heads import Head
from ambigqa_evidence.render.own_templates.limits import MAX_DEPTH, Budget
from ambigqa_evidence.render.own_templates.pruning import drop_non_prose, gives_no_prose
from ambigqa_evidence.render.own_templates.syntax import Argument, ArticleText, Braces, Transclusion, Tree, Verbatim
from ambigqa_evidence.render.templates import Call, Handler, normalize_name, silent, template_of_module
from ambigqa_evidence.render.templates.mediawiki import FUNCTIONS, FunctionCall, gaps
from ambigqa_evidence.render.templates.mediawiki.titles import Title, parse_title
from ambigqa_evidence.render.wikitext.extensions import cut_extensions
from ambigqa_evidence.wiki import ARTICLE_NAMESPACE, MODULE_NAMESPACE, TEMPLATE_NAMESPACE, wiki_language
from ambigqa_evidence.wiki.conditions import WHITE_SPACE

if TYPE_CHECKING:
    from ambigqa_evidence.render.own_templates.lua import Modules

ERROR = '<strong class="error"></strong>'  # what #iferror and modules look for; it is dropped as not prose
BLOCK_STARTS = ("{|", ":", ";", "#", "*")  # a call that gives one of these starts a new line
_ANY_ERROR = re.compile(r'<(?:strong|span|p|div)\s(?:[^<>]{0,500}\s)?class="(?:[^"<>]{0,500}\s)?error[\s"]')
_HANDLED_ERRORS = (gaps.FUNCTION_ERROR, gaps.MODULE_ERROR, gaps.MISSING_MODULE)  # no gap, if #iferror catches them


class Article(Protocol):
    """What the evaluator needs from the page's own expander."""

    gaps: Counter[str]

    def expand_within(self, text: str) -> str:
        """A piece of the article with what its marked calls show."""

    def handler(self, name: str) -> Handler | None:
        """The user's or the built-in handler of a template."""

    def user_handler(self, name: str) -> Handler | None: ...

    def answer(self, handler: Handler, name: str, arguments: Mapping[str, str]) -> str | None: ...

    def unknown_mark(self, name: str, *, unanswered: bool = False) -> str: ...


class Evaluator:
    """The expansion of one page. It raises `LimitError` when the call in the article must be given up."""

    def __init__(
        self, page: Page, definitions: Definitions, placeholders: Placeholders, article: Article, *, lua: bool
    ) -> None:
        self.page: Page = page
        self.site: Site = definitions.site
        self.language = wiki_language(self.site.language)
        self.definitions = definitions
        self.article = article
        self.gaps = article.gaps
        self.budget = Budget()
        self.failures: list[str] = []  # the reason of each call that has failed
        self.root = Frame(Title(ARTICLE_NAMESPACE, page.title))
        self.depth = 0
        self.placeholders = placeholders
        self._lua = lua
        self._modules: Modules | None = None
        self._found: dict[Title, Definition | None] = {}
        self._open_parts: set[str] = set()  # of other pages, which are being included

    def expand(self, tree: Tree, frame: Frame) -> str:
        if isinstance(tree, str):
            return tree
        if self.depth >= MAX_DEPTH:
            return self.fail(gaps.DEPTH_LIMIT)
        self.budget.spend_steps(len(tree))
        self.depth += 1
        try:
            texts = [node if isinstance(node, str) else self._node(node, frame) for node in tree]
        finally:
            self.depth -= 1
        if len(texts) == 1:
            self.budget.spend_text(len(texts[0]) >> 4)
            return texts[0]
        self.budget.spend_text(sum(map(len, texts)))
        return "".join(texts)

    def call(self, call: Transclusion, frame: Frame) -> str:
        """What a call gives, without the line break that may be due before it."""
        text = self.expand(call.head, frame)
        self.budget.spend_steps(1 + (len(call.arguments) >> 2) + (len(text) >> 7))
        head = self.definitions.head(text)
        if head.variable and not call.arguments:
            return self.variable(head.variable)
        if head.function and (shown := self.function(head, call.arguments, frame)) is not None:
            return shown
        if head.title:
            return self.template(frame.child(head.title, call.arguments, self.expand))
        if head.function.startswith("#"):
            return self.fail(gaps.UNKNOWN_FUNCTION)
        if not text.isprintable() or ERROR in text:  # its name holds a gap, or several lines
            return self.fail(gaps.INVALID_NAME)
        return "{{" + "|".join([text, *(self.whole(argument, frame) for argument in call.arguments)]) + "}}"

    def function(self, head: Head, arguments: tuple[Argument, ...], frame: Frame) -> str | None:
        """What a parser function gives, or None if there is none of that name."""
        name = head.function + ":"
        handler, function = self.article.user_handler(name), FUNCTIONS.get(name)
        call = FunctionCall(name, head.first, arguments, partial(self.expand, frame=frame), self)
        if handler:
            shown = self.answer(handler, name, call.arguments())
        elif function:
            shown = function(call)
        else:
            return self._invoke(head.first, arguments, frame) if name == "#invoke:" else None
        return self.fail(gaps.FUNCTION_ERROR) if shown is None else shown

    def variable(self, name: str) -> str:
        handler = self.article.user_handler(name)
        shown = self.answer(handler, name, {}) if handler else FUNCTIONS[name](FunctionCall(name, "", (), str, self))
        return self.fail(gaps.FUNCTION_ERROR) if shown is None else shown

    def template(self, frame: Frame) -> str:
        """What the template that `frame` is named after gives. A handler comes first, also for a redirect's target."""
        namespace, name = frame.title
        if namespace != TEMPLATE_NAMESPACE:
            definition = self._find(frame.title)
            return self._include(definition, frame) if definition else self.fail(gaps.NEEDS_OTHER_PAGE)
        if self.is_excerpt(name):
            return excerpts.excerpt(Call(name, frame.values(self.expand)), self)
        handler = self.article.handler(name)
        if handler is None:
            if gives_no_prose(name, self.definitions.tables):
                return ""
            if (definition := self._find(frame.title)) is None:
                return self.article.unknown_mark(name)
            if definition.title == frame.title:
                return self._include(definition, frame)
            name = definition.title.name
            if (handler := self.article.handler(name)) is None:
                return "" if gives_no_prose(name, self.definitions.tables) else self._include(definition, frame)
        shown = "" if handler is silent else self.answer(handler, name, frame.values(self.expand))
        shown = self.in_place_of_handler(frame) if shown is None else shown
        return self.article.unknown_mark(name, unanswered=True) if shown is None else shown

    def is_excerpt(self, name: str) -> bool:
        return name in excerpts.NAMES and self.language.is_english and not self.article.user_handler(name)

    def in_place_of_handler(self, frame: Frame) -> str | None:
        """What the wiki's template gives where its handler had no answer. None if it is missing, or fails too."""
        if (definition := self._find(frame.title)) is None:
            return None
        failures = len(self.failures)
        shown = self._include(definition, frame)
        return shown if len(self.failures) == failures else None

    def include(self, title: str, select: Callable[[str], str | None]) -> str:
        """What a part of a page gives. An article may include parts of itself, whatever the command."""
        self.budget.spend_steps(20)
        wanted = parse_title(title, self.site)
        with self.budget.paused():
            found = (wanted, self.page) if wanted == self.root.title else wanted and self.definitions.follow(wanted)
        if not wanted or not found:
            return self.lack(gaps.NEEDS_OTHER_PAGE)
        self.budget.spend_steps(len(found[1].wikitext) >> 8)
        if (part := select(found[1].wikitext)) is None:
            return self.lack(gaps.NEEDS_OTHER_PAGE)
        if part in self._open_parts:
            return self.fail(gaps.TEMPLATE_LOOP)
        self.budget.spend_text(len(part))
        self._open_parts.add(part)
        try:
            return self.expand(self.definitions.body(part), Frame(wanted, self.root))
        finally:
            self._open_parts.remove(part)

    def answer(self, handler: Handler, name: str, arguments: Mapping[str, str]) -> str | None:
        length = sum(map(self.full_length, arguments.values()))
        self.budget.spend_text(length)
        self.budget.spend_steps(length >> 4)
        return self.article.answer(handler, name, arguments)

    def whole(self, argument: Argument, frame: Frame) -> str:
        """An argument as it was written, with its name."""
        if argument.name is None:
            return self.expand(argument.value, frame)
        return f"{self.expand(argument.name, frame)}={self.expand(argument.value, frame)}"

    def fail(self, reason: str) -> str:
        self.failures.append(reason)
        return ERROR

    def lack(self, reason: str) -> str:
        self.failures.append(reason)
        return ""

    def catch_errors(self, text: str) -> bool:
        if errors := len(_ANY_ERROR.findall(text)):
            self.failures[-errors:] = [reason for reason in self.failures[-errors:] if reason not in _HANDLED_ERRORS]
        return errors > 0

    def exists(self, title: Title) -> bool:
        """Articles are out of sight here, so that a build and a streaming command take the same branch."""
        return title.namespace != ARTICLE_NAMESPACE and self.fetch(title) is not None

    def extension(self, element: str) -> str:
        return self.cut_extensions(drop_non_prose(element))

    def modules(self) -> "Modules | None":
        """The page's Lua interpreter, which starts at its first use."""
        if self._lua and self._modules is None:
            from ambigqa_evidence.render.own_templates.lua import Modules

            self._modules = Modules(self)
        return self._modules

    def close(self) -> None:
        """Free the interpreter, which Python's collector cannot: it does not see the references that Lua holds."""
        if self._modules:
            self._modules.close()
            self._modules = None

    def fetch(self, title: Title) -> Page | None:
        self.budget.spend_steps(20)
        with self.budget.paused():
            return self.definitions.page(title)

    def cut_extensions(self, text: str) -> str:
        if "<" not in text:
            return text
        self.budget.spend_text(self.full_length(text))
        return cut_extensions(text, self.placeholders)

    def full_length(self, text: str) -> int:
        """The length of a text once its marks are replaced by what they stand for."""
        length = len(text)
        if LITERAL in text:
            length += sum(len(self.placeholders.literals.get(mark, "")) for mark in LITERAL_MARK.findall(text))
        if BLOCK in text:
            blocks = map(self.placeholders.blocks.get, BLOCK_MARK.findall(text))
            length += sum(len(block.text) for block in blocks if isinstance(block, Code))
        return length

    def _invoke(self, module: str, arguments: tuple[Argument, ...], frame: Frame) -> str:
        title = parse_title(f"Module:{module}", self.site, MODULE_NAMESPACE)
        if title is None or not arguments:
            return self.fail(gaps.MISSING_MODULE)
        function, tables = self.whole(arguments[0], frame).strip(WHITE_SPACE), self.definitions.tables
        # Long articles call a template's module directly. In a template, a module also reads its caller's arguments.
        is_direct = self.language.is_english and frame.title.namespace == ARTICLE_NAMESPACE
        if is_direct and (name := template_of_module(title.name, function, tables)):
            name = normalize_name(name)
            shown = self.template(frame.child(Title(TEMPLATE_NAMESPACE, name), arguments[1:], self.expand))
            if shown != self.article.unknown_mark(name, unanswered=True) or not self.fetch(title):
                return shown
        if gives_no_prose(title.name, tables):
            return ""
        if (modules := self.modules()) is None:
            return self.fail(gaps.NEEDS_MODULE)
        return modules.invoke(function, frame.child(title, arguments[1:], self.expand))

    def _node(self, node: Braces | Verbatim | ArticleText, frame: Frame) -> str:
        if isinstance(node, Braces):
            inside = node.split or node.read()
            if isinstance(inside, Transclusion):
                shown = self.call(inside, frame)
                return "\n" + shown if not node.starts_line and shown.startswith(BLOCK_STARTS) else shown
            name = self.expand(inside.name, frame)
            value = frame.value(name.strip(WHITE_SPACE), self.expand)
            if value is not None:
                return value
            return "{{{" + name + "}}}" if inside.default is None else self.expand(inside.default, frame)
        if isinstance(node, ArticleText):
            return self.article.expand_within(node.text)
        if isinstance(node.content, str):
            self.budget.spend_text(len(node.content))
            return self.placeholders.literal(node.content)
        return self.placeholders.block(node.content)

    def _find(self, title: Title) -> Definition | None:
        if title not in self._found:
            self.budget.spend_steps(20)
            with self.budget.paused():
                self._found[title] = self.definitions.template(title)
        return self._found[title]

    def _include(self, definition: Definition, frame: Frame) -> str:
        if definition.title in frame.callers[:-1]:
            return self.fail(gaps.TEMPLATE_LOOP)
        frame.title = definition.title
        frame.callers = (*frame.callers[:-1], definition.title)
        return self.expand(definition.body, frame)
