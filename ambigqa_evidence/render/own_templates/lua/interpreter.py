"""One page's Lua interpreter. Each page gets a new one, so what a page shows never depends on the pages before it."""

import math
from collections import defaultdict
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lupa import lua51

from ambigqa_evidence.errors import EvidenceError
from ambigqa_evidence.render.own_templates.frames import Frame
from ambigqa_evidence.render.own_templates.limits import MAX_LUA_BYTES, MAX_TEXT, LimitError
from ambigqa_evidence.render.own_templates.lua.bytecode import is_safe
from ambigqa_evidence.render.own_templates.lua.host import PURE_QUESTIONS, Host, ModuleError, Value
from ambigqa_evidence.render.own_templates.lua.markers import with_markers
from ambigqa_evidence.render.templates.mediawiki import gaps
from ambigqa_evidence.render.templates.mediawiki.titles import full_name, parse_title
from ambigqa_evidence.wiki import MODULE_NAMESPACE

if TYPE_CHECKING:
    from ambigqa_evidence.render.own_templates.evaluator import Evaluator

_LIBRARY = Path(__file__).with_name("library")
_DEPTH_OF_A_MODULE = 4  # a call through Lua takes more of the stack than a template does
_HEADROOM = 1 << 20
_ALIKE_ON_EVERY_PAGE = {b"library", b"module", b"check_time", *(name.encode() for name in PURE_QUESTIONS)}
_COMPILER = b"""
local source, name = ...
local chunk = source:byte() ~= 27 and loadstring(source, name)  -- 27 starts bytecode, which Lua does not check
return chunk and string.dump(chunk) or nil
"""


