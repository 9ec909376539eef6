"""Counts the work that a search has done, and tells it when to stop.

A time limit or a request to stop holds in every phase by this one mechanism. Work that has one
runs inside `Effort(seconds).enforced()`. A search calls `effort.tick()`.
Code that has no effort at hand, such as a list's reader, calls `keep_time()` or loops over
`paced(...)`, which ask the effort that is in force.
"""

import math
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import chain, islice
from time import monotonic, perf_counter, process_time
from typing import TYPE_CHECKING, Self, TypeVar

from formist.base import limits
from formist.base.errors import SearchStopped
from formist.base.messages import option
from formist.base.results import Stats, StopReason

if TYPE_CHECKING:
    from formist.base.tracing import Trace

Item = TypeVar("Item")

PACE = 20_000  # Even slow work on this many words takes well under a tenth of a second.

_in_force: ContextVar["Effort | None"] = ContextVar("effort", default=None)


class OutOfEffort(Exception):
    """Raised inside a search or its set-up, to unwind it once it has been told to stop."""


def keep_time() -> None:
    """Raise `OutOfEffort` if the effort in force has run out."""
    if effort := _in_force.get():
        effort.tick(0)


def paced(items: Iterable[Item], size: int = PACE) -> Iterator[list[Item]]:
    """The items in short lists, with a look at the clock before each.

    Python handles Ctrl-C only between calls, so no single call should get millions of items.
    """
    if isinstance(items, list):  # Slicing is several times faster.
        for start in range(0, len(items), size):
            keep_time()
            yield items[start : start + size]
        return
    rest = iter(items)
    while some := list(islice(rest, size)):
        keep_time()
        yield some


def steadily(items: Iterable[Item], size: int = PACE) -> Iterator[Item]:
    """The items one by one, with a look at the clock every so often."""
    if isinstance(items, list | tuple) and 0 < len(items) <= size:
        keep_time()
        return iter(items)
    return chain.from_iterable(paced(items, size))


def _cpu_seconds() -> float:
    """That of every thread, and of the programs that have been run and waited for."""
    times = os.times()
    return process_time() + times.children_user + times.children_system


class Effort:
    """The node count and the clock of one search. All of the search's threads share it.

    An effort that is made while another is in force also stops when that one is stopped.
    """

    def __init__(self, timeout: float = 0) -> None:
        limits.require_seconds(option("timeout"), timeout)
        self.nodes = 0
        self.setup_seconds = 0.0  # The time spent before the strategy's first node.
        self.stopped_by: StopReason | None = None
        self.stop_reason = ""  # The same in words, such as "the time limit of 5 s".
        self.trace: Trace | None = None  # A plain search shows its steps here.
        self._unmeasured_seconds = self._cpu_started = 0.0
        self._timeout = timeout
        self._started, self._deadline = monotonic(), math.inf
        self._at_deadline = StopReason.TIME_LIMIT, f"{StopReason.TIME_LIMIT} of {timeout:g} s"
        self._outer = _in_force.get()

    def start(self, spent: float = 0) -> None:
        """Start the clock. `spent` seconds of the time limit are already used up."""
        self._started, self._cpu_started = monotonic() - spent, _cpu_seconds()
        if self._timeout:
            self._deadline = self._started + self._timeout

    def stop_within(self, seconds: float, reason: StopReason) -> None:
        """Bring the deadline forward, unless it is already nearer than that."""
        if (deadline := monotonic() + seconds) < self._deadline:
            self._at_deadline, self._deadline = (reason, str(reason)), deadline

    @property
    def seconds_spent(self) -> float:
        return monotonic() - self._started

    @property
    def seconds_left(self) -> float:
        return self._deadline - monotonic()

    @contextmanager
    def in_force(self) -> Iterator[None]:
        """Make this the effort that `keep_time` asks, on this thread. Do not yield inside it."""
        token = _in_force.set(self)
        try:
            yield
        finally:
            _in_force.reset(token)

    @contextmanager
    def enforced(self, when: str = "", spent: float = 0) -> Iterator[Self]:
        """Start the clock, and raise `SearchStopped` if it runs out within the block.

        `when` ends the message, as in "before the review was complete".
        """
        self.start(spent)
        try:
            with self.in_force():
                yield self
        except OutOfEffort:
            raise SearchStopped(
                f"stopped by {self.stop_reason}" + " " * bool(when) + when
            ) from None

    @contextmanager
    def inner(self, seconds: float = 0) -> Iterator["Effort"]:
        """An effort that stops with this one, or alone, and whose work counts toward this one's."""
        with self.in_force():
            inner = Effort(seconds)
        inner.start()
        try:
            yield inner
        finally:
            inner.stop(StopReason.READER)
            self.nodes += inner.nodes
            self.setup_seconds += inner.setup_seconds

    def stop(self, reason: StopReason | str) -> None:
        """Safe to call from any thread or signal handler. Plain text is a strategy's own reason."""
        cause = reason if isinstance(reason, StopReason) else StopReason.STRATEGY
        self._stop(cause, str(reason))

    def expire(self) -> None:
        """Stop as if the time were up, unless an outer effort has already given a reason."""
        self.has_run_out()
        self._stop(*self._at_deadline)

    def _stop(self, cause: StopReason, description: str) -> None:
        if self.stopped_by is None:
            self.stopped_by, self.stop_reason = cause, description

    @contextmanager
    def setting_up(self) -> Iterator[None]:
        started = perf_counter()
        try:
            with self.in_force():
                yield
        finally:
            self.setup_seconds += perf_counter() - started

    @contextmanager
    def unmeasured(self) -> Iterator[None]:
        """Leave work out of the statistics, because it checks a search and is no part of it."""
        started, cpu, before = perf_counter(), _cpu_seconds(), (self.nodes, self.setup_seconds)
        try:
            yield
        finally:
            self.nodes, self.setup_seconds = before
            self._unmeasured_seconds += perf_counter() - started
            self._cpu_started += _cpu_seconds() - cpu

    def report(self, stats: Stats, seconds: float) -> None:
        stats.nodes, stats.setup_seconds = self.nodes, self.setup_seconds
        stats.search_seconds = seconds - self.setup_seconds - self._unmeasured_seconds
        stats.cpu_seconds = _cpu_seconds() - self._cpu_started

    def tick(self, nodes: int = 1) -> None:
        """Count nodes. This raises once the search must stop, so call it many times a second."""
        self.nodes += nodes
        if self.has_run_out():
            raise OutOfEffort

    def has_run_out(self) -> bool:
        """Look at the clock, and say whether the search must stop."""
        if monotonic() > self._deadline:
            self._stop(*self._at_deadline)
        if (outer := self._outer) and outer.has_run_out() and outer.stopped_by:
            self._stop(outer.stopped_by, outer.stop_reason)
        return self.stopped_by is not None
