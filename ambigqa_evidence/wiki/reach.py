"""Whether the templates that a page calls reach `__DISAMBIG__`.

Few templates can, and following names finds them. A page that calls one is then expanded just far enough to settle
conditions, since one box often serves disambiguation pages and set indexes, by an argument. A condition that cannot be
settled here counts as met.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from ambigqa_evidence.model import Page, Site
from ambigqa_evidence.wiki.conditions import choose_case, comparable
from ambigqa_evidence.wiki.disambiguation import SWITCH, template_name, with_english_switch
from ambigqa_evidence.wiki.inert import active_when_called, without_inert_text
from ambigqa_evidence.wiki.languages import WikiLanguage, wiki_language
from ambigqa_evidence.wiki.titles import MODULE_NAMESPACE, TEMPLATE_NAMESPACE, normalize_title

MAX_DEPTH = 20
MAX_CALLS = 1000
MAX_RESULT = 2000

UNKNOWN = "\0"  # stands for a value that only a full expansion could give
# With the braces before the look behind, `re` skips ahead to them.
CALLED = re.compile(r"\{\{(?<!\{..)(?:\{\{\{\|\s*safesubst:\}\}\})?([^{}|<>\[\]]{1,255})(?=\||\}\})")
INNERMOST = re.compile(r"\{\{\{([^{}]*)\}\}\}|\{\{([^{}]*)\}\}")
NOT_A_SEPARATOR = re.compile(r"(?<!\{)\{(?!\{)|(?<!\})\}(?!\})|\|(?=[^\[\]{}]{0,500}\]\])")
SUBSTITUTION = re.compile(r"^\s*(?:safe)?subst:", re.IGNORECASE)
# A module that looks for the switch in other pages does not write it.
LUA_WRITES_SWITCH = re.compile(rf"^(?!.*(?:find|match|gsub|--.*{SWITCH})).*{SWITCH}", re.MULTILINE)
IN_ARTICLES = {"NAMESPACE": "", "NAMESPACEE": "", "ARTICLESPACE": "", "SUBJECTSPACE": "", "NAMESPACENUMBER": "0"}

Name = tuple[int, str]  # a namespace, and a title without its prefix


@dataclass(slots=True)
class _Budget:
    calls: int = MAX_CALLS


class SwitchFinder:
    """Remembers what it has learnt of each template. `find` gives a page by namespace and name, after redirects."""

    def __init__(self, find: Callable[[int, str], Page | None], site: Site) -> None:
        self._find = find
        self._site = site
        self._language = wiki_language(site.language)
        self._name = lru_cache(maxsize=1 << 14)(self._parse_name)
        self._can_reach: dict[Name, bool] = {}

    def reaches_switch(self, wikitext: str) -> bool:
        if not any(map(self._may_reach, self._called(wikitext))):
            return False
        return SWITCH in self._expand(without_inert_text(wikitext), {}, 0, _Budget())

    def _called(self, text: str) -> list[Name]:
        return sorted(filter(None, map(self._name, set(CALLED.findall(text)))))

    def _parse_name(self, head: str) -> Name | None:
        function, colon, rest = SUBSTITUTION.sub("", head).strip().partition(":")
        if colon and self._language.function_name(function) == "#invoke":
            return MODULE_NAMESPACE, normalize_title(rest, self._site)
        if function.startswith("#") or not function or (colon and function.lower() in self._language.functions):
            return None
        return TEMPLATE_NAMESPACE, normalize_title(template_name(function + colon + rest, self._site), self._site)

    def _body(self, name: Name) -> str:
        page = self._find(*name)
        text = with_english_switch(page.wikitext, self._site) if page else ""
        if name[0] == MODULE_NAMESPACE:
            return SWITCH if SWITCH in text and LUA_WRITES_SWITCH.search(text) else ""
        return active_when_called(text)

    def _may_reach(self, start: Name) -> bool:
        """Whether a chain of calls leads to the switch, whatever their conditions. Templates may call in circles."""
        if start in self._can_reach:
            return self._can_reach[start]
        callees: dict[Name, list[Name]] = {}
        reaching = set()
        waiting = [start]
        while waiting:
            name = waiting.pop()
            if name in self._can_reach:
                reaching |= {name} if self._can_reach[name] else set()
            elif name not in callees:
                body = self._body(name)
                reaching |= {name} if SWITCH in body else set()
                callees[name] = self._called(body)
                waiting += callees[name]
        while callers := {name for name in callees.keys() - reaching if not reaching.isdisjoint(callees[name])}:
            reaching |= callers
        self._can_reach.update({name: name in reaching for name in callees})
        return self._can_reach[start]

    def _expand(self, text: str, arguments: Mapping[str, str], depth: int, budget: _Budget) -> str:
        def value(found: re.Match[str]) -> str:
            if found[1] is None:
                return _as_one_value(self._call(found[2], depth, budget))
            name, has_default, default = found[1].partition("|")
            return _as_one_value(arguments.get(name.strip(), default if has_default else "?"))

        text = NOT_A_SEPARATOR.sub("/", text)
        for _ in range(MAX_DEPTH):
            text, count = INNERMOST.subn(value, text)
            if not count:
                break
        return text

    def _call(self, call: str, depth: int, budget: _Budget) -> str:
        head, *parts = SUBSTITUTION.sub("", call).split("|")
        function, colon, first = (part.strip() for part in head.partition(":"))
        if colon and (settled := _settle(function, first, parts, self._language)) is not None:
            return settled
        if (variable := self._language.variable_name(head.strip())) in IN_ARTICLES:
            return IN_ARTICLES[variable]
        unsettled = UNKNOWN + (SWITCH if SWITCH in call else "")
        name = None if UNKNOWN in head else self._name(head)
        if name is None or (depth == 0 and not self._may_reach(name) and SWITCH not in call):
            return unsettled
        budget.calls -= 1
        if name[0] == MODULE_NAMESPACE or depth >= MAX_DEPTH or budget.calls < 0:
            return unsettled + (SWITCH if self._may_reach(name) else "")
        body = self._body(name)
        return self._expand(body, _arguments(parts), depth + 1, budget) if body else unsettled


def _as_one_value(text: str) -> str:
    """What a call gives cannot separate the arguments of the call around it."""
    if len(text) > MAX_RESULT:
        return UNKNOWN + (SWITCH if SWITCH in text else "")
    return re.sub("[{}|=]", "/", text)


def _arguments(parts: Iterable[str]) -> dict[str, str]:
    pairs = [part.partition("=") for part in parts]
    numbered = enumerate((name for name, sign, _ in pairs if not sign), 1)
    return {str(at): text for at, text in numbered} | {name.strip(): text.strip() for name, sign, text in pairs if sign}


def _settle(function: str, first: str, parts: list[str], language: WikiLanguage) -> str | None:
    """What a condition gives, or all its branches if it tests an unknown value. None for other functions."""
    function = language.function_name(function)
    second, third, fourth = (part.strip() for part in [*parts, "", "", ""][:3])
    tested = first
    if function == "#switch":
        cases = [(label, text) if sign else (None, label) for label, sign, text in (p.partition("=") for p in parts)]
        tested += "".join(label or "" for label, _ in cases)
        shown = choose_case(first, cases, str, language)
    elif function == "#ifeq":
        tested += second
        shown = third if comparable(first) == comparable(second) else fourth
    else:
        namespace = "" if first in ("", "0") else "?"
        simple = {"#if": second if first else third, "lc": first.lower(), "uc": first.upper(), "ns": namespace}
        if function not in simple:
            return None
        shown = simple[function]
    return "".join([UNKNOWN, *parts]) if UNKNOWN in tested else shown
