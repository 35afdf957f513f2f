"""What a page's templates may spend. All but time is counted, so the same calls fail on every machine."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from ambigqa_evidence.render.templates.mediawiki.gaps import INSTRUCTION_LIMIT, SIZE_LIMIT, TIME_LIMIT

MAX_DEPTH = 100  # of calls and parameters within each other, as in MediaWiki
MAX_TEXT = 2_000_000  # characters that one call gives
MAX_PAGE_TEXT = 8_000_000  # characters that a page's calls give
MAX_STEPS = 250_000  # calls and parameters that one call in an article expands
MAX_CHARACTERS = 20_000_000  # that pass through those steps
MAX_INSTRUCTIONS = 50_000_000  # of one #invoke
MAX_LUA_BYTES = 100 << 20  # of a page's modules, with their garbage
MAX_SECONDS = 20.0  # of processor time a page
MAX_MODULE_SECONDS = 8.0  # of one module on a page
SECONDS_ON_PROBATION = 0.5  # of a call of a module that has run out of time before

_CALLS_AT_THE_LIMIT = 8
_RESERVE_SHARE = 100
_STEPS_BETWEEN_CLOCKS = 256


class LimitError(Exception):
    """A limit was passed. The argument is the gap's reason."""


class Allowance:
    """One resource of a page. Once a page has spent what eight calls may, each further call gets a hundredth.

    So runaway calls neither hold up the run nor take the page's ordinary calls with them.
    """

    __slots__ = ("_granted", "_limit", "_page_left", "left")

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._page_left = limit * _CALLS_AT_THE_LIMIT
        self._granted = self.left = 0

    def renew(self) -> None:
        """Start the next call."""
        self._page_left -= self._granted - max(self.left, 0)
        self._granted = self.left = max(min(self._limit, self._page_left), self._limit // _RESERVE_SHARE)


class Budget:
    """The allowances of one page."""

    def __init__(self) -> None:
        self.steps = Allowance(MAX_STEPS)
        self.characters = Allowance(MAX_CHARACTERS)
        self.instructions = Allowance(MAX_INSTRUCTIONS)
        self._deadline = time.thread_time() + MAX_SECONDS
        self._earliest_end = time.perf_counter() + MAX_SECONDS
        self._until_clock = _STEPS_BETWEEN_CLOCKS

    def start_call(self) -> None:
        self.steps.renew()
        self.characters.renew()
        self.check_time()

    def spend_steps(self, count: int) -> None:
        self.steps.left -= count
        if self.steps.left < 0:
            raise LimitError(INSTRUCTION_LIMIT)
        self._until_clock -= count
        if self._until_clock < 0:
            self._until_clock = _STEPS_BETWEEN_CLOCKS
            self.check_time()

    def spend_text(self, length: int) -> None:
        """Pay for a text before it is made."""
        if length > MAX_TEXT or length > self.characters.left:
            raise LimitError(SIZE_LIMIT)
        self.characters.left -= length

    def seconds_left(self) -> float:
        """At least so many are left. The processor's clock is slow to read, and never ahead of the wall's."""
        by_wall = self._earliest_end - time.perf_counter()
        return by_wall if by_wall > 0 else self._deadline - time.thread_time()

    def check_time(self) -> None:
        if self.seconds_left() <= 0:
            raise LimitError(TIME_LIMIT)

    def seconds_used(self) -> float:
        return MAX_SECONDS - (self._deadline - time.thread_time())

    @contextmanager
    def within(self, seconds: float) -> Iterator[None]:
        """The time limit comes this soon, if it would come later."""
        earliest_end, cut = self._earliest_end, max(self._deadline - time.thread_time() - seconds, 0)
        self._earliest_end = min(earliest_end, time.perf_counter() + seconds)
        self._deadline -= cut
        try:
            yield
        finally:
            self._earliest_end = earliest_end
            self._deadline += cut

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Reading the dump is not the page's doing, and takes longer for the page that is first to need something."""
        start = time.perf_counter()
        yield
        self._deadline += time.perf_counter() - start


class SlowModules:
    """The modules of a wiki that have run out of time in this process, so that they do not hold up every page.

    A ban would make a page's text depend on which pages its worker had before. So a call is skipped only if it is sure
    to run as it did before, and any other gets less time, which is still far more than a sound call takes.
    """

    def __init__(self) -> None:
        self._on_probation: set[str] = set()
        self._hopeless: set[tuple[str, str]] = set()

    def seconds_for(self, module: str, function: str, used_on_page: float) -> float:
        if (module, function) in self._hopeless:
            return 0
        left = MAX_MODULE_SECONDS - used_on_page
        return min(left, SECONDS_ON_PROBATION) if module in self._on_probation else left

    def add(self, module: str, function: str, *, has_read_page: bool, seconds: float) -> None:
        """Note a call that was stopped after so many seconds."""
        self._on_probation.add(module)
        if not has_read_page and seconds > MAX_MODULE_SECONDS / 2:
            self._hopeless.add((module, function))
