"""The problems on which strategies are compared, behind one interface."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from typing import NamedTuple

from formist.base.effort import Effort
from formist.base.errors import InputError, SearchStopped, WrongResult
from formist.base.messages import option
from formist.base.results import Stats, Status
from formist.base.sorting import paced_sorted
from formist.problem import spell
from formist.problem.checker import faults
from formist.puzzles.wordfind.solving.matches import Matches
from formist.search.core.strategy import Strategy
from formist.search.running.run import Batch, Search
from formist.text.grid import Grid

CHECKED_FILLS = 2000  # The independent checker sees this many fills from each strategy.


class Configuration(NamedTuple):
    """A strategy, with the settings and the limits under which it runs."""

    strategy: str
    prefilter: bool | None
    timeout: float
    jobs: int


class Outcome(NamedTuple):
    status: Status
    note: str  # This says what stopped the run, if anything did.
    stats: Stats
    results: Iterator[object] | None = None  # A run that listed them checks them as they are read.
    score: float | None = None


Tally = Callable[[int, int], object]  # This is told the results and the nodes so far.


def _sample(words: Sequence[str], length: int) -> set[str]:
    """A sample that is the same on every run, and is a part of every longer sample."""
    if length > len(words):
        raise InputError(
            option("list_lengths") + f" {length}: the problem has only {len(words):,} words"
        )
    shuffled = paced_sorted(words)
    random.Random(0).shuffle(shuffled)
    return set(shuffled[:length])


class FillWorkload:
    """Squares, a crossword or a shape."""

    def __init__(self, search: Search) -> None:
        self._problems, self._options = search.problems, replace(search.options, wishes=None)
        # If only some results are wanted, strategies may give different ones.
        self.limited = self._options.limit is not None

    def refusal(self, strategy: Strategy) -> str | None:
        return next(filter(None, map(strategy.refusal, self._problems)), None)

    def with_seed(self, seed: int | None) -> "Workload":
        seeded = copy(self)
        if seed is not None:
            seeded._problems = tuple(replace(problem, seed=seed) for problem in self._problems)
        return seeded

    def _search(self, config: Configuration) -> Search:
        # The words were loaded outside the timing, so no time is spent yet.
        plain = replace(self._options, alphabetical=False, checkpoint=None, scheduler=None, spent=0)
        return Search(self._problems, replace(plain, **config._asdict()))

    def run(self, config: Configuration, tally: Tally) -> Outcome:
        search = self._search(config)
        if not (self._options.best or self.limited):
            for found in search._run.counts():
                tally(found, search.stats.nodes)
            return Outcome(search.status, search.stop_reason, search.stats)
        batches = []
        for batch in search.batches():
            batches.append(batch)
            tally(search.stats.found, search.stats.nodes)
        score = next(batches[0].fills()).score if self._options.best and batches else None
        return Outcome(search.status, search.stop_reason, search.stats, _checked(batches), score)

    def results(self, config: Configuration) -> Iterator[object]:
        """The results of a count, from a second run."""
        return _checked(self._search(config).batches())

    def with_list_length(self, length: int) -> "Workload":
        pool = {word for p in self._problems for d in p.distinct_domains for word in d.words}
        kept = _sample(list(pool), length)
        for problem in self._problems:
            typed = (spell(slot, problem.layout.choices) for slot in problem.rules.typed)
            kept.update(problem.rules.required, typed)
        problems = [
            problem.with_each_domain(lambda d: d.narrowed([w for w in d.words if w in kept]))
            for problem in self._problems
        ]
        return FillWorkload(Search(problems, self._options))


def _checked(batches: Iterable[Batch]) -> Iterator[str]:
    solutions = ((batch.problem, letters) for batch in batches for letters in batch.solutions())
    for number, (problem, letters) in enumerate(solutions):
        if number < CHECKED_FILLS and (wrong := faults(problem, fill := problem.fill(letters))):
            raise WrongResult(f"{' '.join(fill.rows)} is wrong: {wrong[0]}")
        yield letters


class FindWorkload:
    limited = False

    def __init__(self, matches: Matches) -> None:
        self._matches = matches

    def refusal(self, strategy: Strategy) -> None:
        return None

    def with_seed(self, seed: int | None) -> "Workload":
        return self

    def run(self, config: Configuration, tally: Tally) -> Outcome:
        matches = self._matches._with(strategy=config.strategy)
        with suppress(SearchStopped), Effort(config.timeout).enforced() as effort:
            for _ in matches._search(effort):
                matches.stats.found += 1
        status = Status.STOPPED if effort.stopped_by else Status.FINISHED
        return Outcome(status, effort.stop_reason, matches.stats)

    def results(self, config: Configuration) -> Iterator[object]:
        return self._matches._with(strategy=config.strategy)._search(Effort())

    def with_list_length(self, length: int) -> "Workload":
        words = sorted(_sample(list(self._matches._words), length))
        return FindWorkload(self._matches._with(words=words))

    def with_size(self, height: int, width: int) -> "FindWorkload":
        """The same words in the top left corner of the grid."""
        grid = self._matches.grid
        if height > grid.height or width > grid.width:
            raise InputError(
                option("sizes") + f" {height}x{width}: the grid is {grid.height}x{grid.width}"
            )
        corner = Grid(tuple(row[:width] for row in grid.cells[:height]))
        return FindWorkload(self._matches._with(grid=corner))


Workload = FillWorkload | FindWorkload
