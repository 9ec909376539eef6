"""What a search has spent, and whether it may go on."""

import math
from time import monotonic


class OutOfEffort(Exception):
    """Unwinds a strategy that has been told to stop."""


class Effort:
    """Shared by all the threads of one search."""

    def __init__(self, timeout: float = 0) -> None:
        self.nodes = 0
        self.stop_reason = ""
        self._timeout = timeout
        self._deadline = math.inf

    def start(self) -> None:
        if self._timeout:
            self._deadline = monotonic() + self._timeout

    def stop(self, reason: str) -> None:
        """Safe from any thread, and from a signal handler."""
        self.stop_reason = self.stop_reason or reason

    def tick(self, nodes: int = 1) -> None:
        """Count nodes. Raises once the search must stop, so call it many times a second."""
        self.nodes += nodes
        if monotonic() > self._deadline:
            self.stop(f"the time limit of {self._timeout:g} s")
        if self.stop_reason:
            raise OutOfEffort
