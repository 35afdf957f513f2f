"""Expands an article's calls with the wiki's own templates."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial

from ambigqa_evidence.model import Page, Site
from ambigqa_evidence.render.marks import CALL, CALL_MARK, GAP, PIPE, Placeholders, numbered
from ambigqa_evidence.render.own_templates.definitions import Definitions, definitions_of
from ambigqa_evidence.render.own_templates.evaluator import BLOCK_STARTS, ERROR, Evaluator
from ambigqa_evidence.render.own_templates.limits import MAX_DEPTH, MAX_PAGE_TEXT, MAX_TEXT, LimitError
from ambigqa_evidence.render.own_templates.modes import BUILTIN, LUA, PageSource
from ambigqa_evidence.render.own_templates.pruning import drop_non_prose, without_comments
from ambigqa_evidence.render.own_templates.syntax import Argument, ArticleText, Transclusion, Tree, hide_headings
from ambigqa_evidence.render.stacked import unstacked
from ambigqa_evidence.render.templates import Handler, find_handler, normalize_name
from ambigqa_evidence.render.templates.mediawiki import gaps
from ambigqa_evidence.render.templates.mediawiki.titles import Title
from ambigqa_evidence.render.wikitext import Expander, NewExpander
from ambigqa_evidence.render.wikitext.braces import split_arguments
from ambigqa_evidence.render.wikitext.tables.edges import holds_table
from ambigqa_evidence.wiki import TEMPLATE_NAMESPACE


def expander_for(expand: str, pages: PageSource | None, site: Site, *, tables: bool) -> NewExpander:
    """What makes each page's expander. Without `pages`, the wiki has no templates of its own."""
    if expand == BUILTIN:
        return Expander
    return partial(OwnExpander, definitions=definitions_of(pages, site, tables=tables), lua=expand == LUA)


class OwnExpander(Expander):
    """The calls of one page. Equal calls are expanded once, and those in a footnote or a dropped table never."""

    def __init__(
        self,
        page: Page,
        site: Site,
        placeholders: Placeholders,
        handlers: Mapping[str, Handler],
        *,
        tables: bool,
        definitions: Definitions,
        lua: bool,
    ) -> None:
        super().__init__(page, site, placeholders, handlers, tables=tables)
        self._evaluator = Evaluator(page, definitions, placeholders, self, lua=lua)
        self._failures: dict[str, list[str]] = {}  # by mark
        self._handled: set[str] = set()  # marks of the calls that a handler has answered
        self._budget = MAX_PAGE_TEXT

    def expand(self, text: str, depth: int = 0) -> str:
        """The article with what its calls show, and without what is marked as not prose.

        With a `depth`, the text is a handler's argument.
        """
        if depth:
            return self._with_calls(text, self._show_once, GAP) if CALL in text else text
        try:
            text = self._with_calls(text, self._show_outermost, GAP)
        finally:
            self._evaluator.close()
        text = drop_non_prose(without_comments(text))
        return unstacked(text) if "<span" in text else text

    def expand_within(self, text: str) -> str:
        return self._with_calls(text, self._show_once, "")

    def _with_calls(self, text: str, show: Callable[[str], str], nothing: str) -> str:
        parts = CALL_MARK.split(text)
        for index in range(1, len(parts), 2):
            mark = parts[index]
            shown = show(mark)
            if shown.startswith(BLOCK_STARTS) and mark not in self._handled and not parts[index - 1].endswith("\n"):
                shown = "\n" + shown
            parts[index] = nothing if shown in ("", GAP) else shown
        if show != self._show_outermost:
            self._evaluator.budget.spend_text(sum(map(len, parts)))
        return "".join(parts)

    def handler(self, name: str) -> Handler | None:
        if name in self._edges and name not in self._handlers:
            return lambda _: self._edges[name].replace(PIPE, "|")
        name = normalize_name(name)
        return self._handlers.get(name) or find_handler(name, self._tables, self.language.code)

    def user_handler(self, name: str) -> Handler | None:
        return self._handlers.get(name)

    def answer(self, handler: Handler, name: str, arguments: Mapping[str, str]) -> str | None:
        shown = self._run(handler, name, arguments)
        return "" if shown == GAP else shown

    def unknown_mark(self, name: str, *, unanswered: bool = False) -> str:
        """A mark that no source has, which `drop_unknown` counts."""
        mark = self._marks.setdefault(f"{CALL}{unanswered}{name}", numbered(CALL, len(self._marks)))
        self._unknown_names[mark] = name
        if unanswered:
            self._unanswered.add(mark)
        return mark

    def _show_outermost(self, mark: str) -> str:
        evaluator = self._evaluator
        evaluator.failures = []
        try:
            evaluator.budget.start_call()
            shown = self._show_once(mark)
            length = evaluator.full_length(shown)
            if length > min(MAX_TEXT, self._budget):
                raise LimitError(gaps.SIZE_LIMIT)
        except LimitError as limit:
            shown, length, evaluator.failures = GAP, 0, [str(limit)]
            self._shown[mark], self._failures[mark] = shown, evaluator.failures
        if shown == ERROR and evaluator.failures[-1:] == [gaps.FUNCTION_ERROR]:
            shown = self.unknown_mark("", unanswered=True)  # a figure is missing, so its aside goes too
        self._budget -= length
        self.gave_tables = self.gave_tables or holds_table("\n" + shown)
        if evaluator.failures:
            self.gaps += Counter(evaluator.failures)
        return shown

    def _show_once(self, mark: str) -> str:
        evaluator = self._evaluator
        if mark in self._shown:
            evaluator.budget.spend_steps(len(self._failures[mark]) >> 4)
            evaluator.failures += self._failures[mark]
        elif mark in self._sources:
            earlier = len(evaluator.failures)
            self._shown[mark] = self._show_anew(mark)
            self._failures[mark] = evaluator.failures[earlier:]
        return self._shown.get(mark, mark)

    def _show_anew(self, mark: str) -> str:
        """A handler answers just as it does without the wiki's templates, and as quickly."""
        evaluator, source = self._evaluator, self._sources[mark]
        head = source.partition("|")[0]
        template = None if CALL in head else self._look_up(head)
        if not template or template.first_argument is not None or evaluator.is_excerpt(template.name):
            return evaluator.call(_call(source), evaluator.root)
        if not (template.handler or template.name in self._handlers):
            return evaluator.call(_call(source), evaluator.root)
        if evaluator.depth >= MAX_DEPTH:
            return evaluator.fail(gaps.DEPTH_LIMIT)
        evaluator.depth += 2
        try:
            shown = self._show(mark, depth=1)
        finally:
            evaluator.depth -= 2
        if shown != mark:
            self._handled.add(mark)
            return shown
        if mark in self._module_calls:
            return evaluator.call(_call(self._module_calls[mark]), evaluator.root)
        frame = evaluator.root.child(
            Title(TEMPLATE_NAMESPACE, template.name), _call(source).arguments, evaluator.expand
        )
        own = evaluator.in_place_of_handler(frame)
        return mark if own is None else own


def _call(source: str) -> Transclusion:
    (head, sign, rest), *arguments = split_arguments(hide_headings(source))
    return Transclusion(
        _tree(head + sign + rest),
        tuple(
            Argument(_tree(name), _tree(value)) if equals else Argument(None, _tree(name))
            for name, equals, value in arguments
        ),
    )


def _tree(text: str) -> Tree:
    return (ArticleText(text),) if CALL in text else text
