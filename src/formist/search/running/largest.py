"""Finds the largest of several problems that has a solution."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace

from formist.base.effort import Effort, OutOfEffort
from formist.base.results import Largest, Stats
from formist.problem import Problem
from formist.problem.wishes import Levels
from formist.search.core.strategy import Goal
from formist.search.running.job import Job
from formist.search.running.options import Options

FIRST_TURN = 100e6  # A size may take this many cycles in its first turn.
LONGEST_TURN = 5e9
GROWTH = 2


class SizeHunt:
    """The sizes take turns, the largest first, so that one hard size holds up no other."""

    def __init__(self, problems: Sequence[Problem], options: Options, effort: Effort) -> None:
        self._options, self._effort = options, effort
        self._problems = {len(problem.layout.rows[0]): problem for problem in problems}
        self._ruled_out: set[int] = set()
        self._size = 0
        self.found: tuple[Problem, str] | None = None  # This is a solution of the largest size yet.
        self.work = 0.0

    @property
    def largest(self) -> Largest:
        larger = [size for size in sorted(self._problems) if size > self._size]
        ruled_out = tuple(size for size in larger if size in self._ruled_out)
        return Largest(
            self._size or None, ruled_out, tuple(x for x in larger if x not in ruled_out)
        )

    def run(self) -> None:
        """Raises `OutOfEffort` if it is stopped while some size is unfinished."""
        turn = FIRST_TURN
        with ExitStack() as stack:
            streams = {n: stack.enter_context(closing(self._stream(n))) for n in self._problems}
            # The small sizes come at once, and leave something to show if time runs out.
            for size in self.largest.unfinished:
                self._take_turn(size, streams[size], turn)
                if size > self._size:
                    break
            while unfinished := self.largest.unfinished:
                for size in reversed(unfinished):
                    if size > self._size:
                        self._take_turn(size, streams[size], turn)
                turn = min(turn * GROWTH, LONGEST_TURN)

    def _take_turn(self, size: int, stream: Iterator[str | float], turn: float) -> None:
        end = self.work + turn
        for item in stream:
            if isinstance(item, str):
                self._size, self.found = size, (self._problems[size], item)
                return
            self.work += item
            if self.work >= end:
                return
        self._ruled_out.add(size)

    def _stream(self, size: int) -> Generator[str | float, None, None]:
        with self._effort.inner() as effort:
            with effort.setting_up():
                levels = Levels(self._problems[size], self._options.wishes)
                allowed = levels.problem(levels.last)
            options = replace(self._options, limit=1)
            job = Job(allowed, options, effort, Stats(), is_valid=True)
            yield from job.metered(Goal())
        if job.cut_short:
            raise OutOfEffort
