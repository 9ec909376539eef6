"""What a search has spent, and whether it may go on."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic, perf_counter
from typing import NoReturn

from formist.result import Stats


class OutOfEffort(Exception):
    """Unwinds a strategy that has been told to stop."""


class Effort:
    """Shared by all the threads of one search."""

    def __init__(self, timeout: float = 0) -> None:
        self.nodes = 0
        self.setup_seconds = 0.0  # spent before the strategy's first node
        self.stop_reason = ""
        self._timeout = timeout
        self._deadline = math.inf

    def start(self) -> None:
        if self._timeout:
            self._deadline = monotonic() + self._timeout

    def stop(self, reason: str) -> None:
        """Safe from any thread, and from a signal handler."""
        self.stop_reason = self.stop_reason or reason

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
        """Stop for a reason of the strategy's own, such as its memory."""
        self.stop(reason)
        raise OutOfEffort

    def tick(self, nodes: int = 1) -> None:
        """Count nodes. Raises once the search must stop, so call it many times a second."""
        self.nodes += nodes
        if monotonic() > self._deadline:
            self.stop(f"the time limit of {self._timeout:g} s")
        if self.stop_reason:
            raise OutOfEffort