class Modules:
    """Runs the modules of one page. Only strings, numbers and booleans pass between Python and Lua."""

    def __init__(self, evaluator: "Evaluator") -> None:
        self._evaluator = evaluator
        self._host = Host(evaluator)
        self._questions: dict[bytes, Callable[..., tuple[Value, ...]]] = {
            **{name.encode(): answer for name, answer in self._host.questions().items()},
            b"library": lambda name: (_library(name),),
            b"module": self._module,
            b"check_time": self._check_time,
        }
        self._interruption: BaseException | None = None
        self._running = 0
        self._has_read_page = False  # whether the running call has
        self._seconds: defaultdict[str, float] = defaultdict(float)  # that each module has taken
        self._lua = _new_runtime()
        start = self._lua.execute(b"return assert(loadstring(...))", _library("sandbox"))
        self._invoke = start(self._answer)

    def invoke(self, function: str, frame: Frame) -> str:
        """What a function of the module that `frame` is named after returns."""
        evaluator, instructions = self._evaluator, self._evaluator.budget.instructions
        if not self._running:  # a module that another one invokes shares its instructions
            instructions.renew()
        evaluator.budget.spend_steps(10)
        frames = len(self._host.frames)
        run = self._run if self._running else self._run_timed
        self._running += 1
        evaluator.depth += _DEPTH_OF_A_MODULE
        try:
            text, reason = run(function, frame)
        finally:
            self._running -= 1
            evaluator.depth -= _DEPTH_OF_A_MODULE
            del self._host.frames[frames:]
        if reason:
            return evaluator.fail(reason)
        evaluator.budget.spend_text(len(text))
        return text

    def close(self) -> None:
        self._invoke = self._lua = None
        self._questions.clear()

    def _run_timed(self, function: str, frame: Frame) -> tuple[str, str]:
        """A module that runs out of time leaves some for the rest of the page."""
        budget, slow, module = self._evaluator.budget, self._evaluator.definitions.slow_modules, frame.title.name
        if (allowed := slow.seconds_for(module, function, self._seconds[module])) <= 0:
            return "", gaps.TIME_LIMIT
        self._has_read_page, start = False, budget.seconds_used()
        with budget.within(allowed):
            text, reason = self._run(function, frame)
        seconds = budget.seconds_used() - start
        self._seconds[module] += seconds
        if reason == gaps.TIME_LIMIT and budget.seconds_left() > 0:
            slow.add(module, function, has_read_page=self._has_read_page, seconds=seconds)
            self._seconds[module] = math.inf
        return text, reason

    def _run(self, function: str, frame: Frame) -> tuple[str, str]:
        """The text, or the reason for which there is none."""
        budget = self._evaluator.budget
        name = full_name(frame.title, self._evaluator.site).encode()
        arguments = (name, function[:1000].encode(), self._host.number(frame))
        allowance = (budget.instructions.left, budget.seconds_left()) if self._running == 1 else ()
        try:
            self._require_room(0)
            text, reason, budget.instructions.left = self._invoke(*arguments, *allowance)
        except lua51.LuaError as error:  # the sandbox itself found no memory or stack left
            text, reason = b"", (gaps.MEMORY_LIMIT if isinstance(error, MemoryError) else gaps.DEPTH_LIMIT).encode()
        if self._running == 1 and (reason or self._lua.get_memory_used() > MAX_LUA_BYTES // 2):
            self._collect_garbage(reason.decode())
        if interruption := self._interruption:
            if self._running > 1:
                raise interruption
            self._interruption = None
            if not isinstance(interruption, LimitError):
                raise interruption
            return "", str(interruption)
        if self._running > 1 and reason.endswith(b" limit"):  # it also ends the module that invoked this one
            raise LimitError(reason.decode())
        if len(text) > MAX_TEXT:
            return "", gaps.SIZE_LIMIT
        return self._host.from_lua(text), reason.decode()

    def _collect_garbage(self, reason: str) -> None:
        """Lua 5.1 fails for lack of memory without collecting first, so one call's garbage could fail the next."""
        if reason == gaps.MEMORY_LIMIT:
            self._evaluator.budget.instructions.left = 0  # filling the memory costs as much as running on
        if self._lua.get_memory_used() > MAX_LUA_BYTES // 4:
            self._lua.set_max_memory(0)
            self._lua.gccollect()
            self._lua.set_max_memory(MAX_LUA_BYTES)

    def _answer(self, question: bytes, *arguments: Any) -> tuple[Any, ...] | None:
        """True and the answers, or False and an error for the module to catch, or None to stop it.

        No exception may leave this function: Lua would get it as an object.
        """
        try:
            self._evaluator.budget.spend_steps(1)
            self._has_read_page |= question not in _ALIKE_ON_EVERY_PAGE
            texts = [self._host.from_lua(value) if isinstance(value, bytes) else value for value in arguments]
            answers = self._questions[question](*texts)
            values = [_to_lua(value) if isinstance(value, str) else value for value in answers]
            self._require_room(sum(len(value) + 64 for value in values if isinstance(value, bytes)))
        except ModuleError as error:
            return False, str(error)[:200].encode(errors="replace")
        except (TypeError, ValueError, LookupError, ArithmeticError, AttributeError) as error:
            if isinstance(error, EvidenceError):  # then it is no fault of the module's arguments
                self._interruption = error
                return None
            return False, b"bad argument"
        except (RecursionError, MemoryError) as error:
            self._interruption = LimitError(gaps.MEMORY_LIMIT if isinstance(error, MemoryError) else gaps.DEPTH_LIMIT)
            return None
        except BaseException as error:  # a limit, Ctrl-C or a dump that cannot be read; raised again once Lua has ended
            self._interruption = error
            return None
        return True, *values

    def _require_room(self, size: int) -> None:
        """Lua must not run out of memory while Python hands it a value: its error would jump over Python's frames."""
        if self._lua.get_memory_used() + 2 * size + _HEADROOM > MAX_LUA_BYTES:
            raise LimitError(gaps.MEMORY_LIMIT)

    def _check_time(self) -> tuple[Value, ...]:
        budget = self._evaluator.budget
        budget.steps.left += 1  # this question depends on the clock, so it must cost nothing
        budget.check_time()
        return (budget.seconds_left(),)

    def _module(self, name: str) -> tuple[Value, ...]:
        """A module's full title and its bytecode, which is false if it does not compile. Nothing if there is none."""
        title = parse_title(name, self._evaluator.site)
        page = self._evaluator.fetch(title) if title and title.namespace == MODULE_NAMESPACE else None
        if title is None or page is None:
            return ()
        name = full_name(title, self._evaluator.site)
        with self._evaluator.budget.paused():
            return name, _compile(page.wikitext, name) or False


def _to_lua(text: str) -> bytes:
    return with_markers(text).encode(errors="replace")


def _refuse(_object: object, name: object, _is_setting: bool) -> None:
    raise AttributeError(name)


def _new_runtime() -> Any:
    return lua51.LuaRuntime(
        encoding=None,  # modules cut strings inside a character
        register_eval=False,
        register_builtins=False,
        attribute_filter=_refuse,
        unpack_returned_tuples=True,
        max_memory=MAX_LUA_BYTES,
    )


@lru_cache(maxsize=512)
def _compile(source: str, name: str) -> bytes | None:
    """Compiled apart from any page, which then spends the same whether or not it is the first to need the module."""
    try:
        bytecode: bytes | None = _new_runtime().execute(_COMPILER, source.encode(errors="replace"), f"={name}".encode())
    except lua51.LuaError:
        return None
    return bytecode if bytecode and ("..." not in source or is_safe(bytecode)) else None


@cache
def _library(name: str) -> bytes | None:
    return _compile((_LIBRARY / f"{name}.lua").read_text(encoding="utf-8"), name)
