"""Counts the work that a search has done, and tells it when to stop."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic, perf_counter
from typing import NoReturn

from formist.result import Stats, StopReason


class OutOfEffort(Exception):
    """Raised inside a strategy, to unwind it once it has been told to stop."""


class Effort:
    """The node count and the clock of one search. All of the search's threads share it."""

    def __init__(self, timeout: float = 0) -> None:
        self.nodes = 0
        self.setup_seconds = 0.0  # The time spent before the strategy's first node.
        self.stopped_by: StopReason | None = None
        self.stop_reason = ""  # The same in words, such as "the time limit of 5 s".
        self._timeout = timeout
        self._deadline = math.inf

    def start(self) -> None:
        if self._timeout:
            self._deadline = monotonic() + self._timeout

    def stop(self, reason: StopReason | str) -> None:
        """Safe to call from any thread or signal handler. Plain text is a strategy's own reason."""
        cause = reason if isinstance(reason, StopReason) else StopReason.STRATEGY
        self._stop(cause, str(reason))

    def _stop(self, cause: StopReason, description: str) -> None:
        if self.stopped_by is None:
            self.stopped_by, self.stop_reason = cause, description

    @contextmanager
    def setting_up(self) -> Iterator[None]:
        started = perf_counter()
        try:
            yield
        finally:
            self.setup_seconds += perf_counter() - started

    def report(self, stats: Stats, seconds: float) -> None:
        stats.nodes, stats.setup_seconds = self.nodes, self.setup_seconds
        stats.search_seconds = seconds - self.setup_seconds

    def give_up(self, reason: str) -> NoReturn:
        """Stop for a reason of the strategy's own, such as running out of memory."""
        self.stop(reason)
        raise OutOfEffort

    def tick(self, nodes: int = 1) -> None:
        """Count nodes. This raises once the search must stop, so call it many times a second."""
        self.nodes += nodes
        if monotonic() > self._deadline:
            self._stop(StopReason.TIME_LIMIT, f"{StopReason.TIME_LIMIT} of {self._timeout:g} s")
        if self.stopped_by:
            raise OutOfEffort
